"""Joining the batches of a long book into one PDF, with its bookmarks and links."""

from __future__ import annotations

import io
from collections.abc import Sequence

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    Fit,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    PdfObject,
    TextStringObject,
)

from dicebook.printing.typesetting.batches import Spot, TypesetBatch

# Every link inside a batch has an address of this kind, and then a label and a page's number.
_OURS = "dicebook:"
_HEADROOM = 10  # points, shown above what a link leads to


def merged(batches: Sequence[TypesetBatch], language: str) -> PdfWriter:
    book = PdfWriter()
    # Typst names the language only in a PDF that has tags.
    book.root_object[NameObject("/Lang")] = TextStringObject(language)
    book.create_viewer_preferences()[NameObject("/DisplayDocTitle")] = BooleanObject(True)
    places: dict[str, dict[str, tuple[int, Spot]]] = {}  # by label, and then by printed number
    parents: list[tuple[int, IndirectObject]] = []
    for batch in batches:
        reader = PdfReader(io.BytesIO(batch.pdf))
        shift = len(book.pages) - batch.pages.start  # from a batch's page to its index in the book
        if batch is batches[0]:
            book.add_metadata(dict(reader.metadata or {}))
        for page, sheet in enumerate(reader.pages, 1):
            if page in batch.pages:
                book.add_page(sheet)
        for name, spots in batch.labels.items():
            for spot in spots:
                by_number = places.setdefault(name, {})
                by_number.setdefault(str(spot.number), (spot.page + shift, spot))
        for title, level, spot in batch.bookmarks:
            parents = [parent for parent in parents if parent[0] < level]
            fit = Fit.xyz(top=_top(book, spot.page + shift, spot))
            above = parents[-1][1] if parents else None
            made = book.add_outline_item(
                title=title, page_number=spot.page + shift, parent=above, fit=fit, is_open=False
            )
            parents.append((level, made))
    for sheet in book.pages:
        for annotation in sheet.annotations or ():
            _redirect(annotation.get_object(), places, book)
    return book


def as_bytes(book: PdfWriter) -> bytes:
    written = io.BytesIO()
    book.write(written)
    return written.getvalue()


def _redirect(
    link: DictionaryObject, places: dict[str, dict[str, tuple[int, Spot]]], book: PdfWriter
) -> None:
    """Turn a link with one of our addresses into a jump to its page of the whole book."""
    action = link.get("/A")
    address = str(action.get_object().get("/URI", "")) if action else ""
    if address.startswith(_OURS):
        name, _, number = address.removeprefix(_OURS).partition(":")
        del link["/A"]
        if found := places.get(name):
            page, spot = found.get(number) or next(iter(found.values()))
            top = FloatObject(_top(book, page, spot))
            view: list[PdfObject] = [NameObject("/XYZ"), NullObject(), top, NullObject()]
            link[NameObject("/Dest")] = ArrayObject([book.pages[page].indirect_reference, *view])


def _top(book: PdfWriter, page: int, spot: Spot) -> float:
    """Typst measures down from the top of a page, and a PDF up from its foot."""
    return float(book.pages[page].trimbox.top) - spot.y + _HEADROOM
