"""No page is spent on a few lines, and no chapter is buried under a chart's figures."""

import re

import pytest

from tests.printing.pdfs import printed, prose


@pytest.mark.parametrize(("paragraphs", "options"), [(9, ()), (19, ("--paper", "a4"))])
def test_a_chapter_that_spills_a_little_is_set_closer(project, paragraphs, options):
    project("docs/pool/a.md", f"# Moor\n\nFirstly.\n\n{prose(paragraphs)}\n\nFinally.")
    project("docs/pool/b.md", "# Fen\n\nAfterwards.")
    pdf = printed("--strict", *options)
    assert pdf.pages_with("Firstly") == pdf.pages_with("Finally") == [3]
    assert re.search(r"Fen[ .]+4\b", pdf.page(2))
    assert pdf.pages_with("Afterwards") == [4]


def height_of_a_letter(pdf, words):
    _, (_, foot, _, top) = pdf.box_of(words)
    return round(top - foot, 1)


@pytest.mark.parametrize(("paragraphs", "is_closer"), [(1, False), (9, True), (14, False)])
def test_only_such_a_chapter_has_smaller_type(project, paragraphs, is_closer):
    project("docs/pool/a.md", f"# Moor\n\n{prose(paragraphs)}\n\nFinally.")
    project("docs/pool/b.md", "# Fen\n\nFurther.")
    pdf = printed()
    assert (height_of_a_letter(pdf, "Finally") < height_of_a_letter(pdf, "Further")) == is_closer


def test_a_charts_figures_are_under_it_if_few_and_at_the_back_if_many(project):
    charts = '{{ show("chart(2d6)") }}\n\nBetween.\n\n{{ show("chart(d80)") }}'
    project("docs/pool/a.md", f"# Odds\n\n{charts}\n\nFinally.")
    pdf = printed("--strict")
    [back] = pdf.pages_with("80 1.25%")
    assert pdf.text.index("7 16.67%") < pdf.text.index("Between.")
    assert f"The figures (p. {back}) Finally." in pdf.text
    assert pdf.page(back).startswith("Tables")
    assert pdf.page(back).count("1.25%") == 80
