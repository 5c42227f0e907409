"""A fighter: a stat block that fights can use."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, TypeVar

from dicebook import costs, limits
from dicebook.combat.rules import Ability, Amounts, Fighter
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.exhibits.card import Card
from dicebook.exhibits.collections.entries import EntryRecord
from dicebook.exhibits.definitions import Definition, Formula, Key, Name, Part, Words
from dicebook.exhibits.formulas import label, prose, roll_of, value_of
from dicebook.language import expect
from dicebook.language.evaluator import evaluate, inline_of
from dicebook.language.scope import Scope
from dicebook.language.totals import definite
from dicebook.language.values import Roll, Value
from dicebook.problems import Problem, Problems, problem, suggest
from dicebook.values.blocks import Bullets
from dicebook.values.figures import Exact, Figure, is_chance
from dicebook.values.formats import as_text
from dicebook.values.labels import as_title
from dicebook.values.quantities import UNITS, Quantity
from dicebook.values.tables import Cell

Stat = TypeVar("Stat")
Usual = TypeVar("Usual")

ATTACK = "attack"
_MOST_ABILITIES = 30  # each multiplies the situations that a fight must tell apart
_SIMPLE_NOTATION = re.compile(r"[\w!+\-]+")


@dataclass(frozen=True, eq=False, kw_only=True)
class FighterCard(Card):
    noun = "a fighter"

    fighter: Fighter


def _stat(
    node: Formula | None, scope: Scope, read: Callable[[Value], Stat], usual: Usual
) -> Stat | Usual:
    return usual if node is None else value_of(node, scope, read)


def _amounts(node: Formula | None, scope: Scope) -> Amounts:
    """A roll for a fight. The tail of an endless one counts as the least that it could be."""

    def read(roll: Roll) -> Amounts:
        cases: list[tuple[Value, int]] = list(roll.known())
        cases += [(tail.low, weight) for tail, weight in roll.tails if tail.low > -math.inf]
        scope.budget.spend(costs.FRACTION * len(cases))
        return tuple((expect.near(amount), weight) for amount, weight in cases)

    return () if node is None else roll_of(node, scope, read)


def _is_approximate(roll: Roll) -> bool:
    return bool(roll.tails) or any(isinstance(outcome, Figure) for outcome in roll.outcomes)


def _has_no_most(roll: Roll) -> bool:
    return any(tail.high == math.inf for tail, _ in roll.tails)


def _share(value: Value) -> Exact:
    if not 0 <= (share := expect.near(value)) <= 1:
        raise problem("this is a share, from 0% to 100%", "write it with its sign, as in 15%")
    return share


def _armour(value: Value) -> Exact:
    if is_chance(value):
        raise problem("armour is points of damage", "for a share of it, write mitigation:")
    if (points := expect.near(value)) < 0:
        raise problem("armour is 0 or more", "use max(…, 0)")
    return points


def _hit_points(value: Value) -> int:
    limits.HIT_POINTS.check(hp := expect.whole(value, 1))
    return hp


def _seconds(value: Value) -> Exact:
    seconds = Quantity.of(1, UNITS["s"]).amount_of(value) if isinstance(value, Quantity) else value
    if (gap := expect.near(seconds)) <= 0:
        raise problem("an action takes more than no time", "write every: 10")
    return gap


def _threshold(value: Value, full: int, below: bool) -> int:
    """The most hit points at which a condition holds. A percentage is of the fighter's own."""
    hp = expect.near(value) * (full if is_chance(value) else 1)
    return math.ceil(hp) - 1 if below else math.floor(hp)


@dataclass(frozen=True, eq=False, kw_only=True)
class AbilityEntry(Part):
    """Conditions (chance, hp_below, hp_at_most, once, uses, after, repeat) and effects."""

    title: Words | None = None
    text: Words | None = None
    chance: Formula | None = None
    hp_below: Formula | None = None
    hp_at_most: Formula | None = None
    once: bool = False
    uses: Formula | None = None
    after: Name | None = None
    repeat: bool = True
    damage: Formula | None = None
    times: Formula | None = None
    heal: Formula | None = None
    stun: bool = False

    def compute(
        self, name: str, order: list[str], usual: Amounts, hp: int, scope: Scope
    ) -> Ability:
        """`order` names the fighter's abilities, and `usual` is its plain damage."""
        if self.times and not (self.damage or usual):
            raise self.times.problem("there is no damage to multiply", "give the fighter damage:")
        thresholds = [
            value_of(node, scope, partial(_threshold, full=hp, below=node is self.hp_below))
            for node in (self.hp_below, self.hp_at_most)
            if node
        ]
        return Ability(
            label(self.title, scope, as_title(name)),
            damage=_amounts(self.damage, scope) or (usual if self.times else ()),
            times=_stat(self.times, scope, expect.near, 1),
            heal=_amounts(self.heal, scope),
            stuns=self.stun,
            chance=_stat(self.chance, scope, _share, 1),
            hp_at_most=min(thresholds, default=None),
            uses=_stat(self.uses, scope, partial(expect.whole, least=0), 1 if self.once else None),
            after=order.index(self.after) if self.after else None,
            may_repeat=self.repeat,
        )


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
            ("hp", "Hit points", self.hp),
            ("every", "Seconds per action", self.every),
            ("attack", "Attack roll", self.attack),
            ("defence", "Defence", self.defence),
            ("damage", "Damage", self.damage),
            ("critical", "Critical chance", self.critical),
            ("critical_times", "Critical multiplier", self.critical_times),
            ("dodge", "Dodge", self.dodge),
            ("armour", "Armour", self.armour),
            ("armor", "Armor", self.armor),
            ("mitigation", "Mitigation", self.mitigation),
        ]

    def _fighter(self, scope: Scope) -> Fighter:
        hp, usual = value_of(self.hp, scope, _hit_points), _amounts(self.damage, scope)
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
            every=_stat(self.every, scope, _seconds, 1),
            dodge=_stat(self.dodge, scope, _share, 0),
            armour=_stat(self.armour or self.armor, scope, _armour, 0),
            mitigation=_stat(self.mitigation, scope, _share, 0),
            critical=_stat(self.critical, scope, _share, 0),
            critical_times=_stat(self.critical_times, scope, expect.near, 2),
            attack=_amounts(self.attack, scope),
            defence=_stat(self.defence, scope, expect.near, None),
            rotation=tuple(map(order.index, self.rotation)),
            idle=_stat(self.idle, scope, _share, 0),
            is_approximate=any(roll_of(node, scope, _is_approximate) for node in stats),
            endless_damage=any(roll_of(node, scope, _has_no_most) for node in damages if node),
        )


def _usual_title(scope: Scope) -> str:
    """A fighter that is made from one entry of a collection has that entry's name."""
    entries = [value for value in scope.locals.values() if isinstance(value, EntryRecord)]
    return entries[0].name if len(entries) == 1 else scope.subject


def _stat_cell(value: Value, scope: Scope) -> Cell:
    """A stat as a card shows it: a long roll by its range, and a share without idle zeros."""
    value, locale = definite(value, scope.budget), scope.locale
    if isinstance(value, Figure) and value.is_chance:
        return Cell(as_text(value * 100, locale) + locale.style.percent_sign)
    is_long = isinstance(value, Distribution) and not _SIMPLE_NOTATION.fullmatch(value.notation)
    if is_long and isinstance(value, Distribution) and statistics.is_numbers(value):
        return Cell("–".join(as_text(end, locale) for end in statistics.bounds(value)))
    return Cell(inline_of(value, scope), locale)
