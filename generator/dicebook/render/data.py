"""Values for programs and spreadsheets: JSON and CSV, with nothing summarised."""

from __future__ import annotations

import csv
import io
import json
import math
from typing import Any

from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.dice.summary import outcome_table
from dicebook.render import escaping, prose, shapes
from dicebook.values import Value
from dicebook.values.exhibits import Card, Chart, Glossary, Listing, Map
from dicebook.values.figures import NUMBERS, as_figure, bare, divide
from dicebook.values.formats import as_text, fraction_text
from dicebook.values.quantities import Quantity
from dicebook.values.records import Record
from dicebook.values.style import Locale, Styled
from dicebook.values.tables import Cell, Table


def to_json(data: Any) -> str:
    # Written as escapes, < and & stay text even when the JSON is pasted into a page.
    text = json.dumps(data, ensure_ascii=False)
    return text.replace("<", "\\u003c").replace("&", "\\u0026")


def as_data(value: Value, locale: Locale) -> dict[str, Any]:
    if isinstance(value, Styled):
        return as_data(value.value, locale.changed(value.options))
    if isinstance(value, Distribution):
        return _distribution(value, locale)
    if isinstance(value, tuple):
        return {"kind": "list", "items": [as_data(item, locale) for item in value]}
    if type(value) is Record:
        return {
            "kind": "record",
            "fields": {n: as_data(v, locale) for n, v in value.fields.items()},
        }
    if shapes.is_inline(value):
        cell = Cell.of(value, locale)
        return {"kind": "number" if cell.is_figure else "text", **cell_data(cell)}
    return _exhibit(shapes.shapes(value, locale, None)[0].value)


def cell_data(cell: Cell) -> dict[str, Any]:
    return {**_figure(cell.value), "text": cell.text}


def _figure(value: Value) -> dict[str, Any]:
    if isinstance(value, float):
        return {"unbounded": True}
    if isinstance(value, Quantity):
        unit = value.natural_unit()
        return {**_figure(divide(value.amount, unit.size)), "unit": unit.many}
    if not isinstance(value, NUMBERS):
        return {}
    figure = as_figure(value)
    if not figure.bound:
        return {"exact": fraction_text(figure.value)}
    return {
        "approximate": float(figure.value),
        "bound": figure.bound if math.isfinite(figure.bound) else None,
        "simulated": figure.sampled,
    }


def _outcome(outcome: Value, locale: Locale) -> str:
    return (
        fraction_text(bare(outcome)) if isinstance(outcome, NUMBERS) else as_text(outcome, locale)
    )


def _distribution(roll: Distribution, locale: Locale) -> dict[str, Any]:
    outcomes = []
    for outcome, weight in roll.known():
        chance = statistics.chance_of(roll, weight)
        entry = {"value": _outcome(outcome, locale), "chance": fraction_text(chance.value)}
        outcomes.append(entry | _figure(chance) if roll.uncertainty else entry)
    data: dict[str, Any] = {"kind": "distribution", "outcomes": outcomes, "mean": None}
    if statistics.is_numbers(roll):
        mean = as_figure(statistics.mean(roll))
        data["mean"] = fraction_text(mean.value)
        data |= {"mean_bound": _figure(mean)["bound"]} if mean.bound else {}
    return data | {"omitted": fraction_text(roll.omitted)}


def _exhibit(value: Value) -> dict[str, Any]:
    if isinstance(value, Table):
        return {
            "kind": "table",
            "title": value.title,
            "description": prose.plain(value.description),
            "columns": list(value.headings),
            "rows": [[{"text": row.label}, *map(cell_data, row.cells)] for row in value.rows],
        }
    if isinstance(value, Chart):
        return {"kind": "chart", "title": value.title, "table": _exhibit(value.data)}
    if isinstance(value, Map):
        places = [{"title": p.title, "encounters": list(p.encounters)} for p in value.places]
        return {
            "kind": "map",
            "title": value.title,
            "places": places,
            "links": _exhibit(value.data),
        }
    if isinstance(value, Listing):
        return {"kind": "text", "text": value.text}
    if isinstance(value, Glossary):
        terms = [{"title": term.title, "text": prose.plain(term.text)} for term in value.terms]
        return {"kind": "glossary", "terms": terms}
    return {
        "kind": "card",
        "title": value.title,
        "subtitle": value.subtitle,
        "text": prose.plain(value.text),
        "stats": dict(value.stats),
        "lists": [
            {"title": title, "pick": pick, "options": list(map(prose.plain, options))}
            for title, pick, options in value.lists
        ],
        "bands": {str(b): prose.plain(t) for b, t in (value.bands.entries if value.bands else ())},
        "odds": value.odds and _exhibit(value.odds),
        "items": value.items and _exhibit(value.items),
    }


def as_csv(value: Value, locale: Locale) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(_lines(value, locale))
    return out.getvalue()


def _guarded(cell: Cell) -> str:
    return escaping.spreadsheet(cell.text, cell.is_figure)


def _lines(value: Value, locale: Locale) -> list[list[str]]:
    if shapes.is_inline(value):
        return [
            [_guarded(Cell.of(v, locale))] for v in (value if type(value) is tuple else [value])
        ]
    if isinstance(value, Distribution):
        table = outcome_table(value, locale)
        lines = _table_lines(table, statistics.is_numbers(value))
        exact = (fraction_text(row.cells[0].value.value) for row in table.rows)
        last = [escaping.spreadsheet(locale.word("Fraction")), *exact]
        return [[*line, text] for line, text in zip(lines, last, strict=True)]
    lines = []
    for _, shown in shapes.shapes(value, locale, None):
        for table in _tables(shown, locale):
            lines += [*([[]] if lines else []), *_table_lines(table)]
    return lines


def _table_lines(table: Table, labels_are_figures: bool = False) -> list[list[str]]:
    rows = (
        [escaping.spreadsheet(row.label, labels_are_figures), *map(_guarded, row.cells)]
        for row in table.rows
    )
    return [[escaping.spreadsheet(heading) for heading in table.headings], *rows]


def _tables(value: Value, locale: Locale) -> list[Table]:
    if isinstance(value, Listing):
        return [Table.of(("Line",), ([line] for line in value.text.split("\n")), locale)]
    if isinstance(value, Glossary):
        rows = [(term.title, prose.plain(term.text)) for term in value.terms]
        return [Table.of(("Term", "Meaning"), rows, locale)]
    if isinstance(value, Card):
        rows = [*value.stats, *((p.title, prose.plain(o)) for p in value.lists for o in p.options)]
        stats = [Table.of((value.title, "Value"), rows, locale)] if rows or not value.tables else []
        return stats + value.tables
    return [value.data if isinstance(value, Chart | Map) else value]
