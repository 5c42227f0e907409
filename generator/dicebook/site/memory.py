"""Rendered pages kept between builds, so that an edit recomputes only its own book.

Each book's pages are stored under a digest of everything that went into them: Dicebook's own
files, the project's templates and configuration, and the book's rules, sheets and pages. Pages
outside the books, and books that name other books, depend on every book.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from dicebook import files
from dicebook.books.project import Project, is_rule_file
from dicebook.render.sandbox import TEMPLATES
from dicebook.site.assembly import PAGE_SUFFIXES

_OUTSIDE = Path()


class PageMemory:
    """`options` is whatever else changes the pages, such as a command's settings."""

    def __init__(self, project: Project, docs: Path, options: object) -> None:
        books = project.rule_files()
        self._docs, self._cache = docs, files.Cache(project.root, may_write=True)
        self._books = sorted(books, key=lambda book: len(book.parts), reverse=True)
        shared = [*Path(files.__file__).parent.rglob("*.py"), *TEMPLATES.glob("*.j2")]
        shared += [*project.templates.rglob("*"), *filter(None, [project.config])]
        base = files.digest(shared, repr((options, docs, books)))
        self._own = {
            book: files.digest([*paths, *_inputs(book)], base) for book, paths in books.items()
        }
        self._whole = files.digest(_inputs(docs), repr(self._own) + base)
        stored = {book: self._stored(book) for book in (*books, _OUTSIDE)}
        self._kept = {book: pages for book, pages in stored.items() if pages is not None}

    @property
    def is_complete(self) -> bool:
        return len(self._kept) > len(self._books)

    @property
    def pages(self) -> dict[str, str]:
        return {name: text for pages in self._kept.values() for name, text in pages.items()}

    def lacks(self, page: str) -> bool:
        return self._book_of(page) not in self._kept

    def keep(self, pages: Mapping[str, str], books_are_linked: bool) -> None:
        """Store the pages of every book that was not remembered."""
        by_book: dict[Path, dict[str, str]] = {book: {} for book in (*self._books, _OUTSIDE)}
        for name, text in pages.items():
            by_book[self._book_of(name)][name] = text
        for book, own in by_book.items():
            if book not in self._kept:
                key = self._whole if books_are_linked else self._own.get(book, self._whole)
                self._cache.store(_name(book), [key, own])

    def _book_of(self, page: str) -> Path:
        parents = set((self._docs / page).parents)
        return next((book for book in self._books if book in parents), _OUTSIDE)

    def _stored(self, book: Path) -> dict[str, str] | None:
        match self._cache.load(_name(book)):
            case [key, dict(pages)] if key in (self._whole, self._own.get(book, self._whole)):
                return pages
        return None


def _name(book: Path) -> str:
    return "pages-" + files.digest((), str(book))


def _inputs(folder: Path) -> Iterable[Path]:
    return (
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in PAGE_SUFFIXES or files.is_sheet(path) or is_rule_file(path)
    )
