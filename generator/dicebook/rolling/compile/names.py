"""Names, `let`, `with` and calls. A rule is compiled in place, wherever it is used."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.interpreter.evaluator import changed, evaluate
from dicebook.language.operations.branching import is_unrolled
from dicebook.language.operations.totals import distribution_of
from dicebook.language.scope import Deferred, Scope
from dicebook.rolling import faces, naming, recursion
from dicebook.rolling import plan as p
from dicebook.rolling.bindings import Bindings
from dicebook.rolling.compile.decks import rolled_once
from dicebook.rolling.compiled import Compiled, Context, Grouped, Kind, NoDiceError, speculating
from dicebook.rolling.compiler import Compiler, compiles

_SELDOM = Fraction(1, 20)


class _RecursionError(Exception):
    """A rule has come back to itself. Its outermost use cannot be compiled in place."""


@compiles(s.Name)
def _name(compiler: Compiler, node: s.Name, context: Context) -> Compiled:
    scope = context.scope
    if node.name in context.rolled:
        return context.rolled[node.name]
    local = scope.locals.get(node.name)
    if isinstance(local, Deferred):
        inner = Scope(scope.evaluation, local.scope.book, scope.changes, local.scope.locals)
        return compiler.compile(local.node, Context(inner))
    if local is not None or node.name in names.CONSTANTS:
        raise NoDiceError
    return _inlined(compiler, node, context)


@compiles(s.Field)
def _field(compiler: Compiler, node: s.Field, context: Context) -> Compiled:
    if names.is_definition(node, context.scope):
        return _inlined(compiler, node, context)
    pool = compiler.symbols(node.target, context)
    if pool:
        read = faces.field_of(pool, node.name)
        return naming.with_figure(read, f"{node.name} #") if read.kind is Kind.NUMBER else read
    record = compiler.compile(node.target, context)
    if not (isinstance(record, Grouped) and record.names and node.name in record.names):
        raise NoDiceError
    return record.members[record.names.index(node.name)]


@compiles(s.Call)
def _call(compiler: Compiler, node: s.Call, context: Context) -> Compiled:
    if node.options or not names.is_definition(node.function, context.scope):
        raise NoDiceError
    return _inlined(compiler, node, context)


def _inlined(compiler: Compiler, node: s.Node, context: Context) -> Compiled:
    """Compile a rule's body in place of a call, with each argument rolled once."""
    called, arguments = (node.function, node.arguments) if isinstance(node, s.Call) else (node, ())
    key = names.definition(called, context.scope)
    book, name = key
    rule = context.scope.definition(book, name)
    formula = context.scope.formula(book, name)
    if not formula or len(rule.parameters) != len(arguments):
        raise NoDiceError
    if again := recursion.called_again(compiler, key, arguments, context):
        return again
    if key in compiler.calling:
        raise _RecursionError(key)
    compiler.count_inlined()
    inner = Context(context.scope.inside(book))
    bindings = Bindings(compiler, context)
    for parameter, argument in zip(rule.parameters, arguments, strict=True):
        inner = inner.bind(parameter, rolled_once(compiler, argument, context, bindings))
    compiler.calling.append(key)
    try:
        body = bindings.around(compiler.compile(formula, inner))
    except _RecursionError as error:
        if error.args != (key,):
            raise
        body = None
    finally:
        compiler.calling.pop()
    if body is None:
        if not (compiler.plays_recursion and _is_a_roll_alone(compiler, node, context)):
            raise NoDiceError
        body = recursion.first_call(compiler, key, formula, arguments, context)
    return naming.named(body, name, formula, inner.scope)


def _is_a_roll_alone(compiler: Compiler, node: s.Node, context: Context) -> bool:
    """Whether it has dice, and reads none that were rolled before it."""
    return not context.pending_names(node) and is_unrolled(compiler.evaluated(node, context))


@compiles(s.Let)
def _let(compiler: Compiler, node: s.Let, context: Context) -> Compiled:
    bindings = Bindings(compiler, context)
    inner = context.bind(node.name, rolled_once(compiler, node.value, context, bindings, node.name))
    return bindings.around(compiler.compile(node.body, inner))


@compiles(s.Given)
def _given(compiler: Compiler, node: s.Given, context: Context) -> Compiled:
    """As at a table, the dice are rolled again until they pass, unless that is seldom."""
    if context.pending_names(node) or _chance_to_pass(node.body, context.scope) < _SELDOM:
        raise NoDiceError
    bindings = Bindings(compiler, context)
    part = node.body
    inner = context
    while isinstance(part, s.Let):
        inner = inner.bind(part.name, rolled_once(compiler, part.value, inner, bindings, part.name))
        part = part.body
    assert isinstance(part, s.Require)
    test = compiler.operand(part.condition, inner).step
    with speculating():
        body = compiler.rolled(compiler.compile(part.body, inner), inner)
    slots = tuple(roll.slot for roll in bindings.rolls)
    steps = tuple(roll.step for roll in bindings.rolls)
    return body._replace(step=p.Given(slots, steps, test, body.step), odds=None)


def _chance_to_pass(lets: s.Node, scope: Scope) -> Fraction:
    """The chance that the condition of a `given` holds."""

    def asking(part: s.Node) -> s.Node:
        if isinstance(part, s.Let):
            return replace(part, body=asking(part.body))
        assert isinstance(part, s.Require)
        return part.condition

    roll = distribution_of(evaluate(asking(lets), scope), scope.budget)
    passing = sum(weight for outcome, weight in roll.known() if outcome != 0)
    return Fraction(passing, roll.total)


@compiles(s.With)
def _with(compiler: Compiler, node: s.With, context: Context) -> Compiled:
    if any(change.value and context.pending_names(change.value) for change in node.changes):
        raise NoDiceError
    return compiler.compile(node.body, replace(context, scope=changed(context.scope, node.changes)))
