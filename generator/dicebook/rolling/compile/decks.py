"""Cards, which are drawn without putting back."""

from __future__ import annotations

import math
from contextlib import suppress
from fractions import Fraction

from dicebook.dice.decks import Deck
from dicebook.dice.distribution import sort_key
from dicebook.language import expect, names
from dicebook.language import syntax as s
from dicebook.language.functions.decks import deck
from dicebook.language.operations.totals import distribution_of
from dicebook.language.values import Value
from dicebook.limits import LimitError
from dicebook.rolling import naming, values
from dicebook.rolling import plan as p
from dicebook.rolling.bindings import Bindings
from dicebook.rolling.compiled import (
    Compiled,
    Context,
    Grouped,
    Kind,
    Known,
    NoDiceError,
    PoolShape,
    Rolled,
)
from dicebook.rolling.compiler import Compiler, compiles_function
from dicebook.rolling.faces import faces_of

# With more results, or less chance of a new one, a table's results are drawn as cards are.
_MOST_RESULTS = 50
_SELDOM = Fraction(1, 200)


@compiles_function("draw")
def _draw(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    number, cards = call.arguments
    size = compiler.operand(number, context).step
    source = compiler.known(cards, context)
    if values.is_played(source) and isinstance(size, int) and 0 < size <= _MOST_RESULTS:
        with suppress(NoDiceError):
            return _different_results(compiler, size, source, context)
    return _drawn(compiler, size, cards, context)


def _different_results(compiler: Compiler, size: int, table: Value, context: Context) -> Rolled:
    """Roll on a table so many times, and again after each repeat. That is a weighted draw."""
    scope = context.scope
    faces = None
    # A table with too many results to list them will seldom repeat one.
    with suppress(LimitError), scope.budget.figure():
        odds = distribution_of(table, scope.budget)
        left_for_the_last = sum(sorted(odds.weights, reverse=True)[size - 1 :])
        if left_for_the_last < odds.total * _SELDOM:
            raise NoDiceError
        faces = tuple(map(str, odds.outcomes))
    roll = compiler.rolled(Known(table), context).step
    results = tuple(p.Local(compiler.slot()) for _ in range(size))
    step: p.Step = p.Join(results)
    for at in range(size - 1, 0, -1):
        earlier = tuple((result, result) for result in results[:at])
        is_new = p.Apply("==", (p.Count(results[at], earlier), 0))
        step = p.Given((results[at].slot,), (roll,), is_new, step)
    step = p.Let(results[0].slot, roll, step)
    return Rolled(step, Kind.LABEL, PoolShape.POOL, size=size, faces=faces)


def _drawn(compiler: Compiler, number: p.Step, node: s.Node, context: Context) -> Rolled:
    cards = deck(context.scope, compiler.known(node, context))
    if not isinstance(cards, Deck):
        raise NoDiceError
    scale = math.lcm(*(weight.denominator for weight, _ in cards.piles))  # to make weights whole
    listed = [
        (face, copies, int(weight * scale))
        for weight, pile in cards.piles
        for face, copies in pile.known()
    ]
    if not 0 < sum(copies * pull for _, copies, pull in listed) <= p.LARGEST:
        raise NoDiceError
    each, copies, pulls = zip(*listed, strict=True)
    faces = faces_of(each, context.scope.locale)
    size = number if isinstance(number, int) else None
    step = p.Draw(number, faces.played, copies, pulls)
    lowest_first = faces_of(sorted(each, key=sort_key), context.scope.locale).played
    return Rolled(step, faces.kind, PoolShape.POOL, None, size, lowest_first, faces.records)


@compiles_function("deal")
def _deal(compiler: Compiler, call: s.Call, context: Context) -> Compiled:
    bindings = Bindings(compiler, context)
    return bindings.around(rolled_once(compiler, call, context, bindings))


def rolled_once(
    compiler: Compiler, node: s.Node, context: Context, bindings: Bindings, name: str = ""
) -> Compiled:
    """Compile an expression that is given a name, so that it reads the same at each mention.

    Its working has that `name`, if one is given. The hands of a `deal` become parts of one draw.
    """
    builtin = names.builtin_called(node, context.scope)
    if not (isinstance(node, s.Call) and builtin and builtin.name == "deal"):
        compiled = compiler.compile(node, context)
        if name:
            compiled = naming.named_locally(compiled, name, node, context.scope)
        return bindings.once(compiled)
    if len(node.arguments) != 2:
        raise NoDiceError
    sizes = compiler.known(node.arguments[1], context)
    if not isinstance(sizes, tuple):
        raise NoDiceError
    numbers = [expect.whole(size, 0) for size in sizes]
    cards = _drawn(compiler, sum(numbers), node.arguments[0], context)
    drawn = bindings.number(cards.step)
    hands = []
    for at, size in enumerate(numbers):
        start = sum(numbers[:at])
        hands.append(cards._replace(step=p.Hand(drawn, start, start + size), size=size))
    return Grouped(tuple(hands))
