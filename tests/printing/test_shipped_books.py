"""Our own books on paper have every figure of their site that is not marked to be left off."""

import re
import shutil
from collections import Counter
from contextlib import chdir

import pytest

from tests.printing.pdfs import Pdf, printed, squeezed
from tests.support import ROOT, Html

BOOKS = sorted(
    path.parent.name for path in ROOT.glob("docs/*/rules.yml") if path.parent.name != "manual"
)
FIGURE = re.compile(r"\d[\d.,]*%")


def without_no_print(html):
    """Such as a calculator's grids, for which its example stands."""
    while opening := re.search(r'<div class="[^"]*\bno-print\b', html):
        depth = 0
        for tag in re.compile(r"<div\b|</div>").finditer(html, opening.start()):
            depth += -1 if tag[0] == "</div>" else 1
            if not depth:
                break
        html = html[: opening.start()] + html[tag.end() :]
    return html


@pytest.mark.slow
@pytest.mark.parametrize("book", BOOKS)
def test_each_offers_its_pdf(shipped, book):
    assert f'href="{book}.pdf"' in (shipped / "site" / book / "index.html").read_text()
    assert Pdf(shipped / "site" / book / f"{book}.pdf").claims_pdf_ua()


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--paper", "letter")])
@pytest.mark.parametrize("book", BOOKS)
def test_the_sites_rows_and_figures_are_in_the_pdf(shipped, tmp_path, book, options):
    # A copy, since other processes share the original. Its cache saves playing the fights again.
    unbuilt = shutil.ignore_patterns("site", "build")
    with chdir(shutil.copytree(shipped, tmp_path / "project", ignore=unbuilt)):
        pdf = printed(book, "--strict", *options)
    text = squeezed(re.sub(r"\(p\.\s\d+\)", "", pdf.text))
    in_print = Counter(FIGURE.findall(pdf.text))
    rows = 0
    for page in (shipped / "site" / book).rglob("*.html"):
        article = re.search(r"(?s)<article.*</article>", page.read_text())[0]
        html = Html(without_no_print(re.sub(r"(?s)<(script|style|svg)\b.*?</\1>", "", article)))
        assert set(FIGURE.findall(html.text)) <= set(in_print), page.name
        on_site = [row for table in html.tables for row in table[1:]]
        for row in on_site:
            # A chart's figures are not repeated if a fuller table on its page has them.
            fuller = [other for other in on_site if other[0] == row[0] and set(row) <= set(other)]
            assert any(squeezed("".join(each)) in text for each in fuller), (page.name, row)
            rows += 1
    assert rows > 50
    blank_pages = [n for n, words in enumerate(pdf.texts, 1) if len(words.split()) < 9]
    assert blank_pages == []
    assert pdf.claims_pdf_ua()
    assert pdf.smallest_type() >= 7
    assert pdf.pages_that_overflow() == []
