import pytest

from phasegate.prompts.data import tokens
from phasegate.prompts.skills import Skill, Skills, load_skills
from phasegate.settings import Settings
from phasegate.workflows.load import load_workflow

VPN = "---\nappliesTo: expert.*\npriority: 5\n---\nOur VPN is 192.0.2.0/24.\n"


def team(tmp_path, **files):
    for name, content in files.items():
        (tmp_path / "skills" / name).mkdir(parents=True)
        content = content.encode() if isinstance(content, str) else content
        (tmp_path / "skills" / name / "SKILL.md").write_bytes(content)
    return load_skills(Settings(skills=[tmp_path / "skills"]))


def names(skills, agent="expert.cloud", phase="trace", recent=""):
    return [skill.name for skill in skills.active(agent, phase, recent)]


@pytest.mark.parametrize(
    ("front", "recent", "sent"),
    [
        ({}, "", True),
        ({"appliesTo": "expert.*"}, "", True),
        ({"appliesTo": "critic"}, "", False),
        ({"appliesTo": "critic", "keywords": ["vpn"]}, "over the VPN.", True),
        ({"keywords": [4625]}, "pid 14625", False),
        ({"keywords": "vpn, c++"}, "in c++17", True),
        ({"keywords": ["vpn"], "onlyFor": "critic"}, "vpn", False),
        ({"appliesTo": "*", "phases": ["discovery"]}, "", False),
    ],
)
def test_a_skill_is_chosen_by_agent_or_keyword_and_kept_by_phase(front, recent, sent):
    assert bool(names(Skills([Skill(name="s", body="b", **front)]), recent=recent)) == sent


def test_higher_priority_comes_first_and_one_that_does_not_fit_is_skipped():
    sizes = {"small": (1, 40), "big": (2, 300), "first": (3, 200)}
    extra = [Skill(name=n, priority=p, body="x" * size) for n, (p, size) in sizes.items()]
    assert names(load_skills(Settings(skill_tokens=100), extra)) == ["first", "small"]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("No front matter", "front matter"),
        ("---\nappliesTo: *\n---\nx", "not valid YAML"),
        ("---\nkeyword: vpn\n---\nx", "keyword: Extra inputs"),
        ("---\npriority: high\n---\nx", "priority"),
        ("---\n---\n", "body"),
        (VPN.encode("utf-16"), "UTF-8"),
        ("---\n---\n" + "long " * 2000, "never sent"),
    ],
)
def test_a_malformed_skill_is_named_and_the_rest_are_sent(tmp_path, content, says):
    skills = team(tmp_path, broken=content, vpn=VPN)
    [problem] = skills.problems
    assert "broken" in problem and says in problem and names(skills) == ["vpn"]


def test_a_skill_saved_on_windows_reads_the_same_and_replaces_its_namesake(tmp_path):
    skills = team(tmp_path, persistence=VPN.replace("\n", "\r\n").encode("utf-8-sig"))
    [skill] = skills.active("expert.endpoint", "trace", "7045")
    assert skill.body == "Our VPN is 192.0.2.0/24."


def test_a_missing_folder_is_named(tmp_path):
    assert "nowhere" in load_skills(Settings(skills=[tmp_path / "nowhere"])).problems[0]


def test_every_expert_has_short_skills_that_cost_nothing_until_a_keyword_occurs():
    skills = load_skills(Settings())
    for expert in load_workflow().experts:
        own = [skill for skill in skills.skills if f"expert.{expert.id}" in skill.only_for]
        assert own and not names(skills, f"expert.{expert.id}")
        for skill in own:
            assert skill.name in names(skills, f"expert.{expert.id}", recent=skill.keywords[0])
            assert tokens(skill.text) <= 130
