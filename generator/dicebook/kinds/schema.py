"""The building blocks of every kind's schema.

A rule file arrives as mappings, lists and `Source` text. Nothing is read as a number or a truth
value until a field says what it is, so `no`, `010` and `1.10` stay as they were typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from typing import Annotated, Any, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, PlainValidator, WithJsonSchema, model_validator

from dicebook import limits
from dicebook.language import syntax as s
from dicebook.language.evaluator import Deferred, evaluate, placed, text_of
from dicebook.language.parser import parse, parse_text
from dicebook.language.scanner import name_problem
from dicebook.language.scope import Scope
from dicebook.problems import DicebookError, Source, located, problem
from dicebook.values import Value
from dicebook.values.ranges import Range
from dicebook.values.style import Style

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")
_MARKUP = re.compile(r"[\\`*_\[\]<>&]")


class Keys(dict[Source, Any]):
    """A YAML mapping, with where it starts."""

    source: Source


class Items(list[Any]):
    """A YAML list, with where it starts."""

    source: Source


def source_of(data: Any) -> Source:
    found: Source = data if isinstance(data, Source) else data.source
    return found


def reader(read: Callable[[Any], Value]) -> Callable[[Any], Value]:
    """Adapt a function that raises problems to pydantic, which gathers only ValueErrors."""

    def validate(data: Any) -> Value:
        try:
            with located(source_of(data)):
                return read(data)
        except DicebookError as error:
            raise ValueError(error) from None

    return validate


def plain(data: Any) -> Source:
    if not isinstance(data, Source):
        found = "list" if isinstance(data, list) else "mapping"
        raise problem(
            f"expected text, but YAML reads this as a {found}",
            'put text that starts with { or [, or holds ": ", in double quotes',
        )
    return data


def name(data: Any) -> Source:
    if cause := name_problem(plain(data)):
        usable = re.sub(r"\W+", "_", data).strip("_")
        hint = f"write {usable}" if usable and not name_problem(usable) else "choose another name"
        if data.isdigit():
            hint = "if this is the end of a decimal such as 1,5, write it with a point: 1.5"
        raise problem(cause, hint, data.place())
    return plain(data)


def formula(data: Any, nested: bool = False) -> s.Node:
    """An expression. A list is a list, and a mapping is a record or, keyed by ranges, bands.

    Inside those, double quotes make a label, as they do inside an expression.
    """
    span = s.Span(source_of(data), 0, len(source_of(data)))
    if isinstance(data, list):
        return s.ListOf(span, tuple(formula(item, True) for item in data))
    if isinstance(data, Source):
        if nested and data.quoted:
            return parse_text(data)
        if not data.strip():
            raise problem("this has no value", "write a number or a formula", data.place())
        return parse(data)
    if not any(data.values()):
        raise problem("YAML reads these braces as a mapping", "put the expression in quotes")
    values = [formula(value, True) for value in data.values()]
    bands = [Range.read(key) for key in data]
    if not all(bands):
        return s.RecordOf(span, tuple(zip(map(name, data), values, strict=True)))
    keys = [
        s.Literal(s.Span(key, 0, len(key)), band) for key, band in zip(data, bands, strict=True)
    ]
    return s.BandsOf(span, tuple(zip(keys, values, strict=True)))


def _switch(data: Any) -> bool:
    if plain(data).lower() not in _YES + _NO:
        raise problem(f'expected true or false, not "{data}"', "write true or false")
    return plain(data).lower() in _YES


def _count(data: Any) -> int:
    if not re.fullmatch(r"[0-9]{1,30}", plain(data)):
        raise problem(f'expected a whole number, not "{data}"', "write digits only, such as 2")
    return int(data)


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
_ANYTHING = WithJsonSchema({"type": ["string", "number", "boolean", "array", "object"]})

Formula: TypeAlias = Annotated[s.Node, PlainValidator(reader(formula)), _ANYTHING]
Words: TypeAlias = Annotated[
    s.Text, PlainValidator(reader(lambda data: parse_text(plain(data)))), _SCALAR
]
Plain: TypeAlias = Annotated[Source, PlainValidator(reader(plain)), _SCALAR]
Name: TypeAlias = Annotated[
    Source, PlainValidator(reader(name)), WithJsonSchema({"type": "string"})
]
Switch: TypeAlias = Annotated[bool, PlainValidator(reader(_switch)), _SCALAR]
Count: TypeAlias = Annotated[int, PlainValidator(reader(_count)), _SCALAR]


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        arbitrary_types_allowed=True,
    )

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        model = handler(cls.spelt_out(data))
        if isinstance(data, Source | Keys | Items):
            reader(lambda _: model.check())(data)
        return model

    @classmethod
    def spelt_out(cls, data: Any) -> Any:
        """The long form of a short way to write this."""
        return data

    def check(self) -> None:
        """Raise a problem if the fields do not go together."""

    def formulas(self) -> Iterator[s.Node]:
        """Every expression and text in this, at any depth."""
        pending: list[Any] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, s.Node):
                yield part
            elif isinstance(part, Model | dict):
                pending += reversed(dict(part).values())
            elif isinstance(part, list):
                pending += reversed(part)


class Kind(Model):
    """A definition: one entry of one section of a rule file."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return ()

    def local_names(self) -> set[str]:
        """The names that this gives to its own formulas."""
        return set(self.parameters)

    def evaluate(self, scope: Scope) -> Value:
        raise NotImplementedError


class Styling(Model):
    """The options of `styled(…)`, as keys."""

    decimals: Count | None = None
    form: Plain | None = None
    rounding: Plain | None = None
    zero: Plain | None = None
    signed: Switch | None = None
    pad: Count | None = None
    out_of: Count | None = None
    percent_sign: Plain | None = None
    decimal_mark: Plain | None = None
    thousands: Plain | None = None
    units: Plain | None = None
    unit: Plain | None = None
    shade: Switch | None = None

    @property
    def options(self) -> dict[str, Value]:
        given = {option: getattr(self, option) for option in Style._fields}
        return {option: value for option, value in given.items() if value is not None}

    def check(self) -> None:
        for option, value in self.options.items():
            with located(value) if isinstance(value, Source) else nullcontext():
                Style().changed({option: value})


def label(words: s.Text | None, scope: Scope, otherwise: str = "") -> str:
    """Plain text on one line."""
    text = otherwise if words is None else evaluate(words, scope)
    return re.sub(r"\s*\n\s*", " ", text).strip()


def prose(words: s.Text | None, scope: Scope) -> str:
    """Markdown, in which the values of `{…}` stay plain text."""
    parts = (
        part
        if isinstance(part, str)
        else _MARKUP.sub(r"\\\g<0>", placed(part, text_of, evaluate(part, scope), scope))
        for part in (words.parts if words else ())
    )
    text = "".join(parts).strip()
    limits.LENGTH.check(len(text))
    return text


def value_of(node: s.Node, scope: Scope, convert: Callable[[Value], Value]) -> Value:
    """A formula's value as `convert` wants it, with any problem placed at the formula."""
    return placed(node, convert, evaluate(node, scope))


def naming(values: Mapping[Any, s.Node], scope: Scope) -> Scope:
    """The scope with a name for each expression. Each may use the ones before it."""
    for local, node in values.items():
        scope = scope.bind({local: Deferred(node, scope)})
    return scope
