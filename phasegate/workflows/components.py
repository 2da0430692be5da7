"""The catalog of components that a guide's turn can show. All their text is untrusted."""

from typing import Literal, get_args

from pydantic import BaseModel


class Option(BaseModel):
    label: str
    action: str


class Entry(BaseModel):
    name: str
    label: str
    value: str = ""


class Choice(BaseModel):
    """One question with a few answers."""

    type: Literal["choice"] = "choice"
    prompt: str
    options: list[Option]


class Form(BaseModel):
    """Fields that come back as `name: value` lines."""

    type: Literal["form"] = "form"
    fields: list[Entry]


class File(BaseModel):
    """Text to read exactly as it is."""

    type: Literal["file"] = "file"
    name: str
    content: str


class Table(BaseModel):
    """Rows to compare."""

    type: Literal["table"] = "table"
    title: str
    columns: list[str]
    rows: list[list[str]]


class Button(Option):
    """One action."""

    type: Literal["button"] = "button"


Component = Choice | Form | File | Table | Button
CATALOG = "Components that you may show:\n" + "\n".join(
    f"- {kind.model_fields['type'].default}: {kind.__doc__}" for kind in get_args(Component)
)


def choice(prompt: str, options: dict[str, str]) -> Choice:
    """`options` maps each action to its label."""
    listed = [Option(label=label, action=f"continue:{key}") for key, label in options.items()]
    return Choice(prompt=prompt, options=listed)


def numbered(components: list[Component]) -> list[Option]:
    """The options that a typed number can pick. A button is never among them."""
    return [option for each in components if isinstance(each, Choice) for option in each.options]


def as_text(components: list[Component]) -> str:
    """For a client that shows only a message's text."""
    options, lines = numbered(components), []
    for each in components:
        match each:
            case Choice():
                lines.append(each.prompt)
                lines += [f"{options.index(one) + 1}. {one.label}" for one in each.options]
            case Form():
                lines += [f"{one.label}: send `{one.name}: ...`" for one in each.fields]
            case File():
                lines += [each.name, *each.content.splitlines()]
            case Table():
                lines += [each.title, *(" | ".join(row) for row in (each.columns, *each.rows))]
            case Button():
                lines.append(f"{each.label}: send `{each.action}`")
        lines.append("")
    return "\n".join(lines).strip()
