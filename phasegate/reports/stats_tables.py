"""The figures over all cases, as tables in the terminal."""

from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table

from phasegate.reports.stats import Stats


def show_stats(stats: Stats, console: Console) -> None:
    if not stats.cases:
        console.print("There are no cases yet: `phasegate investigate` starts one.")
        return
    console.print(_totals(stats))
    if stats.phases:
        console.print(_spreads(stats), _quality(stats))


def _totals(stats: Stats) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column()
    usage = dict(stats.usage)
    cost = usage.pop("cost")
    groups: dict[str, Mapping[str, float]] = {
        "Cases": stats.statuses,
        "Verdicts": stats.verdicts,
        "Against the truth": stats.judged,
        "Transitions, by": stats.transitions,
        "Critic's scores": stats.bands,
        "Model use": usage,
    }
    for title, counts in groups.items():
        listed = (f"{name.replace('_', ' ')} {number:,.0f}" for name, number in counts.items())
        table.add_row(title, ", ".join(listed) if any(counts.values()) else "none")
    table.add_row("Cost", f"${cost:,.2f}")
    table.add_row("Verdicts overruled", f"{stats.verdicts_overruled:,}")
    return table


def _table(title: str, *headings: str) -> Table:
    table = Table(title=f"\n{title}", title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    table.add_column("Phase")
    for heading in headings:
        table.add_column(heading, justify="right")
    return table


def _spreads(stats: Stats) -> Table:
    table = _table("What each phase takes", "Cases", "Measure", "Median", "p90", "Most")
    for phase in stats.phases:
        lead = [phase.phase, f"{phase.cases:,}"]
        for name, spread in phase.spreads.items():
            digits = 2 if name == "seconds" else 0
            values = (f"{value:,.{digits}f}" for value in (spread.median, spread.p90, spread.most))
            table.add_row(*lead, name, *values)
            lead = ["", ""]
    return table


def _quality(stats: Stats) -> Table:
    table = _table(
        "Phase length and outcome", "Rounds", "Cases", "Conclusive", "Confidence", "Right"
    )
    for phase in stats.phases:
        for group in phase.quality:
            table.add_row(
                phase.phase,
                group.rounds,
                f"{group.cases:,}",
                f"{group.conclusive / group.cases:.0%}",
                f"{group.confidence:.0%}",
                f"{group.right:,} of {group.judged:,}" if group.judged else "-",
            )
    return table
