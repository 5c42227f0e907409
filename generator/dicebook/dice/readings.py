"""The things that can be read from a pool, each as a fold over its faces.

A reading goes through the kept dice from the highest face to the lowest, starting from `start`
and taking one `step` for each face that shows. That is all the general walk needs to know. Two
more methods bound its value in the tail of an endless pool.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self, TypeAlias

from dicebook.budget import Budget
from dicebook.dice import tails
from dicebook.dice.distribution import Distribution, Outcome, extent
from dicebook.dice.faces import Die, Face, FaceTest
from dicebook.dice.pools import KeepDrop
from dicebook.dice.tails import UNKNOWN, End, Tail
from dicebook.problems import problem
from dicebook.values.figures import NUMBERS, Exact

Answer: TypeAlias = "Outcome | Tail"


class HigherDice(NamedTuple):
    """Some of `number` dice were read as the low end of their `tail`, and may show more.

    `any_die` has every face in the pool, and `kept` the ranks that are read.
    """

    tail: Tail
    number: int
    any_die: Die
    kept: range


class MoreDice(NamedTuple):
    """The pool has `number` further dice, all like `die` if that is known.

    `any_die` has every face in the pool. `kept` is how many dice are read, now and at most. With
    `all_kept`, each further die is simply one more that is read.
    """

    number: Tail
    die: Die | None
    any_die: Die
    kept: tuple[int, End]
    all_kept: bool


@dataclass(frozen=True, slots=True)
class Reading:
    keeps: tuple[KeepDrop, ...] = ()

    start: ClassVar[Outcome] = 0

    def after(self, keeps: tuple[KeepDrop, ...]) -> Self:
        """The same reading, of the dice that `keeps` leave."""
        return replace(self, keeps=keeps + self.keeps) if keeps else self

    def step(self, state: Outcome, face: Face, number: int) -> Outcome:
        raise NotImplementedError

    def with_higher_dice(self, value: Answer, higher: HigherDice, budget: Budget) -> Answer:
        """What `value` may really be. Unless a reading knows better, it may be anything."""
        return UNKNOWN

    def with_more_dice(self, value: Answer, more: MoreDice, budget: Budget) -> Answer:
        """What `value` may really be. Unless a reading knows better, it may be anything."""
        return UNKNOWN


@dataclass(frozen=True, slots=True)
class Score(Reading):
    """A sum of something for each die."""

    def score(self, face: Face) -> Exact:
        raise NotImplementedError

    def score_tail(self, tail: Tail) -> Exact | Tail:
        raise NotImplementedError

    def scores(self, die: Die, budget: Budget) -> Distribution[Exact]:
        """What one die scores."""

        def scored(face: Face | Tail) -> Exact | Tail:
            return self.score_tail(face) if isinstance(face, Tail) else self.score(face)

        return budget.remembered(("scores", die, self), lambda: die.map(scored, budget))

    def step(self, state: Outcome, face: Face, number: int) -> Outcome:
        assert isinstance(state, NUMBERS)
        return state + self.score(face) * number

    def with_more_dice(self, value: Answer, more: MoreDice, budget: Budget) -> Answer:
        assert isinstance(value, (*NUMBERS, Tail))
        any_score, (kept, most_kept) = extent(self.scores(more.any_die, budget)), more.kept
        if not isinstance(most_kept, float):
            dice = Tail(kept, most_kept, float(most_kept), 0)
            return tails.multiply(any_score.loosened(), dice)
        own = extent(self.scores(more.die, budget)) if more.die else any_score.loosened()
        scored = tails.multiply(more.number, tails.tidied(own), independent=True)
        if more.all_kept:
            return tails.add(value, scored)
        # A further die may instead bring back one that was dropped, or nothing at all.
        any_gain = tails.as_tail(tails.either(any_score, tails.as_tail(0)))
        gain, sure = tails.as_tail(tails.multiply(more.number, any_gain)), tails.as_tail(scored)
        gain = replace(
            gain.loosened(),
            low_reached=sure.low_reached and sure.low == -math.inf,
            high_reached=sure.high_reached and sure.high == math.inf,
        )
        return tails.add(value, gain)


@dataclass(frozen=True, slots=True)
class Total(Score):
    def score(self, face: Face) -> Exact:
        if isinstance(face, str):
            raise problem("labels cannot be added up", 'count them: count(pool, "label")')
        return face

    def score_tail(self, tail: Tail) -> Exact | Tail:
        return tail

    def with_higher_dice(self, value: Answer, higher: HigherDice, budget: Budget) -> Answer:
        assert isinstance(value, NUMBERS)
        tail, number, any_die, kept = higher
        least = extent(self.scores(any_die, budget)).low
        if not kept or value < tail.low + (len(kept) - 1) * least:
            return value  # too low to have included such a die
        assert not isinstance(tail.low, float)
        excess = tails.as_tail(tails.multiply(tails.add(tail, -tail.low), number)).loosened()
        # Dropping the highest dice may drop every one that can grow.
        grows = tail.high_reached and tail.high == math.inf and number > kept.start
        return tails.add(value, replace(excess, high_reached=grows))


@dataclass(frozen=True, slots=True)
class Count(Score):
    """Dice that are a `hit`, less those that are a `miss`."""

    hit: FaceTest | None = None
    miss: FaceTest | None = None

    def score(self, face: Face) -> int:
        return int(self.hit is None or self.hit(face)) - bool(self.miss and self.miss(face))

    def score_tail(self, tail: Tail) -> Exact | Tail:
        if self._is_constant_from(tail.low):
            return self.score(0 if isinstance(tail.low, float) else tail.low)
        return Tail(-1 if self.miss else 0, 1, 1.0, 0)

    def with_higher_dice(self, value: Answer, higher: HigherDice, budget: Budget) -> Answer:
        if self._is_constant_from(higher.tail.low):
            return value
        return _between(-len(higher.kept) if self.miss else 0, len(higher.kept))

    def _is_constant_from(self, face: End) -> bool:
        return all(test.is_constant_from(face) for test in (self.hit, self.miss) if test)


@dataclass(frozen=True, slots=True)
class LargestSet(Reading):
    """How many dice show the commonest face."""

    def step(self, state: Outcome, face: Face, number: int) -> Outcome:
        assert isinstance(state, int)
        return max(state, number)

    def with_higher_dice(self, value: Answer, higher: HigherDice, budget: Budget) -> Answer:
        return _between(min(1, len(higher.kept)), len(higher.kept))

    def with_more_dice(self, value: Answer, more: MoreDice, budget: Budget) -> Answer:
        assert isinstance(value, int | Tail)
        kept, most_kept = more.kept
        if isinstance(most_kept, int):
            return _between(min(1, kept), most_kept)
        grows = more.number.high_reached and more.number.high == math.inf
        return tails.add(value, replace(more.number.loosened(), high_reached=grows))


@dataclass(frozen=True, slots=True)
class AllFaces(Reading):
    """Every face that shows, highest first, each with how many dice show it."""

    start: ClassVar[Outcome] = ()

    def step(self, state: Outcome, face: Face, number: int) -> Outcome:
        assert isinstance(state, tuple)
        return (*state, (face, number))


def _between(low: int, high: int) -> Answer:
    return tails.tidied(Tail(low, high))
