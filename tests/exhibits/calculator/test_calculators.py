"""A calculator's answers, its printed tables and its refusals."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb

import pytest

import dicebook
from dicebook.exhibits.calculator import rolls
from dicebook.exhibits.calculator.inputs import combinations
from dicebook.language.top_level import run
from dicebook.rolling import plan as p
from tests.rolling.playing import assert_same_odds, exact_odds, played_odds, scope_in
from tests.support import POOL_RULES, Html, problem_in

POOL = """{inputs: {dice: 0..20, need: 1..8},
    results: {Chance: "chance(successes(dice, normal) >= need)"}}"""


@pytest.fixture
def rules(book):
    more = "  beats(n, die): chance(d die > n)\n  twice(x): mean(x + x)\n"
    known = POOL_RULES.replace("variants:", f"{more}variants:")
    return lambda entry: book(f"{known}calculators:\n  it: {entry}\n")


@pytest.fixture
def calculator(rules, tmp_path):
    def made(entry):
        rules(entry)
        return run("it", scope_in(tmp_path / "game")).value

    return made


@pytest.fixture
def tables(rules):
    return lambda *given: Html(dicebook.show("it", rules(*given), format="html")).tables


def test_every_answer_is_the_binomial_one(calculator):
    (result,) = calculator(POOL).results
    for picks in combinations(result.inputs):
        dice, need = (each.choices[at].value for each, at in picks.items())
        ways = sum(comb(dice, hits) * 2 ** (dice - hits) for hits in range(need, dice + 1))
        expected = Fraction(ways, 3**dice) if dice else Fraction(need == 1, 9)
        assert result.answer(picks).value.value == expected


def test_two_inputs_print_as_a_grid(tables):
    (grid,) = tables(POOL)
    assert grid[0][:3] == ["Dice / Need", "1", "2"]
    assert (len(grid), grid[4][:3]) == (22, ["3", "70.37%", "25.93%"])


def test_a_wide_grid_goes_on_in_another_table(tables):
    first, second = tables("{inputs: {a: 1..20, b: 1..20}, results: {Product: a * b}}")
    assert [int(text) for text in first[3][1:] + second[3][1:]] == list(range(3, 61, 3))


def test_json_has_every_answer(rules):
    books = rules("{inputs: {a: 1..200, b: [d4, d6]}, results: {Mean: mean(a + b)}}")
    (table,) = dicebook.evaluate("it", books)["results"]["Mean"]
    assert len(table["rows"]) == 400
    assert table["rows"][-1] == [{"text": "200, d6"}, {"exact": "407/2", "text": "203.5"}]


def test_results_of_one_input_share_a_table(tables):
    entry = """{inputs: {bonus: -1..1}, decimals: 1, results: {
        Move: {roll: 2d6 + bonus, bands: {6-: Miss, 7-9: Partial, 10+: Hit}},
        Total: 2d6 + bonus,
        Twelve: {value: chance(2d6 + bonus >= 12), form: fraction}}}"""
    assert tables(entry)[0][:3] == [
        ["Bonus", "Miss", "Partial", "Hit", "Total (mean)", "Twelve"],
        ["-1", "58.3%", "33.3%", "8.3%", "6.0", "0"],
        ["+0", "41.7%", "41.7%", "16.7%", "7.0", "1/36"],
    ]


def test_bands_may_follow_an_input_and_share_a_name(tables):
    entry = """{inputs: {aim: [2, 3]}, results: {Shot: {roll: d4,
        bands: {"{aim - 1}-": Wide, "{aim}": Hit, "{aim + 1}+": Wide}}}}"""
    assert tables(entry)[0][1:] == [["2", "75.00%", "25.00%"], ["3", "75.00%", "25.00%"]]


def test_a_label_that_is_sometimes_certain_is_still_a_band(tables):
    entry = """{inputs: {n: 0..1}, results: {
        R: 'if n == 0 then "none" else if d2 == 1 then "none" else "some"'}}"""
    assert tables(entry) == [
        [["N", "none", "some"], ["0", "100.00%", "0.00%"], ["1", "50.00%", "50.00%"]]
    ]


def test_an_input_named_for_a_rule_changes_that_rule(calculator):
    made = calculator('{inputs: {sides: [4, 6, 8]}, results: {C: "chance(successes(1, 4) > 0)"}}')
    assert [cell.text for cell in made.results[0].answers] == ["25.00%", "50.00%", "62.50%"]
    assert made.inputs[0].first == 1


def test_a_labelled_choice_follows_the_picked_variant(tables):
    entry = """{inputs: {face: {Top: sides, Next one: sides - 1}, rules: {variants: [big_dice]}},
        results: {Face: face}}"""
    assert tables(entry) == [
        [["Face / Rules", "Standard", "Big dice"], ["Top", "6", "8"], ["Next one", "5", "7"]]
    ]


def test_a_result_is_worked_out_only_for_the_inputs_that_it_reads(calculator):
    made = calculator("""{inputs: {a: 1..3, b: 1..4, c: 1..5}, values: {x: a d 6, y: x + b},
        results: {X: mean(x), Y: mean(y), C: c}}""")
    assert [len(result.answers) for result in made.results] == [3, 12, 5]
    assert made.results[1].answers[-1].text == "14.5"


def test_a_large_table_says_what_it_leaves_out(calculator):
    made = calculator("""{inputs: {a: 1..60, b: 1..40, c: {choices: 1..13, default: 7}},
        results: {Sum: 10000 * a + 100 * b + c}}""")
    assert [table.title for table in made.tables] == ["Sum (C: 7; some of the choices)"] * 2
    for table, row in [(each, row) for each in made.tables for row in each.rows]:
        sums = [f"{row.label}{int(b):02}07" for b in table.columns]
        assert [cell.text for cell in row.cells] == sums


@pytest.mark.parametrize(
    ("given", "first"),
    [
        ("-2..2", "+0"),
        ("3..5", "3"),
        ("[true, false]", "no"),
        ('{choices: [{hp: 3}, {hp: 4}], label: "{x.hp} HP"}', "3 HP"),
        ("{choices: 1..9, default: normal}", "5"),
        ("{choices: -2..2, default: +1}", "+1"),
        ('{choices: 1..3, label: "{x}d", default: 2}', "2d"),
        ("{choices: [d6, d8], default: d8}", "d8"),
        ("{Easy: 4, Hard: 6, default: Hard}", "Hard"),
        ("{variants: {big_dice: Eights}, default: big_dice}", "Eights"),
    ],
)
def test_the_first_pick(calculator, given, first):
    (only,) = calculator(f"{{inputs: {{x: {given}}}, results: {{R: 1}}}}").inputs
    assert only.choices[only.first].label == first


@pytest.mark.parametrize(
    ("inputs", "result", "said"),
    [
        ("{a: 1..300, b: 1..200}", "a * b", "for one result: 300 (A) × 200 (B) is 60,000"),
        ("{a: 1..50, b: 1..50}", "chart(d6 + a + b)", "2,000 charts"),
        ("{a: 0..2, b: [d4]}", "mean(b) / a", "(A: 0, B: d4)"),
        ("{a: 1..3, b: 1..a}", "b", 'cannot depend on "a"'),
        ("{a: 5..1}", "a", "nothing to pick"),
        ("{a: 5}", "a", "expected a list or a range"),
        ("{a: {title: A}}", "a", "needs either choices: or variants:"),
        ("{a: {choices: 1..2, titel: A}}", "a", 'did you mean "title"?'),
        ("{a: {range: 1..2}}", "a", "goes under choices:"),
        ("{a: {choices: 1..2, default: 3}}", "a", "choose from: 1, 2"),
        ("{a: {variants: [big_die]}}", "1", 'did you mean "big_dice"?'),
        ("{a: 1..2}", "b", 'no rule called "b"'),
        ("{a: 1..2}", "{roll: d6, bands: {1-2: Low, 4+: High}}", "3 can be rolled, but is missing"),
    ],
)
def test_a_mistake_has_a_line_and_a_hint(rules, inputs, result, said):
    with pytest.raises(dicebook.DicebookError) as caught:
        dicebook.show("it", rules(f"{{inputs: {inputs}, results: {{R: {result}}}}}"))
    assert all(part in str(caught.value) for part in (said, "rules.yml:", "hint:"))


@pytest.mark.parametrize(
    ("result", "odds"),
    [
        (
            "chance(successes(n, 6) > 0) with big_dice",
            {"0": Fraction(25, 64), "1": Fraction(39, 64)},
        ),
        ("round(d2 * 5 / n / 2)", {"1": Fraction(1, 2), "2": Fraction(1, 2)}),
        ("round(mean(simulate(d2 + n)))", {"3": Fraction(1, 2), "4": Fraction(1, 2)}),
        ("beats(n + 1, 4)", {"0": Fraction(3, 4), "1": Fraction(1, 4)}),
        ("if n > 2 then 0 else beats(n, 8)", {"0": Fraction(1, 4), "1": Fraction(3, 4)}),
        ("styled(mean(d2 + n), decimals = 1)", {"3": Fraction(1, 2), "4": Fraction(1, 2)}),
    ],
)
def test_it_rolls_what_its_first_result_with_dice_tells_of(calculator, result, odds):
    made = calculator(f'{{inputs: {{n: [2, 3]}}, results: {{Plain: n, R: "{result}"}}}}')
    assert_same_odds(played_odds(made.plan()), odds)


def with_numbers(part, numbers):
    """A step with its first slots filled in, as a page does."""
    if isinstance(part, p.Local):
        return numbers[part.slot - 1] if part.slot <= len(numbers) else part
    if isinstance(part, p.Operation):
        return replace(part, **{k: with_numbers(v, numbers) for k, v in vars(part).items()})
    if isinstance(part, tuple):
        members = [with_numbers(member, numbers) for member in part]
        return type(part)(*members) if hasattr(part, "_fields") else tuple(members)
    return part


@pytest.mark.parametrize(
    "roll",
    [
        "successes(a, b)",
        "a d 3 + b >= 6",
        "highest((a + 1) d 4) + b * d2",
        "d3 + b > mean(d4 + a)",
        "floor((d4 + a) / b)",
        "if d4 <= a then b d 2 else 0",
        "let a = a + d2 in a * a + b",
        "2 ^ a + d b",
    ],
)
def test_one_plan_serves_many_combinations(calculator, monkeypatch, tmp_path, roll):
    monkeypatch.setattr(rolls, "_MOST_PLANS", 1)
    made = calculator(f'{{inputs: {{a: 0..2, b: 2..4}}, results: {{R: "mean({roll})"}}}}')
    (plan,), scope = made.dice.plans().plans, scope_in(tmp_path / "game")
    for a, b in product(range(3), range(2, 5)):
        exact = exact_odds(f"let a = {a} in let b = {b} in {roll}", scope)
        assert_same_odds(played_odds(with_numbers(plan, (a, b))), exact)


def test_no_roll_is_guessed_where_a_name_would_change_its_meaning(calculator):
    assert calculator('{inputs: {n: [4], die: [2]}, results: {R: "beats(die, n)"}}').plan() is None


def test_a_roll_that_is_passed_to_a_rule_is_still_rolled_once(calculator):
    made = calculator('{inputs: {n: [1]}, values: {x: d2 + n}, results: {R: "twice(x)"}}')
    assert_same_odds(played_odds(made.plan()), {"4": Fraction(1, 2), "6": Fraction(1, 2)})


def test_choices_of_one_name_are_told_apart(calculator):
    made = calculator("""{inputs: {foe: [{name: "Orc", hp: 3}, {name: "Orc", hp: 9}]},
        results: {HP: foe.hp}}""")
    assert [choice.key for choice in made.inputs[0].choices] == ["Orc", "Orc (2)"]


def test_with_no_dice_there_is_nothing_to_roll(calculator):
    assert calculator("{inputs: {n: 1..3}, results: {Cost: n * n}}").plan() is None


def test_a_switch_offers_the_variants_that_make_a_difference(book):
    books = book(POOL_RULES.replace("variants:\n", "variants:\n  same: {sides: 6}\n"))
    assert dicebook.show("switch(chance(d sides > 4))", books, format="markdown") == (
        "**Standard**\n\n33.33%\n\n**Big dice**\n\n50.00%"
    )
    assert "**Same**" in dicebook.show('switch(odds, "same")', books, format="markdown")
    versions = dicebook.evaluate("switch(odds, big_dice)", books)["versions"]
    assert [each["blocks"][0]["rows"][0][1]["exact"] for each in versions] == ["1/3", "1/2"]
    assert "no variant changes normal" in problem_in("switch(normal)", books)
    assert 'did you mean "big_dice"?' in problem_in('switch(odds, "big_die")', books)


def test_a_rule_called_switch_keeps_its_name(book):
    assert dicebook.show("switch(2)", book("rules:\n  switch(n): n + 1\n")) == "3"
