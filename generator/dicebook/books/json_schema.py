"""The JSON Schema of a rule file, which gives editors completion."""

from __future__ import annotations

from types import GenericAlias
from typing import Any

from pydantic import create_model

from dicebook.books.rule_file import Header
from dicebook.kinds import SECTIONS
from dicebook.kinds.schema import Formula

_TEXT = {"type": ["string", "number", "boolean"]}
# The short ways to write a thing, which its model accepts through `spelt_out`.
_SHORT_FORMS: dict[str, Any] = {
    "Rows": {"type": "array", "items": {"$ref": "#/$defs/Listed"}},
    "Purchases": {"type": "array", "items": {"$ref": "#/$defs/Listed"}},
    "TermKind": _TEXT,
    "Result": _TEXT,
    "Location": {"type": "null"},
    "SideEntry": {"type": ["string", "array"]},
}


def rule_file_schema() -> dict[str, Any]:
    entries: dict[str, Any] = {**SECTIONS, "rules": Formula, "variants": dict[str, Formula]}
    sections: dict[str, Any] = {
        name: (GenericAlias(dict, (str, entry)) | None, None) for name, entry in entries.items()
    }
    model = create_model("RuleFile", __base__=Header, __doc__="A Dicebook rule file.", **sections)
    schema: dict[str, Any] = model.model_json_schema()
    definitions = schema["$defs"]
    table = definitions["RandomTableKind"]["properties"]
    table["rows"] = {"anyOf": [table["rows"], {"type": "object", "additionalProperties": _TEXT}]}
    for name, short in _SHORT_FORMS.items():
        definitions[name] = {"anyOf": [definitions[name], short]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
