"""Reading dice that are on the table: adding them up, keeping some, and counting."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from dicebook.dice.pools import KeepDrop, ranks
from dicebook.language import expect
from dicebook.rolling.plan import Plain
from dicebook.rolling.working import Mark, PoolDie, Precedence, StepResult, joined, marked

_MARKS: dict[int, Mark] = {1: "hit", 0: "", -1: "miss"}


def pool(dice: Sequence[PoolDie]) -> StepResult:
    """Dice as one result. Its value is their total, or a list of them if any is a label."""
    values = [die.value for die in dice if die.is_kept]
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) < len(values):
        value: Plain = ", ".join(map(str, values))
        between = ", "
        precedence = Precedence.LIST
    else:
        value = sum(numbers)
        between = " + "
        precedence = Precedence.SUM if len(values) == len(dice) else Precedence.KEPT
    working = joined((die.working for die in dice), between) or ("0",)
    precedence = precedence if len(dice) > 1 else Precedence.ATOM
    return StepResult(value, working, precedence, tuple(dice), _shown(dice))


def _shown(dice: Sequence[PoolDie]) -> str | None:
    """A table's results as a reader sees them, with their own dice rolled. None for other dice."""
    kept = [die for die in dice if die.is_kept]
    if all(die.shown is None for die in kept):
        return None
    texts = [StepResult(die.value, (), shown=die.shown).markdown for die in kept]
    has_commas = any("," in str(die.value) for die in kept)
    return (" · " if has_commas else ", ").join(texts)


def keep(dice: Sequence[PoolDie], kind: str, number: int) -> StepResult:
    in_play = [index for index, die in enumerate(dice) if die.is_kept]
    in_play.sort(key=lambda index: -expect.whole(dice[index].value))
    kept = {in_play[rank] for rank in ranks([KeepDrop(kind, number)], len(in_play))}
    return pool([die if index in kept else _dropped(die) for index, die in enumerate(dice)])


def showing(dice: Sequence[PoolDie], passes: Callable[[Plain], bool]) -> StepResult:
    return pool([die if die.is_kept and passes(die.value) else _dropped(die) for die in dice])


def in_order(dice: Sequence[PoolDie]) -> StepResult:
    """The kept faces as one label, highest first: "6 4 4"."""
    faces = sorted((die.value for die in dice if die.is_kept), reverse=True)
    working = joined((die.working for die in dice), ", ")
    return StepResult(" ".join(map(str, faces)), working, Precedence.LIST)


def _dropped(die: PoolDie) -> PoolDie:
    return die._replace(working=marked(die.working, "dropped"), is_kept=False)


def count(dice: Sequence[PoolDie], score: Callable[[Plain], int]) -> StepResult:
    """The sum of the kept dice's scores, each of which is 1, 0 or -1."""
    scores = [score(die.value) if die.is_kept else 0 for die in dice]
    shown = (marked(die.working, _MARKS[each]) for die, each in zip(dice, scores, strict=True))
    working = joined(shown, ", ") or ("0",)
    return StepResult(sum(scores), working, Precedence.LIST, is_count=True)


def replaced(old: StepResult | PoolDie, new: StepResult) -> StepResult:
    """A reroll, whose working shows the old throw as dropped."""
    working = (*marked(old.working, "dropped"), " ", *new.within(Precedence.ATOM))
    return StepResult(new.value, working)
