"""A sum of many inputs, as one input that the page works out.

Nine stats of ten choices make a billion combinations, but their sum has only 82 values. So each
term is worked out alone, the page adds the terms up, and the sum picks an answer as an input
would. A maximum or a minimum is found in the same way.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias

from dicebook import costs, limits
from dicebook.exhibits.calculator.inputs import Input, InputChoice, position
from dicebook.language.operations import scalars
from dicebook.language.scope import Scope
from dicebook.rolling.plan import LARGEST
from dicebook.values.figures import bare
from dicebook.values.formats import as_text
from dicebook.values.quantities import Amount, size_of

Fold: TypeAlias = Literal["sum", "max", "min"]

_ON_NUMBERS: Mapping[Fold, Callable[[int, int], int]] = {
    "sum": operator.add,
    "max": max,
    "min": min,
}


class Term(NamedTuple):
    """An exact amount for each combination of some inputs."""

    inputs: tuple[Input, ...]
    amounts: tuple[Amount, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Subtotal(Input):
    """Its choices are all that its `terms` can come to.

    For the page, each term's amounts are also whole `numbers`, and each choice is one of `totals`.
    """

    fold: Fold
    terms: tuple[Term, ...]
    numbers: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]


def subtotal(
    name: str, title: str, fold: Fold, terms: tuple[Term, ...], scope: Scope
) -> Subtotal | None:
    """None if it has too many values, or numbers too large for a page to add exactly."""
    sizes = [[Fraction(bare(size_of(amount))) for amount in term.amounts] for term in terms]
    unit = math.lcm(*(size.denominator for each in sizes for size in each))
    numbers = tuple(tuple(int(size * unit) for size in each) for each in sizes)
    if sum(max(map(abs, each)) for each in numbers) > LARGEST:
        return None
    by_number = [
        dict(zip(n, term.amounts, strict=True)) for n, term in zip(numbers, terms, strict=True)
    ]
    reached, *others = by_number
    for other in others:
        scope.budget.spend(costs.FOLD * len(reached) * len(other))
        reached = _folded(fold, reached, other)
        if len(reached) > limits.COMBINATIONS.most:
            return None
    totals = tuple(sorted(reached))
    labels = (as_text(reached[total], scope.locale) for total in totals)
    choices = tuple(
        InputChoice(text, text, reached[n]) for text, n in zip(labels, totals, strict=True)
    )
    first = totals.index(_at_defaults(fold, terms, numbers))
    return Subtotal(
        name, title, "local", choices, first, fold=fold, terms=terms, numbers=numbers, totals=totals
    )


def _folded(
    fold: Fold, left: Mapping[int, Amount], right: Mapping[int, Amount]
) -> dict[int, Amount]:
    """Every amount that one of each can make, by its whole number."""
    combine = _ON_NUMBERS[fold]
    found: dict[int, Amount] = {}
    for first in left:
        for second in right:
            number = combine(first, second)
            if number in found:
                continue
            if fold == "sum":
                found[number] = scalars.add(left[first], right[second])
            else:
                found[number] = left[first] if number == first else right[second]
    return found


def _at_defaults(fold: Fold, terms: Sequence[Term], numbers: Sequence[Sequence[int]]) -> int:
    picked = (each[position(term.inputs, {})] for term, each in zip(terms, numbers, strict=True))
    return reduce(_ON_NUMBERS[fold], picked)
