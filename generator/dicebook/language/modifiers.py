"""What dice notation means: from a roll's numbers to a pool."""

from __future__ import annotations

from collections.abc import Sequence

from dicebook import limits
from dicebook.dice import faces
from dicebook.dice.bound_pools import BoundPool
from dicebook.dice.distribution import Distribution, die
from dicebook.dice.faces import Explosion, FaceTest
from dicebook.dice.pools import Group, KeepDrop, Pool
from dicebook.dice.readings import Count
from dicebook.language import branching, operators
from dicebook.language.notation import CLAMPS, CUTS, REROLLS
from dicebook.language.syntax import Modifier
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, bare
from dicebook.values.ranges import Range


def die_of(sides: Value) -> Distribution:
    """A die from its number of sides, or from a list of its faces."""
    if isinstance(sides, Range):
        sides = (sides,)
    if not isinstance(sides, tuple):
        count = branching.whole(sides)
        if count < 1:
            raise problem(f"a die cannot have {count} sides", "a die has 1 side or more")
        return die(count)
    listed: list[Value] = []
    for face in sides:
        listed += branching.items(face) if isinstance(face, Range) else [branching.definite(face)]
        limits.ITEMS.check(len(listed))
    for face in listed:
        if not isinstance(face, (*NUMBERS, str)):
            raise branching.wrong_kind("a number or a label as a face", face)
    if not listed:
        raise problem("a die needs at least one face", "list them, as in d{0, 0, 1, 2}")
    limits.spend(5 * len(listed))
    return Distribution.tally(((bare(face), 1) for face in listed), len(listed))


def match(sign: str, target: Value) -> FaceTest:
    """A test of faces against a number; with "=", also against a label, a range or a list."""
    if sign != "=":
        return FaceTest(sign, branching.number(target))
    if isinstance(target, tuple):
        return FaceTest(sign, tuple(match(sign, option).target for option in target))
    return FaceTest(sign, target if isinstance(target, Range | str) else branching.number(target))


def modified(pool: Pool, modifiers: Sequence[Modifier], numbers: Sequence[Value]) -> Value:
    """The pool after its modifiers, each with its number or None; a roll, if they count."""
    given = {modifier.kind: number for modifier, number in zip(modifiers, numbers, strict=True)}
    tests = {}
    for (kind, sign, _), number in zip(modifiers, numbers, strict=True):
        if kind in CUTS:
            pool = pool.cut(KeepDrop(kind, 1 if number is None else branching.whole(number, 0)))
        elif kind in ("cs", "df"):
            tests[kind] = match(sign, number)
        elif kind != "depth":
            depth = 1 if kind == "xo" else given.get("depth")
            pool = _each_die(pool, kind, sign, number, depth)
    return branching.read(pool, Count((), tests["cs"], tests.get("df"))) if tests else pool


def _each_die(pool: Pool, kind: str, sign: str, number: Value, depth: Value) -> Pool:
    among = max(hand.size for hand, _ in pool.hands)
    changed: dict[Value, Group] = {}

    def change(group: Group) -> Group:
        if group[1:] not in changed:
            limits.spend(10 * len(group.die.outcomes))
            if kind in CLAMPS:
                changed[group[1:]] = _clamped(group, kind, branching.number(number))
            elif group.die.rest or group.explosion:
                raise problem("dice that explode cannot be changed again", "reroll before the !")
            elif kind in REROLLS:
                changed[group[1:]] = Group(
                    0, faces.reroll(group.die, match(sign, number), kind == "ro")
                )
            else:
                changed[group[1:]] = _exploding(group.die, kind, sign, number, depth, among)
        return changed[group[1:]]._replace(number=group.number)

    return pool.change(change)


def _clamped(group: Group, kind: str, limit: Value) -> Group:
    def clamp(face: Value) -> Value:
        return operators.apply("max" if kind == "min" else "min", face, limit)

    return Group(0, group.die.map(clamp), group.explosion.map(clamp) if group.explosion else None)


def _exploding(
    one: Distribution, kind: str, sign: str, number: Value, depth: Value, among: int
) -> Group:
    if not one.is_exact_numbers:
        raise problem("only dice with numbers can explode", "give each face a number")
    on = FaceTest("=", one.outcomes[-1]) if number is None else match(sign, number)
    explosion = Explosion.of(one, on, None if depth is None else branching.whole(depth, 0))
    explosion.require_an_end()
    if kind == "!!":
        return Group(0, explosion.total(among))
    if kind == "!p":  # every roll but the first counts one less
        return Group(
            0, explosion.map(lambda face: face - 1).total(among).map(lambda total: total + 1)
        )
    return Group(0, one, explosion)


def with_notation(value: Value, notation: str) -> Value:
    if isinstance(value, Pool):
        return Pool(value.hands, notation)
    return value.named(notation) if isinstance(value, Distribution) else value


def as_pool(value: Value) -> Pool | BoundPool:
    if not isinstance(value, Pool | BoundPool):
        hint = "give dice that are not yet added up, such as 3d6 or {d8, d6}"
        raise branching.wrong_kind("a pool of dice", value, hint)
    return value


def as_loose(value: Value) -> Pool:
    """A pool that no `let` holds."""
    pool = as_pool(value)
    return branching.shown(pool) if isinstance(pool, BoundPool) else pool


def of_totals(values: Sequence[Value]) -> Pool:
    """A pool with one die for each value."""
    dice = [branching.roll_of(value) for value in values]
    return Pool.joined([Pool.of(dice.count(one), one) for one in dict.fromkeys(dice)])


def of_single_dice(values: Sequence[Value]) -> Value:
    """The dice of several pools, as one pool."""
    pools = [as_pool(value) for value in values]
    for index, pool in enumerate(pools):
        if isinstance(pool, BoundPool) or pool.is_cut:  # only the dice that were kept join

            def lay_down(held: BoundPool, at: int = index) -> Value:
                return of_single_dice([*pools[:at], branching.shown(held), *pools[at + 1 :]])

            return branching.flat_map(pool, lay_down, 100)
    return Pool.joined([pool for pool in pools if isinstance(pool, Pool)])
