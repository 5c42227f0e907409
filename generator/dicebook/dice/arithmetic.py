"""Arithmetic on separate rolls."""

from __future__ import annotations

import math
import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, chain, compress
from itertools import repeat as repeated

from dicebook import limits
from dicebook.dice import polynomials, statistics
from dicebook.dice.distribution import Cases, Distribution, Uncertainty, or_unknown
from dicebook.dice.tails import NEGLIGIBLE, Tail
from dicebook.values import Value

Operation = Callable[[Value, Value], Value]


def combine(
    operation: Operation, left: Distribution, right: Distribution, known: Cases | None = None
) -> Distribution:
    """Every outcome of one roll with every outcome of another.

    A caller with a faster way to pair the known outcomes passes its result as `known`.
    """
    total = left.total * right.total
    if known is None:
        pairs = len(left.outcomes) * len(right.outcomes)
        limits.spend(pairs * (5 + total.bit_length() / 200))
        limits.MEMORY.check(pairs * total.bit_length() / 8e6)
        others = list(right.known())
        known = ((operation(a, b), v * w) for a, v in left.known() for b, w in others)
    if left.rest or right.rest:
        limits.spend(100 * (len(left.outcomes) + len(right.outcomes)))
        pairings = chain(
            ((a, b, v * w) for a, v in left.rest for b, w in right.cases()),
            ((a, b, v * w) for b, w in right.rest for a, v in left.known()),
        )
        known = chain(known, ((or_unknown(operation, a, b), weight) for a, b, weight in pairings))
    return Distribution.tally(known, total, Uncertainty.of((left, right)))


def add(left: Distribution, right: Distribution) -> Distribution:
    """The sum of two rolls of numbers."""
    first, second = left.polynomial(), right.polynomial()
    if first is None or second is None:
        return combine(operator.add, left, right)
    low = left.outcomes[0] + right.outcomes[0]
    known = Distribution.dense(low, polynomials.multiply(first, second), left.total * right.total)
    if left.rest or right.rest or left.uncertainty or right.uncertainty:
        return combine(operator.add, left, right, known.known())
    return known


def compare_known(test: Operation, left: Distribution, right: Distribution) -> Cases:
    """How often a comparison of two rolls of numbers holds, without pairing them all."""
    limits.spend_arithmetic(12 * len(left.outcomes), left.total.bit_length())
    up_to = [0, *accumulate(right.weights)]
    when_above, when_equal, when_below = test(1, 0), test(0, 0), test(0, 1)
    holds = 0
    for outcome, weight in left.known():
        under = up_to[bisect_left(right.outcomes, outcome)]
        through = up_to[bisect_right(right.outcomes, outcome)]
        ways = when_above * under + when_equal * (through - under)
        holds += weight * (ways + when_below * (up_to[-1] - through))
    fails = sum(left.weights) * up_to[-1] - holds
    return [case for case in ((0, fails), (1, holds)) if case[1]]


def compare_with(test: Operation, roll: Distribution, number: int) -> Distribution:
    """`compare_known` for the commonest question: a roll with no rest, against a number."""
    limits.spend_arithmetic(len(roll.outcomes), roll.total.bit_length())
    holds = sum(compress(roll.weights, map(test, roll.outcomes, repeated(number))))
    if holds in (0, roll.total):
        return Distribution((int(holds > 0),), (roll.total,), roll.total, (), roll.uncertainty)
    return Distribution((0, 1), (roll.total - holds, holds), roll.total, (), roll.uncertainty)


def extreme_known(higher: bool, left: Distribution, right: Distribution) -> Cases:
    """The higher or the lower of two rolls of numbers, without pairing them all."""
    first, second = dict(left.known()), dict(right.known())
    bits = left.total.bit_length() + right.total.bit_length()
    limits.spend_arithmetic((len(first) + len(second)) * (12 + bits / 60), bits)
    passed_first = passed_second = before = 0
    for outcome in sorted(first | second, reverse=not higher):
        passed_first += first.get(outcome, 0)
        passed_second += second.get(outcome, 0)
        both = passed_first * passed_second
        if both > before:
            yield outcome, both - before
        before = both


def repeat(die: Distribution, count: int) -> Distribution:
    """The sum of `count` separate rolls of a die."""
    if count < 2:
        return die if count else Distribution.constant(0)
    weights = die.polynomial()
    if weights is None:
        half = repeat(die, count // 2)
        return add(add(half, half), die) if count % 2 else add(half, half)
    length, bits = count * (len(weights) - 1) + 1, count * math.log2(die.total)
    if die.rest:
        return _repeat_endless(die, weights, count, bits)
    limits.reserve(length, bits)
    if die.total == len(weights) == len(die.outcomes):
        limits.spend_arithmetic(3 * length, bits)
        summed = polynomials.fair_power(count, die.total)
    else:
        limits.spend_arithmetic(2 * length * len(die.outcomes), bits)
        summed = list(polynomials.power(weights, count))
    return Distribution.dense(count * die.outcomes[0], summed, die.total**count)


def _repeat_endless(
    die: Distribution, weights: Sequence[int], count: int, bits: float
) -> Distribution:
    """Follow the sum upward only until what is still to come is negligible."""
    least, most = statistics.bounds(die)
    shares = [weight / die.total for weight in weights]
    centre = sum(index * share for index, share in enumerate(shares))
    spread = math.sqrt(sum((index - centre) ** 2 * share for index, share in enumerate(shares)))
    length = count * centre + 8 * spread * math.sqrt(count) + len(weights)
    limits.reserve(length, bits)
    limits.spend_arithmetic(length * len(weights), bits)

    total, to_come = die.total**count, sum(weights) ** count
    small = math.floor(total * NEGLIGIBLE) if most == math.inf else 0
    summed = []
    for weight in polynomials.power(weights, count):
        summed.append(weight)
        to_come -= weight
        if to_come <= small:
            break
    known = Distribution.dense(count * die.outcomes[0], summed, total)

    left_out = total - sum(summed)
    low = min(part.low for part, _ in die.rest) + (count - 1) * least
    high = max(part.high for part, _ in die.rest) + (count - 1) * most
    size = count * max(abs(die.outcomes[0]), abs(die.outcomes[-1]), *(p.size for p, _ in die.rest))
    mean = statistics.exact_mean(die)
    if mean is not None:
        mean = Fraction(count * mean * total - statistics.moment(known, 1), left_out)
    rest = Tail(min(low, known.outcomes[-1] + 1) if to_come else low, high, size, mean)
    return Distribution(known.outcomes, known.weights, total, ((rest, left_out),))


def repeat_rolled(die: Distribution, counts: dict[int, int]) -> Distribution | None:
    """The sum of a rolled number of dice, by Horner's rule.

    `counts` weighs each number of dice. None if the die is not one of whole numbers from 0 up.
    """
    weights = die.polynomial()
    if weights is None or die.rest or not 0 <= die.outcomes[0] <= len(weights):
        return None
    most, shift = max(counts), [0] * die.outcomes[0]
    length, bits = most * die.outcomes[-1] + 1, most * math.log2(die.total)
    limits.reserve(length, bits)
    limits.spend_arithmetic(length * most, bits)
    is_fair = die.total == len(weights) == len(die.outcomes)
    summed, scale = [counts[most]], 1
    for count in reversed(range(most)):
        if is_fair:
            summed = shift + polynomials.times_fair(summed, die.total)
        else:
            summed = shift + polynomials.multiply(summed, weights)
        scale *= die.total
        summed[0] += counts.get(count, 0) * scale
    return Distribution.dense(0, summed, scale * sum(counts.values()))
