"""The variables that every layout is given: a book's paper, font, colours and words."""

from __future__ import annotations

from collections.abc import Iterable

from dicebook.language.library import Book
from dicebook.pages.html import Element
from dicebook.printing.content.omissions import Omissions
from dicebook.printing.content.volume import Volume
from dicebook.printing.typesetting.typesetter import Typesetter
from dicebook.printing.typst_code import Data, TypstCode
from dicebook.problems import problem, suggest
from dicebook.values.colours import Colour, Palette, palette_of
from dicebook.values.labels import as_title
from dicebook.values.translated import translatable

DEFAULT_FONT = "Libertinus Serif"
_DEFAULT_ACCENT = Colour.from_hex("#7a2a22")  # as in house.css
_TYPST_PAPERS = {"a4": "a4", "a5": "a5", "letter": "us-letter"}
_WORDS = translatable(("Contents", "Index", "p."))
_FONTS = "in a folder called fonts, beside mkdocs.yml"
_MOST_LETTERS_NAMED = 8


def title_of(book: Book) -> str:
    return book.title or as_title(book.identifier)


def palette(book: Book) -> Palette:
    return palette_of(book.look.accent or _DEFAULT_ACCENT)


def variables(volume: Volume, typesetter: Typesetter, paper: str, columns: int) -> dict[str, Data]:
    book, font = volume.book, volume.book.look.pdf.font
    families = typesetter.font_families
    if font and font.casefold() not in map(str.casefold, families):
        hint = suggest(font, families, f"put its files {_FONTS}")
        raise problem(f'there is no font called "{font}"', hint, font.place())
    colours = palette(book)
    return {
        "title": title_of(book),
        "paper": _TYPST_PAPERS[paper],
        "columns": columns,
        "font": str(font or DEFAULT_FONT),
        "has_page_numbers": True,
        "for_print": False,
        "gutter": 0,
        "language": volume.language,
        "colours": {
            "accent": _colour(colours.light.ink),
            "band": _colour(colours.band),
            "on-band": _colour(colours.on_band),
        },
        "words": {english: book.locale.word(english) for english in _WORDS},
    }


def _colour(colour: Colour) -> TypstCode:
    return TypstCode(f'rgb("{colour}")')


def warn_of_missing_letters(
    texts: Iterable[tuple[str, Element | str]], typesetter: Typesetter, omissions: Omissions
) -> None:
    """Warn once of each text with letters that no font has. `texts` are (page, text) pairs."""
    letters = [(name, dict.fromkeys(_all_text(text))) for name, text in texts]
    missing = set(typesetter.missing_letters(c for _, used in letters for c in used))
    for name, used in letters:
        if lacking := [letter for letter in used if letter in missing]:
            more = " …" if len(lacking) > _MOST_LETTERS_NAMED else ""
            cause = f"no font has {' '.join(lacking[:_MOST_LETTERS_NAMED])}{more}"
            hint = f"a box is printed instead; put a font that has it {_FONTS}"
            omissions.warn(name, lacking[0], cause, hint)


def _all_text(text: Element | str) -> str:
    if isinstance(text, str):
        return text
    drawn = (each.source or each.get("alt") for each in text.descendants("svg", "img"))
    return text.typed_text() + "".join(drawn)
