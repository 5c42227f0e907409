from fractions import Fraction

import pytest

from dicebook import evaluate
from tests.rolling.playing import assert_same_odds, exact_odds, plan_for, played_odds, scope_in
from tests.support import cells, dicebook_command, problem_in

NIGHT = """
rules: {sides: 4}
random_tables:
  beast: {roll: d sides, rows: {1: Wolf, 2+: Boar}}
  night:
    roll: d6
    rows: {1-3: Quiet, 4: "**{2d6}** goblins", 5-6: "{beast}"}
"""


def tables(**rows):
    return "random_tables:\n" + "".join(
        f"  {name}: {{rows: {own}}}\n" for name, own in rows.items()
    )


def test_a_table_is_expanded_in_odds_and_dice_stay(book):
    books = book(NIGHT)
    assert evaluate('chance(night == "Wolf")', books) == Fraction(1, 12)
    assert evaluate('chance(night == "**2d6** goblins")', books) == Fraction(1, 6)
    assert evaluate('chance(lookup(night, 5) == "Boar")', books) == Fraction(3, 4)
    assert cells("night", books)[2] == ["5–6", "Beast", "33.33%"]
    assert 'did you mean "Wolf"' in problem_in('night == "Wolff"', books)


def test_a_changed_rule_reaches_the_inner_table(book):
    both = '[chance(night == "Wolf"), (chance(night == "Wolf") with sides = 2)]'
    assert evaluate(both, book(NIGHT)) == [Fraction(1, 12), Fraction(1, 6)]


def test_a_changed_rule_reaches_round_a_cycle(book):
    books = book("""
        rules: {sides: 2}
        random_tables:
          a: {rows: [End, "{b}"]}
          b: {roll: d sides, rows: {1: Other, 2+: "{a}"}}
        """)
    both = '[chance(a == "End"), (chance(a == "End") with sides = 4)]'
    assert evaluate(both, books) == [Fraction(2, 3), Fraction(4, 5)]


def test_rolling_resolves_both(book):
    book(NIGHT)
    rolled = dicebook_command("roll", "night", "--times", 300, "--seed", 1).stdout.splitlines()
    results = {line.partition(" → ")[2] for line in rolled}
    assert {"Quiet", "Wolf", "Boar", "7 goblins"} <= results
    assert results <= {"Quiet", "Wolf", "Boar", *(f"{n} goblins" for n in range(2, 13))}


def test_any_depth(book):
    chain = {f"t{n}": f'["{{t{n + 1}}}"]' for n in range(200)}
    books = book(tables(**chain, t200="[Deep, Deeper]"))
    assert evaluate('chance(t0 == "Deep")', books) == Fraction(1, 2)
    assert "→ Deep" in dicebook_command("roll", "t0").stdout


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (tables(a='["{a}"]'), 'never ends: every result of "a"'),
        (tables(a='["x {b}", "{a}"]', b='["{a} y"]'), 'never ends: every result of "a", "b"'),
        (tables(a='["{alias}"]') + "rules: {alias: a}", "never ends"),
        (tables(a='[End, "{a} {a} {a}"]'), "may never end"),
    ],
)
def test_a_cycle_that_does_not_end(book, rules, message):
    book(rules)
    found = dicebook_command("check", status=2).stderr
    assert message in found
    assert "rules.yml:2:" in found
    assert found.count("error:") == 1


def test_a_cycle_that_only_rolls_again_is_solved(book):
    books = book(tables(a='[One, "{b}"]', b='[Two, Three, "{a}", "{b}"]'))
    assert evaluate('[chance(a == "One"), chance(b == "One")]', books) == [
        Fraction(3, 5),
        Fraction(1, 5),
    ]


@pytest.mark.parametrize(
    ("rules", "label", "chance"),
    [
        (tables(a='[x, "very {a}"]'), "very very x", Fraction(1, 8)),
        (tables(a='[x, y, z, "{a}+{a}"]'), "x+y", Fraction(1, 64)),
        (tables(a='[x, "{a}+{a}"]'), "x+x+x", Fraction(2, 32)),  # in either bracketing
        (tables(a='["{b}+{b}"]', b='[x, "{b}+{b}"]'), "x+x+x+x", Fraction(5, 64)),
    ],
)
def test_a_cycle_that_adds_words(book, rules, label, chance):
    assert evaluate(f'chance(a == "{label}")', book(rules)) == chance


def test_every_text_that_a_growing_cycle_lists_has_its_whole_chance(book):
    """There are Catalan many ways to bracket a sum."""
    outcomes = evaluate("outcomes(a)", book(tables(a='[x, "{a}+{a}"]')))["rows"]
    catalan = [1, 1]
    for text, chance in outcomes[:-1]:
        size = text["text"].count("x")
        while len(catalan) < size:
            catalan.append(sum(a * b for a, b in zip(catalan, catalan[::-1], strict=True)))
        assert Fraction(chance["exact"]) == Fraction(catalan[size - 1], 2 ** (2 * size - 1))
    assert len(outcomes) > 4


def test_a_cycle_through_a_formula_rolls_but_has_no_odds(book):
    books = book('random_tables: {a: {roll: d3, rows: {1: x, 2: y, 3: "{lookup(a, d2)}!"}}}')
    assert played_odds(plan_for("a", scope_in(None))).keys() == {"x", "y", "x!", "y!"}
    assert "has no exact odds" in problem_in('a == "x"', books)


def test_a_huge_generator_of_names_shows_and_rolls(book):
    words = str([f"w{n}" for n in range(100)])
    books = book(tables(word=words, name='["{word} {word} {word} {word}"]'))
    assert cells("name", books) == [["1", "Word Word Word Word", "100.00%"]]
    assert dicebook_command("roll", "name").stdout.count("w") == 4
    assert '"work" limit' in problem_in('name == "w1"', books)


def test_a_label_inside_a_result_may_hold_tables(book):
    book(NIGHT + """  pack: {rows: ['{if d2 == 1 then "{d3} of {beast}" else "none"}']}""")
    expected = {"none", *(f"{n} of {beast}" for n in (1, 2, 3) for beast in ("Wolf", "Boar"))}
    assert played_odds(plan_for("pack", scope_in(None))).keys() == expected


@pytest.mark.parametrize(
    "rows",
    [
        "{1-3: A, 4,5: B, 6: C}",
        '{1-3: A, "4, 5": B, 6: C}',
        "\n      1,2,3: A\n      4,5: B\n      6: C",
    ],
)
def test_a_comma_between_numbers(book, rows):
    books = book(f"random_tables:\n  t:\n    roll: d6\n    rows: {rows}")
    assert cells("t", books) == [
        ["1–3", "A", "50.00%"],
        ["4–5", "B", "33.33%"],
        ["6", "C", "16.67%"],
    ]


def test_numbers_with_gaps_between_them(book):
    books = book('random_tables: {t: {roll: d4, rows: {"1,3": Odd, "2,4": Even}}}')
    assert cells("t", books)[0] == ["1, 3", "Odd", "50.00%"]
    assert "5 is unreachable" in problem_in(
        "t", book('random_tables: {t: {roll: d4, rows: {"1,3,5": A, "2,4": B}}}')
    )


MOOD = "random_tables: {t: {roll: d4, modifier: %s, rows: {0: Foul, 1-4: Fair, 5-6: Glad}}}"


def test_rows_that_only_some_modifiers_reach(book):
    books = book(MOOD % "[-1, 0, 2]")
    assert cells("t", books)[2] == ["5–6", "Glad", "0.00%", "0.00%", "50.00%"]
    assert evaluate('chance(t == "Glad")', books) == 0
    rolled = dicebook_command("roll", "t", "--modifier", "+2", "--times", 40, "--seed", 1).stdout
    assert "4 + 2 = 6: 5–6 → Glad" in rolled
    assert "pick from −1, +0, +2" in dicebook_command("roll", "t", "--modifier", 1, status=2).stderr


@pytest.mark.parametrize(
    ("modifier", "message"),
    [
        ("0..2", "0 is unreachable"),
        ("-1..3", "7 can be rolled, but is missing"),
        ("2..1", "from 1 to 100"),
        ("[0.5]", "whole number"),
    ],
)
def test_a_modifier_that_does_not_fit(book, modifier, message):
    assert message in problem_in("t", book(MOOD % modifier))


def test_chances_can_be_hidden(book):
    books = book("random_tables: {t: {rows: [A, B], chances: false}}")
    assert cells("t", books) == [["1", "A"], ["2", "B"]]
    assert evaluate('chance(t == "A")', books) == Fraction(1, 2)


def test_a_table_from_a_page(book, write):
    write(
        "game/p.md",
        "## Finds\n\n| d4 | Kind | Note |\n|-|-|-|\n| 1-3 | **Ore** | heavy |\n| 4 | 2d2 gems | (d6) |\n",
    )
    book("random_tables: {t: {from: p.md#Finds}, note: {from: p.md#Finds, column: 2}}")
    scope = scope_in(None)
    assert_same_odds(played_odds(plan_for("t", scope)), exact_odds("t", scope))
    rolled = dicebook_command("roll", "t", "--times", 60, "--seed", 1).stdout
    assert "→ Ore — heavy" in rolled
    assert "→ 3 gems — (d6)" in rolled
    assert exact_odds("note", scope) == {"heavy": Fraction(3, 4), "(d6)": Fraction(1, 4)}
