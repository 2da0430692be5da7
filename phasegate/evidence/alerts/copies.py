"""An alert that was saved among the logs is no evidence of what it reports."""

import re

from phasegate.cases.alert import Alert
from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.evidence.store import EventStore, literal

CATCH_ALLS = ("generic", "ecs", "ocsf")
"""Sources that take in any product's output. A sensor's alert in its own log is a real record."""


def not_the_alert(store: EventStore, alert: Alert) -> str:
    """A condition that leaves out the alert's own copy, and the alerts that were saved with it."""
    if not any(source.name in CATCH_ALLS for source in store.sources):
        return "true"
    words = max(re.findall(r"[A-Za-z0-9 ]+", alert.title), key=len, default="").strip()
    nearest = f"abs(epoch(time - {literal(alert.time)})), " if alert.time else ""
    rows = store.rows(
        f"SELECT id, file, raw FROM events WHERE source IN {literal(CATCH_ALLS)}"
        f" AND contains(raw, {literal(words)}) ORDER BY {nearest}file, record LIMIT 50"
    )
    # JSON of no known shape may be one line of a real log, whose other lines still count.
    column = "id" if alert.shape == "unknown" else "file"
    copies = {row[column] for row in rows if _is_copy(row["raw"], alert)}
    return f"{column} NOT IN {literal(copies)}" if copies else "true"


def _is_copy(text: str, alert: Alert) -> bool:
    try:
        saved = parse_alerts(text)
    except PhasegateError:
        return False
    said = (alert.shape, alert.title, alert.description)
    return any((each.shape, each.title, each.description) == said for each in saved)
