"""The estimate that designers make by hand, from average damage."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from dicebook.combat.rules import (
    NO_ARMOUR,
    Amounts,
    Fight,
    Fighter,
    chance_to_hit,
    criticals,
    damage_taken,
    total_weight,
)
from dicebook.values.figures import Exact


class Estimate(NamedTuple):
    """One fighter against the other side. In a fight of rounds, a round counts as a second.

    The figures of winning are the whole side's, and None if it does no damage. The largest hit is
    None if there is none.
    """

    base_per_turn: Exact
    base_per_second: Exact
    average_per_second: Exact
    effective_per_second: Exact
    effective_per_turn: Exact
    hp_to_beat: Exact
    time_to_win: Exact | None
    turns_to_win: Exact | None
    largest_hit: Exact | None
    volatility: Exact | None


def estimates(fight: Fight) -> list[Estimate]:
    """An estimate for each fighter, in order."""
    found = []
    for side, other in (fight.sides, fight.sides[::-1]):
        foes = other.fighters
        gaps = [Fraction(1 if fight.in_rounds else fighter.every) for fighter in side.fighters]
        damages = [_effective_damage(fighter, foes) for fighter in side.fighters]
        side_per_second = sum(damage / gap for damage, gap in zip(damages, gaps, strict=True))
        hp = sum(map(_hp_with_healing, foes))
        time = Fraction(hp) / side_per_second if side_per_second else None
        for fighter, gap, damage in zip(side.fighters, gaps, damages, strict=True):
            base = _expected(fighter, len(fighter.abilities) - 1)
            largest = None if fighter.endless_damage else _largest_hit(fighter, foes)
            volatility = Fraction(largest) / damage if damage and largest is not None else None
            found.append(
                Estimate(
                    base_per_turn=base,
                    base_per_second=base / gap,
                    average_per_second=_average(fighter) / gap,
                    effective_per_second=damage / gap,
                    effective_per_turn=damage,
                    hp_to_beat=hp,
                    time_to_win=time,
                    turns_to_win=time and time / gap,
                    largest_hit=largest,
                    volatility=volatility,
                )
            )
    return found


def estimated_chance(own: Exact | None, other: Exact | None) -> Exact:
    """The ratio of times to win that is often taken for a chance. It is not one."""
    if own is None or other is None:
        return int(own is not None)
    return Fraction(other) / (own + other)


def _mean(roll: Amounts) -> Exact:
    if not roll:
        return 0
    return Fraction(sum(amount * weight for amount, weight in roll), total_weight(roll))


def _expected(fighter: Fighter, ability: int) -> Exact:
    """An ability's mean damage, with criticals, before the foe's defences."""
    used = fighter.abilities[ability]
    critical_bonus = fighter.critical * (fighter.critical_times - 1)
    return _mean(used.damage) * used.times * (1 + critical_bonus)


def _expected_against(foe: Fighter, fighter: Fighter, ability: int) -> Exact:
    """An ability's mean damage, after the foe's armour and mitigation."""
    if foe.armour == NO_ARMOUR:
        return _expected(fighter, ability) * (1 - foe.mitigation)
    # Armour stops the whole of a weak blow, so it cannot be taken off an average.
    used = fighter.abilities[ability]
    expected: Exact = 0
    for times, chance in criticals(fighter):
        factor = used.times * times
        taken = [
            (damage_taken(amount * factor, armour, foe), weight * ways)
            for amount, weight in used.damage
            for armour, ways in foe.armour
        ]
        expected += chance * _mean(tuple(taken))
    return expected


def _average(fighter: Fighter, expected: Callable[[Fighter, int], Exact] = _expected) -> Exact:
    """The mean damage of a turn, over the fighter's rotation and idle turns."""
    rotation = fighter.rotation or (len(fighter.abilities) - 1,)
    total = sum(expected(fighter, ability) for ability in rotation)
    return Fraction(total) / len(rotation) * (1 - fighter.idle)


def _effective_damage(fighter: Fighter, foes: tuple[Fighter, ...]) -> Exact:
    """The mean damage of a turn after misses and defences, averaged over the foes."""
    total: Exact = 0
    for foe in foes:
        on_a_hit = _average(fighter, partial(_expected_against, foe))
        total += max(0, on_a_hit) * chance_to_hit(fighter, foe)
    return Fraction(total) / len(foes)


def _hp_with_healing(fighter: Fighter) -> Exact:
    heals = [_mean(ability.heal) * (ability.uses or 0) for ability in fighter.abilities]
    return fighter.hp + sum(heals)


def _largest_hit(fighter: Fighter, foes: tuple[Fighter, ...]) -> Exact:
    attacks = [ability for ability in fighter.abilities if ability.damage]
    top = max((max(attack.damage)[0] * attack.times for attack in attacks), default=0)
    critical = max(1, fighter.critical_times) if fighter.critical else 1
    return max(damage_taken(top * critical, min(foe.armour)[0], foe) for foe in foes)
