"""`phasegate export`: recorded verdicts as labelled cases."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from phasegate.errors import PhasegateError


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the cases go.")],
) -> None:
    """Write the cases whose true verdict was recorded, with their logs, for `phasegate eval`."""
    from phasegate.cases.record import Record
    from phasegate.reports.text import count, plain
    from phasegate.server.export import export_cases
    from phasegate.settings import load_settings

    settings = load_settings()
    exported = export_cases(settings, Record(settings), folder)
    for case, why in exported.skipped.items():
        print(plain(f"Left out {case}: {why}"), file=sys.stderr)
    if not exported.written:
        raise PhasegateError("None of the cases with a recorded verdict could be exported.")
    print(plain(f"Wrote {count(len(exported.written), 'case')} to {folder}"))
