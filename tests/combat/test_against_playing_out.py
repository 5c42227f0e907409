"""The rules of a fight, from the rule file to the result, against code that shares none of ours."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebook
from tests.combat.played_out import play
from tests.profiles import examples

ROLLS = ("attack", "defence", "armour", "damage", "heal")
SHARES = ("dodge", "mitigation", "critical", "chance", "hp_at_most")


def faces(least, most):
    return st.lists(st.integers(least, most), min_size=1, max_size=3)


ability = st.fixed_dictionaries(
    {"chance": st.sampled_from([25, 50])},  # never 100, so that every fight ends
    optional={
        "hp_below": st.integers(1, 7),
        "hp_at_most": st.sampled_from([30, 50]),
        "uses": st.integers(0, 2),
        "after": st.sampled_from(["attack", "a0"]),
        "repeat": st.booleans(),
        "damage": faces(0, 5),
        "times": st.sampled_from([0, 2, 3]),
        "heal": faces(1, 2),
        "stun": st.booleans(),
    },
)
sure_once = ability.map(lambda keys: keys | {"chance": 100, "uses": 1})


def fighters(most_hp, most_abilities):
    return st.fixed_dictionaries(
        {
            "hp": st.integers(1, most_hp),
            "every": st.integers(1, 3),
            "damage": faces(2, 5).map(lambda roll: [*roll[1:], 4]),  # one face passes any armour
            "abilities": st.lists(ability | sure_once, max_size=most_abilities).map(
                lambda found: {f"a{index}": keys for index, keys in enumerate(found)}
            ),
        },
        optional={
            "attack": faces(1, 6).map(lambda roll: [*roll, 6]),
            "defence": faces(1, 6),
            "dodge": st.sampled_from([10, 25]),
            "armour": faces(0, 3),
            "mitigation": st.sampled_from([25, 50]),
            "critical": st.sampled_from([10, 50]),
            "critical_times": st.just(3),
        },
    )


def typed(keys):
    """A fighter or an ability as its author would write it."""

    def value(key, given):
        if key == "abilities":
            return {name: typed(entry) for name, entry in given.items()}
        if key in ROLLS:
            return f"d{{{', '.join(map(str, given))}}}"
        return f"{given}%" if key in SHARES else given

    return {key: value(key, given) for key, given in keys.items()}


def load(folder, first, second, in_rounds, targeting="focus"):
    names = [
        [f"{side}{n}" for n in range(len(team))] for side, team in (("x", first), ("y", second))
    ]
    sides = {
        side: {"fighters": own, "targeting": targeting}
        for side, own in zip("xy", names, strict=True)
    }
    rules = {
        "fighters": dict(zip(names[0] + names[1], map(typed, first + second), strict=True)),
        "fights": {
            "f": {"order": "rounds" if in_rounds else "timers", "fights": 40_000, "sides": sides}
        },
    }
    # Inside a list, YAML's double quotes would make labels of the fighters' names.
    (folder / "rules.yml").write_text(json.dumps(rules).replace('"', "'"))
    return dicebook.load(folder / "rules.yml")


def share(endings, holds):
    return sum(chance for ending, chance in endings.items() if holds(*ending))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("game")


@examples(80)
@given(fighters(8, 2), fighters(8, 2), st.booleans())
def test_a_duel_is_solved_as_it_plays_out(folder, first, second, in_rounds):
    books, endings = load(folder, [first], [second], in_rounds), play([first], [second], in_rounds)
    wins = dicebook.evaluate('chance(f == "x")', books)
    assert wins == pytest.approx(share(endings, lambda side, *_: side == 0), abs=1e-9)
    lengths = dicebook.evaluate("f.length", books)
    for length in {*lengths, *(time for _, time, _ in endings)}:
        expected = share(endings, lambda _, time, __, length=length: time == length)
        assert lengths.get(length, 0) == pytest.approx(expected, abs=1e-9)


@examples(25)
@given(
    st.lists(fighters(4, 1), min_size=1, max_size=2),
    st.lists(fighters(4, 1), min_size=2, max_size=2),
    st.booleans(),
    st.sampled_from(["focus", "random"]),
)
def test_a_party_is_simulated_as_it_plays_out(folder, first, second, in_rounds, targeting):
    books = load(folder, first, second, in_rounds, targeting)
    endings = play(first, second, in_rounds, targeting)
    for question, holds in (
        ('f == "x"', lambda side, time, fallen: side == 0),
        ("f.length <= 3", lambda side, time, fallen: time <= 3),
        ("f.fallen.y == 1", lambda side, time, fallen: side == 1 and fallen == 1),
    ):
        found = dicebook.evaluate(f"chance({question})", books)
        assert found == pytest.approx(
            share(endings, holds), abs=0.012
        )  # nearly five standard errors
