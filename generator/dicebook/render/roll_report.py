"""A roll that has been played, for the terminal and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

from dicebook.render import prose
from dicebook.render.json_format import Json, JsonObject
from dicebook.rolling.plan import Plan
from dicebook.rolling.playing import Played
from dicebook.rolling.working import Precedence, StepResult, ThrownFace, WorkingLine, faces_in

_MARKS = {"": "{}", "dropped": "~{}~", "hit": "{}*", "miss": "{}†"}
_ANSWERS = ("no", "yes")
_DRAWN = " (by its odds)"


def as_text(plan: Plan, played: Sequence[Played]) -> str:
    """One line for a roll, and one for each field of a card."""
    if not _is_card(plan):
        return _one_roll(played[0], plan.fields[0].is_question)
    lines = []
    for text, each in zip(_field_texts(plan, played), played, strict=True):
        working = "; ".join(map(_line, each.lines))
        lines.append(f"{text}  [{working}]" if working else text)
    return "\n".join(lines)


def as_data(plan: Plan, played: Sequence[Played]) -> JsonObject:
    faces = {face.serial: face for each in played for line in each.lines for face in line.faces}
    dice: list[Json] = [_die(face) for _, face in sorted(faces.items()) if face.die]
    if not _is_card(plan):
        return {"text": _text(played[0].result), "dice": dice}
    fields: JsonObject = {
        field.name or field.part: _text(each.result)
        for field, each in zip(plan.fields, played, strict=True)
    }
    return {"text": "\n".join(_field_texts(plan, played)), "dice": dice, "fields": fields}


def _is_card(plan: Plan) -> bool:
    return any(field.name or field.part != "stat" for field in plan.fields)


def _die(face: ThrownFace) -> JsonObject:
    die: JsonObject = {"die": face.die, "face": face.face}
    return die | {"kept": False} if face.mark == "dropped" else die


def _field_texts(plan: Plan, played: Sequence[Played]) -> list[str]:
    texts = (_text(each.result) for each in played)
    return [
        f"{field.name}: " + text.replace("\n", "\n  ") if field.name else text
        for field, text in zip(plan.fields, texts, strict=True)
    ]


def _text(result: StepResult) -> str:
    return str(result.value) if result.shown is None else prose.plain_line(result.shown)


def _one_roll(played: Played, is_question: bool) -> str:
    """The working, and then the outcome, unless the working ends with that."""
    result, lines = played
    is_answer = is_question and isinstance(result.value, int)
    outcome = _ANSWERS[bool(result.value)] if is_answer else _text(result)
    has_dice = bool(faces_in(result.working))
    if is_answer and result.figure and not has_dice:
        lines = lines[:-1]  # the question's own name
    if not lines:
        return outcome
    *earlier, last = lines
    is_same = last.result.working == result.working or _text(last.result) == outcome
    if is_same and _is_drawn(last.result) and not last.band:
        said = outcome if is_answer else last.result.figure or outcome
        return f"{_working(earlier)} → {said}{_DRAWN}" if earlier else said + _DRAWN
    ends_with_it = is_same and (has_dice or result.figure) and last.result.figure != ""
    if ends_with_it and not (is_answer or last.band):
        return _working(lines) if earlier else _line(last)
    between = ": " if last.result.figure and not last.band else " → "
    return _working(lines) + between + outcome


def _is_drawn(result: StepResult) -> bool:
    """Whether all its working is one draw from exact odds."""
    first, *others = result.working
    return isinstance(first, ThrownFace) and not first.die and not others


def _working(lines: Sequence[WorkingLine]) -> str:
    titles = (f"{line.result.title}: " if line.result.title else "" for line in lines)
    return "; ".join(title + _line(line) for title, line in zip(titles, lines, strict=True))


def _line(line: WorkingLine) -> str:
    result = line.result
    text = "".join(_face(t) if isinstance(t, ThrownFace) else t for t in result.working)
    ending = result.ending
    if not (line.faces or result.operands):
        text = ending or text
    elif ending and _is_drawn(result):
        text = ending + _DRAWN
    elif ending:
        text += f" → {ending}" if result.precedence is Precedence.LIST else f" = {ending}"
    return f"{text}: {line.band}" if line.band else text


def _face(face: ThrownFace) -> str:
    return _MARKS[face.mark].format(face.face) + ("" if face.die else _DRAWN)
