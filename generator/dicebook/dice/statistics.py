"""Single figures that describe a roll. Each is exact, or carries its bound."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from operator import mul

from dicebook.dice.distribution import Distribution
from dicebook.dice.tails import UNKNOWN
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, Exact, Figure, as_figure, bare, figure, power, tidy
from dicebook.values.quantities import Quantity

_Z = 1.96  # standard errors in a 95% interval


def chance_of(roll: Distribution, weight: int, undecided: int = 0) -> Figure:
    """`weight` as a share of the roll, with what is not known about it."""
    value = Fraction(weight, roll.total)
    bound = max(undecided / roll.total, math.ulp(0)) if undecided else 0.0
    if roll.uncertainty is None:
        return Figure(value, True, bound)
    samples = roll.uncertainty.samples
    if math.isfinite(samples):
        # Agresti and Coull's interval, which stays honest near 0 and 1.
        centre = (value * samples + 2) / (samples + 4)
        bound += _Z * math.sqrt(centre * (1 - centre) / samples)
    return Figure(value, True, bound + roll.uncertainty.bound, math.isfinite(samples))


def chance(condition: Distribution) -> Figure:
    """The chance that a yes-or-no roll comes up yes."""
    if not set(condition.outcomes) <= {0, 1}:
        raise problem(
            "chance needs a question with a yes-or-no answer",
            "compare the roll with something: chance(2d6 >= 7)",
        )
    holds = condition.weights[-1] if 1 in condition.outcomes else 0
    return chance_of(condition, holds, sum(weight for _, weight in condition.rest))


def chances(roll: Distribution) -> Iterator[tuple[Value, Figure, Figure]]:
    """Each outcome, with its chance and the chance of it or any later outcome."""
    to_come = sum(roll.weights)
    for outcome, weight in roll.known():
        above = unsure = possible = 0
        for part, share in roll.rest:
            if not isinstance(outcome, NUMBERS) or part.low <= outcome <= part.high:
                possible, unsure = possible + share, unsure + share
            elif part.low > outcome:
                above += share
        yield outcome, chance_of(roll, weight, possible), chance_of(roll, to_come + above, unsure)
        to_come -= weight


def is_numbers(roll: Distribution) -> bool:
    return all(isinstance(outcome, NUMBERS) for outcome in roll.outcomes)


def _require_numbers(roll: Distribution, *also: type) -> None:
    if not all(isinstance(outcome, NUMBERS + also) for outcome in roll.outcomes):
        raise problem(
            "this needs a roll of numbers",
            'for a roll of labels, ask for the chance of one: chance(roll == "label")',
        )


def moment(roll: Distribution, exponent: int) -> Value:
    """The weighted sum of a power of the known outcomes."""
    values = roll.outcomes if exponent == 1 else map(mul, roll.outcomes, roll.outcomes)
    return sum(map(mul, values, roll.weights))


def exact_mean(roll: Distribution) -> Value:
    """The mean, or None if the rest's own mean is not known."""
    parts = [part.mean * weight for part, weight in roll.rest if part.mean is not None]
    if len(parts) < len(roll.rest):
        return None
    return tidy((moment(roll, 1) + sum(parts)) * Fraction(1, roll.total))


def mean(roll: Distribution) -> Value:
    """
    >>> from dicebook.dice.distribution import die
    >>> mean(die(6))
    Fraction(7, 2)
    """
    _require_numbers(roll, Quantity)
    value = exact_mean(roll)
    if value is not None and roll.uncertainty is None:
        return value
    return _average(roll, 1)


def _average(roll: Distribution, exponent: int) -> Value:
    """The mean of a power of the outcomes, with a bound for the rest and any uncertainty."""
    value = moment(roll, exponent) * Fraction(1, roll.total)
    bound = sum(part.size**exponent * share for part, share in _rest_shares(roll))
    sampled = bool(roll.uncertainty and math.isfinite(roll.uncertainty.samples))
    if roll.uncertainty:
        bound += (
            roll.uncertainty.bound * max(abs(float(bare(o))) for o in roll.outcomes) ** exponent
        )
    if roll.uncertainty and sampled:
        squares = sum(bare(o) ** (2 * exponent) * w for o, w in roll.known()) / roll.total
        bound += _Z * math.sqrt(max(0, squares - bare(value) ** 2) / roll.uncertainty.samples)
    return value + figure(0, False, bound, sampled)


def _rest_shares(roll: Distribution) -> list[tuple[Value, float]]:
    return [(part, max(weight / roll.total, math.ulp(0))) for part, weight in roll.rest]


def sd(roll: Distribution) -> Value:
    """The standard deviation."""
    _require_numbers(roll)
    centre = mean(roll)
    variance = as_figure(_average(roll, 2) - centre * centre)
    floored = Figure(max(variance.value, 0), False, variance.bound, variance.sampled)
    return power(floored, Fraction(1, 2))


def bounds(roll: Distribution) -> tuple[Value, Value]:
    """The least and the most that can come up; infinite where there is no end."""
    ends = [*roll.outcomes[:1], *roll.outcomes[-1:]]
    if not roll.rest:
        return ends[0], ends[-1]
    ends += [end for part, _ in roll.rest for end in (part.low, part.high)]
    return min(ends), max(ends)


def extremes(roll: Distribution) -> tuple[Value, Value]:
    """`bounds`, for a designer who asks."""
    _require_numbers(roll, Quantity)
    if any(part == UNKNOWN for part, _ in roll.rest):
        raise problem(
            "the ends of this roll cannot be worked out, because its dice may explode for ever",
            "cap the exploding roll with min(…), or give it a depth: d6!depth3",
        )
    return bounds(roll)


def percentile(roll: Distribution, share: Exact) -> Value:
    """The lowest outcome that at least this share of rolls do not exceed."""
    _require_numbers(roll, Quantity)
    if share in (0, 1):
        return extremes(roll)[int(share)]
    reached = sum(weight for part, weight in roll.rest if part.high < math.inf)
    needed = math.ceil(share * roll.total)
    for outcome, weight in roll.known():
        reached += weight
        if reached >= needed:
            return outcome
    raise problem("that percentile lies past where the dice were followed", "ask for a lower one")


def mode(roll: Distribution) -> Value:
    """The likeliest outcome; the first, on a tie."""
    return roll.outcomes[roll.weights.index(max(roll.weights))]
