"""The rules of a fight. The solver and the simulator both play from what is derived here."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice, product, repeat
from typing import NamedTuple, TypeAlias

from dicebook import limits
from dicebook.values.figures import Exact

Amounts: TypeAlias = tuple[tuple[Exact, int], ...]  # a roll: each amount, with its weight
Tracker: TypeAlias = Callable[[range], Iterable[int]]  # goes through a range, showing its progress

NO_ARMOUR: Amounts = ((0, 1),)
STALEMATE = "stalemate"
# A fight that is still going after this many actions for each fighter is a stalemate.
MOST_ACTIONS = 2000


class Ability(NamedTuple):
    """Used, with its `chance`, when its conditions hold and no earlier ability is used."""

    title: str
    damage: Amounts = ()
    times: Exact = 1
    heal: Amounts = ()
    stuns: bool = False
    chance: Exact = 1
    hp_at_most: int | None = None
    uses: int | None = None
    after: int | None = None
    may_repeat: bool = True


class Fighter(NamedTuple):
    """A fighter's stats. The last ability has no conditions, so there is always one to use.

    `rotation` and `idle` are the designer's guesses, which only the estimate reads. It
    `is_approximate` if a stat is inexact or an endless roll was cut off, and then it may have
    `endless_damage`.
    """

    title: str
    hp: int
    abilities: tuple[Ability, ...]
    every: Exact = 1
    dodge: Exact = 0
    mitigation: Exact = 0
    critical: Exact = 0
    critical_times: Exact = 2
    attack: Amounts = ()
    defence: Amounts = ()
    rotation: tuple[int, ...] = ()
    idle: Exact = 0
    is_approximate: bool = False
    endless_damage: bool = False
    armour: Amounts = NO_ARMOUR


class Side(NamedTuple):
    name: str
    fighters: tuple[Fighter, ...]
    focus: bool = True


class Fight(NamedTuple):
    """Two sides. The first acts first, in a round or within one second."""

    sides: tuple[Side, Side]
    in_rounds: bool = False

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return self.sides[0].fighters + self.sides[1].fighters

    def members(self, side: int) -> range:
        """The indexes of one side's fighters, in `fighters`."""
        first = len(self.sides[0].fighters)
        return range(first, len(self.fighters)) if side else range(first)

    def turns(self) -> Iterator[tuple[Exact, int]]:
        """Each action's time (in seconds, or its round) and whose it is."""
        gaps: list[Exact] = [1 if self.in_rounds else fighter.every for fighter in self.fighters]
        timers = []
        for index, gap in enumerate(gaps):
            times = accumulate(repeat(gap))
            timers.append(zip(times, repeat(index)))
        return islice(heapq.merge(*timers), MOST_ACTIONS * len(gaps))


class FightResult(NamedTuple):
    """How fights end, as weights that add up to `total`.

    `wins` has each side's and then stalemate's. `fallen` has, for each side, the weight of each
    number of fighters lost. `samples` is 0 for true odds, which are right within `bound`.
    """

    wins: list[int]
    lengths: list[tuple[Exact, int]]
    fallen: list[list[int]]
    total: int
    bound: float = 0.0
    samples: int = 0


def as_a_target(fighter: Fighter) -> Fighter:
    """With only the stats that a blow against it depends on."""
    hp, dodge, mitigation = fighter.hp, fighter.dodge, fighter.mitigation
    return Fighter("", hp, (), 1, dodge, mitigation, defence=fighter.defence, armour=fighter.armour)


def total_weight(roll: Amounts) -> int:
    return sum(weight for _, weight in roll)


def _require_few_pairs(roll: Amounts, against: Amounts) -> None:
    """Each amount of a roll is tried against each of the other's. A flat one makes no more work."""
    if len(against) > 1:
        limits.OPPOSED.check(len(roll) * len(against))


def chance_to_hit(attacker: Fighter, target: Fighter) -> Exact:
    """An attack roll, if there is one, must reach the defence; then the target may dodge."""
    attack, defence = attacker.attack, target.defence
    reaches: Exact = 1
    if attack and defence:
        _require_few_pairs(attack, defence)
        ways = sum(
            attack_weight * defence_weight
            for total, attack_weight in attack
            for needed, defence_weight in defence
            if total >= needed
        )
        reaches = Fraction(ways, total_weight(attack) * total_weight(defence))
    return reaches * (1 - target.dodge)


def damage_taken(amount: Exact, armour: Exact, target: Fighter) -> Exact:
    """The `armour` that was rolled comes off first, and mitigation takes its share of the rest."""
    return max(0, amount - armour) * (1 - target.mitigation)


def criticals(attacker: Fighter) -> tuple[tuple[Exact, Exact], ...]:
    """What a plain blow and a critical one are multiplied by, each with its chance."""
    return (1, 1 - attacker.critical), (attacker.critical_times, attacker.critical)


def _rounded(amount: Exact) -> int:
    return max(0, math.floor(amount + Fraction(1, 2)))


def _damages(amounts: list[Exact], factor: Exact, armour: Exact, target: Fighter) -> list[int]:
    """The rounded `damage_taken` of each amount times a factor, over one denominator for speed."""
    kept = 1 - target.mitigation
    slope, stopped = factor * kept, armour * kept
    unit = 2 * slope.denominator * stopped.denominator
    times, less = int(slope * unit), int(stopped * unit)
    return [(max(0, amount * times - less) + unit // 2) // unit for amount in amounts]


@lru_cache(maxsize=256)
def blows(attacker: Fighter, ability: int, target: Fighter) -> dict[tuple[int, bool], float]:
    """The chance of each blow: its damage, rounded once and half up, and whether it landed.

    An ability with no damage always lands.
    """
    used = attacker.abilities[ability]
    if not used.damage:
        return {(0, True): 1.0}
    lands = chance_to_hit(attacker, target)
    _require_few_pairs(used.damage, target.armour)
    amounts = [amount for amount, _ in used.damage]
    total = total_weight(used.damage) * total_weight(target.armour)
    found = {(0, False): float(1 - lands)}
    for (times, chance), (armour, ways) in product(criticals(attacker), target.armour):
        factor = max(0, used.times * times)
        share = float(lands * chance)
        damages = _damages(amounts, factor, armour, target)
        for damage, (_, weight) in zip(damages, used.damage, strict=True):
            blow = (min(damage, target.hp), True)
            found[blow] = found.get(blow, 0) + share * (weight * ways / total)
    return {blow: chance for blow, chance in found.items() if chance}


def healing(fighter: Fighter, ability: int) -> dict[int, float]:
    """The chance of each amount that an ability heals."""
    roll = fighter.abilities[ability].heal or ((0, 1),)
    total = total_weight(roll)
    found: dict[int, float] = {}
    for amount, weight in roll:
        healed = min(_rounded(amount), fighter.hp)
        found[healed] = found.get(healed, 0) + weight / total
    return found


class AbilityChoice(NamedTuple):
    """An ability that may be used, its chance, and the fighter's memory afterwards."""

    ability: int
    chance: float
    memory: int


class Policy(NamedTuple):
    """What a fighter does, as a state machine: `choices[memory][zone]`.

    A *memory* is the number of a state: the uses spent, and the last ability. The fight starts at
    memory 0. The *zone* is how many of `thresholds` the fighter's hit points exceed.
    """

    thresholds: list[int]
    choices: list[list[list[AbilityChoice]]]


# How often each limited ability has been used; and the last ability, if a condition depends on it.
_Memory: TypeAlias = tuple[tuple[int, ...], int | None]


@lru_cache(maxsize=64)
def policy(fighter: Fighter) -> Policy:
    """Find every memory that a fighter can reach, by a breadth-first search."""
    marks = {ability.hp_at_most for ability in fighter.abilities}
    thresholds = sorted(mark for mark in marks if mark is not None and 0 < mark < fighter.hp)
    memories: list[_Memory] = [((0,) * len(fighter.abilities), None)]
    numbers = {memories[0]: 0}
    choices = []
    for memory in memories:  # which grows as new ones are found
        limits.SITUATIONS.check(len(memories) * len(fighter.abilities) * len(marks) * 20)
        by_zone = []
        for hp in (*thresholds, fighter.hp):
            options = []
            for ability, chance, next_memory in _options(fighter, memory, hp):
                if next_memory not in numbers:
                    numbers[next_memory] = len(memories)
                    memories.append(next_memory)
                options.append(AbilityChoice(ability, float(chance), numbers[next_memory]))
            by_zone.append(options)
        choices.append(by_zone)
    return Policy(thresholds, choices)


def _options(fighter: Fighter, memory: _Memory, hp: int) -> Iterator[tuple[int, Exact, _Memory]]:
    """Each ability that may be used now, with its chance and the memory that it leaves."""
    spent, last = memory
    followed = {ability.after for ability in fighter.abilities}
    left: Exact = 1  # the chance that no earlier ability is used
    for index, ability in enumerate(fighter.abilities):
        if (
            left * ability.chance
            and (ability.hp_at_most is None or hp <= ability.hp_at_most)
            and (ability.uses is None or spent[index] < ability.uses)
            and (ability.after is None or ability.after == last)
            and (ability.may_repeat or index != last)
        ):
            now_spent = list(spent)
            if ability.uses is not None:
                now_spent[index] += 1
            is_remembered = index in followed or not ability.may_repeat
            next_memory = (tuple(now_spent), index if is_remembered else None)
            yield index, left * ability.chance, next_memory
            left *= 1 - ability.chance


def can_end(fight: Fight) -> bool:
    """Whether anyone has a way to hurt anyone."""
    return any(
        damage
        for side in (0, 1)
        for attacker in fight.sides[side].fighters
        for target in fight.sides[1 - side].fighters
        for ability in range(len(attacker.abilities))
        for damage, _ in blows(attacker, ability, target)
    )
