"""Marked blocks: where they are, and whether someone has edited them."""

from __future__ import annotations

import html
import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dicebook.files import TextFile
from dicebook.markdown.code_regions import line_start, masked, regions
from dicebook.problems import Problem, Problems, Source

_OPENING = re.compile(r"<!--\s*dicebook(\s+frozen)?\s*:\s*+(.*)", re.DOTALL | re.IGNORECASE)
_CLOSING = re.compile(r"<!--\s*/\s*dicebook\b\s*+([^>]*)-->", re.IGNORECASE)
_CHECKSUM = re.compile(r"[0-9a-f]{8}")
_PREFIX = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+[ \t>]*)*")
_LINE_END = re.compile(r"\r\n?|\n")
# What a formatter may change without changing what a reader sees.
_LAYOUT = re.compile(
    r"^[ \t>]*[|:\- \t]*$|^[ \t>]*(?:[-+] |\|)?|\|[ \t]*$|[\s\\*_]| ?/(?=>)", re.MULTILINE
)

CLOSER = "<!-- /dicebook -->"


class MarkedBlock(NamedTuple):
    """The first marker runs from `start` to `opened`, and the last from `closing` to `end`."""

    expression: Source
    frozen: bool
    checksum: str
    start: int
    opened: int
    closing: int
    end: int


def is_html(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm", ".xhtml")


@lru_cache(maxsize=512)  # many posts show the same table
def checksum(content: str) -> str:
    text = html.unescape(_LAYOUT.sub("", _LINE_END.sub("\n", content)))
    return f"{zlib.crc32(text.encode(errors='backslashreplace')):08x}"


def closer(content: str) -> str:
    return f"<!-- /dicebook {checksum(content)} -->"


def prefix_at(text: str, at: int) -> str | None:
    """What each new line needs in order to stay in the list or quote that `at` starts a line of.

    None if there is text before it on its line.
    """
    before = text[line_start(text, at) : at]
    return re.sub(r"[^\s>]", " ", before) if _PREFIX.fullmatch(before) else None


def line_end_at(text: str, at: int) -> str:
    """The kind of line end in use here."""
    match = _LINE_END.search(text, at) or _LINE_END.search(text)
    return match[0] if match else "\n"


def indented(lines: list[str], prefix: str, line_end: str) -> str:
    """Lines that go between two things, the second of which gets the prefix too."""
    return (
        "".join(line_end + (prefix + line if line else prefix.rstrip()) for line in lines)
        + line_end
        + prefix
    )


def blocks(post: TextFile) -> list[MarkedBlock]:
    """Every marked block. Markers that do not pair up are problems."""
    text, found, problems = post.text, [], Problems()
    opening: tuple[int, int, re.Match[str]] | None = None

    def left_open(start: int, end: int) -> Problem:
        hint = f"add {CLOSER} where the generated text ends"
        return Problem("this marker is never closed", hint, post.place(start, end - start))

    for start, end, is_comment in regions(text, is_html(post.path)) if has_markers(text) else ():
        if not is_comment:
            continue
        if match := _OPENING.match(text, start, end):
            problems += [left_open(*opening[:2])] if opening else []
            opening = start, end, match
            if not text.endswith("-->", match.start(2), end):
                problems.append(
                    Problem("this marker has no -->", "end it with -->", post.place(start))
                )
        elif match := _CLOSING.fullmatch(text, start, end):
            if opening:
                found.append(_block(post, *opening, match))
            else:
                hint = "start the block with <!-- dicebook: name -->, or remove this"
                problems.append(
                    Problem("this closes no block", hint, post.place(start, end - start))
                )
            opening = None
    problems += [left_open(*opening[:2])] if opening else []
    problems.raise_errors()
    return found


def has_markers(text: str) -> bool:
    return "dicebook" in text.lower()


def _block(
    post: TextFile, start: int, opened: int, match: re.Match[str], end: re.Match[str]
) -> MarkedBlock:
    source = post.source(match.start(2), opened - len("-->"))
    # An HTML editor may have escaped the comment's text.
    expression = Source(html.unescape(source).rstrip(), source.file, source.whole, source.offset)
    stored = _CHECKSUM.search(end[1])
    return MarkedBlock(
        expression, bool(match[1]), stored[0] if stored else "", start, opened, *end.span()
    )


def prose(post: TextFile) -> str:
    """The author's own text: the post with its code, comments and marked blocks masked out."""
    spans = [region[:2] for region in regions(post.text, is_html(post.path))]
    return masked(post.text, spans + [(block.start, block.end) for block in blocks(post)])
