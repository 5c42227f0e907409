"""Problems in which the player chooses, and chooses well."""

from functools import cache
from itertools import accumulate, product

import icepool
from icepool import Die, MultisetEvaluator, Order, Pool, UnsupportedOrder, d

from tests.problems.problem import problem
from tests.problems.totals import step_dice


class _Focused(MultisetEvaluator):
    """Successes at 5 or more, with the points spent on the nearest misses first."""

    def initial_state(self, order, outcomes, size):
        if order != Order.Descending:
            raise UnsupportedOrder
        return 0, 3

    def next_state(self, state, order, face, count):
        successes, points = state
        price = max(5 - face, 0)
        bought = min(count, points // price) if price else count
        return successes + bought, points - bought * price


@problem("Four of 10d6 reach 5, with three points to add to dice", four_up="13725515/15116544")
def focus_points():
    return [_Focused().evaluate(d(6).pool(10)).marginals[0].probability(">=", 4)]


@problem(
    "The lowest mean for 5d6, with threes worth nothing, keeping at least one die a roll",
    mean_total="504205555/80621568",
)
def lowest_total_play():
    die = d(6).map({3: 0})
    means = [0]  # for each number of dice

    def best(roll):
        return min(kept + means[len(roll) - n] for n, kept in enumerate(accumulate(roll), 1))

    for dice in range(1, 6):
        means.append(die.pool(dice).expand().map(best, star=False).mean())
    return [means[-1]]


@problem(
    "With ones worth nothing, the best two of d12, d10, 2d8 and d6 beat the best two of 3d8, "
    "after giving up the d10 or the d12, which must not show 1",
    wins="2039291/2949120",
)
def effect_die():
    def total(ten, twelve, others):
        kept = [stays for stays, given in ((ten, twelve), (twelve, ten)) if given]
        return sum(sorted([max(kept), *others])[-2:]) if kept else 0

    others = Pool(step_dice(8, 8, 6)).highest(2)
    opposition = Pool(step_dice(8, 8, 8)).highest(2).sum()
    return [(icepool.map(total, *step_dice(10, 12), others) > opposition).probability(True)]


@problem(
    "2d6, d8, d10 and d12 score one at 6 and two at 10, and must outscore 2d8 and d6, seen first. "
    "Each 2 to 5 is rerolled once, and a d10 or d12 that scores one may be",
    wins="622614043/716636160",
)
def chosen_reroll():
    sizes, bane = (6, 6, 8, 10, 12), -1

    def score(face):
        return (face >= 6) + (face >= 10)

    @cache
    def scored(sides):
        return d(sides).map(score)

    def first_roll(sides):
        return d(sides).map(lambda face: bane if face == 1 else score(face))

    def plays(sides, first):
        """What a die may come to. Only a die that can score two gains by giving up one."""
        if first == 0:
            return [scored(sides)]
        stays = Die([max(first, 0)])
        return [stays, scored(sides)] if first == 1 and sides >= 10 else [stays]

    @cache
    def totals(firsts):
        return [sum(dice) for dice in product(*map(plays, sizes, firsts))]

    def best(target, *firsts):
        return max(total.probability(">", target) for total in totals(firsts))

    target = 2 @ scored(8) + scored(6)
    return [icepool.map(best, target, *map(first_roll, sizes)).mean()]
