from itertools import pairwise
from xml.etree import ElementTree

import pytest

from dicebook import show
from dicebook.language.top_level import run
from dicebook.render.pictures.chart_layout import plot
from tests.rolling.playing import scope_in
from tests.support import problem_in

SVG = "{http://www.w3.org/2000/svg}"
RULES = """
    tables:
      power:
        rows: {for: {power: 83..217}}
        columns: [{label: Win, cell: chance(d400 <= power)}]
      pools:
        rows: {for: {dice: 1..40}, label: "{dice}d"}
        columns: [{label: Mean, cell: mean(dice d 6)}]
    """


def drawn(expression, books=None):
    return ElementTree.fromstring(show(expression, books, format="svg"))


def ticks(expression, books=None):
    texts = drawn(expression, books).iter(f"{SVG}text")
    return [t.text for t in texts if t.get("text-anchor") == "middle" and not t.get("font-weight")]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("chart(2d6)", "2 3 4 5 6 7 8 9 10 11 12"),
        ("chart(12 * d20 + 36)", "60 80 100 120 140 160 180 200 220 240 260"),
        ("chart(d40 - 23)", "-20 -15 -10 -5 0 5 10 15"),
        ("chart(power)", "100 120 140 160 180 200"),
        ("chart(pools)", "5d 10d 15d 20d 25d 30d 35d 40d"),
    ],
)
def test_ticks_that_must_be_thinned_fall_on_round_numbers(book, expression, expected):
    assert ticks(expression, book(RULES)) == expected.split()


def test_a_legend_leaves_room_for_capitals():
    texts = drawn('chart({"WWWWWW": d6, "MIN+MAX": d8, "d": d4})').iter(f"{SVG}text")
    starts = [float(text.get("x")) for text in texts if text.get("y") == "12"]
    # These names are 77 and 64 pixels wide in DejaVu Sans, and a series' key is 30.
    first, second = (after - before - 30 for before, after in pairwise(starts))
    assert first > 77 + 8
    assert second > 64 + 8


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("5%", ["5%"]),
        ("0.05", ["5%"]),
        ("[5%, 12.5%]", ["5%", "12.50%"]),
        ("{fair_fight: 50%}", ["Fair fight: 50%"]),
    ],
)
def test_reference_lines_are_labelled(line, labels):
    svg = drawn(f"chart(2d6, line = {line})")
    assert [text.text for text in svg.findall(f"{SVG}text[@class]")] == labels


def test_the_axis_reaches_a_line_above_every_figure():
    svg = drawn("chart(2d6, line = 50%)")
    tick, label = (text for text in svg.iter(f"{SVG}text") if text.text == "50%")
    assert tick.get("y") == label.get("y")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("line = 5", "not in the units"),
        ("line = 5 lb", "not in the units"),
        ("line = 0, log = true", "log axis"),
        ('line = "high"', "expected"),
    ],
)
def test_a_line_that_cannot_be_drawn_is_refused(options, words):
    assert words in str(problem_in(f"chart(2d6, {options})"))


def test_a_picture_of_its_own_has_its_books_accent(book):
    svg = drawn("picture", book("accent: navy\nrules: {picture: chart(2d6)}"))
    assert svg.find(f"{SVG}g").get("color") == "#000080"


@pytest.mark.parametrize(
    "shown",
    [
        "chart(d sides)",
        "chart(2 d sides, d sides, at_least = true)",
        "[chart(d sides), 1]",
        "chart(growth, log = true, line = sides)",
        'chart(if d sides > 6 then "Crit" else if d2 == 1 then "Hit" else "Miss")',
    ],
)
def test_the_versions_in_a_switch_share_their_axes(book, tmp_path, shown):
    book("""
        rules: {sides: 4}
        variants: {big: {sides: 12}}
        tables:
          growth: {rows: {for: {n: 1..sides}}, columns: [{label: XP, cell: sides ^ n}]}
        """)
    switch = run(f'switch({shown}, "big")', scope_in(tmp_path / "game")).value
    versions = switch.versions_to_scale
    charts = [each.value[0] if shown[0] == "[" else each.value for each in versions]
    small, big = map(plot, charts)
    assert (small.x_ticks, small.y_ticks) == (big.x_ticks, big.y_ticks)
    assert len(small.series[0].points) == len(charts[0].data.rows) < len(big.series[0].points)
