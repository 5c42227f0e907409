"""Results, stats and text columns take emphasis, code and links, in every format."""

import csv
import io
import json

import pytest

from tests.support import Html, dicebook_command

RULES = """\
rules: {word: '"*x* [y](z.md) <i>"'}
tables:
  notes:
    rows: [{label: "*One*"}]
    columns: [{label: "*Note*", text: TEXT}]
random_tables:
  road: {roll: d2, rows: {1-2: TEXT}}
cards:
  mule: {stats: {Load: TEXT}}
"""
# As typed, and then as Markdown, as HTML and as plain text.
CASES = [
    ("**Mud** and _rain_", "**Mud** and *rain*", "<strong>Mud</strong> and <em>rain</em>", "Mud and rain"),
    ("[Toll](https://example.org)", "[Toll](https://example.org)", '<a href="https://example.org">Toll</a>', "Toll"),
    ("`a|b`", r"<code>a\|b</code>", "<code>a|b</code>", "a|b"),
    ("2*d6*3", r"2\*d6\*3", "2*d6*3", "2*d6*3"),
    ("*a* <b>b</b>", "*a* &lt;b>b&lt;/b>", "<em>a</em> &lt;b&gt;b&lt;/b&gt;", "a <b>b</b>"),
    ("**{word}**.", r"**\*x\* \[y\](z.md) &lt;i>**.", "<strong>*x* [y](z.md) &lt;i&gt;</strong>.", "*x* [y](z.md) <i>."),
    ("[a](javascript:b)", r"\[a\](javascript:b)", "[a](javascript:b)", "[a](javascript:b)"),
]  # fmt: skip


def shown(expression, form):
    return dicebook_command("show", expression, "--format", form).stdout


@pytest.mark.parametrize("name", ["notes", "road", "mule"])
@pytest.mark.parametrize(("typed", "markdown", "html", "text"), CASES, ids=range(len(CASES)))
def test_each_format(write, name, typed, markdown, html, text):
    write("rules.yml", RULES.replace("TEXT", json.dumps(typed)))
    assert f" {markdown}" in shown(name, "markdown")
    assert f"{html}</" in shown(name, "html")
    assert f" {text}" in shown(name, "text")
    assert text in [cell for row in csv.reader(io.StringIO(shown(name, "csv"))) for cell in row]
    as_typed = typed.replace("{word}", "*x* [y](z.md) <i>")
    assert json.dumps(as_typed) in json.dumps(json.loads(shown(name, "json")))


def test_labels_stay_text(write):
    write("rules.yml", RULES.replace("TEXT", "Plain"))
    assert Html(shown("notes", "html")).tables == [[["", "*Note*"], ["*One*", "Plain"]]]


def test_comparisons_see_the_text_as_typed(write):
    write("rules.yml", RULES.replace("TEXT", '"**{word}**"').replace('"*x* [y](z.md) <i>"', "1"))
    assert shown('chance(road == "**1**")', "text") == "100.00%\n"
    assert shown('cell(notes, 1, 1) == "**1**"', "text") == "1\n"
    moved = Html(shown("compare(notes, notes with word = 2)", "html"))
    assert moved.tables[0][1][1:3] == ["**1**", "**2**"]


def test_markup_does_not_hide_a_formula_from_the_spreadsheet_guard(write):
    write("rules.yml", RULES.replace("TEXT", '"**=1+1**"'))
    assert shown("notes", "csv").splitlines()[1] == "*One*,'=1+1"


def test_on_the_site_a_link_counts_from_the_rule_file(project):
    project("docs/pool/more.rules.yml", RULES.replace("TEXT", '"**A** [toll](tolls.md#x)"'))
    project("docs/pool/tolls.md", "# X\n")
    page = project(
        "docs/pool/far/all.md",
        "\n\n".join(f'{{{{ show("{name}") }}}}' for name in ("notes", "road", "mule")),
    )
    dicebook_command("build", "--strict")
    built = (page.parents[3] / "site/pool/far/all.html").read_text()
    assert built.count('<strong>A</strong> <a href="../tolls.html#x">toll</a>') == 3
