"""Skills: short instructions that join an agent's prompt only on the turns that need them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from phasegate.errors import PhasegateError, describe
from phasegate.prompts.data import tokens
from phasegate.settings import Settings

BUILTIN = Path(__file__).parent / "skills"
MAX_BYTES = 1_000_000
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
OTHER_AGENTS_KEYS = {"license", "compatibility", "metadata", "allowed-tools", "version"}


def _listed(value: Any) -> Any:
    if isinstance(value, str | int):
        return [part for part in str(value).split(",") if part.strip()]
    return [] if value is None else value


Words = Annotated[Sequence[Annotated[str, Field(min_length=1)]], BeforeValidator(_listed)]


class Skill(BaseModel):
    """A skill with neither `applies_to` nor `keywords` is sent to every agent."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        validate_by_name=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
    )

    name: str = Field(min_length=1)
    body: str = Field(min_length=1)
    description: str = ""
    """For people. It is never sent."""
    applies_to: Words = Field((), validation_alias="appliesTo")
    """Globs on the agent's name, such as `expert.*`. These agents always get the skill."""
    keywords: Words = ()
    """Words that bring the skill in when the recent turns hold one."""
    only_for: Words = Field((), validation_alias="onlyFor")
    """Globs on the agent's name. No other agent gets the skill, whatever the keywords."""
    phases: Words = ()
    priority: int = 0

    @property
    def text(self) -> str:
        return f"## {self.name}\n{self.body}"

    def wanted(self, agent: str, phase: str, recent: str) -> bool:
        if self.phases and phase not in self.phases:
            return False
        if self.only_for and not _matches(agent, self.only_for):
            return False
        if not self.applies_to and not self.keywords:
            return True
        return _matches(agent, self.applies_to) or any(
            re.search(_whole(word), recent, re.IGNORECASE) for word in self.keywords
        )


@dataclass(frozen=True)
class Skills:
    skills: Sequence[Skill] = ()
    budget: int = 2000
    problems: list[str] = field(default_factory=list)
    """One sentence for each skill that can never be sent."""

    def active(self, agent: str, phase: str, recent: str) -> list[Skill]:
        """Those for one turn, highest priority first, skipping any that passes the budget."""
        chosen, left = [], self.budget
        for skill in sorted(self.skills, key=lambda skill: (-skill.priority, skill.name)):
            if tokens(skill.text) <= left and skill.wanted(agent, phase, recent):
                chosen.append(skill)
                left -= tokens(skill.text)
        return chosen


def load_skills(settings: Settings, extra: Sequence[Skill] = ()) -> Skills:
    """The built-in skills, a team's folders, then `extra`. A later skill replaces its namesake."""
    own, problems = [], []
    for folder in settings.skills:
        files = list(_files(folder))
        if not files:
            problems.append(f"There is no SKILL.md under {folder}.")
        for file in files:
            try:
                own.append(_read(file))
            except PhasegateError as error:
                problems.append(str(error))
    own += extra
    problems += [
        f"The skill {skill.name} is never sent: it has about {tokens(skill.text):,} tokens, "
        f"and skill_tokens is {settings.skill_tokens:,}."
        for skill in own
        if tokens(skill.text) > settings.skill_tokens > 0
    ]
    named = {skill.name: skill for skill in (*_builtin(), *own)}
    return Skills(list(named.values()), settings.skill_tokens, problems)


@cache
def _builtin() -> list[Skill]:
    return [_read(file) for file in _files(BUILTIN)]


def _files(folder: Path) -> Iterator[Path]:
    if folder.is_file():
        yield folder
    else:
        yield from sorted(path for path in folder.rglob("*") if path.name.lower() == "skill.md")


def _read(path: Path) -> Skill:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError("it is larger than 1 MB")
        parts = FRONT_MATTER.match(path.read_text("utf-8-sig"))
        head = (yaml.safe_load(parts[1]) or {}) if parts else None
        if not parts or not isinstance(head, dict):
            raise ValueError("it must begin with `key: value` front matter between lines of ---")
        ours = {key: value for key, value in head.items() if key not in OTHER_AGENTS_KEYS}
        return Skill.model_validate({"name": path.parent.name, **ours, "body": parts[2]})
    except ValidationError as error:
        problem = describe(error)
    except UnicodeError:
        problem = "it is not saved as UTF-8"
    except OSError as error:
        problem = str(error.strerror)
    except yaml.YAMLError as error:
        problem = f"its front matter is not valid YAML ({' '.join(str(error).split())})"
    except ValueError as error:
        problem = str(error)
    raise PhasegateError(f"The skill {path} is skipped: {problem}.")


def _matches(agent: str, globs: Sequence[str]) -> bool:
    return any(fnmatchcase(agent, glob) for glob in globs)


def _whole(word: str) -> str:
    """A pattern for the keyword where it is not part of a longer word or number."""
    before = r"(?<![a-z0-9])" if word[0].isalnum() else ""
    after = r"(?![a-z0-9])" if word[-1].isalnum() else ""
    return before + re.escape(word) + after
