"""New figures in a table, in the layout that its author gave it."""

from __future__ import annotations

import html

from dicebook.posts import printed
from dicebook.posts.grids import Grid, Spot
from dicebook.render import columns, escaping
from dicebook.values.tables import Table


def updated(text: str, grid: Grid, table: Table) -> str | None:
    """`text` with only the stale cells of its grid changed; None if the table has a new shape."""
    lines = table.texts()
    if [len(row) for row in grid.rows] != [len(line) for line in lines]:
        return None
    parts, at = [], 0
    for number, (row, line) in enumerate(zip(grid.rows, lines, strict=True)):
        for column, (spot, new) in enumerate(zip(row, line, strict=True)):
            if spot.text != new and not _says_the_same(spot.text, new, not (number and column)):
                is_open_edge = not grid.is_html and not column and not grid.pipes[0]
                if is_open_edge or (not new and column == len(row) - 1 and not grid.pipes[1]):
                    return None  # a cell with no pipe beside it cannot safely be anything
                parts += [text[at : spot.start], _cell(text, grid, spot, column, new)]
                at = spot.end
    return "".join([*parts, text[at:]])


def _says_the_same(old: str, new: str, is_label: bool) -> bool:
    if is_label:
        return printed.same_label(old) == printed.same_label(new)
    if "/" in old and (before := printed.readings(old)) and (after := printed.readings(new)):
        return not before[0].step and before[0].value == after[0].value  # 15/36 is 5/12
    return old == new.strip()


def _cell(text: str, grid: Grid, spot: Spot, column: int, new: str) -> str:
    before, after = text[spot.start : spot.first], text[spot.last : spot.end]
    if grid.is_html:
        return before + html.escape(new, quote=False) + after
    core = before.lstrip() + escaping.markdown(new) + after.rstrip() if new else ""
    old = text[spot.start : spot.end]
    left, right = (" " if edge.isspace() else "" for edge in (old[:1], old[-1:]))
    is_padded = len(old) - len(old.strip()) > 2 or len(core) <= len(old.strip())
    room = columns.width(old) - len(left + right) if is_padded else 0
    return left + columns.pad(core, room, grid.sides[column]) + right


def habits(text: str, grid: Grid, table: Table) -> dict[str, object]:
    """How to write a table afresh as its author would: the outer pipes, and bold labels."""
    marks = {text[row[0].start : row[0].first].strip() for row in grid.rows[1:] if row}
    mark = marks.pop() if len(marks) == 1 else ""
    lines = table.texts()
    needs_left = not table.columns or any(
        not line[0] or escaping.markdown_line(line[0]) != escaping.markdown(line[0])
        for line in lines
    )
    pipes = grid.pipes[0] or needs_left, grid.pipes[1] or not all(line[-1] for line in lines)
    return {"pipes": pipes, "label_mark": mark if mark in ("**", "__", "*", "_") else ""}
