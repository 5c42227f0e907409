"""Timing one computation in a process of its own, so that every cache is cold."""

import multiprocessing
import resource
import sys
import time
from typing import NamedTuple

import icepool

from dicebook.language.library import Library
from dicebook.language.top_level import run, top_scope

_MOST_RUNS = 5
_ENOUGH_SECONDS = 2


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the whole process at its peak, with both libraries imported
    result: object


def fastest(work, clock=time.perf_counter, plain=lambda result: result):
    """The best of a few cold runs of `work`. `plain` makes its result fit to send back, untimed."""
    runs = []
    while len(runs) < _MOST_RUNS and sum(run.seconds for run in runs) < _ENOUGH_SECONDS:
        runs.append(_in_a_fork(lambda: _timed(work, clock, plain)))
    return min(runs, key=lambda run: run.seconds)


def _timed(work, clock, plain):
    sys.setrecursionlimit(100_000)  # icepool needs it for 1000d6
    # Both sides first do one unrelated roll, which starts the grammar and touches their code.
    run("2d3kh1+1", top_scope(Library()))
    icepool.d(3).highest(2, 1) + 1
    started = clock()
    result = work()
    seconds = clock() - started
    return Timing(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, plain(result))


def _in_a_fork(work):
    """A fork inherits `work`, which may be a closure that could not be pickled."""
    forking = multiprocessing.get_context("fork")
    receiver, sender = forking.Pipe(duplex=False)
    child = forking.Process(target=lambda: sender.send(work()))
    child.start()
    sender.close()  # so that a child which fails is an EOFError here, and not a wait for ever
    try:
        return receiver.recv()
    finally:
        child.join()
