"""Lists that are read from dice: the dice themselves, their sets, their runs and their pairs.

A listing finds its *elements* face by face, looks each up in a table to get the list's member, and
folds that in at once. So the sum over a list costs no more than any other sum.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, TypeAlias, cast

from dicebook import costs
from dicebook.dice.distribution import Outcome
from dicebook.dice.faces import Face
from dicebook.dice.folds import Collect, Fold, Sum
from dicebook.dice.readings import Answer, Move, Numbers, Reading, Score, as_move
from dicebook.dice.tails import Tail
from dicebook.dice.views import highest_first
from dicebook.problems import problem
from dicebook.values.figures import NUMBERS, Exact
from dicebook.values.records import FrozenRecord


class Table:
    """The member that stands for each element. An element that it lacks is left out of the list."""

    __slots__ = ("_hash", "members")

    def __init__(self, members: Mapping[Hashable, Answer]) -> None:
        self.members = members
        self._hash = hash(tuple(members.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.members == other.members

    def __hash__(self) -> int:
        return self._hash


@dataclass(frozen=True)
class Listing(Reading):
    """With no `table`, each member is its element, as `as_member` spells it."""

    table: Table | None = None
    fold: Fold = field(default_factory=Collect)

    # The fields of a member, where it is a record.
    names: ClassVar[tuple[str, ...]] = ()
    cost: ClassVar[int] = costs.ITEM

    def elements(self, faces: Sequence[Sequence[Face]], most: int) -> Iterable[Hashable]:
        """All that it can find in views with these faces, and at most so many dice."""
        raise NotImplementedError

    def as_member(self, element: Hashable) -> Outcome:
        if not self.names:
            return cast(Outcome, element)
        return FrozenRecord(dict(zip(self.names, cast("tuple[Face]", element), strict=True)))

    @property
    def start(self) -> Hashable:
        return self.fold.start

    def finish(self, state: Hashable) -> Answer:
        return self.fold.finish(state)

    def member(self, element: Hashable) -> Outcome | None:
        if self.table is None:
            return self.as_member(element)
        return cast("Outcome | None", self.table.members.get(element))

    def adding(self, element: Hashable, times: int = 1, rank: int = 0) -> Move | None:
        member = self.member(element)
        return None if member is None else self.fold.adding(member, times, rank)


@dataclass(frozen=True)
class EachDie(Listing):
    """An element is a die's face."""

    @property
    def is_order_free(self) -> bool:  # type: ignore[override]
        return not isinstance(self.fold, Collect)

    def elements(self, faces: Sequence[Sequence[Face]], most: int) -> Iterable[Hashable]:
        return faces[0]

    def move(self, face: Face, numbers: Numbers) -> Move | None:
        return self.adding(face, numbers[0]) if numbers[0] else None

    def likeness(self, face: Face) -> Hashable:
        return self.member(face)

    def as_score(self) -> Score | None:
        """A sum over the dice is a score, which has faster methods than the walk."""
        return TableScore(self.table) if self.table and self.fold == Sum() else None


@dataclass(frozen=True, slots=True)
class TableScore(Score):
    """The table was made from every face and every tail of the dice."""

    table: Table

    def score(self, face: Face) -> Exact:
        return cast(Exact, self.table.members.get(face, 0))

    def score_tail(self, tail: Tail) -> Exact | Tail:
        return cast("Exact | Tail", self.table.members.get(tail, 0))


@dataclass(frozen=True)
class Sets(Listing):
    """An element is a face that shows, after how many dice show it."""

    names: ClassVar[tuple[str, ...]] = ("size", "face")

    def elements(self, faces: Sequence[Sequence[Face]], most: int) -> Iterable[Hashable]:
        return ((size, face) for face in faces[0] for size in range(1, most + 1))

    def move(self, face: Face, numbers: Numbers) -> Move | None:
        (size,) = numbers
        return self.adding((size, face), rank=size) if size else None


# The size and the lowest face so far of the run in progress, and the state of the fold.
_Running: TypeAlias = tuple[int, int, Hashable]


@dataclass(frozen=True)
class Runs(Listing):
    """An element is an unbroken stretch of faces that show: its size and its two ends."""

    names: ClassVar[tuple[str, ...]] = ("size", "low", "high")

    def elements(self, faces: Sequence[Sequence[Face]], most: int) -> Iterable[Hashable]:
        present = set(map(_whole, faces[0]))
        for low in sorted(present):
            for high in range(low, low + most):
                if high not in present:
                    break
                yield high - low + 1, low, high

    @property
    def start(self) -> Hashable:
        return 0, 0, self.fold.start

    def move(self, face: Face, numbers: Numbers) -> Move | None:
        shown, shows = _whole(face), numbers[0] > 0

        def go_on(state: _Running) -> _Running:
            size, low, folded = state
            if size and shows and low == shown + 1:
                return size + 1, shown, folded
            folded = self._ended(state)
            return (1, shown, folded) if shows else (0, 0, folded)

        return as_move(go_on)

    def finish(self, state: Hashable) -> Answer:
        return self.fold.finish(self._ended(cast(_Running, state)))

    def _ended(self, state: _Running) -> Hashable:
        size, low, folded = state
        if not size:
            return folded
        if (size, low) not in self._endings:
            self._endings[size, low] = self.adding((size, low, low + size - 1), rank=size)
        move = self._endings[size, low]
        return move(folded) if move else folded

    @cached_property
    def _endings(self) -> dict[tuple[int, int], Move | None]:
        return {}


def _whole(face: Face) -> int:
    if type(face) is not int:
        hint = "number the faces; for cards, name a field, as in runs(hand.rank)"
        raise problem("only whole numbers can make a run", hint)
    return face


# The dice of the first view and of the second that wait for a partner, and the state of the fold.
_Queues: TypeAlias = tuple[tuple[Face, ...], tuple[Face, ...]]
_Pairing: TypeAlias = tuple[_Queues, Hashable]


@dataclass(frozen=True)
class Pairs(Listing):
    """An element is a die of each of two views, both sorted and paired from the top."""

    cost: ClassVar[int] = costs.BRANCH

    def elements(self, faces: Sequence[Sequence[Face]], most: int) -> Iterable[Hashable]:
        return ((first, second) for first in faces[0] for second in faces[1])

    @property
    def start(self) -> Hashable:
        return ((), ()), self.fold.start

    def move(self, face: Face, numbers: Numbers) -> Move | None:
        results: dict[_Queues, tuple[_Queues, list[Move]]] = {}

        def pair_off(state: _Pairing) -> _Pairing:
            queues, folded = state
            if queues not in results:
                results[queues] = self._paired(queues, face, numbers)
            queues, moves = results[queues]
            for move in moves:
                folded = move(folded)
            return queues, folded

        return as_move(pair_off)

    def finish(self, state: Hashable) -> Answer:
        return self.fold.finish(cast(_Pairing, state)[1])

    def _paired(self, queues: _Queues, face: Face, numbers: Numbers) -> tuple[_Queues, list[Move]]:
        first, second = (queue + (face,) * n for queue, n in zip(queues, numbers, strict=True))
        pairs = list(zip(first, second, strict=False))
        first, second = (
            tuple([stand_ins.get(face, {}).get(die, die) for die in queue[len(pairs) :]])
            for queue, stand_ins in zip((first, second), self._stand_ins, strict=True)
        )
        return (first, second), [move for pair in pairs if (move := self.adding(pair))]

    @cached_property
    def _stand_ins(self) -> list[dict[Face, dict[Face, Face]]]:
        """For each side, once the walk has passed a face: one waiting die for all that are alike.

        Two dice are alike if they give the same member with every partner still to come. Where the
        table only asks which die is higher, all are, and the queue is no more than its length.
        """
        if self.table is None:
            return [{}, {}]
        members = self.table.members
        pairs = cast("Iterable[tuple[Face, Face]]", members)
        faces = highest_first({face for pair in pairs for face in pair})
        if not all(isinstance(face, NUMBERS) for face in faces):  # labels may tie in their order
            return [{}, {}]
        sides = []
        for is_first in (True, False):
            stand_ins: dict[Face, dict[Face, Face]] = {}
            classes = dict.fromkeys(faces, faces[0]) if faces else {}
            for face in reversed(faces):
                stand_ins[face], classes = classes, {}
                firsts: dict[tuple[Face, Answer | None], Face] = {}
                for die, alike in stand_ins[face].items():
                    member = members.get((die, face) if is_first else (face, die))
                    classes[die] = firsts.setdefault((alike, member), die)
            sides.append(stand_ins)
        return sides
