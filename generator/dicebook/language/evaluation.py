"""Evaluating one whole expression, within the limits."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from dicebook import limits
from dicebook.dice.pools import Pool
from dicebook.language import branching
from dicebook.language import syntax as s
from dicebook.language.evaluator import changed, evaluate, placed
from dicebook.language.parser import parse
from dicebook.language.scope import Library, Scope
from dicebook.problems import Source, located, problem
from dicebook.values import Value
from dicebook.values.records import Lazy, Record
from dicebook.values.style import Locale, Styled
from dicebook.values.tables import Table

# Each of the rules that may call each other takes several Python frames.
_FRAMES = 30 * limits.CALLS.most


class Result(NamedTuple):
    """A value ready to be shown, with the expression and the language that it came from."""

    value: Value
    locale: Locale
    node: s.Node


@contextmanager
def room() -> Iterator[None]:
    """The limits and the stack that one expression may use."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, _FRAMES))
    try:
        with limits.Budget():
            yield
    except RecursionError:
        raise limits.CALLS.passed() from None
    except OverflowError:
        cause = f'an inexact figure past 10^300 is past the "{limits.DIGITS.name}" limit'
        raise problem(cause, limits.DIGITS.hint) from None
    finally:
        sys.setrecursionlimit(before)


def run(expression: str, scope: Scope) -> Result:
    source = expression if isinstance(expression, Source) else Source(expression)
    scope.library.reads = set()
    with located(source), room():
        node = parse(source)
        value = evaluate(node, scope)
        locale = scope.locale
        while isinstance(value, Styled):
            value, locale = value.value, locale.changed(value.options)
        return Result(placed(node, finished, value), locale, node)


def finished(value: Value) -> Value:
    """A value with nothing left to roll or work out."""
    limits.spend(3)
    if isinstance(value, tuple):
        return tuple(map(finished, value))
    if isinstance(value, Styled):
        return Styled(finished(value.value), value.options)
    if isinstance(value, Pool) or (
        isinstance(value, Record) and value.roll and not isinstance(value, Table)
    ):
        return branching.operand(value)
    if type(value) is Record:
        known = {name: part for name, part in value.fields.items() if not isinstance(part, Lazy)}
        return Record(fields={name: finished(part) for name, part in known.items()})
    return value


def top_scope(
    library: Library, variants: Sequence[str] = (), settings: Sequence[str] = ()
) -> Scope:
    """The scope of a whole command: its variants, and then its NAME=VALUE settings."""
    scope = Scope(library)
    for variant in variants:
        book, _, name = variant.rpartition(".")
        with located(Source(variant, "--variant")):
            scope = scope.with_variant(name, book.replace("-", "_"))
    for setting in settings:
        target, equals, value = setting.partition("=")
        book, _, name = target.strip().rpartition(".")
        book = book.replace("-", "_")
        with located(Source(setting, "--set")), room():
            if not equals:
                raise problem("a setting needs a value", f"write {name or 'sides'}=8")
            node = parse(Source(value, "--set", setting, len(target) + 1))
            for owner in scope.owners(name, book, "rule"):
                change = s.Change(node.span, "", name, node)
                scope = changed(scope.inside(owner), (change,)).inside(None)
    return scope
