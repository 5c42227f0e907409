"""The general method: several readings of several pools at once, by dynamic programming.

The walk takes the faces from highest to lowest, and decides how many dice show each. Rolls that
agree on the dice left and on every reading so far are merged, so no ordered roll is ever listed.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from operator import sub
from typing import NamedTuple, TypeAlias, cast

from dicebook import costs, limits
from dicebook.budget import Budget
from dicebook.dice import views
from dicebook.dice.lots import Lots
from dicebook.dice.pools import Group, ways_to_roll
from dicebook.dice.readings import Answer, Joint, Move, Numbers, Query, as_move
from dicebook.dice.routes import Route, Stop
from dicebook.dice.view_steps import Memory, ViewSteps

_States: TypeAlias = dict[Hashable, int]  # with one reading, its states; otherwise, tuples of them
_Place: TypeAlias = tuple[Numbers, Memory]  # how many dice of each lot have no face yet


class _Face(NamedTuple):
    """All that decides where a face can lead. The faces of a fair die are nearly all the same."""

    weights: Numbers
    room: Numbers
    tests: tuple[bool, ...]
    is_last: bool
    mergers: tuple[tuple[int, int], ...]


class _Ways(NamedTuple):
    """From one place: what the queries see, and either the next place or the dice left unread."""

    onward: list[tuple[tuple[Numbers, ...], _Place, int]]
    finished: dict[tuple[Numbers, ...], list[tuple[Numbers, int]]]


def walk(
    groups: Sequence[Group],
    queries: Sequence[Query],
    budget: Budget,
    wanted: Mapping[int, Answer] | None = None,
) -> Joint:
    """The weight of each combination of answers.

    If some are `wanted`, by their positions, combinations with other answers may be left out.
    """
    return _Walk(Route(groups, queries), budget, wanted or {}).run(ways_to_roll(groups))


class _Walk:
    def __init__(self, route: Route, budget: Budget, wanted: Mapping[int, Answer]) -> None:
        self.budget, self.wanted = budget, wanted
        self.readings = [query.reading for query in route.queries]
        hands = {leaf for q in route.queries for view in q.views for leaf in views.leaves(view)}
        self.lots = Lots(route.groups, list(hands))
        self.stops = route.stops(self.lots.groups)
        self.views = ViewSteps(route.queries, self.lots.groups, route.leading)
        # Such a reading moves on faces that no die shows, so the walk cannot stop early.
        self.goes_to_the_end = any(reading.faces for reading in self.readings)
        self.done_at: dict[_Place, tuple[bool, ...]] = {}

    def run(self, total: int) -> Joint:
        lots, starts = self.lots, tuple(reading.start for reading in self.readings)
        place = tuple(lot.number for lot in lots.groups), self.views.start
        live: dict[_Place, _States] = {place: {starts if len(starts) > 1 else starts[0]: 1}}
        done: _States = {}
        below = tuple(sum(lot.die.weights) for lot in lots.groups)
        price = costs.convolving(total.bit_length()) + costs.FOLD * (2 * len(starts) - 1)
        known: dict[_Face, dict[_Place, _Ways]] = {}

        mergers = lots.mergers([stop.weights for stop in self.stops])
        for stop, merging in zip(self.stops, mergers, strict=True):
            below = tuple(map(sub, below, stop.weights))
            room, tests = (
                tuple(map(min, below, lots.room)),
                self.views.tests(stop.leading, stop.weights),
            )
            face = _Face(stop.weights, room, tests, stop.is_last, merging)
            ways_from, moves = known.setdefault(face, {}), _Moves(self, stop)
            before, live = live, {}
            for place, states in before.items():
                if place not in ways_from:
                    ways_from[place] = self._ways(place, face)
                onward, finished = ways_from[place]
                self.budget.spend(
                    (len(onward) + len(finished)) * (costs.ITEM + len(states) * price)
                )
                for numbers, after, ways in onward:
                    if (target := live.get(after)) is None:
                        target = live[after] = {}
                    _add(target, states, moves[numbers], ways)
                for numbers, endings in finished.items():
                    ways = sum([own * lots.ways_to_finish(left, below) for left, own in endings])
                    _add(done, states, moves[numbers], ways)
            limits.OUTCOMES.check(len(done) + sum(map(len, live.values())))
            if self.wanted:
                live = self._pruned(live)
        for states in live.values():
            _add(done, states, None, 1)
        return self._answers(done, total // ways_to_roll(lots.groups))

    def _ways(self, place: _Place, face: _Face) -> _Ways:
        left, memory = place
        onward: dict[tuple[tuple[Numbers, ...], _Place], int] = {}
        finished: dict[tuple[Numbers, ...], list[tuple[Numbers, int]]] = {}
        for taken, ways in self.lots.placings(left, face.weights, face.room, self.budget):
            after = tuple(map(sub, left, taken))
            numbers, kept, are_done = self.views.step(
                taken, after, memory, face.tests, face.is_last
            )
            if all(are_done) and not self.goes_to_the_end:
                finished.setdefault(numbers, []).append((after, ways))
                continue
            if face.mergers:
                merged = list(after)
                for lot, first in face.mergers:
                    merged[first], merged[lot] = merged[first] + merged[lot], 0
                after = tuple(merged)
            key = numbers, (after, kept)
            onward[key] = onward.get(key, 0) + ways
            if self.wanted:
                self.done_at[after, kept] = are_done
        return _Ways([(*key, ways) for key, ways in onward.items()], finished)

    def _pruned(self, live: dict[_Place, _States]) -> dict[_Place, _States]:
        """Without the states in which a reading has ended with an answer that is not wanted."""
        for place, states in live.items():
            for index, answer in self.wanted.items():
                reading = self.readings[index]
                if self.done_at[place][index] and not reading.faces:
                    for state in cast("list[tuple[Hashable, ...]]", list(states)):
                        if reading.finish(state[index]) != answer:
                            del states[state]
        return {place: states for place, states in live.items() if states}

    def _answers(self, done: _States, unread: int) -> Joint:
        """`unread` is the weight of the dice that are in no view."""
        self.budget.spend(len(done) * costs.ITEM * len(self.readings))
        joint: Joint = {}
        several = len(self.readings) > 1
        finishes = [cache(r.finish) if several else r.finish for r in self.readings]
        for state, weight in done.items():
            states = cast("tuple[Hashable, ...]", state) if several else (state,)
            answers = tuple([finish(own) for finish, own in zip(finishes, states, strict=True)])
            joint[answers] = joint.get(answers, 0) + weight * unread
        return joint


class _Moves(dict[tuple[Numbers, ...], Move | None]):
    """What one face does to a state, by how many dice each query sees on it."""

    def __init__(self, walk: _Walk, stop: Stop) -> None:
        self._readings, self._faces = walk.readings, stop.seen_as

    def __missing__(self, numbers: tuple[Numbers, ...]) -> Move | None:
        moves = [
            None if face is None else reading.move(face, own)
            for reading, face, own in zip(self._readings, self._faces, numbers, strict=True)
        ]
        move = self[numbers] = moves[0] if len(moves) == 1 else together(moves)
        return move


def together(moves: Sequence[Move | None]) -> Move | None:
    """One move for a tuple of states."""
    changes = [(index, move) for index, move in enumerate(moves) if move]

    def each(states: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
        after = list(states)
        for index, move in changes:
            after[index] = move(after[index])
        return tuple(after)

    return as_move(each) if changes else None


def _add(target: _States, states: _States, move: Move | None, ways: int) -> None:
    """The walk spends nearly all its time here."""
    so_far = target.get
    if move is None:
        for state, weight in states.items():
            target[state] = so_far(state, 0) + weight * ways
    else:
        for state, weight in states.items():
            state = move(state)
            target[state] = so_far(state, 0) + weight * ways
