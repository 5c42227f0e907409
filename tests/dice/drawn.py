"""Pools that Hypothesis draws, each with its notation and a plain enumeration of its rolls."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from hypothesis import strategies as st

TESTS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}


def tally(cases):
    found = Counter()
    for outcome, chance in cases:
        found[outcome] += chance
    return dict(found)


class Dice(NamedTuple):
    number: int
    faces: tuple
    reroll: tuple | None = None
    explode: tuple | None = None
    least: int | None = None

    def __str__(self):
        is_plain = self.faces == tuple(range(1, len(self.faces) + 1))
        text = f"{self.number}d" + (
            str(len(self.faces)) if is_plain else f"{{{', '.join(map(str, self.faces))}}}"
        )
        text += "{}{}{}".format(*self.reroll) if self.reroll else ""
        text += "{}depth{}".format(*self.explode) if self.explode else ""
        return text + ("" if self.least is None else f"min{self.least}")

    def one_roll(self):
        fair = [(face, Fraction(1, len(self.faces))) for face in self.faces]
        if not self.reroll:
            return tally(fair)
        kind, sign, number = self.reroll
        if kind == "ro":
            return tally(
                (b if TESTS[sign](a, number) else a, p * q)
                for (a, p), (b, q) in product(fair, fair)
            )
        kept = [face for face in self.faces if not TESTS[sign](face, number)]
        return tally((face, Fraction(1, len(kept))) for face in kept)

    def chains(self, depth):
        """One die's run of rolls."""
        die = self.one_roll()
        for face, chance in die.items():
            if depth and face == max(die):
                yield from (((face, *more), chance * p) for more, p in self.chains(depth - 1))
            else:
                yield (face,), chance

    def one_die(self):
        kind, depth = self.explode or ("", 0)
        for chain, chance in self.chains(depth):
            dice = {"!!": (sum(chain),), "!p": (sum(chain) - len(chain) + 1,)}.get(kind, chain)
            yield tuple(d if self.least is None else max(d, self.least) for d in dice), chance


class Pool(NamedTuple):
    groups: list
    cuts: tuple

    def __str__(self):
        dice = "+".join(map(str, self.groups))
        return (dice if len(self.groups) == 1 else f"{{{dice}}}") + "".join(
            f"{kind}{number}" for kind, number in self.cuts
        )

    def rolls(self):
        """Each list of kept dice, lowest first, with its chance."""
        found = {(): Fraction(1)}
        for group in self.groups:
            die = list(group.one_die())
            for _ in range(group.number):
                found = tally(
                    (tuple(sorted(a + b)), p * q) for a, p in found.items() for b, q in die
                )
        for kind, n in self.cuts:
            found = tally((_cut(dice, kind, n), chance) for dice, chance in found.items())
        return found


def _cut(dice, kind, n):
    return {"kl": dice[:n], "dl": dice[n:], "kh": dice[::-1][:n][::-1], "dh": dice[::-1][n:][::-1]}[
        kind
    ]


_FACES = st.integers(2, 6).map(lambda n: tuple(range(1, n + 1))) | st.lists(
    st.integers(-2, 7), min_size=2, max_size=4
).map(tuple)
dice = st.builds(
    Dice,
    st.integers(0, 4),
    _FACES,
    st.none()
    | st.tuples(st.sampled_from(["ro", "rr"]), st.sampled_from(["=", "<="]), st.integers(1, 2)),
    st.none() | st.tuples(st.sampled_from(["!", "!!", "!p"]), st.integers(0, 2)),
    st.none() | st.integers(1, 3),
).filter(lambda group: group.one_roll())
_NUMBER = st.integers(0, 4)
cuts = st.one_of(
    st.just(()),
    st.tuples(st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), _NUMBER)),
    st.tuples(
        st.tuples(st.just("dl"), st.integers(0, 2)), st.tuples(st.just("dh"), st.integers(0, 2))
    ),
)
pools = st.builds(Pool, st.lists(dice, min_size=1, max_size=2), cuts).filter(
    lambda pool: sum(group.number * (2 if group.explode else 1) for group in pool.groups) <= 7
)

# What a rule can ask of a pool called p, and the same question of a sorted list.
READINGS = {
    "p": sum,
    "highest(p)": lambda dice: sum(dice[-1:]),
    "highest(p, 2)": lambda dice: sum(dice[-2:]),
    "lowest(p, 2)": lambda dice: sum(dice[:2]),
    "rank(p, 2)": lambda dice: sum(dice[-2:-1]),
    "count(p)": len,
    "count(p, 3..)": lambda dice: sum(die >= 3 for die in dice),
    "count(p, [1, 4])": lambda dice: sum(die in (1, 4) for die in dice),
    "count(lowest(p, 2), 2)": lambda dice: dice[:2].count(2),
    "count(p, highest(p))": lambda dice: dice.count(sum(dice[-1:])),
    "largest_set(p)": lambda dice: max(map(dice.count, dice), default=0),
}
readings = st.sampled_from(list(READINGS))
