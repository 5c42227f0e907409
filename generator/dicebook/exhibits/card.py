"""A card: a move, a stat block, a hazard, a playbook or a point-buy build."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from dicebook import limits
from dicebook.exhibits import coverage
from dicebook.exhibits.definitions import Definition, Formula, Key, Loops, Name, Part, Plain, Words
from dicebook.exhibits.formulas import label, naming, prose, roll_of, value_of
from dicebook.exhibits.rows import PendingRow, Rows
from dicebook.language import expect, scalars, syntax
from dicebook.language.evaluator import evaluate
from dicebook.language.parser import parse_text
from dicebook.language.scope import Scope
from dicebook.language.syntax import placed
from dicebook.language.values import Exhibit, Value
from dicebook.problems import Problems, problem
from dicebook.values.blocks import Block, Box, Bullets, Data, Facts, Heading, Prose, Section
from dicebook.values.figures import bare
from dicebook.values.formats import Inline
from dicebook.values.labels import Label
from dicebook.values.quantities import Amount, size_of
from dicebook.values.ranges import Bands, Range
from dicebook.values.tables import Cell, Row, Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Exhibit):
    """`odds` has one column for each of `bands`."""

    kind = "card"
    noun = "a card"

    subtitle: str = ""
    text: str = ""
    stat_cells: tuple[tuple[str, Cell], ...] = ()
    lists: tuple[Bullets, ...] = ()
    bands: Bands[str] | None = None
    odds: Table | None = None
    items: Table | None = None

    @property
    def stats(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, cell.text) for name, cell in self.stat_cells)

    @property
    def tables(self) -> list[Table]:
        return [table for table in (self.odds, self.items) if table]

    def blocks(self) -> Sequence[Block]:
        heading, text = Heading(self.title, self.subtitle), Prose(self.text)
        lists = Section("lists", "card", self, self.lists)
        return [Box([heading, text, Facts(self.stats, self._outcomes), lists, *self.tables])]

    def as_data(self) -> Mapping[str, Data]:
        return {
            "kind": self.kind,
            "title": self.title,
            "subtitle": self.subtitle,
            "text": Prose(self.text),
            "stats": dict(self.stats),
            "lists": self.lists,
            "bands": {band: Prose(text) for band, text in self._outcomes},
            "odds": self.odds,
            "items": self.items,
        }

    @property
    def _outcomes(self) -> tuple[tuple[str, str], ...]:
        return tuple((str(band), text) for band, text in self.bands.entries) if self.bands else ()


@dataclass(frozen=True, eq=False, kw_only=True)
class PickList(Part):
    """A list to read, or to `pick` some from."""

    title: Words | None = None
    pick: Formula | None = None
    options: Annotated[tuple[Words, ...], Key(least=1)]

    def compute(self, scope: Scope) -> Bullets:
        pick = value_of(self.pick, scope, partial(expect.whole, least=1)) if self.pick else None
        if self.pick and pick and pick > len(self.options):
            cause = f"there are only {len(self.options)} options to pick {pick} from"
            raise self.pick.problem(cause, "add options, or pick fewer")
        options = tuple(prose(option, scope) for option in self.options)
        return Bullets(label(self.title, scope), pick, options)


@dataclass(frozen=True, eq=False, kw_only=True)
class Purchases(Rows):
    """What a build buys. `cost` is a formula for every item; without it, each has its own."""

    cost: Formula | None = None

    def check(self) -> None:
        super().check()
        if not self.cost and (self.loops or any("cost" not in row.values for row in self.each)):
            raise problem("an item has no cost", "give each item a cost:, or one cost: for all")

    def priced(self, scope: Scope) -> list[tuple[Inline, Amount]]:
        """Each item's label and cost."""
        found: list[tuple[Inline, Amount]] = []
        for index, row in enumerate(self.pending(scope)):
            node = self.cost or syntax.Name(self.each[index].values["cost"].span, "cost")
            found.append((row.head.value, value_of(node, row.scope, expect.amount)))
        return found


@dataclass(frozen=True, eq=False, kw_only=True)
class CardDefinition(Definition):
    """Text, stats, pick-lists, a roll with the odds of its bands, and items against a budget."""

    title: Words | None = None
    subtitle: Words | None = None
    text: Words | None = None
    values: Mapping[Name, Formula] = field(default_factory=dict)
    stats: Mapping[Plain, Words] = field(default_factory=dict)
    lists: tuple[PickList, ...] = ()
    loops: Loops = field(default_factory=dict)
    heading: Words | None = None
    label: Words | None = None
    roll: Formula | None = None
    bands: Mapping[Plain, Words] = field(default_factory=dict)
    items: Purchases | None = None
    budget: Formula | None = None

    def check(self) -> None:
        if bool(self.roll) != bool(self.bands) or (self.loops and not self.roll):
            hint = "write roll: 2d6 + modifier, and bands: with 10+, 7-9 and 6-"
            raise problem("a card's roll needs both roll: and bands:", hint)
        if self.budget and not self.items:
            raise problem("a budget needs items to spend it on", "add items:")

    def local_names(self) -> set[str]:
        return {*self.values, *self.loops, *(self.items.local_names() if self.items else ())}

    def evaluate(self, scope: Scope) -> Card:
        inner = naming(self.values, scope)
        fields = {str(name): evaluate(node, inner) for name, node in self.values.items()}
        bands = odds = items = None
        if self.roll:
            bands, odds = self._odds(self.roll, inner)
            fields["odds"] = odds
        if self.items:
            items, sums = self._build(self.items, inner)
            fields |= sums | {"items": items}
        lists = tuple(options.compute(inner) for options in self.lists)
        fields.setdefault("choices", _ways_to_pick(lists))
        stats = tuple((str(name), Cell(label(text, inner))) for name, text in self.stats.items())
        return Card(
            title=label(self.title, inner, scope.subject),
            subtitle=label(self.subtitle, inner),
            text=prose(self.text, inner),
            stat_cells=stats,
            lists=lists,
            bands=bands,
            odds=odds,
            items=items,
            fields=fields,
        )

    def _odds(self, node: Formula, scope: Scope) -> tuple[Bands[str], Table]:
        keys = [label(parse_text(typed), scope) for typed in self.bands]
        bands = [
            coverage.Band(Range.read(key) or key, typed)
            for key, typed in zip(keys, self.bands, strict=True)
        ]
        rows, problems, locale = [], Problems(), scope.locale
        heading, pending = self._rows(scope)
        limits.CELLS.check(len(pending) * len(bands))
        for head, inner, key in pending:
            with scope.budget.figure():
                roll = roll_of(node, inner, coverage.banded_roll)
                problems += coverage.gaps_and_overlaps(bands, roll, scope.budget)
                cells = tuple(Cell(chance, locale) for chance in coverage.chances(bands, roll))
            if head.value == "":
                head = Cell(roll.notation or locale.word("Chance"))
            rows.append(Row(head, cells, key))
        problems.raise_errors()
        texts = [Label(prose(text, scope), n) for n, text in enumerate(self.bands.values())]
        table = Table(
            heading=heading, columns=tuple(str(band.key) for band in bands), rows=tuple(rows)
        )
        return Bands(tuple(zip([band.key for band in bands], texts, strict=True))), table

    def _rows(self, scope: Scope) -> tuple[str, list[PendingRow]]:
        if not self.loops:
            heading = label(self.heading, scope, scope.locale.word("Roll"))
            return heading, [PendingRow(Cell(""), scope, None)]
        rows = Rows(heading=self.heading, loops=self.loops, label=self.label)
        pending = rows.pending(scope)
        # Rows that go below 0 are modifiers, which players write with their sign.
        if self.label is None and any(row.key is not None and row.key < 0 for row in pending):
            signed = scope.locale.changed({"signed": True})
            pending = [row._replace(head=Cell(row.head.value, signed)) for row in pending]
        return rows.heading_text(scope), pending

    def _build(self, items: Purchases, scope: Scope) -> tuple[Table, dict[str, Value]]:
        rows, word = items.priced(scope), scope.locale.word
        total = rows[0][1]
        for _, cost in rows[1:]:
            total = scalars.add(total, cost)
        sums: dict[str, Value] = {"total": total}
        rows.append((word("Total"), total))
        if self.budget:
            budget = value_of(self.budget, scope, expect.amount)
            left = placed(self.budget, scalars.add, budget, -total)
            sums |= {"budget": budget, "left": left}
            rows.append((word("Budget"), budget))
            is_over = bare(size_of(left)) < 0
            rows.append((word("Over by"), -left) if is_over else (word("Left"), left))
        heading = label(items.heading, scope, "Item")
        return Table.of((heading, "Cost"), rows, scope.locale), sums


def _ways_to_pick(lists: tuple[Bullets, ...]) -> int:
    return math.prod(math.comb(len(part.options), part.pick) for part in lists if part.pick)
