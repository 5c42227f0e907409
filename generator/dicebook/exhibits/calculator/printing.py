"""A calculator as tables, for wherever no script runs: a post, a terminal, paper."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from dicebook.exhibits.calculator.inputs import (
    Input,
    Picks,
    combinations,
    count,
    in_words,
    position,
)
from dicebook.exhibits.calculator.results import CalculatorResult, ResultColumn
from dicebook.exhibits.charts.chart import Chart
from dicebook.values.style import Locale
from dicebook.values.tables import Cell, Row, Table

# A table is at most one sheet wide and two long.
_MOST_COLUMNS = 12
_MOST_ROWS = 110
_MOST_CELLS = 2_000  # for all the results, which is about 100 kB of a page
_FEW_CELLS = 60  # a third of a page of A5
_SHORT = 30  # rows, within which results of several inputs share one table


class _PrintedColumn(NamedTuple):
    """A printed column: its heading, the pick that it stands for, and where its cells are."""

    text: str
    picks: Picks
    column: ResultColumn


def printed_tables(results: Sequence[CalculatorResult], locale: Locale) -> Iterator[Table]:
    """Tables that fit on paper. The title of each says what it shows, and what it leaves out."""
    room = _MOST_CELLS // len(results)
    for (inputs, fits), group in groupby(results, lambda r: (r.inputs, bool(r.columns))):
        alike = list(group)
        columns = [column for result in alike for column in result.columns]
        is_short = len(inputs) < 2 or (count(inputs) <= _SHORT and len(columns) > 1)
        headings = {column.heading for column in columns}
        if not fits:
            yield from (_one_answer(result, _first_picks(inputs)) for result in alike)
        elif is_short and len(headings) == len(columns) <= _MOST_COLUMNS:
            title = ", ".join(result.name for result in alike)
            yield from _TableFitter(inputs, room * len(alike), locale).side_by_side(title, columns)
        else:
            for result in alike:
                yield from _TableFitter(inputs, room, locale).alone(result)


def is_small(tables: Sequence[Table]) -> bool:
    """Whether these are one table, which would not bury the rules round it."""
    first, *others = tables
    return not others and len(first.rows) * len(first.headings) <= _FEW_CELLS


def example_table(
    inputs: Sequence[Input], results: Sequence[CalculatorResult], locale: Locale
) -> Table:
    """The default picks, and their results. A chart is left out, unless there is nothing else."""
    if not any(result.columns for result in results):
        return _one_answer(results[0], _first_picks(results[0].inputs))
    rows = [Row(Cell(each.heading), (Cell(each.choices[each.first].label),)) for each in inputs]
    for name, read, _, columns in results:
        for heading, cells in columns:
            label = f"{name}: {heading}" if len(columns) > 1 else heading
            rows.append(Row(Cell(label), (cells[position(read, {})],)))
    title, heading = locale.word("Example"), locale.word("Name")
    return Table(title=title, heading=heading, columns=(locale.word("Value"),), rows=tuple(rows))


def unabridged_tables(result: CalculatorResult) -> list[Table]:
    """Every answer, however many there are."""
    every = list(combinations(result.inputs))
    if not result.columns:
        return [_one_answer(result, picks) for picks in every]
    heads = [_PrintedColumn(column.heading, {}, column) for column in result.columns]
    return [_table(result.name, _heading(result.inputs), result.inputs, every, heads)]


class _TableFitter(NamedTuple):
    """Fits figures into `room` cells, by fixing the last inputs and then by skipping choices."""

    inputs: Sequence[Input]
    room: int
    locale: Locale

    def alone(self, result: CalculatorResult) -> Iterator[Table]:
        if len(result.columns) == 1 and len(self.inputs) > 1:
            return self._grid(result.columns[0])
        return self.side_by_side(result.name, result.columns)

    def side_by_side(self, name: str, columns: Sequence[ResultColumn]) -> Iterator[Table]:
        down, rows = self._rows(self.inputs, len(columns))
        title = self._title(name, down, len(rows) < count(down))
        heads = [_PrintedColumn(column.heading, {}, column) for column in columns]
        yield _table(title, _heading(down), self.inputs, rows, heads)

    def _grid(self, column: ResultColumn) -> Iterator[Table]:
        """One input heads the columns. If they are too many, the table goes on in another."""
        first, *later = self.inputs
        narrow = (each for each in (*later, first) if len(each.choices) <= _MOST_COLUMNS)
        across = next(narrow, later[0])
        others = [each for each in self.inputs if each is not across]
        down, rows = self._rows(others, min(len(across.choices), _MOST_COLUMNS))
        shown = _thinned(len(across.choices), max(_MOST_COLUMNS, self.room // len(rows)))
        is_thinned = len(rows) < count(down) or len(shown) < len(across.choices)
        title = self._title(column.heading, [*down, across], is_thinned)
        heads = [_PrintedColumn(across.choices[at].label, {across: at}, column) for at in shown]
        table_count = math.ceil(len(heads) / _MOST_COLUMNS)
        width = math.ceil(len(heads) / table_count)
        heading = f"{_heading(down)} / {across.heading}"
        for start in range(0, len(heads), width):
            yield _table(title, heading, self.inputs, rows, heads[start : start + width])

    def _rows(self, inputs: Sequence[Input], width: int) -> tuple[list[Input], list[Picks]]:
        """The inputs that go down the side, and their picks for each row."""
        most = max(_SHORT, min(_MOST_ROWS, self.room // width))
        down = list(inputs)
        while len(down) > 1 and count(down) > most:
            down.pop()
        every = list(combinations(down))
        return down, [every[at] for at in _thinned(len(every), most)]

    def _title(self, name: str, varied: Sequence[Input], is_thinned: bool) -> str:
        held = _first_picks([each for each in self.inputs if each not in varied])
        notes = [in_words(held), self.locale.word("some of the choices") if is_thinned else ""]
        return _with_note(name, "; ".join(filter(None, notes)))


def _table(
    title: str,
    heading: str,
    inputs: Sequence[Input],
    rows: Sequence[Picks],
    heads: Sequence[_PrintedColumn],
) -> Table:
    def row(picks: Picks) -> Row:
        label = ", ".join(each.choices[at].label for each, at in picks.items())
        cells = (head.column.cells[position(inputs, {**picks, **head.picks})] for head in heads)
        return Row(Cell(label), tuple(cells), _key(picks))

    columns = tuple(head.text for head in heads)
    return Table(title=title, heading=heading, columns=columns, rows=tuple(map(row, rows)))


def _one_answer(result: CalculatorResult, picks: Picks) -> Table:
    answer = result.answer(picks)
    if isinstance(answer, Chart):
        answer = answer.data
    elif isinstance(answer, Cell):
        answer = Table(heading="", columns=(result.name,), rows=(Row(Cell(""), (answer,)),))
    plain = answer.only(range(len(answer.rows)), range(len(answer.columns)))
    return replace(plain, title=_with_note(result.name, in_words(picks)))


def _first_picks(inputs: Sequence[Input]) -> Picks:
    return {each: each.first for each in inputs}


def _heading(inputs: Sequence[Input]) -> str:
    return ", ".join(each.heading for each in inputs)


def _with_note(name: str, note: str) -> str:
    return f"{name} ({note})" if note else name


def _thinned(length: int, most: int) -> range:
    """Evenly spaced positions, of which there are at most `most`."""
    return range(0, length, math.ceil(length / most))


def _key(picks: Picks) -> int | None:
    """The number that a row was made for, by which `only` picks it and a chart places it."""
    match [each.choices[at].value for each, at in picks.items()]:
        case [int(number)]:
            return number
    return None
