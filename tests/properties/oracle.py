"""The rules of dice and cards, by listing every way that things can fall. It imports no engine.

Odds are a dict from outcome to chance. A roll is a tuple of faces, highest first.
"""

from collections import Counter
from fractions import Fraction
from itertools import groupby, product


def tally(cases):
    odds = Counter()
    for outcome, chance in cases:
        odds[outcome] += chance
    return {outcome: chance for outcome, chance in odds.items() if chance}


def mapped(odds, function):
    return tally((function(outcome), chance) for outcome, chance in odds.items())


def then(odds, step):
    """`step` gives the odds of what follows each outcome."""
    return tally((last, p * q) for first, p in odds.items() for last, q in step(first).items())


def given(odds, test):
    passing = {outcome: chance for outcome, chance in odds.items() if test(outcome)}
    return {outcome: chance / sum(passing.values()) for outcome, chance in passing.items()}


def mean(odds):
    return sum(outcome * chance for outcome, chance in odds.items())


def die(faces):
    return tally((face, Fraction(1, len(faces))) for face in faces)


def together(parts):
    """Independent odds, as the odds of a tuple with an outcome of each."""
    odds = {(): Fraction(1)}
    for part in parts:
        odds = {(*a, b): p * q for (a, p), (b, q) in product(odds.items(), part.items())}
    return odds


def roll(faces):
    return tuple(sorted(faces, reverse=True))


def dealt(cards, sizes, weights=None):
    """The odds of a tuple of hands, drawn a card at a time in proportion to weight."""
    weights = weights or [1] * len(cards)

    def draw_into(hand):
        def step(hands):
            left = [at for at in range(len(cards)) if not any(at in held for held in hands)]
            whole = sum(weights[at] for at in left)
            return {
                (*hands[:hand], hands[hand] | {at}, *hands[hand + 1 :]): Fraction(
                    weights[at], whole
                )
                for at in left
            }

        return step

    odds = {(frozenset(),) * len(sizes): Fraction(1)}
    for hand, size in enumerate(sizes):
        for _ in range(size):
            odds = then(odds, draw_into(hand))
    return mapped(odds, lambda hands: tuple(roll(cards[at] for at in held) for held in hands))


def sets(faces):
    """(size, face), largest first and then highest."""
    return sorted(((size, face) for face, size in Counter(faces).items()), reverse=True)


def runs(faces):
    """(size, low, high), longest first and then highest."""
    stretches = groupby(enumerate(sorted(set(faces))), lambda pair: pair[1] - pair[0])
    listed = [[face for _, face in stretch] for _, stretch in stretches]
    return sorted(((len(run), run[0], run[-1]) for run in listed), reverse=True)


def without(faces, others):
    return roll((Counter(faces) - Counter(others)).elements())


def absorbed(moves, start):
    """The mean reward of a chain, by Gaussian elimination.

    `moves[state]` is the odds of (reward, next state), where None is the end.
    """
    states = list(moves)
    rows = {}
    for state in states:
        row = Counter({state: Fraction(1)})
        for (reward, following), chance in moves[state].items():
            row[None] += reward * chance
            if following is not None:
                row[following] -= chance
        rows[state] = row
    for pivot in states:
        rows[pivot] = Counter({key: n / rows[pivot][pivot] for key, n in rows[pivot].items()})
        for state in set(states) - {pivot}:
            factor = rows[state][pivot]
            rows[state].subtract({key: factor * n for key, n in rows[pivot].items()})
    return rows[start][None]
