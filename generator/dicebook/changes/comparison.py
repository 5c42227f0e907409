"""Which rules changed, which figures moved, and where those are shown or typed."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dicebook import files
from dicebook.books import inputs
from dicebook.books.project import Project, is_rule_file
from dicebook.changes.moved import Moved
from dicebook.changes.stale_figures import StaleFigures, Typed
from dicebook.exhibits.comparison import Comparer
from dicebook.files import TextFile
from dicebook.language import names, syntax
from dicebook.language.library import Book
from dicebook.language.parser import parse
from dicebook.language.scope import Constant, Scope
from dicebook.language.top_level import run
from dicebook.language.values import is_inline
from dicebook.markdown import markers
from dicebook.posts import discovery
from dicebook.problems import DicebookError, Problems, Source
from dicebook.progress import track
from dicebook.site.drafts import drafts
from dicebook.values.formats import as_text
from dicebook.values.style import Locale


class RuleChange(NamedTuple):
    """A definition as typed, before and after; None where it does not exist."""

    book: str
    name: str
    old: str | None
    new: str | None


class Comparison:
    def __init__(self, old: Scope, new: Scope) -> None:
        self._old, self._new = old, new
        self._before = {book.name: book for book in old.library.books}
        self._moved: dict[tuple[str, str], Moved] = {}
        self.typed: list[Typed] = []
        self.rules = list(self._rule_changes())
        self._touched = self._touched_books()
        changed = {(rule.book, rule.name) for rule in self.rules}
        named = [
            (book, entry)
            for book in new.library.books
            if book.name in self._touched
            for name, entry in book.entries.items()
            if not entry.definition.parameters
            and not (entry.section == "rules" and (book.name, name) in changed)
        ]
        for book, entry in track(named, "Comparing"):
            self._moved[_key(book, entry.name)] = self._compare(book, entry.name)

    @property
    def moved(self) -> list[Moved]:
        """Largest shift first."""
        found = [item for item in self._moved.values() if item.shifts]
        return sorted(found, key=lambda item: item.shifts[0].size, reverse=True)

    def _rule_changes(self) -> Iterator[RuleChange]:
        after = {book.name: book for book in self._new.library.books}
        for title in after | self._before:
            old, new = (
                _as_typed(self._before.get(title), self._old),
                _as_typed(after.get(title), self._new),
            )
            for name in new | old:
                if old.get(name) != new.get(name):
                    yield RuleChange(title, name, old.get(name), new.get(name))

    def _touched_books(self) -> set[str]:
        """Books in which anything can have moved. The others are not computed at all."""
        books = self._new.library.books
        touched = {rule.book for rule in self.rules}
        touched |= {
            book.name for book in books if _inputs(book) != _inputs(self._before.get(book.name))
        }
        newly = set(touched)
        while newly:
            used = [f"{book.identifier}." for book in books if book.name in newly]
            newly = {
                book.name
                for book in books
                if book.name not in touched
                and any(name in entry.typed for name in used for entry in book.entries.values())
            }
            touched |= newly
        return touched

    def _compare(self, book: Book | None, expression: Source) -> Moved:
        key, new = _key(book, expression), run(expression, self._new.inside(book))
        try:
            old = run(expression, self._old.inside(self._before.get(key[0]))).value
        except DicebookError:  # it is new, or could not be computed then
            old = None
        with self._new.evaluation.expression():
            comparer = Comparer(new.locale, self._new.budget, means=True)
            return Moved(*key, comparer.shifts(old, new.value), new.locale)

    def _shown(self, expression: Source, scope: Scope) -> list[Moved]:
        """What has moved in an expression that a page or a post shows."""
        node = parse(expression)
        used = [name for name in self._names_in(node, scope) if name[0] in self._touched]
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

    def read_pages(self, project: Project, post_paths: Sequence[Path] = ()) -> None:
        """Note which of the site's pages show what moved.

        A post is in another engine's language, so its tags are never Jinja's to complain of. Where
        there is no site, there are only posts.
        """
        posts = set(map(os.path.realpath, discovery.paths_of(post_paths, Problems())))
        if project.config is None:
            self._read_marked_files(project.pages, posts)
            return
        problems = Problems()
        for draft, scope in drafts(project, self._new, problems):
            for expression in draft.expressions:
                with problems.collect():
                    for item in self._shown(expression, scope):
                        _note(item.pages, files.shown(draft.page.path))
        Problems(
            found
            for found in problems
            if not (found.place and _is_post(os.path.realpath(found.place.file), posts))
        ).raise_errors()

    def _read_marked_files(self, folder: Path, but: Collection[str]) -> None:
        """Nobody asked about these, so what is wrong in them is left for `sync` to say."""
        problems = Problems()
        paths = [
            p for p in discovery.paths_of([folder], problems) if os.path.realpath(p) not in but
        ]
        for post in discovery.posts(paths, problems):
            with problems.collect():
                for item in self._shown_in(post):
                    _note(item.pages, files.shown(post.path))

    def read_posts(self, paths: Sequence[Path]) -> None:
        """Note which posts show what moved, and which have typed it by hand."""
        problems = Problems()
        posts = list(discovery.posts(paths, problems))
        for post in posts:
            with problems.collect():
                for item in self._shown_in(post):
                    _note(item.posts, files.shown(post.path))
        problems.raise_errors()
        stale = StaleFigures(self.moved)
        self.typed = [typed for post in posts for typed in stale.typed_in(post)]

    def _shown_in(self, post: TextFile) -> Iterator[Moved]:
        scope = discovery.scope_of(post.path, self._new)
        live = (block.expression for block in markers.blocks(post) if not block.frozen)
        for expression in dict.fromkeys(live):
            yield from self._shown(expression, scope)


def _is_post(path: str, posts: Collection[str]) -> bool:
    return path in posts or "_posts" in Path(path).parts


def _note(places: list[str], name: str) -> None:
    """Each file is read in one go, so if it is there it is the last."""
    if places[-1:] != [name]:
        places.append(name)


def _key(book: Book | None, expression: str) -> tuple[str, str]:
    return book.name if book else "", " ".join(expression.split())


def _as_typed(book: Book | None, scope: Scope) -> dict[str, str]:
    """Every definition's text, with the scope's changes in place."""
    if book is None:
        return {}
    variants = {f"{v}: {n}": e for v, entries in book.variants.items() for n, e in entries.items()}
    typed = {name: entry.typed for name, entry in {**book.entries, **variants}.items()}
    for (owner, name), definition in scope.changes.items():
        if owner is book and isinstance(definition, Constant):
            typed[name] = (
                as_text(definition.value, Locale()) if is_inline(definition.value) else "(set)"
            )
        elif owner is book:
            typed[name] = next(e.typed for e in variants.values() if e.definition is definition)
    return typed


def _inputs(book: Book | None) -> dict[Path, bytes]:
    """Every sheet that the book could name, and every page that it reads."""
    if book is None:
        return {}
    folder = Path(book.folder)
    rule_files = list(filter(is_rule_file, folder.iterdir()))
    paths = [*filter(files.is_sheet, folder.rglob("*")), *inputs.files_read(folder, rule_files)]
    return {
        path.relative_to(book.folder): path.read_bytes()
        for path in paths
        if path.is_file() and path.resolve().is_relative_to(Path(book.folder).resolve())
    }
