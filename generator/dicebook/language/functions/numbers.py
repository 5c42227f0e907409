"""Functions on numbers, lists and scales. On a roll, they act on every outcome."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from dicebook import costs, limits
from dicebook.dice.tails import Tail
from dicebook.language import expect, operators, scalars
from dicebook.language.evaluator import inline_of
from dicebook.language.registry import MANY, builtin
from dicebook.language.scope import Scope
from dicebook.language.totals import definite
from dicebook.language.values import Value
from dicebook.problems import problem
from dicebook.scales import Scale
from dicebook.values.figures import Exact, Number, as_figure, is_chance, tidy
from dicebook.values.formats import as_text, rounded
from dicebook.values.ranges import Range


def _members(values: Sequence[Value]) -> Sequence[Value]:
    """The arguments, or the members of the only one if it is a list."""
    is_list = len(values) == 1 and isinstance(values[0], tuple | Range)
    return expect.items(values[0]) if is_list else values


def _folded(sign: str, first: Value, others: Sequence[Value], scope: Scope) -> Value:
    scope.budget.spend(costs.ITEM * len(others))
    for other in others:
        first = operators.apply(sign, first, other, scope.budget)
    return first


def _extreme(name: str, values: Sequence[Value], scope: Scope) -> Value:
    members = _members(values)
    if not members or (len(values) == 1 and members is values):
        single = "highest" if name == "max" else "lowest"
        hint = f"write {name}(a, b); for one die of a pool, write {single}(pool)"
        raise problem(f"{name} compares two or more values", hint)
    return _folded(name, members[0], members[1:], scope)


@builtin("max(d8, d6)", 1, MANY, looks_inside=True)
def maximum(scope: Scope, *values: Value) -> Value:
    return _extreme("max", values, scope)


@builtin("min(d8, d6)", 1, MANY, looks_inside=True)
def minimum(scope: Scope, *values: Value) -> Value:
    return _extreme("min", values, scope)


@builtin("sum([1, 2, 3])", 1, MANY, looks_inside=True)
def total(scope: Scope, *values: Value) -> Value:
    return _folded("+", 0, _members(values), scope)


@builtin("floor(7 / 2)")
def floor(scope: Scope, value: Value) -> Value:
    return operators.each(lambda n: scalars.rounded(n, math.floor), value, scope.budget)


@builtin("ceil(7 / 2)")
def ceil(scope: Scope, value: Value) -> Value:
    return operators.each(lambda n: scalars.rounded(n, math.ceil), value, scope.budget)


@builtin("abs(d6 - d6)")
def absolute(scope: Scope, value: Value) -> Value:
    return operators.each(scalars.absolute, value, scope.budget)


@builtin("round(7 / 3, 1)", 1, 2)
def nearest(scope: Scope, value: Value, decimals: Value = 0) -> Value:
    """A half goes to the even neighbour, as it does in print."""
    places = expect.whole(definite(decimals, scope.budget), 0)
    limits.DIGITS.check(places)

    def to_places(number: Exact) -> Exact:
        return tidy(Fraction(rounded(number, places), 10**places))

    def round_one(number: Value) -> Number | Tail:
        result = scalars.rounded(number, to_places)
        if places and is_chance(number) and not isinstance(result, Tail):
            return replace(as_figure(result), is_chance=True)
        return result

    return operators.each(round_one, value, scope.budget)


@builtin("points(weight, 400 lb)", 2)
def points(scope: Scope, scale: Value, amount: Value) -> Value:
    if not isinstance(scale, Scale):
        raise expect.wrong_kind("a scale", scale, "name one from the scales: section")
    return operators.each(lambda a: scale.points(expect.amount(a)), amount, scope.budget)


@builtin("text(damage)")
def text(scope: Scope, value: Value) -> Value:
    return as_text(inline_of(value, scope), scope.locale)
