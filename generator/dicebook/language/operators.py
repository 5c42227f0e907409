"""Arithmetic and comparison, on numbers, amounts and rolls."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from dicebook import limits
from dicebook.dice import arithmetic, tails
from dicebook.dice.distribution import Distribution, as_distribution
from dicebook.dice.tails import MAYBE, Tail, UndecidedError
from dicebook.language.branching import operand, wrong_kind
from dicebook.problems import problem, suggest
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, Figure, bare, compare, length_in_bits, power, tidy
from dicebook.values.quantities import Quantity
from dicebook.values.records import Record

Operation = Callable[[Value, Value], Value]

_EXACT = {int, Fraction}
_AMOUNTS = (*NUMBERS, Quantity, Tail)
_TESTS: dict[str, Operation] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def amount(value: Value) -> Value:
    if not isinstance(value, _AMOUNTS):
        hint = 'to join text, write "{first} {second}"' if isinstance(value, str) else ""
        raise wrong_kind("a number", value, hint)
    return value


def _checked(operation: Operation) -> Operation:
    def apply(left: Value, right: Value) -> Value:
        if type(left) is int and type(right) is int and left.bit_length() < 64 > right.bit_length():
            return operation(left, right)
        kinds = {type(amount(left)), type(amount(right))}
        if Quantity in kinds or Tail in kinds:
            if kinds == {Quantity, Tail}:
                raise UndecidedError
            left, right = bare(left), bare(right)
        sizes = (v.amount if isinstance(v, Quantity) else v for v in (left, right))
        bits = sum(length_in_bits(size) for size in sizes if not isinstance(size, Tail))
        limits.DIGITS.check(bits * 0.15)
        limits.spend(15 + (bits / 400) ** 2)
        return tidy(operation(left, right))

    return apply


def _divide(left: Value, right: Value) -> Value:
    if isinstance(right, Tail):
        if right.low <= 0:
            raise UndecidedError
        return left * tails.between(0, 1 / Fraction(right.low))
    if isinstance(right, Quantity | Figure) or isinstance(left, Quantity | Figure):
        return left / right
    return left * (1 / Fraction(right)) if isinstance(left, Tail) else tidy(Fraction(left, right))


def floor(value: Value) -> Value:
    if isinstance(value, Tail):
        return value.through(math.floor)
    if not isinstance(value, NUMBERS):
        raise wrong_kind("a plain number", value, "divide an amount by its unit: weight / 1 lb")
    return math.floor(bare(value))


def _floor_divide(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int:
        return left // right
    return floor(_divide(left, right))


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Tail) and exponent == 2:
        return abs(base) * abs(base)
    for value in (base, exponent):
        if not isinstance(value, NUMBERS):
            raise wrong_kind("a plain number", value)
    result = power(base, exponent)
    limits.spend(40 + (length_in_bits(result) / 800) ** 2)
    return result


def _compare(sign: str, left: Value, right: Value) -> Value:
    test = _TESTS[sign]
    if type(left) in _EXACT and type(right) in _EXACT:
        return int(test(left, right))
    if isinstance(left, Tail) or isinstance(right, Tail):
        return tails.compare(test, left, right)
    if isinstance(left, Quantity):
        left, right = left.amount, left.amount_of(right)
    elif isinstance(right, Quantity):
        left, right = right.amount_of(left), right.amount
    for value in (left, right):
        if sign in ("==", "!=") and isinstance(value, str | tuple):
            continue
        if not isinstance(value, (*NUMBERS, float)):
            hint = "labels can only be equal (==) or unequal (!=)" if isinstance(value, str) else ""
            raise wrong_kind("a number", value, hint)
    if isinstance(left, str | tuple) or isinstance(right, str | tuple):
        return int(test(left, right))
    return int(test(compare(left, right), 0))


def _extreme(pick: Operation, left: Value, right: Value) -> Value:
    if isinstance(left, Tail) or isinstance(right, Tail):
        return tails.extreme(pick, left, right)
    return left if _compare(">=" if pick is max else "<=", left, right) else right


_SCALAR: dict[str, Operation] = {
    "+": _checked(operator.add),
    "-": _checked(operator.sub),
    "*": _checked(operator.mul),
    "/": _checked(_divide),
    "//": _checked(_floor_divide),
    "^": _power,
    "max": partial(_extreme, max),
    "min": partial(_extreme, min),
    **{sign: partial(_compare, sign) for sign in _TESTS},
}


def apply(sign: str, left: Value, right: Value) -> Value:
    """`left sign right`, where each roll is a separate roll."""
    if type(left) is int and type(right) is int:
        return _SCALAR[sign](left, right)
    if isinstance(left, str) or isinstance(right, str):
        _require_known_label(left, right)
    left, right = operand(left), operand(right)
    if not isinstance(left, Distribution) and not isinstance(right, Distribution):
        return _SCALAR[sign](left, right)
    if sign in _TESTS and type(right) is int and left.is_exact_numbers and not left.rest:
        return arithmetic.compare_with(_TESTS[sign], left, right)
    first, second = as_distribution(left), as_distribution(right)
    if not (first.is_exact_numbers and second.is_exact_numbers):
        return arithmetic.combine(_SCALAR[sign], first, second)
    if sign in ("+", "-"):
        result = arithmetic.add(first, second if sign == "+" else second.map(operator.neg))
    else:
        known = None
        if sign in _TESTS:
            known = arithmetic.compare_known(_TESTS[sign], first, second)
        elif sign in ("max", "min"):
            known = arithmetic.extreme_known(sign == "max", first, second)
        result = arithmetic.combine(_SCALAR[sign], first, second, known)
    return result.named(_notation(sign, left, right))


def _require_known_label(left: Value, right: Value) -> None:
    """A misspelt winner would otherwise just have no chance."""
    for record, label in ((left, right), (right, left)):
        if isinstance(record, Record) and record.labels and isinstance(label, str):  # noqa: SIM102
            if label not in record.labels:
                raise problem(f'"{label}" is not one of its results', suggest(label, record.labels))


def _notation(sign: str, left: Value, right: Value) -> str:
    first, second = (
        getattr(side, "notation", "")
        or (str(side) if type(side) is int and 0 <= side < 1e9 else "")
        for side in (left, right)
    )
    if sign not in "+-" or not (first and second) or len(first) > 60 or {"+", "-"} & set(second):
        return ""
    return first if second == "0" else first + sign + second


def each(function: Callable[[Value], Value], value: Value) -> Value:
    """A function of one number, on a number or on every outcome of a roll."""
    value = operand(value)
    return value.map(function) if isinstance(value, Distribution) else function(value)


def truth(value: Value) -> Value:
    """1 for any number but 0; undecided if an interval holds 0."""
    if type(value) is int:
        return 1 if value else 0
    if isinstance(value, Tail):
        return 1 if value.low > 0 or value.high < 0 else MAYBE
    if not isinstance(value, NUMBERS):
        raise wrong_kind("a yes-or-no question", value, "compare it with something, using ==")
    return 1 if bare(value) else 0
