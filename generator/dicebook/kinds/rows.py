"""The rows of a table, a card's odds or a build: each is a label and some named values."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from pydantic import ConfigDict, Field

from dicebook import limits
from dicebook.kinds.schema import Formula, Model, Name, Words, label, naming, value_of
from dicebook.language import branching
from dicebook.language.evaluator import placed, text_of
from dicebook.language.scanner import name_problem
from dicebook.language.scope import Scope, as_title
from dicebook.language.syntax import Node
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, bare


class Line(NamedTuple):
    """A row before its cells are computed."""

    label: str
    scope: Scope
    key: Value


def combinations(loops: Mapping[Any, Node], scope: Scope) -> list[dict[str, Value]]:
    """Every combination of the `for` names' values; the last name changes fastest."""
    options = [value_of(node, scope, branching.items) for node in loops.values()]
    for node, values in zip(loops.values(), options, strict=True):
        placed(node, limits.CELLS.check, math.prod(map(len, options)))
        if not values:
            raise node.problem("there is nothing in this range", "write the lower end first: 0..12")
    return [dict(zip(loops, values, strict=True)) for values in product(*options)]


class Listed(Model):
    """A row with its own label. Every other key names an expression."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Formula]

    label: Words

    @property
    def values(self) -> dict[str, Node]:
        return self.__pydantic_extra__


class Rows(Model):
    """Rows made by `for`, or listed in `each`. `values` names expressions for every row."""

    heading: Words | None = None
    loops: dict[Name, Formula] = Field({}, alias="for")
    label: Words | None = None
    each: list[Listed] = []
    values: dict[Name, Formula] = {}

    @classmethod
    def spelt_out(cls, data: Any) -> Any:
        return {"each": data} if isinstance(data, list) else data

    def check(self) -> None:
        if bool(self.loops) == bool(self.each):
            raise problem(
                "rows need either for: or each:",
                "write for: {dice: 0..12}, or list the rows under each:",
            )
        for row in self.each:
            for name, node in row.values.items():
                if cause := name_problem(name):
                    raise node.problem(cause, "choose another name for this value")

    def local_names(self) -> set[str]:
        return {*self.loops, *self.values, *(name for row in self.each for name in row.values)}

    def heading_text(self, scope: Scope) -> str:
        return label(self.heading, scope, as_title(next(iter(self.loops), "")))

    def lines(self, scope: Scope) -> list[Line]:
        found = []
        for row in self.each:
            inner = naming(self.values, naming(row.values, scope))
            found.append(Line(label(row.label, inner), inner, None))
        for values in combinations(self.loops, scope) if self.loops else ():
            inner = naming(self.values, scope.bind(values))
            only, *others = values.values()
            key = bare(only) if isinstance(only, NUMBERS) and not others else None
            found.append(Line(own_label(self.label, values, inner), inner, key))
        return found


def own_label(words: Any, values: Mapping[str, Value], scope: Scope) -> str:
    """The label as written, or else the `for` values themselves."""
    if words is not None:
        return label(words, scope)
    return ", ".join(text_of(value, scope) for value in values.values())
