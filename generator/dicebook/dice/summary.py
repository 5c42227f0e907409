"""A roll laid out as a table of outcomes."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import accumulate

from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.values import Value
from dicebook.values.formats import as_text
from dicebook.values.style import Locale, Styled
from dicebook.values.tables import Table

_TAIL = 20_000  # an end of a long roll that comes up less than once in this many is one row
_GROUPED_ROWS = 25


def outcome_table(roll: Distribution, locale: Locale, longest: int | None = None) -> Table:
    """Each outcome with its chance. Past `longest` rows, neighbours are taken together."""
    is_ordered = statistics.is_numbers(roll)
    plain = Locale(locale.style._replace(decimals=None, form=None, zero=None), locale.words)
    if longest and is_ordered and (len(roll.outcomes) > longest or roll.rest):
        rows = _grouped(roll, plain, longest)
    else:
        style = {"out_of": 0, "pad": 0}
        rows = [
            (as_text(Styled(outcome, style), plain), chance, at_least)
            for outcome, chance, at_least in statistics.chances(roll)
        ]
    if not is_ordered:
        return Table.of(("Outcome", "Chance"), (row[:2] for row in rows), locale)
    return Table.of(("Outcome", "Chance", "At least"), rows, locale)


def likely(roll: Distribution) -> range:
    """The positions of the outcomes between the roll's two negligible tails."""
    up_to = list(accumulate(roll.weights))
    tail = roll.total // _TAIL
    return range(bisect_right(up_to, tail), bisect_left(up_to, up_to[-1] - tail) + 1)


def _grouped(roll: Distribution, locale: Locale, longest: int) -> list[tuple[Value, ...]]:
    count, middle = len(roll.outcomes), likely(roll)
    step = 1 if len(middle) <= longest else _round_step(len(middle) / _GROUPED_ROWS)
    starts = sorted({0, *middle[::step], *([middle.stop] if middle.stop < count else [])})
    below = sum(weight for part, weight in roll.rest if part.high < roll.outcomes[-1])
    above = sum(weight for part, weight in roll.rest if part.low > roll.outcomes[0])
    unsure = sum(weight for _, weight in roll.rest)
    least, most = statistics.bounds(roll)

    rows, to_come = [], roll.total
    for start, stop in zip(starts, [*starts[1:], count], strict=True):
        low, high = (as_text(roll.outcomes[index], locale) for index in (start, stop - 1))
        label = low if stop - start == 1 else f"{low} {locale.word('to')} {high}"
        weight = sum(roll.weights[start:stop])
        if start == 0 and isinstance(least, float):
            label, weight = f"{high} {locale.word('or less')}", weight + below
        elif stop == count and isinstance(most, float):
            label, weight = f"{low} {locale.word('or more')}", weight + above
        sure = all(part.low > roll.outcomes[stop - 1] for part, _ in roll.rest)
        uncertainty = 0 if sure else unsure
        at_least = statistics.chance_of(roll, to_come, uncertainty if start else 0)
        rows.append((label, statistics.chance_of(roll, weight, uncertainty), at_least))
        to_come -= weight
    return rows


def _round_step(at_least: float) -> int:
    steps = (first * 10**power for power in range(7) for first in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))
