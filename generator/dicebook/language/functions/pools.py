"""Functions that look at the single dice of a pool."""

from __future__ import annotations

from dicebook.dice import matching
from dicebook.dice.bound_pools import BoundPool
from dicebook.dice.faces import FaceTest
from dicebook.dice.pools import Group, KeepDrop, Pool
from dicebook.dice.readings import Count, LargestSet
from dicebook.language import branching, modifiers
from dicebook.language.modifiers import as_pool
from dicebook.language.registry import builtin
from dicebook.language.syntax import Modifier
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import bare


@builtin("pool(6, 4d6kh3)", 2)
def pool(count: Value, roll: Value) -> Value:
    return Pool.of(bare(branching.operand(count)), branching.roll_of(roll))


@builtin("count(pool, 5..)", 1, 2)
def count(dice: Value, faces: Value = None) -> Value:
    if isinstance(dice, tuple):
        dice = modifiers.of_totals(dice) if faces is not None else len(dice)
    if faces is None:
        return dice if isinstance(dice, int) else branching.read(as_pool(dice), Count())
    counted = as_pool(dice)
    return branching.with_numbers(
        [faces],
        lambda target: branching.read(counted, Count((), modifiers.match("=", target))),
        100,
    )


def _keep(dice: Value, kind: str, number: Value) -> Value:
    kept = modifiers.of_totals(dice) if isinstance(dice, tuple) else as_pool(dice)
    return branching.with_numbers(
        [number], lambda n: kept.cut(KeepDrop(kind, branching.whole(n, 0)))
    )


@builtin("highest(pool, 3)", 1, 2)
def highest(dice: Value, number: Value = 1) -> Value:
    return _keep(dice, "kh", number)


@builtin("lowest(pool, 3)", 1, 2)
def lowest(dice: Value, number: Value = 1) -> Value:
    return _keep(dice, "kl", number)


@builtin("middle(pool)")
def middle(dice: Value) -> Value:
    return _keep(dice, "middle", 1)


@builtin("rank(pool, 2)", 2)
def rank(dice: Value, position: Value) -> Value:
    """The die in this position, counting from the highest."""
    ranked = as_pool(dice)
    return branching.with_numbers(
        [position],
        lambda n: ranked.cut(KeepDrop("dh", branching.whole(n, 1) - 1), KeepDrop("kh", 1)),
    )


@builtin("largest_set(pool)")
def largest_set(dice: Value) -> Value:
    return branching.read(as_pool(dice), LargestSet())


@builtin("reroll(pool, 2..5)", 2)
def reroll(dice: Value, faces: Value) -> Value:
    """The pool after the dice that show these faces are rolled once more."""
    rolled = as_pool(dice)

    def again(target: Value) -> Value:
        if isinstance(rolled, Pool) and not rolled.is_cut:
            return modifiers.modified(rolled, [Modifier("ro", "=", None)], [target])
        return branching.flat_map(
            rolled, lambda held: _push(held, modifiers.match("=", target)), 100
        )

    return branching.with_numbers([faces], again)


def _push(held: BoundPool, rerolled: FaceTest) -> Pool:
    groups = {group[1:] for hand, _ in held.pool.hands for group in hand.groups}
    if len(groups) != 1 or held.pool.is_endless or any(explosion for _, explosion in groups):
        raise problem(
            "only a pool of like dice that do not explode can be rerolled after it is read",
            "bind each kind of dice with its own let",
        )
    die, _ = groups.pop()
    staying = [face for face in die.outcomes if not rerolled(face)]
    kept = [(face, held.read(Count((), FaceTest("=", face)))) for face in staying]
    fresh = Pool.of(held.read(Count((), rerolled)), die)
    return Pool.joined([Pool.showing((face, n) for face, n in kept if n), fresh])


@builtin("pairs_won(3d6, 2d6)", 2)
def pairs_won(attack: Value, defence: Value) -> Value:
    """Sort both pools and pair them off; count the pairs where the first pool's die is higher."""
    pools = (as_pool(attack), as_pool(defence))
    first, second = map(_like_dice, pools)
    if first and second:
        return matching.pairs_won(first, second)

    def won(held: tuple[BoundPool, ...]) -> int:
        mine, theirs = (_faces(branching.shown(side)) for side in held)
        return sum(a > b for a, b in zip(mine, theirs, strict=False))

    return branching.flat_map_all(pools, won, 150)


def _like_dice(dice: Pool | BoundPool) -> Group | None:
    if isinstance(dice, BoundPool) or len(dice.hands) > 1 or dice.is_cut or dice.is_endless:
        return None
    groups = dice.hands[0][0].groups
    is_plain = len(groups) == 1 and not groups[0].explosion and groups[0].die.is_exact_numbers
    return groups[0] if is_plain else None


def _faces(dice: Pool) -> list[Value]:
    groups = dice.hands[0][0].groups
    return [branching.number(die) for number, die, _ in groups for _ in range(number)]
