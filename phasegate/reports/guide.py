"""The guide's messages and components, in a terminal."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from phasegate.reports.text import plain, plain_lines
from phasegate.workflows.components import Button, Choice, Component, File, Form, Table, numbered

RESULTS = {"pass": "green", "fail": "bold red", "note": "yellow"}


def show_phase(phases: list[dict[str, str]], current: str, console: Console) -> None:
    steps = (
        (f"[{plain(each['label'])}]", "bold")
        if each["id"] == current
        else (plain(each["label"]), "dim")
        for each in phases
    )
    console.print()
    console.print(Text(" > ").join(Text(*step) for step in steps))


def show_turn(text: str, components: list[Component], console: Console, *, error: bool) -> None:
    if text:
        console.print(Text(plain_lines(text), "red" if error else ""), soft_wrap=True)
    for component in components:
        console.print()
        for part in _parts(component, components):
            console.print(part, soft_wrap=isinstance(part, Text))


def _parts(component: Component, among: list[Component]) -> Iterator[RenderableType]:
    match component:
        case Choice():
            if component.prompt:
                yield Text(plain(component.prompt))
            options, grid = (
                numbered(among),
                Grid.grid(Column(), Column(overflow="fold"), padding=(0, 1)),
            )
            for option in component.options:
                grid.add_row(
                    Text(f"{options.index(option) + 1}.", "cyan"), Text(plain(option.label))
                )
            yield Padding(grid, (0, 0, 0, 2), expand=False)
        case Form():
            yield Text("; ".join(plain(entry.label) for entry in component.fields), "cyan")
        case File():
            yield Text(f"# {plain(component.name)}", "bold")
            yield Text(plain_lines(component.content.rstrip()))
        case Table():
            yield Text(plain(component.title), "bold")
            heads = (Column(Text(plain(name)), overflow="fold") for name in component.columns)
            table = Grid(*heads, box=None, header_style="dim")
            for row in component.rows:
                table.add_row(*(Text(plain(cell), RESULTS.get(cell, "")) for cell in row))
            yield table
        case Button():
            word = component.action.partition(":")[0]
            typed = word if word in ("approve", "accept") else component.action
            yield Text.assemble(f"  {plain(component.label)}: type ", (plain(typed), "bold cyan"))
