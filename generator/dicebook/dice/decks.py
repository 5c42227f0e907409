"""Decks of cards and bags of tokens, and the pools that are drawn from them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicebook import costs, limits
from dicebook.budget import Budget
from dicebook.dice.distribution import Distribution
from dicebook.dice.faces import Die, Face, Shown
from dicebook.dice.pools import FixedPool, Group, Pool
from dicebook.problems import problem
from dicebook.values.figures import Exact

_Taken = tuple[int, ...]  # how many cards of each pile


@dataclass(frozen=True)
class Deck:
    """Cards in piles. All in one pile are as likely to be drawn, by that pile's weight.

    A pile is a die whose weights are the copies of each card.
    """

    piles: tuple[tuple[Exact, Die], ...]

    @classmethod
    def of(cls, cards: Iterable[tuple[Face, int, Exact]]) -> Deck:
        """From each card, with its copies and its weight."""
        piles: dict[Exact, list[tuple[Face, int]]] = {}
        for face, copies, weight in cards:
            if copies and weight:
                piles.setdefault(weight, []).append((face, copies))
        dice = {w: Distribution.tally(pile, sum(n for _, n in pile)) for w, pile in piles.items()}
        return cls(tuple(dice.items()))

    @property
    def size(self) -> int:
        return sum(pile.total for _, pile in self.piles)

    def without(self, hand: Shown, budget: Budget) -> Deck:
        """The cards that are left. It is a problem if it did not have them all."""
        gone = dict(hand)
        cards = [(face, n, weight) for weight, pile in self.piles for face, n in pile.known()]
        budget.spend(costs.POOL + costs.FIGURE * len(cards))
        for face, number in hand:
            own = [copies for card, copies, _ in cards if card == face]
            if len(own) != 1 or own[0] < number:
                cause = "the deck has too few of a card in this hand, or has it at two weights"
                raise problem(cause, "take out only a hand that was drawn from it")
        return Deck.of((face, n - gone.get(face, 0), weight) for face, n, weight in cards)

    def deal(self, sizes: Sequence[int], budget: Budget) -> Pool:
        """One pool with a hand of each size, each dealt whole before the next.

        With weights, it is a mixture over how many cards each hand has from each pile.
        """
        if sum(sizes) > self.size:
            raise problem(
                f"{sum(sizes):,} cards cannot be drawn from a deck of {self.size:,}",
                "draw fewer, or give the deck more copies",
            )
        limits.DICE.check(sum(sizes))
        if len(self.piles) == 1:
            return Pool(((self._pool([(size,) for size in sizes]), 1),))
        return budget.remembered((self, *sizes), lambda: self._weighted(sizes, budget))

    def _weighted(self, sizes: Sequence[int], budget: Budget) -> Pool:
        deals: dict[tuple[_Taken, ...], Exact] = {(): 1}
        for size in sizes:
            deals = {
                (*hands, hand): chance * own
                for hands, chance in deals.items()
                for hand, own in self._hands(size, hands, budget).items()
            }
        common = math.lcm(*(chance.denominator for chance in deals.values()))
        budget.spend(costs.FIGURE * len(deals) * len(sizes) * len(self.piles))
        return Pool(tuple((self._pool(d), int(chance * common)) for d, chance in deals.items()))

    def _hands(self, size: int, dealt: Sequence[_Taken], budget: Budget) -> dict[_Taken, Exact]:
        """The chance of each way for one more hand to be shared among the piles."""
        stock = [pile.total - sum(h[at] for h in dealt) for at, (_, pile) in enumerate(self.piles)]
        hands: dict[_Taken, Exact] = {(0,) * len(stock): 1}
        for _ in range(size):
            budget.spend(costs.FRACTION / 2 * len(hands) * len(stock))
            before, hands = hands, {}
            for hand, chance in before.items():
                pulls = [w * (n - t) for (w, _), n, t in zip(self.piles, stock, hand, strict=True)]
                share = Fraction(chance, sum(pulls))
                for at, pull in enumerate(pulls):
                    if pull:
                        after = (*hand[:at], hand[at] + 1, *hand[at + 1 :])
                        hands[after] = hands.get(after, 0) + share * pull
        return hands

    def _pool(self, hands: Sequence[_Taken]) -> FixedPool:
        return FixedPool(
            tuple(
                Group(number, pile, shuffle=shuffle, hand=hand)
                for hand, taken in enumerate(hands)
                for shuffle, (number, (_, pile)) in enumerate(
                    zip(taken, self.piles, strict=True), 1
                )
            )
        )
