"""`phasegate stats`: the dashboard's figures, in the terminal."""

from phasegate.cli.logs import Json


def stats(as_json: Json = False) -> None:
    """Show what each phase takes, how cases ended, and how often gates overruled."""
    from rich.console import Console

    from phasegate.cases.record import Record
    from phasegate.reports import stats as figures
    from phasegate.reports.stats_tables import show_stats
    from phasegate.settings import load_settings

    counted = figures.stats(Record(load_settings()))
    if as_json:
        print(counted.model_dump_json(indent=2))
    else:
        show_stats(counted, Console())
