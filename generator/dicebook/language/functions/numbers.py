"""Functions on numbers, lists, bands and scales. On a roll, they act on every outcome."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce

from dicebook import limits
from dicebook.dice.tails import Tail, UndecidedError
from dicebook.language import branching, operators
from dicebook.language.registry import ANY, builtin
from dicebook.problems import problem
from dicebook.scales import Scale
from dicebook.values import Value
from dicebook.values.figures import as_figure, bare, figure
from dicebook.values.formats import rounded
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands, Range


def _members(values: Sequence[Value]) -> Sequence[Value]:
    """The arguments, or the members of the only one if it is a list."""
    is_list = len(values) == 1 and isinstance(values[0], tuple | Range)
    members = branching.items(values[0]) if is_list else values
    limits.spend(8 * len(members))
    return members


def _extreme(name: str, values: Sequence[Value]) -> Value:
    members = _members(values)
    if not members or (len(values) == 1 and members is values):
        single = "highest" if name == "max" else "lowest"
        hint = f"write {name}(a, b); for one die of a pool, write {single}(pool)"
        raise problem(f"{name} compares two or more values", hint)
    return reduce(partial(operators.apply, name), members)


@builtin("max(d8, d6)", 1, ANY)
def maximum(*values: Value) -> Value:
    return _extreme("max", values)


@builtin("min(d8, d6)", 1, ANY)
def minimum(*values: Value) -> Value:
    return _extreme("min", values)


@builtin("sum([1, 2, 3])", 1, ANY)
def total(*values: Value) -> Value:
    return reduce(partial(operators.apply, "+"), _members(values), 0)


@builtin("floor(7 / 2)")
def floor(value: Value) -> Value:
    return operators.each(operators.floor, value)


@builtin("ceil(7 / 2)")
def ceil(value: Value) -> Value:
    return operators.each(lambda n: -operators.floor(-operators.amount(n)), value)


@builtin("abs(d6 - d6)")
def absolute(value: Value) -> Value:
    return operators.each(lambda n: abs(operators.amount(n)), value)


@builtin("round(7 / 3, 1)", 1, 2)
def nearest(value: Value, decimals: Value = 0) -> Value:
    """A half goes to the even neighbour, as it does in print."""
    places = branching.whole(decimals, 0)
    limits.DIGITS.check(places)

    def round_one(number: Value) -> Value:
        if isinstance(number, Tail):
            return number.through(round_one)
        exact = Fraction(rounded(branching.number(number), places), 10**places)
        return figure(exact, bool(places) and as_figure(number).is_chance)

    return operators.each(round_one, value)


@builtin('lookup({..6: "miss", 7..: "hit"}, 2d6)', 2)
def lookup(source: Value, value: Value) -> Value:
    """`source` is a set of bands, a list of [range, result] pairs, a card or a random table."""
    bands = getattr(source, "bands", source)
    if isinstance(bands, tuple) and all(isinstance(p, tuple) and len(p) == 2 for p in bands):
        bands = Bands(bands)
    if not isinstance(bands, Bands):
        raise branching.wrong_kind("bands", source, 'write {..6: "miss", 7..: "hit"}')

    def find(outcome: Value) -> Value:
        limits.spend(3 * len(bands.entries))
        if isinstance(outcome, Tail):
            return _band_of_interval(bands, outcome)
        return bands.find(outcome if isinstance(outcome, str) else branching.number(outcome))

    return branching.with_numbers([value], find)


def _band_of_interval(bands: Bands, interval: Tail) -> Value:
    for key, result in bands.entries:
        low, high = (key.low, key.high) if isinstance(key, Range) else (key, key)
        if not isinstance(key, Range | int | Fraction):
            break
        if low <= interval.low and interval.high <= high:
            return result
        if low <= interval.high and interval.low <= high:
            break
    raise UndecidedError


@builtin("points(weight, 400 lb)", 2)
def points(scale: Value, amount: Value) -> Value:
    if not isinstance(scale, Scale):
        raise branching.wrong_kind("a scale", scale, "name one from the scales: section")
    return operators.each(
        lambda a: scale.points(a if isinstance(a, Quantity) else branching.number(bare(a))), amount
    )
