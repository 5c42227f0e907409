"""Which rules changed, which figures moved, and where those are shown or typed."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from dicebook.books.project import scope_of
from dicebook.changes.books import BookPairs
from dicebook.changes.broken_checks import broken_checks
from dicebook.changes.moved import Moved
from dicebook.changes.stale_figures import StaleFigure, StaleFigures
from dicebook.exhibits.calculator.definition import Calculator
from dicebook.exhibits.comparison import Comparer
from dicebook.files import TextFile
from dicebook.language import names, syntax
from dicebook.language.library import Book
from dicebook.language.parsing.parser import parse
from dicebook.language.scope import Scope
from dicebook.language.top_level import run
from dicebook.language.values import is_inline
from dicebook.pages.scan import markers
from dicebook.posts import discovery
from dicebook.posts.corrections import Correction
from dicebook.problems import DicebookError, Problems, Source
from dicebook.progress import track


class Comparison:
    """The designer's view of a change: edited `rules`, figures that `moved`, and `broken` checks.

    Making one compares the definitions. Each `read_` method then adds where they are shown.
    """

    def __init__(self, books: BookPairs) -> None:
        self._books, self._old, self._new = books, books.old.scope, books.new.scope
        self._moved: dict[tuple[str, str], Moved] = {}
        self.typed: list[StaleFigure] = []
        self.corrections: list[Correction] = []  # for the posts of exports
        self.rules = books.rules
        changed = {(rule.book, rule.name) for rule in self.rules}
        named = [
            (book, entry)
            for book in books.new.books
            if book.name in books.touched and books.is_readable(book)
            for name, entry in book.entries.items()
            if not entry.definition.parameters
            and not (entry.section == "rules" and (book.name, name) in changed)
        ]
        for book, entry in track(named, "Comparing"):
            with books.new.problems.collect():
                self._moved[_key(book, entry.name)] = self._compare(book, entry.name)
        self.broken = broken_checks(books)

    @property
    def moved(self) -> list[Moved]:
        """Largest shift first."""
        found = [item for item in self._moved.values() if item.shifts]
        return sorted(found, key=lambda item: item.shifts[0].size, reverse=True)

    def _compare(self, book: Book | None, expression: Source) -> Moved:
        key, new = _key(book, expression), run(expression, self._new.inside(book))
        try:
            old = run(expression, self._old.inside(self._books.former(book))).value
        except DicebookError:  # it is new, or could not be computed then
            old = None
        with self._new.evaluation.expression():
            comparer = Comparer(new.locale, self._new.budget, means=True)
            shifts = comparer.shifts(old, new.value)
        is_brief = isinstance(new.value, Calculator) and new.value.example is not None
        return Moved(*key, shifts, new.locale, is_brief=is_brief)

    def _shown(self, expression: Source, scope: Scope) -> list[Moved]:
        """What has moved in an expression that a page or a post shows."""
        node = parse(expression)
        touched = self._books.touched
        used = [(book, name) for book, name in self._names_in(node, scope) if book in touched]
        if not used:
            return []
        own = self._moved.get(_key(scope.book, expression)) or self._compare(scope.book, expression)
        named = [self._moved[name] for name in used if name in self._moved]
        moved = [item for item in named if item.shifts]
        # A name, a chart or a part of a table says nothing that the definition itself does not.
        if own.shifts and moved:
            is_name = names.is_definition(node, scope)
            if is_name or not is_inline(run(expression, scope).value):
                return moved
        self._moved[own.book, own.expression] = own
        return [own] if own.shifts else []

    def _names_in(self, node: syntax.Node, scope: Scope) -> list[tuple[str, str]]:
        """The definitions that an expression may use, each as its book and its name."""
        return [
            (book.name, part.name)
            for part in syntax.descendants(node)
            if isinstance(part, syntax.Name | syntax.Field)
            for book in self._new.library.books
            if part.name in book.entries
            and (scope.book in (None, book) or isinstance(part, syntax.Field))
        ]

    def read_page(self, name: str, expressions: Iterable[Source], scope: Scope) -> None:
        """Note what has moved among the expressions that one of the site's pages shows."""
        problems = Problems()
        for expression in expressions:
            with problems.collect():
                for item in self._shown(expression, scope):
                    _note(item.pages, name)
        problems.raise_errors()

    def read_marked_files(self, folder: Path, but: Collection[str]) -> None:
        """Note what has moved in the marked blocks under `folder`, except in the files `but`.

        Nobody asked about these files, so what is wrong in them is left for `sync` to say.
        """
        problems = Problems()
        paths = [
            p for p in discovery.paths_of([folder], problems) if os.path.realpath(p) not in but
        ]
        for post in discovery.posts(paths, problems):
            with problems.collect():
                for item in self._shown_in(post):
                    _note(item.pages, self._books.new.shown(post.path))

    def read_posts(self, posts: Sequence[TextFile], problems: Problems) -> None:
        """Note which posts show what moved, and which have typed it by hand."""
        for post in posts:
            with problems.collect():
                for item in self._shown_in(post):
                    _note(item.posts, post.name)
        problems.raise_errors()
        stale = StaleFigures(self.moved)
        self.typed = [typed for post in posts for typed in stale.typed_in(post)]

    def _shown_in(self, post: TextFile) -> Iterator[Moved]:
        scope = scope_of(post.path, self._new)
        live = (block.expression for block in markers.blocks(post) if not block.frozen)
        for expression in dict.fromkeys(live):
            yield from self._shown(expression, scope)


def _note(places: list[str], name: str) -> None:
    """Add a file's name once. Each file is read in one go, so if it is there it is the last."""
    if places[-1:] != [name]:
        places.append(name)


def _key(book: Book | None, expression: str) -> tuple[str, str]:
    return book.name if book else "", " ".join(expression.split())
