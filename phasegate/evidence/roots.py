"""Which files a caller of the API may name as logs."""

from collections.abc import Iterable
from pathlib import Path

from phasegate.errors import PhasegateError
from phasegate.settings import FILE, Settings


def under_roots(path: Path, settings: Settings) -> bool:
    """Whether the real file lies under a log root, and is neither hidden nor Phasegate's own."""
    real = path.resolve()
    if real.is_relative_to(settings.home.resolve()) or real.name == FILE.name:
        return False
    roots = (root.resolve() for root in (*settings.log_roots, *settings.logs))
    return any(
        real.is_relative_to(root)
        and not any(part.startswith(".") for part in real.relative_to(root).parts)
        for root in roots
    )


def confine(paths: Iterable[str | Path], settings: Settings) -> None:
    """Refuse a path outside the roots, in the same words whether or not it exists."""
    for path in paths:
        if "\0" in str(path) or not under_roots(Path(path), settings):
            raise PhasegateError(
                f"{str(path)!r} is hidden or outside the log roots: "
                "the server's PHASEGATE_LOG_ROOTS says where logs may lie."
            )
