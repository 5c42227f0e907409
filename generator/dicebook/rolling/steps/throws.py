"""Steps that throw dice or draw cards."""

from __future__ import annotations

from functools import partial

from dicebook import limits
from dicebook.language import expect
from dicebook.problems import problem
from dicebook.rolling import plan as p
from dicebook.rolling.player import Player, Slots, plays
from dicebook.rolling.steps import arithmetic, pools
from dicebook.rolling.working import PoolDie, StepResult, constant, joined


@plays(p.Die)
def _die(player: Player, step: p.Die, slots: Slots) -> StepResult:
    sides = player.number(step.sides, slots, least=1)
    at = player.random_source.fair(sides)
    face = step.faces[at] if step.faces else at + 1
    return player.thrown(step.name or f"d{sides}", face)


@plays(p.Digits)
def _digits(player: Player, step: p.Digits, slots: Slots) -> StepResult:
    dice = [player.play(p.Die(6), slots) for _ in range(step.count)]
    number = int("".join(str(die.value) for die in dice))
    return StepResult(number, joined((die.working for die in dice), ""))


@plays(p.Again)
def _again(player: Player, step: p.Again, slots: Slots) -> StepResult:
    result = player.play(step.die, slots)
    while player.passes(result.value, step.test, slots):
        result = pools.replaced(result, player.play(step.die, slots))
        if step.once:
            break
    return result


@plays(p.Explode)
def _explode(player: Player, step: p.Explode, slots: Slots) -> StepResult:
    depth = None if step.depth is None else player.number(step.depth, slots)
    chain = [*player.dice(step.die, slots)]
    while len(chain) - 1 != depth and player.passes(chain[-1].value, step.test, slots):
        chain += player.dice(step.die, slots)
    result = pools.pool(chain)
    if step.kind == "!p" and len(chain) > 1:
        return arithmetic.apply("-", [result, constant(len(chain) - 1)])
    return result if step.kind == "!" else result.total()


@plays(p.Clamp)
def _clamp(player: Player, step: p.Clamp, slots: Slots) -> StepResult:
    limit = expect.whole(player.value(step.limit, slots))

    def clamped(die: PoolDie) -> PoolDie:
        face = expect.whole(die.value)
        is_within = face >= limit if step.kind == "min" else face <= limit
        if is_within:
            return die
        return PoolDie(limit, ("(", *die.working, f" → {limit})"))

    return pools.pool([clamped(die) for die in player.dice(step.dice, slots)])


@plays(p.Throw)
def _throw(player: Player, step: p.Throw, slots: Slots) -> StepResult:
    count = player.number(step.count, slots)
    limits.DICE.check(count)
    again = partial(player.play, step.die, slots)
    rolls = [again() for _ in range(count)]
    result = pools.pool([die._replace(again=again) for roll in rolls for die in roll.as_dice()])
    if count == 1:  # a pool of one sum needs no brackets round it
        return result._replace(working=rolls[0].working, precedence=rolls[0].precedence)
    return result


@plays(p.Draw)
def _draw(player: Player, step: p.Draw, slots: Slots) -> StepResult:
    left = list(step.copies)
    hand = []
    for _ in range(player.number(step.count, slots)):
        if not any(left):
            raise problem("the deck has run out", "draw fewer, or give it more copies")
        weights = [copies * pull for copies, pull in zip(left, step.pulls, strict=True)]
        at = player.random_source.weighted(weights)
        left[at] -= 1
        hand.append(PoolDie(step.faces[at], player.thrown("card", step.faces[at]).working))
    return pools.pool(hand)


@plays(p.Reroll)
def _reroll(player: Player, step: p.Reroll, slots: Slots) -> StepResult:
    def rerolled(die: PoolDie) -> PoolDie:
        if not (die.again and die.is_kept and player.passes(die.value, step.test, slots)):
            return die
        new = die.again()
        working = pools.replaced(die, new).working
        return die._replace(value=new.value, working=working, shown=new.shown)

    return pools.pool([rerolled(die) for die in player.dice(step.pool, slots)])
