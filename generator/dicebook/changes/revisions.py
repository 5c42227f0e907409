"""A project's rules as they were at a git revision."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from dicebook import files
from dicebook.books.project import Project, is_rule_file
from dicebook.problems import DicebookError, problem

_NO_HISTORY = "commit your rules first, or compare with --set NAME=VALUE or --variant NAME"


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True)
    except OSError:
        raise problem("git is not installed", _NO_HISTORY) from None
    return None if done.returncode else done.stdout


@contextmanager
def at_revision(project: Project, revision: str) -> Iterator[Project]:
    """The project with its rule files and sheets copied out of history, to a scratch folder."""
    folder = project.pages
    if _git(folder, "rev-parse", "--git-dir") is None:
        raise problem(f"{files.shown(folder)} is not in a git repository", _NO_HISTORY)
    tree = _git(
        folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    )
    if tree is None:
        hint = _NO_HISTORY if revision == "HEAD" else "name a commit, a tag, a branch or a post"
        raise problem(f'there is no revision or post called "{revision}"', hint)
    listing = _git(folder, "ls-tree", "-r", "-z", tree.decode().strip()) or b""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / folder.name
        copy.mkdir(exist_ok=True)
        for entry in filter(None, listing.decode(errors="surrogateescape").split("\0")):
            details, _, name = entry.partition("\t")
            mode, _, blob = details.split()
            is_rules = is_rule_file(Path(name)) or folder / name == project.rules
            if mode.startswith("100") and (is_rules or files.is_sheet(Path(name))):
                files.require_inside(copy / name, copy)
                files.write(copy / name, _git(folder, "cat-file", "blob", blob) or b"")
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
