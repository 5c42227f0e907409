"""A calculator as the data that `calculator.js` reads. The page formats nothing, and only
computes subtotals, which are sums of whole numbers.

Each result is a *series*: its answers in the order of the combinations of the inputs that it reads.
A series is cut into *parts*, each of which `answer_files.py` may move to a file of its own.
"""

from __future__ import annotations

import json
import math
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from dicebook.exhibits.calculator.definition import Calculator
from dicebook.exhibits.calculator.inputs import Input
from dicebook.exhibits.calculator.results import Answer, CalculatorResult
from dicebook.exhibits.calculator.subtotals import Subtotal
from dicebook.exhibits.charts.chart import Chart
from dicebook.render import cells
from dicebook.render.json_format import Json, JsonObject
from dicebook.render.scripts import interactive
from dicebook.render.scripts.plan_data import PlanWriter
from dicebook.values.figures import Figure
from dicebook.values.style import Locale
from dicebook.values.tables import Cell
from dicebook.values.translated import translatable

_PART_SIZE = 40_000  # in characters: a moment's wait on a phone
_WORDS = translatable(
    (
        "Roll",
        "Copy result",
        "Copy link",
        "Copied",
        "yes",
        "no",
        "exact odds",
        "The answers could not be loaded.",
    )
)


@dataclass
class PageData:
    """`parts` are in base64, which no reader of Markdown takes for markup."""

    settings: str = ""
    parts: list[str] = field(default_factory=list)

    def series(self, inputs: Sequence[int], items: Sequence[Json]) -> JsonObject:
        """Add a series' parts, and say where they are."""
        texts = [_compact(item) for item in items]
        part_count = math.ceil(sum(map(len, texts)) / _PART_SIZE)
        length = math.ceil(len(texts) / part_count)
        first = len(self.parts)
        for start in range(0, len(texts), length):
            self.parts.append(_encoded(f"[{','.join(texts[start : start + length])}]"))
        return {"inputs": inputs, "firstPart": first, "partLength": length}


def page_data(calculator: Calculator, locale: Locale, draw: Callable[[Chart], str]) -> PageData:
    data = PageData()
    written = cache(partial(_answer, draw=draw))  # many combinations may share one answer

    every_input = [*calculator.inputs, *calculator.subtotals]

    def positions(inputs: Sequence[Input]) -> list[int]:
        return list(map(every_input.index, inputs))

    def series(inputs: Sequence[Input], items: Sequence[Json]) -> JsonObject:
        return data.series(positions(inputs), items)

    def answers(result: CalculatorResult) -> JsonObject:
        return {"name": result.name, **series(result.inputs, list(map(written, result.answers)))}

    def subtotal(given: Subtotal) -> JsonObject:
        terms: list[Json] = [
            {"inputs": positions(term.inputs), "numbers": numbers}
            for term, numbers in zip(given.terms, given.numbers, strict=True)
        ]
        return {"fold": given.fold, "terms": terms, "totals": given.totals}

    settings: JsonObject = {
        "name": calculator.name,
        "inputs": [_input(each) for each in calculator.inputs],
        "subtotals": list(map(subtotal, calculator.subtotals)),
        "results": list(map(answers, calculator.results)),
        "checks": list(map(answers, calculator.checks)),
        "words": locale.words_for_script(_WORDS),
    }
    rolls = calculator.dice.plans() if calculator.dice else None
    if rolls:
        inputs, plans, slots = rolls
        settings["roll"] = {
            **series(inputs, [PlanWriter().plan(plan) for plan in plans]),
            "slots": positions(slots),
        }
    data.settings = _encoded(_compact(settings))
    return data


def _input(given: Input) -> JsonObject:
    keys, labels, _ = zip(*given.choices, strict=True)
    data: JsonObject = {"name": given.name, "title": given.title, "first": given.first}
    data |= _keys(keys)
    if labels != keys:
        data["labels"] = labels
    return data


def _keys(keys: Sequence[str]) -> JsonObject:
    """A range, which may be long, is given by its first number and its length."""
    low = int(keys[0]) if re.fullmatch(r"-?[0-9]{1,9}", keys[0]) else 0
    is_range = all(key == str(number) for number, key in enumerate(keys, low))
    return {"size": len(keys), "low": low} if is_range else {"size": len(keys), "keys": keys}


def _answer(answer: Answer, draw: Callable[[Chart], str]) -> Json:
    if isinstance(answer, Cell):
        return _cell(answer)
    if isinstance(answer, Chart):
        return {"svg": str(draw(answer))}
    rows = [[cells.plain(row.label), *map(_cell, row.cells)] for row in answer.rows]
    return {"headings": answer.headings, "rows": rows}


def _cell(cell: Cell) -> Json:
    """Its text, its exact value, and for a chance the length of its bar, in thousandths."""
    texts = [cells.plain(cell.text), interactive.exact_text(cell)]
    if isinstance(cell.value, Figure) and cell.value.is_chance:
        top, bottom = cell.value.value.as_integer_ratio()
        return [*texts, 1000 * top // bottom]
    return texts


def _compact(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def _encoded(text: str) -> str:
    return b64encode(text.encode("ascii")).decode("ascii")
