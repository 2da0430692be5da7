"""What code does in each phase, whichever reasoner is talking. Everything here may block."""

from dataclasses import dataclass, field

from phasegate.cases.detection import Design, Draft, Review, Work
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.deploy import install, siem_queries
from phasegate.evidence.authoring.handoff import hand_off
from phasegate.evidence.authoring.review import is_record, review
from phasegate.evidence.authoring.sigma_text import matching
from phasegate.evidence.render.secrets import mask
from phasegate.reasoning.guide.protocol import Situation
from phasegate.workflows.components import Button, Component, File, Table
from phasegate.workflows.guide import DesignTurn, DraftTurn, GoalTurn, Turn

SHOWN = 10
MOST_FILES = 12


@dataclass(frozen=True)
class Outcome:
    work: Work
    text: str = ""
    components: list[Component] = field(default_factory=list)


def begin(now: Situation) -> Outcome:
    """The work that comes before the reasoner speaks."""
    if now.job == "review":
        standing = now.said and now.work.review
        return Outcome(now.work, "", _acceptance(standing)) if standing else _review(now)
    if now.job == "handoff" and now.said is None:
        return _hand_off(now)
    if now.job == "deploy":
        return _offer(now)
    return Outcome(now.work)


def keep(now: Situation, turn: Turn) -> Outcome:
    """Take in what the reasoner made. A change voids all that was built on the old."""
    bench, work = now.bench, now.work
    match turn:
        case GoalTurn(goal=goal) if goal:
            goal = goal.model_copy(update={"events": bench.present(goal.events)})
            return Outcome(work if goal == work.goal else Work(goal=goal))
        case DesignTurn(design=design) if design:
            table = _prevalence(bench, design)
            work = work if design == work.design else Work(goal=work.goal, design=design)
            return Outcome(work, _reach(bench, work, design), [table])
        case DraftTurn() if turn.files or turn.remove or turn.must_match or turn.must_not_match:
            draft = _redrafted(work.draft, turn)
            if draft != work.draft:
                work = Work(goal=work.goal, design=work.design, draft=draft)
            files = [File(name=file.name, content=file.content) for file in turn.files]
            tests = {"must match": draft.must_match, "must not match": draft.must_not_match}
            return Outcome(work, "", [*files, *_events(bench, "Tests", tests)])
    return Outcome(work)


def accept(work: Work) -> Work:
    others = work.review.others if work.review else []
    return work.model_copy(update={"accepted": [*work.accepted, *others]})


def deploy(now: Situation) -> Outcome:
    """On the user's own approval. Cases may have closed since the review, so it runs again."""
    settings, draft = now.bench.settings, now.work.draft
    again = _review(now)
    if not again.work.reviewed:
        text = "Nothing was installed, because the draft no longer passes its review."
        return Outcome(again.work, text, [c for c in again.components if isinstance(c, Table)])
    paths = ", ".join(map(str, install(draft, settings)))
    now.bench.reload_rules()
    text = f"Installed {paths}. `scan` and `investigate` now use it; delete the file to undo that."
    queries = siem_queries(draft, settings)
    if not queries:
        text += " For a SIEM query, install a pySigma backend, such as pysigma-backend-splunk."
    elif now.work.goal and now.work.goal.aim == "silence":
        text += " Each query finds the events to exclude from your SIEM's rule."
    files: list[Component] = [File(name=name, content=query) for name, query in queries.items()]
    return Outcome(again.work.model_copy(update={"deployed": draft.digest}), text, files)


def _redrafted(draft: Draft, turn: DraftTurn) -> Draft:
    files = {file.name: file for file in draft.files if file.name not in turn.remove}
    files |= {file.name: file for file in turn.files}
    if len(files) > MOST_FILES:
        raise PhasegateError(f"A draft has at most {MOST_FILES} files.")
    return Draft(
        files=list(files.values()),
        must_match=turn.must_match or draft.must_match,
        must_not_match=turn.must_not_match or draft.must_not_match,
    )


def _prevalence(bench: Bench, design: Design) -> Table:
    whole, parts = matching(bench, design.logsource, design.conditions)
    counted = [*zip(map(str, design.conditions), parts, strict=True)]
    counted.append(("all of them", whole.intersection(*parts)))
    source = "/".join(design.logsource.parts.values())
    return Table(
        title=f"How common each is, among {len(whole):,} events of {source}",
        columns=["Condition", "Events", "Share"],
        rows=[
            [text, f"{len(events):,}", f"{len(events) / max(1, len(whole)):.1%}"]
            for text, events in counted
        ],
    )


def _reach(bench: Bench, work: Work, design: Design) -> str:
    if not work.goal or work.goal.aim != "silence":
        return ""
    if not design.rules:
        return "It names no rule, so it narrows every rule of this log source."
    titles = {rule.id: rule.title for rule in bench.rules.rules}
    return f"It narrows: {'; '.join(titles.get(id, id) for id in design.rules)}."


def _events(bench: Bench, title: str, groups: dict[str, list[str]]) -> list[Component]:
    rows = []
    for name, examples in groups.items():
        events = bench.events(each for each in examples[:SHOWN] if not is_record(each))
        rows += [[name, event.id, event.summary] for event in events]
        rows += [[name, "written", mask(each)[:300]] for each in examples if is_record(each)]
    return [Table(title=title, columns=["", "Event", "What it shows"], rows=rows)] if rows else []


def _review(now: Situation) -> Outcome:
    found = review(now.bench, now.work)
    rows = [[check.name, check.result, check.detail] for check in found.checks]
    shown: list[Component] = [Table(title="Review", columns=["Check", "Result", ""], rows=rows)]
    title = f"Background that it matches ({len(found.others):,})"
    shown += [*_events(now.bench, title, {"matched": found.others}), *_acceptance(found)]
    text = "The draft fails its review." if found.failures else "The draft passes its review."
    return Outcome(now.work.model_copy(update={"review": found}), text, shown)


def _acceptance(found: Review) -> list[Component]:
    label = f"The other matches ({len(found.others):,}) are meant to match"
    return [Button(label=label, action=f"accept:{found.digest}")] if found.others else []


def _hand_off(now: Situation) -> Outcome:
    repository = now.bench.settings.repository
    if not now.work.reviewed:
        raise PhasegateError("Nothing was committed: the draft has not passed its review.")
    if not repository:
        text = "Nothing was committed, as no repository is set (--repo, or PHASEGATE_REPOSITORY)."
        return Outcome(now.work, text)
    try:
        branch, paths = hand_off(now.bench, now.work, repository.expanduser())
    except PhasegateError as error:
        return Outcome(now.work, f"{error} Send navigate:{now.phase.id} to try again.")
    text = f"Committed {', '.join(paths)} to the branch {branch} of {repository}."
    return Outcome(now.work, f"{text} Your working tree is as it was, and nothing was pushed.")


def _offer(now: Situation) -> Outcome:
    work, draft = now.work, now.work.draft
    if work.deployed == draft.digest:
        return Outcome(work, "This draft is installed.")
    if not work.reviewed:
        return Outcome(work, "The draft has to pass its review before it can be installed.")
    files = [File(name=file.name, content=file.content) for file in draft.files]
    button = Button(label="Approve and install", action=f"approve:{draft.digest}")
    text = f"Approving installs exactly this into {now.bench.settings.home / 'rules'}."
    return Outcome(work, text, [*files, button])
