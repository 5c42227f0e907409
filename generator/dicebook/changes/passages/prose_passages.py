"""Markdown as passages. It is rendered first, so tables and emphasis may be typed in any way."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from dicebook.changes.passages.passage import Passage, field
from dicebook.exhibits.collections.texts import without_links
from dicebook.pages.conversion import tree_of
from dicebook.pages.html import HEADINGS, Element, Node, parsed

_INLINE = frozenset(
    {"a", "abbr", "b", "br", "code", "del", "em", "font", "i", "img", "ins", "kbd", "mark", "s"}
    | {"input", "small", "span", "strike", "strong", "sub", "sup", "u"}
)
# These change what the words mean, so they leave a mark: before them, and after.
_MEANINGFUL = {"sup": ("^", ""), "br": ("\n", "")} | dict.fromkeys(
    ("del", "s", "strike"), ("~~", "~~")
)
_UNSEEN = ("script", "style")
_STAT = re.compile(r"[-+−–]?[dD]?\d")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)([\"'”’)]*) (?=[\"'“‘(¿¡]*([^\W\d]))|(?<=[。！？])"
)


class ProsePassages(NamedTuple):
    """A text's passages. `title` is the heading that it opens with, if all the rest is under it."""

    title: str
    is_top_level: bool
    passages: list[Passage]


def from_markdown(text: str) -> ProsePassages:
    reader = _Reader(tree_of(without_links(text)))
    passages, levels = reader.passages, reader.levels
    opens_with_heading = bool(passages) and passages[0].kind == "heading"
    has_title = opens_with_heading and all(level > levels[0] for level in levels[1:])
    if not has_title:
        return ProsePassages("", False, passages)
    under = [replace(each, place=each.place[1:]) for each in passages[1:]]
    return ProsePassages(passages[0].text, levels[0] == 1, under)


def from_html(html: str) -> list[Passage]:
    return _Reader(parsed(html)).passages


def sentences(text: str) -> Iterator[str]:
    """
    >>> list(sentences('Reach 5 ft. or less. Say "go." Then roll.'))
    ['Reach 5 ft. or less.', 'Say "go."', 'Then roll.']
    """
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if not (end[2] or "").islower() and text[end.end() :]:
            yield text[start : end.end()].strip()
            start = end.end()
    yield text[start:].strip()


def _is_stat_row(cells: tuple[str, ...]) -> bool:
    """Whether names and numbers take turns in a row. Markdown makes headings of any first row.

    >>> _is_stat_row(("STR", "12", "DEX", "+1")), _is_stat_row(("Level", "1", "2", "3"))
    (True, False)
    """
    names, values = cells[::2], cells[1::2]
    are_named = all(name[:1].isalpha() for name in names)
    given = [value for value in values if value.strip("-–—")]
    are_numbers = bool(given) and all(map(_STAT.match, given))
    return len(names) == len(values) and are_named and are_numbers


class _Reader:
    """Walks a tree in the order of its text, and gathers the words into passages."""

    def __init__(self, tree: Element) -> None:
        self.passages: list[Passage] = []
        self.levels: list[int] = []  # of each heading
        self._open: list[tuple[int, str]] = []  # the headings that the text is under
        self._text = self._markup = ""  # since the last passage; a NUL starts each cell of a row
        self._lead = self._number = ""  # the paragraph's bold opening, and its number in a list
        self._is_leading = self._is_code = False
        self._counters: list[int | None] = []  # for each open list, its next number if it has any
        self._columns: tuple[str, ...] = ()
        self._caption: tuple[str, ...] = ()
        self._rows = 0
        self._is_in_row = self._is_all_headings = False
        self._is_grid = False  # whether the table is of names and values in turn, with no headings
        self._read(tree)

    def _read(self, node: Node) -> None:
        if isinstance(node, str):
            self._add_words(node)
        elif node.tag not in _UNSEEN and not node.has_class("footnote-backref"):
            self._start(node.tag, node.attributes)
            for child in node.children:
                self._read(child)
            self._end(node.tag)

    def _add_words(self, text: str) -> None:
        for line in text.splitlines(keepends=True):
            self._text += line
            if self._is_code and line.endswith("\n"):
                self._end_paragraph()

    def _start(self, tag: str, given: dict[str, str]) -> None:
        if tag in _INLINE:
            self._start_inline(tag, given)
        elif tag == "tr":
            self._end_row()
            self._end_paragraph()
            self._is_in_row = self._is_all_headings = True
        elif self._is_in_row:
            self._text += "\0" if tag in ("td", "th") else " "
            self._is_all_headings &= tag != "td"
        else:
            self._end_paragraph()
            self._start_block(tag, given)

    def _start_inline(self, tag: str, given: dict[str, str]) -> None:
        if tag in ("strong", "b") and not self._is_in_row:
            # A stat block may have a bold label on each line, and no blank line between them.
            if self._lead and self._text.endswith("\n"):
                self._end_paragraph()
            self._is_leading = not self._text.strip()
        elif tag == "img":
            self._text += f" ({given.get('alt') or posixpath.basename(given.get('src', ''))}) "
        elif tag == "input" and given.get("type") == "checkbox":
            self._text += "☒" if "checked" in given else "☐"
        self._text += _MEANINGFUL.get(tag, ("", ""))[0]
        self._markup += f"<{tag} {given.get('href') or given.get('src') or ''}>"

    def _start_block(self, tag: str, given: dict[str, str]) -> None:
        self._is_code = tag == "pre"
        if tag == "table":
            self._start_table()
        elif tag == "ol":
            start = given.get("start", "")
            self._counters.append(int(start) if start.isdecimal() else 1)
        elif tag == "ul":
            self._counters.append(None)
        elif tag == "li" and self._counters:
            number = self._counters[-1]
            if number is not None:
                self._number = str(number)
                self._counters[-1] = number + 1

    def _start_table(self) -> None:
        """A line that is all bold, just above it, is its caption."""
        above = self.passages[-1] if self.passages else None
        is_caption = above and above.label and above.label == above.text.rstrip(".: ")
        self._caption = (above.label,) if above and is_caption else ()
        self._columns, self._rows, self._is_grid = (), 0, False

    def _end(self, tag: str) -> None:
        if tag in _INLINE:
            self._text += _MEANINGFUL.get(tag, ("", ""))[1]
            if tag in ("strong", "b") and self._is_leading:
                self._lead = " ".join(self._text.split()).rstrip(".: ")
                self._is_leading = False
        elif tag in ("tr", "table"):
            self._end_row()
            if tag == "table" and self._rows == 1:
                self.passages[-1] = replace(self.passages[-1], is_only_row=True)
        elif not self._is_in_row:
            if tag in HEADINGS:
                self._end_heading(int(tag[1]))
            else:
                self._end_paragraph()
            self._is_code = False
            if tag in ("ol", "ul") and self._counters:
                self._counters.pop()

    @property
    def _place(self) -> tuple[str, ...]:
        return tuple(heading for _, heading in self._open)

    def _taken(self) -> tuple[str, str]:
        """Return the words read since the last passage, and their markup, and start afresh."""
        taken = " ".join(self._text.split()), self._markup
        self._text = self._markup = self._lead = ""
        return taken

    def _end_paragraph(self) -> None:
        label = self._lead or self._number
        text, markup = self._taken()
        if text:
            self._number = ""
            paragraph = len(self.passages)
            self.passages += [
                Passage("sentence", (sentence,), self._place, label, markup, paragraph)
                for sentence in sentences(text)
            ]

    def _end_heading(self, level: int) -> None:
        text, markup = self._taken()
        if text:
            self._open = [above for above in self._open if above[0] < level]
            self.passages.append(Passage("heading", (text,), self._place, markup=markup))
            self._open.append((level, text))
            self.levels.append(level)

    def _end_row(self) -> None:
        if not self._is_in_row:
            return
        text, markup = self._taken()
        self._is_in_row = False
        cells = tuple(cell.strip() for cell in text.split("\0")[1:])
        place = (*self._place, *self._caption)
        if not self._rows and not any(self._columns) and _is_stat_row(cells):
            self._is_grid = True
        if self._is_grid:
            pairs = zip_longest(cells[::2], cells[1::2], fillvalue="")
            self.passages += [field(n.rstrip(": "), v, place, markup) for n, v in pairs if n or v]
            return
        row = Passage("row", cells, place, markup=markup, columns=self._columns)
        if self._is_all_headings and not self._columns:
            row = replace(row, kind="columns")
            self._columns = cells
        if any(cells):
            self.passages.append(row)
            if row.kind == "row":
                self._rows += 1
