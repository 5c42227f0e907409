"""New figures in a table, in the layout that its author gave it."""

from __future__ import annotations

import html

from dicebook.markdown.tables import PastedCell, PastedTable
from dicebook.posts import printed_figures
from dicebook.render import columns, escaping
from dicebook.values.tables import Table


def updated(text: str, pasted: PastedTable, table: Table) -> str | None:
    """`text` with only the stale cells of its pasted changed; None if the table has a new shape."""
    lines = table.texts()
    if [len(row) for row in pasted.rows] != [len(line) for line in lines]:
        return None
    parts, at = [], 0
    for number, (row, line) in enumerate(zip(pasted.rows, lines, strict=True)):
        for column, (pasted_cell, new) in enumerate(zip(row, line, strict=True)):
            if pasted_cell.text != new and not _says_the_same(
                pasted_cell.text, new, not (number and column)
            ):
                is_open_edge = not pasted.is_html and not column and not pasted.pipes[0]
                if is_open_edge or (not new and column == len(row) - 1 and not pasted.pipes[1]):
                    return None  # a cell with no pipe beside it cannot safely be anything
                parts += [
                    text[at : pasted_cell.start],
                    _cell(text, pasted, pasted_cell, column, new),
                ]
                at = pasted_cell.end
    return "".join([*parts, text[at:]])


def _says_the_same(old: str, new: str, is_label: bool) -> bool:
    if is_label:
        return printed_figures.normalized_label(old) == printed_figures.normalized_label(new)
    if (
        "/" in old
        and (before := printed_figures.parse_figure(old))
        and (after := printed_figures.parse_figure(new))
    ):
        return not before[0].step and before[0].value == after[0].value  # 15/36 is 5/12
    return old == new.strip()


def _cell(text: str, pasted: PastedTable, pasted_cell: PastedCell, column: int, new: str) -> str:
    before, after = (
        text[pasted_cell.start : pasted_cell.first],
        text[pasted_cell.last : pasted_cell.end],
    )
    if pasted.is_html:
        return before + html.escape(new, quote=False) + after
    core = before.lstrip() + escaping.markdown(new) + after.rstrip() if new else ""
    old = text[pasted_cell.start : pasted_cell.end]
    left, right = (" " if edge.isspace() else "" for edge in (old[:1], old[-1:]))
    is_padded = len(old) - len(old.strip()) > 2 or len(core) <= len(old.strip())
    room = columns.width(old) - len(left + right) if is_padded else 0
    return left + columns.pad(core, room, pasted.sides[column]) + right


def author_layout(text: str, pasted: PastedTable, table: Table) -> dict[str, object]:
    """How to write a table afresh as its author would: the outer pipes, and bold labels."""
    marks = {text[row[0].start : row[0].first].strip() for row in pasted.rows[1:] if row}
    mark = marks.pop() if len(marks) == 1 else ""
    lines = table.texts()
    needs_left = not table.columns or any(
        not line[0] or escaping.markdown_line(line[0]) != escaping.markdown(line[0])
        for line in lines
    )
    pipes = pasted.pipes[0] or needs_left, pasted.pipes[1] or not all(line[-1] for line in lines)
    return {"pipes": pipes, "label_mark": mark if mark in ("**", "__", "*", "_") else ""}
