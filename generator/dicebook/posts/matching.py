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
from dicebook.posts.printed_figures import Verdict, judge, normalized_label, parse_figure
from dicebook.values.figures import is_chance
from dicebook.values.tables import Cell, Row, Table


class Candidate(NamedTuple):
    """A table's expression and its labels. Its cells are computed only if those match."""

    expression: str
    rows: Sequence[str]
    columns: Sequence[str]


class CheckedCell(NamedTuple):
    """A pasted cell beside the true one. A figure with no % sign is `scale` times the value."""

    printed: PastedCell
    row: str
    column: int
    true: Cell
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
    """Of the tables that share the most labels with it, the one with the fewest wrong cells."""
    headings, *body = pasted.rows
    found = []
    for option in options:
        rows = _positions([row[0].text if row else "" for row in body], option.rows)
        columns = _positions([heading.text for heading in headings[1:]], option.columns)
        known_rows, known_columns = len(rows) - rows.count(None), len(columns) - columns.count(None)
        # Most rows must match, and half the columns: authors often add a column of notes.
        if known_columns and known_rows * 2 > len(rows) and known_columns * 2 >= len(columns):
            found.append((known_rows * known_columns, option, rows, columns))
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
    free: list[str | None] = [normalized_label(label) for label in labels]
    found: list[int | None] = []
    for label in pasted:
        found.append(None)
        with suppress(ValueError):
            found[-1] = position = free.index(normalized_label(label))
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
        cells += _checked_column(pairs, column, pasted.rows[0][index].text)
    return TableMatch(
        expression, table, rows, columns, sorted(cells, key=lambda cell: cell.printed.start)
    )


def _checked_column(
    pairs: list[tuple[PastedCell, Row]], column: int, heading: str
) -> list[CheckedCell]:
    """A chance with no % sign may be a percentage or a share, so the closer reading is taken."""

    def checked(scale: int) -> list[CheckedCell]:
        found = []
        for printed, row in pairs:
            true = row.cells[column]
            verdict = judge(printed.text, true, scale)
            found.append(CheckedCell(printed, row.label, column, true, scale, verdict))
        return found

    if not any(is_chance(row.cells[column].value) for _, row in pairs):
        return checked(1)
    figures = [figure for printed, _ in pairs for figure in parse_figure(printed.text)[:1]]
    look_like_shares = "%" not in heading and all(figure.value <= 1 for figure in figures)
    readings = map(checked, (1, 100) if look_like_shares else (100, 1))  # the first wins a tie
    return min(readings, key=lambda cells: sum(cell.verdict is Verdict.WRONG for cell in cells))
