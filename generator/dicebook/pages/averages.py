"""Averages that are printed beside their dice, as in `7 (2d6)`, and those that disagree with them.

Books round in different ways, so each is held to the way that it mostly uses. A number before some
dice may also be a level or a count, so in doubt nothing is said.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dicebook.exhibits.collections.definition import CollectionDefinition
from dicebook.exhibits.collections.texts import texts_in
from dicebook.language import expect
from dicebook.language.library import Book, Library
from dicebook.language.syntax import Text
from dicebook.language.top_level import run, top_scope
from dicebook.language.written_dice import dice_in, expression_of, is_dice, with_d
from dicebook.pages.inline import plain
from dicebook.pages.page import Page
from dicebook.pages.scan.tables import PastedTable
from dicebook.pages.tables.shapes import shape_of
from dicebook.problems import DicebookError, Place, Problem, Source
from dicebook.values.figures import Exact, as_figure

_NUMBER = r"(?P<number>[1-9]\d{0,2}(?:,\d{3})+|\d{1,6}(?:[.,]\d{1,2})?)"
_SPACE = r"(?:[ \t\u00a0\u2009\u202f]|&nbsp;|&#160;)"
# Emphasis, tags, spaces and the end of a line may stand between a number and its dice.
_MARKS = rf"(?:[*_]|</?(?:b|i|em|strong|span)\b[^<>]*>|{_SPACE}){{0,8}}"
_GAP = rf"{_MARKS}(?:\r?\n[ \t>]*)?{_MARKS}"
_AVERAGE = (
    r"(?:avg?|ave|average|mean|Ø|⌀|(?:durch)?schnitt|moy|moyenne|m[eé]dia|promedio|średnio)\.?"
)
_BEFORE_DICE = re.compile(rf"(?<![^\W_]){_NUMBER}{_GAP}\\?\((?P<dice>[^()]{{2,80}}?)\\?\)")
# The other way round, a bare number is as often a maximum or an example.
_AFTER_DICE = re.compile(rf"\({_AVERAGE}:? ?{_NUMBER}\)", re.IGNORECASE)
_IS_AVERAGE = re.compile(rf"{_AVERAGE}(?: (?:damage|roll|result|total|hp|hit points))?", re.I)
# After these, a number is a bonus, the end of a range, a price, or the name of something.
_NO_AVERAGE = re.compile(
    r"(?:[-+−–×#/$£€]|\d[.,:]|\d [-+−–] |\b(?:x|levels?|lvl?|rank|tier|size|step|round|page|table"
    r"|room|area|hd|hit dice|ac|dc|cr|attacks|att|appearing|max|maximum|min|minimum|up to)"
    r"\b[\s.:*_]*)\Z",
    re.IGNORECASE,
)
_CUE = re.compile(r"\b(?:hit points|hp|health|damage|hit|average)\b", re.IGNORECASE)
_NEARBY = 40  # characters, in which those words are looked for
_FEW = 3  # named averages, which are too few to show that a book means something else by them
_ROUNDINGS: dict[str, Callable[[Exact], int]] = {
    "down": math.floor,
    "up": math.ceil,
    "to the nearest": lambda mean: math.floor(mean + Fraction(1, 2)),
}


class PrintedAverage(NamedTuple):
    """A `number` as it was typed beside some `dice`, and their true `mean`.

    It `is_named` if words near it, such as "hit points", say what it is.
    """

    number: str
    dice: str
    mean: Exact
    place: Place
    is_named: bool

    def fits(self, rounding: str) -> bool:
        digits = re.sub(r",(?=\d{3})", "", self.number).replace(",", ".")
        if decimals := digits.partition(".")[2]:
            return abs(Fraction(digits) - self.mean) < Fraction(1, 10 ** len(decimals))
        rounded = _ROUNDINGS[rounding](self.mean)
        return int(digits) in (rounded, max(1, rounded))  # many games have no blow of less than 1


def on_page(page: Page, letter: str) -> Iterator[PrintedAverage]:
    """Those in its prose, its tables and its stat blocks. `letter` is its book's for a die."""
    source = Source(page.text, page.file.name)
    yield from _in_text(source, letter, page.prose)
    for table in page.tables:
        is_headed = any(_IS_AVERAGE.fullmatch(cell.text) for cell in table.rows[0].cells)
        if is_headed and not page.block_at(table.start):
            yield from _in_columns(table, page, letter)
    for block in page.stat_blocks:
        for text in texts_in(list(block.stats.values())):
            yield from _in_text(text, letter, text)
        hp, dice = block.stats.get(Source("hp")), block.stats.get(Source("hit_dice"))
        # Hit dice with no modifier often leave one out, for the reader to add.
        if isinstance(hp, Source) and isinstance(dice, Source) and re.search("[-+−]", dice):
            yield from _paired(hp, dice, letter, hp.place(), is_named=True)


def in_rules(book: Book) -> Iterator[PrintedAverage]:
    """Those in the texts of its rule files, and of entries that are on no page."""
    for entry in book.all_entries():
        definition = entry.definition
        texts = [node.span.source for node in definition.formulas() if isinstance(node, Text)]
        if isinstance(definition, CollectionDefinition):
            listed = (each for each in definition.contents.entries if not each.home.page)
            texts += texts_in([typed for each in listed for typed in each.fields.values()])
        for text in texts:
            yield from _in_text(text, book.dialect.die_letter, text)


def _in_text(text: Source, letter: str, visible: str) -> Iterator[PrintedAverage]:
    """`visible` is the same text, with any code and comments blanked out."""
    for match in _BEFORE_DICE.finditer(text):
        start, end = match.span("number")
        before = text[max(0, start - _NEARBY) : start].rpartition("\n")[2]
        after = text[match.end() : match.end() + _NEARBY].partition("\n")[0]
        if not visible[start].isspace() and not _NO_AVERAGE.search(before):
            is_named = bool(_CUE.search(f"{before} {after}"))
            place = text.place(start, end)
            yield from _paired(match["number"], match["dice"], letter, place, is_named)
    for match in _AFTER_DICE.finditer(visible):
        before = plain(text[max(0, match.start() - _NEARBY) : match.start()])
        for dice in dice_in(with_d(before, letter))[-1:]:
            is_whole_roll = not before[: dice.start].rstrip().endswith(tuple("+−×*/"))
            if dice.end == len(before) and is_whole_roll:
                place = text.place(*match.span("number"))
                yield from _paired(match["number"], before[dice.start :], letter, place, True)


def _in_columns(table: PastedTable, page: Page, letter: str) -> Iterator[PrintedAverage]:
    """A column that is headed Average, in a table that has one column of dice."""
    shape = shape_of(table, has_ranges=False)
    rolled = [
        column
        for column in range(shape.width)
        if any(is_dice(with_d(text, letter)) for text in shape.column(column))
    ]
    headed = [at for at, heading in enumerate(shape.headings) if _IS_AVERAGE.fullmatch(heading)]
    if len(rolled) != 1 or len(headed) != 1:
        return
    for record in shape.records:
        if len(record.cells) > max(*rolled, *headed):
            dice, number = record.cells[rolled[0]], record.cells[headed[0]]
            place = page.file.place(number.first, number.last - number.first)
            # Such a column may allow for misses or armour, so it is trusted only if it mostly fits.
            yield from _paired(number.text, dice.text, letter, place, is_named=False)


def _paired(
    number: str, typed: str, letter: str, place: Place, is_named: bool
) -> Iterator[PrintedAverage]:
    dice = plain(typed)
    notation = with_d(dice, letter)
    if re.fullmatch(_NUMBER, number) and is_dice(notation):
        mean = _mean_of(expression_of(notation))
        if mean is not None:
            yield PrintedAverage(str(number), dice, mean, place, is_named)


@lru_cache(maxsize=4096)
def _mean_of(expression: str) -> Exact | None:
    with suppress(DicebookError):
        mean = run(f"mean({expression})", top_scope(Library())).value
        return as_figure(expect.number(mean)).value
    return None


def disagreements(found: Iterable[PrintedAverage]) -> list[Problem]:
    """A warning for each wrong one, among all those of one book."""
    averages = list(found)
    if not _mostly_fit(averages):  # then such numbers mean something else, unless they are named
        averages = [each for each in averages if each.is_named]
    if len(averages) > _FEW and not _mostly_fit(averages):
        return []
    votes = {way: sum(each.fits(way) for each in averages) for way in _ROUNDINGS}
    usual = [way for way in _ROUNDINGS if votes[way] == max(votes.values())]
    return [_warning(each, usual) for each in averages if not any(map(each.fits, usual))]


def _mostly_fit(averages: Sequence[PrintedAverage]) -> bool:
    return 2 * sum(any(map(each.fits, _ROUNDINGS)) for each in averages) >= len(averages)


def _warning(average: PrintedAverage, usual: Sequence[str]) -> Problem:
    number, dice, mean, place, _ = average
    cause = f"{number} is not the average of {dice}, which is {round(float(mean), 2):.10g}"
    rounded = sorted({_ROUNDINGS[way](mean) for way in usual})
    hint = f"write {' or '.join(map(str, rounded))}, or change the dice"
    if mean.denominator > 1 and len(rounded) == 1:
        hint += f"; this book mostly rounds {usual[0]}"
    return Problem(cause, hint, place, "warning")
