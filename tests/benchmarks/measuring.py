"""Timing a whole process, and reporting a figure against its target."""

import operator
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent.parent
DICEBOOK = [str(Path(sys.executable).with_name("dicebook"))]
missed = []

_TESTS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge}
# A child starts with its parent's peak memory, so a small process is put in between.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
seconds, cpu_seconds = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
print(seconds, usage.ru_maxrss / 1024, cpu_seconds, os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def process(command, folder=ROOT, status=0, repeats=1, before=lambda: None):
    """The fastest of several runs. `before` resets whatever a run changes."""
    runs = []
    for _ in range(repeats):
        before()
        launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
        environment = os.environ | {"NO_MKDOCS_2_WARNING": "1"}
        *figures, code = subprocess.check_output(launch, cwd=folder, env=environment).split()
        assert int(code) == status, f"{command} exited with {int(code)}"
        runs.append(Run(*map(float, figures)))
    return min(runs)


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def report(measure, figure, sign=None, target=None):
    verdict = ""
    if sign:
        is_met = _TESTS[sign](figure, target)
        verdict = f"  (target {sign} {target}: {'met' if is_met else 'MISSED'})"
        missed.extend([] if is_met else [measure])
    print(f"{measure}: {figure:,.2f}{verdict}", flush=True)
