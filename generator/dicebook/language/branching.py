"""From values that may be rolls to values that are not, and back."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from dicebook import limits
from dicebook.dice import odds
from dicebook.dice.bound_pools import BoundPool, branch_on_pool
from dicebook.dice.distribution import Distribution, Uncertainty, as_distribution, mix, or_unknown
from dicebook.dice.pools import Pool
from dicebook.dice.readings import AllFaces, Reading, Total
from dicebook.dice.tails import Tail, UndecidedError
from dicebook.problems import DicebookError, problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, Exact, Figure, bare
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands, Range
from dicebook.values.records import Label, Record
from dicebook.values.style import Styled
from dicebook.values.tables import Table

TOTAL = Total()
_SETTLED = {int, Fraction, Figure, Range, Label, type(None)}


def kind_of(value: Value) -> str:
    """What a value is, for a message."""
    kinds: list[tuple[Value, str]] = [
        ((*NUMBERS, Tail), "a number"),
        (float, "unbounded"),
        (str, "a label"),
        (Quantity, "an amount with a unit"),
        ((Pool, BoundPool), "a pool of dice"),
        (Distribution, "a roll's total"),
        (tuple, "a list"),
        (Range, "a range"),
        (Bands, "a set of bands"),
        (Table, "a table"),
    ]
    named = (name for types, name in kinds if isinstance(value, types))
    return next(named, f"a {type(value).__name__.lower()}")


def wrong_kind(wanted: str, value: Value, hint: str = "") -> DicebookError:
    """The problem with a value of the wrong kind. An interval is undecided rather than wrong."""
    if isinstance(value, Tail):
        raise UndecidedError
    if isinstance(value, Pool | Distribution) and not hint:
        hint = "for one figure from a roll, use mean(…) or chance(…)"
    return problem(f"expected {wanted}, but this is {kind_of(value)}", hint or f"give {wanted}")


def read(pool: Pool | BoundPool, reading: Reading) -> Value:
    return pool.read(reading) if isinstance(pool, BoundPool) else odds.read(pool, reading)


def operand(value: Value) -> Value:
    """A value as arithmetic sees it: a pool is its total, and a fight is its winner."""
    if type(value) in _SETTLED:
        return value
    if isinstance(value, Pool):
        return odds.read(value, TOTAL).named(value.notation)
    if isinstance(value, BoundPool):
        return value.read(TOTAL)
    if isinstance(value, Styled):
        return operand(value.value)
    if isinstance(value, Record) and value.roll:
        return value.roll.compute()
    return value


def roll_of(value: Value) -> Distribution:
    return as_distribution(operand(value))


def definite(value: Value) -> Value:
    """A value that is needed as it is, with a roll that can go only one way as its outcome."""
    value = operand(value)
    certain = value.certain if isinstance(value, Distribution) else None
    return value if certain is None else certain


def number(value: Value) -> Exact:
    if type(value) is int:
        return value
    found = bare(definite(value))
    if not isinstance(found, int | Fraction):
        raise wrong_kind("a number", found)
    return found


def whole(value: Value, least: float = -math.inf) -> int:
    found = number(value)
    if found.denominator != 1:
        raise problem(f"expected a whole number, but this is {found}", "round it with floor(…)")
    if found < least:
        raise problem(f"expected {least} or more, but this is {found}", f"use max(…, {least})")
    return int(found)


def items(value: Value) -> Sequence[Value]:
    """The members of a list, or of a range with both ends."""
    if isinstance(value, tuple):
        return value
    if not isinstance(value, Range):
        raise wrong_kind("a list or a range", value, "write [4, 6, 10], or 0..12 with two dots")
    if math.inf in (value.high, -value.low):
        raise problem("this range has no end", "give both ends, as in 0..12")
    low, high = whole(value.low), whole(value.high)
    limits.ITEMS.check(high - low + 1)
    return range(low, high + 1)


def listed(members: list[Value]) -> tuple[Value, ...]:
    """A list, counted with every list inside it: lists that share members double cheaply."""
    size = 0
    pending: list[Sequence[Value]] = [members]
    while pending:
        inner = pending.pop()
        limits.ITEMS.check(size := size + len(inner))
        pending += [member for member in inner if type(member) is tuple]
    limits.spend(size)
    return tuple(members)


def is_unrolled(value: Value) -> bool:
    if type(value) in _SETTLED:
        return False
    if isinstance(value, tuple):
        return any(map(is_unrolled, value))
    return isinstance(value, Pool | Distribution) or bool(isinstance(value, Record) and value.roll)


def flat_map(value: Value, then: Callable[[Value], Value], cost: float = 0) -> Value:
    """Roll `value` once, and go on with each way that it can fall. `cost` is that of going on."""
    if not is_unrolled(value):
        return then(value)
    if isinstance(value, tuple):
        return flat_map_all(value, then, cost)
    if isinstance(value, Pool):

        def with_dice(held: BoundPool) -> Value:
            limits.spend(50 + cost)
            return _release(then(held), held)

        return merge(*branch_on_pool(value, with_dice))
    roll = roll_of(value)
    limits.spend((15 + cost) * len(roll.outcomes))
    cases = [(then(outcome), weight) for outcome, weight in roll.known()]
    cases += [(or_unknown(then, part), weight) for part, weight in roll.rest]
    return merge(cases, roll.total, roll.uncertainty)


def flat_map_all(
    values: Sequence[Value], then: Callable[[tuple[Value, ...]], Value], cost: float = 0
) -> Value:
    for index, value in enumerate(values):
        if is_unrolled(value):
            before, after = tuple(values[:index]), tuple(values[index + 1 :])
            break
    else:
        return then(tuple(values))
    return flat_map(value, lambda v: flat_map_all((*before, v, *after), then, cost), cost)


def with_numbers(values: Sequence[Value], then: Callable[..., Value], cost: float = 0) -> Value:
    """Call `then` with the values, each roll among them rolled once for its total."""
    if _SETTLED.issuperset(map(type, values)):
        return then(*values)
    return flat_map_all([operand(value) for value in values], lambda rolled: then(*rolled), cost)


def merge(
    cases: list[tuple[Value, int]], total: int, uncertainty: Uncertainty | None = None
) -> Value:
    """One of several results, by weight: a pool if they all are, and otherwise a roll."""
    if len(cases) == 1 and not isinstance(cases[0][0], (*NUMBERS, str, Tail)):
        return cases[0][0]
    if uncertainty is None and all(isinstance(result, Pool) for result, _ in cases):
        return Pool.either(cases)
    return mix([(_outcome(result), weight) for result, weight in cases], total, uncertainty)


def _outcome(value: Value) -> Value:
    if not isinstance(value, tuple):
        return operand(value)
    parts = [_outcome(part) for part in value]
    if any(isinstance(part, Tail) for part in parts):
        return or_unknown(number, next(part for part in parts if isinstance(part, Tail)))
    return flat_map_all(parts, _outcome) if is_unrolled(tuple(parts)) else tuple(parts)


def shown(held: BoundPool) -> Pool:
    """A held pool's dice, as they lie."""
    faces = held.read(AllFaces())
    if isinstance(faces, Tail):
        raise UndecidedError
    return Pool.showing(faces)


def unheld(value: Value) -> Value:
    """BoundPool dice as their total, for a list, a record or a rule that may outlive their `let`."""
    if isinstance(value, tuple):
        return tuple(map(unheld, value))
    return value.read(TOTAL) if isinstance(value, BoundPool) else value


def _release(value: Value, held: BoundPool) -> Value:
    """A result that no longer refers to the roll that is ending."""
    if type(value) in _SETTLED:
        return value
    if isinstance(value, tuple):
        return unheld(value)
    if isinstance(value, Styled):
        return _release(value.value, held)
    if not isinstance(value, BoundPool) or value.roll is not held.roll:
        return value
    return value.released() or value.read(TOTAL)
