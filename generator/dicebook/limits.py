"""How much a rule file may ask for. Each limit is checked before the work is done."""

from __future__ import annotations

from typing import NamedTuple

from dicebook.problems import DicebookError, Place, Problem

DIGITS_IN_A_BIT = 0.3
BITS_IN_A_MEGABYTE = 8e6


class LimitError(DicebookError):
    """Work that was refused for its size, and not for a mistake in it."""


class Limit(NamedTuple):
    name: str
    most: int
    unit: str
    hint: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.passed()

    def passed(self, place: Place | None = None) -> LimitError:
        cause = f'this is past the "{self.name}" limit of {self.most:,} {self.unit}'
        return LimitError([Problem(cause, self.hint, place)])


# The first three keep one roll within a few hundred megabytes.
DICE = Limit("dice", 100_000, "dice in one roll", "roll fewer dice")
OUTCOMES = Limit("outcomes", 1_000_000, "outcomes of one roll", "use fewer or smaller dice")
MEMORY = Limit("memory", 200, "MB for one roll's exact chances", "use fewer or smaller dice")
# Reducing a fraction takes time that grows with the square of its length.
DIGITS = Limit("digits", 30_000, "digits in one number", "use a smaller number or exponent")
# At the prices in `costs`, runaway work is stopped within three seconds. Where a simulation would
# finish, `language/functions/simulation.py` puts it in the hint.
WORK = Limit(
    "work",
    12_000_000,
    "steps for one figure",
    "use fewer dice, or smaller numbers",
)
SIMULATION = Limit(
    "simulation", 240_000_000, "steps for one simulation", "ask for fewer, as in rolls = 1000"
)
# Python's stack for this many calls is a few tens of megabytes.
CALLS = Limit(
    "call depth",
    5_000,
    "rules calling rules",
    "a rule that calls itself needs a case that stops, and a loop must come back to the same "
    "arguments: write 1 + again(hp), and not again(hp, rounds + 1)",
)
# Reading and evaluating are recursive, and must stay far from Python's own limit.
NESTING = Limit("nesting", 100, "levels", "split it into several named rules")
LENGTH = Limit("length", 20_000, "characters in one text", "split it into several named rules")
ITEMS = Limit("list items", 100_000, "items in one list", "use a shorter range")
CELLS = Limit("table cells", 20_000, "cells in one table", "split the table, or shorten a range")
RULE_FILE = Limit(
    "rule file size", 500_000, "bytes", "split it into several files named *.rules.yml"
)
POST_FILE = Limit("post size", 20_000_000, "bytes", "split it into several files")
EXPORT_FILE = Limit("export size", 200_000_000, "bytes", "export a few years at a time")
PICTURE_ROWS = Limit("rows in a PNG", 300, "rows", "show a part, with only(…)")
PICTURE_FILE = Limit("picture size", 100_000_000, "bytes", "save it with fewer pixels")
# A few lines of aliases that name each other can stand for millions of values.
ALIASES = Limit("YAML aliases", 50_000, "values repeated", "name the shared part as a rule")
COMBINATIONS = Limit(
    "calculator",
    50_000,
    "combinations of inputs for one result",
    "shorten a range, or have this read fewer inputs; a sum, max or min of many counts as one",
)
# A chart takes a few milliseconds to draw, and a few kilobytes.
CHARTS = Limit(
    "calculator charts",
    2_000,
    "charts in one result",
    "leave out chart(…) to get plain bars, or shorten a range",
)
FIGHTERS = Limit("fighters", 40, "fighters in one fight", "merge like fighters into one")
HIT_POINTS = Limit("hit points", 100_000_000, "hit points", "divide hit points and damage alike")
SITUATIONS = Limit(
    "fight choices", 2_000_000, "entries in a fight's turn table", "use fewer abilities"
)
OPPOSED = Limit(
    "opposed rolls", 100_000, "pairs of outcomes", "give the armour or the defence smaller dice"
)
FIGHTS = Limit("simulated fights", 100_000_000, "fights", "ask for fewer fights")


def reserve(outcomes: float, bits: float) -> None:
    """Check that a roll with this many weights, each this long, will fit."""
    OUTCOMES.check(outcomes)
    MEMORY.check(outcomes * bits / BITS_IN_A_MEGABYTE)
    DIGITS.check(bits * DIGITS_IN_A_BIT)
