"""Checking YAML against a schema, with pydantic's findings put in a designer's words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from dicebook.kinds.schema import source_of
from dicebook.problems import DicebookError, Problem, Source, suggest

Schema = TypeVar("Schema", bound=BaseModel)

_EXPECTED = {
    "list_type": ("a list", "start each item on its own line with a dash, or write [a, b]"),
    "tuple_type": ("a list", "write [a, b]"),
    "dict_type": ("names with values", "write name: value, indented under this key"),
    "model_type": ("names with values", "write name: value, indented under this key"),
}


def validated(schema: type[Schema], data: Any, name: Source) -> Schema:
    """`name` is the key that the data stands under."""
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        found = error.errors(include_url=False)
    # A misspelt key is one mistake, though it is both unknown and missing.
    misspelt = {detail["loc"][:-1] for detail in found if detail["type"] == "extra_forbidden"}
    raise DicebookError(
        problem
        for detail in found
        if not (detail["type"] == "missing" and detail["loc"][:-1] in misspelt)
        for problem in _problems(detail, schema, data, name)
    )


def _problems(detail: Any, schema: type[BaseModel], data: Any, key: Source) -> list[Problem]:
    kind, path = detail["type"], detail["loc"]
    cause = detail.get("ctx", {}).get("error")
    if cause and isinstance(cause.args[0], DicebookError):
        return cause.args[0].problems
    for step in path:
        if isinstance(data, dict) and step in data:
            key = next(typed for typed in data if typed == step)
            data = data[key]
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
            key = source_of(data)
    if kind == "extra_forbidden":
        hint = suggest(key, _keys(schema, path[:-1]))
        if data == "":
            hint = 'if this is the end of a text with a comma in it, put that text in "quotes"'
        return [Problem(f'there is no key called "{key}" here', hint, key.place())]
    if kind == "missing":
        return [Problem(f'"{path[-1]}" is missing', f"add {path[-1]}: here", key.place())]
    if kind in _EXPECTED:
        wanted, hint = _EXPECTED[kind]
        return [Problem(f"expected {wanted} here", hint, key.place())]
    message = detail["msg"].replace(" after validation", "").replace("Input", "this").lower()
    return [Problem(message, "see the manual's page on this section", key.place())]


def _keys(schema: type[BaseModel], path: tuple[Any, ...]) -> list[str]:
    """The keys allowed at a path."""
    for step in path:
        fields = {field.alias or name: field for name, field in schema.model_fields.items()}
        if step in fields:
            schema = next(_schemas_in(fields[step].annotation), schema)
    return [field.alias or name for name, field in schema.model_fields.items()]


def _schemas_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for part in get_args(annotation):
        yield from _schemas_in(part)
