"""Which definitions an expression may lead to, found without evaluating it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from dicebook.exhibits.rule import Rule
from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.evaluation import Key
from dicebook.language.library import Definition
from dicebook.language.scope import Scope


def reached(node: s.Node, scope: Scope) -> set[Key]:
    """Every definition that the expression names, and those that they name in turn."""
    found: set[Key] = set()
    pending = list(_keys(_names_in((node,), frozenset(scope.locals)), scope))
    while pending:
        if (key := pending.pop()) not in found:
            found.add(key)
            pending += _keys(_names_used_by(scope.definition(*key)), scope.inside(key[0]))
    scope.budget.spend(len(found))
    return found


def named(node: s.Node, scope: Scope) -> Key | None:
    """The definition that an expression is only a name for, through any rules that rename it."""
    seen: list[Key] = []
    while isinstance(node, s.Name | s.Field) and names.is_definition(node, scope):
        if (key := names.definition(node, scope)) in seen:
            break
        rule = scope.definition(*key)
        if not (isinstance(rule, Rule) and rule.formula):
            return key
        node, scope, seen = rule.formula, scope.inside(key[0]), [*seen, key]
    return None


def _names_used_by(definition: Definition) -> list[s.Name | s.Field]:
    formulas = tuple(definition.formulas())
    return _names_in(formulas, frozenset(definition.local_names()))


@lru_cache(maxsize=4096)  # each table of a long chain walks the rest of it
def _names_in(nodes: tuple[s.Node, ...], hidden: frozenset[str]) -> list[s.Name | s.Field]:
    every = (part for node in nodes for part in s.descendants(node))
    return [
        part
        for part in every
        if isinstance(part, s.Field) or (isinstance(part, s.Name) and part.name not in hidden)
    ]


def _keys(nodes: list[s.Name | s.Field], scope: Scope) -> Iterator[Key]:
    for node in nodes:
        book = names.qualifier(node, scope) if isinstance(node, s.Field) else scope.book
        if book and node.name in book.entries:
            yield book, node.name
