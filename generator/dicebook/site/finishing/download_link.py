"""The link to a book's PDF: what the file is called, and which page offers it."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from dicebook import files
from dicebook.books import site_config
from dicebook.language.library import Book
from dicebook.pages import links
from dicebook.pages.page import FRONT_PAGES
from dicebook.problems import Problem, Problems
from dicebook.render import escaping
from dicebook.render.renderer import Renderer
from dicebook.site.sources import BuildOptions, Sources


class DownloadLink(NamedTuple):
    """The link, as `text`, from a `page` to a PDF `file`. Both are paths under the docs folder."""

    file: str = ""
    page: str = ""
    text: str = ""


class Offer(NamedTuple):
    """A book whose PDF is linked to, and its rules' digest, unless they have just changed.

    With an `embed`, it is the PNG of that definition instead, under the build's `options`.
    """

    folder: Path
    digest: str
    embed: str = ""
    options: BuildOptions = BuildOptions()


class Published(NamedTuple):
    """A site's published pages, and the test of whether it would publish some other file."""

    pages: Sequence[str]
    allows: Callable[[str], bool]


def has_pdf_extra() -> bool:
    return all(map(find_spec, ("typst", "pypdf")))


def download_link(
    book: Book, sources: Sources, published: Published, renderer: Renderer, problems: Problems
) -> DownloadLink:
    """The link to a book's PDF. It is empty unless the book asks, and has a published page."""
    folder, key = Path(book.folder), book.look.pdf.download
    if not key or (book.look.pdf.is_optional and not has_pdf_extra()):
        return DownloadLink()
    own = [name for name in published.pages if sources.book_of(name) == folder]
    if not own:
        return DownloadLink()
    file = _file_name(book, sources.docs)
    if taken := next((name for name in sources.files if name.lower() == file.lower()), None):
        cause = f"the PDF to download would replace your own {taken}"
        problems.append(Problem(cause, "rename or remove that file", key.place()))
        return DownloadLink()
    if not published.allows(file):
        cause = f"mkdocs.yml leaves {file} out of the site"
        hint = f"add !/{file} to its exclude_docs"
        problems.append(Problem(cause, hint, key.place(), "warning"))
        return DownloadLink()
    page = first_page(own, posixpath.dirname(file), sources.project.config)
    address, label = links.address(file, page), book.locale.word("Download the PDF")
    return DownloadLink(
        file, page, renderer.report("download", "page", address=address, label=label)
    )


def offers(by_book: Mapping[str, DownloadLink], sources: Sources) -> dict[str, Offer]:
    """By the path of each PDF that is linked to."""
    folders = {link.file: Path(book) for book, link in by_book.items() if link.file}
    digests = {} if not folders or sources.has_changed() else sources.digests
    return {name: Offer(folder, digests.get(folder, "")) for name, folder in folders.items()}


def _file_name(book: Book, docs: Path) -> str:
    """A book that is the whole site would be called docs, which tells a reader nothing."""
    folder = Path(book.folder)
    if docs in folder.parents:
        return f"{folder.relative_to(docs).as_posix()}/{book.name}.pdf"
    stem = escaping.slug(book.title) or "book"
    return f"{stem}-1.pdf" if files.is_reserved_name(stem) else f"{stem}.pdf"


def first_page(pages: list[str], folder: str, config: Path | None) -> str:
    """The index page of the book's folder, or else the first in the site's `nav`, or by name."""
    listed = list(_listed(site_config.read(config).get("nav"))) if config else []

    def order(name: str) -> tuple[bool, int, int, bool, str]:
        stem = posixpath.splitext(posixpath.basename(name))[0]
        is_index = stem.lower() in FRONT_PAGES
        is_front = is_index and posixpath.dirname(name) == folder
        place = listed.index(name) if name in listed else len(listed)
        return not is_front, place, name.count("/"), not is_index, name.lower()

    return min(pages, key=order)


def _listed(nav: object) -> Iterator[str]:
    if isinstance(nav, str):
        yield posixpath.normpath(nav)
    elif isinstance(nav, list | Mapping):
        for entry in nav.values() if isinstance(nav, Mapping) else nav:
            yield from _listed(entry)
