"""What notation does to a single die: reroll it, or let it explode."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from dicebook import limits
from dicebook.dice.distribution import Distribution
from dicebook.dice.tails import NEGLIGIBLE, Tail
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.ranges import Range

Faces = tuple[tuple[Value, int], ...]

_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, slots=True)
class FaceTest:
    """A test of one face. With the sign "=", the target may be a range or a list."""

    sign: str
    target: Value

    def __call__(self, face: Value) -> bool:
        if self.sign != "=":
            return not isinstance(face, str) and _TESTS[self.sign](face, self.target)
        if isinstance(self.target, tuple):
            return any(FaceTest("=", option)(face) for option in self.target)
        return bool(face in self.target if isinstance(self.target, Range) else face == self.target)

    def is_steady_from(self, face: Value) -> bool:
        """Whether every face from this one up gives the same answer."""
        targets = self.target if isinstance(self.target, tuple) else (self.target,)
        ends = [e for t in targets for e in ((t.low, t.high) if isinstance(t, Range) else (t,))]
        return all(face > end for end in ends if not isinstance(end, str | float))


class Explosion(NamedTuple):
    """A die's faces, split into those that end the roll and those that roll again.

    `depth` is the most extra rolls; None is no end.
    """

    stop: Faces
    again: Faces
    depth: int | None

    @classmethod
    def of(cls, die: Distribution, explodes: FaceTest, depth: int | None) -> Explosion:
        stop = tuple(case for case in die.known() if not explodes(case[0]))
        return cls(stop, tuple(case for case in die.known() if explodes(case[0])), depth)

    def map(self, change: Callable[[Value], Value]) -> Explosion:
        stop, again = (tuple((change(f), w) for f, w in faces) for faces in (self.stop, self.again))
        return Explosion(stop, again, self.depth)

    def require_an_end(self) -> None:
        if not self.stop and self.depth is None:
            raise problem(
                "every face explodes, so this roll never ends",
                "let only some faces explode (d6!6), or give it a depth (d1!depth3)",
            )

    def total(self, among: int = 1) -> Distribution:
        """The sum of one die's chain of rolls, followed far enough for `among` such dice."""
        self.require_an_end()
        stopping, going = (sum(w for _, w in faces) for faces in (self.stop, self.again))
        sides = stopping + going
        if self.depth is None and not any(face for face, _ in self.again):
            return Distribution.tally(self.stop, stopping)
        depth = self.depth if going else 0
        if depth is None:
            limits.WORK.check(sides // stopping)
            depth = int(math.log(NEGLIGIBLE / max(among, 1)) / math.log(going / sides))
        spread = max((f for f, _ in self.again), default=0) - min(
            (f for f, _ in self.again), default=0
        )
        bits = depth * math.log2(sides)
        limits.DIGITS.check(bits * 0.3)
        reach = 1 + depth * max(spread, len(self.again) - 1) / 2
        limits.spend_arithmetic(
            6 * depth * min(reach, 1e9) * (len(self.stop) + len(self.again)), bits
        )

        cases: list[tuple[Value, int]] = []
        live = {0: 1}
        for rolls_left in range(depth, -1, -1):
            scale = sides**rolls_left
            cases += [(s + f, v * w * scale) for s, v in live.items() for f, w in self.stop]
            before, live = live, {}
            for so_far, share in before.items():
                for face, weight in self.again:
                    live[so_far + face] = live.get(so_far + face, 0) + share * weight
        if self.depth is None:
            cases.append(self._rest(live, stopping, sides))
        else:
            cases += live.items()
        return Distribution.tally(cases, sides ** (depth + 1))

    def _rest(self, live: dict[int, int], stopping: int, sides: int) -> tuple[Tail, int]:
        """The chains that are still going: what they have, and a whole fresh chain more."""
        stop, again = ([face for face, _ in faces] for faces in (self.stop, self.again))
        weight = sum(live.values())
        fresh_mean = Fraction(sum(face * w for face, w in self.stop + self.again), stopping)
        rest = Tail(
            min(live) + min(stop) if min(again) >= 0 else -math.inf,
            max(live) + max(stop) if max(again) <= 0 else math.inf,
            float(max(map(abs, live)) + max(map(abs, stop + again)) * 2 * sides / stopping),
            Fraction(sum(total * w for total, w in live.items()), weight) + fresh_mean,
        )
        return rest, weight


def reroll(die: Distribution, again: FaceTest, once: bool) -> Distribution:
    """The die, when matching faces are rolled again: once, or until they do not match."""
    kept = [(face, weight) for face, weight in die.known() if not again(face)]
    standing = sum(weight for _, weight in kept)
    if once:
        cases = [(face, weight * die.total) for face, weight in kept]
        cases += [(face, weight * (die.total - standing)) for face, weight in die.known()]
        return Distribution.tally([case for case in cases if case[1]], die.total**2)
    if not kept:
        raise problem(
            "every face is rerolled, so this roll never ends",
            "rr rerolls until the face does not match: leave it a face, or reroll once with ro",
        )
    return Distribution.tally(kept, standing)
