"""Folders that we fill. Only files that we wrote are ever replaced or removed."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from dicebook import files
from dicebook.problems import Place, problem

_MANIFEST = ".dicebook-files"


def fill(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Make `folder` hold these files, in place of those from the last time."""
    manifest = folder / _MANIFEST
    with files.on_disk(folder, "write"):
        ours = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
        for name in (_MANIFEST, *ours, *contents):
            files.require_inside(folder / name, folder)
        for name, content in contents.items():
            path = folder / name
            if name not in ours and path.exists() and path.read_bytes() != content:
                cause = "this file would be overwritten, and Dicebook did not write it"
                raise problem(cause, "move it, or choose another folder", Place(files.shown(path)))
        files.write(manifest, "\n".join(sorted({*ours, *contents})).encode())
        for name, content in contents.items():
            files.write(folder / name, content)
        for name in ours - set(contents):
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # unless something else is in it
                (folder / name).parent.rmdir()
        files.write(manifest, "\n".join(sorted(contents)).encode())


def publish(built: Path, site: Path) -> None:
    """Replace the last site with a finished one. Hidden files stay, as they do under MkDocs."""
    with files.on_disk(site, "write"):
        site.mkdir(parents=True, exist_ok=True)
        old = [path for path in site.iterdir() if not path.name.startswith(".")]
        if old and not (site / "sitemap.xml").exists():
            cause = "this folder is not a built site, and building here would empty it"
            raise problem(cause, "choose a new or empty folder", Place(files.shown(site)))
        for path in old:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        for path in built.iterdir():
            shutil.move(path, site / path.name)
