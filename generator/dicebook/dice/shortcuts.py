"""Readings of plain dice by the fastest method that applies, with the general walk behind them."""

from __future__ import annotations

from collections.abc import Sequence

from dicebook.budget import Budget
from dicebook.dice import arithmetic, keeps, matching
from dicebook.dice.distribution import Distribution, Outcome, is_exact
from dicebook.dice.pools import Group
from dicebook.dice.readings import LargestSet, Reading, Score, Total
from dicebook.dice.walk import Joint, walk
from dicebook.values.figures import Number


def joint_of_plain_dice(
    groups: Sequence[Group], readings: Sequence[Reading], windows: list[range], budget: Budget
) -> Joint:
    if len(readings) == 1 and (quick := shortcut(groups, readings[0], windows[0], budget)):
        return {(outcome,): weight for outcome, weight in quick.known()}
    return walk(groups, readings, windows, budget)


def shortcut(
    groups: Sequence[Group], reading: Reading, window: range, budget: Budget
) -> Distribution[Outcome] | None:
    """A method faster than the walk, for one reading of the ranks in `window`."""
    groups = [group for group in groups if group.number]
    if not window:
        return None
    is_whole = len(window) == sum(group.number for group in groups)
    if isinstance(reading, Score) and is_whole:
        return score_all(groups, reading, budget)
    if isinstance(reading, Total):
        return keeps.kept_total(groups, window, budget)
    if isinstance(reading, LargestSet) and is_whole and len(groups) == 1:
        die = groups[0].die
        if die.total == len(die.outcomes) == sum(die.weights):
            return matching.largest_set(groups[0].number, die.total, budget)
    return None


def score_all(groups: Sequence[Group], reading: Score, budget: Budget) -> Distribution[Outcome]:
    """With every die kept, a score is a sum of independent rolls."""
    if not groups:
        return Distribution.constant(0)
    first, *others = groups
    if not others and first.number == 1 and not first.explosion and reading == Total():
        return first.die  # whose faces may be labels
    summed = arithmetic.repeat(score_one(first, reading, budget), first.number, budget)
    for group in others:
        scored = arithmetic.repeat(score_one(group, reading, budget), group.number, budget)
        summed = arithmetic.add(summed, scored, budget)
    return summed


def score_one(group: Group, reading: Score, budget: Budget) -> Distribution[Number]:
    """What one die of the group scores, with any dice that it adds."""
    if group.explosion:
        return group.explosion.map(reading.score).total(budget, among=group.number)
    if isinstance(reading, Total) and is_exact(group.die):
        return group.die
    return reading.scores(group.die, budget)
