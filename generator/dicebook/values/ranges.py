"""Ranges of numbers, and bands: ranges that each stand for a value."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

from dicebook.problems import problem
from dicebook.values import Value

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"\u00a0": " ", "\u202f": " "})
_NUMBER = r"([-+]?\d{1,30})"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        rf"(\d{{1,30}}) ?--(\d{{1,30}})|{_NUMBER} *(?:-|\.\.|to) *{_NUMBER}",
        rf"{_NUMBER} *(?:\+|\.\.|or more)|(?:>=|≥) *{_NUMBER}",
        rf"{_NUMBER} *(?:-|or less)|(?:\.\.|<=|≤) *{_NUMBER}",
        _NUMBER,
    )
]


@dataclass(frozen=True, slots=True)
class Range:
    """From `low` to `high`, both included. An open end is infinite."""

    low: Value = -math.inf
    high: Value = math.inf

    def __contains__(self, number: Value) -> bool:
        return not isinstance(number, str) and bool(self.low <= number <= self.high)

    def __str__(self) -> str:
        low, high = (str(end).replace("-", "−") for end in (self.low, self.high))
        if self.high == math.inf:
            return "any" if self.low == -math.inf else f"{low}+"
        if self.low == -math.inf:
            return f"{high}−"
        if self.low == self.high:
            return low
        return f"{low} to {high}" if self.low < 0 else f"{low}–{high}"

    @classmethod
    def read(cls, text: str, has_zero: bool = False) -> Range | None:
        """A range as people type it in a table. `00` is 100, unless the die has a zero.

        >>> [str(Range.read(text)) for text in ("1--4", "99–00", "10+", "6-", "-8--5")]
        ['1–4', '99–100', '10+', '6−', '−8 to −5']
        """
        typed = text.translate(_DASHES).strip().lower()
        for shape, spelling in enumerate(_SPELLINGS):
            if match := spelling.fullmatch(typed):
                ends = [
                    int(end) if has_zero else _typed_number(end) for end in match.groups() if end
                ]
                low, high = ends[0], ends[-1]
                return cls(-math.inf if shape == 2 else low, math.inf if shape == 1 else high)
        return None


def _typed_number(text: str) -> int:
    """Percentile dice show 100 as 00."""
    return 10 ** len(text) if text in ("00", "000") else int(text)


@dataclass(frozen=True, slots=True)
class Bands:
    """What `lookup` reads: the first band that holds a value gives the answer."""

    entries: tuple[tuple[Value, Value], ...]

    def find(self, value: Value) -> Value:
        for key, result in self.entries:
            if value in key if isinstance(key, Range) else value == key:
                return result
        known = ", ".join(str(key) for key, _ in self.entries)
        raise problem(f"no band holds {value}", f"the bands are {known}; add one, or widen one")
