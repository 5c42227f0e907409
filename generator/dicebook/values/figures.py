"""Numbers that are more than their value: chances, and figures known within a bound."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from dicebook import limits
from dicebook.problems import problem
from dicebook.values import Value

Exact: TypeAlias = int | Fraction

_FLOAT_ERROR = 1e-14


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that prints as a percentage, or is inexact, or both.

    The truth lies within `bound` of `value`: surely, or 19 times in 20 if `sampled`.
    """

    value: Exact
    is_chance: bool = False
    bound: float = 0.0
    sampled: bool = False

    def __add__(self, other: Number) -> Number:
        that = as_figure(other)
        is_chance = (self.is_chance or that.is_chance) and all(
            part.is_chance or part.value in (0, 1, -1) for part in (self, that)
        )
        return self._with(that, self.value + that.value, is_chance, self.bound + that.bound)

    __radd__ = __add__

    def __neg__(self) -> Figure:
        return Figure(-self.value, self.is_chance, self.bound, self.sampled)

    def __abs__(self) -> Figure:
        return -self if self.value < 0 else self

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __mul__(self, other: Number) -> Number:
        that = as_figure(other)
        bound = _scaled(self.bound, that.value) + _scaled(that.bound, self.value)
        bound += self.bound * that.bound if self.bound and that.bound else 0
        return self._with(that, self.value * that.value, self.is_chance and that.is_chance, bound)

    __rmul__ = __mul__

    def __truediv__(self, other: Number) -> Number:
        that = as_figure(other)
        value = Fraction(self.value) / that.value
        bound = self.bound + _scaled(that.bound, value)
        if bound:
            clearance = float(magnitude(that.value)) - that.bound
            bound = bound / clearance if clearance > 0 else math.inf
        return self._with(that, value, self.is_chance, bound)

    def __rtruediv__(self, other: Number) -> Number:
        return as_figure(other) / self

    def __lt__(self, other: Value) -> bool:
        return bool(self.value < bare(other))

    def __gt__(self, other: Value) -> bool:
        return bool(self.value > bare(other))

    def __le__(self, other: Value) -> bool:
        return not self > other

    def __ge__(self, other: Value) -> bool:
        return not self < other

    def _with(self, that: Figure, value: Exact, is_chance: bool, bound: float) -> Number:
        return figure(value, is_chance, bound, self.sampled or that.sampled)


Number: TypeAlias = int | Fraction | Figure
NUMBERS = (int, Figure, Fraction)  # testing for a Fraction is slow, so it is last


def _scaled(bound: float, factor: Exact) -> float:
    return bound * float(magnitude(factor)) if bound and factor else 0.0


def figure(
    value: Exact, is_chance: bool = False, bound: float = 0.0, sampled: bool = False
) -> Number:
    """The simplest value that says this much."""
    return Figure(tidy(value), is_chance, bound, sampled) if is_chance or bound else tidy(value)


def as_figure(number: Number) -> Figure:
    return number if isinstance(number, Figure) else Figure(number)


def is_chance(value: Value) -> bool:
    return isinstance(value, Figure) and value.is_chance


def bare(value: Value) -> Value:
    """A figure's number alone; any other value as it is."""
    return value.value if type(value) is Figure else value


def tidy(value: Value) -> Value:
    """A whole fraction as an integer; any other value as it is."""
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def magnitude(value: Exact) -> Exact:
    return -value if value < 0 else value


def length_in_bits(number: Number) -> int:
    value: Exact = bare(number)
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def power(base: Number, exponent: Number) -> Number:
    """`base` to the power `exponent`: exact where the answer is a fraction.

    >>> power(Fraction(9, 4), Fraction(1, 2))
    Fraction(3, 2)
    """
    low, high = as_figure(base), as_figure(exponent)
    if low.value not in (0, 1, -1):
        size = math.log10(max(abs(low.value.numerator), low.value.denominator))
        limits.DIGITS.check(min(magnitude(high.value), 10**9) * size)
    if low.value < 0 and high.value.denominator != 1:
        raise problem("a negative number has no root", "take abs(…) first")
    root = _exact_root(Fraction(low.value), high.value.denominator)
    if root is None:
        value = Fraction(math.pow(low.value, high.value))
        bound = _scaled(_FLOAT_ERROR, value)
    else:
        value, bound = root**high.value.numerator, 0.0
    if low.bound or high.bound:
        bound += _power_spread(low, high, value)
    return figure(value, low.is_chance, bound, low.sampled or high.sampled)


def _power_spread(low: Figure, high: Figure, value: Fraction) -> float:
    size = float(magnitude(low.value))
    bases = (max(size - low.bound, 1e-300), size + low.bound)
    exponents = (high.value - high.bound, high.value + high.bound)
    centre = float(abs(value))
    spread = max(abs(math.pow(b, e) - centre) for b in bases for e in exponents)
    return spread + centre * _FLOAT_ERROR


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1:
        return value
    if degree == 2:
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    elif degree <= 64 and length_in_bits(value) < 1000:
        root = Fraction(*(round(part ** (1 / degree)) for part in value.as_integer_ratio()))
    else:
        return None
    return root if root**degree == value else None
