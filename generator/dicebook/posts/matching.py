"""Which table of the rules a pasted table is, going by its labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from dicebook.exhibits.card import Card
from dicebook.exhibits.table import TableDefinition
from dicebook.language.scope import Scope
from dicebook.language.top_level import run
from dicebook.language.values import Value
from dicebook.markdown.tables import PastedCell, PastedTable
from dicebook.posts import printed_figures
from dicebook.posts.printed_figures import Verdict
from dicebook.values.figures import is_chance
from dicebook.values.tables import Cell, Table


class Candidate(NamedTuple):
    """A table's expression and its labels. Its cells are computed only if those match."""

    expression: str
    rows: Sequence[str]
    columns: Sequence[str]


class CheckedCell(NamedTuple):
    """A pasted cell beside the true one. A figure with no % sign is `scale` times the value."""

    pasted_cell: PastedCell
    row: str
    column: int
    cell: Cell
    scale: int
    verdict: Verdict


class TableMatch(NamedTuple):
    """`rows` and `columns` place each pasted one in the table; None if it is not there."""

    expression: str
    table: Table
    rows: list[int | None]
    columns: list[int | None]
    cells: list[CheckedCell]

    @property
    def is_whole(self) -> bool:
        return None not in self.rows + self.columns

    def with_verdict(self, verdict: Verdict) -> list[CheckedCell]:
        return [cell for cell in self.cells if cell.verdict is verdict]


def candidates(scope: Scope) -> Iterator[Candidate]:
    for book in scope.visible_books():
        for name, entry in book.entries.items():
            if entry.section not in ("tables", "cards", "random_tables"):
                continue
            is_shared = sum(name in other.entries for other in scope.visible_books()) > 1
            expression = f"{book.identifier}.{name}" if is_shared else name
            table: Value | None
            if isinstance(entry.definition, TableDefinition):
                with scope.evaluation.expression():
                    table = entry.definition.outline(scope.inside(book))
            else:
                table = run(expression, scope).value
            if isinstance(table, Card):
                table, expression = table.odds, f"{expression}.odds"
            if isinstance(table, Table):
                labels = [row.label for row in table.rows]
                yield Candidate(expression, labels, table.columns)
                yield Candidate(f"transposed({expression})", table.columns, labels)


def best_match(
    pasted: PastedTable, options: Sequence[Candidate], scope: Scope
) -> TableMatch | None:
    """Of the tables that share the most labels with the pasted, the one with fewest wrong cells."""
    headings, *body = pasted.rows
    found = []
    for option in options:
        rows = _positions([row[0].text if row else "" for row in body], option.rows)
        columns = _positions([pasted_cell.text for pasted_cell in headings[1:]], option.columns)
        shared = [sum(position is not None for position in side) for side in (rows, columns)]
        if all(shared) and shared[0] * 2 > len(rows) and shared[1] * 2 >= len(columns):
            found.append((shared[0] * shared[1], option, rows, columns))
    most = max((size for size, *_ in found), default=0)
    matches = [
        _checked(pasted, option.expression, _table(option, scope), rows, columns)
        for size, option, rows, columns in found
        if size == most
    ]
    return min(matches, key=lambda match: len(match.with_verdict(Verdict.WRONG)), default=None)


def _table(candidate: Candidate, scope: Scope) -> Table:
    table = run(candidate.expression, scope).value
    assert isinstance(table, Table)
    return table


def _positions(pasted: Sequence[str], labels: Sequence[str]) -> list[int | None]:
    """Each label's place among the table's. No place is given twice."""
    free: list[str | None] = [printed_figures.normalized_label(label) for label in labels]
    found: list[int | None] = []
    for label in pasted:
        found.append(None)
        with suppress(ValueError):
            found[-1] = position = free.index(printed_figures.normalized_label(label))
            free[position] = None
    return found


def _checked(
    pasted: PastedTable,
    expression: str,
    table: Table,
    rows: list[int | None],
    columns: list[int | None],
) -> TableMatch:
    cells = []
    for index, column in enumerate(columns, 1):
        if column is None:
            continue
        pairs = [
            (line[index] if index < len(line) else line[-1]._replace(text=""), table.rows[row])
            for line, row in zip(pasted.rows[1:], rows, strict=True)
            if row is not None
        ]
        has_chances = any(is_chance(row.cells[column].value) for _, row in pairs)
        tries = [
            [
                CheckedCell(
                    pasted_cell,
                    row.label,
                    column,
                    cell,
                    scale,
                    printed_figures.judge(pasted_cell.text, cell, scale),
                )
                for pasted_cell, row in pairs
                for cell in [row.cells[column]]
            ]
            for scale in ((100, 1) if has_chances else (1,))
        ]
        looks_like_shares = all(
            p.value <= 1
            for pasted_cell, _ in pairs
            for p in printed_figures.parse_figure(pasted_cell.text)[:1]
        )
        tries = (
            tries[::-1] if looks_like_shares and "%" not in pasted.rows[0][index].text else tries
        )
        cells += min(tries, key=lambda checked: sum(c.verdict is Verdict.WRONG for c in checked))
    return TableMatch(
        expression, table, rows, columns, sorted(cells, key=lambda cell: cell.pasted_cell.start)
    )
