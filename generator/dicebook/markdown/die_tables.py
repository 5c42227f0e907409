"""Random tables that an author has typed: which tables are of die ranges, and of which die."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dicebook.markdown.cells import PastedCell, plain
from dicebook.markdown.die_ranges import dice_in, notation, ranges_in, with_zero_as_ten
from dicebook.markdown.lines import Lines
from dicebook.markdown.shapes import Record, Shape, is_range_column, shape_of
from dicebook.markdown.tables import PastedTable
from dicebook.values.ranges import Range

_ROLL_HEADING = re.compile(r"(?:(?:die|dice) )?(?:rolls?|rolled|results?)|die|throw", re.IGNORECASE)
_NEUTRAL_HEADING = re.compile(r"#|no\.?|number|range|dice|d|total|", re.IGNORECASE)
# After a die, or near it: something is added that the table does not give.
_MODIFIED = re.compile(
    r"[+±]|\d ?[-−] ?[^\W\d]|\b(?:add\w*|plus|minus|subtract\w*|mod\w*|bonus)\b", re.I
)
_ROLLS = re.compile(r"\b(?:roll|throw)\w*(?: \w+){0,2}[ :*_`]*$", re.IGNORECASE)
_CHANCE = re.compile(r"[<>~≈ ]*(?:[\d.,]+ ?%|\d*[.,]\d+|\d+ ?/ ?\d+)")
_CHANCE_HEADING = re.compile(r"%|\b(?:chance|odds|probability)\b", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_LINES_ABOVE = 6  # looked through for the die, blank ones included
_TITLE_WORDS = 8  # a line this short is a title, and its die is the table's
_SURELY_NUMBERED = 6  # this many rows, counted from 1, are a table to roll on


class DieRow(NamedTuple):
    """The cell that gives a row's ranges, and the cells beside it."""

    cell: PastedCell
    ranges: tuple[Range, ...]
    results: list[PastedCell]


class DieTable(NamedTuple):
    """`die` is an expression, or "" if none is named. If it `is_modified`, a bonus is added."""

    pasted: PastedTable
    die: str
    is_modified: bool
    rows: list[DieRow]


def die_tables(pasted: PastedTable, lines: Lines) -> Iterator[DieTable]:
    """One for each column of die ranges. Levels, prices and odds are none."""
    if pasted.has_row_spans:
        return
    shape = shape_of(pasted, has_ranges=True)
    if not any(is_range_column(shape.column(index)) for index in range(shape.width)):
        shape = _turned(pasted)
    for column, heading in enumerate(map(plain, shape.headings)):
        if not is_range_column(shape.column(column)) or _gives_odds(shape, column):
            continue
        named = _named_in_heading(heading) or _named_above(pasted, lines, shape, column)
        die, is_modified = named or ("", False)
        rows = _rows(shape, column, die)
        if _is_rolled_on(rows, heading, die, is_first=column == 0):
            yield DieTable(pasted, die, is_modified, rows)


def _turned(pasted: PastedTable) -> Shape:
    """A table whose ranges run along its first row, as if they ran down its first column."""
    head, *columns = list(zip(*(row.cells for row in pasted.rows), strict=False)) or [()]
    headings = [cell.text for cell in head] if head and dice_in(head[0].text) else []
    records = [Record(0, 0, list(cells)) for cells in columns]
    return Shape(0, 1, len(headings), 1, False, headings, records)


def _gives_odds(shape: Shape, column: int) -> bool:
    """A table of chances may list only some rolls, or each as a target."""
    others = [index for index in range(shape.width) if index != column]
    return all(_holds_chances(shape.headings[i], shape.column(i)) for i in others)


def _holds_chances(heading: str, texts: list[str]) -> bool:
    chances = sum(bool(_CHANCE.fullmatch(text)) for text in texts)
    return chances * 2 > len(texts) or bool(
        _CHANCE_HEADING.search(heading) and is_range_column(texts)
    )


def _named_in_heading(heading: str) -> tuple[str, bool] | None:
    if len(found := dice_in(heading)) != 1:
        return None
    rest = heading[: found[0].start()] + "0" + heading[found[0].end() :]
    return notation(found[0][0]), bool(_MODIFIED.search(rest))


def _named_above(
    pasted: PastedTable, lines: Lines, shape: Shape, column: int
) -> tuple[str, bool] | None:
    """The die in a caption, a title or the line above, for a column whose heading says no more."""
    heading = plain(shape.headings[column])
    is_first = not any(is_range_column(shape.column(index)) for index in range(column))
    if not is_first or not (
        _ROLL_HEADING.fullmatch(heading) or _NEUTRAL_HEADING.fullmatch(heading)
    ):
        return None
    titles = [cell.text for row in pasted.rows[: shape.head or 0] for cell in row.cells]
    near = (
        _TAG.sub(" ", line).strip(" \t>")
        for line in islice(lines.above(pasted.start), _LINES_ABOVE)
    )
    for line in (pasted.caption, *titles, *islice(filter(None, near), 1)):
        is_title = len(line.split()) <= _TITLE_WORDS or line.startswith("#")
        found = [m for m in dice_in(line) if is_title or _ROLLS.search(line[: m.start()])]
        if len({notation(match[0]) for match in found}) == 1 and "|" not in line:
            rest = line.replace(found[0][0], "0").lstrip("+- ")
            return notation(found[0][0]), bool(_MODIFIED.search(rest))
    return None


def _rows(shape: Shape, column: int, die: str) -> list[DieRow]:
    records = [record for record in shape.records if ranges_in(record.text(column))]
    # A d10 and percentile dice may be read from 0, or have their 0 last, as the highest face.
    has_zero = bool(records) and bool(re.match(r"0+(?!\d)", records[0].text(column)))
    has_zero = has_zero and not _descends(records, column)
    rows = []
    for record in records:
        text = record.text(column)
        if die == "d10" and not has_zero:
            text = with_zero_as_ten(text)
        results = [cell for index, cell in enumerate(record.cells) if index != column]
        rows.append(DieRow(record.cells[column], ranges_in(text, has_zero), results))
    return rows


def _descends(records: Sequence[Record], column: int) -> bool:
    lows = [ranges_in(record.text(column))[0].low for record in records[1:]]
    return len(lows) > 1 and lows[0] > lows[-1]


def _is_rolled_on(rows: Sequence[DieRow], heading: str, die: str, is_first: bool) -> bool:
    ranges = [found for row in rows for found in row.ranges]
    open_ends = max(
        sum(r.high == math.inf for r in ranges), sum(r.low == -math.inf for r in ranges)
    )
    repeats = len(rows) > 2 and len(set(ranges)) * 2 <= len(ranges)
    if len(rows) < 2 or open_ends > 1 or repeats:  # thresholds, or one of two dice
        return False
    has_spans = any(found.low != found.high for found in ranges)
    if die and is_first and dice_in(heading):
        return True
    is_dense = _is_dense(ranges)
    if die or _ROLL_HEADING.fullmatch(heading):
        return has_spans or is_dense
    is_numbered = ranges[0].low == 1 and (has_spans or len(rows) >= _SURELY_NUMBERED)
    return not heading and is_first and is_numbered and is_dense


def _is_dense(ranges: Sequence[Range]) -> bool:
    """Whether most ranges are followed at once by another, as prices and scores seldom are."""
    lows = {found.low for found in ranges}
    return sum(found.high + 1 in lows for found in ranges) * 2 >= len(ranges) - 1
