"""Material's search index, with readable tables, and each page's book and place."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy

from material.plugins.search.plugin import SearchIndex, SearchPlugin
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from dicebook.site.finishing import search_text


def install(config: MkDocsConfig, book_titles: Mapping[str, str]) -> None:
    """`book_titles` are by page. The search plugin makes a new index for each build."""
    search = config.plugins.get("material/search")
    if isinstance(search, SearchPlugin) and search.config.enabled:
        search.search_index = _BookIndex(search.config, book_titles)


def set_order(config: MkDocsConfig, pages: Sequence[Page]) -> None:
    """Give the index the order in which readers meet the pages, as a book defines a thing early."""
    index = getattr(config.plugins.get("material/search"), "search_index", None)
    if isinstance(index, _BookIndex):
        index.places = {page.url: place for place, page in enumerate(pages)}


class _BookIndex(SearchIndex):
    def __init__(self, options: Mapping[str, object], book_titles: Mapping[str, str]) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._book_titles = book_titles
        self.places: dict[str, int] = {}

    def add_entry_from_context(self, page: Page) -> None:
        readable, first = copy(page), len(self.entries)
        readable.content = search_text.readable(page.content or "")
        super().add_entry_from_context(readable)  # type: ignore[no-untyped-call]
        if len(self.entries) == first:  # it is left out of search
            return
        if page.url in self.places:
            self.entries[first]["place"] = self.places[page.url]
        # A page outside every book goes by its part of the navigation, such as a manual.
        above = list(page.ancestors)
        part = above[-1].title if above else None
        book = self._book_titles.get(page.file.src_uri) or part
        if book:
            self.entries[first]["book"] = book
