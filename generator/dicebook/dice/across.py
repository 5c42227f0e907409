"""Folds across separate rolls, such as the highest of six ability scores.

Rolls that nothing else links stay independent: each is read alone, and is folded in before the next
is looked at. That is variable elimination.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, cast

from dicebook import costs, limits
from dicebook.budget import Budget
from dicebook.dice import odds, views
from dicebook.dice.distribution import Outcome
from dicebook.dice.folds import Fold
from dicebook.dice.listings import Table
from dicebook.dice.pools import Pool
from dicebook.dice.readings import Answer, Joint, Query


class Across(NamedTuple):
    """A fold, which must not mind their order, of the answers to several queries."""

    fold: Fold
    queries: tuple[Query, ...]
    table: Table | None = None

    def member(self, answer: Answer) -> Outcome | None:
        return cast("Outcome | None", self.table.members.get(answer) if self.table else answer)

    def folded(self, state: Hashable, answers: Sequence[Answer]) -> Hashable:
        for member in map(self.member, answers):
            if member is not None and (move := self.fold.adding(member)):
                state = move(state)
        return state

    def answer(self, ask: Callable[[Query], Answer]) -> Answer:
        return self.fold.finish(self.folded(self.fold.start, list(map(ask, self.queries))))


Question: TypeAlias = Query | Across


def queries_of(question: Question) -> tuple[Query, ...]:
    return question.queries if isinstance(question, Across) else (question,)


def rolls_of(question: Question) -> frozenset[int]:
    return views.rolls_in(view for query in queries_of(question) for view in query.views)


def read_together(
    pools: Mapping[int, Pool], questions: Sequence[Question], budget: Budget
) -> tuple[Joint, int]:
    """The weight of each combination of answers, and the total weight."""
    start = tuple(q.fold.start if isinstance(q, Across) else None for q in questions)
    states: dict[tuple[Hashable, ...], int] = {start: 1}
    total = 1
    for rolls, queries in _linked([query for q in questions for query in queries_of(q)]):
        pool = odds.side_by_side({roll: pools[roll] for roll in sorted(rolls)}, budget)
        joint, own = odds.read_together(pool, queries, budget)
        total *= own
        budget.spend(len(states) * len(joint) * (costs.ITEM + len(questions) * costs.FOLD))
        before, states = states, {}
        for answers, ways in joint.items():
            answered = dict(zip(queries, answers, strict=True))
            moves = [_Move(question, answered) for question in questions]
            for state, weight in before.items():
                after = tuple(map(_Move.__getitem__, moves, state))
                states[after] = states.get(after, 0) + weight * ways
        limits.OUTCOMES.check(len(states))
    found: Joint = {}
    for state, weight in states.items():
        answers = tuple(
            question.fold.finish(own) if isinstance(question, Across) else cast(Answer, own)
            for question, own in zip(questions, state, strict=True)
        )
        found[answers] = found.get(answers, 0) + weight
    return found, total


class _Move(dict[Hashable, Hashable]):
    """What some answers do to each state of one question."""

    def __init__(self, question: Question, answered: Mapping[Query, Answer]) -> None:
        self._question = question
        self._answers = [answered[query] for query in queries_of(question) if query in answered]

    def __missing__(self, state: Hashable) -> Hashable:
        if isinstance(self._question, Across):
            self[state] = self._question.folded(state, self._answers)
        else:
            self[state] = self._answers[0] if self._answers else state
        return self[state]


def _linked(queries: Sequence[Query]) -> list[tuple[frozenset[int], list[Query]]]:
    """The queries in sets that share no roll."""
    found: list[tuple[frozenset[int], list[Query]]] = []
    for query in dict.fromkeys(queries):
        rolls, together = rolls_of(query), [query]
        for other in [other for other in found if other[0] & rolls]:
            found.remove(other)
            rolls, together = rolls | other[0], other[1] + together
        found.append((rolls, together))
    return found
