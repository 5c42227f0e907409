"""Steps that read dice which are already on the table."""

from __future__ import annotations

from collections import Counter
from functools import partial

from dicebook.rolling import plan as p
from dicebook.rolling.player import Player, Slots, plays
from dicebook.rolling.steps import pools
from dicebook.rolling.working import StepResult, constant


@plays(p.Hand)
def _hand(player: Player, step: p.Hand, slots: Slots) -> StepResult:
    return pools.pool(player.dice(step.pool, slots)[step.start : step.stop])


@plays(p.Read)
def _read(player: Player, step: p.Read, slots: Slots) -> StepResult:
    values = dict(zip(step.faces, step.values, strict=True))
    dice = player.dice(step.pool, slots)
    return pools.pool([die._replace(value=values[die.value], shown=None) for die in dice])


@plays(p.Tally)
def _tally(player: Player, step: p.Tally, slots: Slots) -> StepResult:
    totals = [player.play(total, slots).value for total in step.totals]
    shown = [f"{name} {total}" for name, total in zip(step.names, totals, strict=True) if total]
    return constant(", ".join(shown) or step.blank)


@plays(p.Sorted)
def _sorted(player: Player, step: p.Sorted, slots: Slots) -> StepResult:
    return pools.in_order(player.dice(step.pool, slots))


@plays(p.Showing)
def _showing(player: Player, step: p.Showing, slots: Slots) -> StepResult:
    passes = partial(player.passes, test=step.test, slots=slots)
    return pools.showing(player.dice(step.pool, slots), passes)


@plays(p.Join)
def _join(player: Player, step: p.Join, slots: Slots) -> StepResult:
    return pools.pool([die for part in step.parts for die in player.dice(part, slots)])


@plays(p.Total)
def _total(player: Player, step: p.Total, slots: Slots) -> StepResult:
    return player.play(step.pool, slots).total()


@plays(p.Keep)
def _keep(player: Player, step: p.Keep, slots: Slots) -> StepResult:
    return pools.keep(player.dice(step.pool, slots), step.kind, player.number(step.number, slots))


@plays(p.Count)
def _count(player: Player, step: p.Count, slots: Slots) -> StepResult:
    def score(face: p.Plain) -> int:
        passes = step.test is None or player.passes(face, step.test, slots)
        return passes - player.passes(face, step.fails, slots)

    return pools.count(player.dice(step.pool, slots), score)


@plays(p.LargestSet)
def _largest_set(player: Player, step: p.LargestSet, slots: Slots) -> StepResult:
    dice = player.dice(step.pool, slots)
    sizes = Counter(die.value for die in dice if die.is_kept)
    commonest = max(sizes, key=sizes.__getitem__, default=None)
    result = pools.count(dice, lambda face: face == commonest)
    if result.value == 1:  # no die stands out
        return result._replace(working=pools.count(dice, lambda face: 0).working)
    return result
