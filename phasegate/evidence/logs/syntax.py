"""Tells a file's syntax from its first bytes, and picks the reader for it."""

import codecs
import json
import re
from pathlib import Path

from phasegate.evidence.logs import auditd, json_text, lines, tables, windows
from phasegate.evidence.logs.containers import Member, seekable
from phasegate.evidence.logs.mapping import Formats
from phasegate.evidence.logs.records import Records, UnreadableError

JSON_START = re.compile(r'[\s\x1e]*(?:\[\s*)*(?:\{\s*["}]|\]\s*$)')
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
CONVERT = {
    b"7z\xbc\xaf": "a 7-Zip archive: unpack it first",
    b"Rar!": "a RAR archive: unpack it first",
    b"LPKSHHRH": "a systemd journal: export it with `journalctl -o json`",
    b"\xd4\xc3\xb2\xa1": "a packet capture: run Zeek or Suricata on it first",
    b"\x0a\x0d\x0d\x0a": "a packet capture: run Zeek or Suricata on it first",
}


def read_records(member: Member, formats: Formats, scratch: Path) -> Records:
    if member.head.startswith(b"ElfFile\0"):
        yield from windows.read_evtx(member.stream)
        return
    if member.head.startswith(b"PAR1"):
        with seekable(member.stream, scratch) as file:
            yield from tables.read_parquet(file)
        return
    for magic, advice in CONVERT.items():
        if member.head.startswith(magic):
            raise UnreadableError(advice)
    yield from _read_text(_as_utf8(member), formats)


def _as_utf8(member: Member) -> Member:
    """The same text in UTF-8, with a line feed ending each line."""
    encoding = json.detect_encoding(member.head)
    # Without a byte-order mark, a leading zero byte is more often binary data or a log's hole.
    if encoding != "utf-8" and not encoding.endswith("-be"):
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        member = member.converted(lambda data: decoder.decode(data).encode())
    if b"\r" in member.head and b"\n" not in member.head.rstrip():
        member = member.converted(lambda data: data.replace(b"\r", b"\n"))
    return member


def _read_text(member: Member, formats: Formats) -> Records:
    head, stream = member.head.decode(errors="replace").lstrip("\0"), member.stream
    sample = [line.rstrip("\r") for line in head.split("\n", 200)[:200] if line.strip()]
    if len(CONTROL.findall(head, 0, 2048)) > 2 + min(len(head), 2048) // 20:
        raise UnreadableError("binary, and not a log format that can be read")

    def share(pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.match(line)) for line in sample[:20]) / len(sample[:20] or [""])

    objects = sum(line[0] == "{" and line.rstrip()[-1] == "}" for line in sample[:20])
    if len(sample) > 1 and 2 * objects >= len(sample[:20]) and not head.lstrip().startswith("["):
        return json_text.read_lines(stream)
    if JSON_START.match(head):
        return json_text.read_documents(stream)
    if head.startswith("#") and re.search(r"^#(?:fields\t|Fields: )", head, re.MULTILINE):
        return tables.read_directives(stream)
    if head.lstrip().startswith("<") and re.search(r"<Event[ >][^<]*<System>", head):
        return windows.read_xml(stream)
    if windows.SPLUNK_EVENT.match(member.head):
        return windows.read_splunk(stream)
    if share(auditd.HEADER) >= 0.3:
        return auditd.read_audit(stream)
    for format in formats.specific:
        if sum(map(share, format.lines)) >= 0.3:
            return lines.read_text(stream, format)
    if any(JSON_START.match("\n".join(sample[start : start + 3])) for start in (1, 2, 3)):
        return json_text.read_documents(stream)
    if layout := tables.find_layout(head):
        return tables.read_csv(stream, layout)
    return lines.read_text(stream, formats.named["generic"])
