"""Exact odds for what the three tools' notations share, by listing every throw."""

import math
import operator
import re
from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import product

_TERM = re.compile(r"(\d+)d(\d+|F)(?:k([hl])(\d+))?|(\d+)")


def combined(left, right, join=operator.add):
    found = Counter()
    for (a, x), (b, y) in product(left.items(), right.items()):
        found[join(a, b)] += x * y
    return found


def mixed(cases):
    found = Counter()
    for odds, share in cases:
        for outcome, chance in odds.items():
            found[outcome] += chance * share
    return found


def in_a_row(pieces):
    """Every text that some texts and rolls can spell."""
    each = ({x: 1} if isinstance(x, str) else {str(k): v for k, v in x.items()} for x in pieces)
    return reduce(combined, each, {"": Fraction(1)})


@cache
def odds_of(formula):
    """A leading minus is refused, as Obsidian's roller refuses it."""
    first, *others = re.split(r" *([-+]) *", formula.strip())
    total = _product(first)
    for sign, term in zip(others[::2], others[1::2], strict=True):
        total = combined(total, _product(term), operator.add if sign == "+" else operator.sub)
    return total


def with_every_die(formula, end):
    """The total when each die shows its highest face, if `end` is `max`, or else its lowest."""
    total = 0
    for sign, term in re.findall(r"([-+])([^-+]+)", f"+{formula}"):
        size = math.prod(end(_term(factor.strip())) for factor in term.split("*"))
        total += size if sign == "+" else -size
    return total


def _product(text):
    factors = (_term(factor.strip()) for factor in text.split("*"))
    return reduce(lambda left, right: combined(left, right, operator.mul), factors)


def _term(text):
    count, sides, keep, kept, number = _TERM.fullmatch(text).groups()
    if number:
        return {int(number): Fraction(1)}
    faces = (-1, 0, 1) if sides == "F" else range(1, int(sides) + 1)
    if not keep:
        return reduce(combined, [dict.fromkeys(faces, Fraction(1, len(faces)))] * int(count))
    throws = [sorted(throw, reverse=keep == "h") for throw in product(faces, repeat=int(count))]
    totals = Counter(sum(throw[: int(kept)]) for throw in throws)
    return {total: Fraction(n, len(throws)) for total, n in totals.items()}
