"""The command that makes a PDF: of a book, a reference sheet, or cards."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import click

from dicebook import files
from dicebook.cli import pointing
from dicebook.cli.options import PATH, ChosenRules, complain, say, with_rules
from dicebook.language.library import Library
from dicebook.language.top_level import top_scope
from dicebook.problems import DicebookError, Problems, problem
from dicebook.values.look import CARD_SIZES, PAPERS


@click.command()
@click.argument("book", required=False)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Default: named after the book.")
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    help="Default: a5 for a book, and a4 for the rest.",
)
@click.option("--columns", type=click.IntRange(1, 2), help="Default: 1 on A5, and 2 on the others.")
@click.option(
    "--for-print", is_flag=True, help="For a print shop: with bleed, and the cover apart."
)
@click.option("--sheet", multiple=True, metavar="WHAT", help="Put this on a sheet of one page.")
@click.option("--cards", multiple=True, metavar="WHAT", help="Make cards of this, to cut out.")
@click.option("--card-size", type=click.Choice(list(CARD_SIZES)), help="Default: poker.")
@click.option("--strict", is_flag=True, help="Stop at a warning too, such as a missing picture.")
@with_rules
def pdf(
    choice: ChosenRules,
    book: str | None,
    output: Path | None,
    paper: str | None,
    columns: int | None,
    for_print: bool,
    sheet: tuple[str, ...],
    cards: tuple[str, ...],
    card_size: str | None,
    strict: bool,
) -> None:
    """Typeset a book, a reference sheet, or cards to cut out.

    BOOK is its name or its folder. Leave it out if the project has only one. It may also be a
    folder or a Markdown file that has no project. WHAT is an expression, a page, page.md#heading
    or folder/, and its option may be repeated.

    \b
    Example:
      dicebook pdf -o my-game.pdf
      dicebook pdf ~/my-vault -o my-game.pdf
      dicebook pdf -o my-game.pdf --for-print
      dicebook pdf -o sheet.pdf --sheet odds --sheet "combat.md#Wounds"
      dicebook pdf -o cards.pdf --cards spells --paper letter
    """
    from dicebook.printing.typesetting.typesetter import require_typst

    require_typst()
    if sheet and cards:
        raise problem("a sheet and cards are two PDFs", "run the command once for each")
    if card_size and not cards:
        raise problem("--card-size is only for cards", "say what to put on them, with --cards")
    if for_print and (sheet or cards):
        other = "--sheet" if sheet else "--cards"
        raise problem(
            f"--for-print is only for a book, and not for {other}", "leave one of them out"
        )
    if output:
        _require_replaceable(output, is_named=True, has_cover=for_print)
    from dicebook.printing.book import book_pdf
    from dicebook.printing.choosing import chosen_volume

    described = None
    if book and _needs_a_project(Path(book), choice):
        described = pointing.point_at(choice, Path(book))
        book = str(described.origin.folder) if described else None
    volume = chosen_volume(choice.project, book, choice.variants, choice.settings)
    kind = "-sheet" if sheet else "-cards" if cards else "-print" if for_print else ""
    path = output or Path(f"{volume.book.name}{kind}.pdf")
    if described and not output:
        name = described.path.stem if described.path.is_file() else described.path.name
        path = pointing.outside(described, f"{name}{kind}.pdf")
    report = f"Wrote {path}"
    if for_print:
        from dicebook.printing.print_shop import shop_files

        shop = shop_files(volume, paper, columns)
        pdfs, warnings = {path: shop.inside, _cover_of(path): shop.cover}, shop.warnings
        spine = f"a spine of {shop.spine:.3f} in" if shop.spine else "no spine, to be stapled"
        report += f", of {shop.pages} pages\nWrote {_cover_of(path)}, with {spine}"
    elif sheet or cards:
        from dicebook.printing.handouts import Handout, cards_pdf, sheet_pdf

        # `choice.scope` would read the books again.
        site = choice.project.site_defaults(for_site=True)
        library = Library(lambda: volume.all_books, choice.project.fights(), site)
        scope = top_scope(library, choice.variants, choice.settings)
        asked = Handout(sheet or cards, scope, paper, columns)
        printed = (
            sheet_pdf(volume, asked) if sheet else cards_pdf(volume, asked, card_size or "poker")
        )
        pdfs, warnings = {path: printed.pdf}, printed.warnings
    else:
        printed = book_pdf(volume, paper, columns)
        pdfs, warnings = {path: printed.pdf}, printed.warnings
    warnings = Problems([*volume.site.warnings, *warnings])
    if strict and any(found.severity == "warning" for found in warnings):
        raise DicebookError(warnings)
    _require_replaceable(path, is_named=bool(output), has_cover=for_print)
    _write_all(pdfs)
    complain(warnings)
    say(report)


def _cover_of(inside: Path) -> Path:
    stem = inside.stem if inside.suffix.lower() == ".pdf" else inside.name
    return inside.with_name(f"{stem}-cover.pdf")


def _require_replaceable(path: Path, is_named: bool, has_cover: bool) -> None:
    from dicebook import ownership

    ownership.require_pdf_replaceable(path, is_named)
    if has_cover:
        ownership.require_cover_replaceable(_cover_of(path))


def _write_all(pdfs: Mapping[Path, bytes]) -> None:
    """None takes its place until all are on the disk, since a cover fits only its own book."""
    from dicebook import ownership

    with ExitStack() as cleanup:
        drafts = []
        for path, content in pdfs.items():
            with files.on_disk(path, "write"):
                path.parent.mkdir(parents=True, exist_ok=True)
            drafts.append(files.Replacement(path, ownership.signed_pdf(content)))
            cleanup.callback(drafts[-1].discard)
        for draft in drafts:
            draft.commit()


def _needs_a_project(path: Path, choice: ChosenRules) -> bool:
    """Whether BOOK is a page or a folder of pages, and not one of the current project's books."""
    from dicebook.books.tools.detection import origin_of
    from dicebook.pages.page import is_page

    if choice.rules or not (path.is_dir() or (path.is_file() and is_page(path.name))):
        return False
    if path.is_file():
        return True
    project = choice.project
    if not project.config:
        # The current folder's templates and fonts are for the books under it.
        has_a_look = project.templates.is_dir() or (project.root / "fonts").is_dir()
        if has_a_look and project.root in path.resolve().parents:
            return False
        # A folder with rules is a book already, unless its pages are another tool's.
        is_a_book = path.resolve() in project.rule_files()
        return not is_a_book or origin_of(path.resolve()).tool not in ("", "markdown")
    meanings = (path.absolute(), path.resolve(), project.docs / path)
    inside = (each for each in meanings if each.is_relative_to(project.docs))
    is_own = any(each.is_dir() and ".." not in each.parts for each in inside)
    # A folder here may only happen to have a book's name.
    return not is_own and all(folder.name != str(path) for folder in project.rule_files())


COMMANDS = (pdf,)
