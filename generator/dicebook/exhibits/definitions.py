"""What every definition is made of.

A definition is a frozen dataclass whose fields are the keys of its entry in a rule file. `books`
reads the fields' types to check and compile that entry, and to write the JSON Schema.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple, NewType, TypeAlias

from dicebook.language import syntax
from dicebook.language.scope import Scope
from dicebook.language.values import Record, Value
from dicebook.problems import DicebookError, Problem, Source
from dicebook.values.style import StyleOptions

Formula: TypeAlias = syntax.Node  # an expression
Words: TypeAlias = syntax.Text  # text, in which {…} is an expression
Plain: TypeAlias = Source  # text, just as it was typed
Name = NewType("Name", Source)  # text that an expression could use as a name


class Key(NamedTuple):
    """How a field is written in a rule file, where its name and type do not say it all."""

    spelling: str | None = None  # for a key that Python keeps for itself, such as `for`
    least: int | None = None  # of a number, or of the items in a list or a mapping
    most: int | None = None
    pairs: tuple[str, str] | None = None  # a list may be a mapping, from one key to the other
    takes_others: bool = False  # the field holds all the keys that no other field does
    takes_style: bool = False  # the field holds the keys that are style options
    is_derived: bool = False  # the field is no key: `books` fills it in from the others


Loops: TypeAlias = Annotated[Mapping[Name, Formula], Key("for")]


@dataclass(frozen=True, eq=False, kw_only=True)
class Part:
    """A mapping in a rule file. With a `short_form`, that one key's value may stand for it all."""

    short_form: ClassVar[str | None] = None

    def check(self) -> None:
        """Raise a problem if the fields do not go together."""

    def formulas(self) -> Iterator[Formula]:
        """Every expression and text in this, at any depth."""
        pending: list[object] = [self]
        while pending:
            part = pending.pop()
            match part:
                case syntax.Node():
                    yield part
                case Part():
                    pending += reversed(vars(part).values())
                case dict():
                    pending += reversed(part.values())
                case tuple():
                    pending += reversed(part)


@dataclass(frozen=True, eq=False, kw_only=True)
class StyledPart(Part):
    """The options of `styled(…)`, as keys."""

    style: Annotated[StyleOptions, Key(takes_style=True)] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class Definition(Part):
    """One entry of one section of a rule file."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return ()

    def local_names(self) -> set[str]:
        """The names that this gives to its own formulas."""
        return set(self.parameters)

    def evaluate(self, scope: Scope) -> Value:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class WithArguments(Definition):
    """A definition that is made anew for each call, such as the fighter `foe(monster)`."""

    definition: Definition
    arguments: tuple[str, ...]

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.arguments

    def local_names(self) -> set[str]:
        return {*self.arguments, *self.definition.local_names()}

    def evaluate(self, scope: Scope) -> Value:
        try:
            return self.definition.evaluate(scope)
        except DicebookError as error:
            # Among a hundred monsters, the line of the formula does not say which is at fault.
            records = (value for value in scope.locals.values() if isinstance(value, Record))
            names = [str(record.fields["name"]) for record in records if "name" in record.fields]
            error.problems = [naming(names, found) for found in error.problems]
            raise


def naming(names: Sequence[str], found: Problem) -> Problem:
    """The problem, with these names in its cause if they are not there yet."""
    quoted = " and ".join(f'"{name}"' for name in names)
    if quoted in found.cause:
        return found
    return found._replace(cause=f"for {quoted}, {found.cause}")
