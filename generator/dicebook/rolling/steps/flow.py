"""Steps that compute, name, choose and write."""

from __future__ import annotations

from dicebook.problems import problem
from dicebook.rolling import plan as p
from dicebook.rolling.player import Player, Slots, plays
from dicebook.rolling.steps import arithmetic, pools
from dicebook.rolling.working import PoolDie, Precedence, StepResult, WorkingLine, constant, joined


@plays(p.Odds)
def _odds(player: Player, step: p.Odds, slots: Slots) -> StepResult:
    position = player.random_source.weighted(step.weights)
    result = player.play(step.results[position], slots)
    drawn = player.thrown("", result.value)
    return result if step.is_hidden else result._replace(working=drawn.working)


@plays(p.Apply)
def _apply(player: Player, step: p.Apply, slots: Slots) -> StepResult:
    operands = [player.play(each, slots) for each in step.operands]
    return arithmetic.operate(step.sign, operands, player.lines)


@plays(p.Named)
def _named(player: Player, step: p.Named, slots: Slots) -> StepResult:
    result = player.play(step.value, slots)
    result = result._replace(title=result.title or step.title or "")
    if not step.figure:
        return result
    if result.dice:  # the figure says what they come to, so they are listed and not added
        listed = joined((die.working for die in result.dice), ", ")
        result = result._replace(working=listed, precedence=Precedence.LIST)
    wording = step.figure[result.value == 1]
    return result._replace(figure=wording.replace("#", str(result.value), 1))


@plays(p.Call)
def _call(player: Player, step: p.Call, slots: Slots) -> StepResult:
    if step.body is not None:
        player.bodies[step.slot] = step.body
    given = [constant(player.noted(argument, slots).value) for argument in step.arguments]
    return player.play(player.bodies[step.slot], dict(enumerate(given, step.slot + 1)))


@plays(p.Let)
def _let(player: Player, step: p.Let, slots: Slots) -> StepResult:
    value = player.noted(step.value, slots)
    return player.play(step.body, {**slots, step.slot: value})


@plays(p.Local)
def _local(player: Player, step: p.Local, slots: Slots) -> StepResult:
    return slots[step.slot]


@plays(p.Repeat)
def _repeat(player: Player, step: p.Repeat, slots: Slots) -> StepResult:
    rolls = [player.play(step.value, slots)]
    while player.value(step.test, {**slots, step.slot: rolls[-1]}):
        rolls.append(player.play(step.value, slots))
    if len(rolls) == 1:
        return rolls[0].total()
    totals = [PoolDie(roll.value, roll.within(Precedence.ATOM)) for roll in rolls]
    return pools.pool(totals).total()


@plays(p.Given)
def _given(player: Player, step: p.Given, slots: Slots) -> StepResult:
    inner = dict(slots)
    while True:
        start = len(player.lines)
        for slot, value in zip(step.slots, step.values, strict=True):
            inner[slot] = player.noted(value, inner)
        rolled = player.lines[start:]
        if player.value(step.test, inner):
            return player.play(step.body, inner)
        player.lines[start:] = [line._replace(result=line.result.dropped()) for line in rolled]


@plays(p.Case)
def _case(player: Player, step: p.Case, slots: Slots) -> StepResult:
    key = player.value(step.selector, slots)
    if key not in step.keys:
        raise problem(f"this has no result for a roll of {key}", "give it one, or change the roll")
    return player.play(step.steps[step.keys.index(key)], slots)


@plays(p.Lookup)
def _lookup(player: Player, step: p.Lookup, slots: Slots) -> StepResult:
    rolled = player.play(step.value, slots)
    rows = player.tables[step.rows] if isinstance(step.rows, int) else step.rows
    for row in rows:
        if player.passes(rolled.value, row.test, slots):
            player.lines.append(
                WorkingLine(rolled.total()._replace(title=""), row.label, step.title or "")
            )
            return player.play(row.result, slots)
    raise problem(f"no band holds {rolled.value}", "add one, or widen one")


@plays(p.Text)
def _text(player: Player, step: p.Text, slots: Slots) -> StepResult:
    holes = [player.noted(hole, slots) for hole in step.holes]
    shown = "".join(holes[x].markdown if isinstance(x, int) else x for x in step.shown)
    parts = step.shown if step.label is None else step.label
    label = "".join(str(holes[x].value) if isinstance(x, int) else x for x in parts)
    return StepResult(label, (label,), shown=shown)
