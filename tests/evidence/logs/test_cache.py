import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from phasegate.evidence.logs import index, load, workers
from phasegate.evidence.logs.summary import Job
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings
from tests.support.logs import json_lines, read_paths, trail_record, write_log

RECORDS = [trail_record(number) for number in range(3)]


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that were really read."""
    names, real = [], index.read_records

    def spy(member, *rest):
        names.append(member.name)
        return real(member, *rest)

    monkeypatch.setattr(index, "read_records", spy)
    return names


def test_logs_are_read_once_even_for_an_alert_of_another_year(reads):
    path = write_log(RECORDS)
    assert read_paths(path, year=2024) == read_paths(path.absolute(), year=2025)
    assert len(reads) == 1


def test_a_change_is_noticed_even_with_the_same_size_and_date():
    path = write_log(RECORDS)
    before = path.stat()
    read_paths(path)
    path.write_text(path.read_text().replace("GetObject", "PutObject"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read_paths(path)[1][0]["action"] == "PutObject"


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [("parquet", b"Get", b"Put"), ("json", b'"records":3', b'"records":4'), ("json", b"{", b"")],
)
def test_a_damaged_entry_is_rebuilt(home, reads, suffix, old, new):
    path = write_log(RECORDS)
    expected = read_paths(path)
    (entry,) = home.glob(f"cache/logs/*.{suffix}")
    entry.write_bytes(entry.read_bytes().replace(old, new))
    assert read_paths(path) == read_paths(path) == expected
    assert len(reads) == 2


def test_a_log_that_grows_while_it_is_read_is_noted_and_not_kept(home, monkeypatch):
    path, real = write_log(RECORDS), index.read_records

    def growing(*arguments):
        yield from real(*arguments)
        with path.open("a") as file:
            file.write(json_lines([trail_record(9)]))

    monkeypatch.setattr(index, "read_records", growing)
    assert "changed while it was read" in read_paths(path)[0][0].notes[0]
    assert not list(home.glob("cache/logs/*"))


def test_the_oldest_entries_go_when_the_cache_is_full(home, reads):
    paths = [write_log(RECORDS, name) for name in "abc"]
    read_paths(paths[0])
    room = 2.5 * sum(entry.stat().st_size for entry in home.glob("cache/logs/*.parquet")) / 1e9
    for path in (*paths, paths[2], paths[0]):
        read_paths(path, reading={"cache_gigabytes": room})
    assert [name[-1] for name in reads] == ["a", "b", "c", "a"]


def test_an_open_store_outlives_its_cache_entry_and_leaves_nothing_behind(home, monkeypatch):
    monkeypatch.setattr("phasegate.evidence.store.HELD_IN_MEMORY", 0)
    with open_logs([write_log(RECORDS)], Settings()) as store:
        shutil.rmtree(home / "cache" / "logs")
        assert len(store.rows("SELECT raw FROM events")) == 3
    assert not list(home.glob("cache/open/*"))


def test_what_a_killed_process_left_is_cleared_but_not_what_is_in_use(home):
    with open_logs([write_log(RECORDS)], Settings()):
        (in_use,) = home.glob("cache/open/*")
        abandoned = write_log("x", home / "cache/open/abandoned/part").parent
        for folder in (in_use, abandoned):
            os.utime(folder, (0, 0))
        read_paths(write_log(RECORDS, "other"))
        assert list(home.glob("cache/open/*")) == [in_use]


def test_many_readers_of_the_same_logs_agree():
    path = write_log(RECORDS)
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(read_paths, [path] * 8))
    assert results == [read_paths(path)] * 8


def test_workers_that_share_an_archive_give_what_one_process_does(home, monkeypatch):
    for number in range(5):
        write_log([trail_record(number), trail_record()], f"logs/{number}")
    archive = shutil.make_archive("logs", "gztar", "logs")
    alone = read_paths(archive)
    shutil.rmtree(home)
    monkeypatch.setattr(workers, "WORTH_A_PROCESS", 1)
    monkeypatch.setattr(load, "GROUP_WEIGHT", 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    shared, send, read = threading.Event(), workers.send, index.read_records

    def sending(pipe, message):
        send(pipe, message)
        if isinstance(message, Job):
            shared.set()

    def waiting_for_a_worker(*arguments):
        assert shared.wait(60)
        return read(*arguments)

    monkeypatch.setattr(workers, "send", sending)
    monkeypatch.setattr(index, "read_records", waiting_for_a_worker)
    with ThreadPoolExecutor() as thread:
        assert thread.submit(read_paths, archive).result() == alone


def test_a_script_with_no_main_guard_runs_once():
    write_log(RECORDS, "logs/a"), write_log([trail_record(9)], "logs/b")
    script = """
from phasegate.evidence.logs import load, workers
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings
workers.WORTH_A_PROCESS = load.GROUP_WEIGHT = 1
print(open_logs(["logs"], Settings()).sources[0].events)
"""
    command = [sys.executable, write_log(script, "script.py")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "4\n"
