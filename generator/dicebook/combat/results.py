"""A fight's result: solved where that can be done, and computed only once."""

from __future__ import annotations

from typing import NamedTuple

from dicebook.combat.rules import Fight, Result, Tracker


class PostponedError(BaseException):
    """A cache may raise this for a fight that is being played elsewhere.

    It is no mistake, so it passes every handler of those. Whoever gave the cache asks again later.
    """


class Setup(NamedTuple):
    """A fight, and how its odds are found: solved if `solve` is set and it can be, or simulated."""

    fight: Fight
    fights: int
    seed: int
    solve: bool
    cache: FightCache

    def result(self) -> Result:
        return self.cache.result(self)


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
        # NumPy takes longer to import than most commands take to run.
        from dicebook.combat import simulator, solver

        solved = solver.solve(setup.fight) if setup.solve else None
        return solved or simulator.simulate(setup.fight, setup.fights, setup.seed, self._track)
