"""Choosing between the two ways to answer a `let`: reading its dice on demand, or listing them.

What reading will cost cannot be told beforehand, but what listing will cost can, from a sample.
So reading goes first, and is given up once it has cost a fair share of what listing would.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeAlias, cast

from dicebook import costs, limits
from dicebook.dice.bound.bound_pools import UnreadError
from dicebook.dice.distribution import Distribution, or_unknown
from dicebook.dice.endless.tails import UndecidedError
from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.interpreter.dispatch import evaluate
from dicebook.language.interpreter.let_plans import RollOnce
from dicebook.language.interpreter.listing import compiler, kinds, sorted_rolls
from dicebook.language.interpreter.listing.kinds import Boxer, Unboxed
from dicebook.language.interpreter.listing.program import Callback, Program
from dicebook.language.interpreter.listing.runtime import FailedError, NotCompiledError
from dicebook.language.interpreter.listing.sorted_rolls import Rolls, WeightedRoll
from dicebook.language.operations.branching import is_unrolled
from dicebook.language.operations.merging import merge
from dicebook.language.operations.totals import total_if_pool
from dicebook.language.scope import Deferred, Scope
from dicebook.language.values import Value
from dicebook.limits import LimitError
from dicebook.problems import DicebookError

_Results: TypeAlias = list[tuple[tuple[Unboxed, kinds.Kind], int]]  # each with its weight

HEAD_START = 70_000  # steps of reading, in which most questions are answered
SHARE = 0.6  # of the cost of listing, after which reading is given up
FEW_TOTALS = 30  # going through so few is as quick in the interpreter

_MARGIN = 1.2  # for an estimate that is too low
_ABOUT_AS_MANY = 4  # within this factor
_LEAST_PRICE = 2  # of one roll, in steps
_ROLLS_FOR_A_SAMPLE = 2_000
_SAMPLE_SIZES = 6, 50
_FOR_SAMPLES = 0.04  # of the work in hand
_BATCH = 5_000  # rolls that are paid for at once
_DEEPEST = 20  # listings, one within another; each goes through Python's C stack


def quicker_way(
    node: RollOnce, values: Mapping[str, Value], scope: Scope, read: Callable[[], Value]
) -> Value:
    """The value of a node whose names have these `values`: `read()`, unless listing is quicker."""
    budget = scope.budget
    ways = _ways(values.values())
    is_small = ways < FEW_TOTALS and {int, Distribution}.issuperset(map(type, values.values()))
    is_too_deep = scope.evaluation.open_tables >= _DEEPEST
    least = math.inf if is_small or is_too_deep else _estimate(values.values(), _LEAST_PRICE)
    if least > budget.left:
        return read()

    # A node that comes up again in a figure, with about as many rolls, goes by what it cost before.
    key = node, int(math.log(ways, _ABOUT_AS_MANY)), scope.evaluation.open_tables
    head_start = 0.0
    if key not in budget.prices:
        head_start = HEAD_START + min(least * SHARE, budget.left * _FOR_SAMPLES)
        with suppress(LimitError), budget.at_most(head_start):
            return read()
    elif budget.prices[key] == math.inf:
        return read()
    try:
        listing = _Listing(node, values, scope)
        if key not in budget.prices:
            budget.prices[key] = listing.price_of_a_roll()
    except (NotCompiledError, UnreadError, UndecidedError, LimitError) as refusal:
        may_have_more_later = isinstance(refusal, LimitError) and budget.is_holding_back
        if not may_have_more_later:
            budget.prices[key] = math.inf
        return read()

    estimate = listing.estimate(budget.prices[key])
    spare = budget.left - estimate * _MARGIN
    if spare <= 0:
        return read()
    share = min(estimate * SHARE, spare)
    if share > head_start * _MARGIN:  # or reading has had its share
        with suppress(LimitError), budget.at_most(share):
            return read()
    try:
        listed = listing.run()
    except (NotCompiledError, UndecidedError):
        budget.prices[key] = math.inf
        return read()

    # Read dice remember which kind each is, for a later reroll. So reading is worth waiting for.
    if listing.boxer.has_lost_a_die:
        with suppress(LimitError), budget.at_most(budget.left / _MARGIN):
            return read()
    return listed


class _Listing:
    """The body of one `RollOnce`, to be run on each of its rolls."""

    def __init__(self, node: RollOnce, values: Mapping[str, Value], scope: Scope) -> None:
        self._node = node
        self._scope = scope
        self.boxer = Boxer()
        self._rolled = dict(values)
        self._fixed: dict[str, Rolls] = {}  # the other local names, each with its one value
        self._programs: dict[tuple[kinds.Kind, ...], tuple[Program, Callable[..., Unboxed]]] = {}

        for name, value in _rolled_later(node.body, values.keys(), scope):
            ways = _ways([*self._rolled.values(), value])
            if ways * _LEAST_PRICE * _MARGIN < scope.budget.left:
                self._rolled[name] = value
        for name in sorted(node.body.free_names() & scope.locals.keys() - self._rolled.keys()):
            local = scope.locals[name]
            if isinstance(local, Deferred):
                local = _evaluated_once(name, node.body, scope)
            kind = kinds.kind_of(local)
            self._fixed[name] = Rolls(kind, [kinds.unboxed(local, kind)], [1])
        self._names = (*self._rolled, *self._fixed)

    def estimate(self, price: float) -> float:
        """The steps that `run` will take, at this price for each roll."""
        return _estimate(self._rolled.values(), price)

    def price_of_a_roll(self) -> float:
        """By larger and larger samples, while memos bring it down, or while much turns on it."""
        budget = self._scope.budget
        ways = _ways(self._rolled.values())
        least, most = _SAMPLE_SIZES
        size = min(max(int(ways / _ROLLS_FOR_A_SAMPLE), least), most)
        start = budget.left
        with budget.at_most(2 * start * _FOR_SAMPLES + start * size / ways):
            earlier, price = self._sampled(size), self._sampled(size + 1)
            while start - budget.left < min(ways * price, start) * _FOR_SAMPLES:
                is_a_close_call = start / _ABOUT_AS_MANY < ways * price < start * _MARGIN
                if price * _MARGIN >= earlier and not (is_a_close_call and size < 4 * most):
                    break
                size *= 2
                earlier, price = price, self._sampled(size)
        return price

    def _sampled(self, size: int) -> float:
        budget = self._scope.budget
        parts = self._parts(size)
        sample = sorted_rolls.some_of(parts, size)
        self._program(parts)  # which is no part of the price
        before = budget.left
        self._tally(parts, sample)
        return costs.convolving(0) + (before - budget.left) / len(sample)

    def run(self) -> Value:
        budget = self._scope.budget
        parts = self._parts()
        results = self._tally(parts, sorted_rolls.together(parts, budget))
        results += self._in_the_tails(parts)
        budget.spend(costs.BRANCH * len(results))
        cases = [(self.boxer.result(*result), weight) for result, weight in results]
        if len(cases) == 1:  # it is still a roll, where `merge` would give a lone list as it is
            cases *= 2
        return merge(cases, sum(weight for _, weight in cases), budget)

    def _parts(self, sample: int = 0) -> list[Rolls]:
        """The ways for each name to fall, apart from the tails of endless rolls."""
        budget = self._scope.budget
        rolled = [sorted_rolls.listed(_known(v), budget, sample) for v in self._rolled.values()]
        return [*rolled, *self._fixed.values()]

    def _in_the_tails(self, known: Sequence[Rolls]) -> _Results:
        """The rolls in which some total is in its tail. Only the interpreter knows intervals."""
        scope = self._scope
        results: _Results = []
        parts = list(known)
        for at, value in enumerate(self._rolled.values()):
            if not (isinstance(value, Distribution) and value.tails):
                continue
            # Here this total is in its tail, any earlier one anywhere, and no later one is.
            parts[at] = Rolls(kinds.ANY, *zip(*value.tails, strict=True))
            interpreter = self._interpreter(parts)
            for roll, weight in sorted_rolls.together(parts, scope.budget):
                result = or_unknown(interpreter.attempted, scope, self.boxer, roll)
                results.append(((result, kinds.ANY), weight))
            parts[at] = Rolls(kinds.ANY, *zip(*value.cases(), strict=True))
        return results

    def _program(self, parts: Sequence[Rolls]) -> tuple[Program, Callable[..., Unboxed]]:
        """The body, compiled for these kinds of roll, and loaded."""
        scope, body = self._scope, self._node.body
        held = tuple(part.kind for part in parts)
        if held not in self._programs:
            given = dict(zip(self._names, held, strict=True))
            key = "compiled", body, scope.book, self._names, held, frozenset(scope.changes.items())
            program = scope.budget.remembered(key, lambda: compiler.compiled(body, given, scope))
            self._programs[held] = program, program.load(scope, self.boxer)
        return self._programs[held]

    def _interpreter(self, parts: Sequence[Rolls]) -> Callback:
        held = tuple(part.kind for part in parts)
        return Callback(self._node.body, self._scope.book, self._names, held)

    def _tally(self, parts: list[Rolls], rolls: Iterable[WeightedRoll]) -> _Results:
        """The weight of each result. A roll that the compiled code fails on is interpreted."""
        scope = self._scope
        program, function = self._program(parts)
        interpreter = self._interpreter(parts)
        compiled: dict[Unboxed, int] = {}
        interpreted: dict[Value, int] = {}
        remaining = iter(rolls)
        scope.evaluation.open_tables += 1
        try:
            while batch := list(islice(remaining, _BATCH)):
                scope.budget.spend(len(batch) * program.price)
                for roll, weight in batch:
                    try:
                        result = function(*roll)
                    except (ZeroDivisionError, IndexError):  # which the interpreter can explain
                        interpreter.evaluated(scope, self.boxer, roll)
                        raise NotCompiledError from None
                    except FailedError:
                        value = interpreter.attempted(scope, self.boxer, roll)
                        interpreted[value] = interpreted.get(value, 0) + weight
                    else:
                        compiled[result] = compiled.get(result, 0) + weight
                limits.OUTCOMES.check(len(compiled))
        finally:
            scope.evaluation.open_tables -= 1
        return [
            *[((result, program.kind), weight) for result, weight in compiled.items()],
            *[((value, kinds.ANY), weight) for value, weight in interpreted.items()],
        ]


def _evaluated_once(name: str, body: s.Node, scope: Scope) -> Value:
    """A formula of a row, a card or a calculator, which is the same throughout most bodies."""
    if any(names.may_change_a_rule(node, scope) for node in s.descendants(body)):
        raise NotCompiledError
    try:
        with scope.budget.at_most(scope.budget.left * _FOR_SAMPLES):
            return evaluate(s.Name(body.span, name), scope)
    except DicebookError:  # which is a mistake only if the body comes to use it
        raise NotCompiledError from None


def _known(value: Value) -> Value:
    """A value without the tail of an endless total."""
    if isinstance(value, Distribution) and value.tails and value.outcomes:
        return Distribution(value.outcomes, value.weights, value.total, (), value.uncertainty)
    return value


def _ways(values: Iterable[Value]) -> float:
    return sorted_rolls.product_of(sorted_rolls.count(_known(value)) for value in values)


def _estimate(values: Collection[Value], price: float) -> float:
    """The steps to list some values, and to run a body at this price on each of their rolls."""
    return _ways(values) * price + sum(sorted_rolls.price(_known(value)) for value in values)


def _rolled_later(body: s.Node, hidden: Iterable[str], scope: Scope) -> Iterator[tuple[str, Value]]:
    """The local names that some part of the body will roll. They may as well be rolled now."""
    only_totalled: dict[str, bool] = {}
    pending = [(body, frozenset(hidden))]
    while pending:
        node, shadowed = pending.pop()
        if isinstance(node, RollOnce):
            for name in set(node.names) - shadowed:
                only_totalled[name] = only_totalled.get(name, True) and name in node.totalled
        for part in node.children():
            if isinstance(node, s.Binder) and part is not node.value:
                pending.append((part, shadowed | {node.name}))
            else:
                pending.append((part, shadowed))
    for name, is_totalled in sorted(only_totalled.items()):
        value = cast(Value, scope.locals[name])
        if is_unrolled(value):
            yield name, total_if_pool(value, scope.budget) if is_totalled else value
