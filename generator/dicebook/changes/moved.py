"""A value that a change of rules has moved."""

from __future__ import annotations

from dataclasses import dataclass, field

from dicebook.exhibits.comparison import Shift
from dicebook.values.style import Locale

_FEW = 5


@dataclass
class Moved:
    """A definition or a shown expression whose value changed."""

    book: str
    expression: str
    shifts: list[Shift]
    locale: Locale
    pages: list[str] = field(default_factory=list)
    posts: list[str] = field(default_factory=list)
    is_brief: bool = False  # as a calculator is, whose hundreds of cells would bury the rest

    @property
    def listed(self) -> list[Shift]:
        """The shifts that a report in text lists."""
        return self.shifts[:_FEW] if self.is_brief else self.shifts
