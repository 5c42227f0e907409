"""Reads RollTable files as Foundry 12 and 13 validate them, draw from them and enrich the text.

Version 14 has the same fields as 13.
"""

import json
import re
from html.parser import HTMLParser  # noqa: TID251 - a reading that is not ours

from tests.exports.readers.dice import in_a_row, mixed, odds_of, with_every_die

_ID = re.compile(r"[a-zA-Z0-9]{16}")
_ENRICHED = re.compile(
    r"@(?P<type>\w+)\[(?P<uuid>[^\]]+)\](?:\{[^}]+\})?|\[\[(?P<formula>.*?)\]{2,3}(?:\{[^}]+\})?"
)
_DEEPEST = 5
_FIRST_STABLE_BUILDS = {12: 324, 13: 341}


class _TextNodes(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.nodes = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        assert tag in ("p", "strong", "em", "code", "span", "a"), tag
        assert [name for name, _ in attrs] == ["href"] * (tag == "a")

    def handle_data(self, data):
        self.nodes.append(data)


class Foundry:
    """A world into which every file was imported with its id."""

    def __init__(self, folder, version):
        self._version = version
        documents = [json.loads(path.read_text("utf-8")) for path in folder.glob("*.json")]
        self._by_id = {document["_id"]: document for document in documents}
        self.tables = {document["name"]: document for document in documents}
        assert len(self._by_id) == len(self.tables) == len(documents)
        for document in documents:
            _validate(document)
            for record in (document, *document["results"]):
                _require_known_age(record, version)

    def odds(self, name):
        """Of what a GM finally reads, who clicks each link to a table and rolls that too."""
        return self._texts(self.tables[name], 0)

    def rows(self, name):
        """Each result that can be drawn, with its chance."""
        table = self.tables[name]
        totals = odds_of(table["formula"])
        lowest = highest = None  # Foundry's test for the first value also takes a 0 for none
        for low, high in (result["range"] for result in table["results"]):
            lowest = min(lowest, low) if lowest else low
            highest = max(highest, high) if highest else high
        # It takes these for the least and the most, even if a die is subtracted.
        least, most = (with_every_die(table["formula"], end) for end in (min, max))
        assert lowest <= most and highest >= least, "no results can be drawn"
        chances = [0] * len(table["results"])
        for total, chance in totals.items():
            # Foundry would roll a gap again, and draw every row of an overlap.
            (at,) = (
                at
                for at, r in enumerate(table["results"])
                if r["range"][0] <= total <= r["range"][1]
            )
            chances[at] += chance
        return [(result, x) for result, x in zip(table["results"], chances, strict=True) if x]

    def _texts(self, table, depth):
        assert depth <= _DEEPEST, "maximum recursion depth exceeded"
        return mixed((self._text(result, depth), x) for result, x in self.rows(table["name"]))

    def _text(self, result, depth):
        if result["type"] == "document":
            old = f"{result['documentCollection']}.{result['documentId']}"
            return self._texts(
                self._linked(old if self._version == 12 else result["documentUuid"]), depth + 1
            )
        pieces = [] if self._version == 12 else [result["name"]]
        for node in _TextNodes(result["text" if self._version == 12 else "description"]).nodes:
            at = 0
            for match in _ENRICHED.finditer(node):
                assert match["type"] in (None, "UUID")
                inner = (
                    self._texts(self._linked(match["uuid"]), 0)
                    if match["uuid"]
                    else odds_of(match["formula"])
                )
                pieces += [node[at : match.start()], inner]
                at = match.end()
            pieces.append(node[at:])
        return in_a_row(pieces)

    def _linked(self, uuid):
        return self._by_id[uuid.removeprefix("RollTable.")]


def _require_known_age(record, version):
    """`version` stands for that version's first stable release."""
    assert "_stats" in record, "it is migrated as if it were from before version 10"
    written_by = tuple(map(int, record["_stats"]["coreVersion"].split(".")))
    assert written_by <= (version, _FIRST_STABLE_BUILDS[version]), "it is from a newer version"
    assert written_by >= (12,), "it is migrated from fields that it does not have"


def _validate(table):
    ids = [table["_id"], *(result["_id"] for result in table["results"])]
    assert all(map(_ID.fullmatch, ids)) and len(set(ids)) == len(ids)
    assert table["name"].strip() and table["replacement"] is True
    assert not any(map(_ENRICHED.search, _TextNodes(table["description"]).nodes))
    for result in table["results"]:
        low, high = result["range"]
        assert {type(low), type(high), type(result["weight"])} == {int}
        assert low <= high and result["weight"] > 0 and result["drawn"] is False
        assert result["type"] in ("text", "document")
