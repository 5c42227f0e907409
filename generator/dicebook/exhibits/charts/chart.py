"""`chart(…)`: of a table, a roll, or several rolls together."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from dicebook import costs
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution, Outcome
from dicebook.dice.pools import Pool
from dicebook.exhibits.charts.chart_lines import ReferenceLine, reference_lines
from dicebook.exhibits.outcomes import likely_positions
from dicebook.exhibits.tables.table_functions import table_in
from dicebook.language import expect
from dicebook.language.interpreter.evaluator import evaluate, evaluate_options, inline_of
from dicebook.language.operations.totals import distribution_of
from dicebook.language.registry import MANY, Gives, special_form
from dicebook.language.scope import Scope
from dicebook.language.syntax import Call
from dicebook.language.values import Exhibit, Record, Roll, Value
from dicebook.problems import problem
from dicebook.values.blocks import Block, Data, Picture
from dicebook.values.colours import Colour
from dicebook.values.figures import NUMBERS, Figure, Number, bare, is_chance
from dicebook.values.formats import as_text
from dicebook.values.labels import as_title
from dicebook.values.quantities import Quantity
from dicebook.values.ranges import Bands
from dicebook.values.tables import Table

MOST_POINTS = 200  # on one line, which is about as wide as that in pixels
MOST_BARS = 60
MOST_SERIES = 12  # as many as can be told apart by colour, dash and marker


@dataclass(frozen=True, eq=False, kw_only=True)
class Chart(Exhibit):
    """A table drawn: its rows run along the bottom, and each column is a series.

    Its axes also cover the charts that it is `compared_with`, so that all are to one scale.
    """

    kind = "chart"
    noun = "a chart"

    data: Table
    bars: bool
    log: bool = False
    lines: tuple[ReferenceLine, ...] = ()
    accent: Colour | None = None
    compared_with: tuple[Chart, ...] = ()

    def blocks(self) -> Sequence[Block]:
        return [Picture(self.kind, self, self.title, self.data, data_is_extra=True)]

    def as_data(self) -> Mapping[str, Data]:
        return {"kind": self.kind, "title": self.title, "table": self.data}


@special_form(
    "chart(2d6, d12)",
    1,
    MANY,
    ("at_least", "log", "bars", "title", "heading", "line"),
    gives=Gives.ODDS,
)
def chart(scope: Scope, call: Call) -> Chart:
    """It reads its own arguments, because a series is named by what was typed."""
    values = [evaluate(argument, scope) for argument in call.arguments]
    options = evaluate_options(call, scope)
    title, heading = (
        as_text(inline_of(options.pop(name, ""), scope), scope.locale)
        for name in ("title", "heading")
    )
    levels = options.pop("line", ())
    switches = {name: bool(expect.exact(value)) for name, value in options.items()}

    if len(values) == 1 and (table := table_in(values[0])):
        data = _figures_of(table)
        bars = len(data.columns) == 1 and any(row.key is None for row in data.rows)
        default_title = table.title or call.arguments[0].typed
    else:
        series, at_least = _series(call, values), switches.get("at_least", False)
        data = _side_by_side(series, at_least, scope)
        bars = len(data.rows) <= MOST_BARS and (len(series) == 1 or data.rows[0].key is None)
        what = scope.locale.word(
            "Chance of at least each outcome" if at_least else "Chance of each outcome"
        )
        default_title = f"{what}: {', '.join(data.columns)}"
    if len(data.columns) > MOST_SERIES:
        cause = f"a chart shows at most {MOST_SERIES} series"
        raise problem(cause, "pick some with only(table, columns = 1..3)")
    log = switches.get("log", False)
    data = replace(data, heading=heading or data.heading)
    return Chart(
        title=title or default_title,
        data=data,
        bars=switches.get("bars", bars and not log),
        log=log,
        lines=reference_lines(levels, data, log, scope),
        accent=scope.book.look.accent if scope.book else None,
    )


def on_shared_axes(values: Sequence[Value]) -> list[Value]:
    """Versions of one value, with each chart in them drawn to the scale of its counterparts."""
    lists = [value for value in values if isinstance(value, tuple)]
    if len(lists) == len(values) and len(set(map(len, lists))) == 1 and lists[0]:
        by_place = [on_shared_axes(members) for members in zip(*lists, strict=True)]
        return list(zip(*by_place, strict=True))
    charts = [value for value in values if isinstance(value, Chart)]

    def shared(chart: Chart) -> Chart:
        alike = (each for each in charts if each is not chart and _axis(each) == _axis(chart))
        return replace(chart, compared_with=tuple(alike))

    return [shared(value) if isinstance(value, Chart) else value for value in values]


def _axis(chart: Chart) -> tuple[bool, str | bool]:
    return chart.log, _measure(chart.data, 0)


def _measure(table: Table, column: int) -> str | bool:
    """The kind of amount that a column of figures holds, or else whether they are chances."""
    value = next(row.cells[column].value for row in table.rows if row.cells[column].is_figure)
    return value.kind if isinstance(value, Quantity) else is_chance(value)


def _series(call: Call, values: list[Value]) -> list[tuple[str, Value]]:
    """Each roll with its name: from the arguments, or from the one that holds them all."""
    match values:
        case [Record() as record]:
            return [(as_title(name), value) for name, value in record.fields.items()]
        case [Bands() as bands]:
            return [(str(name), value) for name, value in bands.entries]
        case [tuple() as members]:
            return [(_notation(value) or str(n), value) for n, value in enumerate(members, 1)]
    return [(node.typed, value) for node, value in zip(call.arguments, values, strict=True)]


def _notation(value: Value) -> str:
    return value.notation if isinstance(value, Pool | Distribution) else ""


def _figures_of(table: Table) -> Table:
    """Only the columns of figures that are of the same kind as the first, such as chances."""
    numeric = [index for index in range(len(table.columns)) if table.is_numeric(index)]
    if not numeric:
        raise problem("this table has no column of figures to draw", "add a column with cell:")
    first = _measure(table, numeric[0])
    columns = [index for index in numeric if _measure(table, index) == first]
    return table.only(range(len(table.rows)), columns)


def _side_by_side(series: Sequence[tuple[str, Value]], at_least: bool, scope: Scope) -> Table:
    """A table of chances, with a row for each outcome and a column for each roll."""
    rolls = [distribution_of(value, scope.budget) for _, value in series]
    if not rolls:
        raise problem("there is nothing to draw", "write chart(2d6)")
    scope.budget.spend(costs.FIGURE * sum(len(roll.outcomes) for roll in rolls))
    drawn = list(dict.fromkeys(outcome for roll in rolls for outcome in _worth_drawing(roll)))
    ordered = [roll for roll in rolls if statistics.is_numbers(roll)]
    is_numbers = len(ordered) == len(rolls)
    numbers = _along_the_axis([o for o in drawn if isinstance(o, NUMBERS)]) if is_numbers else []
    outcomes: Sequence[Outcome] = numbers or drawn
    if at_least and not is_numbers:
        raise problem("labels have no at-least chance", "leave out at_least")
    if at_least:
        columns = [_chances_at_least(roll, numbers) for roll in ordered]
    else:
        columns = [_chances(roll, outcomes) for roll in rolls]
    heading = scope.locale.word("At least" if at_least else "Outcome")
    headings = (heading, *(name for name, _ in series))
    table = Table.of(headings, zip(outcomes, *columns, strict=True), scope.locale)
    if not is_numbers:
        return table
    rows = (row._replace(key=bare(number)) for row, number in zip(table.rows, numbers, strict=True))
    return replace(table, rows=tuple(rows))


def _worth_drawing(roll: Roll) -> Sequence[Outcome]:
    if len(roll.outcomes) <= MOST_BARS and not (roll.tails or roll.uncertainty):
        return roll.outcomes
    return [roll.outcomes[index] for index in likely_positions(roll)]


def _along_the_axis(numbers: list[Number]) -> list[Number]:
    """In order, with short gaps between whole numbers filled, and a long run thinned."""
    numbers = sorted(numbers, key=bare)
    whole = [number for number in numbers if isinstance(number, int)]
    if len(whole) == len(numbers) and whole[-1] - whole[0] < min(MOST_BARS, 2 * len(whole)):
        numbers = list(range(whole[0], whole[-1] + 1))
    return numbers[:: len(numbers) // MOST_POINTS + 1]


def _chances(roll: Roll, outcomes: Sequence[Outcome]) -> list[Figure]:
    weights = dict(roll.known())
    return [_chance(roll, weights.get(outcome, 0)) for outcome in outcomes]


def _chances_at_least(roll: Distribution[Number], numbers: Sequence[Number]) -> list[Figure]:
    known = [bare(outcome) for outcome in roll.outcomes]
    weight_before = [0, *accumulate(roll.weights)]
    positions = (bisect_left(known, bare(number)) for number in numbers)
    return [_chance(roll, roll.total - weight_before[position]) for position in positions]


def _chance(roll: Roll, weight: int) -> Figure:
    unsure = sum(in_tail for _, in_tail in roll.tails) if weight else 0
    return statistics.chance_of(roll, weight, unsure)
