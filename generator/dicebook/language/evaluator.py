"""What each shape of expression means, by walking its syntax tree."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from dicebook import costs, limits
from dicebook.budget import Budget
from dicebook.dice import statistics, tails
from dicebook.dice.bound_pools import BoundList, BoundNumber, BoundPool
from dicebook.dice.distribution import Distribution, extent
from dicebook.dice.pools import Pool
from dicebook.dice.tails import Tail, UndecidedError
from dicebook.language import (
    calls,
    comprehensions,
    expect,
    given,
    lets,
    members,
    names,
    operators,
    rolls,
    scalars,
)
from dicebook.language import syntax as s
from dicebook.language.bound_lists import read_if_few
from dicebook.language.branching import (
    SCALARS,
    flat_map,
    flat_map_all,
    for_each_branch,
)
from dicebook.language.evaluation import LEVELS_IN_A_CALL
from dicebook.language.library import Book
from dicebook.language.notes import note_fields_rolled_twice
from dicebook.language.registry import BUILTINS, Builtin
from dicebook.language.scope import Deferred, Scope
from dicebook.language.syntax import placed
from dicebook.language.totals import definite, distribution_of, total_of, with_totals
from dicebook.language.values import REJECTED, Mixture, PendingLet, Record, Value, as_inline
from dicebook.limits import LimitError
from dicebook.problems import DicebookError, problem
from dicebook.scales import Scale
from dicebook.values.figures import Infinity, Number, plain
from dicebook.values.formats import Inline, as_text
from dicebook.values.labels import Label
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands, Range
from dicebook.values.style import Styled

Shape = TypeVar("Shape", bound=s.Node)

_MEANINGS: dict[type[s.Node], Callable[[s.Node, Scope], Value]] = {}


def evaluate(node: s.Node, scope: Scope) -> Value:
    try:
        return _MEANINGS[type(node)](node, scope)
    except DicebookError as error:
        error.locate(*node.span)
        raise
    except ZeroDivisionError:
        raise node.problem("this divides by zero", "guard it with if … then … else") from None


def _meaning_of(
    shape: type[Shape],
) -> Callable[[Callable[[Shape, Scope], Value]], Callable[[Shape, Scope], Value]]:
    """Like `functools.singledispatch`, which would double the cost of a node."""

    def register(meaning: Callable[[Shape, Scope], Value]) -> Callable[[Shape, Scope], Value]:
        _MEANINGS[shape] = meaning  # type: ignore[assignment]  # it is given only this shape
        return meaning

    return register


def evaluate_rule(formula: s.Node, scope: Scope) -> Value:
    """The body of a rule, whose arguments are the scope's local values."""
    scope.budget.spend(formula.cost)
    if formula.height > LEVELS_IN_A_CALL:
        scope.budget.descend((formula.height - 1) // LEVELS_IN_A_CALL)
    unrolled = []
    for name, argument in scope.locals.items():
        if isinstance(argument, Record):
            note_fields_rolled_twice(name, argument, formula, scope)
        elif isinstance(argument, (Pool, Distribution)):
            unrolled.append(name)
    return evaluate(lets.planned(formula, tuple(unrolled), scope) if unrolled else formula, scope)


def evaluate_options(call: s.Call, scope: Scope) -> dict[str, Value]:
    return {name: definite(evaluate(node, scope), scope.budget) for name, node in call.options}


def inline_of(value: Value, scope: Scope) -> Inline:
    """A value for a sentence or a cell: a roll by its notation, and bound dice by their total."""
    match value:
        case tuple():
            return tuple([inline_of(member, scope) for member in value])
        case Styled():
            return Styled(inline_of(value.value, scope), value.options)
        case (
            BoundPool() | BoundNumber() | BoundList() | Mixture() | PendingLet() | Pool(notation="")
        ):
            return inline_of(total_of(value, scope.budget), scope)
        case Tail():
            raise UndecidedError
    return as_inline(value)


def text_parts(node: s.Text, scope: Scope, escape: Callable[[str], str]) -> list[str]:
    """A text's pieces, with each `{…}` as its value's text, passed through `escape`."""
    parts = []
    for part in node.parts:
        if isinstance(part, str):
            parts.append(part)
        else:
            inline = placed(part, inline_of, evaluate(part, scope), scope)
            parts.append(escape(as_text(inline, scope.locale)))
    return parts


@_meaning_of(s.Literal)
def _literal(node: s.Literal, scope: Scope) -> Value:
    return node.value


@_meaning_of(s.Text)
def _text(node: s.Text, scope: Scope) -> Value:
    text = "".join(text_parts(node, scope, str))
    limits.LENGTH.check(len(text))
    return Label(text, node.span.source.offset + node.span.start)


@_meaning_of(s.Amount)
def _amount(node: s.Amount, scope: Scope) -> Value:
    return Quantity.of(node.number, names.unit(node, scope))


@_meaning_of(s.Name)
def _name(node: s.Name, scope: Scope) -> Value:
    if (value := scope.locals.get(node.name)) is not None:
        if not isinstance(value, Deferred):
            return value
        inner = Scope(scope.evaluation, value.scope.book, scope.changes, value.scope.locals)
        return evaluate(value.node, inner)
    if node.name in names.CONSTANTS and not (scope.book and scope.find(node.name)):
        return names.CONSTANTS[node.name]
    book, name = names.definition(node, scope)
    return _use(book, name, (), scope)


@_meaning_of(s.Field)
def _field(node: s.Field, scope: Scope) -> Value:
    if names.qualifier(node, scope):
        book, name = names.definition(node, scope)
        return _use(book, name, (), scope)

    target = node.target
    if isinstance(target, s.Index):
        listed, index = evaluate(target.target, scope), evaluate(target.index, scope)
        return members.item(listed, index, scope, node)
    return members.field(evaluate(target, scope), node, scope)


def _use(book: Book, name: str, arguments: Sequence[Value], scope: Scope) -> Value:
    """A definition's value. Each roll among the arguments is rolled once."""
    parameters = scope.definition(book, name).parameters
    if arguments and not parameters:
        return _apply_scale(name, scope.call(book, name), arguments, scope)
    names.require_arguments(name, parameters, len(arguments))
    return calls.call(book, name, arguments, scope)


def _apply_scale(name: str, scale: Value, arguments: Sequence[Value], scope: Scope) -> Value:
    if not isinstance(scale, Scale):
        raise problem(f'"{name}" takes no arguments', f"write {name} alone, or {name} * (…)")
    names.require_arguments(name, ("points",), len(arguments))

    def amount(points: Value) -> scalars.Operand:
        if isinstance(points, Tail):
            return scalars.times(scale.base, scalars.power(scale.factor, points))
        return scale.amount(expect.whole(points))

    return operators.each(amount, arguments[0], scope.budget)


@_meaning_of(s.Call)
def _call(node: s.Call, scope: Scope) -> Value:
    function = node.function
    if isinstance(function, s.Name) and names.is_builtin(function.name, scope):
        return _call_builtin(BUILTINS[function.name], node, scope)
    if node.options:
        raise problem("a rule's arguments have no names", "give them in order; to compare, use ==")
    arguments = [evaluate(argument, scope) for argument in node.arguments]
    if names.is_definition(function, scope):
        book, name = names.definition(function, scope)
        return _use(book, name, arguments, scope)
    return _apply_scale(function.typed, evaluate(function, scope), arguments, scope)


def _call_builtin(builtin: Builtin, node: s.Call, scope: Scope) -> Value:
    if node.options or not builtin.least <= len(node.arguments) <= builtin.most:
        builtin.require(node)
    if builtin.is_special_form:
        return builtin.function(scope, node)
    values = [evaluate(argument, scope) for argument in _arguments(node, builtin)]
    options = evaluate_options(node, scope) if node.options else {}
    if not builtin.looks_inside:
        values = [
            total_of(v, scope.budget) if type(v) in (BoundList, BoundNumber) else v for v in values
        ]
    if not builtin.looks_inside or isinstance(values[0], (Pool, BoundPool)):
        return builtin.function(scope, *values, **options)

    def with_first(first: Value) -> Value:
        return builtin.function(scope, first, *values[1:], **options)

    return for_each_branch(values[0], with_first, scope.budget, costs.FIGURE)


def _arguments(call: s.Call, builtin: Builtin) -> Sequence[s.Node]:
    """To `highest` and `lowest`, `{a, b}` is `[a, b]`, which can be made without reading them."""
    first = call.arguments[0] if call.arguments else None
    if type(first) is not s.Together or len(first.items) == 1 or first.modifiers:
        return call.arguments
    keeps = builtin in (BUILTINS["highest"], BUILTINS["lowest"])
    return (s.ListOf(first.span, first.items), *call.arguments[1:]) if keeps else call.arguments


@_meaning_of(s.Index)
def _index(node: s.Index, scope: Scope) -> Value:
    target, index = evaluate(node.target, scope), evaluate(node.index, scope)

    return members.item(target, index, scope)


@_meaning_of(s.Unary)
def _unary(node: s.Unary, scope: Scope) -> Value:
    value, budget = evaluate(node.operand, scope), scope.budget
    if type(value) is BoundNumber:
        sign, other = ("==", 0) if node.sign == "not" else ("*", -1 if node.sign == "-" else 1)
        return operators.apply(sign, value, other, budget)
    if node.sign == "not":
        return operators.each(lambda n: scalars.minus(1, scalars.truth(n)), value, budget)
    if node.sign == "-":
        return -value if type(value) is int else operators.each(scalars.negative, value, budget)
    return operators.each(scalars.operand, value, budget)


@_meaning_of(s.Binary)
def _binary(node: s.Binary, scope: Scope) -> Value:
    left, sign, right = evaluate(node.left, scope), node.sign, node.right
    if sign == "and" or sign == "or":
        return _logical(node, left, scope)
    given = right.value if type(right) is s.Literal else evaluate(right, scope)
    return operators.apply(sign, left, given, scope.budget)


def _logical(node: s.Binary, left: Value, scope: Scope) -> Value:
    budget, decisive = scope.budget, 1 if node.sign == "or" else 0

    def go_on(first: Value) -> Value:
        if first == decisive:
            return decisive
        if isinstance(first, Tail):
            second = _if_taken(node.right, scope, scalars.truth)
            return operators.apply("max" if decisive else "min", tails.MAYBE, second, budget)
        return operators.truth(evaluate(node.right, scope), budget)

    first = _decided(left, budget)
    return go_on(first) if type(first) is int else flat_map(first, go_on, budget)


@_meaning_of(s.If)
def _if(node: s.If, scope: Scope) -> Value:
    condition = evaluate(node.condition, scope)
    if type(condition) is not int:
        condition = placed(node.condition, _decided, condition, scope.budget)
    if type(condition) is int:
        return evaluate(node.then if condition else node.otherwise, scope)
    return flat_map(condition, lambda holds: _branch(node, scope, holds), scope.budget)


def _branch(node: s.If, scope: Scope, holds: Value) -> Value:
    if isinstance(holds, Tail):
        return _either_branch(node, scope)
    return evaluate(node.then if holds else node.otherwise, scope)


def _decided(condition: Value, budget: Budget) -> Value:
    """1 or 0, or a roll of them. Of bound dice, it is all that is found out."""
    truth = operators.truth(condition, budget)
    return truth.read() if type(truth) is BoundNumber else truth


def _either_branch(node: s.If, scope: Scope) -> Value:
    """A tail that holds both branches, when an endless roll leaves the choice open."""
    extents = []
    for branch in (node.then, node.otherwise):
        roll = distribution_of(_if_taken(branch, scope, scalars.operand), scope.budget)
        if not statistics.is_numbers(roll):
            raise UndecidedError
        extents.append(extent(roll))
    return tails.either(*extents)


def _if_taken(node: s.Node, scope: Scope, read: Callable[[Value], scalars.Operand]) -> Value:
    """A branch that may not be taken at all, so that nothing in it may fail or run for ever."""
    if names.may_recur(node, scope):
        raise UndecidedError
    try:
        return operators.each(read, evaluate(node, scope), scope.budget)
    except LimitError:
        raise
    except DicebookError:
        raise UndecidedError from None


@_meaning_of(s.Let)
def _let(node: s.Let, scope: Scope) -> Value:
    return evaluate(lets.planned(node, (), scope), scope)


@_meaning_of(lets.Named)
def _named(node: lets.Named, scope: Scope) -> Value:
    return evaluate(node.body, scope.bind({node.name: evaluate(node.value, scope)}))


@_meaning_of(lets.RollOnce)
def _roll_once(node: lets.RollOnce, scope: Scope) -> Value:
    values = [cast(Value, scope.locals[name]) for name in node.names]
    if SCALARS.issuperset(map(type, values)):
        return evaluate(node.body, scope)
    if type(node.body) is s.Name and isinstance(values[0], (Pool, Distribution)):
        return values[0].named("")  # what is mentioned once is rolled once
    for index, (name, value) in enumerate(zip(node.names, values, strict=True)):
        if name in node.totalled and isinstance(value, (Pool, PendingLet)):
            values[index] = calls.total_if_plain(value, scope.budget)

    def body(rolled: tuple[Value, ...]) -> Value:
        for name, value in zip(node.names, rolled, strict=True):
            if type(value) is not int and isinstance(value, Record):
                note_fields_rolled_twice(name, value, node.body, scope)
        given = rolled if type(node.body) is s.Name else map(read_if_few, rolled)
        return evaluate(node.body, scope.bind(dict(zip(node.names, given, strict=True))))

    return flat_map_all(values, body, scope.budget, node.body.cost)


@_meaning_of(s.Given)
def _given(node: s.Given, scope: Scope) -> Value:
    return given.passing(evaluate(node.body, scope), scope.budget)


@_meaning_of(s.Require)
def _require(node: s.Require, scope: Scope) -> Value:
    def branch(holds: Value) -> Value:
        if isinstance(holds, Tail):
            raise UndecidedError
        return evaluate(node.body, scope) if holds else REJECTED

    condition = evaluate(node.condition, scope)
    return flat_map(placed(node.condition, _decided, condition, scope.budget), branch, scope.budget)


@_meaning_of(s.With)
def _with(node: s.With, scope: Scope) -> Value:
    return evaluate(node.body, changed(scope, node.changes))


def changed(scope: Scope, changes: tuple[s.Change, ...]) -> Scope:
    """The scope under some changes, by `with` or on the command line. Each sees those before it."""
    for span, book, name, node in changes:
        value = None if node is None else evaluate(node, scope)
        try:
            if value is None:
                scope = scope.with_variant(name, book)
            else:
                scope = scope.with_rule(name, value, book)
        except DicebookError as error:
            error.locate(*span)
            raise
    return scope


@_meaning_of(s.RangeOf)
def _range(node: s.RangeOf, scope: Scope) -> Value:
    def end(value: Value) -> Number | Infinity:
        return value if isinstance(value, float) else plain(expect.number(value))

    low = evaluate(node.low, scope) if node.low else -math.inf
    high = evaluate(node.high, scope) if node.high else math.inf
    if type(low) is int and isinstance(high, int | float):
        return Range(low, high)
    return with_totals([low, high], lambda ends: Range(end(ends[0]), end(ends[1])), scope.budget)


@_meaning_of(s.ListOf)
def _list(node: s.ListOf, scope: Scope) -> Value:
    return comprehensions.listed([evaluate(item, scope) for item in node.items], scope)


@_meaning_of(s.Each)
def _each(node: s.Each, scope: Scope) -> Value:
    return comprehensions.each(node, scope, evaluate)


@_meaning_of(s.Flatten)
def _flatten(node: s.Flatten, scope: Scope) -> Value:
    return comprehensions.flatten(node, scope, evaluate)


@_meaning_of(s.RecordOf)
def _record(node: s.RecordOf, scope: Scope) -> Value:
    return Record({name: evaluate(value, scope) for name, value in node.fields})


@_meaning_of(s.BandsOf)
def _bands(node: s.BandsOf, scope: Scope) -> Value:
    def key_of(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple([key_of(option) for option in value])
        return definite(value, scope.budget)

    keys = [expect.target(key_of(evaluate(key, scope))) for key, _ in node.entries]
    return Bands(
        tuple(zip(keys, [evaluate(value, scope) for _, value in node.entries], strict=True))
    )


@_meaning_of(s.Roll)
def _roll(node: s.Roll, scope: Scope) -> Value:
    return rolls.roll(node, scope, evaluate)


@_meaning_of(s.Together)
def _together(node: s.Together, scope: Scope) -> Value:
    return rolls.together(node, scope, evaluate)


@_meaning_of(s.Repeat)
def _repeat(node: s.Repeat, scope: Scope) -> Value:
    return rolls.repeat(node, scope, evaluate)
