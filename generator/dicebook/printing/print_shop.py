"""A book for a print shop: its inside, and its cover apart. The measures are Lulu's, in inches."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pypdf import PdfWriter

from dicebook.printing.book import BookJob, book_job
from dicebook.printing.content.volume import Volume
from dicebook.printing.typesetting import binding, prepress
from dicebook.printing.typesetting.batches import TypesetBatch
from dicebook.printing.typesetting.layout import LayoutTemplate
from dicebook.printing.typesetting.prepress import BLEED, POINTS_PER_INCH
from dicebook.problems import Place, Problem, Problems, problem

# By the most pages that each is for. Lulu's table asks for 0.125 from 61 pages and none below, but
# its advice on formatting is 0.2 for most books.
_GUTTERS = {150: 0.2, 400: 0.5, 600: 0.625, math.inf: 0.75}
_FEWEST_GLUED, _MOST_GLUED = 32, 800  # pages; a thinner book is stapled
_PAGES_PER_INCH, _SPINE_ALLOWANCE = 444, 0.06
_PAGES_ON_A_SHEET = 4


class ShopFiles(NamedTuple):
    """Two PDFs, how many `pages` the first has, and the width of the second's `spine`."""

    inside: bytes
    cover: bytes
    pages: int
    spine: float
    warnings: Problems


def padded_count(pages: int) -> int:
    """The next multiple of four that leaves the last page blank.

    >>> [padded_count(pages) for pages in (3, 4, 5)]
    [4, 8, 8]
    """
    return (pages // _PAGES_ON_A_SHEET + 1) * _PAGES_ON_A_SHEET


def gutter_for(pages: int) -> float:
    """What is added to the inside margin.

    >>> [gutter_for(pages) for pages in (148, 152, 400, 404, 600, 604)]
    [0.2, 0.5, 0.5, 0.625, 0.625, 0.75]
    """
    return next(gutter for most, gutter in _GUTTERS.items() if pages <= most)


def spine_for(pages: int) -> float:
    """The width of a paperback's spine. A stapled book has none.

    >>> [round(spine_for(pages), 3) for pages in (28, 32, 444)]
    [0, 0.132, 1.06]
    """
    return pages / _PAGES_PER_INCH + _SPINE_ALLOWANCE if pages >= _FEWEST_GLUED else 0


def shop_files(volume: Volume, paper: str | None, columns: int | None) -> ShopFiles:
    """`paper` and `columns` are the book's own, unless they are given."""
    with book_job(volume, paper, columns) as job:
        layout = LayoutTemplate("book", volume.project, job.typesetter, job.document, BLEED)
        batches = _with_a_wide_enough_gutter(job, layout)
        _require_odd_pages_on_the_right(batches, layout.place)
        inside = binding.merged(batches, volume.language)
        pages = padded_count(len(inside.pages))
        size = prepress.make_uniform(inside, pages, layout.place)
        cover = _cover(volume, job, size, spine_for(pages))
    warnings = Problems([*job.warnings, *_doubts(batches, pages, layout.place)])
    return ShopFiles(binding.as_bytes(inside), cover, pages, spine_for(pages), warnings)


def _with_a_wide_enough_gutter(job: BookJob, layout: LayoutTemplate) -> list[TypesetBatch]:
    """More pages need a wider gutter, which makes more pages, so a book may be set again."""
    gutter = gutter_for(0)
    while True:
        variables = job.variables | {"for_print": True, "gutter": gutter}
        batches = replace(job, variables=variables).in_batches(layout)
        needed = gutter_for(padded_count(sum(len(batch.pages) for batch in batches)))
        if needed <= gutter:
            return batches
        gutter = needed


def _require_odd_pages_on_the_right(batches: Sequence[TypesetBatch], layout: Place) -> None:
    """A layout may number its pages afresh."""
    before = 0
    for batch in batches:
        for bookmark in batch.bookmarks:
            page, number = before + batch.pages.index(bookmark.spot.page) + 1, bookmark.spot.number
            if page % 2 != number % 2:
                cause = f"page {page} is numbered {number}, which puts odd pages on the left"
                hint = 'put #pagebreak(to: "odd") before you set the number, and make that odd'
                raise problem(cause, hint, layout)
        before += len(batch.pages)


def _cover(volume: Volume, job: BookJob, size: prepress.Size, spine: float) -> bytes:
    layout = LayoutTemplate("wraparound", volume.project, job.typesetter, job.document, BLEED)
    measures = {"width": size.width, "height": size.height, "spine": spine * POINTS_PER_INCH}
    cover = PdfWriter(clone_from=io.BytesIO(layout.pdf(job.variables | measures)))
    for page in cover.pages:
        prepress.mark_bleed(page)
    return binding.as_bytes(cover)


def _doubts(batches: Sequence[TypesetBatch], pages: int, layout: Place) -> list[Problem]:
    doubts = []
    if not any(batch.labels["title-page"] for batch in batches):
        cause = "this layout does not call cover(), so any cover that it draws is inside the book"
        hint = "put such a cover between {% if not for_print %} and {% endif %}"
        doubts.append(Problem(cause, hint, layout, "note"))
    if pages > _MOST_GLUED:
        cause = f"this book has {pages:,} pages, and Lulu binds at most {_MOST_GLUED}"
        hint = "use larger paper, or print it in volumes with pages: under pdf:"
        doubts.append(Problem(cause, hint, None, "warning"))
    return doubts
