"""Files as they are really saved, packed and damaged."""

import bz2
import gzip
import io
import json
import lzma
import os
import struct
import tarfile
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phasegate.errors import PhasegateError
from tests.support.logs import json_lines, read_log, read_paths, trail_record, write_log

RECORDS = [trail_record(number) for number in range(3)]
LINES = json_lines(RECORDS)
BATCH = json.dumps({"Records": RECORDS})
TABLE = "time,user,message\n2024-03-05 10:00:00,zoë,one\n2024-03-05 10:00:01,bo,two\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, ".."
        archive.addfile(link)
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


SAVED = {
    "lines": LINES,
    "batch": BATCH,
    "array": json.dumps(RECORDS, indent=2),
    "documents": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "batches": BATCH.replace("}]}, {", '}]}]}{"Records": [{', 1),
    "lookup": json.dumps({"Events": [{"CloudTrailEvent": json.dumps(r)} for r in RECORDS]}),
    "eventbridge": json_lines({"detail-type": "call", "detail": record} for record in RECORDS),
    "trailing-commas": BATCH[:-2] + ",],}",
    "bom": LINES.encode("utf-8-sig"),
    "powershell": json.dumps(RECORDS, indent=4).replace("\n", "\r\n").encode("utf-16"),
    "carriage-returns": LINES.replace("\n", "\r"),
    "gzip": gzip.compress(BATCH.encode()),
    "bzip2": bz2.compress(LINES.encode()),
    "xz": lzma.compress(LINES.encode()),
    "zstd": pa.compress(LINES.encode(), "zstd", asbytes=True),
    "zip": zipped({"a/log.gz": gzip.compress(LINES.encode()), "__MACOSX/._log": b"\0\5"}),
    "tar": tarred("log", LINES.encode()),
}


@pytest.mark.parametrize("form", SAVED)
def test_the_same_records_are_read_however_they_were_saved(form):
    file, events = read_log(SAVED[form])
    assert (file.format, file.rejected, file.error) == ("cloudtrail", 0, None)
    assert [json.loads(event["fields"]) for event in events] == RECORDS


@pytest.mark.parametrize(
    "content",
    [
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        "#TYPE System.Object\n" + TABLE,
        "Sign-ins, March\n\n" + TABLE + ",,\n",
    ],
)
def test_a_table_from_a_spreadsheet_gives_the_same_events(content):
    assert [e["id"] for e in read_log(content)[1]] == [e["id"] for e in read_log(TABLE)[1]]


@pytest.mark.parametrize(
    "content", [TABLE + "Total,,2\n", TABLE.replace("message\n", "message\n(UTC),,-\n")]
)
def test_a_row_of_totals_or_units_is_counted_but_is_no_event(content):
    file, events = read_log(content)
    assert ([event["actor"] for event in events], file.rejected) == (["zoë", "bo"], 1)
    assert any("units or totals" in note for note in file.notes)


def test_a_header_in_other_capitals_is_recognised():
    _, (event,) = read_log(
        "EVENT TIME,EVENT SOURCE,EVENT NAME\n2024-03-05T10:00:00Z,s3,GetObject\n"
    )
    assert (event["source"], event["action"]) == ("cloudtrail", "GetObject")


def test_a_stray_quote_does_not_swallow_later_rows():
    _, events = read_log(TABLE.replace(",one", ',"one'))
    assert [event["detail"] for event in events] == ["one", "two"]


@pytest.mark.parametrize("first", ["ana,logon,web1", "bo,logoff,192.0.2.1"])
def test_the_first_row_of_a_table_with_no_header_is_kept(first):
    assert read_log(f"{first}\ncy,logon,web2\ndi,logon,web3\n")[1][0]["raw"] == first


def test_a_damaged_evtx_record_is_counted_and_other_chunks_are_read(corpus):
    content = bytearray((corpus / "formats/evtx/sysmon.evtx").read_bytes())
    content[content.index(b"**\0\0", 20_000)] = 0
    file, _ = read_log(bytes(content))
    assert 0 < file.rejected < 41
    assert file.records + file.rejected == 358


def test_parquet_is_read():
    times = pa.array([1709632800_000000001], pa.timestamp("ns"))
    pq.write_table(pa.table({"time": times, "user": ["ana"], "blob": [b"\xff"]}), "log")
    _, (event,) = read_paths("log")
    assert (event["time"], event["actor"]) == ("2024-03-05 10:00:00", "ana")


def test_parquet_that_repeats_one_value_without_end_is_refused():
    repeated = pa.DictionaryArray.from_arrays([0] * 100_000, ["x" * 500_000])
    pq.write_table(pa.table({"message": repeated}), "log", store_schema=False)
    (file,), _ = read_paths("log")
    assert "bomb" in file.error


def test_duplicates_are_collapsed_and_counted():
    files, events = read_paths(write_log(LINES + LINES, "a"), write_log(LINES, "b"), "a")
    assert [(file.records, file.duplicates) for file in files] == [(6, 3), (3, 3)]
    assert [(Path(e["file"]).name, e["record"], e["copies"]) for e in events] == [
        ("a", number, 3) for number in (1, 2, 3)
    ]


@pytest.mark.parametrize("form", ["lines", "array", "batch"])
def test_a_broken_record_is_counted_and_its_neighbours_kept(form):
    file, events = read_log(SAVED[form].replace('"event-1"', "oops"))
    assert [event["record"] for event in events] == [1, 3]
    assert file.rejected == 1
    assert "record 2" in file.notes[0]


@pytest.mark.parametrize("rest", [('{"a":[' + "1," * 400) * 9000, '],"a\n' * 2000], ids=len)
def test_a_batch_that_is_broken_throughout_is_given_up(rest):
    file, events = read_log(BATCH[:-2] + "," + rest)
    assert len(events) == 3
    assert "given up" in file.error


def test_bad_bytes_and_half_characters_do_not_hide_a_record():
    content = LINES.encode().replace(b"event-0", b"\xff").replace(b"event-1", rb"\ud800")
    file, events = read_log(content)
    assert (len(events), file.rejected) == (3, 0)
    assert "not UTF-8" in file.notes[0]


def test_a_file_cut_short_keeps_what_came_before_and_says_so():
    whole = gzip.compress(json.dumps({"Records": [trail_record(n) for n in range(900)]}).encode())
    file, events = read_log(whole[: len(whole) // 2])
    assert 300 < len(events) < 900
    assert "cut short" in file.error


def test_a_batch_larger_than_any_record_is_streamed():
    records = [trail_record(number, padding="x" * 100_000) for number in range(180)]
    file, _ = read_log(json.dumps({"@odata.context": "x", "value": records, "nextLink": "y"}))
    assert (file.records, file.rejected, file.error) == (180, 0, None)


@pytest.mark.parametrize(
    ("line", "reason"),
    [('{"a": "%s"}' % ("x" * (17 << 20)), "16 MB"), ('{"a":' * 5000 + "1" + "}" * 5000, "deep")],
    ids=["large", "deep"],
)
def test_a_record_past_the_limits_is_rejected_alone(line, reason):
    file, events = read_log(f"{LINES}{line}\n{json_lines([trail_record(9)])}")
    assert (len(events), file.rejected) == (4, 1)
    assert reason in file.notes[0]


def test_each_unreadable_file_is_named_and_the_rest_are_read():
    nested = LINES.encode()
    for _ in range(8):
        nested = gzip.compress(nested)
    unreadable = {
        "bomb": (gzip.compress(b" " * (80 << 20)), "bomb"),
        "nested": (nested, "layers deep"),
        "image": (bytes(range(256)) * 9, "binary"),
        "workbook": (zipped({"xl/workbook.xml": ""}), "save it as CSV"),
        "zip": (zipped({"a": LINES})[:40], "damaged"),
        "evtx": (b"ElfFile\0".ljust(42, b"\0") + struct.pack("<H", 2), "cut short"),
    }
    for name, (content, _) in unreadable.items():
        write_log(content, f"logs/{name}")
    write_log(LINES, "logs/good")
    os.mkfifo("logs/pipe")
    Path("logs/loop").symlink_to(".")
    files, events = read_paths("logs")
    errors = {Path(file.path).name: file.error for file in files}
    assert (len(events), errors.pop("good")) == (3, None)
    assert "regular file" in errors.pop("pipe")
    assert {name for name, error in errors.items() if unreadable[name][1] in error} == {*unreadable}


def test_an_archive_writes_nothing_under_its_members_names(tmp_path):
    write_log(zipped({"../escaped": LINES, str(tmp_path / "escaped"): BATCH}), "logs/a.zip")
    write_log(tarred("link/escaped", LINES.encode()), "logs/a.tgz")
    files, _ = read_paths("logs")
    assert [file.records for file in files] == [3, 3, 3]
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["absent"], "no log file or folder at 'absent'"),
        (["."], "No readable logs"),
        ([], "No logs"),
    ],
)
def test_having_nothing_to_read_is_an_error(paths, message):
    with pytest.raises(PhasegateError, match=message):
        read_paths(*paths)


def test_a_link_cannot_lead_out_of_the_allowed_folder(tmp_path):
    write_log(LINES, "logs/inside")
    Path("logs/link").symlink_to(write_log(BATCH, tmp_path / "outside"))

    def allowed(path):
        return path.is_relative_to(tmp_path / "logs")

    assert [file.path for file in read_paths("logs", allowed=allowed)[0]] == [
        str(tmp_path / "logs" / "inside")
    ]
    for path in ("logs/link", "logs/..", "absent"):
        with pytest.raises(PhasegateError, match="outside the folders"):
            read_paths(path, allowed=allowed)


SAMPLES = yaml.safe_load(Path(__file__).with_name("samples.yml").read_text("utf-8"))
ODD = [None, True, -1, 1e300, 2**63, "", "\0", "{", [], [[]], [None], {}, {"": {}}, {"#text": []}]


def damage(value, chance):
    """Swaps some of a record's values for others of the wrong type, or cuts up a text."""
    if isinstance(value, dict):
        return {
            name: chance.choice(ODD) if chance.random() < 0.2 else damage(held, chance)
            for name, held in value.items()
        }
    if isinstance(value, list):
        return [damage(item, chance) for item in value]
    if isinstance(value, str | bytes) and len(value) > 30:
        cut = chance.randrange(len(value))
        return value[:cut] + value[cut + chance.randrange(-20, 20) :]
    return value


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=True))
def test_damaged_logs_never_crash_the_reader_or_spoil_the_store(chance):
    logs = [sample["log"] for sample in SAMPLES.values()] + list(SAVED.values())
    for number, log in enumerate(logs * 3):
        write_log(damage(log, chance), f"logs/{number}")
    files, events = read_paths("logs")
    assert len(files) >= len(logs) * 3
    assert all(isinstance(json.loads(event["fields"]), dict) for event in events)
