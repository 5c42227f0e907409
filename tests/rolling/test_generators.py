import json

import pytest

from dicebook import evaluate, show
from tests.rolling.playing import every_sequence, plan_for, scope_in
from tests.support import dicebook_command, problem_in

TABLES = "random_tables: {first: {rows: [Ann, Bo]}}\n"


def card(text):
    return f"{TABLES}cards:\n  c: {text}\n"


def every_card(name="c"):
    sequences = every_sequence(plan_for(name, scope_in(None)))
    return {tuple(field.result.markdown for field in fields) for fields, _ in sequences}


def test_a_value_is_rolled_once_and_a_table_at_each_mention(book):
    book(card('{values: {n: d2}, stats: {A: "{n}", B: "{n * 10} {first}", C: "{first}"}}'))
    assert every_card() == {
        (f"{n}", f"{n}0 {a}", b) for n in (1, 2) for a in ("Ann", "Bo") for b in ("Ann", "Bo")
    }


def test_a_picked_record_brings_its_own_lists_and_dice(book):
    jobs = '[{kit: ["pan"], pay: d2}, {kit: ["axe", "saw"], pay: 9}]'
    book(
        card(
            f"""{{values: {{job: 'pick({jobs})'}}, stats: {{A: "{{pick(job.kit)}}", B: "{{job.pay}}"}}}}"""
        )
    )
    assert every_card() == {("pan", "1"), ("pan", "2"), ("axe", "9"), ("saw", "9")}


def test_a_value_may_depend_on_another(book):
    book(
        card(
            '{values: {a: d2, b: a + d2, titles: \'["x", "y"]\'}, stats: {A: "{a} {titles[b - a]} {b / 2}"}}'
        )
    )
    assert every_card() == {("1 x 1",), ("1 y 1.5",), ("2 x 1.5",), ("2 y 2",)}


def test_a_value_may_be_a_text_of_tables(book):
    book(card("""{values: {name: '"{first}son"'}, title: "{name}", text: "Ask {name}."}"""))
    assert every_card() == {("Annson", "Ask Annson."), ("Boson", "Ask Boson.")}


def test_a_figure_about_a_value_is_about_its_dice(book):
    book(card('{values: {n: d2}, stats: {A: "{n} of {most(n)}, short by {most(n) - n}"}}'))
    assert every_card() == {("1 of 2, short by 1",), ("2 of 2, short by 0",)}


def test_dice_can_be_named_without_being_rolled(book):
    book(
        card(
            """{values: {arm: 'pick([{hurt: d8}, {hurt: 2d4}])', n: d1}, stats: {A: "{text(arm.hurt)} {text(n)}"}}"""
        )
    )
    assert every_card() == {("d8 d1",), ("2d4 d1",)}


def test_a_figure_is_about_what_was_picked(book):
    values = "{arm: 'pick([{hurt: d1}, {hurt: d3}])', hurt: arm.hurt + 1}"
    book(card(f'{{values: {values}, stats: {{A: "{{mean(arm.hurt)}} {{mean(hurt)}} {{hurt}}"}}}}'))
    assert every_card() == {("1 2 2",), ("2 3 2",), ("2 3 3",), ("2 3 4",)}


def test_a_generator_inside_a_table(book):
    book(
        card('{stats: {Name: "{first}", HP: "{d1}"}}').replace(
            "}}\n", '}, met: {rows: ["Met {c}"]}}\n', 1
        )
    )
    assert every_card("met") == {("Met Name: Ann · HP: 1",), ("Met Name: Bo · HP: 1",)}


def test_a_generator_and_a_table_may_lead_to_each_other(book):
    book("""
        random_tables: {room: {rows: [empty, "a chest ({chest})"]}, hall: {rows: ["{door}"]}}
        cards: {chest: {stats: {Behind: "{room}"}}, door: {stats: {Behind: "{hall}"}}}
        """)
    assert ("a chest (Behind: a chest (Behind: empty))",) in every_card("room")
    assert "never end" in dicebook_command("roll", "hall", status=2).stderr


def test_unrolled_it_prints_dice_and_names(book):
    books = book(
        card(
            '{title: "{first}", stats: {A: "{3d6}", B: "{first}", C: "{2d6 * 10}", D: "{pick(1..3)}"}}'
        )
    )
    shown = evaluate("c", books)
    assert (shown["title"], shown["stats"]) == (
        "C",
        {"A": "3d6", "B": "First", "C": "2d6 * 10", "D": "…"},
    )


def on_a_page(name="c"):
    scope = scope_in(None)
    with scope.evaluation.expression():
        return scope.call(scope.find(name), name).for_a_page()


def test_on_a_page_it_says_what_to_roll_on(book):
    book(card('{title: "The {first}", text: "Ask {first}.", stats: {A: "{3d6}", Name: "{first}"}}'))
    printed = on_a_page()
    assert (printed.title, printed.text) == ("C", r"Ask \[roll on First\].")
    assert dict(printed.stats) == {
        "Heading": "The [roll on First]",
        "A": "3d6",
        "Name": "[roll on First]",
    }


@pytest.mark.parametrize(
    ("hole", "printed"),
    [
        ("job", "[pick from Smith, Cook]"),
        ("pick(1..3)", "[pick from 1–3]"),
        ("job.day_rate", "[Job: day rate]"),
        ("pick(job.kit)", "[pick from Job: kit]"),
        ("pick('Ash, Elm')", "[pick from Ash, Elm]"),
        ("lookup(first, d2)", "[roll on First: d2]"),
        ("if d6 > 3 then first else 'nobody'", "[roll on First / nobody]"),
    ],
)
def test_no_roll_is_printed_as_a_blank(book, hole, printed):
    book(f"""
        {TABLES}
        cards:
          c:
            values:
              job: |
                pick([{{name: "Smith", kit: "axe, saw", day_rate: 2}},
                      {{name: "Cook", kit: "pan, pot", day_rate: 1}}])
            stats: {{A: "{{{hole}}}"}}
        """)
    assert on_a_page().stats == (("A", printed),)


@pytest.mark.parametrize(
    ("stats", "rolls_it_again"),
    [
        ('{A: "{n}, with {d4} taken"}', [True]),
        ('{A: "{n + d4}", B: "{n * d6}"}', [True, False]),
        ('{A: "{n + d4}", B: "{n}"}', [False, True]),
        ('{A: "{n * 2}", B: "{n} of {d4}", C: "{d4}"}', [True, True, False]),
    ],
)
def test_a_value_rolls_again_with_the_fields_that_print_it(book, stats, rolls_it_again):
    book(card(f"{{values: {{n: 2d4}}, stats: {stats}}}"))
    assert [bool(field.rerolls) for field in plan_for("c", scope_in(None)).fields] == rolls_it_again


def test_json_has_each_field(book):
    book(card('{stats: {Might: "**{2d1}**", Kin: none}}'))
    assert json.loads(dicebook_command("roll", "c", "--format", "json").stdout) == {
        "text": "Might: 2\nKin: none",
        "dice": [{"die": "d1", "face": 1}] * 2,
        "fields": {"Might": "2", "Kin": "none"},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            """{values: {job: 'pick([{kit: 1}, {kit: 2}])'}, stats: {A: "{job.kat}"}}""",
            'did you mean "kit"',
        ),
        ('{stats: {A: "{pick([])}"}}', "nothing to pick from"),
        ('{stats: {A: "{d0}"}}', "cannot have 0 sides"),
        ('{values: {n: d2}, stats: {A: "{n + d0}"}}', "cannot have 0 sides"),
        ('{values: {n: d3}, stats: {A: "{[1, 2][n]}"}}', "no item 3"),
        ('{values: {n: d3}, stats: {A: "{lookup({1: 5, 2: 6}, n)}"}}', "no band holds 3"),
    ],
)
def test_a_mistake_in_any_case_is_found_without_a_roll(book, text, message):
    found = problem_in("c", book(card(text)))
    assert message in found
    assert "rules.yml:3:" in found


def test_it_can_be_turned_off(book):
    books = book(card('{generator: false, stats: {Damage: "{d8}"}}'))
    assert "Damage: d8" in show("c", books)
    assert "nothing to roll" in dicebook_command("roll", "c", status=2).stderr
