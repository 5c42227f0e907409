"""The tables that an author typed on a page, as the site's Markdown reads them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from dicebook.files import TextFile
from dicebook.markdown.code_regions import masked, regions
from dicebook.markdown.die_tables import DieTable, die_tables
from dicebook.markdown.headings import Outline
from dicebook.markdown.lines import Lines
from dicebook.markdown.prose_tables import tables_in
from dicebook.markdown.tables import PastedTable

_MAY_HAVE_A_TABLE = re.compile(r"-[ :]*\||\|[ :]*-|<table", re.IGNORECASE)


def tables_on(page: TextFile) -> tuple[list[PastedTable], list[DieTable]]:
    """All of a page's tables, and the random ones among them."""
    if not _MAY_HAVE_A_TABLE.search(page.text):
        return [], []
    spans = [(start, end) for start, end, _ in regions(page.text)]
    page = page._replace(text=_with_code_unsplit(page.text, spans))
    lines = Lines(page.text)
    pasted = list(tables_in(page, masked(page.text, spans), lines))
    return pasted, die_tables(pasted, lines, Outline(page.text)) if pasted else []


def _with_code_unsplit(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Unlike a blog engine, the site does not end a cell at a pipe between backticks."""
    parts, at = [], 0
    for start, end in spans:
        if text[start] == "`" and "\n" not in text[start:end]:
            parts += [text[at:start], text[start:end].replace("|", "¦")]
            at = end
    return "".join([*parts, text[at:]])
