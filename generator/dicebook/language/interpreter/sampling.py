"""Playing an expression out once, with real dice, for `simulate`.

Only the nodes that branch, bind or call are played here. For any other, its parts are played, and
the evaluator does the rest, which is quick once the dice have been thrown. So the two cannot differ
in what a function means.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import assert_never

from dicebook import costs, limits
from dicebook.dice.bound.bound_pools import Binding, BoundList, BoundNumber, BoundPool, Rolling
from dicebook.dice.decks import Deck
from dicebook.dice.distribution import Distribution, Uncertainty
from dicebook.dice.endless.tails import Tail, UndecidedError
from dicebook.dice.evaluators import selectors
from dicebook.dice.evaluators.list_evaluators import EachDie
from dicebook.dice.pools import Pool
from dicebook.dice.throwing import Thrower
from dicebook.language import expect, names
from dicebook.language import syntax as s
from dicebook.language.bound import bound_lists
from dicebook.language.bound.bindings import rebind
from dicebook.language.interpreter.evaluator import changed, evaluate
from dicebook.language.operations import operators, scalars
from dicebook.language.operations.totals import total_of
from dicebook.language.scope import Deferred, Scope
from dicebook.language.syntax import placed
from dicebook.language.values import (
    REJECTED,
    SCALARS,
    Exhibit,
    Looping,
    Mixture,
    PendingLet,
    Record,
    Rejected,
    Value,
    is_rollable,
)
from dicebook.problems import DicebookError, problem
from dicebook.scales import Scale
from dicebook.values.figures import Figure
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands, Range
from dicebook.values.records import FrozenRecord
from dicebook.values.style import Styled
from dicebook.values.tables import Table

_MOST_TRIES = 10_000  # at passing a `given`, for one roll


class Sampler:
    """Plays expressions with seeded dice. `uncertainties` are those of any fights it used."""

    def __init__(self, seed: int, scope: Scope) -> None:
        self.uncertainties: set[Uncertainty] = set()
        self._budget = scope.budget
        self._thrower = Thrower(seed, scope.budget)
        self._constants: dict[s.Node, Value] = {}  # of nodes that are the same in every play
        self._rewritten: dict[s.Node, tuple[s.Node, dict[str, s.Node]]] = {}
        self._depth = 0

    def play(self, node: s.Node, scope: Scope, is_result: bool = False) -> Value:
        """One value of a node. A record only names its rolls, unless it `is_result`."""
        if type(node) is s.Literal and type(node.value) in SCALARS:
            return node.value
        self._budget.spend(3 * costs.NODE)
        try:
            return self._play(node, scope, is_result)
        except DicebookError as error:
            error.locate(*node.span)
            raise

    def _play(self, node: s.Node, scope: Scope, is_result: bool) -> Value:
        match node:
            case s.Name() if (local := scope.locals.get(node.name)) is not None:
                if isinstance(local, Deferred):
                    return self.rolled(evaluate(node, scope))
                return self.rolled(local)
            case s.Binary(sign="and" | "or"):
                if node.sign == "and":
                    return int(self._holds(node.left, scope) and self._holds(node.right, scope))
                return int(self._holds(node.left, scope) or self._holds(node.right, scope))
            case s.Binary():
                left, right = self._total(node.left, scope), self._total(node.right, scope)
                return self.rolled(operators.apply(node.sign, left, right, self._budget))
            case s.If():
                taken = node.then if self._holds(node.condition, scope) else node.otherwise
                return self.play(taken, scope, is_result)
            case s.Let():
                inner = scope.bind({node.name: self.play(node.value, scope)})
                return self.play(node.body, inner, is_result)
            case s.Given():
                return self._passing(node.body, scope, is_result)
            case s.Require():
                passes = self._holds(node.condition, scope)
                return self.play(node.body, scope, is_result) if passes else REJECTED
            case s.With():
                return self.play(node.body, changed(scope, node.changes), is_result)
            case s.Repeat():
                return self._repeated(node, scope)
            case s.Each():
                return self._comprehension(node, scope, is_result)
            case s.RecordOf() if is_result:
                return Record({name: self.play(part, scope, True) for name, part in node.fields})
            case s.Name() | s.Field() | s.Call():
                called = self._play_rule(node, scope, is_result)
                if called is not None:
                    return called
        return self.rolled(self._evaluated(node, scope))

    def _total(self, node: s.Node, scope: Scope) -> Value:
        """A node of which only the total is needed."""
        if type(node) is not s.Roll:
            return self.play(node, scope)
        roll = self._evaluated(node, scope)
        total = self._thrower.total(roll) if isinstance(roll, Pool) else None
        return self.rolled(roll) if total is None else total

    def _holds(self, condition: s.Node, scope: Scope) -> bool:
        value = total_of(self.play(condition, scope), self._budget)
        return placed(condition, scalars.truth, value) == 1

    def _passing(self, node: s.Node, scope: Scope, is_result: bool) -> Value:
        """Play a `given` again and again, until a roll passes."""
        for _ in range(_MOST_TRIES):
            value = self.play(node, scope, is_result)
            if value is not REJECTED:
                return value
        cause = f"no roll passed this given in {_MOST_TRIES:,} tries"
        raise problem(cause, "ask for something likelier, or work it out without simulate")

    def _repeated(self, node: s.Repeat, scope: Scope) -> Value:
        total: Value = 0
        while True:
            roll = self.play(node.value, scope)
            total = operators.apply("+", total, roll, self._budget)
            if not self._holds(node.body, scope.bind({node.name: roll})):
                return total

    def _comprehension(self, node: s.Each, scope: Scope, is_result: bool) -> Value:
        if type(node.value) is s.Call:
            source = self._evaluated(node.value, scope)
        else:
            source = evaluate(node.value, scope)
        if not isinstance(source, tuple):  # a list's rolls are thrown where the body uses them
            source = self.rolled(source)
        if isinstance(source, BoundPool):
            source = bound_lists.of_dice(EachDie(), [source])
        members = placed(node.value, expect.items, source)
        scopes = [scope.bind({node.name: member}) for member in members]
        if node.condition:
            scopes = [inner for inner in scopes if self._holds(node.condition, inner)]
        return tuple([self.play(node.body, inner, is_result) for inner in scopes])

    def _play_rule(
        self, node: s.Name | s.Field | s.Call, scope: Scope, is_result: bool
    ) -> Value | None:
        """A rule played out, or None if this is no call of one."""
        function: s.Node = node
        arguments: tuple[s.Node, ...] = ()
        if type(node) is s.Call:
            function, arguments = node.function, node.arguments
            if isinstance(function, s.Name) and names.is_builtin(function.name, scope):
                if function.name == "rolled" and len(arguments) == 1:
                    return self._rolled_record(arguments[0], scope)
                return None
        elif isinstance(node, s.Name) and node.name in names.CONSTANTS:
            return None
        if not names.is_definition(function, scope):
            return None
        book, name = names.definition(function, scope)
        definition = scope.definition(book, name)
        formula = scope.formula(book, name)
        if formula is None or len(arguments) != len(definition.parameters):
            return None
        values = [self.play(argument, scope) for argument in arguments]
        inner = scope.inside(book).bind(dict(zip(definition.parameters, values, strict=True)))
        scope.evaluation.depend_on([(book, name)])
        self._depth += 1
        try:
            limits.CALLS.check(self._depth)
            return self.play(formula, inner, is_result)
        finally:
            self._depth -= 1

    def _rolled_record(self, node: s.Node, scope: Scope) -> Value | None:
        """`rolled(node)`; None if that is no record, which the evaluator will then report."""
        record = self.play(node, scope, is_result=True)
        return self.rolled(record, fields_too=True) if isinstance(record, Record) else None

    def _evaluated(self, node: s.Node, scope: Scope) -> Value:
        """The evaluator's value for a node whose parts have been played."""
        if node not in self._rewritten:
            self._rewritten[node] = with_placeholders(node, scope)
        rewritten, parts = self._rewritten[node]
        if parts:
            played = {name: self.play(part, scope) for name, part in parts.items()}
            return evaluate(rewritten, scope.bind(played))
        if scope.changes or not scope.locals.keys().isdisjoint(node.free_names()):
            return evaluate(node, scope)
        if node not in self._constants:
            self._constants[node] = evaluate(node, scope)
        return self._constants[node]

    def rolled(self, value: Value, fields_too: bool = False) -> Value:
        """Throw the dice in a value. A record only names its rolls, unless `fields_too`."""
        if type(value) in SCALARS:
            return value
        match value:
            case Pool():
                fixed = self._thrower.pick(value.cases)
                every_die = Pool(((fixed._replace(keeps=()), 1),))
                binding = Binding(Rolling(), self._thrower.observation([every_die]))
                return BoundPool(binding, selectors.kept(selectors.hand(0), fixed.keeps))
            case BoundPool() | BoundNumber():  # these have been thrown
                return value
            case Distribution() | Mixture():
                if value.uncertainty:
                    self.uncertainties.add(value.uncertainty)
                if isinstance(value, Mixture):
                    return self.rolled(self._thrower.pick(value.cases), fields_too)
                if not value.outcomes:
                    raise UndecidedError
                return self._thrower.outcomes(value, 1)[0]
            case PendingLet():
                thrown = self._consistent_dice(value)
                inner = rebind(value.value, value.binding.rolling, thrown, self._budget)
                return self.rolled(inner, fields_too)
            case tuple() | BoundList():
                return tuple([self.rolled(member, fields_too) for member in expect.items(value)])
            case Record() if fields_too:
                fields = {name: self.rolled(field, True) for name, field in value.fields.items()}
                return replace(value, fields=fields)
            case Exhibit() if is_rollable(value):
                return self.rolled(value.roll(self._budget))
            case Record() | Exhibit() | Deck() | Bands() | Styled() | Scale() | Table():
                return value
            case Looping() | Rejected() | Tail() | FrozenRecord() | Range():
                return value
            case int() | Fraction() | float() | Figure() | Quantity() | str():
                return value
            case _:
                assert_never(value)

    def _consistent_dice(self, ended: PendingLet) -> Binding:
        """Throw a `let`'s dice until they give every answer that it had read."""
        seen = ended.binding.seen
        while True:
            binding = Binding(Rolling(), self._thrower.observation(seen.pools))
            if all(binding.ask(question) == answer for question, answer in seen.known.items()):
                return binding


def with_placeholders(node: s.Node, scope: Scope) -> tuple[s.Node, dict[str, s.Node]]:
    """The node with a name in place of each part that it rolls once, and those parts by name."""
    parts: dict[str, s.Node] = {}

    def placeholder(part: s.Node) -> s.Node:
        if type(part) is s.Literal:
            return part
        name = f"part {len(parts)}"  # which no author can write
        parts[name] = part
        return s.Name(part.span, name)

    def placeholders(nodes: Sequence[s.Node]) -> tuple[s.Node, ...]:
        return tuple(map(placeholder, nodes))

    match node:
        case s.Unary():
            node = replace(node, operand=placeholder(node.operand))
        case s.Index():
            node = replace(node, target=placeholder(node.target), index=placeholder(node.index))
        case s.Field() if not names.qualifier(node, scope):
            node = replace(node, target=placeholder(node.target))
        case s.Flatten():
            node = replace(node, lists=placeholder(node.lists))
        case s.ListOf():
            node = replace(node, items=placeholders(node.items))
        case s.Roll(count=count) if count:
            node = replace(node, count=placeholder(count))
        case s.Call() if builtin := names.builtin_called(node, scope):
            arguments = []
            for part, argument in builtin.arguments_of(node):
                is_left = argument.may_name_a_table and _names_a_table(part, scope)
                arguments.append(placeholder(part) if argument.is_sampled and not is_left else part)
            node = replace(node, arguments=tuple(arguments))
    return node, parts


def _names_a_table(node: s.Node, scope: Scope) -> bool:
    """Whether a node gives a table. One that is too large to evaluate does not."""
    if names.builtin_called(node, scope):
        return False
    with suppress(DicebookError), scope.budget.figure():
        return isinstance(evaluate(node, scope), Table)
    return False
