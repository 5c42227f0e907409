"""What a book's look adds to its pages: its colours to all, its cover and PDF to the first."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dicebook import files
from dicebook.books.inputs import path_of
from dicebook.language.library import Book
from dicebook.pages import links
from dicebook.pages.page import FRONT_PAGES, Page, is_page
from dicebook.problems import Problem, Problems, suggest
from dicebook.render import escaping
from dicebook.render.renderer import Renderer
from dicebook.site.finishing.download_link import (
    DownloadLink,
    Published,
    download_link,
    has_pdf_extra,
)
from dicebook.site.sources import Sources
from dicebook.site.templating import macros
from dicebook.values.colours import palette_of
from dicebook.values.labels import as_title
from dicebook.values.look import Cover


class BookTheme(NamedTuple):
    """The HTML of one book's colours, cover and download link, ready to add to its pages.

    `title` heads the cover of a front page that has no heading.
    """

    style: str = ""
    front_page: str = ""
    cover: str = ""
    title: str = ""
    download: DownloadLink = DownloadLink()

    def applied(self, text: str, page: str) -> str:
        if page == self.download.page:
            text = _under_heading(text, self.download.text, "")
        if page == self.front_page:
            text = _under_heading(text, self.cover, f"# {self.title}")
        return f"{text.rstrip()}\n\n{self.style}\n" if self.style else text


def _under_heading(text: str, added: str, spare_heading: str) -> str:
    """Add text below the top heading, which stays first: a host takes the page's title from it."""
    page = Page.of(text)
    if page.top_heading:
        end = page.top_heading.end
        rest = text[end:].lstrip("\n")
        return f"{text[:end]}\n\n{added}\n\n{rest}"
    end = len(page.front_matter)
    opening = f"{text[:end].rstrip()}\n\n{spare_heading}".lstrip()
    return f"{opening}\n\n{added}\n\n{text[end:]}"


def book_themes(
    sources: Sources,
    published: Published,
    cache: files.Cache,
    read: Callable[[], Sequence[Book]],
    problems: Problems,
) -> dict[str, BookTheme]:
    """Each book's theme, by its folder. They are cached, so an unchanged build reads no book."""
    config = filter(None, [sources.project.config])  # its nav may say which page is a book's first
    made_from = [list(sources.files), published.pages, has_pdf_extra()]
    key = files.digest(config, sources.digest + ascii(made_from))
    match cache.load("book-themes"):
        case [stored_key, dict(stored)] if stored_key == key:
            return {folder: _restored(*texts) for folder, texts in stored.items()}
    renderer, found, made = Renderer(sources.project.templates), Problems(), {}
    for book in read():
        link = download_link(book, sources, published, renderer, found)
        link = link._replace(text=as_raw_html(link.text))
        made[book.folder] = _theme_of(book, sources, renderer, found)._replace(download=link)
    if not found and not sources.has_changed():  # what is stored would not repeat a warning
        cache.store("book-themes", [key, made])
    problems += found
    return made


def _restored(style: str, page: str, cover: str, title: str, download: list[str]) -> BookTheme:
    return BookTheme(style, page, cover, title, DownloadLink(*download))


def _theme_of(book: Book, sources: Sources, renderer: Renderer, problems: Problems) -> BookTheme:
    accent, cover = book.look.accent, book.look.cover
    style = renderer.report("accent", "page", palette=palette_of(accent)) if accent else ""
    if not cover:
        return BookTheme(style)
    page = _front_page(book, sources)
    if not page:
        cause, hint = "this book has no front page to put its cover on", "add an index.md to it"
        problems.append(Problem(cause, hint, cover.key.place(), "warning"))
        return BookTheme(style)
    picture = _picture(cover, book, sources, problems)
    address = links.address(picture, page) if picture else ""
    text = renderer.report("cover", "page", cover=cover, picture=address)
    title = escaping.markdown(book.title or as_title(book.identifier))
    return BookTheme(style, page, as_raw_html(text), _in_ascii(title))


def as_raw_html(text: str) -> str:
    """A blank line would end the HTML for some readers of Markdown."""
    unbroken = re.sub(r"\n\s*\n", "\n", escaping.printable(text))
    return _in_ascii(macros.inert(unbroken))


def _in_ascii(html: str) -> str:
    """A page that we do not render keeps its own encoding, which may lack some characters."""
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _front_page(book: Book, sources: Sources) -> str | None:
    """The index page nearest to the top of the book, or the only page of another tool's book."""
    own = [n for n in sources.files if is_page(n) and str(sources.book_of(n)) == book.folder]
    if len(own) == 1 and book.dialect.written_for:
        return own[0]
    pages = [name for name in own if PurePosixPath(name).stem.lower() in FRONT_PAGES]
    return min(pages, key=lambda name: (name.count("/"), name.lower()), default=None)


def _picture(cover: Cover, book: Book, sources: Sources, problems: Problems) -> str | None:
    """The cover's own picture, by its path under the docs folder."""
    if not cover.picture:
        return None
    path = path_of(cover.picture, Path(book.folder))
    name = sources.name_of(path)
    if name in sources.files:
        return name
    hint = suggest(name, sources.files, "name a picture of this site, from the rule file's folder")
    cause = f"there is no {cover.picture} for the cover"
    problems.append(Problem(cause, hint, cover.picture.place(), "warning"))
    return None
