"""Whether Dicebook may replace a file or a folder. Every command that writes asks here.

A file may be replaced or removed only if we wrote it and nobody has edited it since. A folder that
we fill has a hidden manifest, with the checksum of each file that we left there. A PDF stands
alone, so it carries its own checksum.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from dicebook import files, limits
from dicebook.problems import DicebookError, Place, Problem, Problems, problem

# The first manifests of `build/` and `render` had no checksums.
_MANIFEST_LINE = re.compile(r"^(?:(?P<checksum>[0-9a-f]{16}) )?(?P<name>[^\0\r\n]+)", re.MULTILINE)
BACKUPS = ".dicebook-backup"
_SITE_MANIFEST = ".dicebook-site"
# Every page of a site that we build loads this, under either host.
_OUR_STYLESHEET = b"assets/dicebook/dicebook.css"
_PDF_SIGNATURE = re.compile(rb"%dicebook ([0-9a-f]{16})\n(?=startxref)")
_NOT_OURS = "Dicebook did not write it"
_EDITED = "it has been edited since Dicebook wrote it"
_MOVE_IT = "move or delete it, or choose another folder"


def may_replace(path: Path, is_ours: Callable[[bytes], bool] = lambda content: False) -> bool:
    """True if nothing is there, or a file whose content `is_ours`. We write no links or folders."""
    with files.on_disk(path, "read"):
        if not os.path.lexists(path):
            return True
        return path.is_file() and not path.is_symlink() and is_ours(path.read_bytes())


def require_unchanged(path: Path, as_read: bytes | None) -> None:
    """A post may be replaced only while it is as we read it. None is a file that was not there."""
    now = None
    with files.on_disk(path, "read"), suppress(FileNotFoundError):
        now = path.read_bytes()
    if now != as_read:
        cause = "this file was saved while Dicebook was working, so it was left as it is"
        raise problem(cause, "run the command again", Place(files.shown(path)))


def signed_pdf(pdf: bytes) -> bytes:
    """The PDF with its checksum in a comment. That follows every object, so no offset moves."""
    body, keyword, end = pdf.rpartition(b"startxref")
    return body + f"%dicebook {_checksum(pdf)}\n".encode() + keyword + end


def require_pdf_replaceable(path: Path, is_named: bool) -> None:
    """A PDF that `is_named` with -o is one that the author gives up. Any other must be ours."""
    place = Place(files.shown(path))
    if path.is_dir():
        raise problem("this is a folder", f"name a file: -o {path / 'book.pdf'}", place)
    # A slip of the shell's completion must not cost the author a page.
    if path.exists() and path.suffix.lower() != ".pdf":
        hint = "give a name that ends in .pdf"
        raise problem("this is not a PDF, so it is not replaced", hint, place)
    if not is_named and not may_replace(path, _is_signed):
        hint = f"name another file with -o; or, to replace it, say -o {path}"
        raise DicebookError([_in_the_way(path, f"{_NOT_OURS}, or it has been edited", hint)])


def require_cover_replaceable(path: Path) -> None:
    """A cover's name is one that we choose, so the author has not given that file up."""
    if not may_replace(path, _is_signed):
        hint = "move it, or name another file with -o"
        raise DicebookError([_in_the_way(path, f"{_NOT_OURS}, or it has been edited", hint)])


def _is_signed(pdf: bytes) -> bool:
    signature = _PDF_SIGNATURE.search(pdf)
    if signature is None:
        return False
    unsigned = pdf[: signature.start()] + pdf[signature.end() :]
    return signature[1].decode() == _checksum(unsigned)


class SharedFolder:
    """A folder that we fill, and that may hold the author's own files too.

    Making one checks that nothing is in the way of the `contents`; `fill` then writes them. Each
    command has a `manifest` of its own, so several may share a folder.
    """

    def __init__(self, folder: Path, manifest: str, contents: Mapping[str, bytes | Path]) -> None:
        if folder.exists() and not folder.is_dir():
            raise problem("this is not a folder", "name a folder", Place(files.shown(folder)))
        self._folder, self._manifest, self._contents = folder, folder / manifest, contents
        self._old = _read_manifest(self._manifest)
        self._new = {(name, _checksum(_bytes(content))) for name, content in contents.items()}
        self._stale: list[str] = []
        self._unverified: list[str] = []
        self._notes = Problems()
        self._survey()

    def _survey(self) -> None:
        # A file is known by its content alone, as a disk may ignore the case of its name.
        known = {checksum for _, checksum in self._old | self._new}
        listed = {name for name, _ in self._old}
        for name in sorted({*listed, *self._contents}):
            path, is_wanted = self._folder / name, name in self._contents
            files.require_inside(path.parent, self._folder)
            is_ours = may_replace(path, lambda content: _checksum(content) in known)
            if not is_ours and (name, "") in self._old and path.is_file():
                self._unverified.append(name)
                is_ours = True
            if is_ours and not is_wanted:
                self._stale.append(name)
            elif not is_ours and is_wanted:
                self._notes.append(_in_the_way(path, _EDITED if name in listed else _NOT_OURS))
            elif not is_ours:
                cause = "this is no longer written, but it has been edited, so it stays"
                self._notes.append(Problem(cause, "", Place(files.shown(path)), "note"))
        self._notes.raise_errors()

    def fill(self) -> Problems:
        """Replace what we wrote last time. What is returned are only notes."""
        with files.on_disk(self._folder, "write"):
            self._back_up_unverified()
            _write_manifest(self._manifest, self._old | self._new)  # so a cut run can be finished
            # Removing comes first: where case is ignored, Combat.md and combat.md are one file.
            for name in self._stale:
                self._remove(name)
            for name, content in self._contents.items():
                files.write(self._folder / name, _bytes(content))
            _write_manifest(self._manifest, self._new)
        return self._notes

    def _back_up_unverified(self) -> None:
        """With no checksum, an edit cannot be told from what an earlier version wrote."""
        backups = self._folder / BACKUPS
        for name in self._unverified:
            files.require_inside(backups / name, self._folder)
            files.write(backups / name, (self._folder / name).read_bytes())
        if self._unverified:
            cause = "these are the files that an earlier Dicebook wrote, in case you edited any"
            hint = "delete this folder if you did not"
            self._notes.append(Problem(cause, hint, Place(files.shown(backups)), "note"))

    def _remove(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # something else is in it
            for parent in Path(name).parents[:-1]:
                (self._folder / parent).rmdir()


def claim_site(site: Path, built: Path, is_configured: bool) -> Problems:
    """Check that a finished site, in `built`, may take the place of the folder `site`.

    The configured `site_dir` is the site's, as under MkDocs. Any other folder must be empty or a
    site of ours, and what the author has added to it is copied into `built`, with a note.
    """
    old, new = _visible_files(site), _visible_files(built)
    listed = {name for name, _ in _read_manifest(site / _SITE_MANIFEST)}
    is_ours = bool(listed) or any(_is_our_page(site / name) for name in ("404.html", "index.html"))
    # A site that plain MkDocs was stopped in the middle of has our stylesheet, and no sitemap yet.
    is_a_site = not old.isdisjoint(["sitemap.xml", _OUR_STYLESHEET.decode()])
    if old and not (is_ours or (is_configured and is_a_site)):
        cause = "this folder is not a site that Dicebook built, and building here would empty it"
        raise problem(cause, "choose a new or empty folder", Place(files.shown(site)))
    if is_configured:
        return Problems()
    if not listed:  # an earlier version built it, or plain MkDocs did
        listed = {name for name in old if name in new or name.startswith("assets/")}
    theirs = sorted(name for name in old - listed if not _is_our_page(site / name))
    Problems(_in_the_way(site / name, _NOT_OURS) for name in theirs if name in new).raise_errors()
    _write_manifest(built / _SITE_MANIFEST, [(name, "") for name in new])
    return _carried_over(theirs, site, built)


def _carried_over(names: list[str], site: Path, built: Path) -> Problems:
    if not names:
        return Problems()
    for name in names:
        (built / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(site / name, built / name, follow_symlinks=False)
    others = f" (and {len(names) - 1} more)" if len(names) > 1 else ""
    cause = f"this file{others} stays in the site, as {_NOT_OURS}"
    hint = "to make it part of the site, move it into the docs folder"
    return Problems([Problem(cause, hint, Place(files.shown(site / names[0])), "note")])


def _visible_files(folder: Path) -> set[str]:
    """Every file and link, but for what is hidden at the top, which no build touches."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        if Path(parent) == folder:
            folders[:] = [name for name in folders if not name.startswith(".")]
            names = [name for name in names if not name.startswith(".")]
        found += [Path(parent, name) for name in names]
        found += [Path(parent, name) for name in folders if Path(parent, name).is_symlink()]
    return {path.relative_to(folder).as_posix() for path in found}


def _is_our_page(path: Path) -> bool:
    return path.suffix == ".html" and path.is_file() and _OUR_STYLESHEET in path.read_bytes()


def _in_the_way(path: Path, reason: str, hint: str = _MOVE_IT) -> Problem:
    return Problem(f"this file would be overwritten, and {reason}", hint, Place(files.shown(path)))


def _read_manifest(path: Path) -> set[tuple[str, str]]:
    """Each file's name and checksum. A line that leads out of the folder is passed over."""
    files.require_inside(path, path.parent)
    if not path.exists():
        return set()
    text = files.read_bytes(path, limits.POST_FILE).decode(errors="surrogateescape")
    entries = ((line["name"], line["checksum"] or "") for line in _MANIFEST_LINE.finditer(text))
    return {entry for entry in entries if files.is_inside(path.parent / entry[0], path.parent)}


def _write_manifest(path: Path, entries: Collection[tuple[str, str]]) -> None:
    lines = (
        f"{checksum} {name}\n" if checksum else f"{name}\n" for name, checksum in sorted(entries)
    )
    files.write(path, "".join(lines).encode(errors="surrogateescape"))


def _checksum(content: bytes) -> str:
    """Git may change a file's line ends, and that is no edit."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _bytes(content: bytes | Path) -> bytes:
    if isinstance(content, bytes):
        return content
    with files.on_disk(content, "read"):
        return content.read_bytes()
