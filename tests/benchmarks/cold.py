"""Timing one computation in a process of its own, so that every cache is cold."""

import gc
import multiprocessing
import resource
import sys
import time
from typing import NamedTuple

import icepool

from dicebook.language.library import Library
from dicebook.language.top_level import run, top_scope

_MOST_RUNS = 3
_ENOUGH_SECONDS = 2


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the whole process at its peak, with both libraries imported
    result: object


def fastest(prepare, name, clock=time.perf_counter):
    """The best of a few cold runs. `prepare(name)` gives the work, and what makes its result plain.

    Each run starts a new interpreter. A fork would be quicker to start, but it then copies every
    page that it touches, which takes longer than the smaller questions do.
    """
    runs = []
    while len(runs) < _MOST_RUNS and sum(run.seconds for run in runs) < _ENOUGH_SECONDS:
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            runs.append(fresh.apply(_timed, (prepare, name, clock)))
    return min(runs, key=lambda run: run.seconds)


def _timed(prepare, name, clock):
    sys.setrecursionlimit(100_000)  # icepool needs it for 1000d6
    work, plain = prepare(name)
    # Both sides first do one unrelated roll, which starts the grammar and touches their code.
    run("2d3kh1+1", top_scope(Library()))
    icepool.d(3).highest(2, 1) + 1
    gc.collect()  # or either side may be charged for collecting what the imports left
    started = clock()
    result = work()
    seconds = clock() - started
    return Timing(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, plain(result))
