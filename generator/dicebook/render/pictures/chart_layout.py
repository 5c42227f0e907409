"""Where everything in a chart goes. The template only draws."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from dicebook.exhibits.charts.chart import Chart
from dicebook.problems import problem
from dicebook.render.pictures import chart_ticks, lettering
from dicebook.render.pictures.chart_ticks import Tick
from dicebook.values.colours import palette_of
from dicebook.values.figures import bare, is_chance, log10
from dicebook.values.formats import as_text
from dicebook.values.quantities import Amount, Quantity, size_of
from dicebook.values.tables import Cell, Row, Table

# Narrow enough that its text can be read at a phone's width.
WIDTH, _PLOT_HEIGHT, _RIGHT = 440, 200, 424
_LINE = 18
_LEGEND_KEY = 44  # a series' sample of line, and the space on both sides of its name
_MOST_MARKERS = 40
_THINNEST_BAR = 2
_LONGEST_LABEL, _LONGEST_NAME = 24, 50

_Measure: TypeAlias = Callable[[str], float]


class Mark(NamedTuple):
    x: float
    y: float
    text: str


class Series(NamedTuple):
    legend: Mark
    points: list[Mark]


class Plot(NamedTuple):
    """`zero` is the height at which bars start. `slanted` labels are too long to lie flat.

    `lines` are the reference lines, and `colours` those that the book's accent gives, if any.
    """

    width: int
    height: int
    left: float
    right: float
    bottom: float
    zero: float
    bar: float
    markers: bool
    slanted: bool
    x_ticks: list[Mark]
    y_ticks: list[Mark]
    series: list[Series]
    description: str
    lines: list[Mark]
    colours: list[str]


def plot(chart: Chart, as_first_laid_out: bool = False) -> Plot:
    """Lay out a chart.

    `as_first_laid_out` gives the first release's layout, which is needed only to tell whether a
    picture that was drawn with it is still current.
    """
    others = chart.compared_with
    table = _with_rows_of(chart.data, [other.data for other in others])
    measure = lettering.averaged if as_first_laid_out else lettering.measured
    if not _drawn_cells(chart):
        raise problem("this chart has nothing to draw", "a log axis needs figures above 0")
    axis = _log_axis if chart.log else _linear_axis
    cells = [cell for each in (chart, *others) for cell in _drawn_cells(each)]
    levels = [line.level for each in (chart, *others) for line in each.lines]
    low, high, ticks = axis([*cells, *levels])
    left = 12 + max(measure(text) for _, text in ticks)
    legend = _legend(table.columns if len(table.columns) > 1 else (), measure)
    top = 12 + (legend[-1].y + 12 if legend else 0)
    bottom = top + _PLOT_HEIGHT

    def y_of(size: float) -> float:
        return round(bottom - (size - low) / (high - low) * _PLOT_HEIGHT, 1)

    xs, room = _positions(table, left, chart.bars)
    bar = round(min(room * 0.8, 56) / len(table.columns), 2)
    series = []
    for index, name in enumerate(table.columns):
        shift = (index - len(table.columns) / 2) * bar if chart.bars else 0
        points = []
        for x, row in zip(xs, table.rows, strict=True):
            cell = row.cells[index]
            size = _size(cell, chart.log)
            if size is not None:
                text = f"{name}, {row.label}: {cell.text}"
                points.append(Mark(round(x + shift, 1), y_of(size), text))
        series.append(Series(legend[index] if legend else Mark(0, 0, ""), points))
    x_ticks, slanted = _x_ticks(table, xs, room, measure, not as_first_laid_out)
    longest = max(measure(tick.text) for tick in x_ticks)
    return Plot(
        width=WIDTH,
        height=round(bottom + 44 + (longest * 0.6 if slanted else 0)),
        left=round(left, 1),
        right=_RIGHT,
        bottom=bottom,
        zero=bottom if chart.log else y_of(0),
        bar=bar,
        markers=len(xs) <= _MOST_MARKERS,
        slanted=slanted,
        x_ticks=[Mark(x, bottom + _LINE, text) for x, text in x_ticks],
        y_ticks=[Mark(round(left - 6, 1), y_of(size), text) for size, text in ticks],
        series=series,
        description=" ".join([describe(table), *(f"{line.text}." for line in chart.lines)]),
        lines=[
            Mark(_RIGHT, y_of(_size(line.level, chart.log) or 0), line.text) for line in chart.lines
        ],
        colours=list(map(str, palette_of(chart.accent).light.series)) if chart.accent else [],
    )


def _drawn_cells(chart: Chart) -> list[Cell]:
    cells = (cell for row in chart.data.rows for cell in row.cells)
    return [cell for cell in cells if _size(cell, chart.log) is not None]


def _with_rows_of(table: Table, others: Sequence[Table]) -> Table:
    """The table, with a blank row for each that only the others have."""
    tables = [table, *others]
    is_numbered = all(row.key is not None for each in tables for row in each.rows)

    def identity(row: Row) -> object:
        return row.key if is_numbered else row.label

    own = {identity(row): row for row in table.rows}
    # The longest goes first, so that every version has its labels in the same order.
    in_order = sorted(tables, key=lambda each: (-len(each.rows), [r.label for r in each.rows]))
    every = {identity(row): row for each in in_order for row in each.rows}
    # As many rows under other labels are the same rows, renamed.
    is_renamed = not is_numbered and all(len(each.rows) == len(table.rows) for each in others)
    if not others or is_renamed or len(own) < len(table.rows):
        return table
    blanks = (Cell(""),) * len(table.columns)
    rows = [own.get(name, row._replace(cells=blanks)) for name, row in every.items()]
    if is_numbered:
        rows.sort(key=lambda row: row.key or 0)
    return replace(table, rows=tuple(rows))


def describe(table: Table) -> str:
    """The chart in words: each series at its two ends, and at its peak if that lies between."""
    sentences = []
    for index, name in enumerate(table.columns):
        rows = [row for row in table.rows if _size(row.cells[index], False) is not None]
        sizes = [_size(row.cells[index], False) or 0 for row in rows]
        if rows:
            picked = sorted({0, sizes.index(max(sizes)), len(rows) - 1})
            points = (f"{rows[i].label}: {rows[i].cells[index].text or 0}" for i in picked)
            sentences.append(f"{name} ({table.heading} {'; '.join(points)}).")
    return " ".join(sentences)


def _size(cell: Cell, log: bool) -> float | None:
    """A cell's value on the vertical axis, or None if it cannot be drawn."""
    if not isinstance(cell.value, Amount):
        return None
    size = bare(size_of(cell.value))
    if log:
        return log10(size) if size > 0 else None
    return float(max(-(10**150), min(size, 10**150)))


def _tick_formatter(like: Cell) -> Callable[[Fraction], str]:
    """Prints a value on the axis as the chart's figures are printed, but briefly."""
    style = like.locale.style
    locale = replace(like.locale, style=style._replace(decimals=None, zero=None, form="number"))

    def label(size: Fraction) -> str:
        if isinstance(like.value, Quantity):
            return as_text(Quantity(size, like.value.dimension, like.value.system), locale)
        if is_chance(like.value):
            return as_text(size * 100, locale) + (style.percent_sign or "%")
        return as_text(size, locale) if abs(size) < 10**9 else f"{Decimal(int(size)):.0e}"

    return label


def _linear_axis(cells: list[Cell]) -> tuple[float, float, list[tuple[float, str]]]:
    """The axis's two ends, and its ticks at round numbers, each with its label."""
    sizes = [_size(cell, False) or 0 for cell in cells]
    low, high = min(0, *sizes), max(0, *sizes)
    rough = max(high - low, 1e-150) / 5 if high > low else 0.2
    power = Fraction(10) ** math.floor(math.log10(rough))
    step = next(power * first for first in (1, 2, 5, 10) if power * first >= rough * 0.999)
    first = math.floor(low / step)
    last = max(math.ceil(high / step - 1e-9), int(low >= 0))  # all zeros still get one step
    label = _tick_formatter(cells[0])
    ticks = [(float(index * step), label(index * step)) for index in range(first, last + 1)]
    return ticks[0][0], ticks[-1][0], ticks


def _log_axis(cells: list[Cell]) -> tuple[float, float, list[tuple[float, str]]]:
    sized = sorted(((_size(cell, True) or 0, cell.text) for cell in cells), key=lambda p: p[0])
    low, high = sized[0][0], max(sized[-1][0], sized[0][0] + 1)
    if isinstance(cells[0].value, Quantity):  # the scale's own amounts are its round numbers
        aims = (low + (high - low) * part / 5 for part in range(6))
        nearest = (min(sized, key=lambda pair: abs(pair[0] - aim)) for aim in aims)
        return low, high, list(dict.fromkeys(nearest))
    first, last = math.floor(low), math.ceil(high)
    label = _tick_formatter(cells[0])
    powers = range(first, last + 1, (last - first) // 7 + 1)
    return first, last, [(power, label(Fraction(10) ** power)) for power in powers]


def _legend(names: tuple[str, ...], measure: _Measure) -> list[Mark]:
    marks, x, y = [], 8.0, 12
    for whole in names:
        shorter = (_shortened(whole, most) for most in range(_LONGEST_NAME, 0, -1))
        name = next(each for each in shorter if _LEGEND_KEY + measure(each) <= WIDTH)
        needed = _LEGEND_KEY + measure(name)
        if x + needed > WIDTH and x > 8:
            x, y = 8, y + _LINE
        marks.append(Mark(round(x, 1), y, name))
        x += needed
    return marks


def _positions(table: Table, left: float, bars: bool) -> tuple[list[float], float]:
    """Each row's place along the bottom, and the least room that one has."""
    across = _RIGHT - left
    room = across / len(table.rows)
    keys = [row.key for row in table.rows if row.key is not None]
    if len(set(keys)) == len(table.rows) > 1:  # each row has a number, so draw them to scale
        low, span = min(keys), max(keys) - min(keys)
        smallest_gap = min(b - a for a, b in pairwise(sorted(keys)))
        least = across / (1 + float(span / smallest_gap))
        if not bars or least >= _THINNEST_BAR:
            room, margin = (least, least / 2) if bars else (room, 8)
            shares = (float((key - low) / span) for key in keys)
            return [left + margin + share * (across - 2 * margin) for share in shares], room
    return [left + room * (index + 0.5) for index in range(len(table.rows))], room


def _x_ticks(
    table: Table, xs: list[float], room: float, measure: _Measure, prefers_round: bool
) -> tuple[list[Tick], bool]:
    """The labels that there is room for, and whether they are slanted."""
    labels = [_shortened(row.label, _LONGEST_LABEL) for row in table.rows]
    every = list(map(Tick, xs, labels))
    needed = max(map(measure, labels)) + 6
    slanted = needed > room >= _LINE and any(row.key is None for row in table.rows)
    ticks = chart_ticks.spaced(every, 0 if slanted else needed)
    if prefers_round and len(ticks) < len(every):
        ticks = chart_ticks.at_round_numbers(table.rows, every, needed) or ticks
    return ticks, slanted


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
