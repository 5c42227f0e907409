"""A project's rules as they were at a git revision."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from dicebook import files
from dicebook.books import inputs
from dicebook.books.project import Project, is_rule_file
from dicebook.changes.history import History
from dicebook.problems import DicebookError


def _old_files(project: Project, history: History) -> dict[Path, bytes]:
    """What each rule file and sheet held, under the name that it has today if it still has one."""

    def is_read(path: Path) -> bool:
        return is_rule_file(path) or path == project.rules or files.is_sheet(path)

    books = project.rule_files()
    today = {path for paths in books.values() for path in paths}
    today |= {path for book in books for path in book.rglob("*") if files.is_sheet(path)}
    found: dict[Path, bytes] = {}
    followed = set()
    for path in sorted(today):
        if old := history.version_of(path):
            followed.add(old.path)
            found[path] = old.content
    # The old rules may name a sheet by its old name, so a sheet is kept under both.
    for path, old_path in history.files_under(project.pages, sorted(today)):
        is_left = files.is_sheet(path) or old_path not in followed
        if (
            is_read(path)
            and is_left
            and path not in found
            and (old := history.version_at(old_path))
        ):
            found[path] = old.content
    return _old_pages(project, history, found, sorted(today)) | found


def _old_pages(
    project: Project, history: History, old_files: Mapping[Path, bytes], today: Sequence[Path]
) -> dict[Path, bytes]:
    """What each page held that the old rules read a table or a collection from."""
    named = [
        path
        for file, content in old_files.items()
        if not files.is_sheet(file)
        for path in inputs.named_paths(files.decode(file, content).text, file.parent)
    ]
    if not named:
        return {}
    listed = dict(history.files_under(project.pages, today))
    wanted = {path: old for path, old in listed.items() if inputs.is_read(path, named)}
    versions = history.versions_at(wanted.values())
    found = {path: versions[old].content for path, old in wanted.items() if old in versions}
    # A book that has moved, or is in a repository of its own, is followed file by file.
    for name in named:
        if not any(path.is_relative_to(name) for path in wanted):
            for path in inputs.pages_under(name) if name.is_dir() else [name] * name.is_file():
                found |= {path: old.content} if (old := history.version_of(path)) else {}
    return found


@contextmanager
def at_revision(project: Project, revision: str) -> Iterator[Project]:
    """The project with all that its books read copied out of history, to a scratch folder."""
    folder = project.pages
    contents = _old_files(project, History(folder, revision))
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / folder.name
        copy.mkdir(exist_ok=True)
        for path, content in contents.items():
            files.require_inside(copy / path.relative_to(folder), copy)
            files.write(copy / path.relative_to(folder), content)
        rules = copy / project.rules.name if project.rules.is_file() else copy
        try:
            yield replace(project, root=copy, rules=rules if rules.exists() else copy)
        except DicebookError as error:
            error.problems = [
                found._replace(
                    place=place._replace(file=place.file.replace(f"{copy}/", f"{revision}:"))
                )
                if (place := found.place)
                else found
                for found in error.problems
            ]
            raise
