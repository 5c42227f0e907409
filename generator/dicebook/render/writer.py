"""Blocks to text, through Jinja templates.

Each format has `blocks.SUFFIX.j2`, which writes any one block, and `table.SUFFIX.j2`. A template
named for a kind of exhibit, such as a project's `card.md.j2`, takes that kind over.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from dicebook.exhibits.cards.card import Card
from dicebook.exhibits.lowering import blocks_of
from dicebook.language.values import Exhibit
from dicebook.render.filters import FILTERS, UNFORMATTED_FILTERS
from dicebook.render.sandbox import Sandbox, Templates, explained
from dicebook.values.blocks import Block, Box, Picture, Section, sections
from dicebook.values.style import PLAIN
from dicebook.values.tables import Table

_DEFAULTS = {
    "level": 3,  # of a heading
    "image": "",  # the address of a picture's own file
    "image_width": 0,  # to show that at, if it is not the picture's own
    "standalone": False,  # whether a picture is a file of its own
    # How a post's author lays out a table.
    "pipes": (True, True),
    "label_mark": "",
}
# A project's template may include one of these, and gets what we would write. Each reads the
# variable beside it.
_INCLUDABLE = {
    **{name: name for name in ("card", "chart", "map", "glossary", "listing")},
    "roll": "table",
    "scale": "table",
    "lists": "card",
}
_SAME_ON_A_PAGE = ("listing", "lists")  # so a project's Markdown template serves there too


class _SectionLoader(Templates):
    """Makes up each includable template that has no file, as a call of `our_section`."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        name, _, suffix = template.removesuffix(".j2").partition(".")
        if name in _INCLUDABLE and suffix != "svg" and not self.has(template):
            call = f"our_section({name!r}, {suffix!r}, {_INCLUDABLE[name]})"
            return "{{ " + call + " }}\n", "<ours>", None
        return super().get_source(environment, template)


class Writer:
    def __init__(self, own: Path | None, formats_cells: bool = True) -> None:
        loader = _SectionLoader(own)
        self._has = cache(loader.has)
        self._environment = Sandbox(
            loader,
            trim_blocks=True,
            auto_reload=False,
            autoescape=lambda name: bool(name and re.search(r"\.(html|svg)\.j2$", name)),
        )
        self._environment.filters |= FILTERS
        if not formats_cells:
            self._environment.filters |= UNFORMATTED_FILTERS
        self._environment.globals["our_section"] = self._our_section

    def template(self, name: str, context: Mapping[str, object]) -> str:
        """One template, filled in, with its trailing spaces and extra blank lines taken out."""
        with explained():
            text = self._environment.get_template(name).render({**_DEFAULTS, **context})
        text = re.sub(r" +\n", "\n", text)
        return re.sub(r"\n{3,}", "\n\n", text).strip("\n")

    def block(self, block: Block, suffix: str, gap: str, context: Mapping[str, object]) -> str:
        given: dict[str, object] = {"block": block, "type": type(block).__name__.lower()}
        match block:
            case Section():
                if suffix == "page.md" and block.name == "card" and isinstance(block.subject, Card):
                    card = block.subject.for_a_page()
                    block = Section(block.name, block.variable, card, card.blocks())
                inner = {**context, block.variable: block.subject}
                if name := self._section_template(block.name, suffix):
                    return self.template(name, inner)
                return self._joined(block, suffix, gap, inner)
            case Box():
                given["content"] = self._joined(block, suffix, gap, context)
            case Picture():
                given |= {"table": block.data, block.name: block.subject}
            case Table():
                given |= {"table": block, "type": "table"}
        return self.template(f"blocks.{suffix}.j2", {**context, **given})

    def _joined(
        self, group: Box | Section, suffix: str, gap: str, context: Mapping[str, object]
    ) -> str:
        texts = [self.block(block, suffix, gap, context) for block in group.blocks]
        return gap.join(filter(None, texts))

    def _section_template(self, name: str, suffix: str) -> str | None:
        candidates = [f"{name}.{suffix}.j2"]
        if suffix == "page.md" and name in _SAME_ON_A_PAGE:
            candidates.append(f"{name}.md.j2")
        return next(filter(self._has, candidates), None)

    @pass_context
    def _our_section(self, context: Context, name: str, suffix: str, subject: object) -> Markup:
        """What we would write in place of a template that a project's own has included."""
        gap = "\n" if suffix == "html" else "\n\n"
        variables = context.get_all()
        if isinstance(subject, Table):
            return Markup(self.block(subject, suffix, gap, variables))
        blocks = blocks_of(subject, PLAIN) if isinstance(subject, Exhibit) else []
        texts = [self.block(s, suffix, gap, variables) for s in sections(blocks) if s.name == name]
        # A card's lists follow its other lines directly, and so bring their own blank line.
        start = "\n" if name == "lists" else ""
        return Markup(start + gap.join(texts))
