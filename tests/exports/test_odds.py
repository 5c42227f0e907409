"""A table that is read back as its tool reads it has the odds that it has here."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exports.exported import READERS, exported, rule_file
from tests.exports.readers.dice import odds_of
from tests.profiles import examples

pytestmark = pytest.mark.parametrize("reader", READERS)

# A roll, its rows, and the weight of each row.
TABLES = {
    "2d6": (["6-", "7-9", "10+"], [15, 15, 6]),
    "d66": (["11-16", "21-35", "36", "41-66"], [6, 11, 1, 18]),
    "d666": (["111-166", "211-665", "666"], [36, 179, 1]),
    "d100": (["01-20", "21-99", "00"], [20, 79, 1]),
    "d100 - 1": (["00", "01-99"], [1, 99]),
    "d(66)": (["1-10", "11-66"], [10, 56]),
    "d6": (["1, 3, 5", "2, 6", "4"], [3, 2, 1]),
    "2d6 - 7": (["-5--2", "-1", "0", "1+"], [10, 5, 6, 15]),
    "d6 - d6": (["-1 or less", "0", "1+"], [15, 6, 15]),
    "-d4": (["-4", "-3 to -1"], [1, 3]),
    "4dF": (["-4--1", "0", "1-4"], [31, 19, 31]),
    "4dFkh2": (["-2-1", "2"], [48, 33]),
    "2d20kh1": (["1-10", "11-20"], [1, 3]),
    "2d6kl2": (["2", "3+"], [1, 35]),
    "4d6dl1": (["3", "4-17", "18"], [1, 1274, 21]),
    "(d4 + 1) * 10": (["20", "30+"], [1, 3]),
    "d6!": (["1-5", "7-11", "13+"], [30, 5, 1]),
    "d6ro1": (["1", "2-6"], [1, 35]),
    "d4 * d4": (["1-3", "4-16"], [5, 11]),
    "round(d6 / 2)": (["0", "1", "2", "3"], [1, 1, 3, 1]),
    "d{1, 1, 5}": (["1", "5"], [2, 1]),
    "3d6cs>=5": (["0", "1+"], [8, 19]),
    "3": (["3"], [1]),
    'd{"red", "red", "blue"}': (["red", "blue"], [2, 1]),
}


@pytest.mark.parametrize("roll", TABLES)
def test_a_roll_keeps_its_odds(reader, roll, write):
    ranges, weights = TABLES[roll]
    write("rules.yml", rule_file(omen={"roll": roll, "rows": {key: f"at {key}" for key in ranges}}))
    expected = {
        f"at {key}": Fraction(w, sum(weights)) for key, w in zip(ranges, weights, strict=True)
    }
    tool = exported(reader)
    assert tool.odds("Omen") == expected
    assert "warning" not in tool.said


def test_weights_are_those_that_the_roll_really_gives(reader, write):
    rows = [{"result": "Tin", "weight": 2}, "Gold"]
    write("rules.yml", rule_file(bare={"rows": rows}, rolled={"roll": "d20", "rows": rows}))
    tool = exported(reader)
    assert tool.odds("Bare") == {"Tin": Fraction(2, 3), "Gold": Fraction(1, 3)}
    assert tool.odds("Rolled") == {"Tin": Fraction(13, 20), "Gold": Fraction(7, 20)}


def test_a_sheet_brings_all_its_columns(reader, write):
    write("loot.csv", "Roll;Item;Worth\n01-90;Rope;1 sp\n91-00;Gem;\n")
    write("rules.yml", rule_file(loot={"roll": "d100", "csv": "loot.csv"}))
    assert exported(reader).odds("Loot") == {
        "Item: Rope — Worth: 1 sp": Fraction(9, 10),
        "Item: Gem": Fraction(1, 10),
    }


def test_each_modifier_has_a_table(reader, write):
    rows = {"1-": "Attacks", "2-6": "Wary", "7-12": "Kind", "13+": "Loyal"}
    write("rules.yml", rule_file(mood={"roll": "2d6", "modifier": "[-1, 0, 2]", "rows": rows}))
    tool = exported(reader)
    less, more = ("Mood-minus-1", "Mood-plus-2") if reader == "roll20" else ("Mood, −1", "Mood, +2")
    assert tool.odds(less) == {
        "Attacks": Fraction(1, 36),
        "Wary": Fraction(20, 36),
        "Kind": Fraction(15, 36),
    }
    assert tool.odds("Mood") == {"Wary": Fraction(15, 36), "Kind": Fraction(21, 36)}
    assert tool.odds(more) == {
        "Wary": Fraction(6, 36),
        "Kind": Fraction(27, 36),
        "Loyal": Fraction(3, 36),
    }
    assert "rules.yml:4:4: note:" in tool.said and "asks for no modifier" in tool.said


def test_a_first_row_that_starts_at_zero_can_be_drawn(reader, write):
    write(
        "rules.yml",
        rule_file(luck={"roll": "d6", "modifier": "-1..1", "rows": {"0-6": "No", "7": "Yes"}}),
    )
    assert exported(reader).odds("Luck") == {"No": 1}


@pytest.mark.parametrize(
    ("roll", "low", "high"),
    [("6 - d6", "0-2", "3-5"), ("4 - d4", "0-1", "2-3"), ("20 - d2 * 10", "0", "1-10")],
)
def test_a_roll_whose_highest_dice_make_zero_can_be_drawn(reader, write, roll, low, high):
    write("rules.yml", rule_file(luck={"roll": roll, "rows": {low: "No", high: "Yes"}}))
    assert exported(reader).odds("Luck") == {"No": Fraction(1, 2), "Yes": Fraction(1, 2)}


def test_settings_and_variants_apply(reader, write):
    write(
        "game/rules.yml",
        """\
        rules: {sides: 4, count: 1}
        variants: {big: {sides: 10}}
        random_tables:
          omen: {roll: 1 d sides, rows: {1: "{count} crows", 2+: Calm}}
        """,
    )
    tool = exported(reader, "--rules", "game", "--variant", "big", "--set", "count=3")
    assert tool.odds("Omen") == {"3 crows": Fraction(1, 10), "Calm": Fraction(9, 10)}


def test_odds_too_fine_for_a_tool_are_rounded_with_a_warning(reader, write):
    write("rules.yml", rule_file(luck={"roll": "14d6cs>=6", "rows": {"0-13": "No", "14": "Yes"}}))
    said = exported(reader).said
    assert "rules.yml:4:4: warning:" in said
    assert f"out by up to 1 in {'1,000,000' if reader == 'obsidian' else '1,000,000,000'}\n" in said


@st.composite
def tables(draw):
    """A sum of dice, cut into rows that are given in any order."""
    die = st.sampled_from(["1d4", "2d6", "1d10", "2dF", "3d4kh2", "2d8kl1", "1d3 * 3", "5", "12"])
    terms = draw(st.lists(st.tuples(st.sampled_from("+-"), die), min_size=1, max_size=3))
    roll = "0 " + " ".join(f"{sign} {term}" for sign, term in terms)
    totals = sorted(odds_of(roll))
    cuts = sorted(draw(st.sets(st.integers(0, len(totals)), max_size=5)) | {0, len(totals)})
    rows = [(totals[start], totals[stop - 1]) for start, stop in pairwise(cuts)]
    return roll, draw(st.permutations(rows)), draw(st.booleans())


@examples(25)
@given(table=tables())
def test_any_sum_of_dice_keeps_its_odds(reader, table, write):
    roll, rows, is_open = table
    odds, top = odds_of(roll), max(high for _, high in rows)
    keys = [
        f"{low} or more" if is_open and high == top else f"{low} to {high}" for low, high in rows
    ]
    write("rules.yml", rule_file(omen={"roll": roll, "rows": {key: f"at {key}" for key in keys}}))
    assert exported(reader).odds("Omen") == {
        f"at {key}": sum(x for total, x in odds.items() if low <= total <= high)
        for key, (low, high) in zip(keys, rows, strict=True)
    }
