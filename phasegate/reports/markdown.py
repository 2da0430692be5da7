"""A report as Markdown, in which no log text can become a link, an image, a mention or HTML."""

import re
from collections.abc import Iterator

from phasegate.cases.report import Report
from phasegate.reports.outline import Entry, outline
from phasegate.reports.text import (
    QUOTED,
    count,
    laid_out,
    moment,
    plain_lines,
    prose,
    rerun_command,
)

# Backslashes do not stop renderers from linking addresses and mentions. Code spans do.
ACTIVE = re.compile(r"[\\`*_\[\]<>|&~$#@]|//|\w\.[^\W\d]{2}|:[a-z]\w*:")
WORD = re.compile(rf"\(?{QUOTED.pattern}[.,;)]*(?!\S)|\S+")
BLOCK_MARKER = re.compile(r"\d+[.)]|[-+=]+")


def markdown(report: Report) -> str:
    return "\n\n".join(_blocks(report)) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    told = outline(report)
    yield f"# {report.verdict.capitalize()}: {_inert(told.title)}"
    yield _inert(" · ".join(told.standing))
    yield _inert(told.summary)
    yield "\n".join(f"- **{name}:** {_inert(value)}" for name, value in told.facts.items())
    for section in told.sections:
        yield f"## {section.title}"
        if section.about:
            yield section.about
        yield "\n".join(map(_entry, section.entries))
    if report.events:
        yield "## Events"
    for event in report.events.values():
        yield f"### Event {event.id}"
        yield f"{moment(event.time)}, {_code(prose(event.file))}, record {event.record}"
        yield _fenced(laid_out(event.raw))
    if report.queries:
        yield "## Queries"
    for query in report.queries.values():
        yield f"### Query {query.id}"
        yield f"{_inert(prose(query.purpose))} ({count(query.total, 'row')})"
        command = rerun_command(query, report.logs, report.reading)
        yield _fenced(command, "sh") if command else _fenced(plain_lines(query.result))
    yield _inert(told.footer)


def _entry(entry: Entry) -> str:
    label = f"**{_inert(entry.label)}:** " if entry.label else ""
    links = [
        f"[{id}](#{kind}-{id})"
        for kind, ids in (("event", entry.events), ("query", entry.queries))
        for id in ids
    ]
    note = f" ({_inert(entry.note)})" if entry.note else ""
    return " ".join([f"- {label}{_inert(entry.text)}{note}", *links])


def _inert(text: str) -> str:
    words = [_word(word[0]) for word in WORD.finditer(text)]
    if words and BLOCK_MARKER.fullmatch(words[0]):
        words[0] = _code(words[0])
    return " ".join(words)


def _word(word: str) -> str:
    if not ACTIVE.search(word):
        return word
    core = word.lstrip("(").rstrip(".,;)")
    return word if QUOTED.fullmatch(core) else word.replace(core, _code(core), 1)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks, gap = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{gap}{text}{gap}{ticks}"


def _fenced(text: str, language: str = "text") -> str:
    ticks = _ticks(text, 3)
    return f"{ticks}{language}\n{text}\n{ticks}"
