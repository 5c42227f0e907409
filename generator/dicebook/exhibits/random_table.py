"""A random table: a roll shared out among results, by ranges or by weights."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, NamedTuple

from dicebook import costs
from dicebook.budget import Budget
from dicebook.dice.distribution import die, is_exact
from dicebook.exhibits import coverage
from dicebook.exhibits.coverage import Band, BandedRoll
from dicebook.exhibits.definitions import Definition, Formula, Key, Part, Plain, Words
from dicebook.exhibits.formulas import label, prose, roll_of, value_of
from dicebook.exhibits.table_functions import TableExhibit
from dicebook.language import expect
from dicebook.language.functions.lookup import look_up
from dicebook.language.scope import Scope
from dicebook.language.totals import distribution_of
from dicebook.language.values import Roll
from dicebook.problems import DicebookError, Problem, Source, problem
from dicebook.values.figures import Exact
from dicebook.values.labels import Label
from dicebook.values.ranges import Bands, Range
from dicebook.values.tables import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class RandomTable(TableExhibit):
    """Ranges, results and chances. The last column is each row's chance."""

    dice: BandedRoll
    bands: Bands[str]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(result for _, result in self.bands.entries)

    def roll(self, budget: Budget) -> Roll:
        return distribution_of(look_up(self.bands, self.dice, budget), budget)


class ResultRow(NamedTuple):
    """A row's texts, with its weight; with no weight, `typed` is the row's range."""

    typed: Source
    weight: Exact | None
    texts: tuple[str, ...]


class Sheet(NamedTuple):
    """The rows of a CSV file. Its `problems` wait, so that they stop only what needs this table."""

    headings: tuple[str, ...] = ()
    rows: tuple[ResultRow, ...] = ()
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class ListedResult(Part):
    """A row: its `result`, with a `range`, a `weight`, or neither for a weight of 1."""

    short_form = "result"

    result: Words
    range: Plain | None = None
    weight: Formula | None = None

    def compute(self, scope: Scope) -> ResultRow:
        texts = (label(self.result, scope),)
        if self.range:
            return ResultRow(self.range, None, texts)
        weight = value_of(self.weight, scope, expect.exact) if self.weight else 1
        return ResultRow(self.result.span.source, weight, texts)


@dataclass(frozen=True, eq=False, kw_only=True)
class RandomTableDefinition(Definition):
    """Results by range (`1-4: Rats`) or by weight, in `rows` or in a `csv` file."""

    title: Words | None = None
    description: Words | None = None
    heading: Words | None = None
    roll: Formula | None = None
    rows: Annotated[tuple[ListedResult, ...], Key(pairs=("range", "result"))] = ()
    csv: Sheet | None = None

    def check(self) -> None:
        if bool(self.rows) == bool(self.csv):
            raise problem("a random table needs either rows: or csv:", "write rows: {1-4: Rats, …}")
        if len({row.range is None for row in self.rows}) > 1 or any(
            row.range and row.weight for row in self.rows
        ):
            raise problem("rows have either ranges or weights", "give every row the same one")

    def evaluate(self, scope: Scope) -> RandomTable:
        headings, rows, unread = self.csv or Sheet(rows=tuple(r.compute(scope) for r in self.rows))
        if unread:
            raise DicebookError(unread)
        roll = self._roll(rows, scope)
        scope.budget.spend(costs.ROW * len(rows))
        bands = _by_range(rows, roll) if rows[0].weight is None else _by_weight(rows, roll)
        if self.csv and rows[0].weight is not None:
            _require_weights_to_count(rows, roll, scope)
        problems = coverage.gaps_and_overlaps(bands, roll, scope.budget)
        problems += coverage.out_of_reach(bands, roll)
        problems.raise_errors()

        first, *others = headings or [""]
        result = label(self.heading, scope, first or "Result")
        lines = zip(bands, rows, coverage.chances(bands, roll), strict=True)
        table = Table.of(
            (roll.notation or "Roll", result, *others, "Chance"),
            ((band.key, *row.texts, chance) for band, row, chance in lines),
            scope.locale,
        )
        results = [Label(row.texts[0], order) for order, row in enumerate(rows)]
        return RandomTable(
            title=label(self.title, scope),
            description=prose(self.description, scope),
            heading=table.heading,
            columns=table.columns,
            rows=table.rows,
            role="results",
            dice=roll,
            bands=Bands(tuple(zip([band.key for band in bands], results, strict=True))),
        )

    def _roll(self, rows: Sequence[ResultRow], scope: Scope) -> BandedRoll:
        if self.roll:
            return roll_of(self.roll, scope, coverage.banded_roll)
        weights = [row.weight for row in rows if row.weight is not None]
        if not weights or any(weight.denominator != 1 or weight < 1 for weight in weights):
            raise problem("this table needs a roll", "add roll: d100", rows[0].typed.place())
        sides = int(sum(weights))
        return die(sides).named(f"d({sides})" if sides in (66, 666) else f"d{sides}")


def _by_range(rows: Sequence[ResultRow], roll: BandedRoll) -> list[Band]:
    bands, has_zero = [], 0 in roll.outcomes and 100 not in roll.outcomes
    for typed, _, _ in rows:
        key = Range.read(typed, has_zero)
        if key is None and str(typed) not in roll.outcomes:
            hint = "write a range such as 1-4, 10+, 6- or 7"
            raise problem(f'"{typed}" is not a range', hint, typed.place())
        if key and key.low > key.high:
            raise problem(f'"{typed}" runs backwards', "write the lower end first", typed.place())
        bands.append(Band(key or str(typed), typed))
    return bands


def _require_weights_to_count(rows: Sequence[ResultRow], roll: BandedRoll, scope: Scope) -> None:
    """With one outcome for each row, a sheet's weights have no say."""
    if len(rows) != len(roll.outcomes):
        return
    ratios = {Fraction(row.weight or 0, w) for row, w in zip(rows, roll.weights, strict=True)}
    if len(ratios) == 1:
        return
    cause = "the roll has one outcome for each row, so the weights would count for nothing"
    hint = "remove roll: to go by the weights, or head a column of ranges Roll"
    is_numbered = tuple(map(str, roll.outcomes)) in zip(*(row.texts for row in rows), strict=True)
    if is_numbered:  # then either column could be meant
        raise problem(cause, hint, rows[0].typed.place())
    scope.warn(Problem(cause, hint, rows[0].typed.place(), "warning"))


def _by_weight(rows: Sequence[ResultRow], roll: BandedRoll) -> list[Band]:
    """Divide the roll, in order, as near to the weights as its outcomes allow."""
    for row in rows:
        if not row.weight or row.weight < 0:
            hint = "give it a weight above 0, or remove it"
            raise problem("this row is unreachable", hint, row.typed.place())
    if len(rows) > len(roll.outcomes) or not is_exact(roll) or roll.tails:
        cause = f"this roll cannot be shared among {len(rows)} rows"
        raise problem(cause, "use a plain roll with more outcomes", rows[-1].typed.place())
    reached = [0, *accumulate(roll.weights)]
    shares = list(accumulate(row.weight or 0 for row in rows))
    bands, start = [], 0
    for index, (row, share) in enumerate(zip(rows, shares, strict=True)):
        aim = Fraction(share * roll.total) / shares[-1]
        stop = bisect_left(reached, aim)
        stop -= aim - reached[stop - 1] < reached[stop] - aim
        # Every row, this one and those still to come, keeps at least one outcome.
        stop = min(max(stop, start + 1), len(roll.outcomes) - (len(rows) - 1 - index))
        bands.append(Band(Range(roll.outcomes[start], roll.outcomes[stop - 1]), row.typed))
        start = stop
    return bands
