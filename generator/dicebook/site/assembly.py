"""Every page of a site as plain Markdown, and the assets that those pages need."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from dicebook import files, limits
from dicebook.exhibits.glossary import Glossary, Term
from dicebook.language.library import Book
from dicebook.language.scope import Scope
from dicebook.language.top_level import Result, run
from dicebook.language.values import is_inline
from dicebook.markdown import markers
from dicebook.posts.discovery import scope_of
from dicebook.problems import Problems, Source
from dicebook.progress import track
from dicebook.render.renderer import Renderer
from dicebook.render.sandbox import Templates
from dicebook.site import terms
from dicebook.site.pages import Draft

STYLES, SCRIPT, SHIM = (
    f"assets/dicebook/{name}" for name in ("dicebook.css", "dicebook.js", "iframe-worker.js")
)
PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")

# Search finds whole words, so d6 would miss 3d6, and 4x2 would miss 4×2.
_DICE = re.compile(r"(?<![\w#-])(\d*)(d(?:\d+|F))([a-z]?)")
_TIMES = re.compile(r"\b(\d+)[×x](\d+)\b")
_NOT_READ = re.compile(r"<svg.*?</svg>|<[^>]*>", re.DOTALL)


class Site(NamedTuple):
    """Files by their path under the docs folder. Pages that are none of ours are not among them."""

    pages: dict[str, str]
    assets: dict[str, bytes]


class Page(NamedTuple):
    name: str
    draft: Draft
    scope: Scope


def drafts(
    docs: Path,
    scope: Scope,
    templates: Templates,
    problems: Problems,
    wanted: Callable[[str], bool] = bool,
) -> Iterator[Page]:
    """The wanted pages that are in a book, ask for Jinja, or have marked blocks."""
    for path in files.walk(docs):
        name = path.relative_to(docs).as_posix()
        if path.suffix.lower() in PAGE_SUFFIXES and wanted(name):
            inner, draft = scope_of(path, scope), None
            with problems.collect():
                page = files.read(path, limits.POST_FILE)
                if inner.book or markers.has_markers(page.text):
                    draft = Draft(page, bool(inner.book), templates)
            if draft and draft.is_ours:
                yield Page(name, draft, inner)


def render_pages(
    docs: Path,
    scope: Scope,
    own_templates: Path,
    problems: Problems,
    wanted: Callable[[str], bool] = bool,
) -> dict[str, str]:
    """Render every wanted page. All that is wrong goes to `problems`."""
    templates, renderer = Templates(own_templates), Renderer(own_templates)
    pages = list(drafts(docs, scope, templates, problems, wanted))
    results: dict[tuple[Book | None, str], Result] = {}
    entries: dict[Book | None, dict[Term, str]] = {}
    for name, draft, inner in track(pages, "Computing tables"):
        for expression in draft.expressions:
            with problems.collect():
                key = inner.book, str(expression)
                results[key] = result = results.get(key) or run(expression, inner)
                for term in _terms_in(result):
                    entries.setdefault(inner.book, {}).setdefault(term, name)

    texts: dict[object, str] = {}
    rendered = {}
    for name, draft, inner in pages:

        def show(
            expression: Source, prefix: str | None, level: int, book: Book | None = inner.book
        ) -> str:
            key = book, str(expression), prefix, level
            if key not in texts and (result := results.get(key[:2])):
                with problems.collect():
                    texts[key] = _shown(renderer, result, prefix, level)
            return texts.get(key, "")

        draft.text = terms.linked(draft.text, name, entries.get(inner.book, {}))
        rendered[name] = _with_search_words(draft.finished(show))
    problems += scope.evaluation.warnings
    return rendered


def assets(own_templates: Path) -> dict[str, bytes]:
    find = Templates(own_templates).find
    return {
        name: find(name.replace("dicebook/", "")).read_bytes() for name in (STYLES, SCRIPT, SHIM)
    }


def _terms_in(result: Result) -> tuple[Term, ...]:
    value = result.value
    return (
        value.terms if isinstance(value, Glossary) else (value,) if isinstance(value, Term) else ()
    )


def _shown(renderer: Renderer, result: Result, prefix: str | None, level: int) -> str:
    if is_inline(result.value):
        return renderer.render(result, "markdown")
    # Markdown inside HTML wrappers is only read at the left margin.
    text = renderer.render(result, "markdown" if prefix else "page", level=min(level + 1, 6))
    return markers.indented(["", *text.split("\n")], prefix or "", "\n").rstrip(" \t")


def _with_search_words(text: str) -> str:
    read = _NOT_READ.sub(" ", text)
    rolls = _DICE.findall(read)
    words = {die for count, die, _ in rolls if count}
    words |= {count + die for count, die, modifier in rolls if modifier}
    words |= {f"{a}{sign}{b}" for a, b in _TIMES.findall(read) for sign in "x×"}
    text = re.sub(r"\n{3,}(?=<|\Z)|(?<=>)\n{3,}", "\n\n", text)
    return f"{text.rstrip()}\n\n<p hidden>{' '.join(sorted(words))}</p>\n" if words else text
