"""Problems in which one roll is set against another."""

import icepool
from icepool import Die, MultisetEvaluator, Order, UnsupportedOrder, d, multiset_function

from tests.problems.problem import problem


@problem(
    "d6+1 is higher than both of 2d10, or than just one", beats_both="91/600", beats_one="119/300"
)
def two_challenges():
    beaten = (d(6) + 1).map(lambda action: 2 @ (d(10) < action))
    return [beaten.probability(2), beaten.probability(1)]


@problem(
    "Five bouts of d10 against d10, with ties rolled again, end three or more up",
    net_three_up="3/16",
)
def five_bouts():
    bout = d(10).cmp(d(10)).reroll([0], depth="inf")
    return [(5 @ bout).probability(">=", 3)]


@problem("Paired from the top, 3d6 beats both dice of 2d6", wins_both="1445/3888")
def attack_pairs():
    return [d(6).pool(3).highest(2).sort_pair(">", d(6).pool(2)).size().probability(2)]


@problem(
    "Paired from the top, 5d6 ties or beats three of 3d6, a d8 and a d10",
    wins_most="5748319/11197440",
)
def unlike_pairs():
    other = icepool.standard_pool([6, 6, 6, 8, 10])
    return [d(6).pool(5).sort_pair(">=", other).size().probability(">=", 3)]


@problem(
    "4d6 outlasts 3d6, if each round pairs them from the top and removes the losers",
    larger_side_wins="1718071452659096719/2244741412001587200",
)
def war_of_attrition():
    @multiset_function
    def losses(ours, theirs):
        return ours.sort_pair("<", theirs).size(), theirs.sort_pair("<", ours).size()

    def fight(ours, theirs):
        pairs = min(ours, theirs)
        if not pairs:
            return ours, theirs
        # icepool pairs pools of unequal size wrongly, so both are cut to one size first.
        lost = losses(d(6).pool(ours).highest(pairs), d(6).pool(theirs).highest(pairs))
        return lost.map(lambda own, other: (ours - own, theirs - other))

    return [Die([(4, 3)]).map(fight, repeat="inf").marginals[1].probability(0)]


@problem(
    "3d20 rolls under 12 and 2d20 under 10, where the skill itself is the best roll. "
    "A success stands only if it is better than all of the other side's",
    mean_survivors="8721/8000",
    b_survives="166881/640000",
)
def opposed_skills():
    def successes(dice, skill):
        # Every failure is a 0, and a critical is above every face.
        die = d(20).map(lambda face: 21 if face == skill else face if face < skill else 0)
        return die.pool(dice).drop_outcomes([0])

    a, b = successes(3, 12), successes(2, 10)
    return [a.versus_all(">", b).size().mean(), b.versus_all(">", a).empty().probability(False)]


@problem(
    "11d6 loses a die for each equal die of another 11d6. "
    "It scores the best that is left, and one more for each further six",
    mean_result="1300338837448345/257073640316928",
    six_up="4220228487017515/10968475320188928",
)
def danger_dice():
    def score(best, number):
        return 0 if not number else best + number - 1 if best == 6 else best

    result = (d(6).pool(11) - d(6).pool(11)).highest_outcome_and_count().map(score)
    return [result.mean(), result.probability(">=", 6)]


class _TopTwo(MultisetEvaluator):
    """How many of the two best dice that are not cancelled are green, and how many red."""

    def initial_state(self, order, outcomes, *sizes):
        if order != Order.Descending:
            raise UnsupportedOrder
        return 0, 0

    def next_state(self, state, order, face, green, red):
        greens, reds = state
        room = 2 - greens - reds
        return greens + min(room, max(green - red, 0)), reds + min(room, max(red - green, 0))


@problem(
    "Two pools of two each of d4 to d12 cancel equal faces. "
    "Something is left, and the best two dice left are all green",
    full_success="16925478020482639/70448201072640000",
)
def green_and_red():
    pool = icepool.standard_pool([4, 6, 8, 10, 12] * 2)
    top = _TopTwo().evaluate(pool, pool)
    return [top.map(lambda greens, reds: greens > 0 and reds == 0).probability(True)]
