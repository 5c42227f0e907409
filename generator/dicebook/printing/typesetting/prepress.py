"""Making a book's pages fit for a press: all upright, of one size, with their bleed marked."""

from __future__ import annotations

from typing import NamedTuple

from pypdf import PageObject, PdfWriter, Transformation
from pypdf.generic import NameObject, RectangleObject

from dicebook.problems import Place, problem

BLEED, POINTS_PER_INCH = 0.125, 72
_BLEED_POINTS = BLEED * POINTS_PER_INCH


class Size(NamedTuple):
    """In points."""

    width: float
    height: float

    def __str__(self) -> str:
        return f"{self.width / POINTS_PER_INCH:.4g} by {self.height / POINTS_PER_INCH:.4g} in"


def make_uniform(book: PdfWriter, pages: int, layout: Place) -> Size:
    """Stand each turned page upright, and add blank ones up to `pages`. Gives the trimmed size."""
    size = _size_of(book.pages[0].trimbox)
    sheet = Size(*(round(side + 2 * _BLEED_POINTS, 2) for side in size))
    for number, page in enumerate(book.pages, 1):
        own = _size_of(page.trimbox)
        if own not in (size, size[::-1]):
            cause = f"a print shop needs one size, but page 1 is {size}, and page {number} is {own}"
            raise problem(cause, "set the size once, before the first page", layout)
        if sorted(_size_of(page.mediabox)) != sorted(sheet):
            cause = f"page {number} has a bleed of its own"
            raise problem(cause, f"leave it out: --for-print adds {BLEED} in", layout)
        if own != size:
            _stand_upright(page)
    while len(book.pages) < pages:
        book.add_blank_page()  # of the last one's size
    for page in book.pages:
        mark_bleed(page)
    return size


def mark_bleed(page: PageObject) -> None:
    """Say that the whole sheet is printed, and where it is cut."""
    sheet, edge = page.mediabox, _BLEED_POINTS
    page.bleedbox = RectangleObject((0, 0, sheet.width, sheet.height))
    page.trimbox = RectangleObject((edge, edge, sheet.width - edge, sheet.height - edge))


def _size_of(box: RectangleObject) -> Size:
    return Size(round(box.width, 2), round(box.height, 2))


def _stand_upright(page: PageObject) -> None:
    """Turn what is on a page, and its links, so that its top is to the left."""
    width, height = page.mediabox.width, page.mediabox.height
    turn = Transformation((0, 1, -1, 0, height, 0))
    page.add_transformation(turn)
    page.compress_content_streams()
    page.mediabox = RectangleObject((0, 0, height, width))
    page.pop("/CropBox", None)  # asking for another box has made one
    for annotation in page.annotations or ():
        link = annotation.get_object()
        left, bottom, right, top = link["/Rect"]
        link[NameObject("/Rect")] = RectangleObject((height - top, left, height - bottom, right))
        link.pop("/QuadPoints", None)
