"""What each shape of expression means."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from dicebook import limits
from dicebook.dice import statistics
from dicebook.dice.bound_pools import BoundPool
from dicebook.dice.distribution import Distribution, as_distribution
from dicebook.dice.faces import Explosion
from dicebook.dice.pools import Pool
from dicebook.dice.tails import Tail, UndecidedError, between
from dicebook.language import branching, modifiers, names, operators
from dicebook.language import syntax as s
from dicebook.language.registry import BUILTINS
from dicebook.language.scope import Book, Scope
from dicebook.problems import DicebookError, problem
from dicebook.scales import Scale
from dicebook.values import Value
from dicebook.values.figures import bare
from dicebook.values.formats import as_text
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands, Range
from dicebook.values.records import Label, Record


class Deferred(NamedTuple):
    """A local name for an expression, which is evaluated wherever the name is used."""

    node: s.Node
    scope: Scope


def evaluate(node: s.Node, scope: Scope) -> Value:
    try:
        return _MEANINGS[type(node)](node, scope)
    except DicebookError as error:
        error.locate(*node.span)
        raise
    except ZeroDivisionError:
        raise node.problem("this divides by zero", "guard it with if … then … else") from None


def text_of(value: Value, scope: Scope) -> str:
    """A value in a label: a roll by its notation, and held dice by their total."""
    if isinstance(value, BoundPool) or (isinstance(value, Pool) and not value.notation):
        value = branching.operand(value)
    if isinstance(value, Tail):
        raise UndecidedError
    return as_text(value, scope.locale)


def _text(node: s.Text, scope: Scope) -> Value:
    text = "".join(
        part if isinstance(part, str) else placed(part, text_of, evaluate(part, scope), scope)
        for part in node.parts
    )
    limits.LENGTH.check(len(text))
    return Label(text, node.span.source.offset + node.span.start)


def placed(node: s.Node, function: Callable[..., Value], *arguments: Value) -> Value:
    """Call a function, and blame `node` for its problems."""
    try:
        return function(*arguments)
    except DicebookError as error:
        error.locate(*node.span)
        raise


def _amount(node: s.Amount, scope: Scope) -> Value:
    return Quantity.of(node.number, names.unit(node, scope))


def _name(node: s.Name, scope: Scope) -> Value:
    value = scope.locals.get(node.name)
    if type(value) is Deferred:
        inner = Scope(scope.library, value.scope.book, scope.changes, value.scope.locals)
        return evaluate(value.node, inner)
    if value is not None:
        return value
    if node.name in names.CONSTANTS and not (scope.book and scope.find(node.name)):
        return names.CONSTANTS[node.name]
    return _use(*names.definition(node, scope), (), scope)


def _field(node: s.Field, scope: Scope) -> Value:
    if names.qualifier(node, scope):
        return _use(*names.definition(node, scope), (), scope)
    record = evaluate(node.target, scope)
    if not isinstance(record, Record):
        raise branching.wrong_kind("a record", record, "only records and exhibits have fields")
    return record.get(node.name)


def _use(book: Book, name: str, arguments: tuple[Value, ...], scope: Scope) -> Value:
    """A definition's value. Each roll among the arguments is rolled once."""
    parameters = scope.definition(book, name).parameters
    if arguments and not parameters:
        return _apply_scale(name, scope.call(book, name), arguments)
    names.require_arguments(name, parameters, len(arguments))
    return branching.flat_map_all(arguments, lambda rolled: scope.call(book, name, rolled), 30)


def _apply_scale(name: str, scale: Value, arguments: tuple[Value, ...]) -> Value:
    if not isinstance(scale, Scale):
        raise problem(f'"{name}" takes no arguments', f"write {name} alone, or {name} * (…)")
    names.require_arguments(name, ("points",), len(arguments))
    return operators.each(lambda points: scale.amount(branching.whole(points)), arguments[0])


def _call(node: s.Call, scope: Scope) -> Value:
    function = node.function
    if isinstance(function, s.Name) and names.is_builtin(function.name, scope):
        builtin = BUILTINS[function.name]
        builtin.require(node)
        if builtin.takes_syntax:
            return builtin.function(node, scope)
        values = [evaluate(argument, scope) for argument in node.arguments]
        options = {name: branching.definite(evaluate(v, scope)) for name, v in node.options}
        return builtin.function(*values, **options)
    if node.options:
        raise problem("a rule's arguments have no names", "give them in order; to compare, use ==")
    arguments = tuple([evaluate(argument, scope) for argument in node.arguments])
    if names.is_definition(function, scope):
        return _use(*names.definition(function, scope), arguments, scope)
    return _apply_scale(function.typed, evaluate(function, scope), arguments)


def _index(node: s.Index, scope: Scope) -> Value:
    members = branching.items(evaluate(node.target, scope))

    def member(position: Value) -> Value:
        if not 1 <= branching.whole(position) <= len(members):
            cause = f"there is no item {bare(position)} in a list of {len(members)}"
            raise problem(cause, "lists are counted from 1")
        return members[branching.whole(position) - 1]

    return branching.with_numbers([evaluate(node.index, scope)], member)


def _unary(node: s.Unary, scope: Scope) -> Value:
    value = evaluate(node.operand, scope)
    if node.sign == "not":
        return operators.each(lambda outcome: 1 - operators.truth(outcome), value)
    if node.sign == "-":
        return operators.each(lambda outcome: -operators.amount(outcome), value)
    return operators.each(operators.amount, value)


def _binary(node: s.Binary, scope: Scope) -> Value:
    left = evaluate(node.left, scope)
    if node.sign not in ("and", "or"):
        return operators.apply(node.sign, left, evaluate(node.right, scope))
    decisive = int(node.sign == "or")

    def go_on(first: Value) -> Value:
        if first == decisive:
            return decisive
        second = operators.each(operators.truth, evaluate(node.right, scope))
        return operators.apply("max" if decisive else "min", first, second)

    return branching.flat_map(operators.each(operators.truth, left), go_on)


def _if(node: s.If, scope: Scope) -> Value:
    def branch(holds: Value) -> Value:
        if isinstance(holds, Tail):
            return _either_branch(node, scope)
        return evaluate(node.then if holds else node.otherwise, scope)

    condition = evaluate(node.condition, scope)
    if type(condition) is int:
        return branch(condition)
    return branching.flat_map(
        placed(node.condition, operators.each, operators.truth, condition), branch
    )


def _either_branch(node: s.If, scope: Scope) -> Value:
    """An interval that holds both branches, when an endless roll leaves the choice open."""
    branches = (node.then, node.otherwise)
    if any(isinstance(part, s.Call) for branch in branches for part in s.descendants(branch)):
        raise UndecidedError  # a rule might call itself for ever on the branch not taken
    both = [branching.roll_of(evaluate(branch, scope)) for branch in branches]
    if not all(roll.is_exact_numbers for roll in both):
        raise UndecidedError
    ends = [end for roll in both for end in statistics.bounds(roll)]
    sizes = [part.size for roll in both for part, _ in roll.rest]
    size = max([*sizes, *(float(abs(end)) for roll in both for end in roll.outcomes)])
    return between(min(ends), max(ends), size)


def _let(node: s.Let, scope: Scope) -> Value:
    def body(rolled: Value) -> Value:
        return evaluate(node.body, scope.bind({node.name: rolled}))

    return branching.flat_map(evaluate(node.value, scope), body, node.body.cost)


def _repeat(node: s.Repeat, scope: Scope) -> Value:
    def one_throw(rolled: Value) -> Value:
        again = evaluate(node.body, scope.bind({node.name: rolled}))
        return branching.with_numbers(
            [rolled, again], lambda total, go: (branching.number(total), operators.truth(go))
        )

    throws = branching.flat_map(evaluate(node.value, scope), one_throw, node.body.cost)
    throws = as_distribution(throws)
    if throws.rest or throws.uncertainty:
        raise problem("a roll that explodes cannot be repeated", "give it a depth: d6!depth3")
    stop, again = (
        tuple((total, weight) for (total, go), weight in throws.known() if go == wanted)
        for wanted in (0, 1)
    )
    if not stop:
        raise problem("this repeats on every roll, so it never ends", "let some roll fail the test")
    return Explosion(stop, again, None).total()


def changed(scope: Scope, changes: tuple[s.Change, ...]) -> Scope:
    """The scope under `with`'s changes. Each sees the ones before it."""
    for span, book, name, node in changes:
        value = None if node is None else evaluate(node, scope)
        try:
            if value is None:
                scope = scope.with_variant(name, book)
            else:
                scope = scope.with_rule(name, branching.unheld(value), book)
        except DicebookError as error:
            error.locate(*span)
            raise
    return scope


def _range(node: s.RangeOf, scope: Scope) -> Value:
    def make(low: Value, high: Value) -> Range:
        return Range(*(end if type(end) is float else branching.number(end) for end in (low, high)))

    low = evaluate(node.low, scope) if node.low else -math.inf
    high = evaluate(node.high, scope) if node.high else math.inf
    if type(low) is int and (type(high) is int or not node.high):
        return Range(low, high)
    return branching.with_numbers([low, high], make)


def _each(node: s.Each, scope: Scope) -> Value:
    members = placed(node.value, branching.items, evaluate(node.value, scope))
    limits.spend(len(members) * node.cost)
    scopes = [scope.bind({node.name: member}) for member in members]
    if test := node.condition:
        scopes = [inner for inner in scopes if branching.number(evaluate(test, inner))]
    return branching.listed([evaluate(node.body, inner) for inner in scopes])


def _bands(node: s.BandsOf, scope: Scope) -> Value:
    keys = [modifiers.match("=", evaluate(key, scope)).target for key, _ in node.entries]
    results = [branching.unheld(evaluate(result, scope)) for _, result in node.entries]
    return Bands(tuple(zip(keys, results, strict=True)))


def _record(node: s.RecordOf, scope: Scope) -> Value:
    return Record(
        fields={name: branching.unheld(evaluate(value, scope)) for name, value in node.fields}
    )


def _numbers(modifiers: tuple[s.Modifier, ...], scope: Scope) -> list[Value]:
    return [evaluate(modifier.number, scope) if modifier.number else None for modifier in modifiers]


def _roll(node: s.Roll, scope: Scope) -> Value:
    count = bare(branching.operand(evaluate(node.count, scope))) if node.count else 1
    sides = evaluate(node.sides, scope)
    numbers = _numbers(node.modifiers, scope)

    def roll(sides: Value, *numbers: Value) -> Value:
        one = ready or placed(node.sides, modifiers.die_of, sides)
        pool = Pool.of(count, one)
        return modifiers.modified(pool, node.modifiers, numbers) if numbers else pool

    ready = sides if isinstance(node.sides, s.Literal) and type(sides) is Distribution else None
    result = branching.with_numbers([0 if ready else sides, *numbers], roll, 100)
    return modifiers.with_notation(result, _roll_notation(node, count, sides))


def _roll_notation(node: s.Roll, count: Value, sides: Value) -> str:
    """The roll as typed, with the values of any names for its count and sides."""
    named = not isinstance(node.sides, s.Literal) or not isinstance(node.count, s.Literal | None)
    if named and type(count) is int and type(sides) is int and not node.modifiers:
        return f"{count if node.count else ''}d{sides}"
    return node.typed


def _together(node: s.Together, scope: Scope) -> Value:
    if len(node.items) > 1:
        pool = modifiers.of_totals([evaluate(item, scope) for item in node.items])
    else:
        terms, last = [], node.items[0]
        while isinstance(last, s.Binary) and last.sign == "+":
            terms.append(last.right)
            last = last.left
        pools = [placed(term, modifiers.as_pool, evaluate(term, scope)) for term in (last, *terms)]
        pool = modifiers.as_loose(modifiers.of_single_dice(pools))
    result = branching.with_numbers(
        _numbers(node.modifiers, scope),
        lambda *numbers: modifiers.modified(pool, node.modifiers, numbers),
    )
    return modifiers.with_notation(result, node.typed)


_MEANINGS: dict[type, Callable[[Value, Scope], Value]] = {
    s.Literal: lambda node, scope: node.value,
    s.Amount: _amount,
    s.Text: _text,
    s.Name: _name,
    s.Field: _field,
    s.Index: _index,
    s.Call: _call,
    s.Unary: _unary,
    s.Binary: _binary,
    s.RangeOf: _range,
    s.If: _if,
    s.Let: _let,
    s.Repeat: _repeat,
    s.With: lambda node, scope: evaluate(node.body, changed(scope, node.changes)),
    s.ListOf: lambda node, scope: branching.listed([evaluate(item, scope) for item in node.items]),
    s.Each: _each,
    s.RecordOf: _record,
    s.BandsOf: _bands,
    s.Roll: _roll,
    s.Together: _together,
}
