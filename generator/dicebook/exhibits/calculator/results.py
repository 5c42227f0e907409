"""A calculator's results: an answer for every combination of the inputs that each one reads."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from dicebook import limits
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.exhibits.calculator.factoring import Factoring
from dicebook.exhibits.calculator.inputs import Input, Picks, count, position
from dicebook.exhibits.calculator.sweep import Sweep, names_in
from dicebook.exhibits.charts.chart import Chart
from dicebook.exhibits.checks import Condition
from dicebook.exhibits.definitions import Formula, Plain, StyledPart, Words
from dicebook.exhibits.formulas import label, roll_of
from dicebook.exhibits.outcomes import outcome_table
from dicebook.exhibits.random_tables import coverage
from dicebook.language import expect
from dicebook.language.interpreter.evaluator import evaluate
from dicebook.language.operations.totals import distribution_of, finished
from dicebook.language.parsing.parser import parse_text
from dicebook.language.scope import Scope
from dicebook.language.syntax import Text, placed
from dicebook.language.values import Exhibit, Roll, Value, is_inline, is_rollable
from dicebook.problems import problem
from dicebook.values.figures import Figure, as_figure
from dicebook.values.labels import Label
from dicebook.values.ranges import read_ranges
from dicebook.values.style import Locale, Styled
from dicebook.values.tables import Cell, Table
from dicebook.values.translated import translatable

Answer: TypeAlias = Cell | Table | Chart
_NamedBands: TypeAlias = tuple[tuple[coverage.Band, str], ...]

_LONGEST_ROLL = 30  # rows; past a screenful, neighbours are taken together
_MOST_BANDS = 12  # each is a column of the printed table
_BAND_HEADINGS = translatable(("Outcome", "Chance"))
_NEVER = Figure(Fraction(0), is_chance=True)


class ResultColumn(NamedTuple):
    """A cell for each answer, to stand for it in a printed table."""

    heading: str
    cells: Sequence[Cell]


class CalculatorResult(NamedTuple):
    """An answer for each combination of `inputs`. One such as a chart has no printed `columns`."""

    name: str
    inputs: tuple[Input, ...]
    answers: Sequence[Answer]
    columns: Sequence[ResultColumn] = ()

    def answer(self, picks: Picks) -> Answer:
        return self.answers[position(self.inputs, picks)]


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultDefinition(StyledPart):
    """A `value`, which is a figure, a roll or a chart; or a `roll` shared out into `bands`."""

    short_form = "value"

    value: Formula | None = None
    roll: Formula | None = None
    bands: Mapping[Plain, Words] = field(default_factory=dict)

    def check(self) -> None:
        if (self.value is None) == (self.roll is None):
            raise problem("a result needs either value: or roll:", "write value: mean(damage)")

    @property
    def formula(self) -> Formula:
        node = self.roll or self.value
        assert node is not None
        return node

    @cached_property
    def _ranges(self) -> list[Words]:
        return [parse_text(typed) for typed in self.bands]

    def nodes(self) -> Iterator[Formula]:
        """Its formulas, with those inside its bands' ranges."""
        yield from (self.formula, *self._ranges, *self.bands.values())

    def bands_in(self, scope: Scope) -> _NamedBands:
        found = []
        for (typed, name), words in zip(self.bands.items(), self._ranges, strict=True):
            text = label(words, scope)
            found.append((coverage.Band(read_ranges(text) or text, typed), label(name, scope)))
        return tuple(found)

    def result(self, name: str, factoring: Factoring, locale: Locale) -> CalculatorResult:
        (formula,) = factoring.factored([self.formula], list(self.nodes()))
        factored = replace(self, value=formula, roll=None)
        return placed(self.formula, factored._result, name, factoring.sweep, locale)

    def _result(self, name: str, sweep: Sweep, locale: Locale) -> CalculatorResult:
        inputs, locale = sweep.read_by(self.nodes()), locale.changed(self.style)
        if self.bands:
            return _banded(name, inputs, self._band_tables(inputs, sweep, locale), locale)
        found = sweep.over(inputs, lambda scope: self._value(scope, locale, count(inputs)))
        values = [value for value, _ in found]
        if any(isinstance(value, Distribution) for value in values):
            budget = sweep.scope.budget
            rolls = [placed(self.formula, distribution_of, value, budget) for value in values]
            return _rolled(name, inputs, rolls, found[0][1])
        answers = [placed(self.formula, _answer, value, own) for value, own in found]
        cells = [answer for answer in answers if isinstance(answer, Cell)]
        columns = [ResultColumn(name, cells)] if len(cells) == len(answers) else []
        return CalculatorResult(name, inputs, answers, columns)

    def _value(self, scope: Scope, locale: Locale, times: int) -> tuple[Value, Locale]:
        value = placed(self.formula, finished, evaluate(self.formula, scope), scope.budget)
        while isinstance(value, Styled):
            locale, value = locale.changed(value.options), value.value
        if isinstance(value, Chart):
            placed(self.formula, limits.CHARTS.check, times)
        is_random_table = isinstance(value, Exhibit) and bool(is_rollable(value))
        if is_random_table:
            return distribution_of(value, scope.budget), locale
        return value, locale

    def _band_tables(self, inputs: Sequence[Input], sweep: Sweep, locale: Locale) -> list[Table]:
        """Many combinations have the same roll and the same bands, and so share a table."""
        are_fixed = not names_in([*self._ranges, *self.bands.values()])
        fixed = self.bands_in(sweep.scope) if are_fixed else ()

        @cache
        def table(roll: coverage.BandedRoll, named: _NamedBands) -> Table:
            bands, names = zip(*named, strict=True)
            coverage.gaps_and_overlaps(bands, roll, sweep.scope.budget).raise_errors()
            shares: dict[str, Figure] = {}
            for name, chance in zip(names, coverage.chances(bands, roll), strict=True):
                shares[name] = _either(shares[name], chance) if name in shares else chance
            return Table.of([*map(locale.word, _BAND_HEADINGS)], shares.items(), locale)

        def table_in(scope: Scope) -> Table:
            roll = roll_of(self.formula, scope, coverage.banded_roll)
            return table(roll, fixed or self.bands_in(scope))

        return sweep.over(inputs, table_in)


def complaints(name: str, check: Condition, factoring: Factoring) -> CalculatorResult:
    """What a check says under each pick: nothing, where it holds."""
    words = check.says or Text(check.that.span, (name,))
    that, says = factoring.factored([check.that, words])
    assert isinstance(says, Text)  # only the parts of a text are ever replaced
    factored, sweep = Condition(that=that), factoring.sweep

    def complaint(scope: Scope) -> Cell:
        return Cell("" if factored.holds(scope) else label(says, scope) or name)

    inputs = sweep.read_by([that, says])
    return CalculatorResult(name, inputs, placed(that, sweep.over, inputs, complaint))


def _either(first: Figure, second: Figure) -> Figure:
    """The chance of one of two outcomes that exclude each other."""
    return replace(as_figure(first + second), is_chance=True)


def _answer(value: Value, locale: Locale) -> Answer:
    if isinstance(value, Table | Chart):
        return value
    if is_inline(value):
        return Cell(value, locale)
    hint = "give each figure a result of its own"
    raise expect.wrong_kind("a figure, a roll, a table or a chart", value, hint)


def _rolled(
    name: str, inputs: tuple[Input, ...], rolls: Sequence[Roll], locale: Locale
) -> CalculatorResult:
    """Numbers are printed as their mean, and a few labels as bands. Equal rolls share a table."""
    distinct = dict.fromkeys(rolls)
    outcomes = dict.fromkeys(outcome for roll in distinct for outcome in roll.outcomes)
    labels = [outcome for outcome in outcomes if isinstance(outcome, str)]
    if len(labels) == len(outcomes) <= _MOST_BANDS:
        labels.sort(key=lambda text: text.order if isinstance(text, Label) else 0)
        tables = {roll: _label_table(roll, labels, locale) for roll in distinct}
        return _banded(name, inputs, [tables[roll] for roll in rolls], locale)
    tables = {roll: outcome_table(roll, locale, _LONGEST_ROLL) for roll in distinct}
    numbers = replace(locale, style=locale.style._replace(form=None, out_of=0))
    means = [Cell(statistics.mean(roll), numbers) for roll in rolls if statistics.is_numbers(roll)]
    columns = (
        [ResultColumn(f"{name} ({locale.word('mean')})", means)] if len(means) == len(rolls) else []
    )
    return CalculatorResult(name, inputs, [tables[roll] for roll in rolls], columns)


def _label_table(roll: Roll, labels: Sequence[str], locale: Locale) -> Table:
    """A label keeps its row when it cannot come up, so that the others do not move."""
    chances = {outcome: chance for outcome, chance, _ in statistics.chances(roll)}
    return Table.of(
        [*map(locale.word, _BAND_HEADINGS)],
        ((text, chances.get(text, _NEVER)) for text in labels),
        locale,
    )


def _banded(
    name: str, inputs: tuple[Input, ...], tables: Sequence[Table], locale: Locale
) -> CalculatorResult:
    """Each band is a column of the printed table."""
    cells = {table: {row.label: row.cells[0] for row in table.rows} for table in tables}
    bands = dict.fromkeys(band for each in cells.values() for band in each)
    if len(bands) > _MOST_BANDS:
        return CalculatorResult(name, inputs, tables)
    never = Cell(_NEVER, locale)
    columns = [
        ResultColumn(band, [cells[table].get(band, never) for table in tables]) for band in bands
    ]
    return CalculatorResult(name, inputs, tables, columns)
