"""A very long book, typeset a batch of chapters at a time.

Typst holds about a megabyte for each page until it has finished. Each batch is told its first page
number and where the labels of the others are, and is set again if any of that proves wrong.
"""

from __future__ import annotations

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dicebook.printing.typst_code import Data, TypstCode, call, joined, literal
from dicebook.problems import problem

# Memory goes with the length of the code, and with its strings, each a cell or a run of text.
# A card is laid out several times, to see whether it can be kept whole.
_WEIGHT_OF_A_QUOTE, _WEIGHT_OF_A_CARD = 20, 800
MOST_WEIGHT = 1_700_000  # about 300 pages of A5, and 500 MB
_MOST_ROUNDS = 8
_LABEL = re.compile(r"<([\w-]+)>")
_NUMBERED_LABEL = re.compile(r'(?:cross-reference\(|see\(|"name": )<([\w-]+)>')
_TERM = re.compile(r"term\(<([\w-]+)>")
# What the other batches, and the binding, need to know of one. It is a function of some labels.
POSITIONS_QUERY = """names => {
  let plain(body) = {
    if type(body) == str { body }
    else if body.has("children") { body.children.map(plain).join(default: "") }
    else {
      let field = ("text", "body", "child").find(field => body.has(field))
      if field == none { " " } else { plain(body.at(field)) }
    }
  }
  let spot(found) = {
    let place = found.location()
    (place.page(), counter(page).at(place).first(), place.position().y / 1pt)
  }
  let is-bookmarked(it) = if it.bookmarked == auto { it.outlined } else { it.bookmarked }
  let names = names + ("batch-start", "batch-end", "title-page", "contents", "index")
  (
    labels: names.map(name => (name, query(label(name)).map(spot))).to-dict(),
    bookmarks: query(heading).filter(is-bookmarked).map(it => (plain(it.body), it.level, spot(it))),
  )
}"""


class Spot(NamedTuple):
    """A position in a batch. `page` counts from 1, `number` is as printed, and `y` is in points."""

    page: int
    number: int
    y: float


class Bookmark(NamedTuple):
    title: str
    level: int
    spot: Spot


class TypesetBatch(NamedTuple):
    """One batch as a PDF, with the positions of its labels and bookmarks.

    `pages` are those that belong in the book, as against a repeat of its cover.
    """

    pdf: bytes
    pages: range
    next_number: int
    labels: Mapping[str, Sequence[Spot]]
    bookmarks: Sequence[Bookmark]


# Given a layout's variables and the labels to look for.
Typeset: TypeAlias = Callable[[Mapping[str, Data], Sequence[str]], TypesetBatch]


def are_needed(chapters: Iterable[TypstCode]) -> bool:
    """What is only a little too long is set whole, which is faster, and keeps a book's tags."""
    return sum(map(_weight, chapters)) > MOST_WEIGHT * 1.3


def grouped(parts: Iterable[TypstCode], trials: int = 1) -> list[list[TypstCode]]:
    """The parts in order, in groups that fit in memory if each is laid out `trials` times."""
    groups: list[list[TypstCode]] = [[]]
    held = 0
    for part in parts:
        if groups[-1] and held + _weight(part) > MOST_WEIGHT / trials:
            groups.append([])
            held = 0
        groups[-1].append(part)
        held += _weight(part)
    return groups


def _weight(code: TypstCode) -> int:
    """An estimate of the memory that Typst needs for this code."""
    quotes, cards = code.count('"'), code.count("card(")
    return len(code) + _WEIGHT_OF_A_QUOTE * quotes + _WEIGHT_OF_A_CARD * cards


def _runs(chapters: Sequence[TypstCode]) -> Iterator[TypstCode]:
    """Chapters, joined for as long as one waits for a later one's page number, if they then fit.

    A batch that needs nothing from a later one is set only once.
    """
    homes = {name: at for at, chapter in enumerate(chapters) for name in _defined_in(chapter)}
    start = reach = 0
    for at, chapter in enumerate(chapters):
        cited = [homes.get(name, 0) for name in _NUMBERED_LABEL.findall(chapter)]
        reach = max(reach, at, *cited)
        if reach == at:
            run, start = chapters[start : at + 1], at + 1
            yield from run if are_needed(run) else [joined(run)]


def _defined_in(chapter: TypstCode) -> Iterable[str]:
    mentions = _NUMBERED_LABEL.findall(chapter) + _TERM.findall(chapter)
    return Counter(_LABEL.findall(chapter)) - Counter(mentions)


def typeset_all(
    chapters: Sequence[TypstCode], contents: Data, index: Data, typeset: Typeset
) -> list[TypesetBatch]:
    """Every batch, typeset again and again until the page numbers that it is given settle."""
    groups = [list(chapters)]
    if are_needed(chapters):
        # The contents are sure to be set twice, so they take only one chapter with them.
        groups = [list(chapters[:1]), *grouped(_runs(chapters[1:]))]
    done: dict[int, TypesetBatch] = {}
    given: dict[int, object] = {}
    for _ in range(_MOST_ROUNDS):
        before = dict(given)
        for at, group in enumerate(groups):
            is_first, is_last = at == 0, at == len(groups) - 1
            ends = {"contents": contents if is_first else [], "index": index if is_last else []}
            number = None if is_first else done[at - 1].next_number
            body = call("batch", joined(group), first_number=number, is_last=is_last)
            wanted = {*_NUMBERED_LABEL.findall(body), *_LABEL.findall(literal(ends))}
            elsewhere = _numbers(wanted, [done[other] for other in sorted(done) if other != at])
            if given.get(at) != (number, elsewhere):
                given[at] = number, elsewhere
                variables = {**ends, "body": body, "elsewhere": elsewhere}
                done[at] = typeset(variables, sorted(set(_LABEL.findall(body))))
        if given == before:
            return list(done.values())
    raise problem(
        "this book's page numbers do not settle", "try another paper, or print it in parts"
    )


def read_batch(pdf: bytes, answer: str) -> TypesetBatch:
    """`answer` is the JSON that `POSITIONS_QUERY` gave."""
    from pypdf import PdfReader  # slow to import, and most books have no batches

    found = json.loads(answer)
    labels = {name: [Spot(*spot) for spot in spots] for name, spots in found["labels"].items()}
    start, end = labels.pop("batch-start"), labels.pop("batch-end")
    stop = end[0].page if end else len(PdfReader(io.BytesIO(pdf)).pages) + 1
    pages = range(start[0].page + 1 if start else 1, stop)
    bookmarks = [Bookmark(title, level, Spot(*spot)) for title, level, spot in found["bookmarks"]]
    kept = [bookmark for bookmark in bookmarks if bookmark.spot.page in pages]
    return TypesetBatch(pdf, pages, end[0].number if end else 0, labels, kept)


def _numbers(labels: Iterable[str], batches: Sequence[TypesetBatch]) -> dict[str, list[int]]:
    """The printed page numbers of each label that is in these batches."""
    found = {}
    for name in sorted(labels):
        spots = [spot for batch in batches for spot in batch.labels.get(name, ())]
        if spots:
            found[name] = [spot.number for spot in spots]
    return found
