"""Reading a rule file's `accent`, `cover` and `pdf`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Annotated

from dicebook.exhibits.definitions import Key, Part, Plain
from dicebook.problems import Source, problem, suggest
from dicebook.values.colours import Colour
from dicebook.values.look import EMBLEMS, PAPERS, Cover, Pdf

_HEX = re.compile(r"#?([0-9a-fA-F]{6})")
_UNQUOTED = re.compile(r"accent[ \t]*:[ \t]*(#(?:[0-9a-fA-F]{3}){1,2})\b")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, eq=False, kw_only=True)
class CoverKeys(Part):
    """The cover on a book's front page: true, its subtitle, or these keys."""

    short_form = "subtitle"

    subtitle: Plain | None = None
    byline: Plain | None = None
    emblem: Plain | None = None
    picture: Plain | None = None

    def check(self) -> None:
        if self.emblem and self.emblem not in EMBLEMS:
            hint = f"write one of {', '.join(EMBLEMS)}, or name your own file with picture:"
            raise problem(f'there is no emblem called "{self.emblem}"', hint, self.emblem.place())

    def cover(self, key: Source) -> Cover | None:
        switch = _SWITCHES.get((self.subtitle or "").lower())
        if switch is False:
            return None
        subtitle = "" if switch else str(self.subtitle or "")
        return Cover(key, subtitle, str(self.byline or ""), str(self.emblem or "d20"), self.picture)


@dataclass(frozen=True, eq=False, kw_only=True)
class PdfKeys(Part):
    """How the book is typeset."""

    paper: Plain | None = None
    columns: Annotated[int | None, Key(least=1, most=2)] = None
    font: Plain | None = None
    pages: tuple[Plain, ...] = ()
    download: Plain | None = None

    def check(self) -> None:
        if self.paper and self.paper.lower() not in PAPERS:
            hint = f"write one of {', '.join(PAPERS)}"
            raise problem(f'there is no paper called "{self.paper}"', hint, self.paper.place())
        if self.download is not None and self.download.lower() not in (*_SWITCHES, "auto"):
            cause = f'expected true, false or auto, not "{self.download}"'
            hint = "with auto, the PDF is offered wherever the pdf extra is installed"
            raise problem(cause, hint, self.download.place())

    def pdf(self, key: Source) -> Pdf:
        paper = (self.paper or Pdf().paper).lower()
        download = (self.download or "false").lower()
        is_optional = download == "auto"
        asking = key if is_optional or _SWITCHES[download] else None
        return Pdf(paper, self.columns, self.font, self.pages, asking, is_optional)


def colour(typed: Source) -> Colour:
    """A colour as CSS writes it: in hex, by name, or with rgb() or hsl()."""
    if digits := _HEX.fullmatch(typed):
        return Colour.from_hex(digits[1])
    from pydantic.color import COLORS_BY_NAME, parse_str  # slow to import, and seldom needed

    # CSS now also parts the numbers with spaces; and people write "dark red".
    with_commas = re.sub(r"(?<=[\d%]) +(?=\d)", ",", typed)
    try:
        found = parse_str(with_commas.replace(" ", ""))
    except ValueError:
        hint = suggest(typed, COLORS_BY_NAME, 'write accent: "#1f6f5c", or a name such as teal')
        raise problem(f'"{typed}" is not a colour', hint, typed.place()) from None
    return Colour(*(round(share * 255) for share in (found.r, found.g, found.b)))


def require_quoted_accent(key: Source) -> None:
    """For a key with no value, which may be a colour that YAML took for a comment."""
    if lost := _UNQUOTED.match(key.whole, key.offset):
        hint = f'put the colour in quotes: accent: "{lost[1]}"'
        raise problem("YAML reads what follows # as a comment", hint, key.place())
