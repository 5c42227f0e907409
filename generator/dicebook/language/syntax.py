"""The syntax tree of a parsed expression, with a class for each type of node."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple, TypeVar, TypeVarTuple

from dicebook import costs
from dicebook.dice.distribution import Distribution
from dicebook.problems import DicebookError, Source, problem
from dicebook.values.figures import Exact, Number
from dicebook.values.ranges import Range

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Span(NamedTuple):
    """Where a node was typed."""

    source: Source
    start: int
    end: int


@dataclass(eq=False, repr=False)
class Node:
    """Any expression. It never changes, so what is worked out from it is cached in `__dict__`."""

    span: Span

    @cached_property
    def typed(self) -> str:
        """The text that this was parsed from, on one line."""
        source, start, end = self.span
        return " ".join(source[start:end].split())

    @property
    def cost(self) -> int:
        """Roughly the steps that evaluating this takes, apart from its dice and calls."""
        return (self.__dict__.get("_size") or self._measure())[0]

    @property
    def height(self) -> int:
        """How many levels of nodes this has, itself included."""
        return (self.__dict__.get("_size") or self._measure())[1]

    def _measure(self) -> tuple[int, int]:
        """Its cost and height. It goes level by level, as a tree may be too deep to recurse."""
        level: list[Node] = [self]
        nodes = height = 0
        while level:
            nodes += len(level)
            height += 1
            level = [child for node in level for child in node.children()]
        size = costs.BRANCH + costs.NODE * nodes, height
        self.__dict__["_size"] = size
        return size

    def problem(self, cause: str, hint: str) -> DicebookError:
        source, start, end = self.span
        return problem(cause, hint, source.place(start, end))

    def children(self) -> Sequence[Node]:
        """The nodes among its fields. The commonest types list theirs outright, for speed."""
        found: list[Node] | None = self.__dict__.get("_children")
        if found is None:
            found = []
            _add_nodes([part for name, part in vars(self).items() if name != "span"], found)
            self.__dict__["_children"] = found
        return found

    def free_names(self) -> frozenset[str]:
        """The names that it mentions, apart from those that it binds itself."""
        found: frozenset[str] | None = self.__dict__.get("_free_names")
        if found is None:
            if isinstance(self, Binder):
                found = self.value.free_names() | self.inner_free_names()
            else:
                found = frozenset().union(*[part.free_names() for part in self.children()])
            self.__dict__["_free_names"] = found
        return found


class Binder(Node):
    """A node that gives `name` to its `value`, within each of its other children."""

    name: str
    value: Node

    def inner_parts(self) -> list[Node]:
        """The children in which the name is bound."""
        return [part for part in self.children() if part is not self.value]

    def inner_free_names(self) -> frozenset[str]:
        """The names that those children take from outside."""
        mentioned = [part.free_names() for part in self.inner_parts()]
        return frozenset().union(*mentioned) - {self.name}


def _add_nodes(parts: Iterable[object], found: list[Node]) -> None:
    for part in parts:
        if isinstance(part, Node):
            found.append(part)
        elif isinstance(part, tuple) and type(part) is not Span:
            _add_nodes(part, found)


@dataclass(eq=False, repr=False)
class Literal(Node):
    value: Number | str | Range | Distribution[int]

    def children(self) -> Sequence[Node]:
        return ()


@dataclass(eq=False, repr=False)
class Amount(Node):
    """A number with a unit: `3 lb`."""

    number: Exact
    unit: str


@dataclass(eq=False, repr=False)
class Text(Node):
    """A label or a description, with `{…}` in it."""

    parts: tuple[str | Node, ...]


@dataclass(eq=False, repr=False)
class Name(Node):
    name: str

    def children(self) -> Sequence[Node]:
        return ()

    def free_names(self) -> frozenset[str]:
        return frozenset((self.name,))


@dataclass(eq=False, repr=False)
class Field(Node):
    """`target.name`, where the target may be a book."""

    target: Node
    name: str


@dataclass(eq=False, repr=False)
class Index(Node):
    """`target[index]`, counted from 1."""

    target: Node
    index: Node


@dataclass(eq=False, repr=False)
class Call(Node):
    """`function(argument, option = value)`."""

    function: Node
    arguments: tuple[Node, ...]
    options: tuple[tuple[str, Node], ...]

    def children(self) -> Sequence[Node]:
        return self.function, *self.arguments, *[node for _, node in self.options]


@dataclass(eq=False, repr=False)
class Unary(Node):
    sign: str
    operand: Node


@dataclass(eq=False, repr=False)
class Binary(Node):
    sign: str
    left: Node
    right: Node

    def children(self) -> Sequence[Node]:
        return self.left, self.right


@dataclass(eq=False, repr=False)
class RangeOf(Node):
    """`low..high`. Either end may be left open."""

    low: Node | None
    high: Node | None


@dataclass(eq=False, repr=False)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node


@dataclass(eq=False, repr=False)
class Let(Binder):
    """`let name = value in body`. Several names are parsed as one `Let` inside another."""

    name: str
    value: Node
    body: Node


@dataclass(eq=False, repr=False)
class Given(Node):
    """`let … given … in …`. Its `body` is the `let`s, and innermost in them is a `Require`."""

    body: Node


@dataclass(eq=False, repr=False)
class Require(Node):
    """`body`, for the rolls that pass. The `Given` around it leaves out the others."""

    condition: Node
    body: Node


@dataclass(eq=False, repr=False)
class Repeat(Binder):
    """`repeat name = value while body`: the sum of rolls, up to the first that fails `body`."""

    name: str
    value: Node
    body: Node


class Change(NamedTuple):
    """`name = value`, or a variant's name alone. `book` is set if the name was qualified."""

    span: Span
    book: str
    name: str
    value: Node | None


@dataclass(eq=False, repr=False)
class With(Node):
    """`body with name = value, variant`."""

    body: Node
    changes: tuple[Change, ...]


@dataclass(eq=False, repr=False)
class ListOf(Node):
    items: tuple[Node, ...]


@dataclass(eq=False, repr=False)
class Each(Binder):
    """`[body for name in value if condition]`."""

    body: Node
    name: str
    value: Node
    condition: Node | None


@dataclass(eq=False, repr=False)
class Flatten(Node):
    """A list of lists as one list. That is what a second `for` makes of the first."""

    lists: Node


@dataclass(eq=False, repr=False)
class RecordOf(Node):
    fields: tuple[tuple[str, Node], ...]


@dataclass(eq=False, repr=False)
class BandsOf(Node):
    """`{..6: "miss", 7..: "hit"}`, as pairs of a key and a result."""

    entries: tuple[tuple[Node, Node], ...]


class Modifier(NamedTuple):
    """One step of dice notation, such as `ro<=2`: its kind, sign and number."""

    kind: str
    sign: str
    number: Node | None


@dataclass(eq=False, repr=False)
class Roll(Node):
    """`count` dice. `sides` is their number of sides, or a list of their faces."""

    count: Node | None
    sides: Node
    modifiers: tuple[Modifier, ...]


@dataclass(eq=False, repr=False)
class Together(Node):
    """`{2d6, 1d12}`, a pool of totals, or `{3d6+2d8}`, a pool of single dice."""

    items: tuple[Node, ...]
    modifiers: tuple[Modifier, ...]

    def terms(self) -> list[Node]:
        """The pools in `{3d6 + 2d8}`, whose + joins dice, and adds nothing up."""
        node = self.items[0]
        terms = []
        while isinstance(node, Binary) and node.sign == "+":
            terms.append(node.right)
            node = node.left
        return [node, *terms]


def descendants(node: Node) -> Iterator[Node]:
    """A node, and every node under it."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        pending += current.children()


def with_children(node: Node, change: Callable[[Node], Node]) -> Node:
    """A copy of a node, with each of its children changed."""

    def changed(part: object) -> object:
        if isinstance(part, Node):
            return change(part)
        if isinstance(part, Change) and part.value:
            return part._replace(value=change(part.value))
        if isinstance(part, Modifier) and part.number:
            return part._replace(number=change(part.number))
        return tuple(map(changed, part)) if type(part) is tuple else part

    parts = (changed(getattr(node, field.name)) for field in fields(node)[1:])
    return type(node)(node.span, *parts)


def placed(node: Node, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call a function, and blame `node` for its problems."""
    try:
        return function(*arguments)
    except DicebookError as error:
        error.locate(*node.span)
        raise
