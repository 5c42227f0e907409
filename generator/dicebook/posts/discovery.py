"""The posts in the files and folders that a command was given."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from dicebook import files, limits
from dicebook.files import TextFile
from dicebook.language.scope import Scope
from dicebook.problems import Place, Problem, Problems
from dicebook.progress import track

_SUFFIXES = {".md", ".markdown", ".mdown", ".mkd", ".qmd", ".html", ".htm", ".xhtml"}


def posts(paths: Sequence[Path], problems: Problems) -> Iterator[TextFile]:
    """Each post once, however many links lead to it. Files named outright may be of any type."""
    found: dict[str, Path] = {}
    for given in paths:
        if not given.exists():
            hint = "name a post, or a folder of posts"
            problems.append(Problem("there is no such file or folder", hint, Place(str(given))))
        for path in _under(given) if given.is_dir() else [given] * given.exists():
            found.setdefault(os.path.realpath(path), path)
    for path in track(list(found.values()), "Reading posts"):
        post = None
        with problems.collect():
            post = files.read(path, limits.POST_FILE)
        if post:
            yield post


def _under(folder: Path) -> list[Path]:
    """A built copy of a blog holds its markers too, and is not the author's writing."""
    paths = list(files.walk(folder))
    maps = (path.parent for path in paths if path.name == "sitemap.xml")
    built = [site for site in maps if site != folder and site.name in ("site", "public")]
    return [
        path
        for path in paths
        if path.suffix.lower() in _SUFFIXES
        and "_site" not in path.parts[len(folder.parts) :]
        and not any(map(path.is_relative_to, built))
        and path.is_file()
    ]


def scope_of(path: Path, scope: Scope) -> Scope:
    """A page or a post sees the book whose folder it is in."""
    name = os.path.abspath(path)  # noqa: PTH100 - a link counts where it stands
    around = [book for book in scope.library.books if name.startswith(f"{book.folder}{os.sep}")]
    return scope.inside(max(around, key=lambda book: len(book.folder), default=None))
