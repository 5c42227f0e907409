"""Problems about which faces a pool shows, and how often."""

from functools import cache

from icepool import Die, Pool, d, multiset_function

from tests.problems.problem import problem


@problem(
    "The sets in 10d10 are just a triple and two pairs, or just two pairs",
    triple_and_two_pairs="11907/62500",
    two_pairs="35721/312500",
)
def matching_sets():
    sizes = d(10).pool(10).all_counts(filter=2)
    return [sizes.probability((3, 2, 2)), sizes.probability((2, 2))]


@problem(
    "How many separate pairs 10d10 can be made into",
    mean_pairs="10814201/3906250",
    four_up="24391/156250",
)
def counting_pairs():
    pairs = (d(10).pool(10) // 2).size()
    return [pairs.mean(), pairs.probability(">=", 4)]


@problem(
    "Nine dice with four suits, a joker and a blank make five of a suit", five_up="263045/629856"
)
def suits_and_jokers():
    joker, blank = 5, 6

    @multiset_function
    def suit_and_jokers(roll):
        return roll.drop_outcomes([joker, blank]).largest_count(), roll.keep_outcomes(
            [joker]
        ).size()

    return [suit_and_jokers(d(6).pool(9)).map(sum, star=False).probability(">=", 5)]


@problem("A d4, a d6 and 2d8 show 2, 4, 5 and 7 between them", all_four="1/192")
def wanted_faces():
    return [Pool([d(4), d(6), d(8), d(8)]).issuperset([2, 4, 5, 7]).probability(True)]


def _after_reroll(sets, dice):
    """The sizes of the sets once the d6 outside them are rerolled. No face is special."""
    kept = [face for face, size in enumerate(sets, 1) for _ in range(size)]
    return (d(6).pool(dice - len(kept)) + kept).all_counts(filter=2)


@problem(
    "9d6 holds four of a kind, after one reroll of the dice that match nothing",
    four_up="332881/629856",
)
def reroll_unmatched():
    sets = d(6).pool(9).all_counts(filter=2).map(lambda sets: _after_reroll(sets, 9), star=False)
    return [sets.marginals[0].probability(">=", 4)]


@problem(
    "Sets in 9d6 score 1, 3, 9, 27 or 81 by size, and loose dice are rerolled twice. "
    "A first reroll that gains nothing costs the smallest set and stops; a second costs all",
    mean_points="2197799413/181398528",
)
def push_your_luck():
    def points(sets):
        return sum(3 ** (min(size, 6) - 2) for size in sets)

    @cache
    def pushed(sets, rerolls):
        if not rerolls or sum(sets) == 9:
            return Die([points(sets)])

        def outcome(after):
            if points(after) > points(sets):
                return pushed(after, rerolls - 1)
            return points(sets[:-1]) if rerolls == 2 else 0

        return _after_reroll(sets, 9).map(outcome, star=False)

    first = d(6).pool(9).all_counts(filter=2)
    return [first.map(lambda sets: pushed(sets, 2), star=False).mean()]
