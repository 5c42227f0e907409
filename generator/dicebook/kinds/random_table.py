"""A random table: a roll shared out among results, by ranges or by weights."""

from __future__ import annotations

import re
from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from dicebook import files, limits
from dicebook.dice.distribution import Distribution, die
from dicebook.kinds import coverage, spreadsheet
from dicebook.kinds.schema import Formula, Keys, Kind, Model, Plain, Words, label, prose, value_of
from dicebook.language import branching
from dicebook.language.functions.numbers import lookup
from dicebook.language.scope import Scope
from dicebook.problems import Source, located, problem
from dicebook.values import Value
from dicebook.values.exhibits import RandomTable
from dicebook.values.figures import Exact
from dicebook.values.ranges import Bands, Range
from dicebook.values.records import Label, Lazy
from dicebook.values.tables import Table


class Result(Model):
    """A row: its `result`, with a `range`, a `weight`, or neither for a weight of 1."""

    result: Words
    range: Plain | None = None
    weight: Formula | None = None

    @classmethod
    def spelt_out(cls, data: Any) -> Any:
        return {"result": data} if isinstance(data, Source) else data


def _as_list(data: Any) -> Any:
    if isinstance(data, Keys):
        return [{"range": key, "result": result} for key, result in data.items()]
    return data


class _Row(NamedTuple):
    typed: Source
    weight: Exact | None  # None if `typed` is the row's range
    texts: list[str]


class RandomTableKind(Kind):
    """Results by range (`1-4: Rats`) or by weight, in `rows` or in a `csv` file."""

    title: Words | None = None
    description: Words | None = None
    heading: Words | None = None
    roll: Formula | None = None
    rows: Annotated[list[Result], BeforeValidator(_as_list)] = []
    csv: Plain | None = None

    def check(self) -> None:
        if bool(self.rows) == bool(self.csv):
            raise problem("a random table needs either rows: or csv:", "write rows: {1-4: Rats, …}")
        if len({row.range is None for row in self.rows}) > 1 or any(
            row.range and row.weight for row in self.rows
        ):
            raise problem("rows have either ranges or weights", "give every row the same one")

    def evaluate(self, scope: Scope) -> Value:
        headings, rows = self._from_csv(self.csv, scope) if self.csv else ([], self._listed(scope))
        roll = self._roll(rows, scope)
        bands = _by_range(rows, roll) if rows[0].weight is None else _by_weight(rows, roll)
        problems = coverage.gaps_and_overlaps(bands, roll)
        problems += coverage.out_of_reach(bands, roll)
        problems.raise_errors()

        first, *others = headings or [""]
        table = Table.of(
            (
                roll.notation or "Roll",
                label(self.heading, scope, first or "Result"),
                *others,
                "Chance",
            ),
            (
                (str(band.key), *row.texts, chance)
                for band, row, chance in zip(
                    bands, rows, coverage.chances(bands, roll), strict=True
                )
            ),
            scope.locale,
        )
        results = [Label(row.texts[0], order) for order, row in enumerate(rows)]
        found = Bands(tuple(zip([band.key for band in bands], results, strict=True)))
        return RandomTable(
            title=label(self.title, scope),
            description=prose(self.description, scope),
            heading=table.heading,
            columns=table.columns,
            rows=table.rows,
            bands=found,
            labels=tuple(results),
            roll=Lazy(lambda: lookup(found, roll)),
        )

    def _listed(self, scope: Scope) -> list[_Row]:
        rows = []
        for row in self.rows:
            texts = [label(row.result, scope)]
            if row.range:
                rows.append(_Row(row.range, None, texts))
            else:
                weight = value_of(row.weight, scope, branching.number) if row.weight else 1
                rows.append(_Row(row.result.span.source, weight, texts))
        return rows

    @staticmethod
    def _from_csv(name: Source, scope: Scope) -> tuple[list[str], list[_Row]]:
        assert scope.book
        with located(name):
            path = scope.book.folder / name.replace("\\", "/")
            files.require_inside(path, scope.book.folder)
            if not files.is_sheet(path) or not path.is_file():
                raise problem(f'there is no CSV file "{name}"', "put it in the book's folder")
            sheet = spreadsheet.read(path)
        rows = [
            _Row(key, _weight(key) if sheet.weighted else None, texts)
            for key, texts in zip(sheet.keys, sheet.results, strict=True)
        ]
        return sheet.headings, rows

    def _roll(self, rows: list[_Row], scope: Scope) -> Distribution:
        if self.roll:
            roll: Distribution = value_of(self.roll, scope, coverage.banded_roll)
            return roll
        weights = [row.weight for row in rows if row.weight is not None]
        if not weights or any(weight.denominator != 1 or weight < 1 for weight in weights):
            raise problem("this table needs a roll", "add roll: d100", rows[0].typed.place())
        sides = int(sum(weights))
        return die(sides).named(f"d({sides})" if sides in (66, 666) else f"d{sides}")


def _weight(typed: Source) -> Fraction:
    number = typed.rstrip("% ")
    if len(number) > 20 or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number):
        hint = "write thousands with no mark (1200), or fewer decimals (1.2)"
        raise problem(f'"{typed}" could be read in two ways', hint, typed.place())
    return Fraction(number.replace(",", "."))


def _by_range(rows: list[_Row], roll: Distribution) -> list[coverage.Band]:
    bands = []
    for typed, _, _ in rows:
        key = Range.read(typed, has_zero=0 in roll.outcomes and 100 not in roll.outcomes)
        if key is None and str(typed) not in roll.outcomes:
            hint = "write a range such as 1-4, 10+, 6- or 7"
            raise problem(f'"{typed}" is not a range', hint, typed.place())
        if key and key.low > key.high:
            raise problem(f'"{typed}" runs backwards', "write the lower end first", typed.place())
        bands.append(coverage.Band(key or str(typed), typed))
    return bands


def _by_weight(rows: list[_Row], roll: Distribution) -> list[coverage.Band]:
    """KeepDrop the roll, in order, as near to the weights as its outcomes allow."""
    for row in rows:
        if not row.weight or row.weight < 0:
            hint = "give it a weight above 0, or remove it"
            raise problem("this row is unreachable", hint, row.typed.place())
    if len(rows) > len(roll.outcomes) or not roll.is_exact_numbers or roll.rest:
        cause = f"this roll cannot be shared among {len(rows)} rows"
        raise problem(cause, "use a plain roll with more outcomes", rows[-1].typed.place())
    limits.spend(50 * len(rows))
    reached = [0, *accumulate(roll.weights)]
    shares = list(accumulate(row.weight or 0 for row in rows))
    bands, start = [], 0
    for index, (row, share) in enumerate(zip(rows, shares, strict=True)):
        aim = Fraction(share * roll.total) / shares[-1]
        stop = bisect_left(reached, aim)
        stop -= aim - reached[stop - 1] < reached[stop] - aim
        stop = min(max(stop, start + 1), len(roll.outcomes) - (len(rows) - 1 - index))
        bands.append(coverage.Band(Range(roll.outcomes[start], roll.outcomes[stop - 1]), row.typed))
        start = stop
    return bands
