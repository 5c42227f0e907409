"""A project's copy of any released template still replaces ours, and still works."""

import shutil
import subprocess
from pathlib import Path

import pytest

from dicebook.books.project import Project
from dicebook.language.top_level import run, top_scope
from dicebook.render.renderer import Renderer
from tests.support import ROOT, dicebook_command, needs

RELEASED = ROOT / "tests/formats/1"
FORMATS = {"txt": "text", "md": "markdown", "html": "html", "page.md": "page", "svg": "svg"}
MARK = "OURS-TO-KEEP"
# For each template's name, an expression that uses it and words that every format shows of it.
SHOWN = {
    "table": ("odds", ["Dice", "2d", "55.56%"]),
    "roll": ("2d4", ["18.75%", "At least"]),
    "scale": ("weight", ["Points", "200 lb"]),
    "card": ("move", ["A move", "Bonus", "Price", "pick 1", "Noise", "Miss.", "75.00%", "Rope"]),
    "lists": ("move", ["A move", "Price", "pick 1", "Noise"]),
    "chart": ("chart(odds)", ["Odds", "55.56%"]),
    "map": ("cave", ["Gate", "Dog", "Hall"]),
    "glossary": ("glossary()", ["Horde", "Many foes."]),
    "listing": ("source(sides)", ["sides: 6"]),
}
EXHIBIT_TEMPLATES = sorted(
    path.name for path in (RELEASED / "templates").iterdir() if path.name.split(".")[0] in SHOWN
)


@pytest.fixture
def own(write):
    """Give the project a template: this text, or else the released one with a mark at its end."""
    write("mkdocs.yml", "site_name: Test\n")
    write("docs/game/rules.yml", (RELEASED / "rules.yml").read_bytes())

    def put(name, text=None):
        text = text or (RELEASED / "templates" / name).read_text() + MARK + "\n"
        write(f"templates/{name}", text.encode())

    return put


def rendered(expression, form, **extra):
    project = Project.find(None)
    result = run(expression, top_scope(project.library()))
    return Renderer(project.templates).render(result, form, **extra)


def parts(template):
    name, _, suffix = template.removesuffix(".j2").partition(".")
    return name, FORMATS[suffix]


@pytest.mark.parametrize("template", EXHIBIT_TEMPLATES)
def test_each_works_alone_with_ours_for_what_it_includes(own, template):
    name, form = parts(template)
    expression, words = SHOWN[name]
    own(template)
    text = rendered(expression, form)
    assert text.count(MARK) == 1
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize("form", ["text", "markdown", "html", "page"])
@pytest.mark.parametrize("name", SHOWN)
def test_all_work_together(own, name, form):
    for path in (RELEASED / "templates").iterdir():
        own(path.name)
    expression, words = SHOWN[name]
    text = rendered(expression, form)
    assert [word for word in [*words, MARK] if word not in text] == []


@pytest.mark.parametrize("template", EXHIBIT_TEMPLATES)
def test_each_name_can_be_included_without_a_copy(own, template):
    name, form = parts(template)
    expression, words = SHOWN[name]
    including = {"lists": "card"}.get(name, name) + (".html.j2" if form == "text" else ".txt.j2")
    own(including, f'{MARK}\n{{% include "{template}" %}}')
    text = rendered(expression, parts(including)[1])
    wanted = ["Price", "Noise"] if name == "lists" else words
    assert [word for word in [MARK, *wanted] if word not in text] == []


def test_a_card_includes_our_lists_and_our_table(own):
    own(
        "card.md.j2",
        '# {{ card.title }}\n{% include "lists.md.j2" %}\n\n'
        '{% set table = card.odds %}{% include "table.md.j2" %}',
    )
    assert dicebook_command("show", "move", "--format", "markdown").stdout == (
        "# Move\n\n**Price** (pick 1)\n\n- Time\n- Noise\n\n"
        "| N |     3+ |     2− |\n|:-:|-------:|-------:|\n"
        "| 0 | 50.00% | 50.00% |\n| 1 | 75.00% | 25.00% |\n"
    )


@pytest.mark.parametrize(
    ("template", "expression"),
    [
        ("lists.md.j2", "move"),
        ("listing.md.j2", "source(sides)"),
        ("table.md.j2", "odds"),
        ("table.md.j2", "move"),
        ("table.page.md.j2", "weight"),
        ("table.page.md.j2", "2d4"),
        ("chart.svg.j2", "chart(odds)"),
        ("map.svg.j2", "cave"),
        ("card.page.md.j2", "cat"),
        ("glossary.page.md.j2", "horde"),
    ],
)
def test_it_reaches_the_pages_that_it_reached(own, template, expression):
    own(template)
    assert MARK in rendered(expression, "page")


def test_the_colours_of_pictures_are_still_a_template(own):
    released = (RELEASED / "templates/picture.svg.j2").read_text()
    own("picture.svg.j2", released.replace("#0072b2", "#123456"))
    assert "#123456" in rendered("chart(odds)", "svg")


@pytest.mark.parametrize("name", [name for name in SHOWN if name != "lists"])
def test_the_variables_that_every_template_is_given(own, name):
    # A roll is in the book's language only if it reads a rule.
    expression = "hits(2)" if name == "roll" else SHOWN[name][0]
    own(
        f"{name}.md.j2",
        "{{ expression }};{{ level }};{{ image }};{{ standalone }};{{ pipes }};{{ label_mark }};"
        "{{ word('Chance') }};{{ locale.style.thousands }}",
    )
    text = rendered(expression, "markdown", level=2, image="a.svg")
    assert text == f"{expression};2;a.svg;False;(True, True);;Odds;,"


def test_a_roll_is_given_its_plain_words(own):
    own("roll.html.j2", "{{ said }}")
    assert rendered("2d4", "html") == "roll two d4, add them up"


def test_the_list_of_definitions(own):
    own("list.txt.j2")
    printed = dicebook_command("list").stdout
    assert MARK in printed
    assert "    sides\n" in printed


@pytest.mark.parametrize("template", ["changes.txt.j2", "changes.md.j2"])
def test_the_report_of_changes(own, template):
    needs(shutil.which("git"), "git")
    own(template)
    git = ["git", "-c", "user.name=Ann", "-c", "user.email=ann@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], check=True)
    rules = Path("docs/game/rules.yml")
    rules.write_text(rules.read_text().replace("sides: 6", "sides: 8"))
    printed = dicebook_command("diff", "--format", parts(template)[1]).stdout
    assert [word for word in (MARK, "6 → 8", "75.00%") if word not in printed] == []
