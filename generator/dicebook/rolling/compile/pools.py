"""Functions that look at the single dice of a pool."""

from __future__ import annotations

import math

from dicebook.language import syntax as s
from dicebook.rolling import plan as p
from dicebook.rolling.bindings import Bindings
from dicebook.rolling.compile.notation import pool_of_totals
from dicebook.rolling.compiled import (
    Compiled,
    Context,
    Grouped,
    Kind,
    NoDiceError,
    PoolShape,
    Rolled,
)
from dicebook.rolling.compiler import Compiler, compiles_function
from dicebook.rolling.naming import with_figure
from dicebook.rolling.targets import compiled_test
from dicebook.values.ranges import Range
from dicebook.values.translated import translatable

_KEEPS = dict(
    zip(translatable(("highest", "lowest", "middle")), ("kh", "kl", "middle"), strict=True)
)


def _dice(compiler: Compiler, node: s.Node, context: Context, kind: Kind = Kind.NUMBER) -> Rolled:
    """An expression as a pool. A list is one too, with a die for each member."""
    listed = compiler.compile(node, context)
    if isinstance(listed, Grouped) and listed.names is None:
        return pool_of_totals([compiler.rolled(m, context) for m in listed.members]).at_least(kind)
    return compiler.operand(node, context, kind, PoolShape.POOL)


@compiles_function("pool")
def _pool(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    count, roll = call.arguments
    die = compiler.symbols(roll, context)
    if not die or die.size != 1:
        die = compiler.operand(roll, context, Kind.LABEL)
    step = p.Throw(compiler.operand(count, context).step, p.Total(die.step))
    return Rolled(step, die.kind, PoolShape.LIKE_DICE, records=die.records)


@compiles_function("count")
def _count(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    dice, *faces = call.arguments
    if not faces:
        size = p.Count(compiler.operand(dice, context, Kind.LABEL, PoolShape.POOL).step)
        return with_figure(Rolled(size), "")  # anyone can see how many dice there are
    pool = _dice(compiler, dice, context, Kind.LABEL)
    bindings = Bindings(compiler, context)
    test = compiled_test(compiler, "=", faces[0], context, bindings)
    counted = Rolled(p.Count(pool.step, test))
    if wanted := _faces_in_words(test):
        counted = with_figure(counted, f"# {context.scope.locale.word('showing')} {wanted}")
    return bindings.around(counted)


def _faces_in_words(test: p.Test) -> str:
    """The faces that pass, as in "1/5+". Nothing, if they depend on a roll."""
    spans = []
    for low, high in test:
        if isinstance(low, p.Operation) or isinstance(high, p.Operation):
            return ""
        if isinstance(low, str) or isinstance(high, str) or (low == high and low is not None):
            spans.append(str(low))
        else:
            ends = -math.inf if low is None else low, math.inf if high is None else high
            spans.append(str(Range(*ends)))
    return "/".join(spans)


@compiles_function(*_KEEPS)
def _keep(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    dice, *number = call.arguments
    pool = _dice(compiler, dice, context)
    kept = compiler.operand(number[0], context).step if number else 1
    name = call.function.typed
    rolled = Rolled(p.Keep(pool.step, _KEEPS[name], kept), shape=pool.shape)
    if kept != 1 or pool.size == 1:
        return rolled
    return with_figure(rolled, f"{context.scope.locale.word(name)} #")


@compiles_function("rank")
def _rank(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    pool = compiler.operand(call.arguments[0], context, shape=PoolShape.POOL)
    above = p.Apply("-", (compiler.operand(call.arguments[1], context).step, 1))
    return Rolled(_after(pool.step, above), shape=pool.shape)


def _after(pool: p.Step, above: p.Step) -> p.Step:
    """The highest die, once so many are dropped from the top."""
    return p.Keep(p.Keep(pool, "dh", above), "kh", 1)


def die_at(pool: Rolled, position: p.Step, bindings: Bindings) -> Rolled:
    """`pool[position]`. The position is a number, or has been bound."""
    dice = pool.at_least(Kind.LABEL, PoolShape.POOL).step
    above = position - 1 if isinstance(position, int) else p.Apply("-", (position, 1))
    if not (isinstance(position, int) and pool.size and 1 <= position <= pool.size):
        # The roll may be too large to have been checked, so the player refuses a missing die.
        dice = bindings.number(dice)
        size = with_figure(Rolled(p.Count(dice)), "").step
        dice = p.Lookup(position, (p.LookupRow(((1, size),), "", dice),))
    if pool.kind is Kind.NUMBER:
        return Rolled(p.Total(_after(dice, above)))
    if not pool.faces:
        raise NoDiceError
    # A plan ranks only numbers, so each label is read as its place among the faces.
    labels = tuple(dict.fromkeys(pool.faces))
    places = tuple(range(len(labels)))
    place = with_figure(Rolled(_after(p.Read(dice, labels, places), above)), "")
    return Rolled(p.Case(place.step, places, labels), Kind.LABEL)


@compiles_function("largest_set")
def _largest_set(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    pool = compiler.operand(call.arguments[0], context, Kind.LABEL, PoolShape.POOL)
    wording = f"# {context.scope.locale.word('of a kind')}"
    return with_figure(Rolled(p.LargestSet(pool.step)), wording, for_one="")


@compiles_function("showing")
def _showing(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    dice, faces = call.arguments
    pool = _dice(compiler, dice, context, Kind.LABEL)
    bindings = Bindings(compiler, context)
    test = compiled_test(compiler, "=", faces, context, bindings)
    return bindings.around(Rolled(p.Showing(pool.step, test), pool.kind, PoolShape.POOL))


@compiles_function("reroll")
def _reroll(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    dice, faces = call.arguments
    pool = compiler.operand(dice, context, Kind.LABEL, PoolShape.LIKE_DICE)
    bindings = Bindings(compiler, context)
    test = compiled_test(compiler, "=", faces, context, bindings)
    return bindings.around(pool._replace(step=p.Reroll(pool.step, test), odds=None))
