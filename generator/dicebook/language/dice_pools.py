"""Making pools from values, joining them, and reading them whether they are bound or not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import cast

from dicebook import costs, limits
from dicebook.budget import Budget
from dicebook.dice import odds, statistics, tails
from dicebook.dice.bound_pools import BoundPool
from dicebook.dice.distribution import Distribution, die, extent
from dicebook.dice.faces import Die, Face
from dicebook.dice.pools import UNKNOWN_DIE, Pool, is_die
from dicebook.dice.readings import AllFaces, Count, Reading, Total
from dicebook.dice.tails import Tail, UndecidedError
from dicebook.language import expect
from dicebook.language.branching import flat_map, for_each_branch, is_outcome
from dicebook.language.totals import distribution_of, total_of
from dicebook.language.values import Dice, Mixture, PendingLet, Roll, Value
from dicebook.problems import problem
from dicebook.values.figures import NUMBERS, Number
from dicebook.values.ranges import Range


def read(dice: Dice, reading: Reading, budget: Budget) -> Value:
    return dice.read(reading) if isinstance(dice, BoundPool) else odds.read(dice, reading, budget)


def any_count(dice: Dice, budget: Budget) -> Value:
    """From none of the dice to all, for a count of faces that an endless roll left open."""
    every = distribution_of(read(dice, Count(), budget), budget)
    if not statistics.is_numbers(every):
        raise UndecidedError
    return tails.either(tails.as_tail(0), extent(every))


def die_of(sides: Value, budget: Budget) -> Distribution[Number | str]:
    """A die from its number of sides, or from a list of its faces."""
    if not isinstance(sides, tuple | Range):
        count = expect.whole(sides)
        if count < 1:
            raise problem(f"a die cannot have {count} sides", "a die has 1 side or more")
        return die(count)
    listed: list[Value] = []
    for face in sides if isinstance(sides, tuple) else (sides,):
        listed += expect.items(face) if isinstance(face, Range) else [face]
        limits.ITEMS.check(len(listed))
    if not listed:
        raise problem("a die needs at least one face", "list them, as in d{0, 0, 1, 2}")
    budget.spend(costs.ITEM * len(listed))
    return Distribution.tally(((_face(face), 1) for face in listed), len(listed))


def _face(value: Value) -> Number | str:
    if not isinstance(value, (*NUMBERS, str)):
        raise expect.wrong_kind("a number or a label as a face", value)
    return value


def pool_of(count: Value, one: Roll, budget: Budget) -> Pool:
    """So many of one die, where their number may be rolled."""
    number = total_of(count, budget)
    if not (isinstance(number, (Distribution, Tail)) or is_outcome(number)):
        raise expect.wrong_kind("a number of dice", number)
    return Pool.of(number, one, budget)


def pool_of_totals(values: Sequence[Value], budget: Budget) -> Pool:
    """A pool with one die for each value."""
    dice = Counter((distribution_of(value, budget), _thrown(value, budget)) for value in values)
    pools = [Pool.of(count, one, budget, original) for (one, original), count in dice.items()]
    return Pool.joined(pools, budget)


def _thrown(value: Value, budget: Budget) -> Die | None:
    """What rerolling a bound total would throw. Any other value is its own die."""
    if not isinstance(value, BoundPool):
        return None
    total = odds.read(value.seen.pool.keep(*value.keeps), Total(), budget)
    return total if is_die(total) and not total.tails else UNKNOWN_DIE


def joined(values: Sequence[Value], budget: Budget) -> Value:
    """The dice of several pools, as one pool."""
    for index, value in enumerate(values):

        def instead(other: Value, at: int = index) -> Value:
            return joined([*values[:at], other, *values[at + 1 :]], budget)

        if isinstance(value, Mixture | PendingLet):
            return for_each_branch(value, instead, budget, costs.POOL)
        if isinstance(value, BoundPool):
            return instead(Pool.showing(faces_of(value), _like_die(value.seen.pool)))
        if isinstance(value, Pool) and value.drops_dice:  # only the dice that were kept join
            return flat_map(value, instead, budget, costs.POOL)
        expect.dice(value)
    return Pool.joined([value for value in values if isinstance(value, Pool)], budget)


def _like_die(pool: Pool) -> Die:
    """The die that rerolling any of a pool's dice would throw, if they are all alike."""
    dice = {group.fresh for group in pool.groups}
    is_plain = not any(group.explosion or group.die.tails for group in pool.groups)
    return dice.pop() if len(dice) == 1 and is_plain else UNKNOWN_DIE


def like_die(dice: BoundPool) -> Die | None:
    found = _like_die(dice.seen.pool)
    return None if found is UNKNOWN_DIE else found


def faces_of(dice: BoundPool) -> list[tuple[Face, int]]:
    """A bound pool's dice as they lie: each face, highest first, with how many show it."""
    shown = dice.read(AllFaces())
    if not isinstance(shown, tuple):
        raise UndecidedError
    return cast("list[tuple[Face, int]]", list(shown))
