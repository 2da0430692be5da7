"""One agent turn's prompt, from its Markdown files, the phase, the skills and the catalog."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined

from phasegate.prompts.data import data
from phasegate.prompts.skills import Skills
from phasegate.workflows.schema import Phase

# Read at import, so that assembling a prompt never touches the disk from the event loop.
AGENTS = {
    path.name: path.read_text("utf-8") for path in (Path(__file__).parent / "agents").glob("*.md")
}
TEMPLATES = Environment(
    loader=DictLoader(AGENTS), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.filters["data"] = data


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str
    skills: list[str] = field(default_factory=list)


def assemble(
    agent: str,
    /,
    *,
    name: str,
    phase: Phase,
    skills: Skills,
    recent: str,
    catalog: str = "",
    **values: Any,
) -> Prompt:
    """What changes least comes first, so that a provider can cache the prefix."""

    def render(part: str) -> str:
        template = TEMPLATES.get_template(f"{agent}.{part}.md")
        return template.render(name=name, phase=phase, **values).strip()

    active = skills.active(name, phase.id, recent)
    parts = [
        render("agent"),
        catalog,
        f"Phase: {phase.id}. {phase.description}",
        *(skill.text for skill in active),
    ]
    return Prompt("\n\n".join(filter(None, parts)), render("task"), [s.name for s in active])
