"""The books of two editions side by side, and which of their definitions are typed differently."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dicebook import files, limits
from dicebook.books import inputs
from dicebook.books.project import is_rule_file
from dicebook.changes.diffing.pairing import Pairing
from dicebook.changes.editions import Edition
from dicebook.language.library import Book, Entry
from dicebook.language.scope import Constant, Scope
from dicebook.language.values import is_inline
from dicebook.values.formats import as_text
from dicebook.values.style import Locale

_LEAST_SIMILARITY = 0.5  # of the names that two books define


class RuleChange(NamedTuple):
    """A definition as typed, before and after; None where it does not exist."""

    book: str
    name: str
    old: str | None
    new: str | None


def paired(old: Sequence[Book], new: Sequence[Book]) -> list[tuple[Book | None, Book | None]]:
    """Each old book with its new one. A moved one is known by its title or what it defines."""
    pairing = Pairing(old, new).by(lambda book: Path(book.folder).parts[-2:])
    pairing.by(lambda book: book.name).by(lambda book: book.title)
    return pairing.by_similarity(lambda book: book.entries.keys(), _LEAST_SIMILARITY).pairs()


class BookPairs:
    """The books of two editions in pairs, and the `rules` that are typed differently in them.

    `touched` names the books in which anything can have moved. No other is computed at all.
    """

    def __init__(self, old: Edition, new: Edition) -> None:
        self.old, self.new = old, new
        self.pairs = paired(old.books, new.books)
        self._former = {after: before for before, after in self.pairs if after}
        self.rules = [change for pair in self.pairs for change in self._rule_changes(*pair)]
        self.touched = self._touched()

    @property
    def has_mistakes(self) -> bool:
        """Whether either edition has shown a mistake so far, in reading or in computing."""
        return self.old.has_mistakes or self.new.has_mistakes

    def former(self, book: Book | None) -> Book | None:
        return self._former[book] if book else None

    def is_readable(self, book: Book) -> bool:
        """Whether both its versions are whole. If not, a name that one lacks may only be unread."""
        return all(each.is_whole for each in (self.former(book), book) if each)

    def _rule_changes(self, before: Book | None, after: Book | None) -> Iterator[RuleChange]:
        book = after or before
        assert book
        if after and not self.is_readable(after):
            # Some of its definitions may be unread, so its files are compared whole.
            old, new = _on_one_line(before, self.old), _on_one_line(after, self.new)
        else:
            old, new = as_typed(before, self.old.scope), as_typed(after, self.new.scope)
        for name in new | old:
            if old.get(name) != new.get(name):
                yield RuleChange(book.name, name, old.get(name), new.get(name))
            elif before and after and name in before.entries and name in after.entries:
                was = with_arguments(before.entries[name], new[name])
                now = with_arguments(after.entries[name], new[name])
                if was != now:
                    yield RuleChange(book.name, name, was, now)

    def _touched(self) -> set[str]:
        """The books whose rules or inputs changed, and all that use those, directly or not."""
        books = self.new.books
        touched = {rule.book for rule in self.rules}
        touched |= {book.name for book in books if _inputs(book) != _inputs(self.former(book))}
        newly = set(touched)
        while newly:
            used = [f"{book.identifier}." for book in books if book.name in newly]
            newly = {
                book.name
                for book in books
                if book.name not in touched
                and any(name in entry.typed for name in used for entry in book.all_entries())
            }
            touched |= newly
        return touched


def rule_texts(book: Book | None, edition: Edition) -> dict[str, str]:
    """The text of each of a book's rule files, by its name."""
    texts = {}
    for path in edition.rule_files[Path(book.folder)] if book else ():
        with edition.problems.collect():
            texts[path.name] = files.plain_text(files.read(path, limits.RULE_FILE))
    return texts


def _on_one_line(book: Book | None, edition: Edition) -> dict[str, str]:
    return {name: " ".join(text.split()) for name, text in rule_texts(book, edition).items()}


def as_typed(book: Book | None, scope: Scope) -> dict[str, str]:
    """Every definition's text, with the scope's changes in place."""
    if book is None:
        return {}
    variants = {
        f"{variant}: {name}": entry
        for variant, entries in book.variants.items()
        for name, entry in entries.items()
    }
    typed = {name: _typed(entry) for name, entry in {**book.entries, **variants}.items()}
    for (owner, name), definition in scope.changes.items():
        if owner is book and isinstance(definition, Constant):
            typed[name] = (
                as_text(definition.value, Locale()) if is_inline(definition.value) else "(set)"
            )
        elif owner is book:
            typed[name] = next(e.typed for e in variants.values() if e.definition is definition)
    return typed


def with_arguments(entry: Entry, typed: str) -> str:
    arguments = entry.definition.parameters
    return f"({', '.join(arguments)}) {typed}" if arguments else typed


def _typed(entry: Entry) -> str:
    """A definition's text. One that has a mistake was not kept, but its lines are still there."""
    if entry.typed:
        return entry.typed
    _, _, body = " ".join(entry.lines()).partition(":")
    return " ".join(body.split())


def _inputs(book: Book | None) -> dict[Path, bytes]:
    """Its rule files, every sheet that it could name, and every page that it reads."""
    if book is None:
        return {}
    folder = Path(book.folder)
    rule_files = list(filter(is_rule_file, folder.iterdir()))
    sheets = filter(files.is_sheet, folder.rglob("*"))
    return {
        path.relative_to(book.folder): path.read_bytes().replace(b"\r\n", b"\n")
        for path in (*rule_files, *sheets, *inputs.files_read(folder, rule_files))
        if path.is_file() and path.resolve().is_relative_to(Path(book.folder).resolve())
    }
