"""Problems that add up or count the dice of one roll."""

import icepool
from icepool import Again, Die, Pool, Vector, d

from tests.problems.problem import problem


def step_dice(*sizes):
    """Dice on which a 1 is worth nothing."""
    return [d(sides).map({1: 0}) for sides in sizes]


def _exploding_successes(sides, target):
    faces = [0] * (target - 1) + [1] * (sides - target) + [1 + Again]
    return Die(faces, again_depth=3, again_end=0)


@problem("3d6 comes to at least 15", fifteen_up="5/54")
def three_dice():
    return [(3 @ d(6)).probability(">=", 15)]


@problem(
    "4d6 is critical with two sixes, and mixed if its best die is a 4 or a 5",
    critical="19/144",
    mixed="34/81",
)
def critical_sixes():
    def grade(best, number):
        if best == 6:
            return "critical" if number >= 2 else "full"
        return "mixed" if best >= 4 else "bad"

    grades = d(6).pool(4).highest_outcome_and_count().map(grade)
    return [grades.probability("critical"), grades.probability("mixed")]


@problem("The best two of d12, d10, 2d8 and d6, with ones worth nothing", mean_total="338287/23040")
def best_two_mixed():
    return [Pool(step_dice(12, 10, 8, 8, 6)).highest(2).sum().mean()]


@problem(
    "The middle three of d12, d10, 2d8 and d6, with ones worth nothing", mean_total="322337/23040"
)
def drop_the_highest():
    return [Pool(step_dice(12, 10, 8, 8, 6))[-4:-1].sum().mean()]


@problem(
    "The best five of ten d10, each compounding up to nine times, reach 50",
    fifty_up="2928098019821/10000000000000",
)
def roll_and_keep():
    return [d(10).explode(depth=9).highest(10, 5).probability(">=", 50)]


@problem(
    "As roll_and_keep, but a die that starts with a 1 is rerolled once",
    fifty_up="34738566210536732616941/100000000000000000000000",
)
def reroll_then_explode():
    die = d(10).explode(depth=9).reroll([1], depth=1)
    return [die.highest(10, 5).probability(">=", 50)]


@problem("Successes at 4 or more on a d6 that explodes up to three times", mean_successes="259/432")
def exploding_sixes():
    return [_exploding_successes(6, 4).mean()]


@problem(
    "Successes at 8 or more on a d10 that explodes up to three times", mean_successes="3333/10000"
)
def exploding_tens():
    return [_exploding_successes(10, 8).mean()]


@problem(
    "Of 17d20, ten show 15 or more; and if they do, no more than four show 9 or less",
    ten_high="126927247222773/10000000000000000",
    few_low_given_ten_high="37739227273/68784770464",
)
def high_and_low():
    counts = 17 @ d(20).map(lambda face: Vector((int(face >= 15), int(face <= 9))))
    ten_high = counts.filter(lambda count: count[0] >= 10, depth="inf")
    return [counts.marginals[0].probability(">=", 10), ten_high.marginals[1].probability("<=", 4)]


@problem(
    "Five d10, two of them hunger dice, need three at 6 or more, and two tens count as four. "
    "A win with two tens, one from hunger, is messy; a loss with a 1 from hunger is bestial",
    messy="2939/50000",
    bestial="1259/10000",
)
def hunger_dice():
    def symbols(face, hunger):
        return Vector(
            map(int, (face >= 6, face == 10, hunger and face == 10, hunger and face == 1))
        )

    def grade(successes, tens, hunger_tens, hunger_ones):
        if successes + tens // 2 * 2 >= 3:
            return "messy" if tens >= 2 and hunger_tens else "win"
        return "bestial" if hunger_ones else "loss"

    normal, hunger = (icepool.map(symbols, d(10), kind) for kind in (False, True))
    grades = (3 @ normal + 2 @ hunger).map(grade, star=True)
    return [grades.probability("messy"), grades.probability("bestial")]
