"""From every line that a roll noted to those that a player reads, in which each die shows once.

A rule may read the same dice many times. Those dice get one line, with each figure that was read
from them, and any sum that uses the figures has them as numbers. `roll-explaining.js` is its twin.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain

from dicebook.rolling.steps import arithmetic
from dicebook.rolling.working import (
    Mark,
    Precedence,
    StepResult,
    ThrownFace,
    WorkingLine,
    constant,
    faces_in,
    joined,
)

# A die that is read in several ways takes the last of these that any reading gives it.
_MARKS: tuple[Mark, ...] = ("dropped", "", "miss", "hit")


def explained(noted: Sequence[WorkingLine], shown: set[int]) -> list[WorkingLine]:
    """`shown` has the serials of dice that another field has shown. This adds those of its own."""
    # Dice keep the first title that they were given, however they are then read.
    results = (line.result for line in reversed(noted))
    titles = {_serials(each): each.title for each in results if each.title and not each.operands}
    lines = _distinct(_without_unread_pools(noted))
    groups = _groups(lines)
    found: list[WorkingLine] = []

    def rewritten(result: StepResult, is_whole_line: bool = False) -> StepResult:
        """The result, with a number in place of any dice that have a line of their own."""
        serials = _serials(result)
        if not serials:
            return result
        if result.operands:
            operands = [rewritten(operand) for operand in result.operands]
            again = arithmetic.apply(result.sign, operands)
            return again._replace(title=result.title, figure=result.figure)
        if serials[0] in shown:
            return constant(result.value)
        readings = groups[serials[0]]
        shown.update(serial for reading in readings for serial in _serials(reading))
        title = result.title or titles.get(serials, "")
        is_plain = len(readings) == 1 and len(set(serials)) == len(serials)
        if is_plain and (is_whole_line or result.precedence is not Precedence.LIST):
            return result._replace(title=title)
        found.append(WorkingLine(_merged(readings)._replace(title=title)))
        return constant(result.value)

    for line in lines:
        result = rewritten(line.result, is_whole_line=True)
        has_work = faces_in(line.result.working) and (result.operands or line.band)
        if has_work or result.figure or faces_in(result.working):
            found.append(line._replace(result=result))
    return found


def _serials(result: StepResult) -> tuple[int, ...]:
    return tuple(face.serial for face in faces_in(result.working))


def _parts(result: StepResult) -> Iterator[StepResult]:
    """A result's operands, at any depth."""
    for operand in result.operands:
        yield operand
        yield from _parts(operand)


def _without_unread_pools(lines: Sequence[WorkingLine]) -> list[WorkingLine]:
    """A pool that was only given a name needs no line, if later lines have its dice."""
    later: set[int] = set()
    kept = []
    for line in reversed(lines):
        serials = _serials(line.result)
        if line.result.dice is None or not later.issuperset(serials):
            kept.append(line)
        later.update(serials)
    return kept[::-1]


def _distinct(lines: Sequence[WorkingLine]) -> list[WorkingLine]:
    """Without the lines that repeat another, or a part of another. Titled dice keep theirs."""

    def key(result: StepResult) -> Hashable:
        # Two equal numbers with no dice are the same one only if they are the same object.
        working = result.working if _serials(result) else id(result.working)
        return working, result.figure

    parts = {key(part) for line in lines for part in _parts(line.result) if _serials(part)}
    found: dict[Hashable, WorkingLine] = {}
    for line in lines:
        result = line.result
        has_named_dice = result.title and not result.operands
        is_part = key(result) in parts and not has_named_dice
        if not is_part and (line.band or key(result) not in found):
            found[key(result)] = line
    return list(found.values())


def _groups(lines: Sequence[WorkingLine]) -> dict[int, list[StepResult]]:
    """For each die, the readings that it links. A reading is a result that has no operator."""
    groups: dict[int, list[StepResult]] = {}
    for line in lines:
        for reading in (line.result, *_parts(line.result)):
            if reading.operands:
                continue
            touched = {id(groups[n]): groups[n] for n in _serials(reading) if n in groups}
            group = [*chain(*touched.values()), reading]
            groups.update((serial, group) for each in group for serial in _serials(each))
    return groups


def _merged(readings: Sequence[StepResult]) -> StepResult:
    """A group as one result, whose `figure` lists all that was read from its dice."""
    faces = {face.serial: face for each in readings for face in faces_in(each.working)}
    # A reading of only some of the dice came before a reroll, or is a part of a later one.
    whole = [each for each in readings if len(set(_serials(each))) == len(faces)] or readings
    whole = [each for each in whole if each.figure != ""] or whole
    marks: dict[int, Mark] = dict.fromkeys(faces, "dropped")
    # Only the first count marks its dice, or a 1 that is counted too would pass for a success.
    first_count = next((each for each in whole if each.is_count), None)
    marking = (each for each in whole if each is first_count or not each.is_count)
    for face in (face for each in marking for face in faces_in(each.working)):
        marks[face.serial] = max(face.mark, marks[face.serial], key=_MARKS.index)

    def still_adds_up(reading: StepResult) -> bool:
        own = faces_in(reading.working)
        return all((face.mark == "dropped") == (marks[face.serial] == "dropped") for face in own)

    once = [each for each in whole if sorted(_serials(each)) == sorted(faces)]
    sums = [each for each in once if each.precedence > Precedence.LIST and still_adds_up(each)]
    lists = [each for each in once if each.precedence is Precedence.LIST]
    bare = StepResult("", joined(((face,) for face in faces.values()), ", "), Precedence.LIST)
    base = [*sums, *lists, bare][0]
    figures = [each.ending for each in whole]
    if sums:
        figures.insert(0, base.ending)
    working = tuple(
        token._replace(mark=marks[token.serial]) if isinstance(token, ThrownFace) else token
        for token in base.working
    )
    figure = ", ".join(filter(None, dict.fromkeys(figures)))
    return StepResult(base.value, working, base.precedence, figure=figure)
