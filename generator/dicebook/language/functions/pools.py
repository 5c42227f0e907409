"""Functions that look at the single dice of a pool."""

from __future__ import annotations

from dicebook import costs
from dicebook.budget import Budget
from dicebook.dice import matching
from dicebook.dice.bound_pools import BoundPool
from dicebook.dice.distribution import is_exact
from dicebook.dice.faces import FaceTest
from dicebook.dice.matching import LikeDice
from dicebook.dice.pools import Group, KeepDrop, Pool
from dicebook.dice.readings import Count, LargestSet
from dicebook.dice.tails import UndecidedError
from dicebook.language import dice_pools, expect, modifiers
from dicebook.language.branching import flat_map, flat_map_all
from dicebook.language.dice_pools import read
from dicebook.language.registry import builtin
from dicebook.language.scope import Scope
from dicebook.language.totals import distribution_of, with_totals
from dicebook.language.values import Dice, Value
from dicebook.problems import problem
from dicebook.values.figures import Exact


def _dice(value: Value, budget: Budget) -> Dice:
    """A list is a pool too, with one die for each member."""
    if isinstance(value, tuple):
        return dice_pools.pool_of_totals(value, budget)
    return expect.dice(value)


@builtin("pool(6, 4d6kh3)", 2)
def pool(scope: Scope, count: Value, roll: Value) -> Value:
    return dice_pools.pool_of(count, distribution_of(roll, scope.budget), scope.budget)


@builtin("count(pool, 5..)", 1, 2, looks_inside=True)
def count(scope: Scope, value: Value, faces: Value | None = None) -> Value:
    budget = scope.budget
    if faces is None:
        return len(value) if isinstance(value, tuple) else read(expect.dice(value), Count(), budget)
    dice = _dice(value, budget)

    def showing(target: tuple[Value, ...]) -> Value:
        try:
            test = modifiers.face_test("=", target[0])
        except UndecidedError:
            return dice_pools.any_count(dice, budget)
        return read(dice, Count((), test), budget)

    return with_totals([faces], showing, budget, costs.POOL)


def _keep(scope: Scope, value: Value, kind: str, number: Value) -> Value:
    dice = _dice(value, scope.budget)
    return with_totals(
        [number], lambda n: dice.keep(KeepDrop(kind, expect.whole(n[0], 0))), scope.budget
    )


@builtin("highest(pool, 3)", 1, 2, looks_inside=True)
def highest(scope: Scope, dice: Value, number: Value = 1) -> Value:
    return _keep(scope, dice, "kh", number)


@builtin("lowest(pool, 3)", 1, 2, looks_inside=True)
def lowest(scope: Scope, dice: Value, number: Value = 1) -> Value:
    return _keep(scope, dice, "kl", number)


@builtin("middle(pool)", looks_inside=True)
def middle(scope: Scope, dice: Value) -> Value:
    return _keep(scope, dice, "middle", 1)


@builtin("rank(pool, 2)", 2, looks_inside=True)
def rank(scope: Scope, value: Value, position: Value) -> Value:
    """The die in this position, counting from the highest."""
    dice = expect.dice(value)

    def ranked(at: tuple[Value, ...]) -> Value:
        return dice.keep(KeepDrop("dh", expect.whole(at[0], 1) - 1), KeepDrop("kh", 1))

    return with_totals([position], ranked, scope.budget)


@builtin("largest_set(pool)", looks_inside=True)
def largest_set(scope: Scope, dice: Value) -> Value:
    return read(expect.dice(dice), LargestSet(), scope.budget)


@builtin("reroll(pool, 2..5)", 2, looks_inside=True)
def reroll(scope: Scope, value: Value, faces: Value) -> Value:
    """The pool after the dice that show these faces are rolled once more."""
    dice, budget = expect.dice(value), scope.budget

    def again(target: tuple[Value, ...]) -> Value:
        test = modifiers.face_test("=", target[0])
        if isinstance(dice, Pool) and not dice.drops_dice:
            return modifiers.rerolled(dice.change(_remembering_its_die), test, True, budget)
        return flat_map(dice, lambda bound: _reroll_bound(bound, test, budget), budget, costs.POOL)

    return with_totals([faces], again, budget)


def _remembering_its_die(group: Group) -> Group:
    return group._replace(original=group.fresh)


def _reroll_bound(dice: Value, rerolled: FaceTest, budget: Budget) -> Pool:
    """The dice that stay, as they lie, and fresh ones for the others."""
    assert isinstance(dice, BoundPool)
    die = dice_pools.like_die(dice)
    if die is None:
        raise problem(
            "only a pool of like dice that do not explode can be rerolled after it is read",
            "bind each kind of dice with its own let",
        )
    staying = [face for face in die.outcomes if not rerolled(face)]
    kept = [(face, expect.whole(dice.read(Count((), FaceTest("=", face))))) for face in staying]
    fresh = Pool.of(dice.read(Count((), rerolled)), die, budget)
    return Pool.joined([Pool.showing(((face, n) for face, n in kept if n), die), fresh], budget)


@builtin("pairs_won(3d6, 2d6)", 2)
def pairs_won(scope: Scope, attack: Value, defence: Value) -> Value:
    """Sort both pools and pair them off; count the pairs where the first pool's die is higher."""
    first, second = _like_dice(attack), _like_dice(defence)
    if first and second:
        return matching.pairs_won(first, second, scope.budget)

    def won(bound: tuple[Value, ...]) -> int:
        mine, theirs = map(_sorted_faces, bound)
        return sum(a > b for a, b in zip(mine, theirs, strict=False))

    return flat_map_all([attack, defence], won, scope.budget, costs.POOL)


def _like_dice(dice: Value) -> LikeDice | None:
    if not isinstance(dice, Pool) or len(dice.cases) > 1:
        return None
    groups, keeps, extra = dice.cases[0][0]
    if len(groups) != 1 or keeps or extra or groups[0].die.tails:
        return None
    (group,) = groups
    return (
        LikeDice(group.number, group.die) if is_exact(group.die) and not group.explosion else None
    )


def _sorted_faces(value: Value) -> list[Exact]:
    dice = expect.dice(value)
    assert isinstance(dice, BoundPool)
    return [expect.exact(face) for face, n in dice_pools.faces_of(dice) for _ in range(n)]
