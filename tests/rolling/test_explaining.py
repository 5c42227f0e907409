"""A roll's working is in the game's words, and shows each die once."""

import re

import pytest

from dicebook.render import roll_report
from dicebook.rolling.playing import play
from dicebook.rolling.randomness import SeededSource
from tests.rolling.playing import WITH_DICE, Script, plan_for, scope_in

RULES = """
rules:
  successes(dice): count(dice d 6, 5..)
  grade(dice): |
    let hits = successes(dice) in if hits == 0 then "Failure" else if hits < 2 then "Full" else "Critical"
  best_die(dice): let roll = dice d 6 in if highest(roll) < 6 then "Weak" else count(roll, 6)
  min_max: let roll = 3d6 in lowest(roll) + highest(roll)
  margin(skill): skill - 3d6
  damage: d8 + 3
  drain_at(level): d6 + level
  attack: let roll = d20 in if roll == 20 or roll + 5 >= 15 then damage else "miss"
  score: count(3d6, 6)
  reaches(number): |
    let roll = 2d10, doubles = largest_set(roll) == 2 in
    if roll >= number then true else if doubles then reaches(number - roll) else false
  rolls_on: let roll = d6 in if roll == 6 then roll + rolls_on else roll
  escapes(n): if n == 0 then false else if n == 80 then true else escapes(n + 2 * d2 - 3)
fighters: {ann: {hp: 2, damage: d2}, bo: {hp: 2, damage: d2}}
fights: {duel: {sides: {left: [ann], right: [bo]}}}
calculators:
  odds: {inputs: {n: 1..2}, results: {Wins: 'chance(duel == "left")'}}
  enough: {inputs: {need: 2..3}, results: {Chance: chance(successes(3) >= need)}}
"""


def said(expression, faces):
    plan = plan_for(expression, scope_in(None))
    script = Script([face - 1 for face in faces])
    text = roll_report.as_text(plan, play(plan, script))
    assert next(script.faces, None) is None
    return text


@pytest.mark.parametrize(
    ("expression", "faces", "line"),
    [
        ("grade(4)", [5, 2, 6, 1], "5*, 2, 6*, 1 → 2 successes: Critical"),
        ("grade(2)", [5, 2], "5*, 2 → 1 success: Full"),
        ("score", [6, 2, 6], "6*, 2, 6* → score 2"),
        ("best_die(3)", [2, 5, 1], "~2~, 5, ~1~ → highest 5: Weak"),
        ("successes(3) * 2 + 1", [5, 6, 1], "5*, 6*, 1 → 2 successes; 2 × 2 + 1 = 5"),
        ("min_max - 2", [2, 4, 5], "2, ~4~, 5 → lowest 2, highest 5; 2 + 5 − 2 = 5"),
        ("max(d6 - 2, 0)", [5], "5 − 2 = 3"),
        ("max(d6 - 2, 0)", [1], "1 − 2 = -1 → 0"),
        ("max(d20, d20) + 5", [3, 15], "~3~; 15 + 5 = 20"),
        ("abs(d6 - d6)", [2, 5], "2 − 5 = -3 → 3"),
        (
            'if margin(12) >= 0 then "Pass" else "Fail"',
            [3, 4, 2],
            "Margin: 12 − (3 + 4 + 2) = 3 → Pass",
        ),
        ("attack", [11, 4], "11 + 5 = 16; Damage: 4 + 3 = 7"),
        (
            "let p = 3d10, hits = count(p, 7..), botches = count(p, 1) in hits - botches > count(p)",
            [8, 1, 9],
            "8*, 1, 9* → 2 hits, 1 botch; 2 − 1 = 1 → no",
        ),
        (
            "let hope = d12, fear = d12 in hope != fear and hope + fear >= 13",
            [3, 10],
            "Hope: 3; Fear: 10; 3 + 10 = 13 → yes",
        ),
        ("drain_at(2) > 4", [3], "Drain: 3 + 2 = 5 → yes"),
        ("attack", [4], "4 + 5 = 9 → miss"),
        (
            "let hero = successes(2), foe = successes(1) in hero > foe",
            [5, 6, 1],
            "Hero: 5*, 6* → 2 successes; Foe: 1 → 0 successes: yes",
        ),
        ("d20 > 5 and d6 > 3", [9, 2], "9; 2 → no"),
        ("enough", [5, 1, 2], "5*, 1, 2 → 1 success: no"),
        ("reaches(11)", [7, 6], "7 + 6 = 13: yes"),
        (
            "reaches(11)",
            [4, 4, 1, 3],
            "4* + 4* = 8, 2 of a kind; doubles; 11 − 8 = 3; 1 + 3 = 4: yes",
        ),
        ("rolls_on >= 9", [6, 2], "Rolls on: 6 + 2 = 8 → no"),
        ("odds", [2], "Winner: right (by its odds)"),
        ("d{0.5, 1.5}", [2], "1.5 (by its odds)"),
    ],
)
def test_the_working(book, expression, faces, line):
    book(RULES)
    assert said(expression, faces) == line


def test_a_question_that_takes_very_many_dice_is_drawn_from_its_odds(book):
    book(RULES)
    assert said("escapes(40)", [2]) == "yes (by its odds)"


def test_only_an_english_name_is_made_singular(book):
    book("language: fr\nrules: {succes: 'count(2d6, 5..)'}")
    assert said("succes", [5, 1]) == "5*, 1 → succes 1"


@pytest.mark.parametrize("expression", [*WITH_DICE, "hireling"])
def test_each_die_shows_once_and_no_test_shows(scope, expression):
    plan = plan_for(expression, scope)
    for seed in range(20):
        played = play(plan, SeededSource(seed), plan.choices.first if plan.choices else 0)
        serials = [face.serial for field in played for line in field.lines for face in line.faces]
        assert sorted(serials) == list(range(1, len(serials) + 1))
        assert not re.search(r"[<>≤≥≠]|(max|min|abs)\(", roll_report.as_text(plan, played))
