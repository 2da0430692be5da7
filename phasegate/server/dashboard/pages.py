"""The dashboard's own files."""

from pathlib import Path

from starlette.responses import Response

from phasegate.reports.html import TEMPLATES
from phasegate.server.dashboard.endpoint import Asked

STATIC = Path(__file__).parent / "static"
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def page(asked: Asked) -> Response:
    files = {path.name: path for path in (*STATIC.iterdir(), TEMPLATES / "theme.css")}
    file = files.get(asked.path.get("name", "index.html"))
    if not file:
        return Response(status_code=404)
    return Response(file.read_bytes(), media_type=TYPES[file.suffix])
