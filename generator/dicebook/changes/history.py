"""What a file held at a git revision, through renames, symbolic links and submodules."""

from __future__ import annotations

import io
import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from dicebook import files
from dicebook.problems import problem

_NO_HISTORY = "commit your rules first, or compare with --set NAME=VALUE or --variant NAME"


class Version(NamedTuple):
    """Where a file was, and what it held."""

    path: Path
    content: bytes


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments], input=given, capture_output=True
        )
    except OSError:
        raise problem("git is not installed", _NO_HISTORY) from None
    return None if done.returncode else done.stdout


def _line(folder: Path, *arguments: str) -> str:
    return os.fsdecode(_git(folder, *arguments) or b"").rstrip("\r\n")


def _fields(folder: Path, *arguments: str) -> list[str]:
    return os.fsdecode(_git(folder, *arguments) or b"").split("\0")[:-1]


def _top_of(folder: Path) -> Path | None:
    top = _line(folder, "rev-parse", "--show-toplevel")
    return Path(top) if top else None


def _commit(top: Path, revision: str) -> str:
    return _line(
        top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    )


class _Repository:
    """One repository, at one commit."""

    def __init__(self, top: Path, commit: str) -> None:
        self.top, self.commit = top, commit

    def version_at(self, path: Path) -> Version | None:
        return self.versions_at([path]).get(path)

    def versions_at(self, paths: Iterable[Path]) -> dict[Path, Version]:
        """Those of the files that there were, in one run of git."""
        asked = [p for p in paths if p.is_relative_to(self.top) and "\n" not in str(p)]
        names = (f"{self.commit}:{path.relative_to(self.top).as_posix()}\n" for path in asked)
        options = "--batch", "--follow-symlinks"
        answer = _git(self.top, "cat-file", *options, given=os.fsencode("".join(names)))
        found, stream = {}, io.BytesIO(answer or b"")
        for path in asked:
            # Every answer but "missing" ends in the size of what follows it, and then a line end.
            *kind, size = stream.readline().split() or [b""]
            content = stream.read(int(size) + 1)[:-1] if size.isdigit() else b""
            if kind[1:] == [b"blob"]:
                found[path] = Version(path, content)
        return found

    def names_under(self, folder: Path) -> list[Path]:
        where = folder.relative_to(self.top).as_posix()
        listed = _fields(
            self.top,
            "--literal-pathspecs",
            "ls-tree",
            "-r",
            "-z",
            "--name-only",
            self.commit,
            "--",
            where,
        )
        return [self.top / name for name in listed]

    def former_path(self, path: Path) -> Path | None:
        """Where a file that is new to its place has come from."""
        renamed, deleted = self._moves
        if path in renamed:
            return renamed[path]
        # Git sees no rename if the move is not staged, or if the file has changed much since.
        shared = {old: _shared_ending(old, path) for old in deleted}
        best = [old for old, count in shared.items() if count == max(shared.values()) > 0]
        is_moved = len(best) == 1 and (shared[best[0]] > 1 or not best[0].parent.exists())
        return best[0] if is_moved else None

    @cached_property
    def _moves(self) -> tuple[dict[Path, Path], list[Path]]:
        """Each renamed file's old path, by its new one; and the files that have gone."""
        options = "--find-renames", "--name-status", "-z", "--diff-filter=RD"
        fields = iter(_fields(self.top, "diff", *options, self.commit, "--"))
        renamed, deleted = {}, []
        for status in fields:
            old = self.top / next(fields)
            if status == "D":
                deleted.append(old)
            else:
                renamed[self.top / next(fields)] = old
        return renamed, deleted


def _shared_ending(first: Path, second: Path) -> int:
    """How many parts two paths end in alike."""
    pairs = zip(reversed(first.parts), reversed(second.parts), strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(first.parts))


class History:
    """The files around `folder`, as they were at a revision of the repository that it is in."""

    def __init__(self, folder: Path, revision: str) -> None:
        top = _top_of(folder)
        if top is None:
            raise problem(f"{files.shown(folder)} is not in a git repository", _NO_HISTORY)
        self._revision = revision
        self._repositories: dict[Path, _Repository | None] = {}
        commit = _commit(top, revision) or self._commit_of_submodule(top)
        if not commit:
            hint = _NO_HISTORY if revision == "HEAD" else "name a commit, a tag, a branch or a post"
            raise problem(f'there is no revision or post called "{revision}"', hint)
        self._main = self._repositories[top] = _Repository(top, commit)

    def version_at(self, path: Path) -> Version | None:
        return self._main.version_at(path)

    def versions_at(self, paths: Iterable[Path]) -> dict[Path, Version]:
        return self._main.versions_at(paths)

    def version_of(self, path: Path) -> Version | None:
        """What one of today's files was, wherever it was."""
        if found := self._main.version_at(path):
            return found
        real = path.resolve()
        repository = self._repository_of(real.parent)
        if repository is None:
            return None
        former = repository.former_path
        places = (real, former(real), former(path) if path.is_relative_to(repository.top) else None)
        return next(filter(None, (repository.version_at(old) for old in places if old)), None)

    def files_under(self, folder: Path, today: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
        """Each file that a folder held: where it would be today, and where it was."""
        former = folder
        if not self._main.names_under(folder):
            former = self._former_folder(folder, today) or folder
        for old in self._main.names_under(former):
            yield folder / old.relative_to(former), old

    def _former_folder(self, folder: Path, today: Sequence[Path]) -> Path | None:
        """A folder that has moved is known by a file that moved with it."""
        for path in today:
            old, depth = self._main.former_path(path), len(path.relative_to(folder).parts)
            if old and _shared_ending(old, path) >= depth:
                return old.parents[depth - 1]
        return None

    def _repository_of(self, folder: Path) -> _Repository | None:
        top = _top_of(folder)
        if top and top not in self._repositories:
            commit = self._commit_of_submodule(top) or _commit(top, self._revision)
            self._repositories[top] = _Repository(top, commit) if commit else None
        return self._repositories[top] if top else None

    def _commit_of_submodule(self, top: Path) -> str:
        """The commit that the repository around this one had it at."""
        outer = self._repository_of(top.parent) if top.parent != top else None
        if outer is None:
            return ""
        where = (outer.former_path(top) or top).relative_to(outer.top).as_posix()
        return _line(outer.top, "rev-parse", "--verify", "--quiet", f"{outer.commit}:{where}")
