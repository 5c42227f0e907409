"""Calculators with more combinations than could be listed, against each formula evaluated alone."""

import random

import pytest

import dicebook
from dicebook.exhibits.calculator.inputs import position
from dicebook.language.top_level import run
from tests.rolling.playing import scope_in

STATS = ["a", "b", "c", "e", "f", "g", "h", "i", "j"]
ALL, SUM = ", ".join(STATS), " + ".join(STATS)
RULES = f"""
rules:
  cost(score): if score > 4 then 2 * score - 4 else score
  costs(scores): sum([cost(score) for score in scores])
  everything({ALL}): {SUM}
  less(x, y): x - y
  budget: 27
"""
FOLDS = {"sum": sum, "max": max, "min": min}


@pytest.fixture
def builder(book, tmp_path):
    def made(keys, rules=RULES, more=""):
        inputs = ", ".join(f"{name}: -1..6" for name in STATS)
        book(f"{rules}calculators:\n  it:\n    inputs: {{{inputs}{more}}}\n    {keys}\n")
        return run("it", scope_in(tmp_path / "game")).value

    return made


def with_subtotals(calculator, picks):
    """As the page works them out."""
    picks = dict(picks)
    for each in calculator.subtotals:
        terms = zip(each.terms, each.numbers, strict=True)
        total = FOLDS[each.fold](numbers[position(term.inputs, picks)] for term, numbers in terms)
        picks[each] = each.totals.index(total)
    return picks


def some_picks(calculator):
    rng = random.Random(1)
    yield {each: each.first for each in calculator.inputs}
    yield {each: len(each.choices) - 1 for each in calculator.inputs}
    for _ in range(12):
        yield {each: rng.randrange(len(each.choices)) for each in calculator.inputs}


def typed(picks):
    return ", ".join(f"{each.name} = {each.choices[at].key}" for each, at in picks.items())


@pytest.mark.parametrize(
    "formula",
    [
        f"budget - ({SUM})",
        f"budget - {' - '.join(STATS)}",
        "-a + b - (c - e) + f * g - h + i - j + a",
        f"floor(({SUM}) / 3)",
        f"sum([{ALL}]) / 4 + a",
        f"sum({ALL})",
        f"sum([cost(x) for x in [{ALL}]])",
        f"sum([x for x in [{ALL}] if x > b])",
        f"count([{ALL}], 5..)",
        f"count([x for x in [{ALL}] if x < 0])",
        f"max({ALL}) - min([{ALL}])",
        f"mean(highest([{ALL}]) - lowest([{ALL}]))",
        f"costs([{ALL}])",
        f"everything({ALL})",
        f"everything(a + 1, {ALL.removeprefix('a, ')}) - j",
        f"less({SUM}, budget)",
        f"let total = {SUM} in total * total",
        f"sd(let x = d6 in x - x + {SUM})",
        f"chance(d20 + {SUM} - d6 >= 25)",
        f"mean(max({SUM}, 0) d 6)",
        f'if {SUM} > budget then "{{{SUM} - budget}} over" else "fine"',
        " and ".join(f"{name} <= 5" for name in STATS),
        " or ".join(f"{name} == 6" for name in STATS),
        "a != 0 and 6 / a > 1 and b < 6 and c < 6 and e < 6 and f < 6 and g < 6",
        " + ".join(f"{name} * 3 lb" for name in STATS),
        " + ".join(f"{name} / {n}" for n, name in enumerate(STATS[:6], 1)),
        "a + b + c + e >= f + g + h + i",
        f"{SUM} + (budget with budget = a)",
    ],
)
def test_an_answer_is_what_the_formula_gives_for_those_picks(builder, formula, tmp_path):
    made = builder(f"results: {{R: '{formula}'}}")
    books = dicebook.load(tmp_path / "game/rules.yml")
    for picks in some_picks(made):
        expected = dicebook.show(f"let {typed(picks)} in {formula}", books)
        assert made.results[0].answer(with_subtotals(made, picks)).text == expected


def test_stats_may_be_rules_and_a_variant_may_change_their_price(builder, tmp_path):
    rules = f"""
rules: {{{": 3, ".join(STATS)}: 3, rate: 2, pair: a * b, spent: rate * pair + {SUM}}}
variants: {{dear: {{rate: 5}}}}
checks: {{pair: spent > 0}}
"""
    made = builder("results: {Left: 50 - spent, Pair: pair}", rules, ", v: {variants: [dear]}")
    books = dicebook.load(tmp_path / "game/rules.yml")
    assert [each.name for each in made.results[1].inputs] == ["a", "b"]
    for picks in some_picks(made):
        changes = typed(picks).replace("v = ", "").rstrip(", ")
        expected = dicebook.show(f"50 - spent with {changes}", books)
        assert made.results[0].answer(with_subtotals(made, picks)).text == expected


def test_a_value_that_hides_a_rule_is_not_mistaken_for_itself(builder):
    made = builder(
        f"values: {{budget: budget + a, left: 'budget - ({SUM})'}}\n    results: {{R: left}}"
    )
    assert made.results[0].answer({}).text == "27"


def test_a_check_speaks_only_where_it_fails(builder):
    made = builder(f"""values: {{spent: {SUM}}}
    results: {{Left: budget - spent}}
    checks:
      cheap: {{that: spent <= budget, says: "{{spent - budget}} too many"}}
      Someone must be strong: a >= 3""")
    for picks in some_picks(made):
        scores = [each.choices[at].value for each, at in picks.items()]
        said = [check.answer(with_subtotals(made, picks)).text for check in made.checks]
        assert said[0] == (f"{sum(scores) - 27} too many" if sum(scores) > 27 else "")
        assert said[1] == ("Someone must be strong" if scores[0] < 3 else "")
    assert len(made.subtotals) == 1


def test_with_no_script_it_is_its_default_sheet(builder):
    made = builder(f"results: {{Left: 'budget - ({SUM})', Test: 'chance(d6 + a >= 4)'}}")
    (table,) = made.tables
    assert table.texts()[-3:] == [["J", "+0"], ["Left", "27"], ["Test", "50.00%"]]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (f"results: {{R: {' * '.join(STATS)}}}", "a sum, max or min of many counts as one"),
        (f"results: {{R: 'count([{ALL}], d6)'}}", "combinations of inputs for one result"),
        (f"results: {{R: 'highest([{ALL}], 2)'}}", "combinations of inputs for one result"),
        (f"results: {{R: 6 / a + {SUM}}}", "(A: +0)"),
        ("results: {R: a}\n    checks: {sum: a + b}", "expected a yes-or-no question"),
    ],
)
def test_what_cannot_be_added_up_is_refused_with_its_line(builder, keys, said):
    with pytest.raises(dicebook.DicebookError) as caught:
        builder(keys)
    assert all(part in str(caught.value) for part in (said, "rules.yml:", "hint:"))
