"""Choosing how to split a rolling: by just what was asked, or once and for all by its faces."""

from __future__ import annotations

from math import prod

from dicebook import costs
from dicebook.budget import Budget
from dicebook.dice import across, views
from dicebook.dice.across import Question
from dicebook.dice.observations import ALL_FACES, Observation, split, split_roughly
from dicebook.dice.readings import AllFaces, Query
from dicebook.dice.views import Hands

# Once this many different questions have followed the same ones, each branch seems to have its own.
_SHARED_QUESTIONS = 4
_RUN = 3 * costs.POOL_BRANCH  # listing one roll, and running a small rule on it


class Splitter:
    """A rule that asks many different things pays for a walk each time.

    Once that has cost as much as listing every roll would, the rolls are listed. So neither way
    costs more than twice the better one.
    """

    def __init__(self, start: Observation, budget: Budget) -> None:
        self.may_be_rough = not start.known
        self._budget, self._spent = budget, 0
        self._followers: dict[tuple[Question, ...], set[Question]] = {}

    def split(self, seen: Observation, question: Question) -> list[Observation]:
        budget = self._budget
        if seen.is_rough:
            return split_roughly(seen, question, budget)
        is_endless = seen.pools[0].is_endless
        if self._spent > _RUN and not is_endless and isinstance(question, Query):
            question = self._all_faces(seen, question) or question
        asked = self._followers.setdefault(tuple(seen.known), set())
        asked.add(question)
        left = budget.left
        parts = split(
            seen,
            question,
            budget,
            may_be_rough=self.may_be_rough or not is_endless,
            is_only_here=len(asked) > _SHARED_QUESTIONS and not isinstance(question[0], AllFaces),
        )
        self._spent += left - budget.left
        return parts

    def _all_faces(self, seen: Observation, query: Query) -> Query | None:
        """The next hand to list in place of this query, if it is time to."""
        rolls = across.rolls_of(query)
        if prod(seen.pools[roll].ways_to_lie for roll in rolls) * _RUN > self._spent:
            return None
        listings = (
            Query(ALL_FACES, (Hands(frozenset({place}), None, leaf.kind),))
            for view in query.views
            for leaf in views.leaves(view)
            for place in sorted(leaf.places)
        )
        return next((listing for listing in listings if listing not in seen.known), None)
