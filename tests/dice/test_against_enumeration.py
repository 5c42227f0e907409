import operator
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import evaluate
from dicebook.budget import Budget
from dicebook.dice import polynomials
from tests.dice import drawn
from tests.dice.drawn import READINGS, tally

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "max": max,
    "min": min,
}


def totals(pool):
    return tally((sum(dice), chance) for dice, chance in pool.rolls().items())


@given(drawn.pools, drawn.readings)
def test_one_reading(pool, reading):
    expected = tally((READINGS[reading](dice), chance) for dice, chance in pool.rolls().items())
    assert evaluate(f"let p = {pool} in {reading}") == expected


@given(drawn.pools, drawn.readings, drawn.readings, drawn.readings)
def test_several_readings_of_one_roll(pool, test, then, otherwise):
    expected = tally(
        (
            READINGS[then](dice) * 10 if READINGS[test](dice) > 2 else READINGS[otherwise](dice),
            chance,
        )
        for dice, chance in pool.rolls().items()
    )
    assert (
        evaluate(f"let p = {pool} in if {test} > 2 then {then} * 10 else {otherwise}") == expected
    )


@given(
    drawn.pools.filter(lambda p: not any(g.explode for g in p.groups)),
    drawn.readings,
    drawn.readings,
)
def test_a_pool_keeps_its_dice_after_its_let(pool, test, reading):
    expected = tally(
        (READINGS[reading](dice if READINGS[test](dice) > 2 else dice[:2]), chance)
        for dice, chance in pool.rolls().items()
    )
    inner = f"let p = {pool} in if {test} > 2 then p else lowest(p, 2)"
    assert evaluate(f"let p = ({inner}) in {reading}") == expected


@given(drawn.pools, st.sampled_from(list(drawn.TESTS)), st.integers(1, 5))
def test_counting(pool, sign, number):
    expected = tally(
        (sum(drawn.TESTS[sign](die, number) - (die == 1) for die in dice), chance)
        for dice, chance in pool.rolls().items()
    )
    assert evaluate(f"{pool}cs{sign}{number}df=1") == expected


@given(drawn.pools, st.sampled_from(list(OPERATORS)), drawn.pools)
def test_separate_rolls(left, sign, right):
    pairs = product(totals(left).items(), totals(right).items())
    expected = tally((int(OPERATORS[sign](a, b)), p * q) for (a, p), (b, q) in pairs)
    text = f"{sign}({left}, {right})" if sign.isalpha() else f"({left}) {sign} ({right})"
    assert evaluate(text) == expected


@given(drawn.dice, drawn.cuts)
def test_a_rolled_number_of_dice(dice, cuts):
    pools = [drawn.Pool([dice._replace(number=number)], cuts) for number in (0, 1, 1, 3)]
    expected = tally((total, p / 4) for pool in pools for total, p in totals(pool).items())
    assert evaluate("(d{0, 1, 1, 3})" + str(pools[0])[1:]) == expected


@given(drawn.pools, drawn.pools)
def test_sorted_pairs(attack, defence):
    attack, defence = (
        pool._replace(groups=[pool.groups[0]._replace(explode=None)]) for pool in (attack, defence)
    )
    expected = tally(
        (sum(map(operator.gt, mine[::-1], theirs[::-1])), p * q)
        for (mine, p), (theirs, q) in product(attack.rolls().items(), defence.rolls().items())
    )
    assert evaluate(f"pairs_won({attack}, {defence})") == expected


@pytest.mark.parametrize(("number", "sides"), list(product(range(1, 8), (1, 2, 3, 5))))
def test_largest_set(number, sides):
    rolls = drawn.Pool([drawn.Dice(number, tuple(range(1, sides + 1)))], ()).rolls()
    expected = tally((READINGS["largest_set(p)"](dice), chance) for dice, chance in rolls.items())
    assert evaluate(f"largest_set({number}d{sides})") == expected


def test_a_push_keeps_the_dice_that_were_read():
    def pushed(first, second):
        final = [b if 2 <= a <= 3 else a for a, b in zip(first, second, strict=True)]
        return first.count(4) * 100 + final.count(4) * 10 + final.count(1)

    rolls = list(product(range(1, 5), repeat=3))
    expected = tally((pushed(a, b), Fraction(1, 4**6)) for a in rolls for b in rolls)
    text = "let a = 3d4, b = reroll(a, 2..3) in count(a, 4) * 100 + count(b, 4) * 10 + count(b, 1)"
    assert evaluate(text) == expected


def test_the_three_ways_to_multiply_agree():
    short, long = [3**n for n in range(40)], [7 ** (n * 90) for n in range(60)]
    for left, right in ((short[:5], long), (short, short), (long, long)):
        expected = [0] * (len(left) + len(right) - 1)
        for (i, a), (j, b) in product(enumerate(left), enumerate(right)):
            expected[i + j] += a * b
        assert polynomials.multiply(left, right, Budget()) == expected
