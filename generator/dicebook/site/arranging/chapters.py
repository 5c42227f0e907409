"""One long page, once it is finished, cut into a front page and a page for each chapter."""

from __future__ import annotations

import html
import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from dicebook.pages.page import Page
from dicebook.pages.scan.code_regions import edited, without_code
from dicebook.pages.scan.headings import PageHeading
from dicebook.site.finishing import search_words

_DEEPEST_CHAPTER = 3  # the level of its heading
_WRAPPER = re.compile(
    r"<(/?)(?:div|details|section|aside|blockquote|table|figure)\b", re.IGNORECASE
)
_NUMBERED = re.compile(r"(?:\w+ )?(?:\d+|[IVX]+)(?:[.:)]| [-–—]|$)|\d+ ")
# What a finished page ends with, for its scripts and its colours.
_HIDDEN = re.compile(r"<style\b|<(?:p|div) (?:[^<>]* )?hidden\b")
_DEFINITION = re.compile(
    r"^ {0,3}\[(?!\^)([^\[\]\n]+)\]:[ \t]*\n?[ \t]*\S.*(?:\n +[\"'(].*)?", re.M
)
# It runs on over the lines straight under it, and over any that are indented.
_FOOTNOTE = re.compile(
    r"^ {0,3}\[(\^[^\[\]\n]+)\]:.*(?:\n(?! {0,3}\[[^\[\]\n]+\]:|#).+|\n+(?: {4}|\t).*)*", re.M
)
_LABEL = re.compile(r"\[([^\[\]]+)\]")


class Chapter(NamedTuple):
    """A part of the page. The first has no `title`, and is all that is before the chapters."""

    title: str
    text: str


def title_heading(page: Page) -> PageHeading | None:
    """The heading that is the whole book's title, and no chapter's."""
    if not page.outline.headings:
        return None
    first, *others = page.outline.headings
    if all(other.level > first.level for other in others):
        return first
    if page.setting("title"):
        return first if first.text == page.setting("title") else None
    # Among its equals, it is a chapter too if it has a number, or sections of its own.
    is_chapter = _NUMBERED.match(first.text) or others[0].level > first.level
    return None if is_chapter else first


def chapter_headings(page: Page) -> list[PageHeading]:
    """The headings of the highest level that has several, and any above them; or none."""
    title = title_heading(page)
    headings = [heading for heading in _outside_wrappers(page) if heading != title]
    for level in range(1, _DEEPEST_CHAPTER + 1):
        found = [heading for heading in headings if heading.level <= level]
        if len(found) > 1:
            return found
    return []


def _outside_wrappers(page: Page) -> Iterator[PageHeading]:
    """A cut inside a box or a list would leave each half of it broken."""
    prose, depth, at = without_code(page.text), 0, 0
    for heading in page.outline.headings:
        for tag in _WRAPPER.finditer(prose, at, heading.start):
            depth = max(0, depth - 1) if tag[1] else depth + 1
        at = heading.start
        if not depth and not page.text[at].isspace():
            yield heading


def split(text: str) -> list[Chapter]:
    r"""The page in parts, each with the footnotes, definitions and hidden data that it needs.

    >>> [part.text for part in split("# Game\n\n## Arms\n\n## Bows\n")]
    ['# Game\n', '# Arms\n', '# Bows\n']
    """
    body, hidden = _without_ending(text)
    body, footnotes = _without_footnotes(body)
    page = Page.of(body)
    cuts = chapter_headings(page)
    if not cuts:
        return [Chapter("", text)]
    found = _DEFINITION.finditer(without_code(body))
    definitions = {_key(each[1]): body[each.start() : each.end()] for each in found}
    ends = [*(cut.start for cut in cuts[1:]), len(body)]
    parts = [Chapter("", body[: cuts[0].start])]
    parts += [_chapter(page, cut, end) for cut, end in zip(cuts, ends, strict=True)]
    return [
        part._replace(text=_completed(part.text, footnotes | definitions, hidden)) for part in parts
    ]


def _without_ending(text: str) -> tuple[str, list[str]]:
    """A page's text, and the hidden blocks after it, other than its search words."""
    blocks = text.rstrip().split("\n\n")
    hidden: list[str] = []
    while len(blocks) > 1 and (not blocks[-1].strip() or _HIDDEN.match(blocks[-1].lstrip("\n"))):
        hidden.insert(0, blocks.pop().strip())
    return "\n\n".join(blocks), [b for b in hidden if b and search_words.MARK not in b]


def _without_footnotes(text: str) -> tuple[str, dict[str, str]]:
    """Take out each footnote that is referred to, as it would show wherever it stood."""
    if "[^" not in text:
        return text, {}
    prose = without_code(text)
    used = set(map(_key, re.findall(r"\[(\^[^\[\]\n]+)\](?!:)", prose)))
    edits, footnotes = [], {}
    for found in _FOOTNOTE.finditer(text):
        is_in_code = prose[found.start(1)] != "^"
        if _key(found[1]) in used and not is_in_code:
            edits.append((*found.span(), ""))
            footnotes[_key(found[1])] = found[0]
    return edited(text, edits), footnotes


def _chapter(page: Page, opening: PageHeading, end: int) -> Chapter:
    """Its headings are raised, so that it has a title as any page does."""
    parts, at, rise = [], opening.start, opening.level - 1
    headings = page.outline.headings if rise else []
    first, last = (bisect_left(headings, edge, key=attrgetter("start")) for edge in (at, end))
    for heading in headings[first:last]:
        if heading.level > rise:
            typed = page.text[heading.start : heading.end]
            parts += [page.text[at : heading.start], _raised(typed, heading.level - rise)]
            at = heading.end
    text = "".join([*parts, page.text[at:end]])
    if "<" in opening.text:  # the theme would unescape it, and prints this one as it stands
        title = json.dumps(html.escape(opening.text, quote=False), ensure_ascii=False)
        text = f"---\ntitle: {title}\n---\n{text}"
    return Chapter(opening.text, text)


def _raised(heading: str, level: int) -> str:
    if re.match(r"\s*<h\d", heading):
        return re.sub(r"(</?h)\d", rf"\g<1>{level}", heading)
    if heading.lstrip().startswith("#"):
        return re.sub("#+", "#" * level, heading, count=1)
    return f"{'#' * level} {heading.splitlines()[0]}"


def _completed(text: str, labelled: dict[str, str], hidden: Sequence[str]) -> str:
    blocks, added = [text.rstrip()], set()
    for block in blocks:  # this grows, as a footnote may refer to others
        for label in map(_key, _LABEL.findall(without_code(block))):
            if label in labelled and label not in added:
                added.add(label)
                blocks.append(labelled[label])
    words = search_words.words_for("\n\n".join(blocks), [])
    return search_words.added("\n\n".join([*blocks, *hidden]) + "\n", words)


def _key(label: str) -> str:
    return " ".join(label.casefold().split())
