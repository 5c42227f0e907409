"""A pool that has been rolled once and may be read many times, by lazy case splitting.

Nothing is known about a bound pool until a rule reads it. A reading that is not yet known stops
the rule; the rolls are split by that reading, and the rule starts again for each answer. So a
rule runs once for each combination of the things that it really looks at.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeVar

from dicebook.budget import Budget
from dicebook.dice import odds, statistics, tails
from dicebook.dice.distribution import extent
from dicebook.dice.pools import KeepDrop, Pool
from dicebook.dice.readings import Answer, Reading
from dicebook.dice.tails import UNKNOWN, Tail, UndecidedError

Result = TypeVar("Result")


class UnreadError(Exception):
    """A rule asked for a reading by which its roll has not been split yet."""

    def __init__(self, roll: object, reading: Reading) -> None:
        self.roll, self.reading = roll, reading


class Observation(NamedTuple):
    """The rolls of `pool` that give the `known` answers, which come up `weight` times in `total`.

    `is_rough` says that the first answer was read alone, from an endless pool. That is quick and
    often exact, but it leaves out a different tail than several readings together do.
    """

    pool: Pool
    known: Mapping[Reading, Answer]
    weight: int = 1
    total: int = 1
    is_rough: bool = False


class BoundPool:
    """Some dice of one roll, which `roll` tells apart from all others, and what was seen of it."""

    __slots__ = ("keeps", "roll", "seen")

    def __init__(self, roll: object, seen: Observation, keeps: tuple[KeepDrop, ...] = ()) -> None:
        self.roll, self.seen, self.keeps = roll, seen, keeps

    def keep(self, *keeps: KeepDrop) -> BoundPool:
        return BoundPool(self.roll, self.seen, self.keeps + keeps)

    def read(self, reading: Reading) -> Answer:
        reading = reading.after(self.keeps)
        if (answer := self.seen.known.get(reading)) is None:
            raise UnreadError(self.roll, reading)
        return answer


def branch_on_pool(
    start: Observation, rule: Callable[[BoundPool], Result], budget: Budget
) -> tuple[list[tuple[Result | Tail, int]], int]:
    """The rule's result for each kind of roll within `start`, with its weight; and their total."""
    roll, pending, may_read_alone = object(), [start], not start.known
    results: list[tuple[Result | Tail, Observation]] = []
    while pending:
        seen = pending.pop()
        try:
            results.append((rule(BoundPool(roll, seen)), seen))
        except UndecidedError:
            results.append((UNKNOWN, seen))
        except UnreadError as unread:
            if unread.roll is not roll:
                raise
            if may_read_alone and not seen.known:
                pending += reversed(_split_alone(seen.pool, unread.reading, budget))
            elif may_read_alone and seen.is_rough:
                may_read_alone, results, pending = False, [], [start]  # so that all tails agree
            elif seen.is_rough:
                pending += _split_roughly(seen, unread.reading, budget)
            else:
                pending += _split(seen, unread.reading, budget)
    common = lcm(*{seen.total for _, seen in results})
    cases = [(result, seen.weight * (common // seen.total)) for result, seen in results]
    return cases, sum(weight for _, weight in cases)


def _split_alone(pool: Pool, reading: Reading, budget: Budget) -> list[Observation]:
    roll, is_rough = odds.read(pool, reading, budget), pool.is_endless
    return [Observation(pool, {reading: a}, w, roll.total, is_rough) for a, w in roll.cases()]


def _split(seen: Observation, reading: Reading, budget: Budget) -> list[Observation]:
    groups, total = odds.read_after(seen.pool, tuple(seen.known), reading, budget)
    earlier = tuple(seen.known.values())
    return [
        Observation(seen.pool, {**seen.known, reading: answer}, weight, total, seen.is_rough)
        for answer, weight in (groups.get(earlier, ()) if seen.is_rough else groups[earlier])
    ]


def _split_roughly(seen: Observation, reading: Reading, budget: Budget) -> list[Observation]:
    """Split rolls that were first read alone, when it is too late to start again.

    Each answer gets the chance that it surely has, and the negligible rest could be any answer.
    """
    first, first_answer = next(iter(seen.known.items()))
    alone = odds.read(seen.pool, first, budget)
    # Rolls with the first answer may also hide in that reading's tail, and are then not in `seen`.
    hidden = sum(w for tail, w in alone.tails if _may_hold(tail, first_answer))
    parts, left = [], Fraction(seen.weight, seen.total)
    for part in _split(seen, reading, budget):
        sure = Fraction(part.weight, part.total) - Fraction(hidden, alone.total)
        if sure > 0 and not (hidden and isinstance(part.known[reading], Tail)):
            parts.append(part._replace(weight=sure.numerator, total=sure.denominator))
            left -= sure
    if left:
        roll = odds.read(seen.pool, reading, budget)
        anything: Answer = UNKNOWN
        if statistics.is_numbers(roll):
            anything = tails.tidied(tails.given_rare_event(extent(roll), left))
        known = {**seen.known, reading: anything}
        parts.append(Observation(seen.pool, known, left.numerator, left.denominator, True))
    return parts


def _may_hold(tail: Tail, answer: Answer) -> bool:
    return not isinstance(answer, int | Fraction) or tail.low <= answer <= tail.high
