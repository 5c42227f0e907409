"""A roll of records, and a simulated roll, in the formats that say more than a table does."""

import json

import dicebook


def test_a_joint_rolls_bars_are_its_chances():
    lines = dicebook.show("let r = 2d2 in {high: highest(r), low: lowest(r)}").splitlines()
    assert [line.count("█") for line in lines if "%" in line] == [15, 30, 15]


def test_json_says_how_a_roll_was_simulated():
    data = json.loads(dicebook.show("simulate(d6, rolls = 200, seed = 7)", format="json"))
    assert (data["rolls"], data["seed"]) == (200, 7)
    assert "seed" not in dicebook.show("d6", format="json")
