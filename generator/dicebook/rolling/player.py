"""A tree-walking interpreter of plans, and the twin of the page's `roll-player.js`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from dicebook import limits
from dicebook.language import expect
from dicebook.rolling import plan as p
from dicebook.rolling.randomness import RandomSource
from dicebook.rolling.working import PoolDie, StepResult, ThrownFace, WorkingLine, constant

Operation = TypeVar("Operation", bound=p.Operation)
Slots: TypeAlias = Mapping[int, StepResult]
Handler: TypeAlias = Callable[["Player", Operation, Slots], StepResult]

# Filled as `steps` is imported, and never changed afterwards.
_HANDLERS: dict[type[p.Operation], Handler[p.Operation]] = {}


def plays(kind: type[Operation]) -> Callable[[Handler[Operation]], Handler[Operation]]:
    """Register the handler for a type of step."""

    def register(handler: Handler[Operation]) -> Handler[Operation]:
        _HANDLERS[kind] = handler  # type: ignore[assignment]  # it is given only this kind
        return handler

    return register


class Player:
    """Plays one roll, and keeps its lines of working."""

    def __init__(self, plan: p.Plan, random_source: RandomSource) -> None:
        self.tables = plan.tables
        self.random_source = random_source
        self.lines: list[WorkingLine] = []
        self.throws = 0
        self.bodies: dict[int, p.Step] = {}  # of the rules that call themselves

    def play_with_lines(self, step: p.Step, slots: Slots) -> tuple[StepResult, list[WorkingLine]]:
        self.lines = []
        return self.noted(step, slots), self.lines

    def play(self, step: p.Step, slots: Slots) -> StepResult:
        if isinstance(step, p.Operation):
            return _HANDLERS[type(step)](self, step, slots)
        return constant(step)

    def noted(self, step: p.Step, slots: Slots) -> StepResult:
        """Play a step whose working would otherwise be lost, and give that a line."""
        result = self.play(step, slots)
        self.lines.append(WorkingLine(result))
        return result

    def value(self, step: p.Step, slots: Slots) -> p.Plain:
        """Play a step for its value alone. Its working gets a line."""
        if not isinstance(step, p.Operation):
            return step
        if isinstance(step, p.Local):  # it had its line when it was rolled
            return self.play(step, slots).value
        return self.noted(step, slots).value

    def number(self, step: p.Step, slots: Slots, least: int = 0) -> int:
        return expect.whole(self.value(step, slots), least)

    def dice(self, step: p.Step, slots: Slots) -> tuple[PoolDie, ...]:
        return self.play(step, slots).as_dice()

    def passes(self, value: p.Plain, test: p.Test | None, slots: Slots) -> bool:
        """Whether a value is in any span of a test, whose ends may themselves be rolled."""
        for start, end in test or ():
            low = self.value(start, slots) if isinstance(start, p.Operation) else start
            high = self.value(end, slots) if isinstance(end, p.Operation) else end
            if isinstance(value, str) or isinstance(low, str) or isinstance(high, str):
                if value == low or (low is None and high is None):
                    return True
            elif (low is None or low <= value) and (high is None or value <= high):
                return True
        return False

    def thrown(self, die: str, face: p.Plain) -> StepResult:
        """Number one throw, and count it towards the limit on dice."""
        self.throws += 1
        limits.DICE.check(self.throws)
        return StepResult(face, (ThrownFace(self.throws, die, face),))
