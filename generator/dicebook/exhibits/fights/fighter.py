"""A fighter: a stat block that fights can use."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from dicebook.combat.rules import Ability, Fighter
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.exhibits.cards.card import Card
from dicebook.exhibits.collections.entries import EntryRecord
from dicebook.exhibits.definitions import Definition, Formula, Key, Name, Words
from dicebook.exhibits.fights import fighter_stats as read
from dicebook.exhibits.fights.ability import AbilityEntry
from dicebook.exhibits.formulas import label, prose, roll_of, value_of
from dicebook.language import expect
from dicebook.language.interpreter.evaluator import evaluate, inline_of
from dicebook.language.operations.totals import definite
from dicebook.language.scope import Scope
from dicebook.language.values import Value
from dicebook.problems import Problem, Problems, suggest
from dicebook.values.blocks import Bullets
from dicebook.values.figures import Figure
from dicebook.values.formats import as_text
from dicebook.values.tables import Cell
from dicebook.values.translated import translatable

ATTACK = "attack"
_MOST_ABILITIES = 30  # each multiplies the situations that a fight must tell apart
_SIMPLE_NOTATION = re.compile(r"[\w!+\-]+")


@dataclass(frozen=True, eq=False, kw_only=True)
class FighterCard(Card):
    noun = "a fighter"

    fighter: Fighter


@dataclass(frozen=True, eq=False, kw_only=True)
class FighterDefinition(Definition):
    """Stats, and abilities in the order that they are considered. Failing all, it attacks."""

    title: Words | None = None
    subtitle: Words | None = None
    text: Words | None = None
    hp: Formula
    every: Formula | None = None
    attack: Formula | None = None
    defence: Formula | None = None
    damage: Formula | None = None
    critical: Formula | None = None
    critical_times: Formula | None = None
    dodge: Formula | None = None
    armour: Formula | None = None
    armor: Formula | None = None
    mitigation: Formula | None = None
    abilities: Annotated[Mapping[Name, AbilityEntry], Key(most=_MOST_ABILITIES)] = field(
        default_factory=dict
    )
    rotation: tuple[Name, ...] = ()
    idle: Formula | None = None

    def check(self) -> None:
        if self.armour and self.armor:
            raise self.armor.problem("armour and armor are one stat", "remove one")
        known = [*self.abilities, ATTACK]
        named = [*self.rotation, *(entry.after for entry in self.abilities.values() if entry.after)]
        Problems(
            Problem(f'there is no ability called "{name}"', suggest(name, known), name.place())
            for name in named
            if name not in known
        ).raise_errors()

    def evaluate(self, scope: Scope) -> FighterCard:
        fighter, word = self._fighter(scope), scope.locale.word
        shown = [
            (name, title, evaluate(node, scope)) for name, title, node in self._stats() if node
        ]
        notes = tuple(
            f"**{ability.title}**. {prose(entry.text, scope)}".strip()
            for ability, entry in zip(fighter.abilities, self.abilities.values(), strict=False)
        )
        return FighterCard(
            title=fighter.title,
            subtitle=label(self.subtitle, scope),
            text=prose(self.text, scope),
            stat_cells=tuple((word(title), _stat_cell(value, scope)) for _, title, value in shown),
            lists=(Bullets(word("Abilities, in order"), None, notes),) if notes else (),
            fighter=fighter,
            fields={name: value for name, _, value in shown},
        )

    def _stats(self) -> list[tuple[str, str, Formula | None]]:
        """What the card shows, in order: each stat's key, its title and its formula."""
        return [
            ("hp", translatable("Hit points"), self.hp),
            ("every", translatable("Seconds per action"), self.every),
            ("attack", translatable("Attack roll"), self.attack),
            ("defence", translatable("Defence"), self.defence),
            ("damage", translatable("Damage"), self.damage),
            ("critical", translatable("Critical chance"), self.critical),
            ("critical_times", translatable("Critical multiplier"), self.critical_times),
            ("dodge", translatable("Dodge"), self.dodge),
            ("armour", translatable("Armour"), self.armour),
            ("armor", translatable("Armor"), self.armor),
            ("mitigation", translatable("Mitigation"), self.mitigation),
        ]

    def _fighter(self, scope: Scope) -> Fighter:
        hp, usual = value_of(self.hp, scope, read.hit_points), read.amounts(self.damage, scope)
        order = [*self.abilities, ATTACK]
        abilities = [
            entry.compute(name, order, usual, hp, scope) for name, entry in self.abilities.items()
        ]
        abilities.append(Ability(scope.locale.word("Attack" if usual else "Wait"), usual))
        stats = [node for node in self.formulas() if not isinstance(node, Words)]
        damages = [self.damage, *(entry.damage for entry in self.abilities.values())]
        return Fighter(
            label(self.title, scope, _usual_title(scope)),
            hp,
            tuple(abilities),
            every=read.stat(self.every, scope, read.seconds, 1),
            dodge=read.stat(self.dodge, scope, read.share, 0),
            armour=read.armour(self.armour or self.armor, scope),
            mitigation=read.stat(self.mitigation, scope, read.share, 0),
            critical=read.stat(self.critical, scope, read.share, 0),
            critical_times=read.stat(self.critical_times, scope, expect.near, 2),
            attack=read.amounts(self.attack, scope),
            defence=read.amounts(self.defence, scope),
            rotation=tuple(map(order.index, self.rotation)),
            idle=read.stat(self.idle, scope, read.share, 0),
            is_approximate=any(roll_of(node, scope, read.is_approximate) for node in stats),
            endless_damage=any(roll_of(node, scope, read.has_no_most) for node in damages if node),
        )


def _usual_title(scope: Scope) -> str:
    """A fighter that is made from one entry of a collection has that entry's name."""
    entries = [value for value in scope.locals.values() if isinstance(value, EntryRecord)]
    return entries[0].name if len(entries) == 1 else scope.subject


def _stat_cell(value: Value, scope: Scope) -> Cell:
    """A stat as a card shows it: a long roll by its range, and a share without trailing zeros."""
    value, locale = definite(value, scope.budget), scope.locale
    if isinstance(value, Figure) and value.is_chance:
        return Cell(as_text(value * 100, locale) + locale.style.percent_sign)
    if isinstance(value, Distribution):
        is_long = not _SIMPLE_NOTATION.fullmatch(value.notation)
        if is_long and statistics.is_numbers(value):
            return Cell("–".join(as_text(end, locale) for end in statistics.bounds(value)))
    return Cell(inline_of(value, scope), locale)
