"""Functions that turn a roll into one figure."""

from __future__ import annotations

from fractions import Fraction

from dicebook.dice import statistics
from dicebook.language import branching
from dicebook.language.branching import roll_of
from dicebook.language.registry import builtin
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS


@builtin("chance(2d6 >= 7)")
def chance(condition: Value) -> Value:
    return statistics.chance(roll_of(condition))


@builtin("mean(3d6)")
def mean(roll: Value) -> Value:
    return roll if isinstance(roll, NUMBERS) else statistics.mean(roll_of(roll))


@builtin("sd(3d6)")
def sd(roll: Value) -> Value:
    return statistics.sd(roll_of(roll))


@builtin("median(3d6)")
def median(roll: Value) -> Value:
    return statistics.percentile(roll_of(roll), Fraction(1, 2))


@builtin("mode(3d6)")
def mode(roll: Value) -> Value:
    return statistics.mode(roll_of(roll))


@builtin("least(3d6)")
def least(roll: Value) -> Value:
    return statistics.extremes(roll_of(roll))[0]


@builtin("most(3d6)")
def most(roll: Value) -> Value:
    return statistics.extremes(roll_of(roll))[1]


@builtin("percentile(3d6, 90%)", 2)
def percentile(roll: Value, share: Value) -> Value:
    """The share is written 90%, 0.9 or 90."""
    point = branching.number(share)
    if isinstance(share, int | Fraction) and point >= 1:
        point = Fraction(point, 100)
    if not 0 <= point <= 1:
        raise problem("a percentile lies from 0% to 100%", "write percentile(3d6, 90%)")
    return statistics.percentile(roll_of(roll), point)
