"""Checking that bands share out a roll: every outcome in one band, and no band out of reach."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from dicebook import limits
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.language import branching
from dicebook.problems import Problem, Problems, Source
from dicebook.values import Value
from dicebook.values.figures import Figure, bare
from dicebook.values.ranges import Range

_MOST_NAMED = 8


class Band(NamedTuple):
    """A range or a label, and where it was typed."""

    key: Range | str
    typed: Source


def _held(band: Band, roll: Distribution) -> Sequence[int]:
    """The positions of the outcomes that a band holds."""
    key, outcomes = band.key, roll.outcomes
    if isinstance(key, Range) and not isinstance(outcomes[-1], str | tuple):
        low = bisect_left(outcomes, key.low, key=bare)
        return range(low, bisect_right(outcomes, key.high, key=bare))
    return [i for i, o in enumerate(outcomes) if (o == key if isinstance(key, str) else o in key)]


def chances(bands: Sequence[Band], roll: Distribution) -> list[Figure]:
    found = []
    for band in bands:
        weight, unsure = sum(roll.weights[index] for index in _held(band, roll)), 0
        for part, share in roll.rest:
            low, high = (band.key.low, band.key.high) if isinstance(band.key, Range) else (0, 0)
            if low <= part.low and part.high <= high:
                weight += share
            elif low <= part.high and part.low <= high:
                unsure += share
        found.append(statistics.chance_of(roll, weight, unsure))
    return found


def gaps_and_overlaps(bands: Sequence[Band], roll: Distribution) -> Problems:
    problems, owners = Problems(), dict[int, Band]()
    for band in bands:
        held = _held(band, roll)
        limits.spend(len(held))
        for earlier, shared in groupby((i for i in held if i in owners), owners.__getitem__):
            lines = f"lines {earlier.typed.place().line} and {band.typed.place().line}"
            cause = f"{_runs(roll, list(shared))} is listed twice, on {lines}"
            hint = f"it is in both {earlier.typed} and {band.typed}: change one of them"
            problems.append(Problem(cause, hint, band.typed.place()))
        owners |= dict.fromkeys(held, band)
    if missing := [index for index in range(len(roll.outcomes)) if index not in owners]:
        beside = owners.get(missing[-1] + 1) or owners.get(missing[0] - 1) or bands[0]
        cause = f"{_runs(roll, missing)} can be rolled, but is missing"
        problems.append(Problem(cause, "add it, or widen a neighbour", beside.typed.place()))
    return problems


def out_of_reach(bands: Sequence[Band], roll: Distribution) -> Problems:
    least, most = statistics.bounds(roll)
    stray: list[tuple[Value, Value, Band]] = []
    for band in bands:
        ends: tuple[Value, Value] = (
            (band.key.low, band.key.high) if isinstance(band.key, Range) else (band.key, band.key)
        )
        low, high = ends
        if not _held(band, roll) and (most != math.inf or isinstance(low, str) or low < least):
            stray.append((low, high, band))
        elif isinstance(band.key, Range) and not isinstance(most, str | tuple):
            stray += [(low, least - 1, band)] if -math.inf < low < bare(least) else []
            stray += [(most + 1, high, band)] if bare(most) < high < math.inf else []
    runs: list[tuple[Value, Value, Band]] = []
    for low, high, band in stray:
        if runs and not isinstance(runs[-1][1], str) and runs[-1][1] + 1 == low:
            runs[-1] = runs[-1][0], high, runs[-1][2]
        else:
            runs.append((low, high, band))
    reach = f"the roll gives {_runs(roll, range(len(roll.outcomes)))}"
    return Problems(
        Problem(
            f"{low if isinstance(low, str) else Range(low, high)} is unreachable: {reach}",
            "remove or renumber it, or change the roll",
            band.typed.place(),
        )
        for low, high, band in runs
    )


def _runs(roll: Distribution, positions: Sequence[int]) -> str:
    """Outcomes in words, with neighbours joined."""
    names = []
    for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
        outcomes = [roll.outcomes[position] for _, position in run]
        if any(isinstance(outcome, str | tuple) for outcome in outcomes):
            names += [f'"{outcome}"' for outcome in outcomes]
        else:
            names.append(str(Range(bare(outcomes[0]), bare(outcomes[-1]))))
    return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")


def banded_roll(value: Value) -> Distribution:
    """A roll that bands can share out."""
    roll = branching.roll_of(value)
    for outcome in roll.outcomes:
        if not isinstance(outcome, str):
            branching.number(outcome)
    return roll
