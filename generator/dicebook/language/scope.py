"""What names mean: books, changed rules, local values, and the memory of results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple, Protocol, TypeAlias

from dicebook import limits
from dicebook.dice.bound_pools import BoundPool
from dicebook.files import Cache
from dicebook.problems import Problems, Source, problem, suggest
from dicebook.values import Value
from dicebook.values.style import Locale


class Definition(Protocol):
    """Anything that a rule file names: a rule, a table, a card, a fight."""

    @property
    def parameters(self) -> tuple[str, ...]: ...

    def evaluate(self, scope: Scope) -> Value: ...


class Constant(NamedTuple):
    """A rule as `with` changes it."""

    value: Value
    parameters: tuple[str, ...] = ()

    def evaluate(self, scope: Scope) -> Value:
        return self.value


class Entry(NamedTuple):
    """A definition in its book: the section that it is in, and its name and text as typed."""

    section: str
    name: Source
    definition: Definition
    typed: str

    def lines(self) -> list[str]:
        """The entry's own lines in its file: its name's, and those indented under it."""
        text = self.name.whole
        first, *others = text[text.rfind("\n", 0, self.name.offset) + 1 :].split("\n")
        deeper = " " * (len(first) - len(first.lstrip()) + 1)
        under = takewhile(lambda line: line.startswith(deeper) or not line.strip(), others)
        return dedent("\n".join([first, *under])).rstrip().split("\n")


@dataclass(eq=False)
class Book:
    """One game's definitions. It is not whole if one of its files could not be read."""

    name: str
    folder: Path
    title: str = ""
    entries: dict[str, Entry] = field(default_factory=dict)
    variants: dict[str, dict[str, Entry]] = field(default_factory=dict)
    units: set[str] = field(default_factory=set)
    locale: Locale = field(default_factory=Locale)
    is_whole: bool = True
    is_named_by_another: bool = False

    @property
    def identifier(self) -> str:
        """The book's name as an expression spells it."""
        return self.name.replace("-", "_").replace(" ", "_")


Key: TypeAlias = tuple[Book, str]
_Changes: TypeAlias = frozenset[tuple[Key, Definition]]


class Library:
    """The books, which are read only once a name needs them, and every result so far."""

    def __init__(self, load: Callable[[], list[Book]] = list, cache: Cache | None = None) -> None:
        self._load = load
        self.cache = cache
        self.warnings = Problems()
        self.reads: set[Key] = set()
        self.results: dict[Value, dict[frozenset[Key], dict[_Changes, Value]]] = {}
        self.calls: dict[Value, str] = {}

    @cached_property
    def books(self) -> list[Book]:
        return self._load()

    def read(self) -> list[Book]:
        """The books, for a caller that wants their mistakes now rather than at the first name."""
        return self.books

    @property
    def is_loaded(self) -> bool:
        return "books" in vars(self)


class Scope:
    """Where an expression is evaluated. Never changed: `with` and `let` make a child."""

    __slots__ = ("book", "changes", "library", "locals")

    def __init__(
        self,
        library: Library,
        book: Book | None = None,
        changes: Mapping[Key, Definition] | None = None,
        locals_: Mapping[str, Value] | None = None,
    ) -> None:
        self.library = library
        self.book = book
        self.changes = changes or {}
        self.locals = locals_ or {}

    @property
    def locale(self) -> Locale:
        """The book's; outside any book, that of the only one there is or that was read."""
        if self.book:
            return self.book.locale
        books = {book for book, _ in self.library.reads}
        if not books and self.library.is_loaded:
            books = set(self.library.books)
        return books.pop().locale if len(books) == 1 else _PLAIN

    @property
    def subject(self) -> str:
        """The name of the definition being evaluated, as a title."""
        return as_title(next(reversed(self.library.calls.values()), ""))

    def inside(self, book: Book | None) -> Scope:
        return Scope(self.library, book, self.changes)

    def bind(self, values: Mapping[str, Value]) -> Scope:
        return Scope(self.library, self.book, self.changes, {**self.locals, **values})

    def visible_books(self) -> list[Book]:
        return [self.book] if self.book else self.library.books

    def book_called(self, name: str) -> Book | None:
        book = next((book for book in self.library.books if book.identifier == name), None)
        if book and self.book not in (None, book):
            book.is_named_by_another = True
        return book

    def find(self, name: str) -> Book | None:
        """The book whose definition an unqualified name means."""
        if self.book:
            return self.book if name in self.book.entries else None
        books = [book for book in self.library.books if name in book.entries]
        if len(books) > 1:
            spellings = " or ".join(f"{book.identifier}.{name}" for book in books)
            raise problem(f'several books define "{name}"', f"write {spellings}")
        return books[0] if books else None

    def definition(self, book: Book, name: str) -> Definition:
        return self.changes.get((book, name)) or book.entries[name].definition

    def with_rule(self, name: str, value: Value, book: str = "") -> Scope:
        """This scope, with a rule changed in every book in sight that has it."""
        owners = self.owners(name, book, "rule")
        if any(owner.entries[name].definition.parameters for owner in owners):
            raise problem(f'"{name}" takes arguments, so it has no one value', "use a variant")
        return self._with(((owner, name), Constant(value)) for owner in owners)

    def with_variant(self, name: str, book: str = "") -> Scope:
        return self._with(
            ((owner, rule), entry.definition)
            for owner in self.owners(name, book, "variant")
            for rule, entry in owner.variants[name].items()
        )

    def owners(self, name: str, qualifier: str, kind: str) -> list[Book]:
        """The books in which a change to this rule or variant applies."""
        books = self.visible_books()
        if qualifier:
            if not (book := self.book_called(qualifier)):
                names = (book.identifier for book in self.library.books)
                raise problem(f'there is no book called "{qualifier}"', suggest(qualifier, names))
            books = [book]
        names_in = {book: book.entries if kind == "rule" else book.variants for book in books}
        if owners := [book for book, names in names_in.items() if name in names]:
            return owners
        hint = suggest(name, (known for names in names_in.values() for known in names))
        if kind == "variant" and any(name in book.entries for book in books):
            hint = f'"{name}" is a rule: give it a value, as in {name} = 8'
        raise problem(f'there is no {kind} called "{name}"', hint)

    def _with(self, changes: Iterable[tuple[Key, Definition]]) -> Scope:
        return Scope(self.library, self.book, {**self.changes, **dict(changes)}, self.locals)

    def call(self, book: Book, name: str, arguments: tuple[Value, ...] = ()) -> Value:
        """A definition's value, remembered by its arguments and the changed rules that it read."""
        library, key = self.library, (book, name, arguments)
        for reads, results in library.results.get(key, {}).items():
            if (result := results.get(self._among(reads))) is not None:
                library.reads |= reads
                return result

        call = key, frozenset(self.changes.items())
        if call in library.calls:
            chain = list(library.calls.values())[list(library.calls).index(call) :]
            raise problem(
                f'"{name}" calls itself for ever ({" → ".join([*chain, name])}), '
                f'which is past the "{limits.CALLS.name}" limit',
                limits.CALLS.hint,
            )
        limits.CALLS.check(len(library.calls) + 1)
        limits.spend(80)
        definition = self.definition(book, name)
        values = dict(zip(definition.parameters, arguments, strict=True))
        outer, library.reads = library.reads, {(book, name)}
        library.calls[call] = name
        try:
            result = definition.evaluate(Scope(library, book, self.changes, values))
        finally:
            del library.calls[call]
            reads, library.reads = frozenset(library.reads), outer
            outer |= reads
        if BoundPool not in map(type, arguments):  # a held pool is never met twice
            library.results.setdefault(key, {}).setdefault(reads, {})[self._among(reads)] = result
        return result

    def _among(self, reads: frozenset[Key]) -> _Changes:
        return frozenset(change for change in self.changes.items() if change[0] in reads)


def as_title(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


_PLAIN = Locale()
