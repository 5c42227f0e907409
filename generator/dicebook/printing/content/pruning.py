"""A page's tree, less what is only for a screen, and with other tools' forms made ours."""

from __future__ import annotations

import re
from itertools import groupby

from dicebook.pages.html import HEADINGS, Element, Node

_UNSEEN_TAGS = {"style", "template", "link", "meta", "title", "col", "colgroup", "source"}
# The cover has a page of its own, and the contents take the place of a page's own list.
_UNSEEN_CLASSES = ("no-print", "db-cover", "toc", "headerlink", "footnote-backref")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none")
# kramdown's attributes, where Python-Markdown has found nothing to give them to.
_ATTRIBUTES = re.compile(r"\{: ?(?:toc|[.#][\w-]|\w+=)[^{}]*\}")
# Obsidian's name for a block, and Python-Markdown's mark for a page's contents.
_MARK = re.compile(r"\^[\w-]+|\[TOC\]")


def prune(page: Element) -> None:
    anchors = _anchors(page)
    _prune(page)
    _drop_links_back({"#", "#top", *(anchors - _anchors(page))}, page)
    _drop_repeated_figures(page)


def _prune(parent: Element) -> None:
    kept: list[Node] = []
    for child in parent.children:
        if isinstance(child, str):
            before = kept.pop() if kept and isinstance(kept[-1], str) else ""
            text = _ATTRIBUTES.sub("", child) if "{:" in child else child
            kept.append(f"{before}{text}")
        elif not _is_unseen(child):
            if child.tag not in ("pre", "code"):
                _prune(child)
            if child.has_class("tabbed-set"):
                _read_tabs(child)
            elif child.tag == "table":
                _take_caption(child, kept)
                _add_groups(child)
            if not _is_left_empty(child):
                kept.append(child)
    parent.children = kept


def _is_unseen(element: Element) -> bool:
    if element.tag in _UNSEEN_TAGS:
        return True
    if not element.attributes:  # as most have none
        return False
    return (
        "hidden" in element.attributes
        or "toc" in element.attributes
        or element.has_class(*_UNSEEN_CLASSES)
        or bool(_NOT_DISPLAYED.search(element.get("style")))
    )


def _is_left_empty(element: Element) -> bool:
    match element.tag, element.children:
        case "p", [Element(tag="a") as link]:
            return link.text().startswith("← ")  # from an entry back to its list
        case "p", [str(text)]:
            return bool(_MARK.fullmatch(text.strip()))
        case "ul" | "ol", _:
            return not element.elements()
        case "details", children:
            rest = [c for c in children if isinstance(c, str) or c.tag != "summary"]
            return not Element("div", {}, rest).text() and not element.first("img", "svg")
    return element.tag in HEADINGS and not element.text() and not element.elements()


def _anchors(page: Element) -> set[str]:
    return {f"#{each.get('id')}" for each in page.descendants() if "id" in each.attributes}


def _drop_links_back(targets: set[str], page: Element) -> None:
    """A line that only leads back to a page's top, or to its own contents, is for scrolling."""
    for paragraph in page.elements("p"):
        links = paragraph.elements("a")
        if links and links[0].get("href") in targets and links[0].text() == paragraph.text():
            page.children.remove(paragraph)


def _take_caption(table: Element, before: list[Node]) -> None:
    """Markdown has no captions, so authors put a line in bold above. It must go with the table."""
    line = next(
        (node for node in reversed(before) if not isinstance(node, str) or node.strip()), ""
    )
    if isinstance(line, str) or line.tag != "p" or line.attributes or table.elements("caption"):
        return
    if line.is_all_bold() and not line.first("a", "img", "br"):
        before.remove(line)
        table.children.insert(0, Element("caption", {}, line.elements("strong", "b")[0].children))


def _add_groups(table: Element) -> None:
    """Each heading of a computed table names its group. The groups get a row of their own."""
    for head in table.elements("thead"):
        headings = list(head.descendants("th"))
        labels = list(map(_take_group, headings))
        if not any(labels):
            continue
        row = Element("tr")
        for label, run in groupby(labels):
            attributes = {"colspan": str(len(list(run))), "align": "center"}
            row.children.append(Element("th", attributes, [label]))
        head.children.insert(0, row)


def _take_group(heading: Element) -> str:
    for span in heading.elements("span"):
        if span.has_class("db-group"):
            heading.children.remove(span)
            return span.text().removesuffix(":")
    return ""


def _read_tabs(tabs: Element) -> None:
    """Paper shows every tab, each under its label."""
    labels = tabs.elements("label")
    panes = [each for each in tabs.elements() if each.has_class("tabbed-content")]
    if not labels and panes:  # the alternate style wraps all the labels, and all the panes
        labels = [label for row in tabs.elements("div")[:1] for label in row.elements("label")]
        panes = panes[0].elements()
    tabs.children = []
    for label, pane in zip(labels, panes, strict=False):
        tabs.children += [Element("p", {"class": "db-version-name"}, label.children), pane]


def _drop_repeated_figures(page: Element) -> None:
    """A chart's figures are printed under it, unless a table of the page already has them.

    Nor do they repeat its title.
    """
    charts = [each for each in page.descendants("section") if each.has_class("db-picture")]
    folded = {details: chart for chart in charts for details in chart.elements("details")}
    if not folded:
        return
    under_charts = {details.first("table") for details in folded}
    printed = [_rows(table) for table in page.descendants("table") if table not in under_charts]
    for details, chart in folded.items():
        caption = chart.first("figcaption")
        details.attributes["data-figures-of"] = caption.text() if caption else ""
        drawn = _rows(details)
        if any(_includes(rows, drawn) for rows in printed):
            chart.children.remove(details)
        for figure in details.elements("figure"):
            titles = {each.text() for each in chart.descendants("figcaption")}
            if len(titles) == 1:
                captions = figure.elements("figcaption")
                figure.children = [child for child in figure.children if child not in captions]


def _includes(rows: dict[str, set[str]], others: dict[str, set[str]]) -> bool:
    return all(cells <= rows.get(name, set()) for name, cells in others.items())


def _rows(table: Element) -> dict[str, set[str]]:
    """The texts of each row, by its first."""
    rows = ([cell.text() for cell in row.elements()] for row in table.descendants("tr"))
    return {row[0]: set(row) for row in rows if row}
