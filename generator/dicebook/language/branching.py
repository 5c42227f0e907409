"""Branch on each outcome of a roll, and merge the results.

Nothing here adds up a pool. Whatever a branch gives, be it dice, a list or a record, comes out of
the merge as it went in.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias, TypeGuard

from dicebook import costs, limits
from dicebook.budget import Budget
from dicebook.dice.bound_pools import BoundPool, Observation, branch_on_pool
from dicebook.dice.distribution import Distribution, Outcome, Uncertainty, mix
from dicebook.dice.pools import Pool
from dicebook.dice.tails import UNKNOWN, Tail, UndecidedError
from dicebook.language.values import Exhibit, Mixture, PendingLet, Record, Roll, Value, is_rollable
from dicebook.problems import Source
from dicebook.values.figures import NUMBERS, Figure
from dicebook.values.labels import Label
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands, Range
from dicebook.values.style import Styled

Then: TypeAlias = Callable[[Value], Value]
Cases: TypeAlias = Sequence[tuple[Value, int]]

# Most values are of these types, and looking one up is faster than any isinstance.
SCALARS = frozenset({int, Fraction, Figure, Quantity, Range, Label, Source, str})


def is_unrolled(value: Value) -> bool:
    """Whether `let` would have something to roll."""
    if type(value) in SCALARS:
        return False
    if isinstance(value, tuple):
        return any(map(is_unrolled, value))
    return isinstance(value, Pool | Distribution | Mixture | PendingLet) or is_rollable(value)


def flat_map(value: Value, then: Then, budget: Budget, cost: float = 0) -> Value:
    """Roll `value` once, and go on with each way that it can fall. `cost` is that of going on."""
    if not is_unrolled(value):
        return then(value)
    match value:
        case tuple():
            return flat_map_all(value, then, budget, cost)
        case Pool():
            return _bind(Observation(value, {}), then, budget, cost)
        case Distribution():
            return for_each_case(value, then, budget, cost)
        case _ if is_rollable(value):
            return flat_map(value.roll(budget), then, budget, cost)
    return for_each_branch(value, lambda one: flat_map(one, then, budget, cost), budget, cost)


def flat_map_all(
    values: Sequence[Value],
    then: Callable[[tuple[Value, ...]], Value],
    budget: Budget,
    cost: float = 0,
) -> Value:
    """`flat_map`, for several values that are each rolled once."""
    index = next((index for index, value in enumerate(values) if is_unrolled(value)), None)
    if index is None:
        return then(tuple(values))

    def go_on(rolled: Value) -> Value:
        return flat_map_all((*values[:index], rolled, *values[index + 1 :]), then, budget, cost)

    return flat_map(values[index], go_on, budget, cost)


def _has_branches(value: Value) -> TypeGuard[Roll | Mixture | PendingLet]:
    if isinstance(value, Distribution):
        return tuple in map(type, value.outcomes)
    return isinstance(value, Mixture | PendingLet)


def for_each_branch_all(
    values: Sequence[Value], then: Callable[[tuple[Value, ...]], Value], budget: Budget
) -> Value:
    """`for_each_branch`, for several values."""
    index = next((index for index, value in enumerate(values) if _has_branches(value)), None)
    if index is None:
        return then(tuple(values))

    def go_on(branch: Value) -> Value:
        return for_each_branch_all((*values[:index], branch, *values[index + 1 :]), then, budget)

    return for_each_branch(values[index], go_on, budget, costs.ITEM * len(values))


def for_each_branch(value: Value, then: Then, budget: Budget, cost: float = 0) -> Value:
    """Go on with each pool, list or record that `value` may be, and leave its own dice unrolled."""
    if not _has_branches(value):
        return then(value)
    if isinstance(value, Distribution):
        return for_each_case(value, then, budget, cost)

    def go_on(branch: Value) -> Value:
        return for_each_branch(branch, then, budget, cost)

    if isinstance(value, Mixture):
        return for_each_case(value, go_on, budget, cost)

    def bound_again(fresh: BoundPool) -> Value:
        return go_on(_rebound(value.value, value.pool.roll, fresh, budget))

    return _bind(value.pool.seen, bound_again, budget, cost)


def for_each_case(whole: Roll | Mixture, then: Then, budget: Budget, cost: float = 0) -> Value:
    """Go on with each outcome or case, just as it is."""
    cases: Cases = whole.cases if isinstance(whole, Mixture) else list(whole.cases())
    budget.spend((costs.BRANCH + cost) * len(cases))
    results: list[tuple[Value, int]] = []
    for case, weight in cases:
        try:
            results.append((then(case), weight))
        except UndecidedError:
            results.append((UNKNOWN, weight))
    return merge(results, whole.total, budget, whole.uncertainty)


def _bind(
    start: Observation, then: Callable[[BoundPool], Value], budget: Budget, cost: float
) -> Value:
    def rule(pool: BoundPool) -> Value:
        budget.spend(costs.POOL_BRANCH + cost)
        return _leaving(then(pool), pool, budget)

    cases, total = branch_on_pool(start, rule, budget)
    return merge(cases, total, budget)


def _leaving(value: Value, pool: BoundPool, budget: Budget) -> Value:
    """A result as it leaves the `let` that bound `pool`."""
    while isinstance(value, Styled):
        value = value.value
    if type(value) in SCALARS or not _holds(value, pool.roll, budget):
        return value
    if isinstance(value, BoundPool) and not pool.seen.known:
        return pool.seen.pool.keep(*value.keeps)  # nothing was read, so it is as good as new
    return PendingLet(pool, value)


def _holds(value: Value, roll: object, budget: Budget) -> bool:
    """Whether any dice of a roll are in a value."""
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, BoundPool) and part.roll is roll:
            return True
        members = _members(part)
        budget.spend(len(members))
        pending += [member for member in members if type(member) not in SCALARS]
    return False


def _members(value: Value) -> Sequence[Value]:
    match value:
        case tuple():
            return value
        case Record() | Exhibit():
            return list(value.fields.values())
        case Bands():
            return [result for _, result in value.entries]
        case Mixture():
            return [case for case, _ in value.cases]
        case Styled() | PendingLet():
            return [value.value]
    return ()


def _rebound(value: Value, roll: object, fresh: BoundPool, budget: Budget) -> Value:
    """The value, with the dice of an ended `roll` taken from `fresh` instead."""
    if isinstance(value, BoundPool):
        return fresh.keep(*value.keeps) if value.roll is roll else value
    if type(value) in SCALARS or not (members := _members(value)):
        return value
    budget.spend(costs.ITEM * len(members))
    parts = [_rebound(member, roll, fresh, budget) for member in members]
    match value:
        case Record() | Exhibit():
            return replace(value, fields=dict(zip(value.fields, parts, strict=True)))
        case Bands():
            return Bands(tuple(zip([key for key, _ in value.entries], parts, strict=True)))
        case Mixture():
            weights = [weight for _, weight in value.cases]
            return replace(value, cases=tuple(zip(parts, weights, strict=True)))
        case Styled() | PendingLet():
            return replace(value, value=parts[0])
    return tuple(parts)


def is_outcome(value: Value) -> TypeGuard[Outcome]:
    if type(value) in SCALARS:
        return True
    return all(map(is_outcome, value)) if isinstance(value, tuple) else isinstance(value, str)


def merge(
    cases: Cases, total: int, budget: Budget, uncertainty: Uncertainty | None = None
) -> Value:
    """One of several results, by weight: a roll or a pool if they all are, and else a mixture."""
    only = cases[0][0]
    if len(cases) == 1 and not uncertainty and not isinstance(only, (*NUMBERS, str, Tail)):
        return only
    if any(type(value) is Mixture for value, _ in cases):
        cases, total, uncertainty = _flattened(cases, total, uncertainty, budget)
    plain: list[tuple[Outcome | Tail | Roll, int]] = []
    pools: list[tuple[Pool, int]] = []
    others: dict[Value, int] = {}
    for value, weight in cases:
        while isinstance(value, Styled):
            value = value.value
        if is_outcome(value) or isinstance(value, Distribution | Tail):
            plain.append((value, weight))
        elif isinstance(value, Pool):
            pools.append((value, weight))
        else:
            others[value] = others.get(value, 0) + weight
    if not pools and not others:
        return mix(plain, total, budget, uncertainty)
    if not plain and not others and not uncertainty:
        return Pool.either(pools)
    if weight := sum(weight for _, weight in plain):
        others[mix(plain, weight, budget)] = weight
    if weight := sum(weight for _, weight in pools):
        others[Pool.either(pools)] = weight
    return Mixture(tuple(others.items()), total, uncertainty)


def _flattened(
    cases: Cases, total: int, uncertainty: Uncertainty | None, budget: Budget
) -> tuple[Cases, int, Uncertainty | None]:
    """Mixtures within a mixture would be gone through once for every path to them."""
    inner = [value for value, _ in cases if isinstance(value, Mixture)]
    common = math.lcm(*{mixture.total for mixture in inner})
    bits = common.bit_length() + total.bit_length()
    limits.DIGITS.check(bits * limits.DIGITS_IN_A_BIT)
    budget.spend(sum(len(mixture.cases) for mixture in inner) * costs.merging(bits))
    flat: list[tuple[Value, int]] = []
    for value, weight in cases:
        if isinstance(value, Mixture):
            flat += [
                (case, share * weight * (common // value.total)) for case, share in value.cases
            ]
        else:
            flat.append((value, weight * common))
    return flat, total * common, Uncertainty.of([uncertainty, *(m.uncertainty for m in inner)])
