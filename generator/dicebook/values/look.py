"""How a book looks on the site: its accent colour and its cover."""

from __future__ import annotations

from typing import NamedTuple

from dicebook.problems import Source
from dicebook.values.colours import Colour

EMBLEMS = ("d4", "d6", "d8", "d10", "d12", "d20")


class Cover(NamedTuple):
    """`picture` is a file of the author's, which takes the emblem's place."""

    key: Source
    subtitle: str
    byline: str
    emblem: str
    picture: Source | None


class Look(NamedTuple):
    accent: Colour | None = None
    cover: Cover | None = None
