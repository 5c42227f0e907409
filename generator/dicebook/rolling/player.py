"""Playing a plan: a tree-walking interpreter, and the twin of the page's `roll-player.js`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import partial, singledispatchmethod
from itertools import accumulate
from random import Random
from typing import NamedTuple, Protocol, TypeAlias

from dicebook import limits
from dicebook.language import expect
from dicebook.problems import problem
from dicebook.rolling import arithmetic, pools
from dicebook.rolling import plan as p
from dicebook.rolling.working import Binding, Face, Line, Member, Result, joined, without_repeats

Slots: TypeAlias = Mapping[int, Result]


class Luck(Protocol):
    """Where throws come from. Each is a position, counted from 0."""

    def fair(self, sides: int) -> int: ...

    def weighted(self, weights: Sequence[int]) -> int: ...


class RandomLuck:
    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed)

    def fair(self, sides: int) -> int:
        return self._random.randrange(sides)

    def weighted(self, weights: Sequence[int]) -> int:
        reached = list(accumulate(weights))  # in integers, so that the draw is exact
        return bisect_right(reached, self.fair(reached[-1]))


class Played(NamedTuple):
    """A field's result, and the lines of working that led to it."""

    result: Result
    lines: list[Line]


def play(plan: p.Plan, luck: Luck, choice: int = 0) -> list[Played]:
    """Roll every field.

    A shared value's lines go with a field that reads it: if possible, one with no dice of its own.
    """
    player, slots = _Player(plan, luck), {p.CHOICE.slot: _constant(choice)}
    unshown: dict[int, list[Line]] = {}

    def lines_of(reads: Sequence[int]) -> list[Line]:
        return [line for slot in reads for line in unshown.pop(slot, [])]

    for slot, step, reads in plan.values:
        slots[slot], lines = player.whole(step, slots)
        unshown[slot] = lines_of(reads) + lines
    played, has_own_dice = [], []
    for field in plan.fields:
        before = player.throws
        played.append(player.whole(field.step, slots))
        has_own_dice.append(player.throws > before)
    for at in sorted(range(len(played)), key=has_own_dice.__getitem__):
        lines = lines_of(plan.fields[at].reads) + played[at].lines
        played[at] = Played(played[at].result, without_repeats(lines))
    return played


def _constant(value: p.Plain) -> Result:
    return Result(value, (str(value),))


class _Player:
    def __init__(self, plan: p.Plan, luck: Luck) -> None:
        self._tables, self._luck = plan.tables, luck
        self._lines: list[Line] = []
        self.throws = 0

    def whole(self, step: p.Step, slots: Slots) -> Played:
        self._lines = []
        return Played(self._noted(step, slots), self._lines)

    def _play(self, step: p.Step, slots: Slots) -> Result:
        return self._do(step, slots) if isinstance(step, p.Operation) else _constant(step)

    def _noted(self, step: p.Step, slots: Slots) -> Result:
        """Play a step whose working would otherwise be lost, and give that a line."""
        result = self._play(step, slots)
        self._lines.append(Line(result))
        return result

    def _value(self, step: p.Step, slots: Slots) -> p.Plain:
        """A local value has had its line already."""
        has_working = isinstance(step, p.Operation) and not isinstance(step, p.Local)
        return (self._noted if has_working else self._play)(step, slots).value

    def _number(self, step: p.Step, slots: Slots, least: int = 0) -> int:
        return expect.whole(self._value(step, slots), least)

    def _dice(self, step: p.Step, slots: Slots) -> tuple[Member, ...]:
        return pools.members(self._play(step, slots))

    def _passes(self, value: p.Plain, test: p.Test | None, slots: Slots) -> bool:
        for span in test or ():
            low, high = (None if end is None else self._value(end, slots) for end in span)
            if isinstance(value, str) or isinstance(low, str) or isinstance(high, str):
                if value == low or low is high is None:
                    return True
            elif (low is None or low <= value) and (high is None or value <= high):
                return True
        return False

    def _thrown(self, die: str, face: p.Plain) -> Result:
        self.throws += 1
        limits.DICE.check(self.throws)
        return Result(face, (Face(self.throws, die, face),))

    @singledispatchmethod
    def _do(self, step: p.Operation, slots: Slots) -> Result:
        raise NotImplementedError(step)

    @_do.register
    def _die(self, step: p.Die, slots: Slots) -> Result:
        sides = self._number(step.sides, slots, least=1)
        at = self._luck.fair(sides)
        return self._thrown(step.name or f"d{sides}", step.faces[at] if step.faces else at + 1)

    @_do.register
    def _digits(self, step: p.Digits, slots: Slots) -> Result:
        dice = [self._play(p.Die(6), slots) for _ in range(step.count)]
        number = int("".join(str(die.value) for die in dice))
        return Result(number, joined((die.working for die in dice), ""))

    @_do.register
    def _odds(self, step: p.Odds, slots: Slots) -> Result:
        result = self._play(step.results[self._luck.weighted(step.weights)], slots)
        return result._replace(working=self._thrown("", result.value).working)

    @_do.register
    def _again(self, step: p.Again, slots: Slots) -> Result:
        result = self._play(step.die, slots)
        while self._passes(result.value, step.test, slots):
            result = pools.replaced(result, self._play(step.die, slots))
            if step.once:
                break
        return result

    @_do.register
    def _explode(self, step: p.Explode, slots: Slots) -> Result:
        depth = None if step.depth is None else self._number(step.depth, slots)
        chain = [*self._dice(step.die, slots)]
        while len(chain) - 1 != depth and self._passes(chain[-1].value, step.test, slots):
            chain += self._dice(step.die, slots)
        result = pools.pool(chain)
        if step.kind == "!p" and len(chain) > 1:
            return arithmetic.apply("-", [result, _constant(len(chain) - 1)])
        return result if step.kind == "!" else result._replace(dice=None)

    @_do.register
    def _clamp(self, step: p.Clamp, slots: Slots) -> Result:
        limit = expect.whole(self._value(step.limit, slots))

        def clamped(die: Member) -> Member:
            face = expect.whole(die.value)
            if face >= limit if step.kind == "min" else face <= limit:
                return die
            return Member(limit, ("(", *die.working, f" → {limit})"))

        return pools.pool([clamped(die) for die in self._dice(step.dice, slots)])

    @_do.register
    def _throw(self, step: p.Throw, slots: Slots) -> Result:
        count, again = self._number(step.count, slots), partial(self._play, step.die, slots)
        limits.DICE.check(count)
        dice = [die for _ in range(count) for die in pools.members(again())]
        return pools.pool([die._replace(again=again) for die in dice])

    @_do.register
    def _draw(self, step: p.Draw, slots: Slots) -> Result:
        left, hand = list(step.copies), []
        for _ in range(self._number(step.count, slots)):
            if not any(left):
                raise problem("the deck has run out", "draw fewer, or give it more copies")
            at = self._luck.weighted([n * pull for n, pull in zip(left, step.pulls, strict=True)])
            left[at] -= 1
            hand.append(Member(step.faces[at], self._thrown("card", step.faces[at]).working))
        return pools.pool(hand)

    @_do.register
    def _hand(self, step: p.Hand, slots: Slots) -> Result:
        return pools.pool(self._dice(step.pool, slots)[step.start : step.stop])

    @_do.register
    def _read(self, step: p.Read, slots: Slots) -> Result:
        values = dict(zip(step.faces, step.values, strict=True))
        return pools.pool([d._replace(value=values[d.value]) for d in self._dice(step.pool, slots)])

    @_do.register
    def _tally(self, step: p.Tally, slots: Slots) -> Result:
        totals = zip(step.names, (self._play(t, slots).value for t in step.totals), strict=True)
        return _constant(", ".join(f"{name} {n}" for name, n in totals if n) or step.blank)

    @_do.register
    def _sorted(self, step: p.Sorted, slots: Slots) -> Result:
        return pools.in_order(self._dice(step.pool, slots))

    @_do.register
    def _showing(self, step: p.Showing, slots: Slots) -> Result:
        passes = partial(self._passes, test=step.test, slots=slots)
        return pools.showing(self._dice(step.pool, slots), passes)

    @_do.register
    def _join(self, step: p.Join, slots: Slots) -> Result:
        return pools.pool([die for part in step.parts for die in self._dice(part, slots)])

    @_do.register
    def _total(self, step: p.Total, slots: Slots) -> Result:
        return self._play(step.pool, slots)._replace(dice=None)

    @_do.register
    def _keep(self, step: p.Keep, slots: Slots) -> Result:
        return pools.keep(self._dice(step.pool, slots), step.kind, self._number(step.number, slots))

    @_do.register
    def _reroll(self, step: p.Reroll, slots: Slots) -> Result:
        def rerolled(die: Member) -> Member:
            if not (die.again and die.is_kept and self._passes(die.value, step.test, slots)):
                return die
            new = pools.replaced(die, die.again())
            return die._replace(value=new.value, working=new.working)

        return pools.pool([rerolled(die) for die in self._dice(step.pool, slots)])

    @_do.register
    def _count(self, step: p.Count, slots: Slots) -> Result:
        def score(face: p.Plain) -> int:
            passes = step.test is None or self._passes(face, step.test, slots)
            return passes - self._passes(face, step.fails, slots)

        return pools.count(self._dice(step.pool, slots), score)

    @_do.register
    def _largest_set(self, step: p.LargestSet, slots: Slots) -> Result:
        return pools.largest_set(self._dice(step.pool, slots))

    @_do.register
    def _apply(self, step: p.Apply, slots: Slots) -> Result:
        return arithmetic.apply(step.sign, [self._play(each, slots) for each in step.operands])

    @_do.register
    def _let(self, step: p.Let, slots: Slots) -> Result:
        return self._play(step.body, {**slots, step.slot: self._noted(step.value, slots)})

    @_do.register
    def _local(self, step: p.Local, slots: Slots) -> Result:
        return slots[step.slot]

    @_do.register
    def _repeat(self, step: p.Repeat, slots: Slots) -> Result:
        rolls = [self._play(step.value, slots)]
        while self._value(step.test, {**slots, step.slot: rolls[-1]}):
            rolls.append(self._play(step.value, slots))
        totals = [Member(roll.value, roll.within(Binding.ATOM)) for roll in rolls]
        return pools.pool(totals)._replace(dice=None)

    @_do.register
    def _given(self, step: p.Given, slots: Slots) -> Result:
        inner, start = dict(slots), len(self._lines)
        while True:
            for slot, value in zip(step.slots, step.values, strict=True):
                inner[slot] = self._noted(value, inner)
            if self._value(step.test, inner):
                return self._play(step.body, inner)
            self._lines[start:] = [line.dropped() for line in self._lines[start:]]

    @_do.register
    def _case(self, step: p.Case, slots: Slots) -> Result:
        if (key := self._value(step.selector, slots)) not in step.keys:
            raise problem(
                f"this has no result for a roll of {key}", "give it one, or change the roll"
            )
        return self._play(step.steps[step.keys.index(key)], slots)

    @_do.register
    def _lookup(self, step: p.Lookup, slots: Slots) -> Result:
        rolled = self._play(step.value, slots)
        for row in self._tables[step.rows] if isinstance(step.rows, int) else step.rows:
            if self._passes(rolled.value, row.test, slots):
                self._lines.append(Line(rolled, row.label, step.title or ""))
                return self._play(row.result, slots)
        raise problem(f"no band holds {rolled.value}", "add one, or widen one")

    @_do.register
    def _text(self, step: p.Text, slots: Slots) -> Result:
        holes = [self._noted(hole, slots) for hole in step.holes]
        shown = "".join(holes[x].markdown if isinstance(x, int) else x for x in step.shown)
        parts = step.shown if step.label is None else step.label
        label = "".join(str(holes[x].value) if isinstance(x, int) else x for x in parts)
        return Result(label, (label,), shown=shown)
