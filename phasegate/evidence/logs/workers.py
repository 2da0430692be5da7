"""Indexes groups of files on every core."""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from phasegate.errors import PhasegateError
from phasegate.evidence import children
from phasegate.evidence.logs.clock import Assumptions
from phasegate.evidence.logs.declarations import Declaration
from phasegate.evidence.logs.mapping import Formats
from phasegate.evidence.logs.summary import Job, Summary

MOST_WORKERS = 6
WORTH_A_PROCESS = 24 << 20
"""Bytes of logs that take about as long to read as a process does to start."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def send(pipe: IO[bytes] | None, message: object) -> None:
    assert pipe
    pickle.dump(message, pipe)
    pipe.flush()


def run_jobs(
    jobs: list[Job], declarations: list[Declaration], assumptions: Assumptions
) -> list[Summary]:
    weight = sum(job.weight for job in jobs)
    count = min(cores(), len(jobs), weight // WORTH_A_PROCESS)
    if count < 2:
        from phasegate.evidence.logs.index import index

        formats = Formats(declarations)
        return [index(job, formats, assumptions) for job in jobs]

    waiting = deque(sorted(jobs, key=lambda job: job.weight))
    done: dict[Path, Summary] = {}

    def feed(worker: "subprocess.Popen[bytes]") -> None:
        assert worker.stdout
        send(worker.stdin, (declarations, assumptions))
        while job := _next(waiting):
            try:
                send(worker.stdin, job)
                result = pickle.load(worker.stdout)
            except (EOFError, OSError):
                result = PhasegateError(
                    f"The process reading {job.paths[0]} ended early: check the free memory."
                )
            if isinstance(result, Exception):
                waiting.clear()
                raise result
            done[job.target] = result

    with ExitStack() as stack, ThreadPoolExecutor(count) as threads:
        workers = [stack.enter_context(children.start(__name__)) for _ in range(count)]
        try:
            list(threads.map(feed, workers))
        finally:
            waiting.clear()
            for worker in workers:
                worker.kill()
    return [done[job.target] for job in jobs]


def _next(waiting: deque[Job]) -> Job | None:
    try:
        return waiting.pop()
    except IndexError:
        return None


def serve() -> None:
    """A worker's life: it ends when its parent closes the pipe, or dies."""
    from phasegate.evidence.logs.index import index

    declarations, assumptions = pickle.load(sys.stdin.buffer)
    formats = Formats(declarations)
    gc.freeze()
    gc.set_threshold(200_000)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        job = pickle.load(sys.stdin.buffer)
        try:
            send(sys.stdout.buffer, index(job, formats, assumptions))
        except OSError as error:
            send(sys.stdout.buffer, error)
