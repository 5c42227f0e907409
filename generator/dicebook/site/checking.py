"""`check`: every problem in a project's rules and pages, with nothing written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dicebook import files
from dicebook.books import site_config
from dicebook.books.project import Project, scope_of
from dicebook.exhibits.checks import failures_in
from dicebook.language.dialects.advice import notes_on_books
from dicebook.language.library import Book, Library
from dicebook.language.scope import Scope
from dicebook.language.top_level import run, top_scope
from dicebook.pages import averages
from dicebook.pages.die_letters import may_have_a_letter
from dicebook.pages.page import Page
from dicebook.pages.settings import folder_switches
from dicebook.pages.tables import checks
from dicebook.problems import DicebookError, Place, Problem, Problems, distinct
from dicebook.progress import track
from dicebook.site import die_letter_note
from dicebook.site.assembly import Assembler
from dicebook.site.rendering.shared_fights import FightShare, SharedFights
from dicebook.site.settings import published_by
from dicebook.site.sources import BuildOptions
from dicebook.site.templating.drafter import published_pages


class CheckReport(NamedTuple):
    """A project's `problems`, and apart from them the `failures` of its author's own checks."""

    problems: Problems
    failures: Sequence[Problem] = ()


def check(project: Project, variants: Sequence[str], settings: Sequence[str]) -> CheckReport:
    books, problems = project.read(for_site=True)
    if not books:
        hint = "put a rules.yml in a folder under docs/, or give --rules PATH"
        missing = Problem("there is no rule file", hint, Place(str(project.rules)))
        return CheckReport(Problems([missing]))
    if not all(book.is_whole for book in books):
        return CheckReport(problems)  # any name might be in the part that could not be read
    failures: list[Problem] = []
    with problems.collect(), files.scratch_folder() as fights_folder:
        # The pages may be rendered in other processes, which find the rules' fights in this folder.
        fights = SharedFights(project.root, FightShare(fights_folder, stores=False))
        library = Library(lambda: books, fights, project.site_defaults(for_site=True))
        scope = top_scope(library, variants, settings)
        for inner, name in track(_names_to_evaluate(scope), "Checking rules"):
            with problems.collect():
                run(name, inner)
        for book in books:
            failures += (failure.problem for failure in failures_in(book, scope, problems))
        problems += [*scope.evaluation.warnings, *notes_on_books(scope)]
        options = BuildOptions(tuple(variants), tuple(settings))
        problems += _in_pages(project, scope.library, options, fights_folder)
        problems += _proofread(project, scope)
    return CheckReport(Problems(distinct(problems)), failures)


def _names_to_evaluate(scope: Scope) -> list[tuple[Scope, str]]:
    """Each definition that takes no arguments, and then again in each variant that changes it."""
    books = scope.library.books
    named: list[tuple[Scope, str]] = [
        (scope.inside(book), entry.name)
        for book in books
        for entry in book.entries.values()
        if not entry.definition.parameters
    ]
    named += [
        (scope.inside(book).with_variant(variant), entry.name)
        for book in books
        for variant, entries in book.variants.items()
        for entry in entries.values()
        if not entry.definition.parameters and entry.name in book.entries
    ]
    return named


def _in_pages(
    project: Project, library: Library, options: BuildOptions, fights_folder: Path
) -> Problems:
    config = project.site_settings()
    options = options._replace(has_macros="macros" in site_config.plugins(config))
    assembler = Assembler(project, project.docs, options, stores=False, fights_folder=fights_folder)
    return assembler.problems(library, published_by(config))


def _proofread(project: Project, scope: Scope) -> Iterator[Problem]:
    """What is wrong in the random tables and the averages that an author has typed."""
    switches_of, docs = cache(folder_switches), project.docs
    without_a_letter: dict[Book, list[Page]] = {}
    printed: dict[Book | None, list[averages.PrintedAverage]] = {
        book: list(averages.in_rules(book)) for book in scope.library.books
    }
    for path in published_pages(project):
        with suppress(DicebookError):  # a page that cannot be read has been reported already
            inner = scope_of(path, scope)
            page = Page.read(path, inner.dialect)
            printed.setdefault(inner.book, []).extend(
                averages.on_page(page, inner.dialect.die_letter)
            )
            of_folder = switches_of(path.parent, docs, bool(inner.book))
            if page.switches(of_folder).rolls_tables:
                yield from checks.problems_in(page)
                if inner.book and not inner.book.names_die_letter and may_have_a_letter(page.text):
                    without_a_letter.setdefault(inner.book, []).append(page)
    for pages in without_a_letter.values():
        yield from die_letter_note.note_on(pages)
    for of_one_book in printed.values():
        yield from averages.disagreements(of_one_book)
