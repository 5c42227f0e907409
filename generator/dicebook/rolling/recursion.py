"""Compiling a rule that calls itself, such as rolling again on doubles, so that its dice show."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from dicebook.language import syntax as s
from dicebook.language.evaluation import Key
from dicebook.language.scope import Scope
from dicebook.rolling import plan as p
from dicebook.rolling import steps  # noqa: F401  # importing it registers them
from dicebook.rolling.compiled import Context, NoDiceError, Rolled, speculating
from dicebook.rolling.compiler import Compiler
from dicebook.rolling.player import Player, Slots
from dicebook.rolling.randomness import SeededSource
from dicebook.rolling.working import StepResult

# A rule is tried so many times, for so many steps each. One that runs on for longer would bury its
# result in dice, and might use up a browser's stack.
_TRIALS = 5
_MOST_STEPS = 400


class Recursion(NamedTuple):
    """A rule whose body is being compiled, under some changed rules, with a slot for its `Call`."""

    key: Key
    changes: Hashable
    slot: int


def called_again(
    compiler: Compiler, key: Key, arguments: Sequence[s.Node], context: Context
) -> Rolled | None:
    """The call of a rule from inside its own body; None if this is no such call."""
    for each in compiler.calling:
        if isinstance(each, Recursion) and each.key == key:
            if each.changes != _changes(context.scope):
                raise NoDiceError
            return Rolled(p.Call(each.slot, _steps(compiler, arguments, context)))
    return None


def first_call(
    compiler: Compiler, key: Key, formula: s.Node, arguments: Sequence[s.Node], context: Context
) -> Rolled:
    """The outermost call, which holds the body. Its arguments and result must be whole numbers."""
    scope = context.scope
    book, name = key
    given = _steps(compiler, arguments, context)
    slot = compiler.slot()
    inner = Context(scope.inside(book))
    for parameter in scope.definition(book, name).parameters:
        inner = inner.bind(parameter, Rolled(p.Local(compiler.slot())))
    compiler.calling.append(Recursion(key, _changes(scope), slot))
    try:
        with speculating():
            call = p.Call(slot, given, compiler.operand(formula, inner).step)
            _require_a_short_roll(call)
    finally:
        compiler.calling.pop()
    return Rolled(call)


def _steps(compiler: Compiler, nodes: Sequence[s.Node], context: Context) -> tuple[p.Step, ...]:
    return tuple(compiler.operand(node, context).step for node in nodes)


def _changes(scope: Scope) -> Hashable:
    return frozenset(scope.changes.items())


def _require_a_short_roll(call: p.Call) -> None:
    # A trial has none of the plan's tables, nor the body of any rule around this one.
    inside = list(p.operations_in(call))
    bodies = {each.slot for each in inside if isinstance(each, p.Call) and each.body is not None}
    for each in inside:
        is_table = isinstance(each, p.Lookup) and isinstance(each.rows, int)
        if is_table or (isinstance(each, p.Call) and each.slot not in bodies):
            raise NoDiceError
    source = SeededSource(0)
    for _ in range(_TRIALS):
        _TrialPlayer(p.Plan(()), source).play(call, {})


class _TrialPlayer(Player):
    """Gives up on a roll that takes too many steps."""

    _steps_played = 0

    def play(self, step: p.Step, slots: Slots) -> StepResult:
        self._steps_played += 1
        if self._steps_played > _MOST_STEPS:
            raise NoDiceError
        return super().play(step, slots)
