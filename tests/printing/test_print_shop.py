"""`pdf --for-print`. The measures are in points, of which 72 make an inch."""

import re
from pathlib import Path

import pytest
from pypdfium2 import raw

from dicebook.printing import print_shop
from dicebook.printing.typesetting import batches
from tests.printing.pdfs import Pdf, pipe_table, printed, prose
from tests.support import dicebook_command, slow

A5, A4, LETTER = (419.53, 595.28), (595.28, 841.89), (612, 792)
BLEED, SAFE = 9, 36
WIDE_TABLE = pipe_table(
    ["Dice", *(f"T{x}" for x in range(24))],
    [
        [f"r{y}", "[Rest](play.md#resting)", *(f"{x + 10}.{y + 10}%" for x in range(23))]
        for y in range(50)
    ],
)
LAYOUT = """\
#import "print/parts.typ": *
#set page(width: 6in, height: 9in, margin: (inside: 0.9in, outside: 0.2in, y: 0.3in))
#show: house-style
#cover({{ title }})
#page[First published in 2026.]
#contents({{ contents }})
#{{ body }}
#index({{ index }})
"""


@pytest.fixture
def game(project):
    cover = "cover: {subtitle: Small lights, byline: Second printing}"
    project("docs/pool/rules.yml", f"title: Pools\n{cover}\nterms: {{Strain: How tired you are.}}")
    project("docs/pool/index.md", "# Pools\n\nStart with [resting](play.md#resting).\n")
    project("docs/pool/odds/wide.md", f"# Odds\n\n{WIDE_TABLE}")
    project("docs/pool/odds/play.md", f"# More play\n\n{prose(14)}\n\n## Resting\n\nNap.")
    project("docs/pool/play.md", f"# Play\n\n{prose(30)}\n\n## Resting\n\nSleep off Strain.\n")
    project("docs/pool/words.md", '# Words\n\n{{ show("glossary()") }}\n')
    return project


def for_print(*options):
    return printed("--for-print", *options), Pdf("out-cover.pdf")


def refusal(*options):
    said = dicebook_command("pdf", "--for-print", "-o", "out.pdf", *options, status=2).stderr
    assert not Path("out.pdf").exists()
    return said


def margins(page):
    """How far its letters are from the cut: on the left, at the foot, on the right and on top."""
    letters = page.get_textpage()
    boxes = [letters.get_rect(at) for at in range(letters.count_rects())]
    lefts, feet, rights, tops = zip(*boxes, strict=True)
    left, foot, right, top = page.get_trimbox()
    return min(lefts) - left, min(feet) - foot, right - max(rights), top - max(tops)


def assert_has_bleed(pdf, width, height):
    sheet = [0, 0, width + 2 * BLEED, height + 2 * BLEED]
    for page in pdf.reader.pages:
        assert page["/MediaBox"] == page["/BleedBox"] == pytest.approx(sheet, abs=0.02)
        trimmed = [BLEED, BLEED, width + BLEED, height + BLEED]
        assert page["/TrimBox"] == pytest.approx(trimmed, abs=0.02)
        assert (page.rotation, page.cropbox) == (0, page.mediabox)


def assert_is_fit_to_bind(pdf, size, gutter=14.4):
    assert_has_bleed(pdf, *size)
    assert len(pdf.texts) % 4 == 0
    assert list(pdf.document[len(pdf.texts) - 1].get_objects()) == []
    for number, page in enumerate(pdf.document, 1):
        if pdf.page(number):
            left, foot, right, top = margins(page)
            assert min(left, foot, right, top) >= SAFE, number
            assert (left if number % 2 else right) >= SAFE + gutter, number
        for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            assert raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(each))


def assert_has_right_numbers(pdf):
    [resting], [start] = pdf.pages_with("Sleep off"), pdf.pages_with("Start with")
    assert re.search(rf"Resting[ .]+{resting}\b", pdf.page(pdf.pages_with("Contents")[0]))
    assert f"Start with resting (p. {resting})." in pdf.page(start)
    assert set(pdf.links(start)) == {resting}
    assert f"Strain, {resting}, {pdf.pages_with('How tired')[0]} " in pdf.text
    for number in range(start, len(pdf.texts)):
        assert pdf.page(number).split()[-1:] in ([], [str(number)])


@pytest.mark.parametrize(
    ("paper", "columns", "size"),
    [
        ("a5", 1, A5),
        ("letter", 2, LETTER),
        slow("a5", 2, A5),
        slow("a4", 1, A4),
        slow("a4", 2, A4),
        slow("letter", 1, LETTER),
    ],
)
def test_the_inside_is_fit_to_bind(game, paper, columns, size):
    pdf, cover = for_print("--strict", "--paper", paper, "--columns", str(columns))
    assert_is_fit_to_bind(pdf, size)
    assert_has_right_numbers(pdf)
    assert pdf.page(1) == "Pools"
    assert "Small lights" not in pdf.text
    assert not pdf.claims_pdf_ua()
    assert_has_bleed(cover, 2 * size[0], size[1])  # so thin a book is stapled
    assert cover.page(1) == "Small lights Pools Small lights Second printing"
    assert min(margins(cover.document[0])) >= SAFE


def test_a_turned_table_runs_up_its_page_with_its_links(game):
    pdf, _ = for_print()
    (_, cell), (_, next_in_its_row) = pdf.box_of("10.59%"), pdf.box_of("11.59%")
    assert cell[0] == pytest.approx(next_in_its_row[0], abs=1)
    assert cell[1] < next_in_its_row[1]
    page, (left, foot, right, top) = pdf.box_of("Rest (p.")
    areas = [link.get_object()["/Rect"] for link in pdf.reader.pages[page - 1].annotations]
    x, y = (left + right) / 2, (foot + top) / 2
    assert any(a < x < c and b < y < d for a, b, c, d in areas)


def test_a_book_in_batches_has_its_gutter_on_the_right_sides(game, monkeypatch):
    for n in range(3):  # of one page each, so that batches begin on both sides
        game(f"docs/pool/q{n}.md", f"# Q{n}\n\n{prose(6)}")
    monkeypatch.setattr(batches, "MOST_WEIGHT", 3_500)
    pdf, _ = for_print()
    assert_is_fit_to_bind(pdf, A5)
    assert_has_right_numbers(pdf)


def test_a_thick_book_has_a_wider_gutter_and_a_title_on_its_spine(project):
    for n in range(150):
        project(f"docs/pool/c{n}.md", f"# C{n}\n\n## A\n\n{prose(1)}\n\n## B\n\nEnd.")
    result = dicebook_command("pdf", "--for-print")
    pdf, cover = Pdf("pool-print.pdf"), Pdf("pool-print-cover.pdf")
    spine = len(pdf.texts) / 444 + 0.06
    assert result.stdout == (
        f"Wrote pool-print.pdf, of {len(pdf.texts)} pages\n"
        f"Wrote pool-print-cover.pdf, with a spine of {spine:.3f} in\n"
    )
    assert_is_fit_to_bind(pdf, A5, gutter=36)
    assert_has_bleed(cover, 2 * A5[0] + spine * 72, A5[1])
    _, (left, _, right, _) = cover.box_of("Pools")
    assert min(margins(cover.document[0])) >= SAFE
    fold = BLEED + A5[0]
    assert fold + 9 <= left < right <= fold + spine * 72 - 9


def test_a_book_too_thick_to_bind_is_warned_of(game, monkeypatch):
    monkeypatch.setattr(print_shop, "_MOST_GLUED", 8)
    assert "Lulu binds at most 8" in refusal("--strict")


def test_a_layout_keeps_its_size_and_has_its_margins_widened(game):
    game("templates/book.typ.j2", LAYOUT)
    pdf, cover = for_print()
    assert_is_fit_to_bind(pdf, (432, 648))
    assert_has_right_numbers(pdf)
    assert (pdf.page(2), pdf.warnings) == ("First published in 2026.", "")
    assert_has_bleed(cover, 864, 648)


def test_a_layout_with_a_cover_of_its_own_is_told_how_to_leave_it_out(project):
    project("docs/pool/index.md", "# Pools\n\nRoll.")
    front = "{% if not for_print %}#page[Front]{% endif %}"
    project("templates/book.typ.j2", f'#import "print/parts.typ": *\n{front}\n#{{{{ body }}}}')
    pdf, _ = for_print("--strict")
    assert "Front" not in pdf.text
    assert "{% if not for_print %}" in pdf.warnings
    assert_is_fit_to_bind(pdf, A4)
    assert printed().page(1) == "Front"


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        ("#page(width: 5in)[Map]", "page 1 is 6 by 9 in, and page 3 is 5 by 9 in"),
        ("#page(bleed: 1cm)[Map]", "page 3 has a bleed of its own"),
        ("#counter(page).update(2)", "which puts odd pages on the left"),
    ],
)
def test_a_layout_that_cannot_be_bound_is_told_why(project, added, cause):
    project("docs/pool/index.md", "# Pools\n\nRoll.")
    project("templates/book.typ.j2", LAYOUT.replace("#contents", f"{added}\n#contents"))
    assert re.search(f"templates/book.typ.j2: error: .*{cause}", refusal())


@pytest.mark.parametrize("option", ["--sheet", "--cards"])
def test_it_is_only_for_a_book(game, option):
    assert f"only for a book, and not for {option}" in refusal(option, "play.md")


def test_only_our_own_cover_is_replaced_and_a_refusal_writes_neither(project):
    project("docs/pool/index.md", "# Pools\n\nRoll.")
    cover = project("out-cover.pdf", "my painting")
    assert "out-cover.pdf: error: this file would be overwritten" in refusal()
    assert cover.read_text() == "my painting"
    cover.unlink()
    project("out.txt", "my notes")
    dicebook_command("pdf", "--for-print", "-o", "out.txt", status=2)
    assert not list(Path().glob("*.pdf"))
    first, second = ([each.path.read_bytes() for each in for_print()] for _ in range(2))
    assert first == second
    Path("out.pdf").unlink()
    cover.write_bytes(cover.read_bytes() + b"% touched up")
    assert "it has been edited" in refusal()
