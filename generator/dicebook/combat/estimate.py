"""The estimate that designers make by hand, from average damage."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from dicebook.combat.rules import Amounts, Fight, Fighter, chance_to_hit, criticals, damage_taken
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
        turns = [_effective(fighter, foes) for fighter in side.fighters]
        together = sum(turn / gap for turn, gap in zip(turns, gaps, strict=True))
        hp = sum(map(_hp_with_healing, foes))
        time = Fraction(hp) / together if together else None
        for fighter, gap, turn in zip(side.fighters, gaps, turns, strict=True):
            base = _expected(fighter, len(fighter.abilities) - 1)
            largest = None if fighter.endless_damage else _largest(fighter, foes)
            found.append(
                Estimate(
                    base_per_turn=base,
                    base_per_second=base / gap,
                    average_per_second=_average(fighter) / gap,
                    effective_per_second=turn / gap,
                    effective_per_turn=turn,
                    hp_to_beat=hp,
                    time_to_win=time,
                    turns_to_win=time and time / gap,
                    largest_hit=largest,
                    volatility=Fraction(largest) / turn if turn and largest is not None else None,
                )
            )
    return found


def estimated_chance(own: Exact | None, other: Exact | None) -> Exact:
    """The ratio of times to win that is often taken for a chance. It is not one."""
    if own is None or other is None:
        return int(own is not None)
    return Fraction(other) / (own + other)


def _mean(roll: Amounts) -> Exact:
    total = sum(weight for _, weight in roll)
    return Fraction(sum(amount * weight for amount, weight in roll), total) if roll else 0


def _expected(fighter: Fighter, ability: int) -> Exact:
    used = fighter.abilities[ability]
    return _mean(used.damage) * used.times * (1 + fighter.critical * (fighter.critical_times - 1))


def _expected_against(foe: Fighter, fighter: Fighter, ability: int) -> Exact:
    """Armour stops the whole of a weak blow, so it cannot be taken off an average."""
    if not foe.armour:
        return _expected(fighter, ability) * (1 - foe.mitigation)
    used = fighter.abilities[ability]
    return sum(
        chance
        * _mean(tuple((damage_taken(n * used.times * times, foe), w) for n, w in used.damage))
        for times, chance in criticals(fighter)
    )


def _average(fighter: Fighter, expected: Callable[[Fighter, int], Exact] = _expected) -> Exact:
    rotation = fighter.rotation or (len(fighter.abilities) - 1,)
    total = sum(expected(fighter, ability) for ability in rotation)
    return Fraction(total) / len(rotation) * (1 - fighter.idle)


def _effective(fighter: Fighter, foes: tuple[Fighter, ...]) -> Exact:
    dealt = (
        max(0, _average(fighter, partial(_expected_against, foe))) * chance_to_hit(fighter, foe)
        for foe in foes
    )
    return Fraction(sum(dealt)) / len(foes)


def _hp_with_healing(fighter: Fighter) -> Exact:
    return fighter.hp + sum(_mean(a.heal) * (a.uses or 0) for a in fighter.abilities)


def _largest(fighter: Fighter, foes: tuple[Fighter, ...]) -> Exact:
    top = max((max(a.damage)[0] * a.times for a in fighter.abilities if a.damage), default=0)
    critical = max(1, fighter.critical_times) if fighter.critical else 1
    return max(damage_taken(top * critical, foe) for foe in foes)
