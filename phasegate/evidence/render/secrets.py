"""Masks secrets with placeholders that keep their kind, such as `MASKED_PASSWORD_3fa91c`."""

import hmac
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from typing import Any

import orjson
from filelock import FileLock

from phasegate.evidence.render.blobs import MAX_DEPTH, Opener, replace
from phasegate.evidence.render.patterns import Patterns, encodable
from phasegate.evidence.render.secret_forms import FORMS, is_value, named_kind
from phasegate.settings import load_settings

PLACEHOLDER = re.compile(r"MASKED_(PASSWORD|TOKEN|SECRET_KEY|PRIVATE_KEY|COOKIE|BLOB)_[0-9a-f]{6}")
MAX_NESTING = 100

_QUOTES = re.compile(r"""(\\*"{1,2}|')?""")
_SCHEME = re.compile(r"(?i)(?:basic|bearer|token|ssws|ntlm|negotiate|splunk|apikey)(?: |$)")
_ARGUMENT = re.compile(r"a\d+")

Span = tuple[int, int, str]


def mask(text: str) -> str:
    """The text with each secret masked, and each encoded blob that holds one. Safe to repeat."""
    return _mask(encodable(text), Opener(), 0)


def mask_plain(text: str) -> str:
    """Masks only what can be read without decoding."""
    text = encodable(text)
    return replace(text, list(_spans(text)))


def exposed(text: str) -> list[str]:
    """The kinds of secret in a text, whether or not it has been masked already."""
    return list(dict.fromkeys(_kinds(mask(text))))


def tidy(text: str, most: int | None = 600) -> str:
    """Someone's words as one masked line. The cut comes last, so that it cannot split a secret."""
    return mask(" ".join(text.split()))[:most]


def mask_value(value: Any, name: str = "", *, plain: bool = False, depth: int = 0) -> Any:
    """A copy of a JSON value with its secrets masked. `name` is that of the field it came from."""
    if depth > MAX_NESTING:
        return "[cut: nested too deeply]"

    def inner(item: Any, called: str) -> Any:
        return mask_value(item, called, plain=plain, depth=depth + 1)

    if isinstance(value, dict):
        value = _mask_numbered_arguments(value)
        names = _names(value, name)
        return {inner(key, ""): inner(item, names.get(key, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [inner(item, name) for item in _mask_arguments(value)]
    if isinstance(value, bool) or not isinstance(value, str | int):
        return value
    text = encodable(str(value))
    if text[:1] in ("{", "["):
        with suppress(orjson.JSONDecodeError):
            opened = orjson.loads(text)
            if (masked := inner(opened, name)) != opened and not named_kind(name, text):
                return orjson.dumps(masked).decode()
    if (kind := named_kind(name, text)) and not PLACEHOLDER.search(text):
        return _placeholder(kind, text)
    return value if isinstance(value, int) else mask_plain(text) if plain else mask(text)


def _names(record: dict[str, Any], name: str) -> dict[str, str]:
    """The real names of fields that are called only `value` or `data`."""
    if name == "secret_data":
        return dict.fromkeys(record, "secret")
    if record.get("kind") == "Secret":
        return dict.fromkeys(("data", "stringData"), "secret_data")
    labels = (record.get(key) for key in ("Name", "name", "key", "Key", "parameterKey"))
    label = next((label for label in labels if isinstance(label, str)), None)
    values = ("Value", "value", "NewValue", "OldValue", "parameterValue")
    return dict.fromkeys(values, label) if label else {}


def _mask_numbered_arguments(record: dict[str, Any]) -> dict[str, Any]:
    if "a1" not in record:
        return record
    keys = [key for key in record if _ARGUMENT.fullmatch(key)]
    return record | dict(zip(keys, _mask_arguments([record[key] for key in keys]), strict=True))


def _mask_arguments(items: list[Any]) -> list[Any]:
    """A list may be a command's arguments, where only its neighbours give a secret away."""
    if len(items) < 2 or not all(isinstance(item, str) for item in items):
        return items
    words = [encodable(item).replace(" ", "\0").replace("\n", "\0") for item in items]
    starts = {
        start: index
        for index, start in enumerate(accumulate((len(w) + 1 for w in words), initial=0))
    }
    masked = list(items)
    for start, end, new in _spans(" ".join(words)):
        index = starts.get(start)
        if index is not None and end - start == len(words[index]):
            masked[index] = new
        elif (index := starts.get(start - 2)) is not None and words[index][:1] == "-":
            masked[index] = items[index][:2] + new
    return masked


def _mask(text: str, opener: Opener, depth: int) -> str:
    text = mask_plain(text)
    spans = []
    for blob in opener.blobs(text):
        encoded = text[blob.start : blob.end]
        if depth >= MAX_DEPTH or not blob.whole:
            spans.append((blob.start, blob.end, _placeholder("blob", encoded)))
        elif (inner := _mask(blob.text, opener, depth + 1)) != blob.text:
            kind = next(_kinds(inner), "blob")
            spans.append(
                (blob.start, blob.end, _placeholder(kind, encoded) if blob.opaque else inner)
            )
    return replace(text, spans)


def _kinds(masked: str) -> Iterator[str]:
    kinds = (kind.lower().replace("_", " ") for kind in PLACEHOLDER.findall(masked))
    return (kind for kind in kinds if kind != "blob")


def _spans(text: str) -> Iterator[Span]:
    patterns = _patterns()
    for index in patterns.matching(text):
        pattern = patterns[index]
        groups = pattern.groupindex
        for found in pattern.finditer(text):
            start, end = _unquoted(text, *found.span(groups["secret"]))
            value = text[start:end]
            kind = FORMS[index][0] or named_kind(found["name"], value, "prose" in groups)
            if kind and not FORMS[index][0] and (scheme := _SCHEME.match(value)):
                start += scheme.end()
                value = text[start:end]
            if kind and is_value(value) and not PLACEHOLDER.match(value):
                yield start, end, _placeholder(kind, value)


def _unquoted(text: str, start: int, end: int) -> tuple[int, int]:
    quote = _QUOTES.match(text, start, end)
    width = len(quote[0]) if quote else 0
    closed = (
        width and end - start >= 2 * width and text.endswith(text[start : start + width], 0, end)
    )
    return start + width, end - width * bool(closed)


def _placeholder(kind: str, value: str) -> str:
    digest = hmac.digest(_key(), value.encode(), "sha256").hex()[:6]
    return f"MASKED_{kind.upper().replace(' ', '_')}_{digest}"


@cache
def _patterns() -> Patterns:
    return Patterns(expression for _, expression in FORMS)


@cache
def _key() -> bytes:
    """Without a key of its own, a placeholder would let a reader test guesses at the password."""
    settings = load_settings()
    if settings.mask_key:
        return settings.mask_key.get_secret_value().encode()
    path = settings.folder("keys") / "mask"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.write_text(secrets.token_hex())
        return path.read_bytes()
