"""The two versions of a project that are compared."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from dicebook import files
from dicebook.books.project import CONFIGS, Project
from dicebook.changes.history.checkout import Checkout, Location
from dicebook.changes.history.git import Repository
from dicebook.changes.history.revisions import Revisions
from dicebook.changes.history.snapshot import FileTree, Snapshot, WorkingTree
from dicebook.combat.results import FightCache
from dicebook.language.library import Book, Library
from dicebook.language.scope import Scope
from dicebook.problems import Problem, Problems, distinct, problem

_NOT_COMPUTED = "history cannot be mended, so what depends on this is compared as it was typed"


@dataclass(frozen=True, eq=False)
class Edition:
    """A project at a revision or, with no `checkout`, as it stands.

    `ids` has git's name for the content of each page, picture and template. What cannot be read
    or computed goes to `problems`, and the comparison goes on without it.
    """

    project: Project
    scope: Scope
    ids: Mapping[Path, str]
    checkout: Checkout | None = None
    problems: Problems = field(default_factory=Problems)

    @property
    def name(self) -> str:
        return self.checkout.snapshot.revision.name if self.checkout else ""

    @property
    def books(self) -> list[Book]:
        return self.scope.library.books

    @cached_property
    def rule_files(self) -> dict[Path, list[Path]]:
        return self.project.rule_files()

    def shown(self, path: Path) -> str:
        """One of its files, as the user would type it from here."""
        return files.shown(self.checkout.original(path) if self.checkout else path)

    def relabelled(self, found: Problem) -> Problem:
        """A problem in one of its files, with the file named as the user knows it."""
        return self.checkout.relabelled(found) if self.checkout else found

    @property
    def has_mistakes(self) -> bool:
        return any(found.severity == "error" for found in self.problems)

    def warnings(self) -> list[Problem]:
        """Its mistakes. Those in history are only warnings, as nobody can mend them."""
        if not self.checkout:
            return distinct(self.problems)
        found = [
            each._replace(severity="warning", hint=_NOT_COMPUTED)
            if each.severity == "error"
            else each
            for each in self.problems
        ]
        return distinct(map(self.relabelled, found))


def imagined(project: Project, changed: Scope) -> tuple[Edition, Edition]:
    """The files as they stand, without and with a scope's changes. It needs no git."""
    ids = dict.fromkeys(_files_of(project), "")
    return Edition(project, Scope(changed.evaluation), ids), Edition(project, changed, ids)


@dataclass(frozen=True)
class History:
    """Makes the editions that `revisions` names. `old_scope` and `new_scope` open their books."""

    revisions: Revisions
    old_scope: Callable[[Library], Scope]
    new_scope: Callable[[Library], Scope]

    @contextmanager
    def editions(self, today: Project) -> Iterator[tuple[Edition, Edition]]:
        """The old edition and the new. Between two revisions, `today` only says where to look."""
        with files.scratch_folder() as scratch:
            if self.revisions.new:
                yield self._between(today, scratch)
            else:
                yield self._since(today, scratch)

    def _since(self, today: Project, scratch: Path) -> tuple[Edition, Edition]:
        scope = self.new_scope(today.library())
        scope.library.read()
        new = Edition(today, scope, _ids_today(today, self.revisions.old.repository))
        problems = Problems()
        checkout = Checkout(Snapshot(self.revisions.old, problems), scratch, problems)
        project = checkout.project(Location.of(today), WorkingTree())
        checkout.add_from_elsewhere(today)
        return _edition(project, checkout, problems, scope.library.fights, self.old_scope), new

    def _between(self, today: Project, scratch: Path) -> tuple[Edition, Edition]:
        assert self.revisions.new
        old_problems, new_problems = Problems(), Problems()
        before = Checkout(Snapshot(self.revisions.old, old_problems), scratch / "old", old_problems)
        after = Checkout(Snapshot(self.revisions.new, new_problems), scratch / "new", new_problems)
        like = _location(today, [after.snapshot, before.snapshot])
        new = after.project(like, WorkingTree())
        later: FileTree = WorkingTree()
        if after.ids:
            root = after.original(new.root) if new.config else like.root
            like, later = like._replace(root=root, rules=after.original(new.rules)), after.snapshot
        old = before.project(like, later)
        if not (before.ids or after.ids):
            names = f"{self.revisions.old.name} or {self.revisions.new.name}"
            cause = f"nothing of {files.shown(like.rules)} is in {names}"
            raise problem(cause, "commit the project, or name later revisions")
        fights = today.fights()
        return (
            _edition(old, before, old_problems, fights, self.old_scope),
            _edition(new, after, new_problems, fights, self.new_scope),
        )


def _location(today: Project, snapshots: list[Snapshot]) -> Location:
    """Where the project is. With no configuration today, history may still show a site's folder."""
    if today.config is not None:
        return Location.of(today)
    here = today.rules
    for folder in (here, *here.parents):
        if any(each.has(folder / name) for each in snapshots for name in CONFIGS):
            is_site = folder == here or today.depth is not None
            return Location(folder, folder / "docs" if is_site else here, is_site)
    return Location.of(today)


def _edition(
    project: Project,
    checkout: Checkout,
    problems: Problems,
    fights: FightCache,
    opened: Callable[[Library], Scope],
) -> Edition:
    """Read a checkout's books. A fight is cached by its fighters, so editions share `fights`."""
    books: list[Book] = []
    with problems.collect():
        books, found = project.read()
        problems += [each for each in found if each.severity == "error"]
    scope = opened(Library(lambda: books, fights))
    ids = {path: checkout.ids[path] for path in _files_of(project) if path in checkout.ids}
    return Edition(project, scope, ids, checkout, problems)


def _files_of(project: Project) -> list[Path]:
    """Its pages, pictures and templates, each under one name."""
    top = project.pages

    @cache
    def is_alias(folder: Path) -> bool:
        return folder.resolve() != folder and folder.resolve().is_relative_to(top)

    found = (*files.walk(top, hidden=True), *files.walk(project.templates))
    return [path for path in found if path.is_file() and not is_alias(path.parent)]


def _ids_today(project: Project, repository: Repository) -> dict[Path, str]:
    """Git's id for each file as it stands, less those it ignores, which would be new for ever."""
    # A whole book that is ignored here may have a repository of its own.
    books = {up for folder in project.rule_files() for up in (folder, *folder.parents)}
    ignored = repository.ignored() - books
    paths = [path for path in _files_of(project) if ignored.isdisjoint((path, *path.parents))]
    return dict(zip(paths, repository.ids_of(paths), strict=True))
