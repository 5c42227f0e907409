"""Outcomes with exact chances."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, compress, product
from typing import NamedTuple, TypeAlias

from dicebook import limits
from dicebook.dice.tails import UNKNOWN, Tail, UndecidedError, hull
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, Figure, bare, tidy
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Range

Cases: TypeAlias = Iterable[tuple[Value, int]]

_WHOLE = {int}
_EXACT = {int, Fraction}


class Uncertainty(NamedTuple):
    """Why chances are not exact: floating point within `bound`, or only `samples` trials."""

    bound: float = 0.0
    samples: float = math.inf

    @staticmethod
    def of(parts: Iterable[Distribution]) -> Uncertainty | None:
        uncertainties = [part.uncertainty for part in parts if part.uncertainty]
        if len(uncertainties) < 2:
            return uncertainties[0] if uncertainties else None
        rarity = sum(1 / uncertainty.samples for uncertainty in uncertainties)
        return Uncertainty(
            sum(uncertainty.bound for uncertainty in uncertainties),
            1 / rarity if rarity else math.inf,
        )


class Distribution:
    """Each outcome comes up `weight` times in `total`. Never changed once made.

    Numbers run upward, and labels follow in their author's order. `rest` holds what an endless
    roll left out. `notation` is how a player would write the roll, if there is such a way.
    """

    __slots__ = ("_hash", "notation", "outcomes", "rest", "total", "uncertainty", "weights")

    def __init__(
        self,
        outcomes: Iterable[Value],
        weights: Iterable[int],
        total: int,
        rest: tuple[tuple[Tail, int], ...] = (),
        uncertainty: Uncertainty | None = None,
        notation: str = "",
    ) -> None:
        self.outcomes = tuple(outcomes)
        self.weights = tuple(weights)
        self.total = total
        self.rest = rest
        self.uncertainty = uncertainty
        self.notation = notation
        self._hash: int | None = None

    @classmethod
    def constant(cls, value: Value) -> Distribution:
        return cls((value,), (1,), 1) if type(value) is int else cls.tally([(value, 1)], 1)

    @classmethod
    def dense(cls, low: int, weights: Sequence[int], total: int) -> Distribution:
        """Whole numbers from `low` upward; those of weight 0 are left out."""
        outcomes = range(low, low + len(weights))
        if all(weights):
            return cls(outcomes, weights, total)
        return cls(compress(outcomes, weights), filter(None, weights), total)

    @classmethod
    def tally(
        cls, cases: Cases, total: int, uncertainty: Uncertainty | None = None
    ) -> Distribution:
        """Weighted outcomes in any order, with repeats."""
        counts: dict[Value, int] = {}
        rest: dict[tuple[bool, bool], list[tuple[Tail, int]]] = {}
        for outcome, weight in cases:
            if type(outcome) is not int:
                if type(outcome) is Tail:
                    ends = outcome.low == -math.inf, outcome.high == math.inf
                    rest.setdefault(ends, []).append((outcome, weight))
                    continue
                if type(outcome) is not Figure or not outcome.bound:
                    outcome = tidy(bare(outcome))
            counts[outcome] = counts.get(outcome, 0) + weight
        whole = set(map(type, counts)) <= _WHOLE
        outcomes = sorted(counts) if whole else sorted(counts, key=_order)
        merged = tuple(hull(rest[ends]) for ends in sorted(rest)) if rest else ()
        return cls(outcomes, map(counts.__getitem__, outcomes), total, merged, uncertainty)

    def _identity(self) -> tuple[Value, ...]:
        return self.outcomes, self.weights, self.total, self.rest, self.uncertainty

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self._identity() == other._identity()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._identity())
        return self._hash

    def __repr__(self) -> str:
        return f"Distribution({dict(self.cases())}, total={self.total})"

    def known(self) -> Cases:
        return zip(self.outcomes, self.weights, strict=True)

    def cases(self) -> Cases:
        """Every outcome with its weight, the rest included."""
        return chain(self.known(), self.rest)

    @property
    def certain(self) -> Value:
        """The only outcome, or None if there are several."""
        return self.outcomes[0] if len(self.outcomes) == 1 and not self.rest else None

    @property
    def omitted(self) -> Fraction:
        return Fraction(sum(weight for _, weight in self.rest), self.total)

    @property
    def is_exact_numbers(self) -> bool:
        return set(map(type, self.outcomes)) <= _EXACT

    def named(self, notation: str) -> Distribution:
        return Distribution(*self._identity(), notation=notation)  # type: ignore[misc]

    def polynomial(self) -> Sequence[int] | None:
        """The weights of every whole number from the lowest outcome to the highest.

        None if the outcomes are not whole numbers, or are mostly gaps.
        """
        if set(map(type, self.outcomes)) != _WHOLE:
            return None
        low = self.outcomes[0]
        span = self.outcomes[-1] - low + 1
        if span == len(self.outcomes):
            return self.weights
        if span > 8 * len(self.outcomes) + 16:
            return None
        weights = [0] * span
        for outcome, weight in self.known():
            weights[outcome - low] = weight
        return weights

    def map(self, function: Callable[[Value], Value]) -> Distribution:
        """
        >>> die(4).map(lambda face: face // 2)
        Distribution({0: 1, 1: 2, 2: 1}, total=4)
        """
        limits.spend(5 * len(self.outcomes))
        cases = list(zip(map(function, self.outcomes), self.weights, strict=True))
        cases += [(or_unknown(function, part), weight) for part, weight in self.rest]
        return Distribution.tally(cases, self.total, self.uncertainty)


def _order(outcome: Value) -> tuple[int, Value]:
    if isinstance(outcome, NUMBERS):
        return 0, outcome
    if isinstance(outcome, Quantity):
        return 1, outcome.amount
    if isinstance(outcome, str):
        return 2, getattr(outcome, "order", 0)
    if isinstance(outcome, Range):
        return 4, (outcome.low, outcome.high)
    if isinstance(outcome, tuple):
        return 3, tuple(map(_order, outcome))
    raise problem(
        "a roll's outcomes can only be numbers, amounts, labels or lists of them",
        "keep tables, cards and records outside the roll",
    )


def or_unknown(function: Callable[..., Value], *arguments: Value) -> Value:
    """The function's result; an unknown one if an interval left it undecided."""
    try:
        return function(*arguments)
    except UndecidedError:
        return UNKNOWN


@lru_cache(maxsize=32)
def die(sides: int) -> Distribution:
    """A fair die numbered from 1."""
    limits.OUTCOMES.check(sides)
    return Distribution(range(1, sides + 1), (1,) * sides, sides)


def digit_die(digits: int) -> Distribution:
    """d66 and d666: one six-sided die for each digit."""
    faces = [int("".join(roll)) for roll in product("123456", repeat=digits)]
    return Distribution(faces, (1,) * len(faces), len(faces))


def as_distribution(value: Value) -> Distribution:
    return value if isinstance(value, Distribution) else Distribution.constant(value)


def mix(cases: Cases, total: int, uncertainty: Uncertainty | None = None) -> Distribution:
    """One of several outcomes or distributions, picked by weight."""
    cases = list(cases)
    parts = [part for part, _ in cases if type(part) is Distribution]
    if not parts:
        return Distribution.tally(cases, total, uncertainty)
    common = math.lcm(*{part.total for part in parts})
    bits = common.bit_length() + total.bit_length()
    limits.DIGITS.check(bits * 0.3)
    limits.spend_arithmetic(8 * sum(len(part.outcomes) for part in parts), bits)

    def scaled() -> Cases:
        for part, weight in cases:
            if type(part) is Distribution:
                factor = weight * (common // part.total)
                yield from ((outcome, share * factor) for outcome, share in part.cases())
            else:
                yield part, weight * common

    uncertainties = [*parts, Distribution((), (), 1, uncertainty=uncertainty)]
    return Distribution.tally(scaled(), total * common, Uncertainty.of(uncertainties))
