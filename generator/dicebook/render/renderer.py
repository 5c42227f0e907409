"""A value in a format. Each shape has a template for each format: `table.md.j2`, `card.txt.j2`."""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicebook.language import descriptions
from dicebook.language.evaluation import Result, room
from dicebook.problems import located, problem
from dicebook.render import chart_layout, columns, data, escaping, interactive, map_layout, prose
from dicebook.render.shapes import is_inline, shapes
from dicebook.values.formats import as_text

if TYPE_CHECKING:
    from jinja2 import Environment

FORMATS = ("text", "markdown", "html", "csv", "json", "svg")
# "page" is Markdown with the wrappers that the site's styles and scripts look for.
_SUFFIXES = {"text": "txt", "markdown": "md", "html": "html", "svg": "svg", "page": "page.md"}
_INLINE: dict[str, Callable[[str], str]] = {"text": str, "html": html.escape}
_PICTURES = ("chart", "map")
_TABLES = ("roll", "scale")
_LONGEST = {"text": 60}
_LONGEST_ON_A_PAGE = 200


class Renderer:
    """`own` is a project's templates folder, whose files replace ours one by one."""

    def __init__(self, own: Path | None = None) -> None:
        self.own = own

    @cached_property
    def _environment(self) -> Environment:
        from dicebook.render.sandbox import Sandbox, Templates  # a figure or JSON needs no Jinja

        environment = Sandbox(
            loader=Templates(self.own),
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            autoescape=lambda name: bool(name and re.search(r"\.(html|svg)\.j2$", name)),
        )
        environment.filters |= _FILTERS
        return environment

    def render(self, result: Result, form: str, **extra: Any) -> str:
        """The text for a result, with no final line end. `extra` goes to the templates."""
        with located(result.node.span.source), room():
            return escaping.printable(self._render(result, form, extra)).rstrip("\n")

    def _render(self, result: Result, form: str, extra: dict[str, Any]) -> str:
        value, locale, node = result
        if form == "json":
            return data.to_json(data.as_data(value, locale))
        if form == "csv":
            return data.as_csv(value, locale)
        if is_inline(value) and form != "svg":
            return _INLINE.get(form, escaping.markdown_line)(as_text(value, locale))
        found = shapes(value, locale, _LONGEST.get(form, _LONGEST_ON_A_PAGE))
        if form == "svg" and (len(found) != 1 or found[0].name not in _PICTURES):
            raise problem("only a chart or a map can be SVG", f"write chart({node.typed})")
        said = descriptions.describe(node) if len(found) == 1 and found[0].name == "roll" else ""
        extra = {"expression": node.typed, "said": "" if said == node.typed else said, **extra}
        extra |= {"locale": locale, "word": locale.word}
        return "\n\n".join(
            self.template(name, form, **{"table" if name in _TABLES else name: shown}, **extra)
            for name, shown in found
        )

    def template(self, name: str, form: str, **context: Any) -> str:
        """One template, filled in, with its idle spaces and blank lines taken out."""
        from dicebook.render.sandbox import explained

        with explained():
            template = self._environment.get_template(f"{name}.{_SUFFIXES[form]}.j2")
            text = template.render(_DEFAULTS | context, standalone=form == "svg")
        return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).strip("\n")


def slug(text: str) -> str:
    """
    >>> slug("Hero Points!")
    'hero-points'
    """
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")


# `level` is that of a card's heading, `image` the address of a picture's own file, and the last
# two are how a post's author lays out a table.
_DEFAULTS = {"level": 3, "image": "", "pipes": (True, True), "label_mark": ""}
_FILTERS: dict[str, Any] = {
    "md": escaping.markdown_line,
    "prose_md": prose.markdown,
    "prose_html": prose.html,
    "prose_text": prose.plain,
    "padded": lambda table: columns.padded(table, str),
    "padded_md": lambda table, mark="": columns.padded(table, escaping.markdown, mark),
    "sides": columns.sides,
    "bars": columns.bars,
    "plot": chart_layout.plot,
    "drawing": map_layout.drawing,
    "table_data": lambda table, locale: _attribute(interactive.table_data(table, locale)),
    "converter_data": lambda table: _attribute(interactive.converter_data(table)),
    "searchable": interactive.searchable,
    "slug": slug,
}


def _attribute(content: Any) -> str:
    """JSON for an attribute in single quotes."""
    return data.to_json(content).replace("'", "\\u0027").replace(">", "\\u003e")
