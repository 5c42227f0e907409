"""`tune(…)`: which value of a rule gives a wanted figure."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise

from dicebook import limits
from dicebook.language import branching, names, operators
from dicebook.language import syntax as s
from dicebook.language.evaluator import evaluate
from dicebook.language.registry import builtin
from dicebook.language.scope import Scope, as_title
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.figures import NUMBERS, Figure, bare, tidy
from dicebook.values.formats import as_text
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Range
from dicebook.values.records import Lazy
from dicebook.values.tables import Table

# When the two ends fall on one side of the aim, this many values between them are tried.
_PROBES = 32


@builtin("tune(power, 80..220, chance(duel == …), 5%)", 4, options=("step",), takes_syntax=True)
def tune(call: s.Call, scope: Scope) -> Value:
    rule, among, figure, aim = call.arguments
    if not isinstance(rule, s.Name | s.Field) or not names.is_definition(rule, scope):
        raise rule.problem("tune changes a rule", "give the rule's name first")
    book, name = names.definition(rule, scope)
    wanted = _measure(evaluate(aim, scope))
    steps = [branching.definite(evaluate(node, scope)) for _, node in call.options]
    is_share = isinstance(steps[0], Figure) if steps else False
    low, step, count = _grid(evaluate(among, scope), branching.number(steps[0]) if steps else 1)

    def setting(index: int) -> Value:
        value = tidy(low + index * step)
        return Figure(value, True) if is_share else value

    @cache
    def result(index: int) -> Value:
        with limits.Budget():
            return _measure(
                evaluate(figure, scope.with_rule(name, setting(index), book.identifier))
            )

    def gap(index: int) -> Value:
        difference = operators.apply("-", result(index), wanted)
        return difference.amount if isinstance(difference, Quantity) else bare(difference)

    pair, found = _search(gap, count)
    locale, title = scope.locale, as_title(name)
    heading = as_title(figure.name) if isinstance(figure, s.Name) else figure.typed
    table = Table.of((title, heading), ((setting(i), result(i)) for i in pair), locale)
    aimed, best = as_text(wanted, locale), min(pair, key=lambda index: abs(gap(index)))
    ends = f"{as_text(setting(0), locale)} to {as_text(setting(count), locale)}"
    missed = f"No value of {name} from {ends} was found to give {aimed}"

    def answer(index: int) -> Lazy:
        def compute() -> Value:
            if not found:
                raise problem(missed[0].lower() + missed[1:], "widen the range")
            return setting(index)

        return Lazy(compute)

    fields = {"low": answer(pair[0]), "high": answer(pair[-1]), "best": answer(best)}
    verdict = f"The closest to {aimed} is {as_text(setting(best), locale)}."
    return replace(
        table,
        title=f"{title} for {aimed}",
        description=verdict if found else f"{missed}; the nearest are shown.",
        fields={**fields, "found": int(found)},
    )


def _measure(value: Value) -> Value:
    value = branching.definite(value)
    if not isinstance(value, (*NUMBERS, Quantity)):
        raise branching.wrong_kind("one figure", value)
    return value


def _grid(among: Value, step: Value) -> tuple[Value, Value, int]:
    """The first value, the step, and the index of the last value."""
    if not isinstance(among, Range) or float in (type(among.low), type(among.high)):
        raise problem("tune needs a range with both ends", "write 80..220")
    if step <= 0 or among.high - among.low < step:
        raise problem("this range holds fewer than two values", "widen it, or give step = 0.1")
    count = int((among.high - among.low) // step)
    limits.DIGITS.check(count.bit_length() * 300)
    return among.low, step, count


def _search(gap: Callable[[int], Value], last: int) -> tuple[list[int], bool]:
    """Neighbours on both sides of a crossing; failing that, the nearest of those tried."""
    tried = [0, last]
    if gap(0) * gap(last) > 0:
        tried = sorted({last * probe // _PROBES for probe in range(_PROBES + 1)})
    crossing = next(((a, b) for a, b in pairwise(tried) if gap(a) * gap(b) <= 0), None)
    if crossing is None:
        return sorted(sorted(tried, key=lambda index: abs(gap(index)))[:2]), False
    low, high = crossing
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if gap(low) * gap(middle) <= 0 else (middle, high)
    return [low, high], True
