"""Load Sigma rules, link them to their filters and correlations, and scan logs with them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from phasegate.errors import PhasegateError
from phasegate.evidence.sigma.correlate import Firing, correlate, field_for, hits_behind
from phasegate.evidence.sigma.engine import detect
from phasegate.evidence.sigma.files import read_rules, read_text, rule_files
from phasegate.evidence.sigma.logsources import problem
from phasegate.evidence.sigma.model import (
    Compiled,
    Correlation,
    Detection,
    Filter,
    Hit,
    Match,
    Rule,
    Skipped,
)
from phasegate.evidence.store import EventStore
from phasegate.settings import Settings

__all__ = ["Match", "Rule", "RuleSet", "Skipped", "compile_rules", "load_rules"]

PACK = Path(__file__).parent.parent / "pack"
Runnable = Detection | Correlation


def load_rules(paths: Sequence[Path], settings: Settings, *, builtin: bool = True) -> "RuleSet":
    """The rules at `paths`, in the settings, under the home's `rules` folder, and in the pack."""
    standing = [settings.home / "rules", *([PACK] if builtin else [])]
    named = [*map(Path, paths), *settings.rules]
    found: list[Compiled | Skipped] = []
    seen: set[Path] = set()
    for root in [*named, *filter(Path.is_dir, standing)]:
        files = rule_files(root)
        if not files and root in named and root not in standing:
            raise PhasegateError(f"{root} holds no Sigma rules: their names end in .yml or .yaml.")
        if files and root.resolve() not in seen:
            seen.add(root.resolve())
            found += read_rules(root, files, settings)
    return RuleSet(found)


def compile_rules(text: str, settings: Settings, *, path: str = "draft") -> "RuleSet":
    """Only the rules in some YAML text. What is wrong with them is in `skipped`."""
    return RuleSet(read_text(text, path, settings))


class RuleSet:
    def __init__(self, found: Iterable[Compiled | Skipped]) -> None:
        self.skipped: list[Skipped] = []
        self._named: dict[str, list[Runnable]] = defaultdict(list)
        self._detections: list[Detection] = []
        self._inputs: dict[Correlation, list[Runnable]] = {}
        """Each correlation's rules. A correlation comes after those that it builds on."""
        filters, correlations = [], []
        for each in found:
            if isinstance(each, Skipped):
                self.skipped.append(each)
            elif isinstance(each, Filter):
                filters.append(each)
            elif isinstance(each, Detection) and (reason := problem(each.logsource)):
                self._skip(each, reason)
            elif self._admit(own := replace(each)):  # Filters change a detection, so it is a copy.
                if isinstance(own, Detection):
                    self._detections.append(own)
                else:
                    correlations.append(own)
        for each in filters:
            self._apply(each)
        for each in correlations:
            try:
                self._link(each, ())
            except LookupError as error:
                self._skip(each, str(error))
        self.skipped = list(dict.fromkeys(self.skipped))

    @property
    def rules(self) -> list[Rule]:
        """Every rule that runs, with those that only feed a correlation."""
        return [each.rule for each in self._runnable()]

    def scan(self, store: EventStore, *, innocent: bool = True) -> list[Match]:
        """A match for each rule that has one, innocent rules included unless declined."""
        silent = self._silent()
        shown = [
            each
            for each in self._runnable()
            if each not in silent and (innocent or each.rule.direction == "suspicious")
        ]
        needed = set(shown).union(*self._inputs.values())
        detections = [each for each in self._detections if each in needed]
        found: dict[Runnable, Sequence[Hit | Firing]] = defaultdict(list)
        found.update(detect(store, detections, self._wanted()).items())
        for correlation, inputs in self._inputs.items():
            found[correlation] = correlate(correlation, [found[each] for each in inputs])
        return [Match(each.rule, _ids(hits_behind(found[each]))) for each in shown if found[each]]

    def _runnable(self) -> list[Runnable]:
        return [*self._detections, *self._inputs]

    def _admit(self, new: Runnable) -> bool:
        """A copy of a rule is dropped, and so is a built-in rule whose id a user's rule has."""
        for old in self._named[new.rule.id.lower()]:
            same = vars(old) == vars(new) | {"rule": replace(new.rule, path=old.rule.path)}
            if same or (_is_builtin(new) and not _is_builtin(old)):
                return False
        for name in {new.rule.id.lower(), (new.name or new.rule.id).lower()}:
            self._named[name].append(new)
        return True

    def _apply(self, narrowing: Filter) -> None:
        named = [each for name in narrowing.rules for each in self._named[name.lower()]]
        offered = [each for each in named if isinstance(each, Detection)]
        # Exempting routine from every alert must not also stop it from being seen as routine.
        alerting = [each for each in self._detections if each.rule.direction == "suspicious"]
        targets = [
            each
            for each in (offered if narrowing.rules else alerting)
            if narrowing.logsource.items() <= each.logsource.items()
        ]
        for each in targets:
            each.condition = ["and", [each.condition, narrowing.condition]]
        if missed := [each for each in offered if each not in targets]:
            rule, logsource = missed[0].rule, missed[0].logsource
            self._skip(
                narrowing, f"it does not filter {rule.title}, whose logsource is {logsource}"
            )
        elif not targets:
            self._skip(narrowing, "no loaded rule has both its log source and a name that it lists")

    def _link(self, correlation: Correlation, above: tuple[Correlation, ...]) -> None:
        if correlation in above:
            raise LookupError("its rules refer to each other in a circle")
        if correlation in self._inputs:
            return
        inputs = []
        for reference in correlation.rules:
            known = self._named[reference.lower()]
            if not known:
                raise LookupError(f"it needs the rule {reference}, which is not loaded")
            # Names are short and get reused, so the nearest rule of that name is the one meant.
            nearest = min(
                known,
                key=lambda each: (
                    each.rule.path != correlation.rule.path,
                    _is_builtin(each) != _is_builtin(correlation),
                ),
            )
            if isinstance(nearest, Correlation):
                self._link(nearest, (*above, correlation))
            inputs.append(nearest)
        self._inputs[correlation] = inputs

    def _wanted(self) -> dict[Detection, set[str]]:
        """The fields that correlations, however far above it, need from each detection."""
        wanted: dict[Runnable, set[str]] = defaultdict(set)
        for correlation, inputs in reversed(self._inputs.items()):
            for reference, each in zip(correlation.rules, inputs, strict=True):
                names = [*correlation.group_by, *correlation.fields]
                wanted[each] |= {field_for(correlation, name, reference) for name in names}
                wanted[each] |= wanted[correlation]
        return {each: names for each, names in wanted.items() if isinstance(each, Detection)}

    def _silent(self) -> set[Runnable]:
        """Rules that only feed a correlation. A user's correlation silences no built-in rule."""
        feeding: dict[bool, set[Runnable]] = defaultdict(set)
        for correlation, inputs in self._inputs.items():
            feeding[correlation.generate].update(
                each for each in inputs if _is_builtin(each) == _is_builtin(correlation)
            )
        return feeding[False] - feeding[True]

    def _skip(self, compiled: Compiled, reason: str) -> None:
        self.skipped.append(Skipped(compiled.rule.path, f"{compiled.rule.title}: {reason}"))


def _is_builtin(compiled: Compiled) -> bool:
    return Path(compiled.rule.path).is_relative_to(PACK)


def _ids(hits: list[Hit]) -> list[str]:
    ordered = sorted(hits, key=lambda hit: (hit.time is None, hit.time, hit.id))
    return list(dict.fromkeys(hit.id for hit in ordered))
