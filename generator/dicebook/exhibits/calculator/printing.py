"""A calculator as tables, for wherever no script runs: a post, a terminal, paper."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from dicebook.exhibits.calculator.inputs import (
    Input,
    Picks,
    combinations,
    count,
    in_words,
    position,
)
from dicebook.exhibits.calculator.results import Column, Result
from dicebook.exhibits.chart import Chart
from dicebook.values.style import Locale
from dicebook.values.tables import Cell, Row, Table

# A printed table should fit on two sheets.
_MOST_ROWS = 110
_MOST_COLUMNS = 12
_SHORT = 30  # rows, within which several results share one table


def printed(results: Sequence[Result], locale: Locale) -> Iterator[Table]:
    """The title of each says what it shows, and what it leaves out."""
    for (inputs, fits), group in groupby(results, lambda r: (r.inputs, bool(r.columns))):
        alike = list(group)
        columns = [column for result in alike for column in result.columns]
        is_short = len(inputs) < 2 or (count(inputs) <= _SHORT and len(columns) > 1)
        headings = {column.heading for column in columns}
        if not fits:
            yield from map(_as_first_picked, alike)
        elif is_short and len(headings) == len(columns) <= _MOST_COLUMNS:
            title = ", ".join(result.name for result in alike)
            yield _table(title, inputs, None, columns, locale)
        else:
            for result in alike:
                across = _across(inputs) if len(result.columns) == 1 else None
                title = result.columns[0].heading if across else result.name
                yield _table(title, inputs, across, result.columns, locale)


def _as_first_picked(result: Result) -> Table:
    answer, held = result.answer({}), in_words({each: each.first for each in result.inputs})
    if isinstance(answer, Chart):
        answer = answer.data
    elif isinstance(answer, Cell):
        answer = Table(heading="", columns=(result.name,), rows=(Row(Cell(""), (answer,)),))
    answer = answer.only(range(len(answer.rows)), range(len(answer.columns)))  # as a plain table
    return replace(answer, title=f"{result.name} ({held})" if held else result.name)


def _across(inputs: Sequence[Input]) -> Input | None:
    """The input whose choices head the columns: the first after the rows' own that fits."""
    later = inputs[1:]
    fitting = (each for each in (*later, *inputs[:1]) if len(each.choices) <= _MOST_COLUMNS)
    return next(fitting, later[0]) if later else None


def _table(
    name: str,
    inputs: Sequence[Input],
    across: Input | None,
    columns: Sequence[Column],
    locale: Locale,
) -> Table:
    down = [each for each in inputs if each is not across]
    held: dict[Input, int] = {}
    while len(down) > 1 and count(down) > _MOST_ROWS:
        last = down.pop()
        held = {last: last.first, **held}
    heads: list[tuple[str, Picks, Column]] = [(each.heading, {}, each) for each in columns]
    if across:
        shown = _thinned(len(across.choices), _MOST_COLUMNS)
        heads = [(across.choices[at].label, {across: at}, columns[0]) for at in shown]
    every = list(combinations(down))
    rows = []
    for picks in (every[at] for at in _thinned(len(every), _MOST_ROWS)):
        cells = (column.cells[position(inputs, {**picks, **own})] for _, own, column in heads)
        rows.append(Row(Cell(_label(picks)), tuple(cells), _key(picks)))

    heading = ", ".join(each.heading for each in down)
    is_thinned = len(rows) < len(every) or bool(across and len(heads) < len(across.choices))
    notes = [in_words(held), locale.word("some of the choices") if is_thinned else ""]
    note = "; ".join(filter(None, notes))
    return Table(
        title=f"{name} ({note})" if note else name,
        heading=f"{heading} / {across.heading}" if across else heading,
        columns=tuple(text for text, _, _ in heads),
        rows=tuple(rows),
    )


def _thinned(length: int, most: int) -> range:
    return range(0, length, math.ceil(length / most))


def _label(picks: Picks) -> str:
    return ", ".join(each.choices[at].label for each, at in picks.items())


def _key(picks: Picks) -> int | None:
    """The number that a row was made for, by which `only` picks it and a chart places it."""
    match [each.choices[at].value for each, at in picks.items()]:
        case [int(number)]:
            return number
    return None
