"""The player's entry point, which plays a whole plan."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicebook.rolling import plan as p
from dicebook.rolling import steps  # noqa: F401  # importing it registers them
from dicebook.rolling.explaining import explained
from dicebook.rolling.player import Player
from dicebook.rolling.randomness import RandomSource
from dicebook.rolling.working import StepResult, WorkingLine, constant


class Played(NamedTuple):
    """A field's result, and the lines of working that led to it."""

    result: StepResult
    lines: list[WorkingLine]


def play(plan: p.Plan, random_source: RandomSource, choice: int = 0) -> list[Played]:
    """Roll every field.

    A shared value's lines go with a field that reads it: if possible, one that rolls it again.
    """
    player = Player(plan, random_source)
    slots = {p.CHOICE.slot: constant(choice)}
    unshown: dict[
        int, list[WorkingLine]
    ] = {}  # each shared value's lines, until a field takes them

    def lines_of(reads: Sequence[int]) -> list[WorkingLine]:
        return [line for slot in reads for line in unshown.pop(slot, [])]

    for slot, step, reads in plan.values:
        slots[slot], lines = player.play_with_lines(step, slots)
        unshown[slot] = lines_of(reads) + lines
    played = []
    only_borrows = []
    for field in plan.fields:
        before = player.throws
        played.append(Played(*player.play_with_lines(field.step, slots)))
        only_borrows.append(player.throws > before and not field.rerolls)
    shown: set[int] = set()
    for at in sorted(range(len(played)), key=only_borrows.__getitem__):
        lines = lines_of(plan.fields[at].reads) + played[at].lines
        played[at] = Played(played[at].result, explained(lines, shown))
    return played
