"""Every note about other tools' habits, for an expression or for whole books."""

from __future__ import annotations

import re

from dicebook.language import syntax as s
from dicebook.language.dialects.halves import Halves
from dicebook.language.dialects.misreadings import misreadings
from dicebook.language.evaluation import deep_stack
from dicebook.language.scope import Scope
from dicebook.problems import Problem, distinct

# Every expression with a note has one of these. Most have none, and are not walked at all.
_SUSPECT = re.compile(r"\S[<>]=?[-\w(]|cs|r[or][\d<>=(]|round|\[\[|\d#|\s%", re.IGNORECASE)


def notes_on_text(node: s.Node, scope: Scope) -> list[Problem]:
    """For every expression that is run, so it looks no further than it must."""
    return notes_on_expression(node, scope) if _SUSPECT.search(node.span.source) else []


def notes_on_expression(node: s.Node, scope: Scope) -> list[Problem]:
    """The notes on an expression, and on every rule that it uses."""
    halves = Halves()
    with deep_stack():
        halves.number(node, scope, {})
    formulas = [node, *(formula for used in halves.used for formula in used.formulas())]
    return _in_order([*halves.notes, *(note for one in formulas for note in misreadings(one))])


def notes_on_books(scope: Scope) -> list[Problem]:
    """The notes on every definition, whether or not anything uses it."""
    notes: list[Problem] = []
    halves = Halves()
    for book in scope.library.books:
        for entry in book.all_entries():
            with deep_stack():
                halves.result(entry.definition, (), scope.inside(book))
            notes += [note for one in entry.definition.formulas() for note in misreadings(one)]
    return _in_order([*notes, *halves.notes])


def _in_order(notes: list[Problem]) -> list[Problem]:
    return sorted(distinct(notes), key=lambda note: note.place[:3] if note.place else ())
