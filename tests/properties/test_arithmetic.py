"""Arithmetic on bound rolls, which the engine puts off, against doing it for every roll."""

import operator
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tests.properties import oracle
from tests.properties.questions import Term, applied, odds_of

# The rolls a, b and c, as 2d3, 2d{-1, 0, 2} and d4.
ROLLS = oracle.together(
    oracle.mapped(oracle.together([oracle.die(faces)] * number), oracle.roll)
    for number, faces in ((2, [1, 2, 3]), (2, [-1, 0, 2]), (1, [1, 2, 3, 4]))
)
RULES = """
    rules:
      twice(n): n + n
      gap(x, y): if x > y then x - y else 0
"""
BINDINGS = [
    "let a = 2d3, b = 2d{{-1, 0, 2}}, c = d4 in {}",
    "let c = d4 in (let b = 2d{{-1, 0, 2}} in (let a = 2d3 in {}) + 0)",
    "let h = rolled({{x: 2d3, y: 2d{{-1, 0, 2}}, z: d4}}), a = h.x, b = h.y, c = h.z in {}",
    "let h = [2d3, 2d{{-1, 0, 2}}, d4], a = h[1], b = h[2], c = h[3] in {}",
]
READINGS = {
    "({} + 0)": sum,
    "(highest({}) * 1)": max,
    "count({}, 2..)": lambda roll: sum(face >= 2 for face in roll),
    "count({}, 1)": lambda roll: roll.count(1),
    "largest_set({})": lambda roll: max(map(roll.count, roll)),
}
OF_ONE = {
    "(-{})": operator.neg,
    "(not {})": lambda x: int(not x),
    "abs({})": abs,
    "({} / 2)": lambda x: Fraction(x) / 2,
    "({} // 2)": lambda x: x // 2,
    "mod({}, 3)": lambda x: x % 3,
    "({} * -2)": lambda x: x * -2,
    "(3 - {})": lambda x: 3 - x,
    "({} ^ 2)": lambda x: x**2,
    "twice({})": lambda x: 2 * x,
    "(let n = {} in n * n - n)": lambda x: x * x - x,
    "lookup({{..0: 5, 0..: 1}}, {})": lambda x: 5 if x <= 0 else 1,
}
OF_TWO = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "max({}, {})": max,
    "min([{}, {}, 2])": lambda x, y: min(x, y, 2),
    "sum([{}, {}])": operator.add,
    "({} < {})": lambda x, y: int(x < y),
    "({} >= {})": lambda x, y: int(x >= y),
    "({} == {})": lambda x, y: int(x == y),
    "({} != {})": lambda x, y: int(x != y),
    "({} and {})": lambda x, y: int(bool(x and y)),
    "({} or {})": lambda x, y: int(bool(x or y)),
    "([{}, 1] == [{}, 1])": lambda x, y: int(x == y),
    "count([n for n in [{}, {}] if n > 1])": lambda x, y: (x > 1) + (y > 1),
    "sort([{}, {}])[2]": max,
    "gap({}, {})": lambda x, y: max(x - y, 0),
    "(if {1} == 0 then 9 else {0} / {1})": lambda x, y: Fraction(x) / y if y else 9,
}
POOLS = st.sampled_from([Term(name, operator.itemgetter(at)) for at, name in enumerate("abc")])
CONSTANTS = st.integers(0, 3).map(lambda n: Term(str(n), lambda rolls: n))
TERMS = st.recursive(
    applied(READINGS, POOLS) | applied(READINGS, POOLS) | CONSTANTS,
    lambda term: applied(OF_ONE, term) | applied(OF_TWO, term, term),
    max_leaves=7,
)


@given(
    binding=st.sampled_from(BINDINGS), first=TERMS, second=TERMS, sign=st.sampled_from(["+", ">"])
)
def test_any_arithmetic(book, binding, first, second, sign):
    last = operator.add if sign == "+" else operator.gt
    expected = oracle.mapped(ROLLS, lambda rolls: 0 + last(first.of(rolls), second.of(rolls)))
    assert odds_of(binding.format(f"({first} {sign} {second})"), book(RULES)) == expected
