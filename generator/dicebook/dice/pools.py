"""Dice rolled together and not yet added up."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from dicebook import limits
from dicebook.dice.distribution import Cases, Distribution
from dicebook.dice.faces import Explosion
from dicebook.dice.tails import Tail
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.records import Label

_FACES = {int, Fraction, str, Label}


class KeepDrop(NamedTuple):
    """Keep or drop dice by rank: kh, kl, dh and dl as in notation, and "middle"."""

    kind: str
    number: int = 1


def ranks(cuts: Iterable[KeepDrop], size: int) -> range:
    """Which of `size` dice are left after the cuts. The highest die has rank 0.

    >>> ranks([KeepDrop("dl", 3), KeepDrop("dh", 3)], 9)
    range(3, 6)
    """
    kept = range(size)
    for kind, number in cuts:
        if kind == "middle":
            if len(kept) % 2 == 0:
                raise problem(
                    f"a pool of {len(kept)} dice has no middle die",
                    "roll an odd number of dice, or name the die with rank(pool, 2)",
                )
            kept = kept[len(kept) // 2 :][:1]
        else:
            at = number if kind in ("kh", "dh") else max(0, len(kept) - number)
            kept = kept[:at] if kind in ("kh", "dl") else kept[at:]
    return kept


class Group(NamedTuple):
    """Like dice. With a `explosion`, some faces add another die to the pool."""

    number: int
    die: Distribution
    explosion: Explosion | None = None


class FixedPool(NamedTuple):
    """A pool of a definite size.

    With `more`, it is the rest of an endless pool: it has an unknown number of further dice
    like its last group's, and `more` bounds the root mean square of that number.
    With `given`, it is only the rolls in which those readings of all its dice gave those values.
    """

    groups: tuple[Group, ...]
    cuts: tuple[KeepDrop, ...] = ()
    more: float = 0.0
    given: tuple[tuple[Value, Value], ...] = ()

    @property
    def size(self) -> int:
        return sum(group.number for group in self.groups)

    @property
    def is_endless(self) -> bool:
        return bool(self.more) or any(
            die.rest or (explosion and explosion.depth is None) for _, die, explosion in self.groups
        )


@dataclass(frozen=True, slots=True)
class Pool:
    """One of several hands, picked by weight: several when the number of dice is rolled."""

    hands: tuple[tuple[FixedPool, int], ...]
    notation: str = field(default="", compare=False)

    @classmethod
    def of(cls, count: Value, die: Distribution) -> Pool:
        """`count` like dice, where `count` is a whole number or a roll of them."""
        if die.uncertainty or (isinstance(count, Distribution) and count.uncertainty):
            raise problem(
                "a fight cannot be used as a die", "work with its chance: chance(duel == …)"
            )
        if not _FACES.issuperset(map(type, die.outcomes)):
            raise problem(
                "a die's faces are exact numbers or labels", "round them, or drop the unit"
            )
        if not isinstance(count, Distribution):
            return cls(((_hand(count, die), 1),))
        limits.spend(20 * len(count.outcomes))
        return cls(tuple((_hand(number, die), weight) for number, weight in count.cases()))

    @classmethod
    def showing(cls, faces: Cases) -> Pool:
        """Dice already on the table: each face, with how many show it."""
        groups = tuple(Group(number, Distribution.constant(face)) for face, number in faces)
        return cls(((FixedPool(groups), 1),))

    @classmethod
    def either(cls, cases: Sequence[tuple[Pool, int]]) -> Pool:
        """One of several pools, picked by weight."""
        common = math.lcm(*(pool.total for pool, _ in cases))
        hands: dict[FixedPool, int] = {}
        for pool, weight in cases:
            for hand, share in pool.hands:
                hands[hand] = hands.get(hand, 0) + share * weight * (common // pool.total)
        return cls(tuple(hands.items()))

    @classmethod
    def joined(cls, pools: Sequence[Pool]) -> Pool:
        """All the dice of several uncut pools, together."""
        limits.spend(30 * len(pools) * math.prod(len(pool.hands) for pool in pools))
        hands = []
        for picked in product(*(pool.hands for pool in pools)):
            if any(hand.more for hand, _ in picked):
                raise problem(
                    "a pool whose size may grow for ever cannot join another",
                    "cap the number of dice with min(…)",
                )
            groups = tuple(group for hand, _ in picked for group in hand.groups)
            hands.append((FixedPool(groups), math.prod(weight for _, weight in picked)))
        return cls(tuple(hands))

    @property
    def total(self) -> int:
        return sum(weight for _, weight in self.hands)

    @property
    def is_cut(self) -> bool:
        """Whether the pool is something less than all its dice, freely rolled."""
        return any(hand.cuts or hand.given for hand, _ in self.hands)

    @property
    def is_endless(self) -> bool:
        return any(hand.is_endless for hand, _ in self.hands)

    def cut(self, *cuts: KeepDrop) -> Pool:
        return Pool(tuple((h._replace(cuts=h.cuts + cuts), w) for h, w in self.hands))

    def change(self, change: Callable[[Group], Group]) -> Pool:
        """The pool with every group of dice changed."""
        return Pool(
            tuple(
                (hand._replace(groups=tuple(map(change, hand.groups))), w) for hand, w in self.hands
            )
        )


def _hand(count: Value, die: Distribution) -> FixedPool:
    more = 0.0
    if isinstance(count, Tail):
        count, more = count.low, count.size
    if not isinstance(count, int) or count < 0:
        raise problem(
            "the number of dice must be a whole number, 0 or more",
            "round it with floor(…), or keep it from going negative with max(…, 0)",
        )
    limits.DICE.check(count)
    return FixedPool((Group(count, die),), (), more)
