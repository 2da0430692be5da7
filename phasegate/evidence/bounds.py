"""The `since` and `until` times that narrow a reading of the logs."""

from datetime import UTC, date, datetime, time

from phasegate.errors import PhasegateError


def read_bound(option: str, given: str | datetime | None) -> datetime | None:
    """The time in UTC. A date alone takes in its whole day."""
    if given is None:
        return None
    try:
        if isinstance(given, str) and len(given) <= len("2024-03-05"):
            edge = time.max if option.endswith("until") else time.min
            return datetime.combine(date.fromisoformat(given), edge, UTC)
        bound = datetime.fromisoformat(given) if isinstance(given, str) else given
        return bound.astimezone(UTC) if bound.tzinfo else bound.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise PhasegateError(
            f"{option} {given!r} is not a time: write it as 2024-03-05 or 2024-03-05T14:30:00Z."
        ) from None
