"""Indexes groups of files on every core."""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, Any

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
    """This process reads too, and so small logs start no other."""
    count = min(cores(), len(jobs), sum(job.weight for job in jobs) // WORTH_A_PROCESS) - 1
    waiting = deque(sorted(jobs, key=lambda job: job.weight))
    done: dict[Path, Summary] = {}

    def feed(worker: "subprocess.Popen[bytes]") -> None:
        job = None
        try:
            _ask(worker, (declarations, assumptions))
            while job := _next(waiting):
                done[job.target] = _ask(worker, job)
        except (EOFError, BrokenPipeError):
            # A worker that never started has taken no job, and the others do its share.
            if job:
                raise PhasegateError(
                    f"The process reading {job.paths[0]} ended early: check the free memory."
                ) from None
        finally:
            if job:
                waiting.clear()

    with ExitStack() as stack, ThreadPoolExecutor(MOST_WORKERS) as threads:
        workers = [stack.enter_context(children.start(__name__)) for _ in range(count)]
        try:
            feeders = threads.map(feed, workers)
            read = _reader(declarations, assumptions)
            while job := _next(waiting):
                done[job.target] = read(job)
            list(feeders)
        finally:
            waiting.clear()
            for worker in workers:
                worker.kill()
    return [done[job.target] for job in jobs]


def _ask(worker: "subprocess.Popen[bytes]", message: object) -> Any:
    assert worker.stdout
    send(worker.stdin, message)
    answer = pickle.load(worker.stdout)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _reader(declarations: list[Declaration], assumptions: Assumptions) -> Callable[[Job], Summary]:
    """Imports late, since logs that are all cached need none of the readers."""
    from phasegate.evidence.logs.index import index

    return partial(index, formats=Formats(declarations), assumptions=assumptions)


def _next(waiting: deque[Job]) -> Job | None:
    try:
        return waiting.pop()
    except IndexError:
        return None


def serve() -> None:
    """A worker's life: it ends when its parent closes the pipe, or dies."""
    read = _reader(*pickle.load(sys.stdin.buffer))
    gc.freeze()
    gc.set_threshold(200_000)
    send(sys.stdout.buffer, "ready")
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        try:
            send(sys.stdout.buffer, read(pickle.load(sys.stdin.buffer)))
        except OSError as error:
            send(sys.stdout.buffer, error)
