"""The general method: several readings of one pool at once, by dynamic programming.

The walk takes the faces from highest to lowest, and decides how many dice show each. Rolls that
agree on the dice left and on every reading so far are merged, so no ordered roll is ever listed.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import comb, prod
from typing import TypeAlias

from dicebook import costs
from dicebook.budget import Budget
from dicebook.dice.distribution import Distribution, Outcome
from dicebook.dice.faces import Face
from dicebook.dice.pools import Group
from dicebook.dice.readings import Answer, Reading, Score

Joint: TypeAlias = dict[tuple[Answer, ...], int]  # the weight of each combination of answers
_States: TypeAlias = dict[tuple[Outcome, ...], int]
_Left: TypeAlias = tuple[int, ...]  # how many dice of each group have no face yet


def walk(
    groups: Sequence[Group], readings: Sequence[Reading], windows: Sequence[range], budget: Budget
) -> Joint:
    """The weight of each combination of readings. Each reads the ranks in its window."""
    size = sum(group.number for group in groups)
    horizon = max((window.stop for window in windows if window), default=0)
    below = [sum(group.die.weights) for group in groups]
    start = tuple(reading.start for reading in readings)
    live: dict[_Left, _States] = {tuple(group.number for group in groups): {start: 1}}
    done: _States = {}
    steps = [reading.step for reading in readings]
    bits = sum(group.number * group.die.total.bit_length() for group in groups)
    cost = costs.tallying(bits) + costs.FOLD * len(steps)  # of moving one state

    for face, weights in _faces(groups, readings, all(len(w) == size for w in windows)):
        below = [under - weight for under, weight in zip(below, weights, strict=True)]
        before, live = live, {}
        for left, states in before.items():
            placed = size - sum(left)
            price = len(states) * cost + costs.FIGURE
            for after, ways in _placings(left, weights, below, price, budget):
                through = size - sum(after)
                if through >= horizon:  # nothing more is read, so the other dice show anything
                    target, ways = done, ways * prod(map(pow, below, after))
                else:
                    target = live.setdefault(after, {})
                seen = [min(through, w.stop) - max(placed, w.start) for w in windows]
                moves = [(i, steps[i], number) for i, number in enumerate(seen) if number > 0]
                for state, weight in states.items():
                    if moves:
                        values = list(state)
                        for index, step, number in moves:
                            values[index] = step(values[index], face, number)
                        state = tuple(values)
                    target[state] = target.get(state, 0) + weight * ways
    return dict(done.items()) if groups else {start: 1}


def _placings(
    left: _Left, weights: Sequence[int], below: Sequence[int], price: float, budget: Budget
) -> list[tuple[_Left, int]]:
    """Each way to put some of the dice on this face: the dice then left, and its weight."""
    counts = [
        range(dice + 1) if weight and under else [dice if weight else 0]
        for dice, weight, under in zip(left, weights, below, strict=True)
    ]
    budget.spend(price * prod(map(len, counts)))
    choices = [
        [(dice - taken, comb(dice, taken) * weight**taken) for taken in options]
        for dice, weight, options in zip(left, weights, counts, strict=True)
    ]
    return [
        (tuple(dice for dice, _ in picked), prod(ways for _, ways in picked))
        for picked in product(*choices)
    ]


def _faces(
    groups: Sequence[Group], readings: Sequence[Reading], whole_pool: bool
) -> list[tuple[Face, list[int]]]:
    """Faces from the highest down, each with its weight on every group's die.

    Where order does not matter, faces that score alike are taken as one.
    """
    ordered = Distribution.tally((c for group in groups for c in group.die.known()), 1).outcomes
    scores = [reading.score for reading in readings if isinstance(reading, Score)]
    by_score = whole_pool and len(scores) == len(readings)
    dice = [dict(group.die.known()) for group in groups]
    classes: dict[object, tuple[Face, list[int]]] = {}
    for face in reversed(ordered):
        key = tuple(score(face) for score in scores) if by_score else face
        _, weights = classes.setdefault(key, (face, [0] * len(groups)))
        for index, die in enumerate(dice):
            weights[index] += die.get(face, 0)
    return list(classes.values())
