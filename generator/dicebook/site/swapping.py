"""Putting a new folder in the place of an old one, so that a crash leaves one or the other."""

from __future__ import annotations

import ctypes
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

_CURRENT_FOLDER, _EXCHANGE = -100, 2  # AT_FDCWD; RENAME_EXCHANGE, which macOS calls RENAME_SWAP


def replace(folder: Path, built: Path) -> None:
    """Give `folder` what `built` holds. Its hidden files, such as `.git`, stay."""
    new, old = (folder.with_name(f".{folder.name}.dicebook-{age}") for age in ("new", "old"))
    if old.is_dir() and not folder.exists():  # the last run died between its two renames
        old.rename(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if os.path.ismount(folder) or not os.access(folder.parent, os.W_OK):
        _replace_inside(folder, built)
        return
    try:
        _remove(new, old)
        shutil.move(built, new)
        shutil.copymode(folder, new)
        for path in folder.iterdir():
            if path.name.startswith(".") and not (new / path.name).exists():
                _share(path, new / path.name)
        try:
            if not _exchanged(folder, new):
                folder.rename(old)
        except OSError:  # it is in use, or is mounted from the same disk
            _replace_inside(folder, new)
    finally:
        if not folder.exists():
            new.rename(folder)
        _remove(new, old)


def _exchanged(one: Path, other: Path) -> bool:
    """Swap two folders in one step, where the system can. Python has no call for it."""
    first, second = os.fsencode(one), os.fsencode(other)
    with suppress(AttributeError, OSError):
        if sys.platform == "linux":
            swap = ctypes.CDLL(None).renameat2
            return not swap(_CURRENT_FOLDER, first, _CURRENT_FOLDER, second, _EXCHANGE)
        if sys.platform == "darwin":
            return not ctypes.CDLL(None).renamex_np(first, second, _EXCHANGE)
    return False


def _share(path: Path, copy: Path) -> None:
    """Copied and not moved, so that the old folder is whole for as long as it stands."""
    if path.is_dir() and not path.is_symlink():
        shutil.copytree(path, copy, symlinks=True, copy_function=_link_or_copy)
    else:
        shutil.copy2(path, copy, follow_symlinks=False)


def _link_or_copy(source: str, copy: str) -> None:
    try:
        os.link(source, copy)
    except OSError:
        shutil.copy2(source, copy)


def _replace_inside(folder: Path, built: Path) -> None:
    """For a folder that cannot be renamed. The sitemap, which marks it as a site, is never gone."""
    shutil.copyfile(built / "sitemap.xml", folder / "sitemap.xml")
    _remove(*(p for p in folder.iterdir() if p.name[0] != "." and p.name != "sitemap.xml"))
    for path in built.iterdir():
        if not (folder / path.name).exists():
            shutil.move(path, folder / path.name)


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
