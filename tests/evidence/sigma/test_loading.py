import os
import subprocess
import sys
from pathlib import Path

import pytest

from phasegate.errors import PhasegateError
from phasegate.evidence.sigma import rules as rules_module
from phasegate.evidence.sigma.rules import compile_rules, load_rules
from phasegate.settings import Settings
from tests.support.sigma import APP, as_yaml, rule, scan

GOOD = rule({"v": 1}, title="Good", id="good")
EVENTS = [{"v": 1, "who": "kim"}, {"v": 1, "who": "backup"}]


def save(path, *documents):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(as_yaml(*documents))
    return path.parent


def load(*paths, builtin=False):
    return load_rules([Path(path) for path in paths], Settings(), builtin=builtin)


def counting(rules, **more):
    block = {"type": "event_count", "rules": rules, "timespan": "1m", "condition": {"gte": 9}}
    return {"title": "Count", "name": "count", "correlation": block | more}


def excluding(rules, logsource=APP):
    block = {"rules": rules, "known": {"who": "backup"}, "condition": "not known"}
    return {"title": "Filter", "logsource": logsource, "filter": block}


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.setattr(rules_module, "PACK", save(tmp_path / "pack/a.yml", GOOD))


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("title: [", "line 2"),
        ("", "holds no rule"),
        ("- a list", "not a Sigma rule"),
        ("title: a\ntitle: b", "Duplicate key"),
        pytest.param("[" * 100_000, "nesting", id="deep"),
        pytest.param(BOMB, "alias", id="bomb"),
        ("x: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("title: No source\ndetection: {s: {a: 1}, condition: s}", "logsource"),
        (as_yaml(rule({"v|nonsense": 1})), "nonsense"),
        (as_yaml(rule({"v|re": "(?<=a)b"})), "(?<=a)b"),
        (as_yaml(rule({"v|expand": "%servers%"})), "%servers% has no values"),
        (as_yaml(rule({"v": {"nested": 1}})), "Rule: "),
        (as_yaml(rule({"s": {"v": 1}, "condition": "t"})), "'t' not defined"),
        (as_yaml(rule({"s": {"v": 1}, "condition": "s | count() > 5"})), "correlations"),
        (as_yaml(rule({"s": {"v": 1}, "condition": "(" * 200 + "s" + ")" * 200})), "too deeply"),
        (as_yaml(rule({"v": 1}, status="deprecated")), "deprecated"),
        (as_yaml(rule({"v": 1}, level="severe")), "level"),
        (as_yaml(rule({"v": 1}, phasegate={"direction": "benign"})), "phasegate.direction"),
        (as_yaml(rule({"v": 1}, {"product": "widnows"})), "did you mean windows"),
        (as_yaml(rule({"v": 1}, {"product": "linux", "category": "proces"})), "linux/proces"),
        (as_yaml(rule({"v": 1}, {"product": "aws", "service": "cloudtrial"})), "mean cloudtrail"),
        (as_yaml(rule({"v": 1}, {"service": "cloudtrial"})), "mean cloudtrail"),
        (as_yaml(rule({"v": 1}, {"product": "windows", "service": "securty"})), "mean security"),
        (as_yaml(rule({"v": 1}, {"category": "proces_creation"})), "mean process_creation"),
        (as_yaml(rule({"v": 1}, {"product": "okta", "service": "signins"})), "okta/signins"),
        (as_yaml(counting(["absent"])), "absent, which is not loaded"),
        (as_yaml(counting(["count"])), "circle"),
        (as_yaml(counting(["good"], timespan="soon")), "soon"),
        (as_yaml(counting(["good"], type="value_count")), "needs a `field`"),
        (as_yaml(excluding(["absent"])), "no loaded rule"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_rule_that_cannot_run_is_listed_and_sinks_nothing(text, reason, capfd):
    folder = save("rules/good.yml", GOOD)
    (folder / "bad.yml").write_text(text)
    rules = load(folder)
    assert [each.title for each in rules.rules] == ["Good"]
    assert [Path(each.path).name for each in rules.skipped] == ["bad.yml"]
    assert reason in rules.skipped[0].reason
    assert capfd.readouterr().err == ""


def test_a_bad_document_costs_only_itself():
    rules = compile_rules(as_yaml(rule({"v|nonsense": 1}), GOOD), Settings())
    assert (len(rules.skipped), [each.title for each in rules.rules]) == (1, ["Good"])


def test_pipes_links_and_hidden_folders_do_no_harm():
    folder = save("rules/good.yml", GOOD)
    save("rules/.github/build.yml", {"name": "build"})
    os.mkfifo(folder / "pipe.yml")
    (folder / "again").symlink_to(folder.absolute())
    rules = load(folder)
    assert (len(rules.rules), [Path(each.path).name for each in rules.skipped]) == (1, ["pipe.yml"])


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_rules_saved_on_windows_load(codec):
    Path("rule.YAML").write_bytes(as_yaml(GOOD).replace("\n", "\r\n").encode(codec))
    assert scan(load("."), EVENTS) == {"Good": [0, 1]}


def test_a_path_without_rules_is_an_error():
    with pytest.raises(PhasegateError, match="does not exist"):
        load("absent")
    with pytest.raises(PhasegateError, match="holds no Sigma rules"):
        load(".")


def test_deployed_and_configured_rules_always_load_and_copies_run_once(home, monkeypatch):
    save(home / "rules/a.yml", GOOD)
    configured = save("more/b.yml", GOOD, rule({"v": 2}, title="Other"))
    monkeypatch.setenv("PHASEGATE_RULES", str(configured))
    assert sorted(each.title for each in load().rules) == ["Good", "Other"]


def test_a_rule_carries_its_techniques_and_block():
    tags = ["attack.execution", "attack.t1059.001"]
    plain = rule({"v": 1}, tags=tags, level="High")
    marked = rule({"v": 2}, phasegate={"direction": "innocent", "strength": "weak"})
    first, second = compile_rules(as_yaml(plain, marked), Settings()).rules
    assert (first.techniques, first.direction, first.strength) == (
        ["T1059.001"],
        "suspicious",
        "strong",
    )
    assert (second.direction, second.strength) == ("innocent", "weak")


@pytest.mark.parametrize("names", [["good"], "any"])
def test_a_filter_reaches_rules_elsewhere_and_leaves_the_cache_alone(pack, names):
    filters = save("filters/f.yml", excluding(names))
    assert scan(load(filters, builtin=True), EVENTS) == {"Good": [0]}
    assert scan(load(builtin=True), EVENTS) == {"Good": [0, 1]}


def test_a_filter_for_another_log_source_does_not_apply(pack):
    filters = save("filters/f.yml", excluding("any", {"product": "other"}))
    assert scan(load(filters, builtin=True), EVENTS) == {"Good": [0, 1]}


def test_a_users_rule_replaces_the_built_in_one_with_its_id(pack):
    mine = save("mine/a.yml", rule({"who": "kim"}, title="Mine", id="good"))
    assert scan(load(mine, builtin=True), EVENTS) == {"Mine": [0]}


def test_a_users_correlation_does_not_silence_a_built_in_rule(pack):
    mine = save("mine/a.yml", counting(["good"]))
    assert scan(load(mine, builtin=True), EVENTS) == {"Good": [0, 1]}


def test_an_edit_is_noticed_and_a_damaged_cache_is_rebuilt(home):
    folder = save("rules/a.yml", GOOD)
    load(folder)
    save("rules/a.yml", GOOD | {"title": "Gold"})
    assert [each.title for each in load(folder).rules] == ["Gold"]
    (cached,) = (home / "cache/rules").iterdir()
    cached.write_text("{cut")
    assert [each.title for each in load(folder).rules] == ["Gold"]


def test_a_warm_run_never_imports_pysigma():
    load(save("rules/a.yml", GOOD))
    program = (
        "import sys; from phasegate.settings import Settings;"
        "from phasegate.evidence.sigma.rules import load_rules;"
        "print(len(load_rules(['rules'], Settings(), builtin=False).rules), 'sigma' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 False\n"


def test_a_filter_for_any_rule_spares_innocent_ones():
    routine = rule({"v": 1}, title="Routine", phasegate={"direction": "innocent"})
    rules = compile_rules(as_yaml(GOOD, routine, excluding("any")), Settings())
    assert scan(rules, EVENTS) == {"Good": [0], "Routine": [0, 1]}
