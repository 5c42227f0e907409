"""`rolled(…)`: a record whose fields are rolled once."""

from __future__ import annotations

from collections.abc import Callable

from dicebook import costs
from dicebook.budget import Budget
from dicebook.language import expect
from dicebook.language.branching import flat_map
from dicebook.language.registry import builtin
from dicebook.language.scope import Scope
from dicebook.language.values import Record, Value


@builtin("rolled({str: 3d6, dex: 3d6})", looks_inside=True, gives_way=True)
def rolled(scope: Scope, record: Value) -> Value:
    if not isinstance(record, Record):
        raise expect.wrong_kind("a record", record, "to roll anything else once, bind it with let")
    return _roll(record, lambda result: result, scope.budget)


def _roll(value: Value, then: Callable[[Value], Value], budget: Budget) -> Value:
    """`flat_map`, which here goes into records too, at any depth."""

    def into(one: Value) -> Value:
        if isinstance(one, Record):
            names = list(one.fields)
            return members(
                tuple(one.fields.values()),
                (),
                lambda parts: then(Record(dict(zip(names, parts, strict=True)))),
            )
        return members(one, (), then) if isinstance(one, tuple) else then(one)

    def members(
        left: tuple[Value, ...],
        done: tuple[Value, ...],
        finish: Callable[[tuple[Value, ...]], Value],
    ) -> Value:
        if not left:
            return finish(done)
        budget.spend(costs.BRANCH + len(left) + len(done))
        return _roll(left[0], lambda part: members(left[1:], (*done, part), finish), budget)

    return flat_map(value, into, budget)
