"""A plan: a roll as plain data, which `player.py` and the page's `roll-player.js` both play.

A plan computes only with whole numbers and labels. Any other value was worked out exactly when
the plan was compiled, and is here as its text.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Plain: TypeAlias = int | str

LARGEST = 2**53 - 1  # a page's numbers are exact up to here


@dataclass(frozen=True, eq=False)
class Operation:
    """A step that has something to do. Its fields are its operands.

    The name of its class is its `op` in a page's JSON, and its handler's name in `roll-player.js`.
    """


Step: TypeAlias = Plain | Operation
# What a face or a total may match: any of some spans. None is an open end; a label is both ends.
Test: TypeAlias = tuple[tuple[Step | None, Step | None], ...]
# Text, in which a number stands for the hole in that position.
Template: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True, eq=False)
class Die(Operation):
    """One fair die, numbered from 1 unless it has `faces` and a `name` of its own."""

    sides: Step
    faces: tuple[Plain, ...] | None = None
    name: str | None = None


@dataclass(frozen=True, eq=False)
class Digits(Operation):
    """d66 and d666: a six-sided die for each digit."""

    count: int


@dataclass(frozen=True, eq=False)
class Odds(Operation):
    """One of `results`, drawn by weight, for a roll that has no dice to show.

    It `is_hidden` from the working if its results only number some cases.
    """

    weights: tuple[int, ...]
    results: tuple[Step, ...]
    is_hidden: bool = False


@dataclass(frozen=True, eq=False)
class Again(Operation):
    """A die that is thrown again if it passes: once, or until it does not."""

    die: Step
    test: Test
    once: bool


@dataclass(frozen=True, eq=False)
class Explode(Operation):
    """A die and its extra throws: as dice of a pool for "!", and as one die for "!!" and "!p"."""

    die: Step
    test: Test
    kind: str
    depth: Step | None


@dataclass(frozen=True, eq=False)
class Clamp(Operation):
    """Dice that count as at least `limit` for "min", and as at most that for "max"."""

    dice: Step
    kind: str
    limit: Step


@dataclass(frozen=True, eq=False)
class Throw(Operation):
    """A pool of like dice."""

    count: Step
    die: Step


@dataclass(frozen=True, eq=False)
class Draw(Operation):
    """A pool of cards. Each draw goes by the `copies` left of each face, times its `pull`."""

    count: Step
    faces: tuple[Plain, ...]
    copies: tuple[int, ...]
    pulls: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Hand(Operation):
    """Some of a pool's cards, in the order that they were drawn."""

    pool: Step
    start: int
    stop: int


@dataclass(frozen=True, eq=False)
class Read(Operation):
    """A pool in which each face counts as the value beside it, as for a field of a card."""

    pool: Step
    faces: tuple[Plain, ...]
    values: tuple[Plain, ...]


@dataclass(frozen=True, eq=False)
class Tally(Operation):
    """Symbols with their totals, as in "hit 2, surge 1". Those of 0 are left out."""

    names: tuple[str, ...]
    totals: tuple[Step, ...]
    blank: str


@dataclass(frozen=True, eq=False)
class Sorted(Operation):
    """A pool's faces, highest first, as one label: "6 4 4"."""

    pool: Step


@dataclass(frozen=True, eq=False)
class Showing(Operation):
    """A pool with only the dice that pass."""

    pool: Step
    test: Test


@dataclass(frozen=True, eq=False)
class Join(Operation):
    """A pool of the dice of each part. A part that is no pool is one die."""

    parts: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Total(Operation):
    """A pool as one number."""

    pool: Step


@dataclass(frozen=True, eq=False)
class Keep(Operation):
    """A pool with only some dice kept. `kind` is "kh", "kl", "dh", "dl" or "middle"."""

    pool: Step
    kind: str
    number: Step


@dataclass(frozen=True, eq=False)
class Reroll(Operation):
    """A pool of like dice, with those that pass thrown once more."""

    pool: Step
    test: Test


@dataclass(frozen=True, eq=False)
class Count(Operation):
    """How many dice pass `test`, less those that pass `fails`. With no test, all count."""

    pool: Step
    test: Test | None = None
    fails: Test | None = None


@dataclass(frozen=True, eq=False)
class LargestSet(Operation):
    pool: Step


@dataclass(frozen=True, eq=False)
class Apply(Operation):
    """An operator or a function of numbers. The players' tables list the signs."""

    sign: str
    operands: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Let(Operation):
    """`value` is rolled once, and `body` reads it as the `Local` of this slot."""

    slot: int
    value: Step
    body: Step


@dataclass(frozen=True, eq=False)
class Local(Operation):
    slot: int


@dataclass(frozen=True, eq=False)
class Repeat(Operation):
    """The sum of rolls of `value`, up to the first that fails `test`, which reads the slot."""

    slot: int
    value: Step
    test: Step


@dataclass(frozen=True, eq=False)
class Given(Operation):
    """Each of `values` is rolled into its slot, all over again until `test` holds."""

    slots: tuple[int, ...]
    values: tuple[Step, ...]
    test: Step
    body: Step


@dataclass(frozen=True, eq=False)
class Case(Operation):
    """The step whose key is the selector's value."""

    selector: Step
    keys: tuple[Plain, ...]
    steps: tuple[Step, ...]


class LookupRow(NamedTuple):
    """One band of a `Lookup`. `label` is the band as a reader sees it."""

    test: Test
    label: str
    result: Step


@dataclass(frozen=True, eq=False)
class Lookup(Operation):
    """The first row that holds a value. A number for `rows` names one of the plan's tables."""

    value: Step
    rows: tuple[LookupRow, ...] | int
    title: str | None = None


@dataclass(frozen=True, eq=False)
class Text(Operation):
    """Markdown with rolls in it. `label` is how it compares, if that is not how it is `shown`."""

    shown: Template
    holes: tuple[Step, ...] = ()
    label: Template | None = None


@dataclass(frozen=True, eq=False)
class Named(Operation):
    """A step with words for its working: a `title`, unless it has one, or a `figure`.

    A figure is how any value but 1 is worded, and then how 1 is: ("# hits", "# hit").
    """

    value: Step
    title: str | None = None
    figure: tuple[str, str] | None = None


@dataclass(frozen=True, eq=False)
class Call(Operation):
    """A call of a rule that calls itself. The rule is known by `slot`.

    Its arguments go in the slots after that one. Only the outermost call has the `body`.
    """

    slot: int
    arguments: tuple[Step, ...]
    body: Step | None = None


def operations_in(step: Step) -> Iterator[Operation]:
    """A step and all that it holds, but for the plan's tables."""
    pending: list[object] = [step]
    while pending:
        part = pending.pop()
        if isinstance(part, Operation):
            yield part
            pending += vars(part).values()
        elif isinstance(part, tuple):
            pending += part


def slots_read(step: Step) -> set[int]:
    """The slot of every `Local` in a step."""
    return {part.slot for part in operations_in(step) if isinstance(part, Local)}


def throws_dice(step: Step) -> bool:
    """Whether a step may throw any dice of its own."""
    return any(isinstance(part, Die | Digits | Odds | Draw) for part in operations_in(step))


class PlanField(NamedTuple):
    """Something that can be rolled again alone.

    `reads` are the slots of the values that it uses. Those in `rerolls` roll again with it.
    """

    name: str
    step: Step
    reads: tuple[int, ...] = ()
    part: str = "stat"  # of a card; else "title", "subtitle" or "text"
    rerolls: tuple[int, ...] = ()
    is_question: bool = False  # whose 1 and 0 are yes and no


class Shared(NamedTuple):
    """A value that is rolled once, into its slot, for the fields and later values to read."""

    slot: int
    step: Step
    reads: tuple[int, ...] = ()


class Choices(NamedTuple):
    """What a reader picks from before rolling, such as a modifier, and the one picked at first."""

    name: str
    labels: tuple[str, ...]
    first: int


BY_NAME = "#by-name"  # the address of a link whose words are the name of a collection's entry
CHOICE = Local(0)  # the position of the reader's choice, or else the modifier that they typed


class Plan(NamedTuple):
    """All that is needed to roll an expression or a card.

    An expression has one field, with no name. Tables are kept apart, so that they can recur.
    """

    fields: tuple[PlanField, ...]
    values: tuple[Shared, ...] = ()
    tables: tuple[tuple[LookupRow, ...], ...] = ()
    choices: Choices | None = None
    needs_example: bool = False  # as a card does that says little until it is rolled
