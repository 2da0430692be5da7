"""Untrusted text and plain values, made fit to show."""

import json
import re
import shlex
from datetime import UTC, datetime
from itertools import chain

from phasegate.cases.evidence import Query

UNUSUAL = re.compile(r"[^ -~]")
QUOTED = re.compile(r"(?<![^\s(])`([^`]+)`(?!\w)")
"""How a claim marks a command. Backticks inside a word are the log's own, as in PowerShell."""
SHORT_JSON = 72
DEEPEST = 24


def _visible(match: re.Match[str]) -> str:
    character = match[0]
    return character if character.isprintable() else character.encode("unicode_escape").decode()


def plain(text: str) -> str:
    """One line, with control, bidirectional and invisible characters shown as escapes."""
    return UNUSUAL.sub(_visible, text)


def plain_lines(text: str) -> str:
    """As `plain`, but line breaks stay and tabs become spaces."""
    return "\n".join(plain(line.expandtabs(4)) for line in re.split(r"\r?\n", text))


def prose(text: str) -> str:
    """As `plain`, for sentences, in which a line break is only a space."""
    return plain(re.sub(r"[ \t\r\n]+", " ", text).strip())


def _indented(value: object, margin: str = "") -> str:
    """JSON in which a small object keeps to one line, so that a whole record fits a screen."""
    line, inner = json.dumps(value, ensure_ascii=False), margin + "  "
    if len(line) <= SHORT_JSON or not isinstance(value, dict | list) or len(margin) > DEEPEST:
        return line
    if isinstance(value, dict):
        parts = [f"{_indented(key)}: {_indented(part, inner)}" for key, part in value.items()]
    else:
        parts = [_indented(part, inner) for part in value]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{margin}{line[-1]}"


def laid_out(raw: str) -> str:
    """A raw record for reading: indented if it is JSON and indenting changes nothing else."""
    try:
        indented = _indented(json.loads(raw))
    except (ValueError, RecursionError):
        return plain_lines(raw)
    return plain_lines(indented if "".join(indented.split()) == "".join(raw.split()) else raw)


def moment(time: datetime | None) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S}Z" if time else "no time"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _shell_word(word: str) -> str:
    if word.replace("\n", "").isprintable():
        # SQL is full of single quotes, and reads far better between double ones.
        readable = "'" in word and not set(word) & set('"$`\\!')
        return f'"{word}"' if readable else shlex.quote(word)
    # Only this form can name a hidden character without holding it. Bash and zsh read it.
    octets = word.encode(errors="surrogateescape")
    spelled = (chr(o) if 32 <= o < 127 and o not in b"\\'!" else f"\\x{o:02x}" for o in octets)
    return f"$'{''.join(spelled)}'"


def rerun_command(query: Query, logs: list[str], reading: dict[str, str]) -> str | None:
    """The shell command that runs a query again. None if it did not run on local logs."""
    if not query.sql or not logs:
        return None
    options = chain.from_iterable((f"--{name}", value) for name, value in reading.items())
    arguments = [query.sql, *logs]
    if any(argument.startswith("-") for argument in arguments):
        arguments.insert(0, "--")
    return " ".join(map(_shell_word, ["phasegate", "query", *options, *arguments]))
