"""The part of an endless roll that was not followed.

An exploding die is followed until almost nothing is left. What is left is not dropped: it
becomes one outcome that is known only to lie in an interval. Arithmetic carries the interval
along, so `min(d6!, 15)` and `d6! >= 8` come out exact, and `most(d6!)` comes out unbounded.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicebook.values import Value
from dicebook.values.figures import Exact, bare

# What one mention of a roll may leave out. A thousand mentions stay under 10⁻¹².
NEGLIGIBLE = Fraction(1, 10**15)


class UndecidedError(Exception):
    """An interval reached something that needs one definite value."""


@dataclass(frozen=True, slots=True)
class Tail:
    """Some number from `low` to `high`.

    `size` is at least its root mean square, and `mean` is its exact mean where known.
    """

    low: Value
    high: Value
    size: float
    mean: Exact | None = None

    def __add__(self, other: Value) -> Value:
        that = as_tail(other)
        mean = None if self.mean is None or that.mean is None else self.mean + that.mean
        return between(self.low + that.low, self.high + that.high, self.size + that.size, mean)

    __radd__ = __add__

    def __neg__(self) -> Tail:
        return Tail(-self.high, -self.low, self.size, None if self.mean is None else -self.mean)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __mul__(self, other: Value) -> Value:
        that = as_tail(other)
        ends = [
            a * b if a and b else 0 for a in (self.low, self.high) for b in (that.low, that.high)
        ]
        if isinstance(other, Tail):
            # The two may be one roll, and a geometric tail's square is larger than this by
            # less than the factor.
            return between(min(ends), max(ends), 3 * self.size * that.size)
        mean = None if self.mean is None else self.mean * that.low
        return between(min(ends), max(ends), self.size * that.size, mean)

    __rmul__ = __mul__

    def __abs__(self) -> Value:
        if self.low >= 0 or self.high <= 0:
            return self if self.low >= 0 else -self
        return between(0, max(-self.low, self.high), self.size)

    def through(self, rising: Callable[[Value], Value]) -> Value:
        """After a function that never falls and moves a number by at most 1, such as floor."""
        low, high = (end if type(end) is float else rising(end) for end in (self.low, self.high))
        return between(low, high, self.size + 1)


UNKNOWN = Tail(-math.inf, math.inf, math.inf)
MAYBE = Tail(0, 1, 1.0)


def between(low: Value, high: Value, size: float = math.inf, mean: Exact | None = None) -> Value:
    """A number from `low` to `high`: a plain one if they are equal."""
    if low == high:
        return low
    return Tail(low, high, min(size, float(max(abs(low), abs(high)))), mean)


def as_tail(value: Value) -> Tail:
    if isinstance(value, Tail):
        return value
    number = bare(value)
    if not isinstance(number, int | Fraction):
        raise UndecidedError
    return Tail(number, number, abs(float(number)), number)


def compare(test: Callable[[Value, Value], bool], left: Value, right: Value) -> Value:
    """1 or 0 if the comparison comes out the same wherever in the intervals they lie."""
    if isinstance(left, str) or isinstance(right, str):
        return MAYBE
    a, b = as_tail(left), as_tail(right)
    low, high = a.low - b.high, a.high - b.low
    answers = {test(low, 0), test(high, 0), test(min(max(low, 0), high), 0)}
    return int(answers.pop()) if len(answers) == 1 else MAYBE


def extreme(pick: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    """The `max` or `min` of two values, of which one or both are intervals."""
    a, b = as_tail(left), as_tail(right)
    if a.low >= b.high or b.low >= a.high:
        lower, higher = (right, left) if a.low >= b.high else (left, right)
        return higher if pick is max else lower
    return between(pick(a.low, b.low), pick(a.high, b.high), a.size + b.size)


def hull(parts: Sequence[tuple[Tail, int]]) -> tuple[Tail, int]:
    """Weighted intervals as one."""
    if len(parts) == 1:
        return parts[0]
    weight = sum(weight for _, weight in parts)
    means = [part.mean * share for part, share in parts if part.mean is not None]
    merged = Tail(
        min(part.low for part, _ in parts),
        max(part.high for part, _ in parts),
        max(part.size for part, _ in parts),
        Fraction(sum(means), weight) if len(means) == len(parts) else None,
    )
    return merged, weight
