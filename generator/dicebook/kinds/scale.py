"""A scale: an amount at 0 points, and what each point multiplies it by."""

from __future__ import annotations

from dicebook.kinds.schema import Formula, Kind, Words, label, value_of
from dicebook.language import branching
from dicebook.language.evaluator import placed
from dicebook.language.scope import Scope
from dicebook.problems import problem
from dicebook.scales import Scale
from dicebook.values import Value
from dicebook.values.quantities import Quantity

_MOST_POINTS = 500


class ScaleKind(Kind):
    """Each point multiplies `base` by `factor`. `points` is the range that its table shows."""

    title: Words | None = None
    base: Formula
    factor: Formula
    points: Formula | None = None

    def evaluate(self, scope: Scope) -> Value:
        base = value_of(self.base, scope, _amount)
        factor = value_of(self.factor, scope, branching.number)
        shown = value_of(self.points, scope, _points) if self.points else range(21)
        blamed = self.factor if factor <= 1 else self.base
        return placed(blamed, Scale, base, factor, label(self.title, scope), shown)


def _amount(value: Value) -> Value:
    return value if isinstance(value, Quantity) else branching.number(value)


def _points(value: Value) -> range:
    points = branching.items(value)
    if not isinstance(points, range) or not 0 < len(points) <= _MOST_POINTS:
        raise problem(f"points is a range of 1 to {_MOST_POINTS} numbers", "write points: 0..50")
    return points
