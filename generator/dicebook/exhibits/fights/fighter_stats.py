"""Reading the formulas of a fighter's stats as the plain data that a fight takes."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeVar

from dicebook import costs, limits
from dicebook.combat.rules import NO_ARMOUR, Amounts
from dicebook.exhibits.definitions import Formula
from dicebook.exhibits.formulas import roll_of, value_of
from dicebook.language import expect
from dicebook.language.scope import Scope
from dicebook.language.values import Roll, Value
from dicebook.problems import problem
from dicebook.values.figures import Exact, Figure, is_chance
from dicebook.values.quantities import UNITS, Quantity

Stat = TypeVar("Stat")
Usual = TypeVar("Usual")


def stat(
    node: Formula | None, scope: Scope, read: Callable[[Value], Stat], usual: Usual
) -> Stat | Usual:
    return usual if node is None else value_of(node, scope, read)


def amounts(node: Formula | None, scope: Scope) -> Amounts:
    """A roll for a fight. The tail of an endless one counts as the least that it could be."""

    def read(roll: Roll) -> Amounts:
        cases: list[tuple[Value, int]] = list(roll.known())
        cases += [(tail.low, weight) for tail, weight in roll.tails if tail.low > -math.inf]
        scope.budget.spend(costs.FRACTION * len(cases))
        return tuple((expect.near(amount), weight) for amount, weight in cases)

    return () if node is None else roll_of(node, scope, read)


def is_approximate(roll: Roll) -> bool:
    return bool(roll.tails) or any(isinstance(outcome, Figure) for outcome in roll.outcomes)


def has_no_most(roll: Roll) -> bool:
    return any(tail.high == math.inf for tail, _ in roll.tails)


def share(value: Value) -> Exact:
    part = expect.near(value)
    if not 0 <= part <= 1:
        raise problem("this is a share, from 0% to 100%", "write it with its sign, as in 15%")
    return part


def armour(node: Formula | None, scope: Scope) -> Amounts:
    if node is None:
        return NO_ARMOUR
    if value_of(node, scope, is_chance):
        raise node.problem("armour is points of damage", "for a share of it, write mitigation:")
    roll = amounts(node, scope)
    if any(points < 0 for points, _ in roll):
        raise node.problem("armour is 0 or more", "use max(…, 0)")
    return roll


def hit_points(value: Value) -> int:
    hp = expect.whole(value, 1)
    limits.HIT_POINTS.check(hp)
    return hp


def seconds(value: Value) -> Exact:
    seconds = Quantity.of(1, UNITS["s"]).amount_of(value) if isinstance(value, Quantity) else value
    gap = expect.near(seconds)
    if gap <= 0:
        raise problem("an action takes more than no time", "write every: 10")
    return gap
