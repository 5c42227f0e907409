"""Pools that have been rolled once and may be read many times, by lazy case splitting.

Nothing is known about a bound pool until a rule reads it. A question whose answer is not yet known
stops the rule; the rolls are split by that answer, and the rule starts again for each. So a rule
runs once for each combination of the things that it really looks at.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from math import lcm
from typing import NamedTuple, TypeAlias, TypeVar, cast

from dicebook.budget import Budget
from dicebook.dice import views
from dicebook.dice.across import Across, Question
from dicebook.dice.decisions import Decisions
from dicebook.dice.distribution import Outcome
from dicebook.dice.faces import Shown
from dicebook.dice.folds import Collect, Fold
from dicebook.dice.listings import EachDie, Listing, Sets, Table
from dicebook.dice.observations import ALL_FACES, Observation
from dicebook.dice.readings import Answer, OnlyShowing, Query, Reading, Score, Total
from dicebook.dice.splitting import Splitter
from dicebook.dice.tails import UNKNOWN, Tail, UndecidedError
from dicebook.dice.views import Showing, View

Result = TypeVar("Result")

TOTAL = Total()


class Rolling:
    """One rolling of some pools, which is the same in every branch. `kept` is for their readers."""

    __slots__ = ("is_over", "kept")

    def __init__(self) -> None:
        self.is_over = False
        self.kept: dict[Hashable, object] = {}


class Binding:
    """One branch of a rolling."""

    __slots__ = ("rolling", "seen")

    def __init__(self, rolling: Rolling, seen: Observation) -> None:
        self.rolling, self.seen = rolling, seen

    def ask(self, question: Question) -> Answer:
        if (answer := self.seen.known.get(question)) is not None:
            return answer
        if self.seen.sees_faces:
            if isinstance(question, Across):
                if self.shown(tuple(q.views[0] for q in question.queries)) is not None:
                    return question.answer(self.ask)
            elif (shown := self.shown(question.views)) is not None:
                return question.reading.of(shown)
        raise UnreadError(self, question)

    def shown(self, wanted: tuple[View, ...]) -> list[Shown] | None:
        """The dice of some views as they lie, if all of them are known."""
        found = []
        for view in wanted:
            if not self.seen.sees_faces or (dice := views.shown_in(view, self._known)) is None:
                return None
            found.append(dice)
        return found

    def _known(self, view: View) -> Shown | None:
        answer = self.seen.known.get(Query(ALL_FACES, (view,)))
        return cast(Shown, answer) if type(answer) is tuple else None


class UnreadError(Exception):
    """A rule asked a question by which its rolls have not been split yet."""

    def __init__(self, binding: Binding, question: Question) -> None:
        self.binding, self.question = binding, question


class BoundPool:
    """Some dice of a binding. One that `is_total` stands for a number, and has no dice to offer."""

    __slots__ = ("binding", "is_total", "view")

    def __init__(self, binding: Binding, view: View, is_total: bool = False) -> None:
        self.binding, self.view, self.is_total = binding, view, is_total

    def read(self, reading: Reading) -> Answer:
        return self.binding.ask(query(reading, (self.view,)))

    def shown(self) -> Shown:
        """Its dice as they lie."""
        answer = self.read(ALL_FACES)
        if not isinstance(answer, tuple):
            raise UndecidedError
        return cast(Shown, answer)


class Totals(NamedTuple):
    """A list with a member for each view: its total, or what the table has for that."""

    table: Table | None = None


AnyListing: TypeAlias = Listing | Decisions | Totals


class BoundList:
    """A list that depends on a binding's dice, and has not been read yet."""

    __slots__ = ("binding", "listing", "views")

    def __init__(self, binding: Binding, listing: AnyListing, views: tuple[View, ...]) -> None:
        self.binding, self.listing, self.views = binding, listing, views

    def read(self, fold: Fold) -> Answer:
        if isinstance(self.listing, Totals):
            queries = tuple([Query(TOTAL, (view,)) for view in self.views])
            question = Across(fold, queries, self.listing.table)
            if isinstance(fold, Collect):  # a whole list has nothing to merge
                return question.answer(self.binding.ask)
            return self.binding.ask(question)
        listing = self.listing if fold == self.listing.fold else replace(self.listing, fold=fold)
        score = listing.as_score() if isinstance(listing, EachDie) else None
        return self.binding.ask(query(score or listing, self.views))

    def members(self, most: int | None = None) -> tuple[Outcome, ...]:
        """The list itself, or its start."""
        if most is None and isinstance(self.listing, EachDie | Sets) and not self.listing.table:
            BoundPool(self.binding, self.views[0]).shown()  # which is no more than the list says
        found = self.read(Collect(most))
        if not isinstance(found, tuple):
            raise UndecidedError
        return found


def query(reading: Reading, read: tuple[View, ...]) -> Query:
    """A score of the dice that pass a test is a score of them all, which has faster methods."""
    while type(view := read[0]) is Showing and isinstance(reading, Score):
        reading, read = OnlyShowing(reading, view.test, view.passing), (view.dice,)
    return Query(reading, read)


def branch_on_pools(
    start: Observation, rule: Callable[[Binding], Result], budget: Budget
) -> tuple[list[tuple[Result | Tail, int]], int]:
    """The rule's result for each kind of roll within `start`, with its weight; and their total."""
    rolling, pending, splitter = Rolling(), [start], Splitter(start, budget)
    results: list[tuple[Result | Tail, tuple[int, int]]] = []
    while pending:
        seen = pending.pop()
        try:
            results.append((rule(Binding(rolling, seen)), seen.chance))
        except UndecidedError:
            results.append((UNKNOWN, seen.chance))
        except UnreadError as unread:
            if unread.binding.rolling is not rolling:
                raise
            if seen.is_rough and splitter.may_be_rough:  # start again, so that all tails agree
                splitter.may_be_rough, results, pending = False, [], [start]
            else:
                pending += reversed(splitter.split(seen, unread.question))
    rolling.is_over = True
    common = lcm(*{total for _, (_, total) in results})
    cases = [(result, weight * (common // total)) for result, (weight, total) in results]
    return cases, sum(weight for _, weight in cases)
