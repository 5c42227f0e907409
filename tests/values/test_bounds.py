"""A figure that is not exact never passes for one."""

import json
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import evaluate, show
from tests.support import problem_in

FIGHTS = """
units: [gp]
scales: {half_steps: {base: 10, factor: 2 ^ 0.5}}
fighters:
  a: {hp: 9, damage: d6}
  wild: {hp: 9, damage: d6!}
fights:
  duel: {sides: {x: [a], y: [a]}}
  wild_duel: {sides: {x: [wild], y: [a]}}
  melee: {fights: 200, sides: {x: [a, a], y: [a, a]}}
"""
NOT_A_ROOT = "(2^0.5 + 1) - 1"  # it is √2, but a sum loses its exact size


@pytest.mark.parametrize(
    ("expression", "exact"),
    [
        ("chance(d6 >= (2^0.5)^2)", "5/6"),
        ("chance(d10 >= (10^(1/3))^3)", "1/10"),
        ("floor(3^0.5 * 3^0.5)", "3"),
        ("8^0.5 / 2^0.5", "2"),
        ("sd(2d6) == sd(d6) * 2^0.5", "1"),
        ("(2 + 10^-30)^0.5 > 2^0.5", "1"),
        ("mean(count(d6, (2^0.5)^2..))", "5/6"),
        ("half_steps(2)", "20"),
        ("points(half_steps, 20)", "2"),
    ],
)
def test_roots_cancel_exactly(book, expression, exact):
    assert evaluate(expression, book(FIGHTS)) == Fraction(exact)


@given(st.fractions("1/50", 50, max_denominator=50), st.integers(2, 12), st.integers(-5, 5))
def test_any_root_lies_within_its_bound_and_its_power_is_exact(base, degree, power):
    root = f"({base}) ^ ({power} / {degree})"
    assert evaluate(f"({root}) ^ {degree}") == base**power
    found = json.loads(show(root, format="json"))
    value, bound = Fraction(found.get("exact") or found["approximate"]), found.get("bound", 0)
    assert (value - Fraction(bound)) ** degree <= base**power <= (value + Fraction(bound)) ** degree


@pytest.mark.parametrize(
    "expression",
    [
        f"{NOT_A_ROOT} > 2^0.5",
        f"chance(d6 >= ({NOT_A_ROOT})^2)",
        f"count(3d6, ({NOT_A_ROOT})^2..)",
        f"lookup({{..2: 0, 2..: 1}}, ({NOT_A_ROOT})^2)",
        f"[1, 2][floor(({NOT_A_ROOT})^2)]",
        "chance(d6! >= 199) > 0",
        "if chance(d6! >= 199) then 1 else 0",
    ],
)
def test_too_close_to_tell(expression):
    assert "too close to tell" in problem_in(expression)


@pytest.mark.parametrize(
    ("expression", "mark"),
    [
        ("mean(2 ^ (d6! // 2))", "± ?"),
        ("sd(1.3 ^ d6!)", "± ?"),
        ("mean(d6! * 1 gp)", "± ?"),
        ("most(melee.length)", "± ?"),
        ("2^0.5 * 10^20", "± 14"),
        ("chance(d6! >= 199) * 10^15", "± 0."),
        ("styled(sd(d6!), decimals = 14)", "± 0.0"),
        (f"floor(({NOT_A_ROOT})^2)", "± 1"),
        ('chance(melee == "x") * 100 gp', "± "),
        ('round(chance(melee == "x"), 2)', "± "),
        ("median(simulate(duel, fights = 10).length)", "± "),
    ],
)
@pytest.mark.parametrize("form", ["text", "markdown", "html", "csv", "json"])
def test_doubtful_digits_say_so_in_every_format(book, expression, mark, form):
    books = book(FIGHTS)
    assert mark in show(expression, books, format=form)
    assert mark in show(f'[{{name: "a", figure: {expression}}}]', books, format=form)
    assert "exact" not in show(expression, books, format="json")


def test_a_page_and_a_chart_say_so_too(book):
    books = book(
        "tables: {t: {rows: {for: {n: 2..3}}, columns: [{label: M, cell: 'mean(n ^ (d6! // 3))'}]}}"
    )
    assert "± ?" in show("chart(t)", books, format="svg")
    assert "± ?, spread" in show("2 ^ (d6! // 2)")


@pytest.mark.parametrize(
    "expression", ["sd(d6!)", "2^0.5", 'chance(duel == "x")', "median(duel.length)"]
)
def test_a_bound_far_under_the_last_digit_is_not_printed(book, expression):
    assert "±" not in show(expression, book(FIGHTS))


def test_a_shift_between_simulations_keeps_its_interval(book):
    table = evaluate("compare(melee, simulate(melee, seed = 5))", book(FIGHTS))
    assert "±" in table["rows"][0][-1]["text"]


def test_an_estimate_knows_that_damage_explodes(book):
    books = book(FIGHTS)
    assert evaluate("wild_duel.estimate.wild.largest_hit", books) == math.inf
    assert evaluate("wild_duel.estimate.a.largest_hit", books) == pytest.approx(6)
    found = json.loads(show("wild_duel.estimate.wild.base_per_turn", books, format="json"))
    assert abs(found["approximate"] - 4.2) <= found["bound"] < 1e-6
