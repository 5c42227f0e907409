"""The JSON Schema of a rule file, which gives editors completion."""

from __future__ import annotations

from collections.abc import Mapping

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema as core

from dicebook.books.rule_file import Header
from dicebook.books.schema import schema_of
from dicebook.exhibits.checks import CheckDefinition
from dicebook.exhibits.definitions import Formula
from dicebook.exhibits.sections import SECTIONS


def rule_file_schema() -> dict[str, object]:
    entries = {
        "rules": Formula,
        **SECTIONS,
        "variants": Mapping[str, Formula],
        "checks": CheckDefinition,
    }
    generator = GenerateJsonSchema()
    # A header may also be left empty, and that is the second of its two forms.
    schema = generator.generate(schema_of(Header))["anyOf"][0]
    for section, entry in entries.items():
        names = core.nullable_schema(core.dict_schema(values_schema=schema_of(entry)))
        schema["properties"][section] = GenerateJsonSchema().generate(names)
    about = {"$schema": generator.schema_dialect, "description": "A Dicebook rule file."}
    return {**about, **schema}
