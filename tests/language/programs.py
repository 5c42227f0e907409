"""Expressions that Hypothesis draws, each with a plain enumeration of what it can give.

A pool is a sorted tuple of the faces of three-sided dice. `rolls` takes the values of the names in
sight, and gives each result with its chance.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from hypothesis import strategies as st

from tests.dice.drawn import tally

RULES = """
rules:
  x: 0
  echo: x
  same(p): p
  best(p): highest(p)
  boxed(p): "{a: p, b: lowest(p)}"
"""


class Program(NamedTuple):
    text: str
    rolls: Callable

    def __repr__(self):
        return self.text


def dice(number):
    rolls = list(product((1, 2, 3), repeat=number))
    return tally((tuple(sorted(roll)), Fraction(1, len(rolls))) for roll in rolls)


def then(rolls, go_on):
    return tally((b, p * q) for a, p in rolls.items() for b, q in go_on(a).items())


def applied(text, function, *parts):
    """A function of separate rolls."""

    def rolls(names):
        found = {(): Fraction(1)}
        for own in (part.rolls(names) for part in parts):
            found = {(*a, b): p * q for a, p in found.items() for b, q in own.items()}
        return tally((function(*values), chance) for values, chance in found.items())

    return Program(text.format(*(part.text for part in parts)), rolls)


def chosen(text, choice, first, second):
    """`first` if the choice is 2 or more, and otherwise `second`."""
    return Program(
        text.format(choice.text, first.text, second.text),
        lambda names: then(
            choice.rolls(names), lambda n: (first if n >= 2 else second).rolls(names)
        ),
    )


def rerolled(pool, face):
    def again(faces):
        kept = tuple(f for f in faces if f != face)
        return {tuple(sorted(kept + new)): p for new, p in dice(len(faces) - len(kept)).items()}

    return Program(f"reroll({pool.text}, {face})", lambda names: then(pool.rolls(names), again))


# Ways to bind a pool: what is bound, and the names then in sight, each with its part of the pool.
BINDINGS = [
    ("{}", {"{v}": tuple}),
    ("(let t = {} in [t, highest(t)])", {"{v}[1]": tuple, "{v}[2]": lambda p: p[-1:]}),
    ("(let t = {} in {{a: t, b: lowest(t)}})", {"{v}.a": tuple, "{v}.b": lambda p: p[:1]}),
    ("boxed({})", {"{v}.a": tuple, "{v}.b": lambda p: p[:1]}),
    ("rolled({{a: {}, b: 2d3}})", {"{v}.a": tuple}),
    (
        "(let t = {} in if t > 3 then {{a: t}} else {{a: lowest(t)}})",
        {"{v}.a": lambda p: p if sum(p) > 3 else p[:1]},
    ),
    ("(let t = {} in {{1: t, 2: highest(t)}})", {"lookup({v}, 1)": tuple}),
]
# Ways to pass a pool on, unchanged.
PASSAGES = ["{{a: {}}}.a", "[0, {}][2]", "(echo with x = {})", "same({})", "[p for p in [{}]][1]"]
CHOICES = [
    "(if {} >= 2 then {} else {})",
    "lookup({{2..: {1}, ..1: {2}}}, {0})",
    "[{2}, {1}][1 + ({0} >= 2)]",
    "(if {} >= 2 then {{a: {}}} else {{a: {}}}).a",
    "(if {} >= 2 then [{}] else [{}, 0])[1]",
]


@st.composite
def bound(draw, body, sight, depth):
    pool, (text, parts) = draw(pools(sight, depth - 1)), draw(st.sampled_from(BINDINGS))
    variable = f"v{len(sight)}"
    parts = {name.format(v=variable): part for name, part in parts.items()}
    inner = draw(body((*sight, *parts), depth - 1))

    def rolls(names):
        def with_pool(faces):
            return inner.rolls(names | {name: part(faces) for name, part in parts.items()})

        return then(pool.rolls(names), with_pool)

    return Program(f"(let {variable} = {text.format(pool.text)} in {inner.text})", rolls)


@st.composite
def pools(draw, sight, depth):
    forms = ["keep", "choose", "pass", "let", "reroll", "join", "best"] if depth > 0 else []
    form = draw(st.sampled_from([*forms, *(["name"] * 3 if sight else []), "fresh"]))
    pool, number = pools(sight, depth - 1), numbers(sight, depth - 1)
    if form == "fresh":
        size = draw(st.integers(1, 3))
        return Program(f"{size}d3", lambda names: dice(size))
    if form == "name":
        name = draw(st.sampled_from(sight))
        return Program(name, lambda names: {names[name]: Fraction(1)})
    if form == "keep" and draw(st.booleans()):
        return applied("lowest({}, {})", lambda p, n: p[:n], draw(pool), draw(number))
    if form == "keep":
        return applied("highest({}, {})", lambda p, n: p[::-1][:n][::-1], draw(pool), draw(number))
    if form == "choose":
        return chosen(draw(st.sampled_from(CHOICES)), draw(number), draw(pool), draw(pool))
    if form == "pass":
        return applied(draw(st.sampled_from(PASSAGES)), tuple, draw(pool))
    if form == "reroll":
        return rerolled(draw(pool), draw(st.integers(1, 3)))
    if form == "join":
        return applied("{{({}) + ({})}}", lambda a, b: tuple(sorted(a + b)), draw(pool), draw(pool))
    if form == "best":
        return applied("best({})", lambda p: p[-1:], draw(pool))
    return draw(bound(pools, sight, depth))


READINGS = {
    "({} + 0)": sum,
    "count({})": len,
    "count({}, 2..)": lambda p: sum(face >= 2 for face in p),
    "count({}, 1)": lambda p: p.count(1),
    "largest_set({})": lambda p: max(map(p.count, p), default=0),
}


@st.composite
def numbers(draw, sight, depth):
    forms = ["add", "let", "choose", "pairs", "or nothing"] if depth > 0 else []
    form = draw(st.sampled_from([*forms, "read", "read", "die"]))
    pool, number = pools(sight, depth - 1), numbers(sight, depth - 1)
    if form == "die":
        return Program("d3", lambda names: dict.fromkeys((1, 2, 3), Fraction(1, 3)))
    if form == "read":
        text = draw(st.sampled_from(list(READINGS)))
        return applied(text, READINGS[text], draw(pools(sight, depth)))
    if form == "add":
        return applied("({} + 2 * {})", lambda a, b: a + 2 * b, draw(number), draw(number))
    if form == "choose":
        return chosen(draw(st.sampled_from(CHOICES)), draw(number), draw(number), draw(number))
    if form == "pairs":
        return applied("pairs_won({}, {})", _pairs_won, draw(pool), draw(pool))
    if form == "or nothing":
        text = "(let k = (if {} >= 2 then {} else -1) in if k < 0 then 0 else count(k))"
        return applied(text, lambda n, p: len(p) if n >= 2 else 0, draw(number), draw(pool))
    return draw(bound(numbers, sight, depth))


def _pairs_won(mine, theirs):
    return sum(a > b for a, b in zip(mine[::-1], theirs[::-1], strict=False))


programs = bound(numbers, (), 4)
