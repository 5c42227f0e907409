"""A pool that has been rolled once and may be read many times.

Nothing is known about a held pool until a rule reads it. A reading that is not yet known stops
the rule; the rolls are split by that reading, and the rule starts again for each answer. So a
rule runs once for each combination of the things that it really looks at.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import lcm

from dicebook.dice import odds
from dicebook.dice.distribution import or_unknown
from dicebook.dice.pools import FixedPool, KeepDrop, Pool
from dicebook.dice.readings import Reading
from dicebook.dice.tails import Tail
from dicebook.values import Value


class _UnreadError(Exception):
    def __init__(self, roll: object, reading: Reading) -> None:
        self.roll, self.reading = roll, reading


@dataclass(frozen=True, eq=False, slots=True)
class BoundPool:
    """Some dice of one roll of `pool`, and what has been read from that roll so far."""

    pool: Pool
    roll: object
    known: dict[Reading, Value]
    cuts: tuple[KeepDrop, ...] = ()

    def cut(self, *cuts: KeepDrop) -> BoundPool:
        return BoundPool(self.pool, self.roll, self.known, self.cuts + cuts)

    def read(self, reading: Reading) -> Value:
        reading = reading.after(self.cuts)
        try:
            return self.known[reading]
        except KeyError:
            raise _UnreadError(self.roll, reading) from None

    def released(self) -> Pool | None:
        """These dice as a pool of their own: the rolls that agree with what has been read.

        None for dice that explode or whose number is rolled, once something has been read.
        """
        if not self.known:
            return self.pool.cut(*self.cuts)
        (hand, _), *others = self.pool.hands
        if others or hand.is_endless or any(group.explosion for group in hand.groups):
            return None
        given = dict(hand.given) | {r.after(hand.cuts): value for r, value in self.known.items()}
        return Pool(
            ((FixedPool(hand.groups, hand.cuts + self.cuts, 0.0, tuple(given.items())), 1),)
        )


def branch_on_pool(
    pool: Pool, rule: Callable[[BoundPool], Value]
) -> tuple[list[tuple[Value, int]], int]:
    """The rule's result for each kind of roll, with its weight; and the total weight."""
    roll = object()
    results: list[tuple[Value, int, int]] = []
    pending: list[tuple[dict[Reading, Value], int, int]] = [({}, 1, 1)]
    one_reading = True
    while pending:
        known, weight, total = pending.pop()
        held = BoundPool(pool, roll, known)
        try:
            is_rest = any(type(value) is Tail for value in known.values())
            results.append((or_unknown(rule, held) if is_rest else rule(held), weight, total))
        except _UnreadError as unread:
            if unread.roll is not roll:
                raise
            if one_reading and not known:
                single = odds.read(pool, unread.reading)
                pending += [({unread.reading: v}, w, single.total) for v, w in single.cases()][::-1]
            elif one_reading and pool.is_endless:
                # One reading alone leaves out a different rest than several do: start again.
                one_reading, results, pending = False, [], [({}, 1, 1)]
            else:
                groups, total = odds.read_after(pool, tuple(known), (unread.reading,))
                answers = groups[tuple(known.values())].items()
                pending += [({**known, unread.reading: v}, w, total) for (v,), w in answers]
    common = lcm(*{total for _, _, total in results})
    return [(result, weight * (common // total)) for result, weight, total in results], common
