"""A page's blocks, as calls of the Typst functions in `templates/print`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from dicebook.pages.html import BLOCKS, HEADINGS, Element, Node
from dicebook.printing.typst_code import NOTHING, TypstCode, call, joined, label, literal
from dicebook.printing.writing import tables
from dicebook.printing.writing.document_state import AppendixSection, DocumentState
from dicebook.printing.writing.headings import Headings
from dicebook.printing.writing.inline import HIDING_HINT, InlineWriter
from dicebook.printing.writing.openings import openings
from dicebook.printing.writing.pictures import drawing_of

BREAK = TypstCode("parbreak()")
_CAPTIONS = ("figcaption", "caption")
_LABELS = ("db-version-name", "db-calculator-title")
_MOST_CELLS_IN_PLACE = 200  # of a calculator's tables: about a page
_MOST_CELLS_UNDER_A_CHART = 120  # about the rest of its page
_LONGEST_SHORT_STAT = 14  # characters; stats this short share a line


class PageWriter(InlineWriter):
    """Writes one page's blocks: paragraphs, lists, tables, boxes and pictures. Start at `flow`."""

    def __init__(
        self,
        name: str,
        page: Element,
        document: DocumentState,
        headings: Headings,
        has_links: bool = True,
    ) -> None:
        super().__init__(name, page, document, has_links)
        self.headings = headings
        self._is_nested = False
        self._is_in_card = False
        self._openings: set[Element] = set()

    @contextmanager
    def nested(self) -> Iterator[None]:
        """For the inside of a box or a list, from which nothing can span the columns or turn."""
        was_nested = self._is_nested
        self._is_nested = True
        yield
        self._is_nested = was_nested

    def flow(self, nodes: Sequence[Node]) -> TypstCode:
        if not any(map(_is_block, nodes)):  # as in most cells and items
            return self.line(nodes)
        parts: list[TypstCode] = []
        self._openings |= openings(nodes)
        for is_block, run in groupby(nodes, key=_is_block):
            if not is_block:
                parts.append(self.line(list(run)))
                continue
            for block in (node for node in run if isinstance(node, Element)):
                # A list straight after an item's own words is set close under them.
                gap = NOTHING if block.tag in ("ul", "ol") else BREAK
                code = self._with_anchor(block)
                if code != NOTHING:
                    parts += [gap, code, BREAK]
        return joined(_with_single_breaks(parts))

    def _inside(self, element: Element) -> TypstCode:
        with self.nested():
            return joined([self.anchor(element), self.flow(element.children)])

    def _with_anchor(self, element: Element) -> TypstCode:
        if element.tag in HEADINGS:
            return self.heading(element)
        return joined([self.anchor(element), self._block(element)])

    def heading(self, element: Element) -> TypstCode:
        name = self.document.links.labels[element]
        is_term = element.get("id").startswith("term-")
        is_indexed = self._is_in_card or is_term
        if is_indexed:
            self.document.index.define(element.text(), name)
        options = self.headings.options(element, name, is_indexed)
        function = "glossary-heading" if is_term else "section"
        return call(function, self.title(element.children), label(name), **options)

    def _block(self, element: Element) -> TypstCode:
        match element.tag:
            case "p":
                return self._paragraph(element)
            case "ul" | "ol":
                return self._list(element)
            case "dl":
                return self._definitions(element)
            case "table" | "figure" if table_in(element):
                return self._table(element)
            case "figure" if (svg := element.first("svg")) and svg.has_class("dicebook"):
                return self._drawing(svg, element)
            case "figcaption":
                return call("caption", self.line(element.children))
            case "pre":
                return self._code(element)
            case "hr":
                return call("rule")
            case "blockquote":
                return call("quotation", self._inside(element))
            case "details" if "data-figures-of" in element.attributes:
                return self._figures(element)
            case "details" if element.first("table") and not element.get("class"):
                return self._unfolded(element)
            case "details":
                return self._admonition(element)
        if element.has_class("admonition"):
            return self._admonition(element)
        if element.has_class("db-card"):
            return self._card(element)
        if element.has_class("db-calculator"):
            return self._calculator(element)
        if element.has_class("arithmatex"):
            return self.formula(element)
        return NOTHING if element.has_class("footnote") else self.flow(element.children)

    def _paragraph(self, paragraph: Element) -> TypstCode:
        if paragraph.has_class(*_LABELS):
            return call("lead-in", self.line(paragraph.children))
        if paragraph.has_class("db-subtitle"):
            return call("subtitle", self.line(paragraph.children))
        pictures = list(paragraph.descendants("img", "svg"))
        if len(pictures) == 1 and not paragraph.text() and not _is_icon(paragraph):
            return self.picture(pictures[0], "picture")
        content = self.flow(paragraph.children)
        return call("opening", content) if paragraph in self._openings else content

    def _list(self, element: Element) -> TypstCode:
        items = [self._inside(item) for item in element.elements()]
        is_tight = not any(item.elements("p") for item in element.elements())
        if element.tag == "ul":
            are_tasks = all(item.first("input") for item in element.elements())
            return call(
                "list", *items, tight=is_tight, marker=TypstCode("[]") if are_tasks else None
            )
        start, kind = element.get("start"), element.get("type") or _numbering(element)
        return call(
            "enum",
            *items,
            tight=is_tight,
            start=int(start[:9]) if start.isdecimal() else None,
            numbering=f"{kind}." if kind in ("a", "A", "i", "I") else None,
        )

    def _definitions(self, element: Element) -> TypstCode:
        pairs: list[list[TypstCode]] = []
        for each in element.descendants("dt", "dd"):
            if each.tag == "dt" or not pairs:
                pairs.append([NOTHING, NOTHING])
            at = 0 if each.tag == "dt" else 1
            gap = BREAK if pairs[-1][at] != NOTHING else NOTHING
            pairs[-1][at] = joined([pairs[-1][at], gap, self._inside(each)])
        if not element.has_class("db-stats"):
            return call("definitions", pairs)
        values = element.descendants("dd")
        are_short = [
            len(dd.text()) <= _LONGEST_SHORT_STAT and not dd.first("a", "li") for dd in values
        ]
        return call("stats", pairs, are_short)

    def table_after(self, title: TypstCode, before: Sequence[Node], figure: Element) -> TypstCode:
        """A table that takes along what leads up to it, if it is given pages of its own."""
        self._openings |= openings([*before, figure])
        return self._table(figure, joined([title, self.flow(before), BREAK, self.anchor(figure)]))

    def _table(self, figure: Element, lead: TypstCode | None = None) -> TypstCode:
        """A `figure` of ours also holds the table's title, and what is said about it."""
        table = table_in(figure) or figure
        caption = next(iter(figure.elements(*_CAPTIONS)), None)
        title = self.title(caption.children) if caption and caption.text() else None
        holders = {table, *(e for e in figure.elements() if table in e.descendants("table"))}
        others = [e for e in figure.elements() if e not in holders and e.tag not in _CAPTIONS]
        with self.nested():
            note = NOTHING if figure is table else self.flow(others)
        if figure.has_class("db-collection"):
            for cell in table.descendants("td"):
                for picture in cell.descendants("img"):
                    picture.attributes["data-thumbnail"] = cell.attributes["data-thumbnail"] = "1"
        return tables.data_table(
            table,
            label(self.document.links.new_label()),
            self._inside,
            lead=lead,
            die_letter=self.document.die_letter,
            title=title,
            note=None if note == NOTHING else note,
            under=self.headings.latest,
            is_nested=self._is_nested,
        )

    def _drawing(self, svg: Element, figure: Element) -> TypstCode:
        caption = figure.first(*_CAPTIONS)
        file = self.document.pictures.from_source(svg.source, self.name)
        size, alt = drawing_of(svg.source), svg.get("aria-label") or None
        if size is None:
            return call("picture", file, alt=alt)
        name = self.document.links.new_label()
        self.document.drawings[name] = self.name, caption.text() if caption else ""
        return call(
            "drawing",
            label(name),
            file,
            size._asdict(),
            title=self.title(caption.children) if caption else None,
            alt=alt,
            is_nested=self._is_nested,
            is_sticky=figure in self._openings,
        )

    def _code(self, element: Element) -> TypstCode:
        code = element.first("code") or element
        if code.has_class("language-mermaid") or element.has_class("mermaid"):
            hint = f"save it as a picture, or {HIDING_HINT}"
            self.warn("mermaid", "a Mermaid diagram is printed as it was typed", hint)
        return call("listing", element.typed_text().strip("\n").expandtabs(4))

    def _unfolded(self, details: Element) -> TypstCode:
        """With no box round it, a table has the whole page. Its title makes a summary needless."""
        summary = details.elements("summary")
        has_title = any(figure.has_class("db-table") for figure in details.elements("figure"))
        title = [call("lead-in", self.line(each.children)) for each in summary if not has_title]
        return joined([*title, self.flow([c for c in details.children if c not in summary])])

    def _admonition(self, box: Element) -> TypstCode:
        titles = [
            e for e in box.elements() if e.tag == "summary" or e.has_class("admonition-title")
        ]
        kind = next((name for name in box.get("class").split() if name != "admonition"), "note")
        with self.nested():
            content = self.flow([child for child in box.children if child not in titles[:1]])
        title = joined([self.anchor(titles[0]), self.line(titles[0].children)]) if titles else None
        return call("admonition", content, kind=literal(kind), title=title)

    def _calculator(self, calculator: Element) -> TypstCode:
        if self._stays_in_place(calculator, _MOST_CELLS_IN_PLACE):
            return self.flow(calculator.children)
        titles = [each for each in calculator.elements("p") if each.has_class(*_LABELS)]
        title = titles[0].text() if titles else self.headings.latest
        content = [child for child in calculator.children if child not in titles]
        return call("see", self._at_the_back(title, content), title)

    def _figures(self, details: Element) -> TypstCode:
        """The table of a chart's figures."""
        if self._stays_in_place(details, _MOST_CELLS_UNDER_A_CHART):
            return self._unfolded(details)
        title = details.get("data-figures-of") or self.headings.latest
        summary = details.first("summary")
        content = [child for child in details.children if child is not summary]
        return call("see", self._at_the_back(title, content), summary.text() if summary else title)

    def _stays_in_place(self, tables: Element, most_cells: int) -> bool:
        """Pages of tables would break up a chapter. A box or a handout has nowhere to send them."""
        cells = sum(1 for _ in tables.descendants("td"))
        return cells <= most_cells or self._is_nested or not self.has_links

    def _at_the_back(self, title: str, content: list[Node]) -> TypstCode:
        """Add to the book's last chapter, and give the label that it has there."""
        name = self.document.links.new_label()
        self.document.appendix.append(AppendixSection(self.name, name, title, content))
        return label(name)

    def _card(self, card: Element) -> TypstCode:
        was_in_card = self._is_in_card
        self._is_in_card = True
        with self.nested():
            content = self.flow(card.children)
        self._is_in_card = was_in_card
        return call("card", content)


def table_in(element: Element) -> Element | None:
    """Itself, if it is a table, or the one that it holds, if it is a figure of ours."""
    if element.tag == "figure" and element.has_class("db-table"):
        return element.first("table")
    return element if element.tag == "table" else None


def _numbering(listed: Element) -> str:
    """The style of a list that was typed with letters. A marker in each item gives it."""
    for item in listed.elements("li")[:1]:
        holder = next(iter(item.elements("p")), item)
        for marker in holder.elements("span")[:1]:
            return marker.get("data-numbering")
    return ""


def _with_single_breaks(parts: list[TypstCode]) -> list[TypstCode]:
    """The parts, with no paragraph break repeated, and none at either end."""
    kept: list[TypstCode] = []
    for part in parts:
        is_needless = part is BREAK and (not kept or kept[-1] is BREAK)
        if part != NOTHING and not is_needless:
            kept.append(part)
    if kept and kept[-1] is BREAK:
        kept.pop()
    return kept


def _is_block(node: Node) -> bool:
    """Even a link or a span is one, if it is round a block."""
    if isinstance(node, str):
        return False
    return node.tag in BLOCKS or any(map(_is_block, node.children))


def _is_icon(paragraph: Element) -> bool:
    return any(each.has_class("twemoji") for each in paragraph.descendants())
