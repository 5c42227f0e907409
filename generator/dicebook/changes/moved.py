"""A value that a change of rules has moved."""

from __future__ import annotations

from dataclasses import dataclass, field

from dicebook.exhibits.comparison import Shift
from dicebook.values.style import Locale


@dataclass
class Moved:
    """A definition or a shown expression whose value changed."""

    book: str
    expression: str
    shifts: list[Shift]
    locale: Locale
    pages: list[str] = field(default_factory=list)
    posts: list[str] = field(default_factory=list)
