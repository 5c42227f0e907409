"""The working of a roll: its dice as they fell, and the arithmetic between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from dicebook.rolling.plan import Plain
from dicebook.values.formatted import escaped_value

Mark: TypeAlias = Literal["", "dropped", "hit", "miss"]


class ThrownFace(NamedTuple):
    """One throw, numbered by `serial`. What was drawn from exact odds has no `die`."""

    serial: int
    die: str
    face: Plain
    mark: Mark = ""


Working: TypeAlias = tuple[ThrownFace | str, ...]


class Precedence(IntEnum):
    """The precedence of a working's outermost operator, which says where it needs brackets."""

    LIST = 0
    KEPT = 1  # a sum with dropped dice, which belong to that pool alone
    SUM = 2
    PRODUCT = 3
    ATOM = 4


class StepResult(NamedTuple):
    """What a step gave. A pool has `dice`, and text has the Markdown that is `shown`.

    Arithmetic keeps its `sign` and `operands`. `figure` is the value in words, such as "2 hits";
    if that is empty, the value is not worth a mention.
    """

    value: Plain
    working: Working
    precedence: Precedence = Precedence.ATOM
    dice: tuple[PoolDie, ...] | None = None
    shown: str | None = None
    sign: str = ""
    operands: tuple[StepResult, ...] = ()
    title: str = ""
    figure: str | None = None
    is_count: bool = False

    @property
    def speaks_for_itself(self) -> bool:
        """Whether the working reads the same as the value, as for a single die or d66."""
        tokens = (token.face if isinstance(token, ThrownFace) else token for token in self.working)
        return "".join(map(str, tokens)) == str(self.value)

    @property
    def ending(self) -> str:
        """What follows the working in a line: its figure, or a value that it does not show."""
        if self.figure is not None:
            return self.figure
        if self.precedence is Precedence.LIST:
            return str(self.value) if isinstance(self.value, int) else ""
        return "" if self.speaks_for_itself else str(self.value)

    def total(self) -> StepResult:
        """A pool as one number."""
        return self._replace(dice=None)

    def dropped(self) -> StepResult:
        """A result that was set aside, with all its dice struck out."""
        working = marked(self.working, "dropped")
        return self._replace(working=working, operands=(), figure="")

    @property
    def markdown(self) -> str:
        return escaped_value(str(self.value)) if self.shown is None else self.shown

    def within(self, least: int) -> Working:
        """Its working, in brackets if its precedence is lower than `least`."""
        return self.working if self.precedence >= least else ("(", *self.working, ")")

    def as_dice(self) -> tuple[PoolDie, ...]:
        """The dice of a pool. Any other result is one die."""
        if self.dice is not None:
            return self.dice
        return (PoolDie(self.value, self.within(Precedence.ATOM), shown=self.shown),)


class PoolDie(NamedTuple):
    """A die of a pool, with the way to throw another like it. It is `shown` as a result is."""

    value: Plain
    working: Working
    is_kept: bool = True
    again: Callable[[], StepResult] | None = None
    shown: str | None = None


class WorkingLine(NamedTuple):
    """One finished part of a roll, with the band that it fell in, and whose table that is."""

    result: StepResult
    band: str = ""
    title: str = ""

    @property
    def faces(self) -> list[ThrownFace]:
        return faces_in(self.result.working)


def faces_in(working: Working) -> list[ThrownFace]:
    return [token for token in working if isinstance(token, ThrownFace)]


def constant(value: Plain) -> StepResult:
    return StepResult(value, (str(value),))


def joined(parts: Iterable[Working], between: str) -> Working:
    return tuple([token for part in parts for token in (between, *part)][1:])


def marked(working: Working, mark: Mark) -> Working:
    """The working with a mark on each face, except that a dropped one stays dropped."""
    return tuple(
        token._replace(mark=mark)
        if isinstance(token, ThrownFace) and token.mark != "dropped"
        else token
        for token in working
    )
