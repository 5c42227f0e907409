"""A fight's result: solved where that can be done, and computed only once."""

from __future__ import annotations

from typing import NamedTuple

from dicebook.combat.rules import Fight, Result, Tracker


class Question(NamedTuple):
    """All that a result depends on. It can be sent to another process."""

    fight: Fight
    fights: int
    seed: int
    solve: bool

    def answer(self, track: Tracker = iter) -> Result:
        # NumPy takes longer to import than most commands take to run.
        from dicebook.combat import simulator, solver

        solved = solver.solve(self.fight) if self.solve else None
        return solved or simulator.simulate(self.fight, self.fights, self.seed, track)


class Setup(NamedTuple):
    """A fight, and how its odds are found: solved if `solve` is set and it can be, or simulated."""

    fight: Fight
    fights: int
    seed: int
    solve: bool
    cache: FightCache

    def result(self) -> Result:
        return self.cache.result(self)

    @property
    def question(self) -> Question:
        return Question(self.fight, self.fights, self.seed, self.solve)


class FightCache:
    """Results kept in memory. A layer with a disk can override `compute` to keep them longer."""

    def __init__(self, track: Tracker = iter) -> None:
        self._track = track
        self._results: dict[Setup, Result] = {}

    def result(self, setup: Setup) -> Result:
        if (found := self._results.get(setup)) is None:
            found = self._results[setup] = self.compute(setup)
        return found

    def compute(self, setup: Setup) -> Result:
        return setup.question.answer(self._track)
