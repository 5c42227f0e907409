"""A whole book as a PDF: its cover, contents, chapters and index."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dicebook import files
from dicebook.books.inputs import path_of
from dicebook.pages import html as elements
from dicebook.printing.content.volume import Volume
from dicebook.printing.typesetting import batches, styling
from dicebook.printing.typesetting.layout import LayoutTemplate, Printed
from dicebook.printing.typesetting.typesetter import Typesetter, typesetter
from dicebook.printing.typst_code import Data, TypstCode, joined
from dicebook.printing.writing import contents
from dicebook.printing.writing.chapters import Chapters
from dicebook.printing.writing.document_state import DocumentState
from dicebook.problems import DicebookError, Place, Problem, Problems, Source, distinct, problem
from dicebook.progress import Stage
from dicebook.render.renderer import Renderer
from dicebook.site.arranging import outline
from dicebook.site.arranging.outline import Branch
from dicebook.values.look import Cover


@dataclass(frozen=True)
class BookJob:
    """A book that is written as Typst code, and the typesetter to set it with."""

    typesetter: Typesetter
    document: DocumentState
    variables: dict[str, Data]
    chapters: list[TypstCode]
    contents: Data
    index: Data

    @property
    def warnings(self) -> Problems:
        return Problems(distinct(self.document.omissions.problems))

    def whole(self, layout: LayoutTemplate) -> bytes:
        parts = {"body": joined(self.chapters), "contents": self.contents, "index": self.index}
        return layout.pdf(self.variables | parts)

    def in_batches(self, layout: LayoutTemplate) -> list[batches.TypesetBatch]:
        def typeset(own: Mapping[str, Data], labels: Sequence[str]) -> batches.TypesetBatch:
            return layout.batch({**self.variables, **own}, labels)

        return batches.typeset_all(self.chapters, self.contents, self.index, typeset)


def book_pdf(volume: Volume, paper: str | None = None, columns: int | None = None) -> Printed:
    """`paper` and `columns` are the book's own, unless they are given."""
    with book_job(volume, paper, columns) as job:
        layout = LayoutTemplate("book", volume.project, job.typesetter, job.document)
        if batches.are_needed(job.chapters):
            from dicebook.printing.typesetting import binding  # few books are this long

            pdf = binding.as_bytes(binding.merged(job.in_batches(layout), volume.language))
        else:
            pdf = job.whole(layout)
    return Printed(pdf, job.warnings)


@contextmanager
def book_job(volume: Volume, paper: str | None, columns: int | None) -> Iterator[BookJob]:
    book, omissions = volume.book, volume.omissions()
    paper, columns = book.look.pdf.page(paper, columns)
    markdown = volume.markdown(omissions)
    root = _outline(volume, markdown)
    pages = volume.trees({name: markdown[name] for name in root.pages()}, omissions)
    document = DocumentState(volume, pages, omissions)
    chapters = Chapters(pages, markdown, set(volume.site.entries.values()), document)
    written = chapters.written(root, book)
    index = document.index.by_letter()
    headings = list(chapters.lines)
    if index:
        headings.append(contents.ContentsLine(book.locale.word("Index"), "index", depth=1, level=1))
    lines = contents.as_data(contents.listed(headings))
    cover = _cover(volume, document)
    with Stage("Typesetting"), typesetter(volume.project.root) as typst:
        variables = styling.variables(volume, typst, paper, columns) | cover
        on_cover = f"{variables['title']}{cover['subtitle']}{cover['byline']}"
        styling.warn_of_missing_letters([*pages.items(), ("", on_cover)], typst, omissions)
        yield BookJob(typst, document, variables, written, lines, index)


def _outline(volume: Volume, markdown: dict[str, str]) -> Branch:
    if not markdown:
        hint = 'add an index.md, and show a rule in it with {{ show("name") }}'
        raise problem("this book has no pages", hint, Place(files.shown(Path(volume.book.folder))))
    folder, problems = volume.site_map.folder, Problems()
    if chosen := volume.book.look.pdf.pages:
        root = outline.chosen_outline(markdown, folder, chosen, problems)
        problems.raise_errors()
        return root
    return outline.outline(
        markdown, folder, volume.site.arrangement.order or volume.config.get("nav")
    )


def _cover(volume: Volume, document: DocumentState) -> dict[str, Data]:
    """The cover's variables. With no picture, it has the emblem that the site's template draws."""
    book = volume.book
    cover = book.look.cover or Cover(Source(""), "", "", "d20", None)
    file = ""
    if cover.picture:
        name = os.path.relpath(path_of(cover.picture, Path(book.folder)), volume.docs)
        try:
            file = document.pictures.from_address(name.replace(os.sep, "/"), "")
        except DicebookError as error:
            [why, *_] = error.problems
            cause = f"the cover's picture is left out: {why.cause}"
            document.omissions.problems.append(
                Problem(cause, why.hint, cover.picture.place(), "warning")
            )
    if not file:
        drawn = Renderer(volume.project.templates).report("cover", "page", cover=cover, picture="")
        if emblem := elements.parsed(drawn).first("svg"):
            file = document.pictures.from_source(
                emblem.source, "", str(styling.palette(book).on_band)
            )

    return {"subtitle": cover.subtitle, "byline": cover.byline, "picture": file or None}
