"""The compiler's entry points, which make a plan or a step of one whole expression."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol, runtime_checkable

from dicebook.language import expect
from dicebook.language import syntax as s
from dicebook.language.operations.totals import distribution_of
from dicebook.language.scope import Scope
from dicebook.language.values import Exhibit, is_rollable
from dicebook.limits import LimitError
from dicebook.problems import DicebookError
from dicebook.rolling import compile, naming, values  # noqa: F401  # importing it registers them
from dicebook.rolling import plan as p
from dicebook.rolling.compiled import Context, Kind, NoDiceError
from dicebook.rolling.compiler import Compiler
from dicebook.scales import Scale
from dicebook.values.tables import Table


@runtime_checkable
class Planned(Protocol):
    """An exhibit that has a plan of its own, with its fields or a choice for the reader."""

    def plan(self) -> p.Plan | None: ...


def plan_of(node: s.Node, scope: Scope) -> p.Plan:
    """Compile an expression to a plan.

    It is evaluated first, to find any mistakes. One too large for exact odds can still be rolled.
    """
    context = Context(scope)
    compiler = Compiler()
    # A label such as "{beast} pack" may have no value until it is rolled.
    excused = DicebookError if isinstance(node, s.Text) else LimitError
    with suppress(excused), scope.budget.figure():
        value = compiler.evaluated(node, context)
        if isinstance(value, Exhibit) and isinstance(value, Planned):
            own = value.plan()
            if own:
                return own
        if isinstance(value, Exhibit | Table | Scale) and not is_rollable(value):
            hint = (
                "name dice, a rule, a random table, or a card with a roll or with dice in its text"
            )
            raise node.problem(f"this is {expect.kind_of(value)}, with nothing to roll", hint)
    is_question = compiler.plays_recursion = naming.is_question(node, scope)
    step = step_of(compiler, node, context)
    return compiler.plan([p.PlanField("", step, is_question=is_question)])


def step_of(compiler: Compiler, node: s.Node, context: Context) -> p.Step:
    """An expression as one step. If a plan cannot hold its dice, it is drawn from its odds."""
    scope = context.scope
    with refusal_at(node), scope.budget.figure():
        if context.pending_names(node):
            return compiler.operand(node, context, Kind.SHOWN).step
        with suppress(LimitError, NoDiceError), scope.budget.figure():
            return compiler.operand(node, context, Kind.SHOWN).step
        roll = s.placed(node, distribution_of, compiler.evaluated(node, context), scope.budget)
        return compiler.rolled(values.from_odds(compiler, roll, scope), context).step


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
