"""Mistakes in the user's files: a place, a cause and a hint."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple, Self, TypeAlias

_EXCERPT = 100

Severity: TypeAlias = Literal["error", "warning", "note"]


@lru_cache(maxsize=8)  # a long page may have a problem on every line
def line_starts(text: str) -> list[int]:
    return [0, *(line_end.end() for line_end in re.finditer(r"\r\n?|\n", text))]


class Place(NamedTuple):
    """Where a problem is. Lines and columns count from 1; line 0 is the whole file."""

    file: str
    line: int = 0
    column: int = 1
    text: str = ""
    width: int = 1

    @classmethod
    def at(cls, file: str, text: str, offset: int, width: int = 1) -> Place:
        """The place of a character in a file's text."""
        starts = line_starts(text)
        number = max(1, bisect_right(starts, offset))
        start = starts[number - 1]
        end = starts[number] if number < len(starts) else len(text)
        return cls(file, number, offset - start + 1, text[start:end].rstrip("\r\n"), width)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file

    def excerpt(self) -> list[str]:
        """The line itself, with the spot underlined."""
        if not self.text.strip():
            return []
        skip = max(0, self.column - _EXCERPT * 3 // 4)
        shown = "".join(c if c.isprintable() else " " for c in self.text[skip : skip + _EXCERPT])
        indent = self.column - 1 - skip
        marks = "^" * max(1, min(self.width, len(shown) - indent))
        return [f"{self.line:5} | {shown}", f"      | {' ' * indent}{marks}"]


class Source(str):
    """Text that remembers where in which file it was typed."""

    file: str
    whole: str
    offset: int
    quoted: bool

    def __new__(
        cls,
        text: str,
        file: str = "expression",
        whole: str | None = None,
        offset: int = 0,
        quoted: bool = False,
    ) -> Self:
        source = super().__new__(cls, text)
        source.file, source.offset, source.quoted = file, offset, quoted
        source.whole = text if whole is None else whole
        return source

    def place(self, start: int = 0, end: int | None = None) -> Place:
        """The place of `self[start:end]` in the file."""
        width = (len(self) if end is None else end) - start
        if self == self.whole and self[start : start + 1].strip():  # a whole file needs no search
            return Place.at(self.file, self.whole, start, width)
        # Quoting and folding make the file's text a longer spelling of ours, so follow
        # our visible characters through it.
        cursor = spot = self.offset
        for index, character in enumerate(self[: start + 1]):
            found = -1 if character.isspace() else self.whole.find(character, cursor, cursor + 200)
            if found >= 0:
                cursor = found + 1
                spot = found if index == start else cursor
        return Place.at(self.file, self.whole, spot, width)


class Spelling(str):
    """A hint that an editor can take up: `new` in the place of `old`.

    That is the next `old` from its `place`; or with none, from the place of the problem.
    """

    old: str
    new: str
    place: Place | None

    def __new__(cls, hint: str, old: str = "", new: str = "", place: Place | None = None) -> Self:
        spelling = super().__new__(cls, hint)
        spelling.old, spelling.new, spelling.place = str(old), str(new), place
        return spelling


class Problem(NamedTuple):
    """One mistake. A warning stops only a strict build, and a note stops nothing."""

    cause: str
    hint: str = ""
    place: Place | None = None
    severity: Severity = "error"

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        lines = [f"{where}{self.severity}: {self.cause}"]
        lines += self.place.excerpt() if self.place else []
        lines += [f"   hint: {self.hint}"] if self.hint else []
        return "\n".join(lines)


def distinct(problems: Iterable[Problem]) -> list[Problem]:
    """Each cause once for each place."""
    first: dict[object, Problem] = {}
    for found in problems:
        first.setdefault((found.cause, found.place and found.place[:3]), found)
    return list(first.values())


class DicebookError(Exception):
    """One or more problems in the user's rules, pages, posts or expression."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        super().__init__()
        self.problems = distinct(problems)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))

    def locate(self, source: Source, start: int = 0, end: int | None = None) -> None:
        """Give a place to the problems that have none yet."""
        self.problems = [
            found if found.place else found._replace(place=source.place(start, end))
            for found in self.problems
        ]


def problem(cause: str, hint: str = "", place: Place | None = None) -> DicebookError:
    """An error that holds one problem, ready to raise."""
    return DicebookError([Problem(cause, hint, place)])


@contextmanager
def located(source: Source) -> Iterator[None]:
    """Blame `source` for problems that arise with no place of their own."""
    try:
        yield
    except DicebookError as error:
        error.locate(source)
        raise


class Problems(list[Problem]):
    """Collects problems, so that one run reports them all."""

    @contextmanager
    def collect(self) -> Iterator[None]:
        try:
            yield
        except DicebookError as error:
            self.extend(error.problems)

    def raise_errors(self) -> None:
        if any(found.severity == "error" for found in self):
            raise DicebookError(self)


def suggest(name: str, known: Iterable[str], otherwise: str = "", cutoff: float = 0.6) -> str:
    """A hint that names the closest of the known names, if one is at least as alike as `cutoff`.

    >>> suggest("sucesses", ["sides", "successes"])
    'did you mean "successes"?'
    """
    from difflib import get_close_matches

    folded = {option.casefold(): option for option in known}
    if close := get_close_matches(name.casefold()[:100], folded, 1, cutoff):
        meant = folded[close[0]]
        return Spelling(f'did you mean "{meant}"?', name, meant)
    options = list(folded.values())
    listing = ", ".join(options[:16]) + (", …" if len(options) > 16 else "")
    return otherwise or (f"choose from: {listing}" if options else "there are none to choose from")
