"""Scales on which each point multiplies an amount."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import Exact, bare, power
from dicebook.values.quantities import Quantity


@dataclass(frozen=True, slots=True)
class Scale:
    """`base` at 0 points, and `factor` times as much for each point more.

    `shown` are the points that its own table and converter cover.
    """

    base: Quantity | Exact
    factor: Exact
    title: str = ""
    shown: range = range(21)

    def __post_init__(self) -> None:
        if _size(self.base) <= 0:
            raise problem("a scale's base must be more than 0", "write base: 50 lb, for example")
        if self.factor <= 1:
            raise problem("a scale's factor must be more than 1", "factor: 2 doubles each point")

    def amount(self, points: int) -> Value:
        """
        >>> Scale(50, 2).amount(3)
        400
        """
        return self.base * bare(power(self.factor, points))

    def points(self, amount: Quantity | Exact) -> int:
        """The fewest points that cover `amount`.

        >>> Scale(50, 2).points(401)
        4
        """
        ratio = amount / (self.base if isinstance(self.base, Quantity) else Fraction(self.base))
        if isinstance(ratio, Quantity):
            kind = self.base.kind if isinstance(self.base, Quantity) else "plain numbers"
            raise problem(f"this scale measures {kind}", "give the amount in a unit of that kind")
        if ratio <= 0:
            raise problem("only an amount above 0 has points", "a scale never reaches 0")
        # The logarithm comes within a point; exact powers settle it.
        points = math.floor(_log(ratio) / _log(self.factor)) - 1
        while bare(power(self.factor, points)) < ratio:
            points += 1
        return points


def _size(amount: Quantity | Exact) -> Exact:
    return amount.amount if isinstance(amount, Quantity) else amount


def _log(value: Exact) -> float:
    return math.log(value.numerator) - math.log(value.denominator)
