"""The Python interface."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

from dicebook.books.project import Project
from dicebook.dice.distribution import Distribution, Outcome
from dicebook.language.evaluation import deep_stack
from dicebook.language.library import Library
from dicebook.language.scope import Scope
from dicebook.language.top_level import run, top_scope
from dicebook.language.values import Value
from dicebook.problems import problem, suggest
from dicebook.render.json_format import JsonObject, as_data
from dicebook.render.renderer import FORMATS, Renderer
from dicebook.values.figures import NUMBERS, as_figure
from dicebook.values.formats import as_text
from dicebook.values.style import Locale

Key: TypeAlias = "int | Fraction | float | str | tuple[Key, ...]"
Plain: TypeAlias = "Key | list[Plain] | dict[Key, Fraction | float] | JsonObject"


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


def evaluate(expression: str, books: Books | None = None) -> Plain:
    """An expression's value as plain data.

    An exact number is an int or a Fraction, an inexact one a float, a label a str, and a list a
    list. A roll is a dict from outcome to chance. Anything else is the dict that its JSON holds.

    >>> evaluate("chance(2d6 >= 10)")
    Fraction(1, 6)
    >>> evaluate("d2")
    {1: Fraction(1, 2), 2: Fraction(1, 2)}
    """
    value, locale, *_ = run(expression, (books or _no_books())._scope)
    with deep_stack():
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
    return Books(top_scope(Library()), Renderer())


def _plain(value: Value, locale: Locale) -> Plain:
    if isinstance(value, (*NUMBERS, str)):
        return _key(value, locale)
    if isinstance(value, float):
        return value
    if isinstance(value, tuple):
        return [_plain(item, locale) for item in value]
    if isinstance(value, Distribution):
        chances: dict[Key, Fraction | float] = {}
        for outcome, weight in value.known():
            # Outcomes that differ only past what a key holds, such as two close roots, share it.
            key = _key(outcome, locale)
            chance = weight / value.total if value.uncertainty else Fraction(weight, value.total)
            chances[key] = chances[key] + chance if key in chances else chance
        return chances
    return as_data(value, locale)


def _key(outcome: Outcome, locale: Locale) -> Key:
    if isinstance(outcome, NUMBERS):
        figure = as_figure(outcome)
        return float(figure.value) if figure.bound else figure.value
    if isinstance(outcome, tuple):
        return tuple([_key(member, locale) for member in outcome])
    return as_text(outcome, locale)
