"""The odds of reading a pool, in one way or in several at once. Each result is remembered."""

from __future__ import annotations

import math
from typing import TypeAlias

from dicebook import costs
from dicebook.budget import Budget
from dicebook.dice import arithmetic, endless_pools, shortcuts
from dicebook.dice.distribution import Distribution, Outcome, mix
from dicebook.dice.pools import FixedPool, Pool, ranks
from dicebook.dice.readings import Answer, Reading, Score
from dicebook.dice.walk import Joint

# For each combination of earlier answers, the weight of each answer to one more reading.
Conditional: TypeAlias = dict[tuple[Answer, ...], list[tuple[Answer, int]]]


def read(pool: Pool, reading: Reading, budget: Budget) -> Distribution[Outcome]:
    """The distribution of one reading."""
    return budget.remembered(("read", pool, reading), lambda: _read(pool, reading, budget))


def read_after(
    pool: Pool, earlier: tuple[Reading, ...], later: Reading, budget: Budget
) -> tuple[Conditional, int]:
    """One more reading of the same roll, and the total weight."""

    def grouped() -> tuple[Conditional, int]:
        joint, total = _read_together(pool, (*earlier, later), budget)
        groups: Conditional = {}
        for answers, weight in joint.items():
            groups.setdefault(answers[:-1], []).append((answers[-1], weight))
        return groups, total

    return budget.remembered(("read after", pool, earlier, later), grouped)


def _read(pool: Pool, reading: Reading, budget: Budget) -> Distribution[Outcome]:
    if len(pool.cases) == 1:
        return _read_fixed(pool.cases[0][0], reading, budget)
    if quick := _score_rolled_number(pool, reading, budget):
        return quick
    parts = [(_read_fixed(fixed, reading, budget), weight) for fixed, weight in pool.cases]
    return mix(parts, pool.total, budget)


def _read_fixed(pool: FixedPool, reading: Reading, budget: Budget) -> Distribution[Outcome]:
    if not pool.extra:
        if isinstance(reading, Score) and not pool.keeps and not reading.keeps:
            return shortcuts.score_all(pool.groups, reading, budget)
        if not any(group.die.tails or group.explosion for group in pool.groups):
            window = ranks(pool.keeps + reading.keeps, pool.size)
            if quick := shortcuts.shortcut(pool.groups, reading, window, budget):
                return quick
    joint, total = _read_together(Pool(((pool, 1),)), (reading,), budget)
    return Distribution.tally(((answers[0], weight) for answers, weight in joint.items()), total)


def _score_rolled_number(pool: Pool, reading: Reading, budget: Budget) -> Distribution[int] | None:
    """A score on a rolled number of like dice, all at once."""
    if not isinstance(reading, Score) or reading.keeps or pool.drops_dice:
        return None
    if any(len(fixed.groups) != 1 or fixed.extra for fixed, _ in pool.cases):
        return None
    counts = {fixed.groups[0].number: weight for fixed, weight in pool.cases}
    first, *others = pool.groups
    if len(counts) != len(pool.cases) or any(group[1:] != first[1:] for group in others):
        return None
    return arithmetic.repeat_rolled(
        shortcuts.score_one(first._replace(number=max(counts)), reading, budget), counts, budget
    )


def _read_together(pool: Pool, readings: tuple[Reading, ...], budget: Budget) -> tuple[Joint, int]:
    """The weight of each combination of readings, and the total weight."""
    parts = []
    for fixed, weight in pool.cases:
        for plain, share, shares in endless_pools.expansions(fixed, budget):
            rolls = math.prod(group.die.total**group.number for group in plain.groups)
            joint = endless_pools.joint(plain, readings, budget)
            parts.append((joint, weight * share, pool.total * shares * rolls))
    total = math.lcm(*(own for _, _, own in parts))
    merged: Joint = {}
    for joint, share, own in parts:
        factor = share * (total // own)
        budget.spend(len(joint) * costs.merging(total.bit_length()))
        for answers, weight in joint.items():
            merged[answers] = merged.get(answers, 0) + weight * factor
    return merged, total
