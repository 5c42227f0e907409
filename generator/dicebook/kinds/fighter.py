"""A fighter: a stat block that fights can use."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pydantic import Field

from dicebook import limits
from dicebook.combat.rules import Ability, Fighter, Roll
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.kinds.schema import Formula, Kind, Model, Name, Switch, Words, label, prose, value_of
from dicebook.language import branching
from dicebook.language.evaluator import evaluate, text_of
from dicebook.language.scope import Scope, as_title
from dicebook.language.syntax import Node
from dicebook.problems import Problem, Problems, problem, suggest
from dicebook.values import Value
from dicebook.values.exhibits import Card, PickList
from dicebook.values.figures import Exact, is_chance
from dicebook.values.quantities import UNITS, Quantity

ATTACK = "attack"
_STATS = {
    "hp": "Hit points",
    "every": "Seconds per action",
    "attack": "Attack roll",
    "defence": "Defence",
    "damage": "Damage",
    "critical": "Critical chance",
    "critical_times": "Critical multiplier",
    "dodge": "Dodge",
    "mitigation": "Mitigation",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class FighterCard(Card):
    fighter: Fighter


def _share(value: Value) -> Exact:
    if not 0 <= (share := branching.number(value)) <= 1:
        raise problem("this is a share, from 0% to 100%", "write it with its sign, as in 15%")
    return share


def _roll(value: Value) -> Roll:
    """What an endless roll left out counts as the least that it could be."""
    roll = branching.roll_of(value)
    cases = [*roll.known(), *((part.low, w) for part, w in roll.rest if part.low > -math.inf)]
    limits.spend(100 * len(cases))
    return tuple((branching.number(amount), weight) for amount, weight in cases)


def _hit_points(value: Value) -> int:
    limits.HIT_POINTS.check(hp := branching.whole(value, 1))
    return hp


def _seconds(value: Value) -> Exact:
    seconds = Quantity.of(1, UNITS["s"]).amount_of(value) if isinstance(value, Quantity) else value
    if (gap := branching.number(seconds)) <= 0:
        raise problem("an action takes more than no time", "write every: 10")
    return gap


def _given(model: Model, scope: Scope, **readers: Callable[[Value], Value]) -> dict[str, Value]:
    """The values of those of the named formulas that were written."""
    nodes = {name: getattr(model, name) for name in readers}
    return {name: value_of(node, scope, readers[name]) for name, node in nodes.items() if node}


class AbilityEntry(Model):
    """Conditions (chance, hp_below, hp_at_most, once, uses, after, repeat) and effects."""

    title: Words | None = None
    text: Words | None = None
    chance: Formula | None = None
    hp_below: Formula | None = None
    hp_at_most: Formula | None = None
    once: Switch = False
    uses: Formula | None = None
    after: Name | None = None
    repeat: Switch = True
    damage: Formula | None = None
    times: Formula | None = None
    heal: Formula | None = None
    stun: Switch = False

    def compute(self, name: str, order: list[str], usual: Roll, hp: int, scope: Scope) -> Ability:
        given = _given(
            self,
            scope,
            chance=_share,
            uses=partial(branching.whole, least=0),
            damage=_roll,
            times=branching.number,
            heal=_roll,
        )
        if self.times and not (self.damage or usual):
            raise self.times.problem("there is no damage to multiply", "give the fighter damage:")
        given = {"damage": usual if self.times else (), "uses": 1 if self.once else None} | given
        marks = [
            value_of(node, scope, partial(_threshold, full=hp, below=node is self.hp_below))
            for node in (self.hp_below, self.hp_at_most)
            if node
        ]
        return Ability(
            label(self.title, scope, as_title(name)),
            stuns=self.stun,
            hp_at_most=min(marks, default=None),
            after=order.index(self.after) if self.after else None,
            may_repeat=self.repeat,
            **given,
        )


def _threshold(value: Value, full: int, below: bool) -> int:
    """The most hit points at which a condition holds. A percentage is of the fighter's own."""
    hp = branching.number(value) * (full if is_chance(value) else 1)
    return math.ceil(hp) - 1 if below else math.floor(hp)


class FighterKind(Kind):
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
    mitigation: Formula | None = None
    abilities: dict[Name, AbilityEntry] = Field({}, max_length=30)
    rotation: list[Name] = []
    idle: Formula | None = None

    def check(self) -> None:
        known = [*self.abilities, ATTACK]
        named = [*self.rotation, *(entry.after for entry in self.abilities.values() if entry.after)]
        Problems(
            Problem(f'there is no ability called "{name}"', suggest(name, known), name.place())
            for name in named
            if name not in known
        ).raise_errors()

    def evaluate(self, scope: Scope) -> Value:
        given = _given(
            self,
            scope,
            hp=_hit_points,
            every=_seconds,
            attack=_roll,
            defence=branching.number,
            damage=_roll,
            critical=_share,
            critical_times=branching.number,
            dodge=_share,
            mitigation=_share,
            idle=_share,
        )
        order, usual, word = [*self.abilities, ATTACK], given.pop("damage", ()), scope.locale.word
        abilities = [
            entry.compute(name, order, usual, given["hp"], scope)
            for name, entry in self.abilities.items()
        ]
        fighter = Fighter(
            label(self.title, scope, scope.subject),
            abilities=(*abilities, Ability(word("Attack" if usual else "Wait"), usual)),
            rotation=tuple(map(order.index, self.rotation)),
            **given,
        )
        nodes: dict[str, Node] = {name: node for name in _STATS if (node := getattr(self, name))}
        values = {name: evaluate(node, scope) for name, node in nodes.items()}
        notes = tuple(
            f"**{ability.title}**. {prose(entry.text, scope)}".strip()
            for ability, entry in zip(abilities, self.abilities.values(), strict=True)
        )
        return FighterCard(
            title=fighter.title,
            subtitle=label(self.subtitle, scope),
            text=prose(self.text, scope),
            stats=tuple((word(_STATS[name]), _stat(v, scope)) for name, v in values.items()),
            lists=(PickList(word("Abilities, in order"), None, notes),) if notes else (),
            fighter=fighter,
            fields=values,
        )


def _stat(value: Value, scope: Scope) -> str:
    """A stat as a card shows it: a long roll by its range, a share without idle zeros."""
    value = branching.definite(value)
    if is_chance(value):
        return text_of(value.value * 100, scope) + scope.locale.style.percent_sign
    if isinstance(value, Distribution) and not re.fullmatch(r"[\w!+\-]+", value.notation):
        return "–".join(text_of(end, scope) for end in statistics.bounds(value))
    return text_of(value, scope)
