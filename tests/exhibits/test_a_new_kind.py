"""A new kind of exhibit needs no writer, and a new format no knowledge of the kinds."""

import json
from dataclasses import dataclass

import pytest

import dicebook
from dicebook.books.json_schema import rule_file_schema
from dicebook.books.project import Project
from dicebook.exhibits.definitions import Definition, Formula, Words
from dicebook.exhibits.formulas import label, prose, value_of
from dicebook.exhibits.sections import SECTIONS
from dicebook.language.top_level import run, top_scope
from dicebook.language.values import Exhibit, as_inline
from dicebook.render.renderer import FORMATS, TEMPLATE_FORMATS, Format, Renderer
from dicebook.values.blocks import Box, Bullets, Facts, Heading, Prose
from dicebook.values.style import PLAIN
from dicebook.values.tables import Table
from tests.support import dicebook_command, problem_in

RULES = """
rules: {sides: 6}
traps:
  pit:
    text: A *deep* hole.
    springs: chance(d sides >= 5)
    signs: [Loose slabs, A draught]
"""


@dataclass(frozen=True, eq=False, kw_only=True)
class Trap(Exhibit):
    kind = "trap"

    text: str
    signs: tuple[str, ...]

    def blocks(self):
        odds = Table.of(("Event", "Chance"), [("Springs", self.fields["springs"])], PLAIN)
        facts, signs = Facts((("Reset", "never"),)), Bullets("Signs", None, self.signs)
        return [Box([Heading(self.title), Prose(self.text), facts, signs, odds])]


@dataclass(frozen=True, eq=False, kw_only=True)
class TrapDefinition(Definition):
    """A trap, and the chance that it springs."""

    title: Words | None = None
    text: Words
    springs: Formula
    signs: tuple[Words, ...] = ()

    def evaluate(self, scope):
        return Trap(
            title=label(self.title, scope, scope.subject),
            text=prose(self.text, scope),
            signs=tuple(prose(sign, scope) for sign in self.signs),
            fields={"springs": value_of(self.springs, scope, as_inline)},
        )


@pytest.fixture
def books(book, monkeypatch):
    monkeypatch.setitem(SECTIONS, "traps", TrapDefinition)
    return book(RULES)


def rendered(form, templates=None):
    return Renderer(templates).render(run("pit", top_scope(Project.find(None).library())), form)


@pytest.mark.parametrize("form", [*(form for form in FORMATS if form != "svg"), "page"])
def test_it_shows_in_every_format(books, form):
    text = rendered(form)
    words = ["Pit", "Reset", "never", "Signs", "A draught", "Springs", "33.33%"]
    words += [] if form == "csv" else ["deep"]  # a spreadsheet leaves prose out
    assert [word for word in words if word not in text] == []


def test_it_is_no_picture(books):
    with pytest.raises(dicebook.DicebookError, match="only a chart or a map"):
        rendered("svg")


def test_its_json_is_its_blocks_with_exact_cells(books):
    data = json.loads(rendered("json"))
    assert (data["kind"], data["title"]) == ("trap", "Pit")
    assert data["blocks"][-1]["rows"] == [[{"text": "Springs"}, {"exact": "1/3", "text": "33.33%"}]]


def test_it_follows_a_changed_rule_and_has_fields(books):
    assert dicebook.show("pit.springs with sides = 8", books) == "50.00%"
    assert 'did you mean "springs"' in problem_in("pit.spring", books)


def test_its_entry_is_checked_listed_and_in_the_schema(books, book):
    assert "pit" in dicebook_command("list").stdout
    assert "the chance that it springs" in json.dumps(rule_file_schema()["properties"]["traps"])
    with pytest.raises(dicebook.DicebookError, match='did you mean "signs"'):
        book(RULES.replace("signs:", "signes:"))


def test_it_goes_into_a_post(books, write):
    post = write("post.md", "<!-- dicebook: pit -->\n<!-- /dicebook -->\n")
    dicebook_command("sync", post)
    assert "| Springs | 33.33% |" in post.read_text()


def test_a_template_of_its_name_takes_it_over(books, write, monkeypatch):
    # The sandbox looks only into our own values, and a real kind would live among them.
    monkeypatch.setattr(Trap, "__module__", "dicebook.exhibits.trap")
    template = write("templates/trap.txt.j2", "Beware: {{ trap.title }}")
    assert rendered("text", template.parent) == "Beware: Pit"


def test_a_new_format_writes_it_from_its_blocks(books, write, monkeypatch):
    monkeypatch.setitem(TEMPLATE_FORMATS, "outline", Format("outline", str, gap=" "))
    template = write("templates/blocks.outline.j2", "{{ content if type == 'box' else type }}")
    assert rendered("outline", template.parent) == "heading prose facts bullets table"
