"""Arithmetic and comparison, where they stay among whole numbers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.operations.scalars import TESTS
from dicebook.rolling import naming
from dicebook.rolling import plan as p
from dicebook.rolling.bindings import Bindings
from dicebook.rolling.compile.branches import either
from dicebook.rolling.compile.pools import die_at
from dicebook.rolling.compiled import (
    Compiled,
    Context,
    Grouped,
    Kind,
    Known,
    NoDiceError,
    PoolShape,
    Rolled,
)
from dicebook.rolling.compiler import Compiler, compiles, compiles_function
from dicebook.rolling.faces import records_of

_SIGNS = {sign: sign for sign in ("+", "-", "*", *TESTS)} | {"//": "floor"}
_MOST_COMPARED = 50  # members of a list; each nests the plan one step deeper


def _steps(compiler: Compiler, nodes: Sequence[s.Node], context: Context) -> tuple[p.Step, ...]:
    compiler.require_a_roll(nodes, context)
    return tuple(compiler.operand(node, context).step for node in nodes)


@compiles(s.Binary)
def _binary(compiler: Compiler, node: s.Binary, context: Context) -> Compiled:
    if node.sign in ("and", "or"):
        return _logic(compiler, node, context)
    if node.sign not in _SIGNS:
        raise NoDiceError
    if node.sign == "+":
        symbols = _joined_symbols(compiler, node, context)
        if symbols:
            return symbols
    if node.sign in TESTS and all(_is_a_list(side, context) for side in node.children()):
        with suppress(NoDiceError):
            return _lists_compared(compiler, node, context)
    if node.sign in ("==", "!="):
        compiler.require_a_roll(node.children(), context)
        left, right = (_compared(compiler, side, context) for side in (node.left, node.right))
    else:
        left, right = _steps(compiler, (node.left, node.right), context)
    return Rolled(applied(_SIGNS[node.sign], left, right))


def _compared(compiler: Compiler, node: s.Node, context: Context) -> p.Step:
    """One side of `==`. A label that was rolled is said, since its dice do not show it."""
    side = compiler.operand(node, context, Kind.LABEL)
    if side.kind is Kind.LABEL and isinstance(side.step, p.Case | p.Lookup):
        return naming.with_figure(side, "#").step
    return side.step


def _is_a_list(node: s.Node, context: Context) -> bool:
    builtin = names.builtin_called(node, context.scope)
    return builtin.name == "sort" if builtin else isinstance(node, s.ListOf | s.Each)


def _lists_compared(compiler: Compiler, node: s.Binary, context: Context) -> Compiled:
    """Two lists of numbers, member by member until two differ, as a player breaks a tie."""
    bindings = Bindings(compiler, context)
    left, right = (_members(compiler, side, context, bindings) for side in node.children())
    step: p.Step = int(TESTS[node.sign](len(left), len(right)))
    for pair in reversed(list(zip(left, right, strict=False))):
        step = p.Case(p.Apply("==", pair), (1, 0), (step, p.Apply(node.sign, pair)))
    return bindings.around(Rolled(step))


def _members(
    compiler: Compiler, node: s.Node, context: Context, bindings: Bindings
) -> list[p.Step]:
    """The members of a short list, or of `sort(pool)`, as steps that may each be read twice."""
    if isinstance(node, s.Call):
        if len(node.arguments) != 1:
            raise NoDiceError
        pool = compiler.operand(node.arguments[0], context, shape=PoolShape.POOL)
        size = pool.size
        if size is None or size > _MOST_COMPARED:
            raise NoDiceError
        pool = pool._replace(step=bindings.number(pool.step))
        return [die_at(pool, at, bindings).step for at in range(size, 0, -1)]
    listed = compiler.compile(node, context)
    if not isinstance(listed, Grouped) or len(listed.members) > _MOST_COMPARED:
        raise NoDiceError
    members = [compiler.rolled(member, context) for member in listed.members]
    return [bindings.number(member.at_least(Kind.NUMBER).step) for member in members]


def _joined_symbols(compiler: Compiler, node: s.Binary, context: Context) -> Rolled | None:
    """Both sides of a sum as one pool, if the faces of both are records."""
    left = compiler.symbols(node.left, context)
    right = compiler.symbols(node.right, context) if left else None
    if not (left and right):
        return None
    return Rolled(p.Join((left.step, right.step)), Kind.SHOWN, records=records_of([left, right]))


def applied(sign: str, left: p.Step, right: p.Step) -> p.Step:
    """An operator's step, as a player would write it: `2d6 + -1` is `2d6 − 1`."""
    if sign in ("+", "-") and isinstance(right, int):
        if right == 0:
            return p.Total(left)
        if right < 0:
            return p.Apply("-" if sign == "+" else "+", (left, -right))
    return p.Apply(sign, (left, right))


def _logic(compiler: Compiler, node: s.Binary, context: Context) -> Compiled:
    def second() -> Compiled:
        return either(compiler, node.right, lambda: Known(1), lambda: Known(0), context)

    if node.sign == "and":
        return either(compiler, node.left, second, lambda: Known(0), context)
    return either(compiler, node.left, lambda: Known(1), second, context)


@compiles(s.Unary)
def _unary(compiler: Compiler, node: s.Unary, context: Context) -> Compiled:
    (step,) = _steps(compiler, (node.operand,), context)
    if node.sign == "not":
        return Rolled(p.Apply("==", (step, 0)))
    return Rolled(p.Apply("negative", (step,)) if node.sign == "-" else p.Total(step))


@compiles_function("floor", "ceil")
def _rounded(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    (node,) = call.arguments
    if isinstance(node, s.Binary) and node.sign == "/":
        operands = _steps(compiler, (node.left, node.right), context)
        return Rolled(p.Apply(call.function.typed, operands))
    return Rolled(p.Total(*_steps(compiler, (node,), context)))


@compiles_function("abs")
def _absolute(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    return Rolled(p.Apply("abs", _steps(compiler, call.arguments, context)))


@compiles_function("max", "min", "sum")
def _folded(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    name = call.function.typed
    first = compiler.compile(call.arguments[0], context)
    if len(call.arguments) == 1 and isinstance(first, Grouped) and first.names is None:
        members = (compiler.rolled(member, context) for member in first.members)
        steps = tuple(member.at_least(Kind.NUMBER).step for member in members)
    elif len(call.arguments) > 1 or name == "sum":
        steps = _steps(compiler, call.arguments, context)
    else:
        raise NoDiceError
    if name == "sum":
        added = steps[0] if len(steps) == 1 else p.Join(tuple(map(p.Total, steps)))
        return Rolled(p.Total(added))
    return Rolled(p.Apply(name, steps))
