"""Spreading work over every core, once it has shown itself long enough to be worth it."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from dicebook.progress import Stage

Job = TypeVar("Job")
Done = TypeVar("Done")

# Seconds. A fork starts at once, but a new interpreter has to import and read everything again.
_WORTH_FORKING, _WORTH_SPAWNING = 0.15, 3.0
_FIRST_LOOK = 0.05


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def each(
    work: Callable[[Job], Done], jobs: Sequence[Job], description: str, pause: Callable[[], None]
) -> list[Done]:
    """`work` of every job, in order. `pause` is called often, and may wait or raise."""
    # Work gets a core for each process. NumPy's own threads would only fight over them.
    for library in ("OPENBLAS", "MKL", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # Once it has freed one large block, glibc keeps NumPy's arrays on its heap. Otherwise it asks
    # the system for each afresh, which is a fifth of the time that fights take.
    bytes(2**24)
    worth = _WORTH_FORKING if _can_fork() else _WORTH_SPAWNING
    done: dict[int, Done] = {}
    started = time.monotonic()
    with Stage(description, len(jobs)) as stage:
        for index, job in enumerate(jobs):
            spent, left = time.monotonic() - started, len(jobs) - index
            if index and min(left, cores()) > 1 and _FIRST_LOOK < spent > worth * index / left:
                break
            pause()
            done[index] = work(job)
            stage.advance()
    if len(done) < len(jobs):
        _in_processes(work, jobs, done, description, pause)
    # What no process could do is done here, as on a system that lets none start.
    return [done[index] if index in done else work(job) for index, job in enumerate(jobs)]


def on_every_core(
    work: Callable[[Job], object], job: Job, description: str, pause: Callable[[], None]
) -> None:
    """The same job in as many processes as there are cores, if any can be started."""
    _in_processes(work, [job] * cores(), {}, description, pause)


def _can_fork() -> bool:
    """A fork is safe only on Linux, and only while no other thread could be holding a lock."""
    return sys.platform == "linux" and threading.active_count() == 1


def _in_processes(
    work: Callable[[Job], Done],
    jobs: Sequence[Job],
    done: dict[int, Done],
    description: str,
    pause: Callable[[], None],
) -> None:
    import multiprocessing  # small sites never need it
    from concurrent import futures

    with suppress(OSError, NotImplementedError, futures.BrokenExecutor):
        count = min(cores(), len(jobs) - len(done), 61)  # Windows allows no more
        method = "fork" if _can_fork() else "spawn"
        pool = futures.ProcessPoolExecutor(count, multiprocessing.get_context(method), _start)
        waiting = {pool.submit(work, jobs[index]): index for index in range(len(done), len(jobs))}
        try:
            with Stage(description, len(jobs)) as stage:
                stage.advance(len(done))
                while waiting:
                    for future in futures.wait(waiting, 0.05).done:
                        index = waiting.pop(future)
                        if future.exception() is None:  # if not, it is raised again when redone
                            done[index] = future.result()
                        stage.advance()
                    pause()
        finally:
            pool.shutdown(wait=not waiting, cancel_futures=True)


def _start() -> None:
    """A worker ends quietly on Ctrl-C, and does not outlive a parent that was killed."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115 - the parent shows the progress
    threading.Thread(target=follow_parent, daemon=True).start()
