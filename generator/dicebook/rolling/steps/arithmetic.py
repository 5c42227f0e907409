"""The operators of a plan, with how each is written in the working.

Only arithmetic is written. A comparison or a `max` gives lines to the dice that it weighed.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from dicebook.language import expect
from dicebook.language.operations.scalars import TESTS
from dicebook.problems import problem
from dicebook.rolling.working import Precedence, StepResult, WorkingLine, constant, faces_in

_INFIX: dict[str, tuple[Callable[[int, int], int], str, Precedence]] = {
    "+": (operator.add, " + ", Precedence.SUM),
    "-": (operator.sub, " − ", Precedence.SUM),
    "*": (operator.mul, " × ", Precedence.PRODUCT),
    "floor": (operator.floordiv, " ÷ ", Precedence.PRODUCT),
    "ceil": (lambda top, bottom: -(-top // bottom), " ÷ ", Precedence.PRODUCT),
}
# A quotient is written in the brackets that say which way it is rounded.
_ROUNDED = {"floor": ("⌊", "⌋"), "ceil": ("⌈", "⌉")}


def operate(sign: str, operands: Sequence[StepResult], lines: list[WorkingLine]) -> StepResult:
    """Any operator's result. Operands that are no part of its working are added to `lines`."""
    operands = [operand.total() for operand in operands]
    if sign in TESTS:
        lines += map(WorkingLine, operands)
        return constant(int(_holds(sign, *operands)))
    if sign == "abs":
        (only,) = operands
        if expect.whole(only.value) >= 0:
            return only
        lines.append(WorkingLine(only))
        return constant(-expect.whole(only.value))
    if sign in ("max", "min"):
        choose = max if sign == "max" else min
        best = choose(operands, key=lambda operand: expect.whole(operand.value))
        # Dice that lose to other dice are dropped. Those that a fixed limit overrules still count.
        is_rolled = bool(faces_in(best.working))
        others = (operand for operand in operands if operand is not best)
        lines += (WorkingLine(other.dropped() if is_rolled else other) for other in others)
        return best
    if sign in ("+", "-") and operands[1].working == ("0",):
        return operands[0]
    if sign == "+" and operands[0].working == ("0",):
        return operands[1]
    return apply(sign, operands)


def apply(sign: str, operands: Sequence[StepResult]) -> StepResult:
    """Arithmetic's result, with the operands' working in brackets where it needs them."""
    return _computed(sign, operands)._replace(sign=sign, operands=tuple(operands))


def _computed(sign: str, operands: Sequence[StepResult]) -> StepResult:
    numbers = [expect.whole(operand.value) for operand in operands]
    if sign == "negative":
        return StepResult(
            -numbers[0], ("−", *operands[0].within(Precedence.ATOM)), Precedence.PRODUCT
        )
    left, right = operands
    compute, symbol, precedence = _INFIX[sign]
    if sign in _ROUNDED and not right.value:
        raise problem("this divides by zero", "guard it with if … then … else")
    on_the_right = precedence if sign == "+" else precedence + 1  # a − (b − c) keeps its brackets
    working = (*left.within(precedence), symbol, *right.within(on_the_right))
    if sign in _ROUNDED:
        opening, closing = _ROUNDED[sign]
        return StepResult(compute(*numbers), (opening, *working, closing), Precedence.ATOM)
    return StepResult(compute(*numbers), working, precedence)


def _holds(sign: str, left: StepResult, right: StepResult) -> bool:
    if sign in ("==", "!="):
        return (left.value == right.value) == (sign == "==")
    return TESTS[sign](expect.whole(left.value), expect.whole(right.value))
