"""A report as HTML that needs no script and no network."""

import base64
import hashlib
from functools import cache
from pathlib import Path

import jinja2

from phasegate.cases.report import Report
from phasegate.reports import text
from phasegate.reports.outline import outline

TEMPLATES = Path(__file__).parent / "templates"


def page(*reports: Report) -> str:
    """A whole document, whose policy admits its own style sheet and nothing else."""
    style = _style("theme.css", "report.css", "page.css")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return _render("page.html", reports=reports, style=style, digest=digest)


def fragment(report: Report) -> str:
    """For a notebook. Every style rule is scoped to the fragment's own element."""
    return _render("fragment.html", report=report, style=_style("theme.css", "report.css"))


def _style(*names: str) -> str:
    return "".join((TEMPLATES / name).read_text("utf-8") for name in names)


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "outline": outline,
        "pieces": text.QUOTED.split,
        "prose": text.prose,
        "plain_lines": text.plain_lines,
        "laid_out": text.laid_out,
        "moment": text.moment,
        "counted": text.count,
        "rerun_command": text.rerun_command,
    }
    return environment
