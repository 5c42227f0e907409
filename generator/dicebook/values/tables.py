"""Tables of exact cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicebook.values import Value
from dicebook.values.figures import NUMBERS
from dicebook.values.formats import as_text
from dicebook.values.quantities import Quantity
from dicebook.values.records import Record
from dicebook.values.style import Locale, Styled


class Cell(NamedTuple):
    value: Value
    locale: Locale
    text: str

    @classmethod
    def of(cls, value: Value, locale: Locale) -> Cell:
        if isinstance(value, Styled):
            return cls.of(value.value, locale.changed(value.options))
        return cls(value, locale, as_text(value, locale))

    @property
    def is_figure(self) -> bool:
        return isinstance(self.value, (*NUMBERS, Quantity, float))


class Row(NamedTuple):
    """A labelled row. `key` is the number that it was made for, if there is one."""

    label: str
    cells: tuple[Cell, ...]
    key: Value = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Record):
    """`heading` stands over the rows' labels, and `columns` over their cells."""

    heading: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    title: str = ""
    description: str = ""

    @classmethod
    def of(cls, headings: Sequence[str], rows: Iterable[Sequence[Value]], locale: Locale) -> Table:
        """A table under headings of ours, from rows that each start with their label."""
        heading, *columns = map(locale.word, headings)
        made = tuple(
            Row(as_text(label, locale), tuple(Cell.of(value, locale) for value in values))
            for label, *values in rows
        )
        return cls(heading=heading, columns=tuple(columns), rows=made)

    @property
    def headings(self) -> tuple[str, ...]:
        return (self.heading, *self.columns)

    def texts(self) -> list[list[str]]:
        """The headings, and then every row as text, labels first."""
        rows = ([row.label, *(cell.text for cell in row.cells)] for row in self.rows)
        return [list(self.headings), *rows]

    def is_numeric(self, column: int) -> bool:
        cells = [row.cells[column] for row in self.rows]
        return any(c.is_figure for c in cells) and all(
            c.is_figure or len(c.text) < 4 for c in cells
        )

    def only(self, rows: Sequence[int], columns: Sequence[int]) -> Table:
        picked = [self.rows[index] for index in rows]
        return Table(
            title=self.title,
            description=self.description,
            heading=self.heading,
            columns=tuple(self.columns[index] for index in columns),
            rows=tuple(row._replace(cells=tuple(row.cells[i] for i in columns)) for row in picked),
        )

    def styled(self, options: Mapping[str, Value], columns: Sequence[int]) -> Table:
        locales: dict[Locale, Locale] = {}

        def restyled(cell: Cell) -> Cell:
            if cell.locale not in locales:
                locales[cell.locale] = cell.locale.changed(options)
            return Cell.of(cell.value, locales[cell.locale])

        rows = tuple(
            row._replace(
                cells=tuple(restyled(c) if i in columns else c for i, c in enumerate(row.cells))
            )
            for row in self.rows
        )
        return replace(self, rows=rows)

    def transposed(self) -> Table:
        rows = tuple(
            Row(label, tuple(row.cells[index] for row in self.rows))
            for index, label in enumerate(self.columns)
        )
        columns = tuple(row.label for row in self.rows)
        return replace(self.only((), ()), columns=columns, rows=rows)
