"""What moved between two versions of a value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from dicebook import limits
from dicebook.values import Value
from dicebook.values.exhibits import Card, Chart, Map
from dicebook.values.figures import NUMBERS, Figure, as_figure, bare
from dicebook.values.formats import as_text
from dicebook.values.quantities import Quantity
from dicebook.values.records import Record
from dicebook.values.style import Locale
from dicebook.values.tables import Cell, Table


class Shift(NamedTuple):
    """One figure, before and after. A side is None where the figure does not exist."""

    row: str
    column: str
    old: Cell | None
    new: Cell | None

    @property
    def amount(self) -> Value:
        """New less old, or None if they cannot be subtracted."""
        old, new = (side.value if side else None for side in (self.old, self.new))
        if isinstance(old, NUMBERS) and isinstance(new, NUMBERS):
            is_chance = as_figure(old).is_chance and as_figure(new).is_chance
            return Figure(bare(new) - bare(old), is_chance)
        if isinstance(old, Quantity) and isinstance(new, Quantity):
            return new - old if old.dimension == new.dimension else None
        return None

    @property
    def size(self) -> tuple[int, Fraction]:
        """For ordering: chances by points, then other figures by their share of the old."""
        amount = self.amount
        if amount is None or self.old is None:
            return 0, Fraction(0)
        if isinstance(amount, Quantity):
            return 1, abs(Fraction(bare(amount.amount)) / (bare(self.old.value.amount) or 1))
        if amount.is_chance:
            return 2, abs(Fraction(amount.value))
        return 1, abs(Fraction(amount.value) / (bare(self.old.value) or 1))

    @property
    def text(self) -> str:
        amount = self.amount
        if amount is None or self.new is None:
            return ""
        points = " " + self.new.locale.word("points")
        options = {"signed": True, "percent_sign": points}
        return as_text(amount, self.new.locale.changed(options)).replace("<+", "+<")


def shifts(old: Value, new: Value, locale: Locale) -> list[Shift]:
    """Every figure that differs, largest shift first."""
    before, after = _by_label(_cells(old, locale)), _by_label(_cells(new, locale))
    found = [
        Shift(row, column, before.get((row, column, n)), after.get((row, column, n)))
        for row, column, n in after | before
    ]
    return sorted(filter(_moved, found), key=lambda shift: shift.size, reverse=True)


def shift_table(moved: Iterable[Shift], locale: Locale) -> Table:
    def side(cell: Cell | None) -> Cell:
        if cell is None or not cell.is_figure:
            return cell or Cell.of("–", locale)
        return cell if cell.text else Cell.of(cell.value, locale)

    moved = list(moved)
    headings = ("Figure", "Old", "New", "Shift")
    labels = ([" · ".join(filter(None, shift[:2])) or locale.word("Value")] for shift in moved)
    frame = Table.of(headings, labels, locale)
    rows = tuple(
        row._replace(cells=(side(s.old), side(s.new), Cell(s.amount or "", locale, s.text)))
        for row, s in zip(frame.rows, moved, strict=True)
    )
    return Table(heading=frame.heading, columns=frame.columns, rows=rows)


def _moved(shift: Shift) -> bool:
    if shift.old is None or shift.new is None:
        return True
    if shift.old.is_figure and shift.new.is_figure:
        return bool(bare(shift.old.value) != bare(shift.new.value))
    return shift.old.text != shift.new.text


def _by_label(cells: Iterable[tuple[str, str, Cell]]) -> dict[tuple[str, str, int], Cell]:
    """Cells by their labels, and by position among those whose labels are the same."""
    seen: Counter[tuple[str, str]] = Counter()
    found = {}
    for row, column, cell in cells:
        found[row, column, seen[row, column]] = cell
        seen[row, column] += 1
    return found


def _cells(value: Value, locale: Locale) -> Iterator[tuple[str, str, Cell]]:
    limits.spend(50)
    if isinstance(value, Table):
        for row in value.rows:
            for column, cell in zip(value.columns, row.cells, strict=True):
                yield row.label, column, cell
    elif isinstance(value, Chart | Map):
        yield from _cells(value.data, locale)
    elif isinstance(value, Card):
        texts = [("Text", value.text), *value.stats, *((p.title, p.options) for p in value.lists)]
        texts += [(str(band), text) for band, text in (value.bands.entries if value.bands else ())]
        yield from ((label, "", Cell.of(text, locale)) for label, text in texts)
        for table in value.tables:
            yield from _cells(table, locale)
    elif isinstance(value, tuple | Record):
        named = value.fields.items() if isinstance(value, Record) else enumerate(value, 1)
        for name, item in named:
            for row_label, column, cell in _cells(item, locale):
                yield f"{name} {row_label}".strip(), column, cell
    elif value is not None:
        yield "", "", Cell.of(value, locale)
