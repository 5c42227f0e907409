"""A card: a move, a stat block, a hazard, a playbook or a point-buy build."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from dicebook.exhibits.cards.card_odds import CardOdds, card_odds
from dicebook.exhibits.cards.generator import CardGenerator, CardText
from dicebook.exhibits.cards.instructions import with_instructions
from dicebook.exhibits.definitions import Definition, Formula, Key, Loops, Name, Part, Plain, Words
from dicebook.exhibits.formulas import bind_formulas, label, prose, value_of
from dicebook.exhibits.random_tables.phrases import phrase, unrolled
from dicebook.exhibits.tables.rows import Rows
from dicebook.language import expect, syntax
from dicebook.language.operations import scalars
from dicebook.language.scope import Scope
from dicebook.language.syntax import placed
from dicebook.language.values import Exhibit, Value
from dicebook.problems import DicebookError, problem
from dicebook.rolling import plan as p
from dicebook.rolling.compiled import NoDiceError, Rolled
from dicebook.rolling.compiler import Compiler
from dicebook.values.blocks import Block, Box, Bullets, Data, Facts, Heading, Prose, Section
from dicebook.values.figures import bare
from dicebook.values.formats import Inline
from dicebook.values.quantities import Amount, size_of
from dicebook.values.ranges import Bands
from dicebook.values.tables import Cell, Table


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
    odds: CardOdds | None = None
    items: Table | None = None
    generator: CardGenerator | None = None
    is_played: bool = False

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

    def for_a_page(self) -> Card:
        """The card as a site and its PDF print it, where a generator says what to roll.

        Posts keep the shorter text that was released, or every one would be out of date.
        """
        if not (self.generator and self.generator.has_tables):
            return self
        card, locale = self, self.generator.scope.locale
        stats = []
        for part, name, typed in self.generator.texts:
            printed = with_instructions(typed).printed
            if part == "stat":
                stats.append((name, Cell(printed)))
            elif part == "subtitle":
                card = replace(card, subtitle=str(printed))
            elif part == "text":
                card = replace(card, text=printed.markdown)
            elif any(hole.expands for hole in typed.holes):
                # How to roll a title is no heading, so it goes with the stats.
                is_taken = locale.word("Name") in dict(self.stats)
                heading = locale.word("Heading") if is_taken else locale.word("Name")
                stats.append((heading, Cell(printed)))
                card = replace(card, title=self.generator.name)
        return replace(card, stat_cells=tuple(stats))

    def plan(self) -> p.Plan | None:
        rolled = self.generator or self.odds
        return rolled.plan() if rolled else None

    def step(self, compiler: Compiler) -> Rolled:
        assert self.generator  # a card that `is_played` has one
        return self.generator.step(compiler)

    def looked_up(self, compiler: Compiler, value: p.Step) -> Rolled:
        if not self.odds:
            raise NoDiceError
        return self.odds.rolls.looked_up(compiler, value)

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
    generator: bool | None = None

    def check(self) -> None:
        if bool(self.roll) != bool(self.bands) or (self.loops and not self.roll):
            hint = "write roll: 2d6 + modifier, and bands: with 10+, 7-9 and 6-"
            raise problem("a card's roll needs both roll: and bands:", hint)
        if self.budget and not self.items:
            raise problem("a budget needs items to spend it on", "add items:")

    def local_names(self) -> set[str]:
        return {*self.values, *self.loops, *(self.items.local_names() if self.items else ())}

    def evaluate(self, scope: Scope) -> Card:
        inner = bind_formulas(self.values, scope)
        found = {str(name): unrolled(node, inner) for name, node in self.values.items()}
        fields = {name: value for name, value in found.items() if value is not None}
        bands = odds = items = None
        parts = {"title": self.title, "subtitle": self.subtitle, "text": self.text}
        texts = [
            CardText(part, "", phrase(words, inner, is_prose=part == "text"))
            for part, words in parts.items()
            if words
        ]
        phrases = {text.part: text.phrase for text in texts}
        has_title = self.title and not phrases["title"].has_blanks
        title = str(phrases["title"].printed) if has_title else scope.subject
        if self.roll:
            rows = Rows(heading=self.heading, loops=self.loops, label=self.label)
            identity = self, frozenset(scope.changes.items())
            odds = card_odds(self.roll, self.bands, rows, identity, inner)
            bands, fields["odds"] = odds.bands, odds
        if self.items:
            items, sums = self._build(self.items, inner)
            fields |= sums | {"items": items}
        lists = tuple(options.compute(inner) for options in self.lists)
        fields.setdefault("choices", _ways_to_pick(lists))
        stats = [CardText("stat", str(n), phrase(words, inner)) for n, words in self.stats.items()]
        generator = self._generator([*texts, *stats], scope)
        return Card(
            title=title,
            subtitle=str(phrases["subtitle"].printed) if self.subtitle else "",
            text=phrases["text"].printed.markdown if self.text else "",
            stat_cells=tuple((stat.name, Cell(stat.phrase.printed)) for stat in stats),
            generator=generator,
            is_played=bool(generator and (self.generator or generator.has_tables)),
            lists=lists,
            bands=bands,
            odds=odds,
            items=items,
            fields=fields,
        )

    def _generator(self, texts: Sequence[CardText], scope: Scope) -> CardGenerator | None:
        """What rolls the whole card. By default it has one if it has rolls, but no `roll:`."""
        is_wanted = not self.roll if self.generator is None else self.generator
        if not (is_wanted and any(text.phrase.holes for text in texts)):
            return None
        generator = CardGenerator(scope.subject, self.values, texts, scope)
        try:
            with scope.budget.figure():
                generator.compiled(Compiler(dry_run=True))
        except DicebookError:
            if self.generator or any(text.phrase.has_blanks for text in texts):
                raise
            return None  # it prints well enough, and nobody asked for it to be rolled
        return generator

    def _build(self, items: Purchases, scope: Scope) -> tuple[Table, dict[str, Value]]:
        """A point-buy build's table of costs, and its sums as fields."""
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
            if bare(size_of(left)) < 0:
                rows.append((word("Over by"), -left))
            else:
                rows.append((word("Left"), left))
        heading = label(items.heading, scope, word("Item"))
        return Table.of((heading, word("Cost")), rows, scope.locale), sums


def _ways_to_pick(lists: tuple[Bullets, ...]) -> int:
    return math.prod(math.comb(len(part.options), part.pick) for part in lists if part.pick)
