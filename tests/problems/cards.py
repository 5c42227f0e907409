"""Problems that draw without putting back."""

from math import inf

from icepool import Deck, MultisetEvaluator, Wallenius

from tests.problems.problem import problem


@problem(
    "Two cards, of four each of 1 to 13 and two 14s, come to at least 20", twenty_up="281/1431"
)
def two_cards():
    deck = Deck(dict.fromkeys(range(1, 14), 4) | {14: 2})
    return [deck.deal(2).sum().probability(">=", 20)]


class _Spare(MultisetEvaluator):
    """The wild cards left once they have filled the gaps in the hand."""

    def initial_state(self, order, outcomes, size):
        return 1

    def next_state(self, spare, order, card, count):
        missing = max("ABBCDDEEE".count(card) - count, 0)
        if spare == -inf or (missing and card in "AB"):
            return -inf
        return spare + count if card == "W" else spare - missing


@problem(
    "35 cards of 3 A, 8 B, 2 C, 3 D, 3 E, 7 wild and 113 others hold ABB and CDDEEE. "
    "Wild cards, with one more in hand, can stand for C, D and E",
    complete="313425688167624075526/3237154832635047406115",
)
def wildcard_hand():
    deck = Deck({"A": 3, "B": 8, "C": 2, "D": 3, "E": 3, "F": 113, "W": 7})
    return [_Spare().evaluate(deck.deal(35)).probability(">=", 0)]


@problem(
    "Four weighted draws find three wanted stats. "
    "Those weigh 4, 6, 6 and 10; three others weigh 8, and five weigh 10",
    three_wanted="285321106193/9813067964700",
)
def weighted_draw():
    wanted = [(1, weight) for weight in (4, 6, 6, 10)]
    others = [(0, weight) for weight in [8] * 3 + [10] * 5]
    return [Wallenius(wanted + others).deal(4).sum().probability(">=", 3)]
