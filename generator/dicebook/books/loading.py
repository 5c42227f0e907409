"""Books from their rule files, with every mistake that can be found without computing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from dicebook.books import rule_file
from dicebook.kinds.schema import Kind
from dicebook.language import names
from dicebook.language.scope import Book, Library, Scope
from dicebook.problems import Problems


def read_books(folders: Mapping[Path, Sequence[Path]]) -> tuple[list[Book], Problems]:
    """The books as far as they can be read, and their problems. `folders` has each one's files."""
    books, problems = [], Problems()
    for folder, paths in folders.items():
        books.append(book := Book(folder.name, folder))
        for path in paths:
            unreadable = Problems()
            with unreadable.collect():
                rule_file.read_into(book, path, problems)
            problems += unreadable
            book.is_whole = book.is_whole and not unreadable
    library = Library(lambda: books)
    for book in books:
        if book.is_whole:  # otherwise a name that seems unknown may be in the part not read
            problems += rule_file.check_variants(book)
            problems += _unknown_names(Scope(library, book))
    problems.sort(key=lambda found: found.place[:3] if found.place else ())
    return books, problems


def _unknown_names(scope: Scope) -> Problems:
    assert scope.book
    problems = Problems()
    for entries in (scope.book.entries, *scope.book.variants.values()):
        for entry in entries.values():
            assert isinstance(entry.definition, Kind)
            local_names = entry.definition.local_names()
            for node in entry.definition.formulas():
                problems += names.check(node, scope, local_names)
    return problems
