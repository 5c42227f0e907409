"""Names, `let`, `with` and calls. A rule is compiled in place, wherever it is used."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.evaluator import changed
from dicebook.language.scope import Deferred, Scope
from dicebook.rolling.bindings import Bindings
from dicebook.rolling.compiled import Compiled, Context, Grouped, NoDiceError
from dicebook.rolling.compiler import Compiler, meaning_of


@runtime_checkable
class _Rule(Protocol):
    @property
    def formula(self) -> s.Node | None: ...


class _RecursionError(Exception):
    """A rule has come back to itself. Its outermost use is drawn from its odds."""


@meaning_of(s.Name)
def _name(compiler: Compiler, node: s.Name, context: Context) -> Compiled:
    scope = context.scope
    if node.name in context.rolled:
        return context.rolled[node.name]
    if isinstance(local := scope.locals.get(node.name), Deferred):
        inner = Scope(scope.evaluation, local.scope.book, scope.changes, local.scope.locals)
        return compiler.compile(local.node, Context(inner))
    if local is not None or node.name in names.CONSTANTS:
        raise NoDiceError
    return _inlined(compiler, node, (), context)


@meaning_of(s.Field)
def _field(compiler: Compiler, node: s.Field, context: Context) -> Compiled:
    if names.is_definition(node, context.scope):
        return _inlined(compiler, node, (), context)
    record = compiler.compile(node.target, context)
    if not (isinstance(record, Grouped) and record.names and node.name in record.names):
        raise NoDiceError
    return record.members[record.names.index(node.name)]


@meaning_of(s.Call)
def _call(compiler: Compiler, node: s.Call, context: Context) -> Compiled:
    if node.options or not names.is_definition(node.function, context.scope):
        raise NoDiceError
    return _inlined(compiler, node.function, node.arguments, context)


def _inlined(
    compiler: Compiler, called: s.Node, arguments: Sequence[s.Node], context: Context
) -> Compiled:
    key = book, name = names.definition(called, context.scope)
    rule = context.scope.definition(book, name)
    if not (isinstance(rule, _Rule) and rule.formula) or len(rule.parameters) != len(arguments):
        raise NoDiceError
    if key in compiler.calling:
        raise _RecursionError(key)
    compiler.count_inlined()
    inner, bindings = Context(context.scope.inside(book)), Bindings(compiler, context)
    for parameter, argument in zip(rule.parameters, arguments, strict=True):
        inner = inner.bind(parameter, bindings.once(compiler.compile(argument, context)))
    compiler.calling.append(key)
    try:
        return bindings.around(compiler.compile(rule.formula, inner))
    except _RecursionError as recursion:
        if recursion.args != (key,):
            raise
        raise NoDiceError from None
    finally:
        compiler.calling.pop()


@meaning_of(s.Let)
def _let(compiler: Compiler, node: s.Let, context: Context) -> Compiled:
    bindings = Bindings(compiler, context)
    inner = context.bind(node.name, bindings.once(compiler.compile(node.value, context)))
    return bindings.around(compiler.compile(node.body, inner))


@meaning_of(s.With)
def _with(compiler: Compiler, node: s.With, context: Context) -> Compiled:
    if any(change.value and context.waiting(change.value) for change in node.changes):
        raise NoDiceError
    return compiler.compile(node.body, replace(context, scope=changed(context.scope, node.changes)))
