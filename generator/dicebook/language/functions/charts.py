"""`chart(…)`: of a table, a roll, or several rolls together."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from dicebook import limits
from dicebook.dice import statistics, summary
from dicebook.dice.distribution import Distribution
from dicebook.language import branching
from dicebook.language.evaluator import evaluate
from dicebook.language.registry import ANY, builtin
from dicebook.language.scope import Scope, as_title
from dicebook.language.syntax import Call
from dicebook.problems import problem
from dicebook.values import Value
from dicebook.values.exhibits import Card, Chart
from dicebook.values.figures import Figure, bare, is_chance
from dicebook.values.formats import as_text
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands
from dicebook.values.records import Record
from dicebook.values.style import Locale
from dicebook.values.tables import Table

_MOST_POINTS = 200
_MOST_BARS = 60
_MOST_SERIES = 12  # as many as can be told apart by colour, dash and marker


@builtin(
    "chart(2d6, d12)", 1, ANY, ("at_least", "log", "bars", "title", "heading"), takes_syntax=True
)
def chart(call: Call, scope: Scope) -> Value:
    values = [evaluate(argument, scope) for argument in call.arguments]
    options = {name: branching.definite(evaluate(node, scope)) for name, node in call.options}
    title, heading = (as_text(options.pop(name, ""), scope.locale) for name in ("title", "heading"))
    switches = {name: bool(branching.number(value)) for name, value in options.items()}

    first = values[0].tables[0] if isinstance(values[0], Card) and values[0].tables else values[0]
    if isinstance(first, Table) and len(values) == 1:
        data = _figures_of(first)
        bars = len(data.columns) == 1 and any(row.key is None for row in data.rows)
        default_title = first.title or call.arguments[0].typed
    else:
        named = [(node.typed, v) for node, v in zip(call.arguments, values, strict=True)]
        if type(first) is Record and len(values) == 1:
            named = [(as_title(name), value) for name, value in first.fields.items()]
        elif isinstance(first, Bands) and len(values) == 1:
            named = [(str(name), value) for name, value in first.entries]
        elif isinstance(first, tuple) and len(values) == 1:
            named = [(getattr(v, "notation", "") or str(n), v) for n, v in enumerate(first, 1)]
        at_least = switches.get("at_least", False)
        data = _side_by_side(named, at_least, scope.locale)
        bars = len(data.rows) <= _MOST_BARS and (len(named) == 1 or data.rows[0].key is None)
        what = "Chance of at least each outcome" if at_least else "Chance of each outcome"
        default_title = f"{scope.locale.word(what)}: {', '.join(data.columns)}"
    if len(data.columns) > _MOST_SERIES:
        cause = f"a chart shows at most {_MOST_SERIES} series"
        raise problem(cause, "pick some with only(table, columns = 1..3)")
    bars, log = switches.get("bars", bars and not switches.get("log")), switches.get("log", False)
    data = replace(data, heading=heading or data.heading)
    return Chart(title=title or default_title, data=data, bars=bars, log=log)


def _figures_of(table: Table) -> Table:
    """The columns that measure what the first column of figures does."""

    def measure(column: int) -> Value:
        value = next(row.cells[column].value for row in table.rows if row.cells[column].is_figure)
        return value.kind if isinstance(value, Quantity) else is_chance(value)

    numeric = [index for index in range(len(table.columns)) if table.is_numeric(index)]
    if not numeric:
        raise problem("this table has no column of figures to draw", "add a column with cell:")
    columns = [index for index in numeric if measure(index) == measure(numeric[0])]
    return table.only(range(len(table.rows)), columns)


def _side_by_side(named: Sequence[tuple[str, Value]], at_least: bool, locale: Locale) -> Table:
    rolls = [branching.roll_of(value) for _, value in named]
    if not rolls:
        raise problem("there is nothing to draw", "write chart(2d6)")
    limits.spend(20 * sum(len(roll.outcomes) for roll in rolls))
    is_numbers = all(map(statistics.is_numbers, rolls))
    if at_least and not is_numbers:
        raise problem("labels have no at-least chance", "leave out at_least")
    outcomes = list(dict.fromkeys(outcome for roll in rolls for outcome in _worth_drawing(roll)))
    if is_numbers:
        outcomes = sorted(map(bare, outcomes))
        span = outcomes[-1] - outcomes[0]
        if span < min(_MOST_BARS, 2 * len(outcomes)) and all(type(o) is int for o in outcomes):
            outcomes = list(range(outcomes[0], outcomes[-1] + 1))
        outcomes = outcomes[:: len(outcomes) // _MOST_POINTS + 1]
    columns = [_chances(roll, outcomes, at_least) for roll in rolls]
    headings = ("At least" if at_least else "Outcome", *(name for name, _ in named))
    table = Table.of(headings, zip(outcomes, *columns, strict=True), locale)
    keys = outcomes if is_numbers else [None] * len(outcomes)
    rows = tuple(row._replace(key=key) for row, key in zip(table.rows, keys, strict=True))
    return Table(heading=table.heading, columns=table.columns, rows=rows)


def _worth_drawing(roll: Distribution) -> Sequence[Value]:
    if len(roll.outcomes) <= _MOST_BARS and not (roll.rest or roll.uncertainty):
        return roll.outcomes
    return [roll.outcomes[index] for index in summary.likely(roll)]


def _chances(roll: Distribution, outcomes: Sequence[Value], at_least: bool) -> list[Figure]:
    unsure = sum(weight for _, weight in roll.rest)
    if at_least:
        known, below = [bare(o) for o in roll.outcomes], [0, *accumulate(roll.weights)]
        weights = [roll.total - below[bisect_left(known, outcome)] for outcome in outcomes]
    else:
        by_outcome = dict(roll.known())
        weights = [by_outcome.get(outcome, 0) for outcome in outcomes]
    return [statistics.chance_of(roll, weight, unsure if weight else 0) for weight in weights]
