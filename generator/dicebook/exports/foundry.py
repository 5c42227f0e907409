"""Foundry VTT's RollTable documents. One file has the fields of version 12, and of 13 and 14."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Mapping, Sequence

from dicebook.exports.naming import file_stem, identifier
from dicebook.exports.notation import Dialect, DiceSum
from dicebook.exports.numbering import NumberedRange, numbered
from dicebook.exports.results import ResultPart, RowResult, TableLink, Tag, keeping
from dicebook.exports.tables import ExportedTable
from dicebook.problems import Problem, Problems
from dicebook.render.json_format import Json, JsonObject

# Its random numbers have 32 bits.
DIALECT = Dialect("Foundry", most_sides=10**9, explosion="x")

# A file that names no version is migrated as one from before version 10, and one that names a
# later version than the GM's is refused. So this is the first stable release of 12.
_STATS: JsonObject = {"coreVersion": "12.324"}
_OPEN_END = 999  # far enough for any modifier that a GM adds to the formula
_DEEPEST = 5  # tables within tables; past that, a draw fails
# Foundry looks for [[1d6]] and @UUID[…] in each text node, after it has read the entities. At
# the start of a text, ] and { would join the roll or the link before it.
_ENRICHED = re.compile(r"(?<=[\[\w])\[|\[$|^[\]{]")
_NOT_IN_A_LABEL = re.compile(r"[<>\[\]{}]")


def write(tables: Sequence[ExportedTable], problems: Problems) -> dict[str, str]:
    depths = _depths(tables)
    names = {table.key: table.name for table in tables}
    documents = {}
    for table in tables:
        drawn = {key: names[key] for key in _chained_tables(table) if depths[key] < _DEEPEST}
        document = json.dumps(_document(table, drawn, problems), ensure_ascii=False, indent=2)
        documents[f"{file_stem(table.name)}.json"] = f"{document}\n"
        problems += _notes_on_links(table, drawn)
    return documents


def _document(table: ExportedTable, drawn: Mapping[str, str], problems: Problems) -> JsonObject:
    """`drawn` has the names of the tables that Foundry can draw from by itself."""
    dice, spans = numbered(table, DIALECT, problems, _OPEN_END)
    if spans[0].low == 0:
        # Foundry overlooks a 0, and takes the next row for the lowest. It then refuses to draw if
        # that is above the total with every die at its highest, as it is for 6 - d6.
        spans[0] = spans[0]._replace(low=-1)
    results: list[Json] = [
        {
            "_id": identifier(f"{table.key}#{at}"),
            **_content(span.result, drawn),
            **_odds(span),
            "_stats": _STATS,
        }
        for at, span in enumerate(spans)
    ]
    return {
        "_id": identifier(table.key),
        "name": table.name,
        "description": "".join(f"<p>{_html(text)}</p>" for text in table.description),
        "formula": str(dice),
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "_stats": _STATS,
    }


def _odds(span: NumberedRange) -> JsonObject:
    """Only the range is rolled on. With true weights, Foundry's Normalize keeps the odds too."""
    return {"weight": max(span.weight, 1), "range": [span.low, span.high], "drawn": False}


def _content(result: RowResult, drawn: Mapping[str, str]) -> JsonObject:
    match result:
        case [TableLink(key)] if key in drawn:
            name = _NOT_IN_A_LABEL.sub("", drawn[key])
            return {
                "type": "document",
                "name": name,
                "description": "",
                "documentUuid": _uuid(key),
                "text": name,
                "documentCollection": "RollTable",
                "documentId": identifier(key),
            }
    text = _html(result)
    return {"type": "text", "name": "", "description": text, "text": text}


def _html(result: RowResult) -> str:
    return "".join(map(_part, keeping(result, "strong", "em", "code", "a")))


def _part(part: ResultPart) -> str:
    match part:
        case DiceSum():
            return f"[[{part}]]"
        case TableLink(key, label):
            label = html.escape(_NOT_IN_A_LABEL.sub("", label), quote=False)
            link = f"@UUID[{_uuid(key)}]"
            return f"{link}{{{label}}}" if label else link
        case Tag("a", True, address):
            return f'<a href="{html.escape(address)}">'
        case Tag(name, opens):
            return f"<{name}>" if opens else f"</{name}>"
    return _ENRICHED.sub(r"<span>\g<0></span>", html.escape(part, quote=False))


def _uuid(key: str) -> str:
    return f"RollTable.{identifier(key)}"


def _chained_tables(table: ExportedTable) -> list[str]:
    """The tables that are the whole of one of its results."""
    alone = (row.result[0] for row in table.rows if len(row.result) == 1)
    return [part.key for part in alone if isinstance(part, TableLink)]


def _depths(tables: Sequence[ExportedTable]) -> dict[str, int]:
    """How many tables deep a draw from each may go, up to `_DEEPEST`, as a cycle's always does."""
    inner = {table.key: _chained_tables(table) for table in tables}
    depths = dict.fromkeys(inner, 0)
    for _ in range(_DEEPEST):
        depths = {key: max((depths[k] + 1 for k in inner[key]), default=0) for key in inner}
    return depths


def _notes_on_links(table: ExportedTable, drawn: Mapping[str, str]) -> list[Problem]:
    links = [(x, row) for row in table.rows for x in row.result if isinstance(x, TableLink)]
    notes = []
    if links:
        cause = "this links to a table by its id, which Foundry's Import Data does not keep"
        hint = 'import with the macro on the manual\'s page "Virtual tabletops"'
        notes.append(Problem(cause, hint, table.place, "note"))
    if any(len(row.result) > 1 or link.key not in drawn for link, row in links):
        cause = "Foundry does not roll a table that is among other words, in a cycle or too deep"
        notes.append(Problem(cause, "the result links to it: click, and roll", table.place, "note"))
    return notes
