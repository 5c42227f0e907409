"""A built page as search should read it, so that any passage of it makes a readable snippet.

The theme's index keeps only paragraphs and lists, and would run all else together.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from dicebook.pages.scan.elements import end_of_element
from dicebook.pages.scan.tables import html_cells, with_html_tables

# search-passages.js knows a table's row by this. Its first space is a no-break one.
_BETWEEN_CELLS = "\u00a0· "
# It knows bold words by this on each side: a space of no width, which any search passes over.
_AROUND_BOLD = "\ufeff"

_BOLD = re.compile(r"</?(?:strong|b|dfn)(?:\s[^<>]*)?>")
_COMPUTED = re.compile(r'<figure\b[^>]*\bclass="db-table\b[^>]*>.*?</figure>', re.DOTALL)
_LISTED_WORDS = re.compile(r'<p hidden(?:="\w*")?>.*?</p>', re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_FIGURE = re.compile(r"(?:[-+−–≈±()\d.,/%\s]|&[lg]t;)*")
_EXCLUDED = re.compile(r"<(details|div|figure|section)\b[^<>]*\sdata-search-exclude\b[^<>]*>")
_DEFINITION = re.compile(r"<dt>(.*?):?</dt>\s*<dd>(.*?)</dd>", re.DOTALL)
_CAPTION = re.compile(r"<(figcaption|summary)>(.*?)</\1>", re.DOTALL)
_LINE_BREAK = re.compile(r"<br\s*/?>")
# A table that holds what is left out of search, or a heading, is left to the theme.
_IRREGULAR = re.compile(r"data-search-exclude|<h[1-6]\b")


def readable(html: str) -> str:
    """A page's HTML, with its tables, definitions and captions as lists and paragraphs.

    >>> readable("<dl><dt>Speed</dt> <dd>5</dd></dl>")
    '<dl><p>Speed: 5</p></dl>'
    """
    html = _LINE_BREAK.sub(" ", html)
    html = _without_excluded(_COMPUTED.sub(_without_figures, html))
    html = with_html_tables(_BOLD.sub(_AROUND_BOLD, html), _as_list)
    html = _DEFINITION.sub(r"<p>\1: \2</p>", html)
    return _CAPTION.sub(r"<p>\2</p>", html)


def _without_excluded(html: str) -> str:
    """Cut what search must skip. The theme would resume at the first inner tag of the same name."""
    kept, at = [], 0
    while start := _EXCLUDED.search(html, at):
        end = end_of_element(html, start[1], start.end())
        if not end:
            break
        kept.append(html[at : start.start()])
        at = end
    return "".join([*kept, html[at:]])


def _as_list(table: str) -> str:
    return table if _IRREGULAR.search(table) else _listed(_rows(table))


def _without_figures(figure: re.Match[str]) -> str:
    """One of our tables, with its rows in place of the bare list of words that other hosts read."""
    rows = _rows(figure[0])
    if not rows:
        return figure[0]
    labels, *others = zip(*rows, strict=False)
    worded = [column for column in others if not all(map(_FIGURE.fullmatch, column[1:]))]
    if worded:
        text = _listed(zip(labels, *worded, strict=True))
    else:
        heading = f"{labels[0]}: " if labels[0] else ""
        text = f"<p>{heading}{', '.join(labels[1:])}</p>"
    if headings := [column[0] for column in others if column not in worded]:
        text += f"<p>{', '.join(headings)}</p>"
    return _LISTED_WORDS.sub(lambda _: text, figure[0], count=1)


def _rows(table: str) -> list[list[str]]:
    """Each cell's words, still as HTML."""
    return [[" ".join(_TAG.sub("", cell).split()) for cell in row] for row in html_cells(table)]


def _listed(rows: Iterable[Sequence[str]]) -> str:
    items = "".join(f"<li>{_BETWEEN_CELLS.join(row)}</li>" for row in rows)
    return f"<ul>{items}</ul>"
