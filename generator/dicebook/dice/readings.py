"""The things that can be read from a pool.

A reading goes through the kept dice from the highest face to the lowest, starting from `start`
and taking one `step` for each face that shows. That is all the general walk needs to know.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from dicebook.dice.faces import FaceTest
from dicebook.dice.pools import KeepDrop
from dicebook.dice.tails import Tail, between
from dicebook.problems import problem
from dicebook.values import Value


@dataclass(frozen=True, slots=True)
class Reading:
    cuts: tuple[KeepDrop, ...] = ()

    start: ClassVar[Value] = 0

    def after(self, cuts: tuple[KeepDrop, ...]) -> Reading:
        """The same reading, of the dice that `cuts` leave."""
        return replace(self, cuts=cuts + self.cuts) if cuts else self

    def step(self, state: Value, face: Value, number: int) -> Value:
        raise NotImplementedError

    def with_higher_dice(self, value: Value, dice: Sequence[Value], rest: Tail, kept: int) -> Value:
        """What `value` may really be, when dice read as `rest.low` may have been higher.

        `dice` are the faces that the pool can show, and `kept` is how many dice are read.
        """
        raise NotImplementedError

    def with_more_dice(
        self, value: Value, dice: Sequence[Value], more: float, kept: float
    ) -> Value:
        """What `value` may really be, when the pool may have had `more` dice.

        `kept` is infinite unless the cuts keep a fixed number of them.
        """
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Score(Reading):
    """A sum of something for each die."""

    def score(self, face: Value) -> Value:
        raise NotImplementedError

    def step(self, state: Value, face: Value, number: int) -> Value:
        return state + self.score(face) * number

    def with_more_dice(
        self, value: Value, dice: Sequence[Value], more: float, kept: float
    ) -> Value:
        scores = [self.score(face) for face in dice]
        low, high = min(scores), max(scores)
        if kept < math.inf:
            return between(kept * low, kept * high)
        size = more * max(abs(low), abs(high))
        return value + between(-math.inf if low < 0 else 0, math.inf if high > 0 else 0, size)


@dataclass(frozen=True, slots=True)
class Total(Score):
    def score(self, face: Value) -> Value:
        if isinstance(face, str | tuple):
            raise problem("labels cannot be added up", 'count them: count(pool, "label")')
        return face

    def with_higher_dice(self, value: Value, dice: Sequence[Value], rest: Tail, kept: int) -> Value:
        if not kept or value < rest.low + (kept - 1) * min(dice):
            return value  # too low to have included such a die
        return Tail(value, math.inf, float(abs(value)) + kept * rest.size)


@dataclass(frozen=True, slots=True)
class Count(Score):
    """Dice that are a `hit`, less those that are a `miss`."""

    hit: FaceTest | None = None
    miss: FaceTest | None = None

    def score(self, face: Value) -> Value:
        if isinstance(face, Tail):
            if not self._is_steady_from(face.low):
                return between(-1 if self.miss else 0, 1)
            face = face.low
        return int(self.hit is None or self.hit(face)) - bool(self.miss and self.miss(face))

    def _is_steady_from(self, face: Value) -> bool:
        return all(test.is_steady_from(face) for test in (self.hit, self.miss) if test)

    def with_higher_dice(self, value: Value, dice: Sequence[Value], rest: Tail, kept: int) -> Value:
        return value if self._is_steady_from(rest.low) else between(-kept if self.miss else 0, kept)


@dataclass(frozen=True, slots=True)
class LargestSet(Reading):
    """How many dice show the commonest face."""

    def step(self, state: Value, face: Value, number: int) -> Value:
        return max(state, number)

    def with_higher_dice(self, value: Value, dice: Sequence[Value], rest: Tail, kept: int) -> Value:
        return between(min(1, kept), kept)

    def with_more_dice(
        self, value: Value, dice: Sequence[Value], more: float, kept: float
    ) -> Value:
        if kept < math.inf:
            return between(min(1, kept), kept)
        return value + Tail(0, math.inf, more)


@dataclass(frozen=True, slots=True)
class AllFaces(Reading):
    """Every face that shows, highest first, each with how many dice show it."""

    start: ClassVar[Value] = ()

    def step(self, state: Value, face: Value, number: int) -> Value:
        return (*state, (face, number))

    def with_higher_dice(self, value: Value, dice: Sequence[Value], rest: Tail, kept: int) -> Value:
        return between(-math.inf, math.inf)

    def with_more_dice(
        self, value: Value, dice: Sequence[Value], more: float, kept: float
    ) -> Value:
        return between(-math.inf, math.inf)
