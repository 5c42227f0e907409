import json

import pytest

from tests.support import dicebook_command


def rolled(*arguments):
    return dicebook_command("roll", *arguments).stdout.splitlines()


def test_json_is_a_line_for_each_roll_whose_dice_make_its_total(write):
    rolls = [
        json.loads(line) for line in rolled("2d6", "+", "1", "--times", 50, "--format", "json")
    ]
    assert len(rolls) == 50
    for roll in rolls:
        assert [set(die) for die in roll["dice"]] == [{"die", "face"}] * 2
        assert roll["text"] == str(sum(die["face"] for die in roll["dice"]) + 1)


def test_a_dropped_die_is_listed_and_marked(write):
    for roll in map(json.loads, rolled("4d6kh3", "--times", 20, "--format", "json")):
        (dropped,) = [die["face"] for die in roll["dice"] if not die.get("kept", True)]
        assert dropped == min(die["face"] for die in roll["dice"])


def test_a_seed_repeats_its_rolls(write):
    first, again, other = (rolled("10d20", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other
    assert rolled("10d20") != rolled("10d20")


@pytest.mark.parametrize(
    ("expression", "line"),
    [
        ("2d1 + 2", "1 + 1 + 2 = 4"),
        ("5 - 2d1", "5 − (1 + 1) = 3"),
        ("2d1kh1 + 1", "(1 + ~1~) + 1 = 2"),
        ("2d1cs>=1", "1*, 1* → 2"),
        ("d1 + 3 >= 4", "1 + 3 = 4 → yes"),
        ('lookup({..1: "miss", 2..4: "hit"}, 2d1)', "1 + 1 = 2: 2–4 → hit"),
        ('"{2d1} *wolves*"', "1 + 1 = 2 → 2 *wolves*"),
        ("-d1", "−1 = -1"),
        ("7", "7"),
    ],
)
def test_the_working(write, expression, line):
    assert rolled(expression) == [line]


def test_dice_too_many_for_exact_odds_still_roll(write):
    dicebook_command("show", "2000d1000kh900 + 1", status=2)
    assert len(json.loads(rolled("2000d1000kh900 + 1", "--format", "json")[0])["dice"]) == 2000


def test_a_fight_is_drawn_from_its_odds(book):
    book("""
        fighters: {ann: {hp: 2, damage: d2}, bo: {hp: 2, damage: d2}}
        fights: {duel: {sides: {left: [ann], right: [bo]}}}
        """)
    rolls = [
        json.loads(line) for line in rolled("duel", "--times", 60, "--seed", 1, "--format", "json")
    ]
    assert {"left", "right"} <= {roll["text"] for roll in rolls}
    assert not any(roll["dice"] for roll in rolls)


def test_a_cards_rows_and_changed_rules(book):
    book("""
        rules: {sides: 6}
        cards: {move: {for: {dex: -1..1}, roll: 2 d sides + dex, bands: {3+: "Take {d1}", 2-: Miss}}}
        """)
    assert rolled("move", "--set", "sides=1") == ["1 + 1 = 2: 2− → Miss"]
    assert rolled("move", "--set", "sides=1", "--modifier", "1") == [
        "1 + 1 + 1 = 3: 3+; 1 → Take 1"
    ]
    assert rolled("move", "--set", "sides=1", "--modifier", "-1") == ["1 + 1 − 1 = 1: 2− → Miss"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["d6rr<=6"], "never ends"),
        (["d6 +"], "error:"),
        (["1000000d6"], '"dice" limit'),
        (["outcomes(d6)"], "nothing to roll"),
        (["d6", "--modifier", "1"], "no modifiers"),
        (["d6", "--times", "0"], "--times"),
        (["d6", "--time", "2"], "No such option"),
    ],
)
def test_a_mistake(write, arguments, message):
    assert message in dicebook_command("roll", *arguments, status=2).stderr
