"""Whole plans: for an expression, and for dice and tables that an author has typed in a page."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol, runtime_checkable

from dicebook.language import expect
from dicebook.language import syntax as s
from dicebook.language.evaluator import evaluate
from dicebook.language.scope import Scope
from dicebook.language.totals import distribution_of
from dicebook.language.values import Exhibit, is_rollable
from dicebook.limits import LimitError
from dicebook.rolling import meanings, values  # noqa: F401  # importing it registers them
from dicebook.rolling import plan as p
from dicebook.rolling.compiled import Context, NoDiceError, Rolled
from dicebook.rolling.compiler import Compiler
from dicebook.scales import Scale
from dicebook.values.tables import Table


@runtime_checkable
class Planned(Protocol):
    """An exhibit that has a plan of its own, with its fields or a choice for the reader."""

    def plan(self) -> p.Plan | None: ...


def plan_of(node: s.Node, scope: Scope) -> p.Plan:
    """The evaluator finds any mistakes. A roll too large for its exact odds can still be rolled."""
    compiler = Compiler()
    with suppress(LimitError), scope.budget.figure():
        value = evaluate(node, scope)
        if isinstance(value, Exhibit) and isinstance(value, Planned) and (own := value.plan()):
            return own
        if isinstance(value, Exhibit | Table | Scale) and not is_rollable(value):
            hint = (
                "name dice, a rule, a random table, or a card with a roll or with dice in its text"
            )
            raise node.problem(f"this is {expect.kind_of(value)}, with nothing to roll", hint)
    return compiler.plan([p.Field("", _roll_of(compiler, node, scope).step)])


def _roll_of(compiler: Compiler, node: s.Node, scope: Scope) -> Rolled:
    """A whole expression's step. If its dice are too much for a plan, that is its exact odds."""
    context = Context(scope)
    with suppress(LimitError, NoDiceError), scope.budget.figure():
        return compiler.shown(compiler.compile(node, context), context)
    with scope.budget.figure(), refusal_at(node):
        roll = s.placed(node, distribution_of, evaluate(node, scope), scope.budget)
        return compiler.rolled(values.from_odds(compiler, roll, scope), context)


@contextmanager
def refusal_at(node: s.Node) -> Iterator[None]:
    """Report that an expression can be neither played nor drawn from its odds."""
    try:
        yield
    except NoDiceError as refusal:
        hint = "give it its own entry under values:, or put its dice in the same {…}"
        error = refusal.mistake or node.problem("this cannot be rolled", hint)
        error.locate(*node.span)
        raise error from None
