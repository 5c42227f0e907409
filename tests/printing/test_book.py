"""A book's frame: its cover, contents, order, links and index."""

import re
import sys
from pathlib import Path

import pytest

from tests.printing.pdfs import printed, prose
from tests.support import POOL_RULES, dicebook_command


@pytest.fixture
def game(project):
    more = "accent: teal\ncover: {subtitle: Small lights, byline: Second printing}\n"
    project("docs/pool/rules.yml", POOL_RULES + more + "terms:\n  Strain: How tired you are.\n")
    project("docs/pool/index.md", "# Pools\n\nStart with [resting](play.md#resting).\n")
    project(
        "docs/pool/play.md",
        f'# Play\n\nYou gain Strain.\n\n{{{{ show("odds") }}}}\n\n{prose(14)}\n\n## Resting\n\nSleep off Strain.\n',
    )
    project("docs/pool/words.md", '# Words\n\n{{ show("glossary()") }}\n')
    return project


def test_a_book_has_a_cover_contents_heads_and_bookmarks(game):
    pdf = printed()
    [resting] = pdf.pages_with("Sleep off")
    assert pdf.page(1) == "Pools Small lights Second printing"
    assert pdf.reader.metadata.title == "Pools"
    assert re.search(rf"Resting[ .]+{resting}\b", pdf.page(2))
    assert resting in pdf.links(2)
    assert (1, "Resting", resting) in pdf.bookmarks()
    assert [title for depth, title, _ in pdf.bookmarks() if not depth] == [
        *("Contents", "Introduction", "Play", "Words", "Index")
    ]
    assert pdf.page(resting).startswith("Pools Play")
    assert pdf.page(resting).endswith(f" {resting}")
    assert pdf.warnings == ""


def test_a_link_has_the_number_of_the_page_that_it_leads_to(game):
    pdf = printed()
    [resting], [start] = pdf.pages_with("Sleep off"), pdf.pages_with("Start with")
    assert f"Start with resting (p. {resting})." in pdf.page(start)
    assert set(pdf.links(start)) == {resting}


def test_the_index_has_a_term_where_it_is_used_and_defined(game):
    pdf = printed()
    pages = [pdf.pages_with(words)[0] for words in ("You gain", "Sleep off", "How tired")]
    assert "Strain, {}, {}, {} ".format(*pages) in pdf.page(len(pdf.texts))


@pytest.mark.parametrize(
    ("options", "size"),
    [([], (420, 595)), (["--paper", "A4"], (595, 842)), (["--paper", "letter"], (612, 792))],
)
def test_paper(game, options, size):
    assert printed(*options).size(3) == size


@pytest.mark.parametrize(("columns", "is_on_the_right"), [(1, False), (2, True)])
def test_columns(project, columns, is_on_the_right):
    project("docs/pool/rules.yml", f"pdf: {{paper: a4, columns: {columns}}}\n")
    project("docs/pool/play.md", f"# Play\n\n{prose(10)}\n\nFinally.")
    assert (printed().box_of("Finally")[1][0] > 290) == is_on_the_right


def test_a_variant_or_a_setting_reaches_the_figures(game):
    assert "33.33%" in printed().text
    assert "87.50%" in printed("--variant", "big_dice").text
    assert "87.50%" in printed("--set", "sides=8").text


def test_the_same_files_make_the_same_bytes(game):
    assert printed().path.read_bytes() == printed().path.read_bytes()


def titles(pdf):
    return [(depth, title) for depth, title, _ in pdf.bookmarks()][1:]


@pytest.fixture
def chapters(project):
    for name in ("2-fights", "10-magic", "guide/traps", "guide/doors"):
        project(f"docs/pool/{name}.md", "Words.\n")
    return project


def test_with_no_nav_the_order_is_that_of_the_files(chapters):
    chapters("docs/pool/guide/traps.md", "---\ntitle: 'Snares'\nnav_order: 1\n---\nWords.\n")
    assert titles(printed()) == [
        (0, "Fights"),
        (0, "Magic"),
        (0, "Guide"),
        (1, "Snares"),
        (1, "Doors"),
    ]


def test_the_nav_gives_the_order_and_loses_no_page(chapters):
    nav = "nav:\n- index.md\n- Game:\n  - Running:\n    - Pits: pool/guide/traps.md\n  - pool/10-magic.md\n"
    chapters("mkdocs.yml", Path("mkdocs.yml").read_text() + nav)
    assert titles(printed()) == [
        (0, "Running"),
        (1, "Pits"),
        (1, "Doors"),
        (0, "Magic"),
        (0, "Fights"),
    ]


def test_a_rule_file_chooses_pages_and_folders(chapters):
    chapters("docs/pool/rules.yml", "pdf: {pages: [guide/traps.md, 10-magic, guide/]}\n")
    assert titles(printed()) == [(0, "Traps"), (0, "Magic"), (0, "Guide"), (1, "Doors")]
    chapters("docs/pool/rules.yml", "pdf: {pages: [gide]}\n")
    said = dicebook_command("pdf", status=2).stderr
    assert "rules.yml:1:15: error" in said
    assert 'did you mean "guide"' in said


def test_drafts_and_other_books_stay_out(chapters):
    chapters("mkdocs.yml", Path("mkdocs.yml").read_text() + "draft_docs: doors.md\n")
    chapters("docs/pool/guide/mini/rules.yml", "title: Mini\n")
    chapters("docs/pool/guide/mini/index.md", '# Mini\n\n{{ show("2d6") }}')
    chapters("docs/other/rules.yml", "title: Other\n")
    chapters("docs/other/index.md", '{{ show("mistake") }}')
    assert titles(printed("pool")) == [(0, "Fights"), (0, "Magic"), (0, "Guide"), (1, "Traps")]
    assert "name one: other, pool, mini" in dicebook_command("pdf", status=2).stderr
    assert "other/index.md:1:10" in dicebook_command("pdf", "other", status=2).stderr


@pytest.mark.parametrize(
    "name", ["pool", "Pools", "docs/pool", "docs/pool/", "docs/pool/rules.yml"]
)
def test_a_book_is_named_by_its_folder_or_its_title(game, name):
    game("docs/other/rules.yml", "title: Other\n")
    assert "Sleep off" in printed(name).text


def test_a_folder_of_pages_needs_no_project(write):
    write("notes/one.md", "# One\n\nThe first.\n")
    assert "The first." in printed("notes").text
    assert 'no book called "nots"' in dicebook_command("pdf", "nots", status=2).stderr


def test_a_book_has_its_own_words(game):
    rules = Path("docs/pool/rules.yml").read_text()
    game("docs/pool/rules.yml", rules + "words: {Contents: Inhalt, Index: Register, p.: S.}\n")
    pdf = printed()
    assert pdf.page(2).startswith("Inhalt")
    assert re.search(r"resting \(S\. \d\).*Register S Strain", pdf.text)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [("paper: a3", 'no paper called "a3"'), ("columns: 3", "2"), ("font: Comic", "no font called")],
)
def test_a_wrong_setting_has_a_place(game, keys, cause):
    game("docs/pool/rules.yml", f"{POOL_RULES}terms: {{A: b}}\npdf:\n  {keys}\n")
    assert re.search(
        rf"rules.yml:21:\d+: error: .*{cause}", dicebook_command("pdf", status=2).stderr
    )


def test_only_a_pdf_is_replaced(game):
    before = Path("docs/pool/play.md").read_text()
    assert "not a PDF" in dicebook_command("pdf", "-o", "docs/pool/play.md", status=2).stderr
    assert Path("docs/pool/play.md").read_text() == before
    assert "is a folder" in dicebook_command("pdf", "-o", "docs", status=2).stderr
    assert dicebook_command("pdf").stdout == "Wrote pool.pdf\n"


def test_without_typst_it_says_what_to_install(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "dicebook[pdf]" in dicebook_command("pdf", status=2).stderr


def test_a_book_with_no_pages_says_so(project):
    assert "has no pages" in dicebook_command("pdf", status=2).stderr


def test_an_entry_taller_than_a_column_is_still_on_one_page(project):
    for n in range(9):
        project(
            f"docs/pool/foes/m{n}.md",
            f"# Foe{n}x\n\n{prose(12 if n in (0, 3, 7) else 4)}\n\nEnd{n}x",
        )
    pdf = printed("--paper", "a4")
    for n in range(9):
        [page] = pdf.pages_with(f"End{n}x")
        assert f"Foe{n}x" in pdf.page(page)
    assert pdf.page(pdf.pages_with("End0x")[0]).startswith("Foes Foe0x")


def test_a_cover_needs_no_front_page(project):
    project("docs/moor/rules.yml", "cover: {subtitle: Wet and wild}")
    project("docs/moor/bogs.md", "# Bogs")
    assert "Wet and wild" in printed("moor", "--strict").page(1)


def test_a_calculators_long_tables_go_to_the_back(project):
    rules = "calculators:\n  pool: {title: Any pool, in_full: true, inputs: {dice: 1..30, need: 1..8}, results: {Sum: dice * 1000 + need}}\n"
    project("docs/pool/rules.yml", rules)
    project("docs/pool/play.md", '# Play\n\n{{ show("pool") }}\n\nAfterwards.')
    pdf = printed()
    assert pdf.page(3) == "Play → Any pool (p. 4) Afterwards. 3"
    assert pdf.page(4).startswith("Tables Any pool")
    assert re.search("30,?008", pdf.text)


def test_a_calculator_is_otherwise_one_example(project):
    rules = "calculators:\n  pool: {inputs: {dice: 2..30, need: 1..8}, results: {Sum: dice * 100 + need}}\n"
    project("docs/pool/rules.yml", rules)
    project("docs/pool/play.md", '# Play\n\n{{ show("pool") }}\n\nAfterwards.')
    assert printed().page(3) == "Play Example Name Value Dice 2 Need 1 Sum 201 Afterwards. 3"


def test_a_short_chapter_uses_both_columns(project):
    project("docs/pool/play.md", f"# Play\n\n## First\n\n{prose(3)}\n\n## Second\n\n{prose(3)}")
    pdf = printed("--paper", "a4")
    assert pdf.box_of("First")[1][0] < 290 < pdf.box_of("Second")[1][0]


def test_a_folder_is_titled_by_its_pages_parent(chapters):
    for name in ("traps", "doors"):
        chapters(f"docs/pool/guide/{name}.md", "---\nparent: Keeper's Guide \n---\nWords.")
    assert (0, "Keeper's Guide") in titles(printed())
