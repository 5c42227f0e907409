"""How a book looks: its accent colour, its cover, its pages in print, and its embeds."""

from __future__ import annotations

from typing import NamedTuple

from dicebook.problems import Source
from dicebook.values.colours import Colour

EMBLEMS = ("d4", "d6", "d8", "d10", "d12", "d20")
PAPERS = ("a4", "a5", "letter")
# Width and height, in millimetres. Four large ones fill a sheet.
CARD_SIZES = {"poker": (63.5, 88.9), "tarot": (70, 120), "large": (95, 132)}


class Cover(NamedTuple):
    """`picture` is a file of the author's, which takes the emblem's place."""

    key: Source
    subtitle: str
    byline: str
    emblem: str
    picture: Source | None


class Pdf(NamedTuple):
    """`pages` are the pages and folders to print.

    `download` is the key that asks for one on the site. If that `is_optional`, a site that is
    built with no typesetter goes without.
    """

    paper: str = "a5"
    columns: int | None = None
    font: Source | None = None
    pages: tuple[Source, ...] = ()
    download: Source | None = None
    is_optional: bool = False

    def page(self, paper: str | None = None, columns: int | None = None) -> tuple[str, int]:
        """The paper and the number of columns, with a command's choices before the book's."""
        paper = paper or self.paper
        # A line across A4 or Letter is too long to read with ease.
        return paper, columns or self.columns or (1 if paper == "a5" else 2)


class Look(NamedTuple):
    accent: Colour | None = None
    cover: Cover | None = None
    pdf: Pdf = Pdf()
    embeds: tuple[Source, ...] = ()  # the names of those that get a page for an iframe
