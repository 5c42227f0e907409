"""The inside of a paragraph, as Typst code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from dicebook.exhibits.collections.texts import ENTRY_LINK, without_links
from dicebook.pages.html import BLOCKS, Element, Node
from dicebook.printing.content import links
from dicebook.printing.typst_code import NOTHING, TypstCode, call, joined, label, literal
from dicebook.printing.writing.document_state import DocumentState
from dicebook.problems import DicebookError

# A longer word may be broken anywhere, or it would run off the page.
LONGEST_WORD = 28
_TOO_LONG = re.compile(rf"[^\s\u2e80-\uffff]{{{LONGEST_WORD + 1},}}")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_FILTERS = re.compile(r"\?|#.*=")
_STYLES = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("cite", "dfn", "em", "i", "var"), "emph"),
    **dict.fromkeys(("del", "s", "strike"), "strike"),
    **dict.fromkeys(("ins", "u"), "underline"),
    "mark": "highlight",
    "small": "fine-print",
    "sub": "sub",
    "sup": "super",
}
_FOR_A_SCREEN = {
    "audio": "sound",
    "video": "a video",
    "iframe": "an embedded page",
    "math": "MathML",
    **dict.fromkeys(("embed", "object"), "an embedded file"),
    **dict.fromkeys(("canvas", "script"), "a script"),
    **dict.fromkeys(("input", "select", "textarea"), "a form"),
}
_MOST_DEAD_LINKS = 10  # warnings for one page; more would bury the other kinds
HIDING_HINT = 'put it inside <div class="no-print">…</div> to leave it out with no warning'


class InlineWriter:
    """Writes text of the page called `name`, whose whole tree is `page`."""

    def __init__(self, name: str, page: Element, document: DocumentState, has_links: bool) -> None:
        self.name, self.document = name, document
        notes = (div for div in page.elements("div") if div.has_class("footnote"))
        self._notes = {note.get("id"): note for div in notes for note in div.descendants("li")}
        self._cited: dict[Element, TypstCode] = {}
        self.has_links, self._dead_links = has_links, 0

    def line(self, nodes: Sequence[Node]) -> TypstCode:
        """A run of inline content, with no space at either end."""
        if all(isinstance(node, str) and not node.strip(" \t\n") for node in nodes):
            return NOTHING
        nodes = list(nodes)
        if isinstance(nodes[0], str):
            nodes[0] = nodes[0].lstrip(" \t\n")
        if isinstance(nodes[-1], str):
            nodes[-1] = nodes[-1].rstrip(" \t\n")
        return joined(self._pieces(nodes))

    def title(self, nodes: Sequence[Node]) -> TypstCode:
        """A `line` with no links, as a title is printed again in the contents."""
        had_links = self.has_links
        self.has_links = False
        code = self.line(nodes)
        self.has_links = had_links
        return code

    def anchor(self, element: Element) -> TypstCode:
        name = self.document.links.labels.get(element)
        return call("anchor", label(name)) if name else NOTHING

    def warn(self, typed: str, cause: str, hint: str) -> None:
        self.document.omissions.warn(self.name, typed, cause, hint)

    def _pieces(self, nodes: Sequence[Node]) -> Iterator[TypstCode]:
        starts_line = False
        for node in nodes:
            if isinstance(node, str):
                yield self._text(node.lstrip(" \t\n") if starts_line else node)
            else:
                yield self.anchor(node)
                yield self._element(node)
            starts_line = isinstance(node, Element) and node.tag == "br"

    def _text(self, text: str) -> TypstCode:
        text = _SPACES.sub(" ", text)
        if not self.has_links:
            return _words(without_links(text))
        if "[[" not in text:
            return _words(text)
        for link in ENTRY_LINK.finditer(text):
            target = self.document.links.named(link[1], self.name)
            if isinstance(target, links.InBook):
                made = call("cross-reference", label(target.label), link[2] or link[1])
                return joined([_words(text[: link.start()]), made, self._text(text[link.end() :])])
        return _words(text)

    def _element(self, element: Element) -> TypstCode:
        tag = element.tag
        if tag == "br":
            return call("linebreak")
        if tag in ("img", "svg"):
            return self.picture(element, "inline-picture")
        if tag in ("code", "kbd", "samp", "tt"):
            return call("raw", _TOO_LONG.sub(_with_breaks, element.text()))
        if tag == "input" and element.get("type") == "checkbox":
            return literal("☒" if "checked" in element.attributes else "☐")
        if tag in _FOR_A_SCREEN:
            self.warn(f"<{tag}", f"{_FOR_A_SCREEN[tag]} cannot be printed", HIDING_HINT)
            return NOTHING
        if element.has_class("arithmatex"):
            return self.formula(element)
        if tag == "sup" and (note := self._note_of(element)):
            return self._footnote(note)
        if tag == "a" and element.get("href") and self.has_links:
            return self._link(element)
        if tag in BLOCKS:  # as in a footnote
            return joined([self.line(element.children), literal(" ")])
        content = joined(self._pieces(element.children))
        if element.has_class("smallcaps"):
            return call("smallcaps", content)
        return call(_STYLES[tag], content) if tag in _STYLES else content

    def formula(self, element: Element) -> TypstCode:
        typed = re.sub(r"^\\[(\[]|\\[)\]]$", "", element.text()).strip()
        hint = "write it in plain text, or save it as a picture"
        self.warn(typed, "maths in TeX is printed as it was typed", hint)
        return call("raw", typed)

    def _footnote(self, note: Element) -> TypstCode:
        """One that is cited again keeps its number, and is not printed again."""
        if note in self._cited:
            return call("noted-again", self._cited[note])
        self._cited[note] = name = label(self.document.links.new_label())
        return call("noted", name, self.line(note.children))

    def _note_of(self, mark: Element) -> Element | None:
        link = mark.first("a")
        note = self._notes.get(link.get("href")[1:]) if link else None
        # A note that cites itself would never end.
        return None if not note or mark in note.descendants("sup") else note

    def _link(self, link: Element) -> TypstCode:
        address = link.get("href")
        target = self.document.links.target(address, self.name)
        words = self.title(link.children)
        # A picture may lead to a larger copy of itself, and a tag to a list that it filters.
        if not link.text() or (isinstance(target, links.InBook) and _FILTERS.search(address)):
            return words
        match target:
            case links.InBook(name) if link.has_class("db-term"):
                mention = self.document.index.mention(link.get("data-term"))
                return call("term", label(name), label(mention), words)
            case links.InBook(name):
                return call("cross-reference", label(name), words)
            case links.Web(url):
                # On paper, an address that the words do not give is in a footnote.
                is_plain = link.text().rstrip("/") in url and "." in link.text()
                printed = None if is_plain else _TOO_LONG.sub(_with_breaks, url)
                return call("web-link", url, words, printed=printed)
            case links.OutsideBook(name):
                hint = "set site_url in mkdocs.yml, and it will lead to the site"
                self.warn(address, f"{name} is not in this book, so its link is left out", hint)
            case links.DeadLink(cause):
                self._warn_of_dead_link(address, cause)
        return words

    def _warn_of_dead_link(self, address: str, cause: str) -> None:
        self._dead_links += 1
        hint = "mend its address; for now, only its words are printed"
        if self._dead_links == _MOST_DEAD_LINKS:
            hint += ". Any more in this page are not listed"
        if self._dead_links <= _MOST_DEAD_LINKS:
            self.warn(address, f"this link leads nowhere: {cause}", hint)

    def picture(self, element: Element, function: str) -> TypstCode:
        """A call of `function`, or else the picture's description."""
        pictures, alt = self.document.pictures, element.get("alt")
        if element.has_class("twemoji", "emojione", "gemoji"):
            return literal(alt)
        if element.tag == "svg":
            is_icon = "width" not in element.attributes and function == "inline-picture"
            file = pictures.from_source(element.source, self.name)
            described = element.get("aria-label") or None
            return call("icon" if is_icon else function, file, alt=described)
        try:
            file = pictures.from_address(element.get("src"), self.name)
        except DicebookError as error:
            [why, *_] = error.problems
            self.warn(element.get("src"), f"this picture is left out: {why.cause}", why.hint)
            return NOTHING
        if element.get("data-thumbnail"):
            return call("pdf.artifact", call("icon", file))  # it only adorns its entry's name
        return call(function, file, alt=alt or None, width=_width(element))


def _width(picture: Element) -> TypstCode | None:
    """The width that an author asked for: a share of the column, or pixels."""
    style = re.search(r"(?<![\w-])width\s*:\s*([^;]+)", picture.get("style"))
    typed = style[1] if style else picture.get("width")
    asked = re.fullmatch(r"(\d{1,5})(%|px)?", typed.strip())
    if asked and int(asked[1]):
        return TypstCode(f"{asked[1]}%" if asked[2] == "%" else f"{asked[1]} * pixel")
    return TypstCode("40%") if picture.has_class("db-portrait") else None


def _words(text: str) -> TypstCode:
    return literal(_TOO_LONG.sub(_with_breaks, text)) if text else NOTHING


def _with_breaks(word: re.Match[str]) -> str:
    """A zero-width space lets a line end there."""
    pieces = re.findall(rf"[^/]{{1,{LONGEST_WORD // 2}}}/*|/+", word[0])
    return "\u200b".join(pieces)
