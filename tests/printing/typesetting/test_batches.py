"""A book that is typeset in batches is the same book."""

import re
from itertools import groupby

import pytest

from dicebook.printing.typesetting import batches
from dicebook.printing.typst_code import TypstCode
from tests.printing.pdfs import pipe_table, printed, prose
from tests.support import slow


def destinations(pdf):
    """With tags, a link has one area for all its pieces; with none, an area for each."""
    return [[to for to, _ in groupby(pdf.links(n + 1))] for n in range(len(pdf.texts))]


@pytest.mark.parametrize("has_own_layout", [False, slow(True)])
def test_batches_give_the_same_pages_links_and_bookmarks(project, monkeypatch, has_own_layout):
    project("docs/pool/rules.yml", "terms: {Strain: How tired you are.}\n")
    for n in range(4):
        links = f"See [the next](c{(n + 1) % 4}.md#end), and mind Strain."
        project(
            f"docs/pool/guide/c{n}.md",
            f"# Chapter {n}\n\n{links}\n\n{prose(12)}\n\n## End\n\nDone.",
        )
    project("docs/pool/words.md", '# Words\n\n{{ show("glossary()") }}\n')
    if has_own_layout:
        project(
            "templates/book.typ.j2",
            '#import "print/parts.typ": *\n#page[Front]\n#contents({{ contents }})\n'
            "#counter(page).update(40)\n#{{ body }}\n#index({{ index }})\n#page[Back]",
        )
    whole = printed()
    monkeypatch.setattr(batches, "MOST_WEIGHT", 12_000)
    bound = printed()
    assert "/StructTreeRoot" not in bound.reader.root_object, "it was not set in batches"
    assert bound.texts == whole.texts
    assert bound.bookmarks() == whole.bookmarks()
    assert destinations(bound) == destinations(whole)
    assert bound.warnings == ""


def test_a_bound_book_keeps_its_language_and_title_and_claims_no_standard(project, monkeypatch):
    project("docs/pool/rules.yml", "title: Moor\nlanguage: de\n")
    for n in range(3):
        project(f"docs/pool/c{n}.md", f"# Kapitel {n}\n\n{prose(12)}")
    monkeypatch.setattr(batches, "MOST_WEIGHT", 6_000)
    pdf = printed()
    assert "/StructTreeRoot" not in pdf.reader.root_object, "it was not set in batches"
    assert (pdf.reader.root_object["/Lang"], pdf.reader.metadata.title) == ("de", "Moor")
    assert pdf.shows_its_title()
    assert not pdf.claims_pdf_ua()


def test_chapters_that_need_each_others_pages_share_a_batch(monkeypatch):
    def chapter(own, wanted):
        return TypstCode(f'chapter(<{own}>, cross-reference(<{wanted}>, "{"word " * 20}"))')

    chapters = [chapter(*pair) for pair in ("aa", "bb", "cd", "dd", "ee")]
    monkeypatch.setattr(batches, "MOST_WEIGHT", 400)
    held = []

    def typeset(variables, labels):
        held.append("".join(labels))
        spots = {name: [batches.Spot(1, 1, 0)] for name in labels}
        return batches.TypesetBatch(b"", range(1, 2), 2, spots, [])

    batches.typeset_all(chapters, [], [], typeset)
    assert held == ["a", "b", "cd", "e"]


def test_a_table_too_long_for_a_batch_keeps_every_row_and_its_headings(project, monkeypatch):
    rows = [
        [n, f"Name{n}x", "a few words to fill out the row, so that it is not folded"]
        for n in range(1100)
    ]
    project("docs/pool/names.md", f"# Names\n\n{pipe_table(['No', 'Called', 'Note'], rows)}")
    monkeypatch.setattr(batches, "MOST_WEIGHT", 150_000)
    pdf = printed()
    assert "/StructTreeRoot" not in pdf.reader.root_object, "it was not set in batches"
    assert re.findall(r"Name(\d+)x", pdf.text) == [str(n) for n in range(1100)]
    assert all("No Called Note" in text for text in pdf.texts if "to fill out" in text)


def test_many_cards_are_the_same_in_batches(project, monkeypatch):
    for n in range(11):
        project(f"docs/pool/foes/m{n}.md", f"# Foe{n}x\n\n{prose(1 + n % 2 * 5)}")
    whole = printed("--cards", "foes/")
    monkeypatch.setattr(batches, "MOST_WEIGHT", 30_000)
    assert printed("--cards", "foes/").texts == whole.texts


def test_a_chapter_too_long_for_a_batch_goes_on_in_the_next(project, monkeypatch):
    for n in range(30):
        project(f"docs/pool/foes/m{n}.md", f"# Foe{n}x\n\nStats{n}x {prose(1)}")
    monkeypatch.setattr(batches, "MOST_WEIGHT", 9_000)
    pdf = printed()
    for n in range(30):
        [page] = pdf.pages_with(f"Stats{n}x")
        assert f"Foe{n}x, {page} " in pdf.page(len(pdf.texts))
        assert pdf.page(page).endswith(f" {page}")
