"""The table of built-in functions. To add one, decorate it in a module of `functions`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from dicebook.language.syntax import Call
from dicebook.problems import problem, suggest
from dicebook.values import Value

Function = TypeVar("Function", bound=Callable[..., Value])


class Builtin(NamedTuple):
    """With `takes_syntax`, the function is given its call and scope, and evaluates for itself."""

    function: Callable[..., Value]
    example: str
    least: int
    most: float
    options: frozenset[str]
    takes_syntax: bool

    def require(self, call: Call) -> None:
        """Check that a call has the right number of arguments, and only known options."""
        name = call.function.typed
        if not self.least <= len(call.arguments) <= self.most:
            amount = "too few" if len(call.arguments) < self.least else "too many"
            raise problem(f"{name} was given {amount} arguments", f"write {self.example}")
        for option, _ in call.options:
            if option not in self.options:
                hint = (
                    suggest(option, sorted(self.options)) if self.options else "to compare, use =="
                )
                raise problem(f'{name} has no option called "{option}"', hint)


BUILTINS: dict[str, Builtin] = {}


def builtin(
    example: str,
    least: int = 1,
    most: float | None = None,
    options: Iterable[str] = (),
    takes_syntax: bool = False,
) -> Callable[[Function], Function]:
    """Offer a function to expressions, under the name that its example starts with."""

    def register(function: Function) -> Function:
        BUILTINS[example.partition("(")[0]] = Builtin(
            function, example, least, most or least, frozenset(options), takes_syntax
        )
        return function

    return register


ANY = math.inf
