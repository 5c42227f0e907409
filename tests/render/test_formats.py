import csv
import io
import json
from xml.etree import ElementTree

import markdown
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dicebook import evaluate, show
from dicebook.render import escaping, prose
from tests.support import POOL_RULES, Html, dicebook_command, problem_in

HOSTILE = """
tables:
  t:
    title: <script>alert(1)</script>
    description: "*Fine*, `<b>`, [ok](https://example.org), [bad](javascript:alert(1)), <img src=x>, 2*d6*3"
    rows:
      heading: "@x"
      each: [{label: "=1+1", n: -1}, {label: "a|b *c* <script>", n: 2}, {label: "+1", n: 3}]
    columns: [{label: "-\\e[2J", cell: n}]
cards:
  c: {title: <script>, text: <script>, stats: {<script>: <script>}, lists: [{options: [<script>]}]}
"""


def test_the_fixed_json_shapes(book):
    def as_json(expression):
        return json.loads(show(expression, book(POOL_RULES), format="json"))

    assert as_json("chance(2d6 >= 7)") == {"kind": "number", "exact": "7/12", "text": "58.33%"}
    roll = as_json("4d6kh3")
    assert (roll["kind"], roll["mean"], roll["omitted"]) == ("distribution", "15869/1296", "0")
    assert roll["outcomes"][0] == {"value": "3", "chance": "1/1296"}
    table = as_json("odds")
    assert (table["kind"], table["columns"]) == ("table", ["Dice", "5", "6", "5x2"])
    assert table["rows"][0][:2] == [{"text": "1d"}, {"exact": "1/3", "text": "33.33%"}]


def test_markdown_is_padded(book):
    assert show("odds", book(POOL_RULES), format="markdown") == (
        "| Dice |      5 |      6 |    5x2 |\n"
        "|:----:|-------:|-------:|-------:|\n"
        "|  1d  | 33.33% | 16.67% |        |\n"
        "|  2d  | 55.56% | 30.56% | 11.11% |\n"
        "|  3d  | 70.37% | 42.13% | 25.93% |"
    )


def test_wide_characters_line_up():
    lines = show(
        '[{name: "骰子骰子骰子", n: 1}, {name: "d", n: 2}]', format="markdown"
    ).splitlines()
    assert len(lines[2]) + 6 == len(lines[3])


def test_a_long_roll_is_summarised_but_whole_in_csv():
    text = show("1000d6")
    assert len(text.splitlines()) < 40
    assert "Mean 3500, spread (SD) 54.0062" in text
    assert len(show("1000d6", format="csv").splitlines()) == 5002


def test_text_stays_text_in_every_format(book):
    books = book(HOSTILE)
    for name in ("t", "c", "chart(t)"):
        pages = [show(name, books, format="html")]
        pages += [markdown.markdown(show(name, books, format="markdown"), extensions=["extra"])]
        assert not {"script", "img"} & {tag for page in pages for tag in Html(page).tags}
        assert "<script" not in show(name, books, format="json")
        assert "\x1b" not in show(name, books)
    assert (
        "<script>alert(1)</script>"
        in ElementTree.fromstring(show("chart(t)", books, format="svg")).itertext()
    )
    rows = list(csv.reader(io.StringIO(show("t", books, format="csv"))))
    assert [row[0] for row in rows] == ["'@x", "'=1+1", "a|b *c* <script>", "'+1"]
    assert (rows[0][1][:2], rows[1][1]) == ("'-", "-1")


def test_a_description_keeps_emphasis_code_and_safe_links():
    text = (
        "*Fine*, `<b>`, [ok](https://example.org), [bad](javascript:alert(1)), <img src=x>, 2*d6*3"
    )
    for html in (prose.html(text), markdown.markdown(prose.markdown(text), extensions=["extra"])):
        assert Html(html).tags == ["p", "em", "code", "a"]
        assert Html(html).text == "Fine, <b>, ok, [bad](javascript:alert(1)), <img src=x>, 2*d6*3"


@given(st.text("ab1 .*_`[]()<>&#;|\\{}:!-+=~$", min_size=1).map(str.strip).filter(bool))
def test_escaped_text_reads_back_in_both_engines(text):
    page = f"{escaping.markdown_line(text)}\n\n| h |\n|---|\n| {escaping.markdown(text)} |"
    for html in (
        MarkdownIt("gfm-like", {"linkify": False}).render(page),
        markdown.markdown(page, extensions=["extra"]),
    ):
        assert Html(html).tables == [[["h"], [text]]]
        assert Html(html).text.split("\n")[0] == text


@pytest.mark.parametrize(
    ("expression", "marks"),
    [
        ("chart(2d6)", {"rect": 12}),
        ("chart(2d6, d12, at_least = true)", {"polyline": 2}),
        ("chart(odds)", {"polyline": 3}),
        ("chart(odds, log = true)", {"polyline": 3}),
        ("chart(1000d6)", {"polyline": 1}),
        ('chart(d{"hit", "miss"})', {"rect": 3}),
    ],
)
def test_a_chart_is_svg_with_a_text_alternative(book, expression, marks):
    svg = ElementTree.fromstring(show(expression, book(POOL_RULES), format="svg"))
    assert {tag: len(svg.findall(f".//{{*}}{tag}")) for tag in marks} == marks
    assert svg.get("role") == "img"
    assert "%" in svg.get("aria-label")


def test_a_charts_bars_are_in_proportion():
    bars = ElementTree.fromstring(show("chart(2d3)", format="svg")).findall(".//{*}g/{*}rect")
    heights = [float(bar.get("height")) for bar in bars]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 2, 3, 2, 1], abs=0.01)
    at_least = evaluate("chart(2d3, at_least = true)")["table"]["rows"]
    assert [row[1]["exact"] for row in at_least] == ["1", "8/9", "2/3", "1/3", "1/9"]
    assert "chart(2d6)" in dicebook_command("show", "2d6", "--format", "svg", status=2).stderr


def test_a_projects_own_template_replaces_ours(book, write):
    write("game/templates/table.txt.j2", "{{ table.rows | length }} rows")
    assert show("odds", book(POOL_RULES)) == "3 rows"
    assert "| Dice |" in show("odds", book(POOL_RULES), format="markdown")


@pytest.mark.parametrize(
    "template",
    ["{{ table.__class__.__mro__ }}", '{% include "../rules.yml" %}', "{{ tabel }}", "{% if %}"],
)
def test_a_bad_template_is_a_problem_at_its_line(book, write, template):
    write("game/templates/table.txt.j2", "Fine\n" + template)
    assert "templates/table.txt.j2:2:" in problem_in("odds", book(POOL_RULES))


def test_a_template_cannot_reach_the_disk_through_a_value(book, write):
    write("game/templates/card.txt.j2", "{{ card.fields.f.setup.cache }}")
    books = book("""
        fighters: {a: {hp: 1, damage: 1}}
        fights: {f: {sides: {x: [a], y: [a]}}}
        cards: {c: {values: {f: f}}}
    """)
    assert "unsafe" in problem_in("c", books)


def test_bars_stand_where_their_outcomes_lie():
    svg = ElementTree.fromstring(show("chart(d{10, 20, 50})", format="svg"))
    first, second, third = (float(bar.get("x")) for bar in svg.findall(".//{*}g/{*}rect"))
    assert third - second == pytest.approx(3 * (second - first), abs=0.5)
