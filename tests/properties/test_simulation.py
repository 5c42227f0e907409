"""`simulate`, against enumeration. It is seeded, so a case that passes always will."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

import dicebook
from tests.dice import drawn
from tests.properties import oracle
from tests.properties.questions import numbers

ROLLS = 100
SMALL_POOLS = drawn.pools.filter(lambda pool: len(pool.rolls()) <= 40)


def assert_near(roll, odds, seed):
    found = dicebook.evaluate(f"mean(simulate({roll}, rolls = {ROLLS}, seed = {seed}))")
    mean = oracle.mean(odds)
    error = math.sqrt(oracle.mean(oracle.mapped(odds, lambda n: (n - mean) ** 2)) / ROLLS)
    # A rare outcome that turns up twice is further out than a normal curve allows.
    assert abs(found - mean) <= 4 * error + 2 * (max(odds) - min(odds)) / ROLLS + 1e-9


@settings(max_examples=15)
@given(SMALL_POOLS, SMALL_POOLS, numbers("ab"), st.integers(0, 99))
def test_dice(a, b, question, seed):
    rolls = oracle.together(oracle.mapped(pool.rolls(), oracle.roll) for pool in (a, b))
    assert_near(f"let a = {a}, b = {b} in {question}", oracle.mapped(rolls, question.of), seed)


@settings(max_examples=6)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(1, 5)), min_size=4, max_size=6),
    numbers("ab"),
    st.integers(0, 99),
)
def test_weighted_cards_with_a_condition(weighted, question, seed):
    cards, weights = map(list, zip(*weighted, strict=True))
    hands = oracle.given(oracle.dealt(cards, [2, 2], weights), lambda two: two[0][0] == max(cards))
    deal = f"h = deal(deck({cards}, weights = {weights}), [2, 2]), a = h[1], b = h[2]"
    roll = f"let {deal} given highest(a) == {max(cards)} in {question}"
    assert_near(roll, oracle.mapped(hands, question.of), seed)
