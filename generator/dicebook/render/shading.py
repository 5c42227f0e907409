"""How deeply each cell of a table is shaded on the site, from 0 to 1."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from dicebook.values.figures import Exact, bare, is_chance
from dicebook.values.quantities import Amount, Quantity, size_of
from dicebook.values.tables import Cell, Table


def depths(table: Table) -> list[list[float | None]]:
    """A chance is its own depth. Other figures have one only where the author asks for shade.

    Theirs runs from the least to the greatest of the table's figures of the same kind.
    """
    sizes: defaultdict[str, list[Exact]] = defaultdict(list)
    for cell in (cell for row in table.rows for cell in row.cells):
        if isinstance(cell.value, Amount) and cell.locale.style.shade and not is_chance(cell.value):
            sizes[_kind(cell.value)].append(bare(size_of(cell.value)))
    spans = {kind: (min(found), max(found)) for kind, found in sizes.items()}

    def depth(cell: Cell) -> float | None:
        value = cell.value
        if not isinstance(value, Amount) or not (is_chance(value) or cell.locale.style.shade):
            return None
        least, most = (0, 1) if is_chance(value) else spans[_kind(value)]
        if most == least:
            return 0.5
        share = Fraction(bare(size_of(value)) - least, most - least)
        return round(float(min(abs(share), Fraction(1))), 3)

    return [[depth(cell) for cell in row.cells] for row in table.rows]


def _kind(amount: Amount) -> str:
    return amount.kind if isinstance(amount, Quantity) else ""
