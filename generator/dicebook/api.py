"""The Python interface."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from dicebook.books.project import Project
from dicebook.dice.distribution import Distribution
from dicebook.language.evaluation import room, run, top_scope
from dicebook.language.scope import Library, Scope
from dicebook.problems import problem, suggest
from dicebook.render import data
from dicebook.render.renderer import FORMATS, Renderer
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, as_figure
from dicebook.values.style import Locale


class Books:
    """The books of a project, as `load` gives them. Results are remembered between calls."""

    def __init__(self, scope: Scope, renderer: Renderer) -> None:
        self._scope, self._renderer = scope, renderer


def load(
    path: str | os.PathLike[str] | None = None,
    *,
    variants: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
) -> Books:
    """Read a rule file or a folder of books; by default, those of the current project.

    `settings` change rules as `--set` does: each value is an expression or a number.
    """
    project = Project.find(None if path is None else Path(path))
    library = project.library()
    library.read()
    changes = [f"{name}={value}" for name, value in (settings or {}).items()]
    return Books(top_scope(library, list(variants), changes), Renderer(project.templates))


def evaluate(expression: str, books: Books | None = None) -> Any:
    """An expression's value as plain data.

    An exact number is an int or a Fraction, an inexact one a float, a label a str, and a list a
    list. A roll is a dict from outcome to chance. Anything else is the dict that its JSON holds.

    >>> evaluate("chance(2d6 >= 10)")
    Fraction(1, 6)
    >>> evaluate("d2")
    {1: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    value, locale, _ = run(expression, (books or _no_books())._scope)
    with room():
        return _plain(value, locale)


def show(expression: str, books: Books | None = None, *, format: str = "text") -> str:
    """What `dicebook show` prints, without the final line end.

    >>> show("chance(2d6 + 1 >= 10)")
    '27.78%'
    """
    if format not in FORMATS:
        raise problem(f'there is no format called "{format}"', suggest(format, FORMATS))
    books = books or _no_books()
    return books._renderer.render(run(expression, books._scope), format)


def _no_books() -> Books:
    return Books(Scope(Library()), Renderer())


def _plain(value: Value, locale: Locale, is_outcome: bool = False) -> Any:
    if isinstance(value, NUMBERS):
        figure = as_figure(value)
        return float(figure.value) if figure.bound else figure.value
    if isinstance(value, str | float):
        return str(value) if isinstance(value, str) else value
    if isinstance(value, tuple):
        return (tuple if is_outcome else list)(_plain(item, locale, is_outcome) for item in value)
    if isinstance(value, Distribution):
        return {
            _plain(outcome, locale, True): w / value.total
            if value.uncertainty
            else Fraction(w, value.total)
            for outcome, w in value.known()
        }
    found = data.as_data(value, locale)
    return found["text"] if is_outcome else found
