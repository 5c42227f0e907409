"""Tables as they stand in a post, in pipes or HTML, with the place of every cell."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_LINE = re.compile(r"[^\r\n]+")
_RULE_CELL = re.compile(r"\s*(:?)-+(:?)\s*")
_PIPE = re.compile(r"\\.|\|")
_HTML_TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table\s*>", re.DOTALL | re.IGNORECASE)
_HTML_PART = re.compile(r"<tr\b[^>]*>|<t[dh]\b[^>]*>(.*?)(?=</?t[dhr]\b|</table)", re.DOTALL | re.I)
_OPENERS = re.compile(r"(?:\s|&nbsp;|<[a-zA-Z][^<>]*>|[*_`])*")
_CLOSERS = re.compile(r"(?:\s|;psbn&|>[^<>]*/<|>/? ?rb<|[*_`](?!\\))*")  # matched from the end


class PastedCell(NamedTuple):
    """A cell, from `start` to `end`. Its text runs from `first` to `last`, inside any emphasis."""

    start: int
    first: int
    last: int
    end: int
    text: str


class PastedTable(NamedTuple):
    """The first row is the headings. `sides` are a pipe table's alignments."""

    start: int
    end: int
    rows: list[list[PastedCell]]
    is_html: bool
    sides: tuple[str, ...] = ()
    pipes: tuple[bool, bool] = (True, True)


def _cell(text: str, start: int, end: int) -> PastedCell:
    raw = text[start:end]
    opening = _OPENERS.match(raw).end()  # type: ignore[union-attr]
    closing = _CLOSERS.match(raw[opening:][::-1]).end()  # type: ignore[union-attr]
    if opening == len(raw):  # nothing but padding, or empty tags
        opening = closing = 0
    core = raw[opening : len(raw) - closing]
    read = re.sub(r"\\([^\w\s]|_)", r"\1", core) if "\\" in core else core
    return PastedCell(start, start + opening, end - closing, end, html.unescape(read).strip())


def find_tables(text: str) -> list[PastedTable]:
    return sorted([*_pipe_tables(text), *_html_tables(text)], key=lambda pasted: pasted.start)


def _html_tables(text: str) -> Iterator[PastedTable]:
    for table in _HTML_TABLE.finditer(text):
        rows: list[list[PastedCell]] = []
        for part in _HTML_PART.finditer(text, *table.span()):
            if part[1] is None:
                rows.append([])
            elif rows:
                rows[-1].append(_cell(text, *part.span(1)))
        if rows := [row for row in rows if row]:
            yield PastedTable(*table.span(), rows, True)


def _split(text: str, start: int, end: int) -> tuple[list[tuple[int, int]], bool, bool]:
    """A line's cells, and whether it has a pipe before the first and after the last."""
    pipes = [match.start() for match in _PIPE.finditer(text, start, end) if match[0] == "|"]
    cells = list(zip([start, *(pipe + 1 for pipe in pipes)], [*pipes, end], strict=True))
    leading, trailing = (bool(pipes) and not text[a:b].strip() for a, b in (cells[0], cells[-1]))
    return cells[leading : len(cells) - trailing], leading, trailing


def _pipe_tables(text: str) -> Iterator[PastedTable]:
    lines = [line.span() for line in _LINE.finditer(text)] if "|" in text else []

    def follows(index: int) -> bool:
        """Whether a line has pipes and comes straight after the one before."""
        if not 0 < index < len(lines) or "|" not in text[slice(*lines[index])]:
            return False
        return text[lines[index - 1][1] : lines[index][0]] in ("\n", "\r\n", "\r")

    index = 1
    while index < len(lines):
        rule = text[slice(*lines[index])]
        if not ("-" in rule and not rule.strip("|:-> \t") and follows(index)):
            index += 1
            continue
        quotes = re.compile(rf"(?:[ \t]*>){{0,{rule.count('>')}}}")
        last = index
        while follows(last + 1):
            last += 1
        split = [
            _split(text, quotes.match(text, start).end(), end)  # type: ignore[union-attr]
            for start, end in lines[index - 1 : last + 1]
        ]
        (head, *_), (marks, *pipes), *body = split
        if len(head) == len(marks) - 1 and not pipes[0]:  # an empty corner, with no outer pipe
            head = [(head[0][0] - 1, head[0][0] - 1), *head] if head else head
        ends = [_RULE_CELL.fullmatch(text, *mark) for mark in marks]
        if marks and len(head) == len(marks) and all(ends):
            sides = tuple(
                "center" if m[1] and m[2] else "right" if m[2] else "left" for m in ends if m
            )
            rows = [[_cell(text, *cell) for cell in row] for row in (head, *(b[0] for b in body))]
            yield PastedTable(
                lines[index - 1][0], lines[last][1], rows, False, sides, (pipes[0], pipes[1])
            )
        index = last + 2
