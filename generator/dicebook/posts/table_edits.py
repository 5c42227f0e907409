"""New figures in a table, in the layout that its author gave it."""

from __future__ import annotations

import html

from dicebook.markdown.tables import PastedCell, PastedTable
from dicebook.posts.printed_figures import normalized_label, parse_figure
from dicebook.render import columns, escaping
from dicebook.values.tables import Table


def updated(text: str, pasted: PastedTable, table: Table) -> str | None:
    """`text` with only the stale cells of its table changed; None if the table has a new shape."""
    lines = table.texts()
    if [len(row) for row in pasted.rows] != [len(line) for line in lines]:
        return None
    parts, at = [], 0
    for number, (row, line) in enumerate(zip(pasted.rows, lines, strict=True)):
        for column, (cell, new) in enumerate(zip(row, line, strict=True)):
            is_label = number == 0 or column == 0
            if cell.text != new and not _says_the_same(cell.text, new, is_label):
                is_open_edge = not pasted.is_html and not column and not pasted.pipes[0]
                if is_open_edge or (not new and column == len(row) - 1 and not pasted.pipes[1]):
                    return None  # a cell with no pipe beside it cannot safely be anything
                parts += [text[at : cell.start], _rewritten(text, pasted, cell, column, new)]
                at = cell.end
    return "".join([*parts, text[at:]])


def _says_the_same(old: str, new: str, is_label: bool) -> bool:
    if is_label:
        return normalized_label(old) == normalized_label(new)
    if "/" in old and (before := parse_figure(old)) and (after := parse_figure(new)):
        return not before[0].step and before[0].value == after[0].value  # 15/36 is 5/12
    return old == new.strip()


def _rewritten(text: str, pasted: PastedTable, cell: PastedCell, column: int, new: str) -> str:
    before, after = (text[cell.start : cell.first], text[cell.last : cell.end])
    if pasted.is_html:
        return before + html.escape(new, quote=False) + after
    core = before.lstrip() + escaping.markdown(new) + after.rstrip() if new else ""
    old = text[cell.start : cell.end]
    # A cell that was padded keeps its width, so that the author's columns stay lined up.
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
