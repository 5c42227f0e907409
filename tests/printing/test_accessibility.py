"""A PDF says that it meets PDF/UA if it does, and is printed all the same if it does not."""

import pytest

from tests.printing.pdfs import pipe_table, printed

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"><rect width="9" height="9"/></svg>'
LONG_TABLE = pipe_table(["No", "[Tired](index.md)"], [[n, "on and " * 9] for n in range(70)])


@pytest.fixture
def game(project):
    project("docs/pool/index.md", "# Pool\n\nRoll.")
    project("docs/pool/map.svg", SQUARE.format(200))
    project("docs/pool/mark.svg", SQUARE.format(12))
    return project


@pytest.mark.parametrize(
    "text",
    [
        '{{ show("chart(2d6)") }}',
        "![The moor](map.svg)",
        "Pay ![a coin](mark.svg) to pass.",
        LONG_TABLE,
    ],
    ids=["chart", "picture", "icon", "link in repeated headings"],
)
def test_a_book_that_meets_the_standard_says_so(game, text):
    game("docs/pool/moor.md", f"# Moor\n\n{text}")
    pdf = printed("--strict")
    assert pdf.claims_pdf_ua()
    assert pdf.shows_its_title()


@pytest.mark.parametrize("text", ["![](map.svg)", "Pay ![](mark.svg) to pass.", "A wolf: 🐺"])
def test_a_book_that_does_not_is_still_printed_with_its_tags(game, text):
    game("docs/pool/moor.md", f"# Moor\n\n{text}")
    pdf = printed()
    assert not pdf.claims_pdf_ua()
    assert "/StructTreeRoot" in pdf.reader.root_object
    assert "Typst says" not in pdf.warnings
