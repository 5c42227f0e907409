"""Finding the sums in a formula that reads too many inputs, and putting subtotals in their place.

A part is replaced only once every term has proved to be one exact amount under every pick. So the
formula means what it did, and at worst it is left as it was and refused for its size.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dicebook import limits
from dicebook.exhibits.calculator.inputs import count
from dicebook.exhibits.calculator.subtotals import Fold, Subtotal, Term, subtotal
from dicebook.exhibits.calculator.sweep import Sweep, inlined
from dicebook.exhibits.definitions import Formula, Name
from dicebook.exhibits.formulas import value_of
from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.values import Value
from dicebook.problems import Source
from dicebook.values.figures import as_figure
from dicebook.values.quantities import Amount, size_of

# A part with this many combinations is left whole, since two of them are still within the limit.
_FEW = 200
_MOST_NAMES = 20  # that are followed one within another, since a rule may call itself
_CALLS: dict[str, Fold] = {"sum": "sum", "count": "sum", "max": "max", "min": "min"}
_CALLS |= {"highest": "max", "lowest": "min"}
_CHAINS: dict[str, Fold] = {"and": "min", "or": "max"}


class _Context(NamedTuple):
    """The names that a `let` or a `for` binds round a part, and how many names led to it."""

    bound: frozenset[str] = frozenset()
    depth: int = 0


class Factoring:
    """One calculator's subtotals. Each that is found is added to the inputs of `sweep`."""

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self._local = {each.name for each in sweep.inputs if each.kind != "rule"} | {*sweep.values}
        self._found: dict[tuple[Fold, tuple[Term, ...]], Subtotal | None] = {}

    @property
    def subtotals(self) -> tuple[Subtotal, ...]:
        return tuple(filter(None, self._found.values()))

    def factored(self, nodes: Sequence[Formula], beside: Sequence[Formula] = ()) -> list[Formula]:
        """The formulas as they are, if with those `beside` them they read few enough inputs."""
        if count(self.sweep.read_by([*nodes, *beside])) <= limits.COMBINATIONS.most:
            return list(nodes)
        with self.sweep.scope.budget.figure():
            return [self._rewritten(node, _Context()) for node in nodes]

    def _is_small(self, node: Formula) -> bool:
        return count(self.sweep.read_by([node])) <= _FEW

    def _rewritten(self, node: Formula, context: _Context) -> Formula:
        self.sweep.scope.budget.spend(node.cost)
        if self._is_small(node) or self._is_opaque(node):
            return node
        if meant := self._meaning(node, context):
            return self._rewritten(meant, context._replace(depth=context.depth + 1))
        if isinstance(node, s.Binary) and node.sign in ("+", "-"):
            return self._sum(node, context)
        fold, parts = self._parts(node, context)
        if parts:
            terms = [self._term(self._rewritten(part, context), context) for part in parts]
            if all(terms) and (name := self._subtotal(node, fold, tuple(filter(None, terms)))):
                return name
        if isinstance(node, s.Binder):
            context = context._replace(bound=context.bound | {node.name})
        return s.with_children(node, partial(self._rewritten, context=context))

    def _is_opaque(self, node: Formula) -> bool:
        return isinstance(node, s.Together) or names.may_change_a_rule(node, self.sweep.scope)

    def _meaning(self, node: Formula, context: _Context) -> Formula | None:
        """What a value's name, a rule or a `let` stands for, if it can be put in its place."""
        if context.depth > _MOST_NAMES:
            return None
        if isinstance(node, s.Let):
            return self._without_let(node, context)
        if isinstance(node, s.Name) and node.name in self.sweep.values:
            # A value sees only those before it, so its own name or a later one would be a rule's.
            order = list(map(str, self.sweep.values))
            unseen = {*order[order.index(node.name) :], *context.bound}
            formula = self.sweep.values[Name(Source(node.name))]
            return None if node.name in context.bound or unseen & formula.free_names() else formula
        if isinstance(node, s.Name) and any(each.name == node.name for each in self.sweep.inputs):
            return None
        if names.builtin_called(node, self.sweep.scope):
            return None
        return inlined(node, self.sweep.scope, self._local | context.bound)

    def _without_let(self, node: s.Let, context: _Context) -> Formula | None:
        """Its body, with its value in place of its name, which is the same if nothing is rolled."""
        value = self._meaning(node.value, context._replace(depth=context.depth + 1)) or node.value
        members = value.items if isinstance(value, s.ListOf) else (value,)
        if not all(self._is_fixed(member, context) for member in members):
            return None
        if isinstance(value, s.Name) and value.name == node.name:
            return node.body
        taken = {node.name, *value.free_names()}
        for part in s.descendants(node.body):
            if self._is_opaque(part) or (isinstance(part, s.Binder) and part.name in taken):
                return None

        def substituted(part: Formula) -> Formula:
            if isinstance(part, s.Name) and part.name == node.name:
                return value
            return s.with_children(part, substituted)

        return substituted(node.body)

    def _is_fixed(self, node: Formula, context: _Context) -> bool:
        """Whether a part has no dice in it, whatever is picked."""
        part = self._rewritten(node, context._replace(depth=context.depth + 1))
        return self._term(part, context) is not None

    def _sum(self, node: s.Binary, context: _Context) -> Formula:
        """Dice and constants stay outside, so `30 - spent` and `spent - 30` share a subtotal."""
        addends = [(self._rewritten(part, context), is_added) for part, is_added in _addends(node)]
        inside: list[tuple[Term, bool]] = []
        outside: list[tuple[Formula, bool]] = []
        for part, is_added in addends:
            term = self._term(part, context)
            if term and term.inputs:
                inside.append((term, is_added))
            else:
                outside.append((part, is_added))
        if len(inside) > 1:
            _, leads = inside[0]
            alike = tuple(term if sign == leads else _negated(term) for term, sign in inside)
            if name := self._subtotal(node, "sum", alike):
                addends = [(name, leads), *outside]
        (whole, is_added), *others = addends
        if not is_added:
            whole = s.Unary(node.span, "-", whole)
        for part, is_added in others:
            whole = s.Binary(node.span, "+" if is_added else "-", whole, part)
        return whole

    def _parts(self, node: Formula, context: _Context) -> tuple[Fold, list[Formula]]:
        """The parts whose sum, maximum or minimum a node is; or none, if it is no such thing."""
        if isinstance(node, s.Binary) and node.sign in _CHAINS:
            truths = (
                s.Binary(part.span, "and", part, s.Literal(part.span, 1))
                for part in self._chain(node)
            )
            return _CHAINS[node.sign], list(truths)
        called = names.builtin_called(node, self.sweep.scope)
        if not (isinstance(node, s.Call) and called and called.name in _CALLS) or node.options:
            return "sum", []
        listed, *others = node.arguments
        if others and called.name in ("sum", "max", "min"):
            return _CALLS[called.name], list(node.arguments)
        if others and called.name != "count":  # the highest few are no maximum
            return "sum", []
        pieces = self._pieces(listed, context, may_be_empty=_CALLS[called.name] == "sum")
        return _CALLS[called.name], [replace(node, arguments=(piece, *others)) for piece in pieces]

    def _chain(self, node: s.Binary) -> Iterator[Formula]:
        """The sides of `a and b and c`. A small one stays whole, as a test may guard the next."""
        for side in (node.left, node.right):
            if isinstance(side, s.Binary) and side.sign == node.sign and not self._is_small(side):
                yield from self._chain(side)
            else:
                yield side

    def _pieces(self, node: Formula, context: _Context, may_be_empty: bool) -> list[Formula]:
        """A list as shorter lists, one for each member that was written out."""
        if isinstance(node, s.ListOf) and len(node.items) > 1:
            return [s.ListOf(item.span, (item,)) for item in node.items]
        if isinstance(node, s.Each) and (may_be_empty or not node.condition):
            pieces = self._pieces(node.value, context, may_be_empty)
            return [replace(node, value=piece) for piece in pieces]
        if meant := self._meaning(node, context):
            return self._pieces(meant, context._replace(depth=context.depth + 1), may_be_empty)
        return []

    def _term(self, node: Formula, context: _Context) -> Term | None:
        inputs = self.sweep.read_by([node])
        if node.free_names() & context.bound or count(inputs) > limits.COMBINATIONS.most:
            return None
        amounts = self.sweep.over(inputs, lambda scope: value_of(node, scope, _exact_amount))
        exact = tuple(amount for amount in amounts if amount is not None)
        return Term(inputs, exact) if len(exact) == len(amounts) else None

    def _subtotal(self, node: Formula, fold: Fold, terms: tuple[Term, ...]) -> Formula | None:
        """A name for it, which no author can type."""
        if (fold, terms) not in self._found:
            name = f"#{len(self._found)}"
            made = s.placed(node, subtotal, name, node.typed, fold, terms, self.sweep.scope)
            self._found[fold, terms] = made
            if made:
                self.sweep = self.sweep._replace(inputs=(*self.sweep.inputs, made))
        found = self._found[fold, terms]
        return s.Name(node.span, found.name) if found else None


def _addends(node: Formula, is_added: bool = True) -> Iterator[tuple[Formula, bool]]:
    """Each part of `a - (b + c)`, and whether it is added or taken away."""
    if isinstance(node, s.Binary) and node.sign in ("+", "-"):
        yield from _addends(node.left, is_added)
        yield from _addends(node.right, is_added == (node.sign == "+"))
    else:
        yield node, is_added


def _negated(term: Term) -> Term:
    return Term(term.inputs, tuple(-amount for amount in term.amounts))


def _exact_amount(value: Value) -> Amount | None:
    return value if isinstance(value, Amount) and not as_figure(size_of(value)).bound else None
