"""Scales on which each point multiplies an amount."""

from __future__ import annotations

import math
from dataclasses import dataclass

from dicebook.problems import problem
from dicebook.values.figures import Number, bare, divide, log10, plain, power
from dicebook.values.quantities import Amount, Quantity, size_of


@dataclass(frozen=True, slots=True)
class Scale:
    """`base` at 0 points, and `factor` times as much for each point more.

    `shown` are the points that its own table covers, and `heading` is what the game calls them.
    At `zero_at` points or fewer, if the game has such a floor, there is nothing at all.
    """

    base: Amount
    factor: Number
    title: str = ""
    shown: range = range(21)
    heading: str = ""
    zero_at: int | None = None

    def __post_init__(self) -> None:
        if size_of(self.base) <= 0:
            raise problem("a scale's base must be more than 0", "write base: 50 lb, for example")
        if self.factor <= 1:
            raise problem("a scale's factor must be more than 1", "factor: 2 doubles each point")

    def amount(self, points: int) -> Amount:
        """
        >>> Scale(50, 2).amount(3)
        400
        """
        is_nothing = self.zero_at is not None and points <= self.zero_at
        growth = 0 if is_nothing else power(self.factor, points)
        return self.base * growth if isinstance(self.base, Quantity) else plain(self.base * growth)

    def points(self, amount: Amount) -> int:
        """The fewest points that cover `amount`.

        >>> Scale(50, 2).points(401)
        4
        """
        kinds = [
            a.kind if isinstance(a, Quantity) else "plain numbers" for a in (self.base, amount)
        ]
        if kinds[0] != kinds[1]:
            hint = "give the amount in a unit of that kind"
            raise problem(f"this scale measures {kinds[0]}", hint)
        ratio = divide(size_of(amount), size_of(self.base))
        if self.zero_at is not None and bare(ratio) == 0:
            return self.zero_at
        if ratio <= 0:
            raise problem("only an amount above 0 has points", "a scale never reaches 0")
        # The logarithm comes within a point; exact powers decide.
        points = math.floor(log10(bare(ratio)) / log10(bare(self.factor))) - 1
        while power(self.factor, points) < ratio:
            points += 1
        return points if self.zero_at is None else max(points, self.zero_at + 1)
