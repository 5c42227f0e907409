"""Labels and records."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

from dicebook.problems import problem, suggest
from dicebook.values import Value


class Label(str):
    """Text as an outcome. Labels are listed in the order that their author wrote them."""

    order: int

    def __new__(cls, text: str, order: int = 0) -> Self:
        label = super().__new__(cls, text)
        label.order = order
        return label


@dataclass(frozen=True, slots=True)
class Lazy:
    """A field that is worked out only if it is asked for."""

    compute: Callable[[], Value]


@dataclass(frozen=True, eq=False, kw_only=True)
class Record:
    """Named values, read with a dot. Every exhibit is a record too.

    A record with a `roll` (a fight, a random table) is that roll in arithmetic; `labels` are
    then all the results that it has a name for.
    """

    fields: Mapping[str, Value] = field(default_factory=dict)
    roll: Lazy | None = None
    labels: tuple[str, ...] = ()

    def get(self, name: str) -> Value:
        if name not in self.fields:
            raise problem(f'there is no field called "{name}"', suggest(name, self.fields))
        value = self.fields[name]
        return value.compute() if isinstance(value, Lazy) else value
