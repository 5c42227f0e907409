"""How figures look: one figure's style, and a book's language."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicebook.problems import problem, suggest
from dicebook.values import Value
from dicebook.values.quantities import UNITS

_CHOICES = {
    "form": ("percent", "number", "fraction"),
    "rounding": ("half even", "half up", "down"),
    "units": ("imperial", "metric"),
    "unit": tuple(UNITS),
}
_COUNTS = {"decimals": 30, "pad": 10, "out_of": 10**30}
_SWITCHES = ("signed", "shade")


class Style(NamedTuple):
    """The options of `styled(…)`, which tables, columns and books also take."""

    decimals: int | None = None
    form: str | None = None
    rounding: str = "half even"
    zero: str | None = None
    signed: bool = False
    pad: int = 0
    out_of: int = 0
    percent_sign: str = "%"
    decimal_mark: str = "."
    thousands: str | None = None
    units: str = ""
    unit: str = ""
    shade: bool = False

    def changed(self, options: Mapping[str, Value]) -> Style:
        """This style with some options set, each checked."""
        return self._replace(**{name: _checked(name, value) for name, value in options.items()})


def _checked(name: str, value: Value) -> Value:
    if name not in Style._fields:
        raise problem(f'there is no style option called "{name}"', suggest(name, Style._fields))
    if name in _SWITCHES:
        if value not in (0, 1):
            raise problem(f"{name} is true or false", f"write {name} = true")
        return bool(value)
    if name in _COUNTS:
        if not isinstance(value, int) or not 0 <= value <= _COUNTS[name]:
            cause = f"{name} is a whole number from 0 to {_COUNTS[name]:,}"
            raise problem(cause, f"write {name} = 1, for example")
        return value
    if not isinstance(value, str):
        raise problem(f"{name} is text", f'put it in double quotes: {name} = "…"')
    if name in _CHOICES and value not in _CHOICES[name]:
        raise problem(f'{name} cannot be "{value}"', suggest(value, _CHOICES[name]))
    return str(value)


@dataclass(frozen=True, eq=False)
class Locale:
    """A book's number format, and its words for the ones that we would print."""

    style: Style = field(default_factory=Style)
    words: Mapping[str, str] = field(default_factory=dict)

    def word(self, english: str) -> str:
        return self.words.get(english, english)

    def changed(self, options: Mapping[str, Value]) -> Locale:
        return replace(self, style=self.style.changed(options)) if options else self


@dataclass(frozen=True, eq=False)
class Styled:
    """A figure or a roll, with options for how it is printed."""

    value: Value
    options: Mapping[str, Value]
