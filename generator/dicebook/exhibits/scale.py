"""A scale: an amount at 0 points, and what each point multiplies it by."""

from __future__ import annotations

from dataclasses import dataclass

from dicebook.exhibits.definitions import Definition, Formula, Words
from dicebook.exhibits.formulas import label, value_of
from dicebook.language import expect
from dicebook.language.scope import Scope
from dicebook.language.syntax import placed
from dicebook.language.values import Value
from dicebook.problems import problem
from dicebook.scales import Scale

_MOST_POINTS = 500  # rows in its table
_USUAL_POINTS = range(21)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScaleDefinition(Definition):
    """Each point multiplies `base` by `factor`. `points` is the range that its table shows.

    `heading` is what the game calls its points. At `zero_at` points or fewer, the amount is 0.
    """

    title: Words | None = None
    heading: Words | None = None
    base: Formula
    factor: Formula
    points: Formula | None = None
    zero_at: Formula | None = None

    def evaluate(self, scope: Scope) -> Scale:
        base = value_of(self.base, scope, expect.amount)
        factor = value_of(self.factor, scope, expect.number)
        shown = value_of(self.points, scope, _points) if self.points else _USUAL_POINTS
        zero_at = value_of(self.zero_at, scope, expect.whole) if self.zero_at else None
        blamed = self.factor if factor <= 1 else self.base  # if `Scale` refuses them
        title, heading = label(self.title, scope), label(self.heading, scope)
        return placed(blamed, Scale, base, factor, title, shown, heading, zero_at)


def _points(value: Value) -> range:
    points = expect.items(value)
    if not isinstance(points, range) or not 0 < len(points) <= _MOST_POINTS:
        raise problem(f"points is a range of 1 to {_MOST_POINTS} numbers", "write points: 0..50")
    return points
