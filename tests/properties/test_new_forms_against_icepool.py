"""Pools and decks too large to list, against icepool."""

from fractions import Fraction

import icepool
from hypothesis import given
from hypothesis import strategies as st

from tests.properties.questions import FEW, odds_of

SIZES = st.lists(st.sampled_from([4, 6, 8, 10]), min_size=1, max_size=7).map(sorted)

ABOUT_ONE = {
    "runs(a)[1].size": lambda a: a.largest_straight(),
    "sets(a)[1].size * 100 + sets(a)[1].face": lambda a: a.largest_count_and_outcome().map(
        lambda n, face: n * 100 + face
    ),
    "count(sets(a))": lambda a: a.unique().size(),
    "sum([s.size * s.face for s in sets(a) if s.size > 1])": lambda a: a.keep_counts(">=", 2).sum(),
    "sum([count(a, f) // 2 for f in 1..10])": lambda a: (a // 2).size(),
    "highest(showing(a, 2..5), 2)": lambda a: a.keep_outcomes(range(2, 6)).highest(2).sum(),
}
ABOUT_TWO = {
    "without(a, b)": lambda a, b: (a - b).sum(),
    "largest_set(without(a, b))": lambda a, b: (a - b).largest_count(),
    "sum([min(count(a, f), count(b, f)) for f in 1..10])": lambda a, b: (a & b).size(),
    "count([x for x in a if x > highest(b)])": lambda a, b: a.versus_all(">", b).size(),
}


def odds(die):
    return {o: Fraction(weight, die.denominator()) for o, weight in die.items() if weight}


def typed(sizes):
    return "{" + "+".join(f"d{sides}" for sides in sizes) + "}"


@FEW
@given(SIZES, st.sampled_from(list(ABOUT_ONE)))
def test_one_pool(sizes, question):
    expected = ABOUT_ONE[question](icepool.standard_pool(sizes))
    assert odds_of(f"let a = {typed(sizes)} in {question}") == odds(expected)


@FEW
@given(SIZES, SIZES, st.sampled_from(list(ABOUT_TWO)))
def test_two_pools(first, second, question):
    expected = ABOUT_TWO[question](icepool.standard_pool(first), icepool.standard_pool(second))
    assert odds_of(f"let a = {typed(first)}, b = {typed(second)} in {question}") == odds(expected)


@FEW
@given(st.integers(7, 10), st.integers(1, 4), st.integers(1, 7), st.sampled_from(list(ABOUT_ONE)))
def test_a_hand(ranks, copies, size, question):
    expected = ABOUT_ONE[question](icepool.Deck(range(1, ranks + 1), times=copies).deal(size))
    text = f"let a = draw({size}, deck(1..{ranks}, copies = {copies})) in {question}"
    assert odds_of(text) == odds(expected)


@FEW
@given(st.integers(2, 4), st.integers(1, 5), st.integers(1, 5), st.sampled_from(list(ABOUT_TWO)))
def test_two_hands(copies, first, second, question):
    @icepool.multiset_function
    def asked(hands):
        return ABOUT_TWO[question](hands[0], hands[1])

    expected = asked(icepool.Deck(range(1, 9), times=copies).deal((first, second)))
    hands = f"deal(deck(1..8, copies = {copies}), [{first}, {second}])"
    assert odds_of(f"let h = {hands}, a = h[1], b = h[2] in {question}") == odds(expected)


@FEW
@given(ours=st.integers(1, 4), theirs=st.integers(1, 4), target=st.integers(3, 6))
def test_a_duel(book, ours, theirs, target):
    books = book(f"""
        rules:
          duel(us, them): |
            if them <= 0 then 1 else if us <= 0 then 0
            else duel(us - (d6 >= {target}) * d2, them - (d6 >= 5) * d3)
    """)

    def round_(us, them):
        if us <= 0 or them <= 0:
            return us, them
        d = icepool.d
        return icepool.tupleize(us - (d(6) >= target) * d(2), them - (d(6) >= 5) * d(3))

    ends = icepool.Die([(ours, theirs)]).map(round_, repeat="inf")
    assert odds_of(f"duel({ours}, {theirs})", books) == odds(
        ends.map(lambda _, them: int(them <= 0))
    )
