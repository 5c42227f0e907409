"""A fight's result: solved where that can be done, and remembered in memory and on disk."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from dicebook import files
from dicebook.combat.rules import Fight, Result
from dicebook.values import Value
from dicebook.values.figures import tidy


@lru_cache(maxsize=1024)
def result(fight: Fight, fights: int, seed: int, solve: bool, stored: files.Cache | None) -> Result:
    """The true odds if `solve` is set and they can be had; otherwise a simulation."""
    if stored is None:
        return _compute(fight, fights, seed, solve)
    name = "fight-" + files.digest((), repr((_version(), fight, fights, seed, solve)))
    with suppress(ValueError, TypeError, ArithmeticError):
        return _restored(stored.load(name))
    stored.store(name, found := _compute(fight, fights, seed, solve))
    return found


def _compute(fight: Fight, fights: int, seed: int, solve: bool) -> Result:
    # NumPy takes longer to import than most commands take to run.
    from dicebook.combat import simulator, solver

    return (solve and solver.solve(fight)) or simulator.simulate(fight, fights, seed)


@cache
def _version() -> str:
    """This package's own text, which changes whenever a result could."""
    return files.digest(Path(__file__).parent.glob("*.py"))


def _restored(data: Value) -> Result:
    wins, lengths, fallen, total, bound, samples = data
    if len(wins) != 3 or sum(wins) != total:
        raise ValueError("not a result")
    lengths = [(tidy(Fraction(time)), int(weight)) for time, weight in lengths]
    return Result(wins, lengths, fallen, total, float(bound), int(samples))
