"""One page: its Jinja run, and what it shows put in place."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from jinja2 import Undefined

from dicebook import files
from dicebook.files import TextFile
from dicebook.markdown import markers
from dicebook.markdown.code_regions import front_matter, regions
from dicebook.problems import Place, Source, problem
from dicebook.render.sandbox import Sandbox, Templates, explained

# While Jinja runs, code and shown values are held aside, and a numbered token keeps their place.
TOKEN = re.compile("\ufdd0([0-9]+)\n*\ufdd1")
# Maths and other engines' shortcodes have braces of their own.
_NOT_JINJA = re.compile(
    r"\$\$.*?\$\$|\\\[.*?\\\]|\\\(.*?\\\)|\$[^\s$][^$\n]*\{\{[^$\n]*\$|\{\{[<%].*?[>%]\}\}",
    re.DOTALL,
)
_PLAIN_CALL = re.compile(r"""\{\{ *show\((["'])((?:(?!\1)[^\\])*)\1\) *\}\}""")
_ASKS_FOR_JINJA = re.compile(r"^dicebook\s*[:=]\s*(\w+)", re.MULTILINE)


class Draft:
    """A page's text with tokens, and what each stands for: plain text, or an expression to show."""

    def __init__(self, page: TextFile, in_book: bool, templates: Templates) -> None:
        self.page = page = page._replace(text=files.plain_text(page).replace("\ufdd0", "\ufffd"))
        self.held: list[str] = []
        self._found = 0
        asked = _ASKS_FOR_JINJA.search(front_matter(page.text))
        runs_jinja = asked[1].lower() in ("true", "yes") if asked else in_book
        self.text = self._with_tokens(runs_jinja)
        if runs_jinja and ("{{" in self.text or "{%" in self.text):
            self.text = self._through_jinja(templates)
        self.is_ours = runs_jinja or bool(self.expressions)

    @property
    def expressions(self) -> list[Source]:
        return [held for held in self.held if isinstance(held, Source)]

    def hold(self, content: str, lines: int = 0) -> str:
        """A token for `content`. It spans as many lines as it hides, so line numbers stay true."""
        self.held.append(content)
        return f"\ufdd0{len(self.held) - 1}{chr(10) * lines}\ufdd1"

    def _with_tokens(self, runs_jinja: bool) -> str:
        text = self.page.text
        spans: list[tuple[int, int, str | None]] = [
            (block.start, block.end, None if block.frozen else block.expression)
            for block in markers.blocks(self.page)
        ]
        if runs_jinja and "{%" not in text and "{##" not in text:
            # Compiling a page costs more than computing it, and most only call show.
            calls = _PLAIN_CALL.finditer(text)
            spans += [(*call.span(), self.page.source(*call.span(2))) for call in calls]
        if runs_jinja:
            spans += [(start, end, None) for start, end, _ in regions(text)]
            spans += [
                (*match.span(), None)
                for match in _NOT_JINJA.finditer(text)
                if "show(" not in match[0]
            ]
        parts, at = [], 0
        for start, end, expression in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= at:
                hidden = text[start:end]
                parts += [
                    text[at:start],
                    self.hold(hidden if expression is None else expression, hidden.count("\n")),
                ]
                at = end
        return "".join([*parts, text[at:]])

    def _through_jinja(self, templates: Templates) -> str:
        with explained(Place(files.shown(self.page.path)), self.page.text):
            return _environment(templates).from_string(self.text).render(show=self._show)

    def _show(self, expression: object = None) -> str:
        if isinstance(expression, Undefined) or not isinstance(expression, str):
            name = getattr(expression, "_undefined_name", None) or "2d6"
            raise problem("show needs its expression in quotes", f'write {{{{ show("{name}") }}}}')
        return self.hold(self._located(expression))

    def _located(self, expression: str) -> Source:
        """Where the expression was typed: looked for after the last one, as Jinja does not say."""
        text = self.page.text
        quoted = re.compile(rf"""show\(\s*["']+({re.escape(expression)})["']""")
        match = quoted.search(text, self._found) or quoted.search(text)
        if match:
            self._found = offset = match.start(1)
        else:  # it was put together by the page
            offset = max(0, text.find("show(", self._found))
        return Source(expression, files.shown(self.page.path), text, offset)

    def finished(self, show: Callable[[Source, str | None, int], str]) -> str:
        """The page with every token replaced.

        `show` is given an expression, the prefix of its line (None in the middle of a line), and
        the level of the heading above it.
        """
        text = self.text
        headings = [(m.start(), len(m[1])) for m in re.finditer(r"^(#{1,6}) ", text, re.MULTILINE)]

        def replace(token: re.Match[str]) -> str:
            index = int(token[1])
            held = self.held[index] if index < len(self.held) else ""
            if not isinstance(held, Source):
                return held
            level = next((level for at, level in reversed(headings) if at < token.start()), 1)
            return show(held, markers.prefix_at(text, token.start()), level)

        return TOKEN.sub(replace, text)


@lru_cache(maxsize=1)
def _environment(templates: Templates) -> Sandbox:
    # Jinja's own comments start with {#, which in Markdown is a heading's id.
    return Sandbox(templates, comment_marks=("{##", "##}"))
