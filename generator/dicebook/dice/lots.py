"""Dice that the walk need not tell apart, and the ways to put some of them on a face."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import comb, perm, prod

from dicebook import costs
from dicebook.budget import Budget
from dicebook.dice.pools import Group
from dicebook.dice.readings import Numbers
from dicebook.dice.views import Hands


class Lots:
    """A lot is all the like dice that are in the same hands. Dice in no hand are left out."""

    def __init__(self, groups: Iterable[Group], hands: Sequence[Hands]) -> None:
        lots: dict[tuple[object, ...], Group] = {}
        for group in groups:
            mask = tuple([hand.holds(group) for hand in hands])
            if group.number and any(mask):
                key = mask, group.die, group.shuffle and (group.roll, group.shuffle)
                like = lots.get(key)
                lots[key] = like._replace(number=like.number + group.number) if like else group
        self.groups = list(lots.values())
        self._masks = [key[0] for key in lots]
        self._dice = [index for index, lot in enumerate(self.groups) if not lot.shuffle]
        decks: dict[tuple[int, int], list[int]] = {}
        for index, lot in enumerate(self.groups):
            if lot.shuffle:
                decks.setdefault((lot.roll, lot.shuffle), []).append(index)
        self._decks = list(decks.values())
        # Once this much weight is on lower faces, any more makes no further placing possible.
        self.room = [1] * len(self.groups)
        for deck in self._decks:
            for index in deck:
                self.room[index] = sum(self.groups[hand].number for hand in deck)

    def placings(
        self, left: Numbers, weights: Numbers, below: Numbers, budget: Budget
    ) -> list[tuple[Numbers, int]]:
        """Each way to put some of the dice on a face: how many of each lot, and its weight."""
        options = []
        for dice, weight, under, lot in zip(left, weights, below, self.groups, strict=True):
            if lot.shuffle:  # its deck's weight is shared with other hands, and is counted below
                counts = range(max(0, dice - under), min(dice, weight) + 1)
                options.append([(taken, comb(dice, taken)) for taken in counts])
            elif weight and under:
                options.append([(n, comb(dice, n) * weight**n) for n in range(dice + 1)])
            else:
                options.append([(dice, weight**dice) if weight else (0, 1)])
        budget.spend(costs.PLACING * prod(map(len, options)))
        found = [((), 1)] if not options else []
        for picked in product(*options) if options else ():
            taken, factors = zip(*picked, strict=True)
            ways = prod(factors)
            for deck in self._decks:
                drawn = sum([taken[hand] for hand in deck])
                fits = sum([left[hand] for hand in deck]) - drawn <= below[deck[0]]
                ways *= perm(weights[deck[0]], drawn) * fits
            if ways:
                found.append((taken, ways))
        return found  # type: ignore[return-value]

    def ways_to_finish(self, left: Numbers, below: Numbers) -> int:
        """The weight of the dice that are `left` showing any lower faces."""
        if not self._decks:
            return prod(map(pow, below, left))
        ways = prod(below[lot] ** left[lot] for lot in self._dice)
        return ways * prod(perm(below[d[0]], sum(left[hand] for hand in d)) for d in self._decks)

    def mergers(self, weights: Sequence[Numbers]) -> list[tuple[tuple[int, int], ...]]:
        """After each face, the lots that can join an earlier one: under 9, a d12 is just a d8."""
        if len({self._masks[lot] for lot in self._dice}) == len(self._dice):
            return [()] * len(weights)
        found = []
        firsts: dict[object, int] = {}
        alike = {lot: firsts.setdefault(self._masks[lot], lot) for lot in self._dice}
        for own in reversed(weights):
            found.append(tuple([(lot, first) for lot, first in alike.items() if lot != first]))
            firsts = {}
            alike = {lot: firsts.setdefault((first, own[lot]), lot) for lot, first in alike.items()}
        return found[::-1]
