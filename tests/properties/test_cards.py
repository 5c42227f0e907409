"""Decks, bags and symbol dice, against enumeration."""

from hypothesis import assume, given
from hypothesis import strategies as st

from tests.properties import oracle
from tests.properties.questions import ABOUT_ONE, FEW, numbers, odds_of

CARDS = st.lists(st.integers(0, 5), min_size=1, max_size=7)
FACES = st.lists(st.tuples(st.integers(-1, 2), st.integers(0, 2)), min_size=2, max_size=5).filter(
    lambda faces: all(map(any, zip(*faces, strict=True)))  # each field is on some face
)


def records(faces):
    """Each face without its zeros, as an author writes it."""
    fields = (zip(("hit", "surge"), face, strict=True) for face in faces)
    return ", ".join("{" + ", ".join(f"{k}: {n}" for k, n in face if n) + "}" for face in fields)


@FEW
@given(CARDS, st.integers(1, 2), st.integers(0, 4), numbers("a"))
def test_a_hand(cards, copies, size, question):
    assume(size <= len(cards) * copies)
    expected = oracle.mapped(oracle.dealt(cards * copies, [size]), question.of)
    assert (
        odds_of(f"let a = draw({size}, deck({cards}, copies = {copies})) in {question}") == expected
    )


@FEW
@given(
    CARDS,
    st.integers(0, 4),
    st.sampled_from([f for f in ABOUT_ONE if "{}" in f and "for f" not in f]),
)
def test_a_hand_that_is_not_bound(cards, size, form):
    assume(size <= len(cards))
    expected = oracle.mapped(oracle.dealt(cards, [size]), lambda hands: ABOUT_ONE[form](*hands))
    assert odds_of(form.format(f"draw({size}, deck({cards}))")) == expected


@FEW
@given(CARDS, st.lists(st.integers(0, 3), min_size=3, max_size=3), numbers("abc"))
def test_hands_of_one_deal(cards, sizes, question):
    cards = cards + list(range(sum(sizes) - len(cards)))
    text = f"let h = deal(deck({cards}), {sizes}), a = h[1], b = h[2], c = h[3] in {question}"
    assert odds_of(text) == oracle.mapped(oracle.dealt(cards, sizes), question.of)


@FEW
@given(CARDS, st.integers(1, 2), numbers("ab"))
def test_each_draw_is_a_fresh_shuffle(cards, size, question):
    assume(size <= len(cards))
    hand = oracle.mapped(oracle.dealt(cards, [size]), lambda hands: hands[0])
    text = (
        f"let cards = deck({cards}), a = draw({size}, cards), b = draw({size}, cards) in {question}"
    )
    assert odds_of(text) == oracle.mapped(oracle.together([hand, hand]), question.of)


@FEW
@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(1, 5)), min_size=4, max_size=6),
    st.lists(st.integers(0, 2), min_size=2, max_size=2),
    numbers("ab"),
)
def test_weights(weighted, sizes, question):
    cards, weights = map(list, zip(*weighted, strict=True))
    text = f"let h = deal(deck({cards}, weights = {weights}), {sizes}), a = h[1], b = h[2] in {question}"
    assert odds_of(text) == oracle.mapped(oracle.dealt(cards, sizes, weights), question.of)


@FEW
@given(st.lists(st.integers(1, 4), min_size=4, max_size=6), st.integers(1, 2), numbers("ab"))
def test_discarded_cards_are_replaced_from_those_left(cards, size, question):
    def after(hands):
        hand, *tops = hands
        kept = [card for card in hand if card > 2]
        return hand, oracle.roll(kept + [card for [card] in tops[: size - len(kept)]])

    expected = oracle.mapped(
        oracle.mapped(oracle.dealt(cards, [size] + [1] * size), after), question.of
    )
    assert (
        odds_of(f"let a = draw({size}, deck({cards})), b = reroll(a, 1..2) in {question}")
        == expected
    )


@FEW
@given(st.lists(st.integers(1, 4), min_size=4, max_size=6), st.integers(1, 2), numbers("ab"))
def test_a_draw_from_what_is_left(cards, size, question):
    text = f"let all = deck({cards}), a = draw(2, all), b = draw({size}, without(all, a)) in {question}"
    assert odds_of(text) == oracle.mapped(oracle.dealt(cards, [2, size]), question.of)


@FEW
@given(st.integers(0, 4), st.integers(1, 4), st.integers(1, 3), st.integers(0, 4))
def test_a_bag_of_labels(fire, ice, mud, size):
    bag = ["fire"] * fire + ["ice"] * ice + ["mud"] * mud
    assume(size <= len(bag))

    def read(hands):
        [hand] = hands
        return hand.count("ice"), len(set(hand)), max(map(hand.count, hand), default=0)

    hand = f"draw({size}, deck({{fire: {fire}, ice: {ice}, mud: {mud}}}))"
    text = f'let h = {hand} in [count(h, "ice"), count(sets(h)), largest_set(h)]'
    assert odds_of(text) == oracle.mapped(oracle.dealt(bag, [size]), read)


def fields(faces):
    return [oracle.roll(face[at] for face in faces) for at in (0, 1)]


@FEW
@given(FACES, st.integers(1, 3), numbers("ab"))
def test_the_fields_of_cards(faces, size, question):
    assume(size <= len(faces))
    expected = oracle.mapped(oracle.dealt(faces, [size]), lambda hands: question.of(fields(*hands)))
    text = f"let h = draw({size}, deck([{records(faces)}])), a = h.hit, b = h.surge in {question}"
    assert odds_of(text) == expected


@FEW
@given(FACES, st.integers(1, 3), numbers("ab"))
def test_the_fields_of_symbol_dice(faces, number, question):
    rolls = oracle.together([oracle.die(faces)] * number)
    text = f"let r = pool({number}, d{{{records(faces)}}}), a = r.hit, b = r.surge in {question}"
    assert odds_of(text) == oracle.mapped(rolls, lambda roll: question.of(fields(roll)))


@FEW
@given(FACES, FACES, st.integers(1, 3), st.integers(1, 2), st.sampled_from([1, -1]))
def test_symbols_add_field_by_field(green, purple, greens, purples, sign):
    def totals(roll):
        ours, theirs = fields(roll[:greens]), fields(roll[greens:])
        return tuple(sum(a) + sign * sum(b) for a, b in zip(ours, theirs, strict=True))

    rolls = oracle.together([oracle.die(green)] * greens + [oracle.die(purple)] * purples)
    roll = (
        f"{greens}d{{{records(green)}}} {'+' if sign > 0 else '-'} {purples}d{{{records(purple)}}}"
    )
    assert odds_of(f"let r = {roll} in [r.hit + 0, r.surge + 0]") == oracle.mapped(rolls, totals)


def test_faces_and_cards_written_as_yaml(book):
    books = book("""
        rules:
          faces:
            - {}
            - hit: 1
            - {hit: 2, surge: 1}
          bag: {fire: 1, ice: 2}
          ranks: [0, 1, 2]
    """)
    hits = oracle.mapped(oracle.together([oracle.die([0, 1, 2])] * 2), sum)
    for dice in ("pool(2, d(faces))", "(2 d faces)", "(2d{faces})", "pool(2, faces)"):
        assert odds_of(f"{dice}.hit", books) == hits, dice
    two_cards = oracle.die([1, 2, 3])
    for hand in ("draw(2, deck(faces)).hit", "draw(2, deck(ranks))", "draw(2, ranks)"):
        assert odds_of(hand, books) == two_cards, hand
    assert odds_of('count(draw(2, deck(bag)), "ice")', books) == oracle.die([1, 1, 2])
