"""A card: a move, a stat block, a hazard, a playbook or a point-buy build."""

from __future__ import annotations

import math
from functools import partial, reduce

from pydantic import Field

from dicebook import limits
from dicebook.kinds import coverage
from dicebook.kinds.rows import Line, Rows
from dicebook.kinds.schema import (
    Formula,
    Kind,
    Model,
    Name,
    Plain,
    Words,
    label,
    naming,
    prose,
    value_of,
)
from dicebook.language import branching, operators
from dicebook.language.evaluator import evaluate
from dicebook.language.parser import parse_text
from dicebook.language.scope import Scope
from dicebook.language.syntax import Name as NameNode
from dicebook.language.syntax import Node
from dicebook.problems import Problems, problem
from dicebook.values import Value
from dicebook.values.exhibits import Card, PickList
from dicebook.values.ranges import Bands, Range
from dicebook.values.records import Label, Lazy
from dicebook.values.tables import Cell, Row, Table


class Options(Model):
    """A list to read, or to `pick` some from."""

    title: Words | None = None
    pick: Formula | None = None
    options: list[Words] = Field(min_length=1)

    def compute(self, scope: Scope) -> PickList:
        pick = value_of(self.pick, scope, partial(branching.whole, least=1)) if self.pick else None
        if self.pick and pick and pick > len(self.options):
            cause = f"there are only {len(self.options)} options to pick {pick} from"
            raise self.pick.problem(cause, "add options, or pick fewer")
        options = tuple(prose(option, scope) for option in self.options)
        return PickList(label(self.title, scope), pick, options)


class Purchases(Rows):
    """What a build buys. `cost` is a formula for every item; without it, each has its own."""

    cost: Formula | None = None

    def check(self) -> None:
        super().check()
        if not self.cost and (self.loops or any("cost" not in row.values for row in self.each)):
            raise problem("an item has no cost", "give each item a cost:, or one cost: for all")

    def cost_of(self, line: Line) -> Value:
        node = self.cost or NameNode(line.scope.locals["cost"].node.span, "cost")
        return value_of(node, line.scope, lambda cost: operators.amount(branching.definite(cost)))


class CardKind(Kind):
    """Text, stats, pick-lists, a roll with the odds of its bands, and items against a budget."""

    title: Words | None = None
    subtitle: Words | None = None
    text: Words | None = None
    values: dict[Name, Formula] = {}
    stats: dict[Plain, Words] = {}
    lists: list[Options] = []
    loops: dict[Name, Formula] = Field({}, alias="for")
    heading: Words | None = None
    label: Words | None = None
    roll: Formula | None = None
    bands: dict[Plain, Words] = {}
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

    def evaluate(self, scope: Scope) -> Value:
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
        fields.setdefault("choices", Lazy(lambda: _choices(lists)))
        return Card(
            title=label(self.title, inner, scope.subject),
            subtitle=label(self.subtitle, inner),
            text=prose(self.text, inner),
            stats=tuple((str(name), label(text, inner)) for name, text in self.stats.items()),
            lists=lists,
            bands=bands,
            odds=odds,
            items=items,
            fields=fields,
        )

    def _odds(self, node: Node, scope: Scope) -> tuple[Bands, Table]:
        keys = [label(parse_text(typed), scope) for typed in self.bands]
        bands = [
            coverage.Band(Range.read(key) or key, typed)
            for key, typed in zip(keys, self.bands, strict=True)
        ]
        rows, problems, locale = [], Problems(), scope.locale
        heading, lines = self._lines(scope)
        limits.CELLS.check(len(lines) * len(bands))
        for line in lines:
            with limits.Budget():
                roll = value_of(node, line.scope, coverage.banded_roll)
                problems += coverage.gaps_and_overlaps(bands, roll)
                cells = tuple(Cell.of(chance, locale) for chance in coverage.chances(bands, roll))
            rows.append(Row(line.label or roll.notation or locale.word("Chance"), cells, line.key))
        problems.raise_errors()
        texts = [Label(prose(text, scope), n) for n, text in enumerate(self.bands.values())]
        table = Table(
            heading=heading, columns=tuple(str(band.key) for band in bands), rows=tuple(rows)
        )
        return Bands(tuple(zip([band.key for band in bands], texts, strict=True))), table

    def _lines(self, scope: Scope) -> tuple[str, list[Line]]:
        if not self.loops:
            return label(self.heading, scope, scope.locale.word("Roll")), [Line("", scope, None)]
        rows = Rows.model_construct(heading=self.heading, loops=self.loops, label=self.label)
        lines = rows.lines(scope)
        if self.label is None and any(line.key is not None and line.key < 0 for line in lines):
            signed = scope.locale.changed({"signed": True})
            lines = [line._replace(label=Cell.of(line.key, signed).text) for line in lines]
        return rows.heading_text(scope), lines

    def _build(self, items: Purchases, scope: Scope) -> tuple[Table, dict[str, Value]]:
        rows = [(line.label, items.cost_of(line)) for line in items.lines(scope)]
        total = reduce(partial(operators.apply, "+"), (cost for _, cost in rows))
        sums, word = {"total": total}, scope.locale.word
        rows.append((word("Total"), total))
        if self.budget:
            budget = value_of(self.budget, scope, branching.definite)
            left = value_of(self.budget, scope, lambda _: operators.apply("-", budget, total))
            sums |= {"budget": budget, "left": left}
            is_over = operators.apply("<", left, 0)
            rows += [(word("Budget"), budget), (word("Over by" if is_over else "Left"), abs(left))]
        heading = label(items.heading, scope, "Item")
        return Table.of((heading, "Cost"), rows, scope.locale), sums


def _choices(lists: tuple[PickList, ...]) -> int:
    """In how many ways the pick-lists can be filled in."""
    return math.prod(math.comb(len(part.options), part.pick) for part in lists if part.pick)
