"""`check`: every problem in a project's rules and pages, with nothing written."""

from __future__ import annotations

from collections.abc import Sequence

from dicebook.books.project import Project
from dicebook.language.library import Library
from dicebook.language.top_level import run, top_scope
from dicebook.problems import Place, Problem, Problems
from dicebook.progress import track
from dicebook.site.assembly import render_pages


def check(project: Project, variants: Sequence[str], settings: Sequence[str]) -> Problems:
    books, problems = project.read()
    if not books:
        hint = "put a rules.yml in a folder under docs/, or give --rules PATH"
        return Problems([Problem("there is no rule file", hint, Place(str(project.rules)))])
    if not all(book.is_whole for book in books):
        return problems  # any name might be in the part that could not be read
    with problems.collect():
        scope = top_scope(Library(lambda: books, project.fights()), variants, settings)
        named = [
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
        for inner, name in track(named, "Checking rules"):
            with problems.collect():
                run(name, inner)
        render_pages(project.pages, scope, project.templates, problems)
    return problems
