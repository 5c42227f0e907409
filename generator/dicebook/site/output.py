"""Folders that we fill. Only files that we wrote are ever replaced or removed."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from dicebook import files
from dicebook.problems import DicebookError, Place, problem
from dicebook.site import answer_files, swapping
from dicebook.site.assets import ASSETS, STYLES
from dicebook.site.pages import is_page

_MANIFEST = ".dicebook-files"
# A site has the first. One that plain MkDocs was stopped in the middle of has the second.
_SIGNS_OF_A_SITE = ("sitemap.xml", STYLES[0])


def fill(folder: Path, contents: Mapping[str, bytes | Path]) -> None:
    """Make `folder` hold these files, in place of those from the last time."""
    manifest = folder / _MANIFEST
    with files.on_disk(folder, "write"):
        ours = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
        for name in (_MANIFEST, *ours, *contents):
            files.require_inside(folder / name, folder)
        for name, content in contents.items():
            path = folder / name
            if name not in ours and path.exists() and path.read_bytes() != _bytes(content):
                cause = "this file would be overwritten, and Dicebook did not write it"
                raise problem(cause, "move it, or choose another folder", Place(files.shown(path)))
        files.write(manifest, "\n".join(sorted({*ours, *contents})).encode())
        for name, content in contents.items():
            files.write(folder / name, _bytes(content))
        for name in ours - set(contents):
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # unless something else is in it
                (folder / name).parent.rmdir()
        files.write(manifest, "\n".join(sorted(contents)).encode())


def _bytes(content: bytes | Path) -> bytes:
    return content.read_bytes() if isinstance(content, Path) else content


def require_apart(folder: Path, docs: Path) -> None:
    if folder.resolve().is_relative_to(docs) or docs.is_relative_to(folder.resolve()):
        cause = "this folder overlaps the docs folder"
        raise problem(cause, "choose one beside it", Place(files.shown(folder)))


def deliver(
    root: Path, docs: Path, built: Path, site: Path, contents: Mapping[str, bytes | Path]
) -> None:
    """Replace the last site with a finished one, and leave its Markdown in `build/`."""
    require_apart(root / "build", docs)
    with ExitStack() as held, files.on_disk(site, "write"):
        with suppress(OSError, DicebookError):  # with no cache, builds cannot take turns
            files.require_inside(root / ".cache" / "dicebook", root)
            held.enter_context(FileLock(root / ".cache" / "dicebook" / "publishing.lock"))
        is_empty = not site.is_dir() or all(path.name[0] == "." for path in site.iterdir())
        if not is_empty and not any((site / sign).exists() for sign in _SIGNS_OF_A_SITE):
            cause = "this folder is not a built site, and building here would empty it"
            raise problem(cause, "choose a new or empty folder", Place(files.shown(site)))
        swapping.replace(site.resolve(), built)
        pages = {n: text for n, text in contents.items() if is_page(n) and "/." not in f"/{n}"}
        answers = [name for name in contents if name.startswith(answer_files.FOLDER)]
        assets = {name: contents[name] for name in (*ASSETS, *answers)}
        fill(root / "build", pages | assets)
