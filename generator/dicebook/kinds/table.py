"""A table: rows, columns, and a formula for each cell."""

from __future__ import annotations

from dataclasses import replace

from pydantic import Field

from dicebook import limits
from dicebook.kinds.rows import Rows, combinations, own_label
from dicebook.kinds.schema import Formula, Kind, Name, Styling, Words, label, prose
from dicebook.language import branching
from dicebook.language.evaluator import evaluate, placed
from dicebook.language.scope import Scope
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.style import Locale, Styled
from dicebook.values.tables import Cell, Row, Table


class Column(Styling):
    """One column, or one for each value of `for`. It has a `cell` formula or a `text`."""

    loops: dict[Name, Formula] = Field({}, alias="for")
    label: Words | None = None
    cell: Formula | None = None
    text: Words | None = None

    def check(self) -> None:
        super().check()
        if (self.cell is None) == (self.text is None):
            hint = 'write cell: mean(damage) for a figure, or text: "…" for words'
            raise problem("a column needs either cell: or text:", hint)
        if self.label is None and not self.loops:
            raise problem("this column has no label", "add label: with its heading")

    def compute(self, scope: Scope, locale: Locale) -> Cell:
        with limits.Budget():
            if self.cell is None:
                return Cell.of(label(self.text, scope), locale)
            value = evaluate(self.cell, scope)
            if not isinstance(value, Styled):
                value = placed(self.cell, branching.definite, value)
            cell: Cell = placed(self.cell, Cell.of, value, locale)
            return cell


class TableKind(Kind, Styling):
    """A table computed from the rules. Style keys here apply to every cell."""

    title: Words | None = None
    description: Words | None = None
    rows: Rows
    columns: list[Column] = Field(min_length=1)

    def local_names(self) -> set[str]:
        return self.rows.local_names() | {name for c in self.columns for name in c.loops}

    def outline(self, scope: Scope) -> Table:
        """The table's labels, with no cell computed."""
        rows = tuple(Row(line.label, (), line.key) for line in self.rows.lines(scope))
        return replace(self._frame(self._columns(scope), scope), rows=rows)

    def _frame(self, columns: list[tuple[Column, dict[str, Value]]], scope: Scope) -> Table:
        return Table(
            title=label(self.title, scope),
            description=prose(self.description, scope),
            heading=self.rows.heading_text(scope),
            columns=tuple(own_label(c.label, v, scope.bind(v)) for c, v in columns),
            rows=(),
        )

    def _columns(self, scope: Scope) -> list[tuple[Column, dict[str, Value]]]:
        found: list[tuple[Column, dict[str, Value]]] = []
        for column in self.columns:
            found += [(column, values) for values in combinations(column.loops, scope)]
            placed(next(column.formulas()), limits.CELLS.check, len(found))
        return found

    def evaluate(self, scope: Scope) -> Value:
        lines, columns = self.rows.lines(scope), self._columns(scope)
        placed(next(self.rows.formulas()), limits.CELLS.check, len(lines) * len(columns))
        shared = scope.locale.changed(self.options)
        locales = {column: shared.changed(column.options) for column in self.columns}
        rows = tuple(
            Row(
                line.label,
                tuple(c.compute(line.scope.bind(values), locales[c]) for c, values in columns),
                line.key,
            )
            for line in lines
        )
        return replace(self._frame(columns, scope), rows=rows)
