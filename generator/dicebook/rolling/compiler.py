"""Compiling an expression to a plan, by partial evaluation.

Whatever needs no roll is evaluated now. A node that has a handler registered here becomes steps.
For any other, the compiler goes through the outcomes of a roll that it depends on, or else draws it
from its exact odds. So a node or a function that it has never met is still right.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Protocol, TypeAlias, TypeVar, assert_never, runtime_checkable

from dicebook import costs
from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.interpreter.evaluator import evaluate
from dicebook.language.operations.branching import is_unrolled
from dicebook.language.registry import Gives
from dicebook.language.values import Value
from dicebook.problems import DicebookError
from dicebook.rolling import cases, faces, values
from dicebook.rolling import plan as p
from dicebook.rolling.compiled import (
    Compiled,
    Context,
    Grouped,
    Kind,
    Known,
    NoDiceError,
    Picked,
    PoolShape,
    Rolled,
)
from dicebook.rolling.termination import require_an_end

NodeType = TypeVar("NodeType", bound=s.Node)
Handler: TypeAlias = Callable[["Compiler", NodeType, Context], Compiled]

# Filled as this package's modules are imported, and never changed afterwards.
_NODE_HANDLERS: dict[type[s.Node], Handler[s.Node]] = {}
_FUNCTION_HANDLERS: dict[str | Gives, Handler[s.Call]] = {}
# Rules and cases in one plan. Rules that each use the last twice would double it without end.
_MOST_INLINED = 5_000


def compiles(node_type: type[NodeType]) -> Callable[[Handler[NodeType]], Handler[NodeType]]:
    """Register the handler for a type of node."""

    def register(handler: Handler[NodeType]) -> Handler[NodeType]:
        _NODE_HANDLERS[node_type] = handler  # type: ignore[assignment]  # it gets only this type
        return handler

    return register


def compiles_function(*called: str | Gives) -> Callable[[Handler[s.Call]], Handler[s.Call]]:
    """Give built-in functions steps of their own, by their names or by what they give.

    It applies to calls with no options. Most functions need none: `cases` enumerates them.
    """

    def register(handler: Handler[s.Call]) -> Handler[s.Call]:
        _FUNCTION_HANDLERS.update(dict.fromkeys(called, handler))
        return handler

    return register


@runtime_checkable
class Playable(Protocol):
    """An exhibit that compiles itself to a step, if it says that it `is_played`."""

    def step(self, compiler: Compiler) -> Rolled: ...


class Compiler:
    """Makes one plan. On a `dry_run`, which only looks for mistakes, tables are left empty.

    A rule that calls itself is drawn from its odds, unless this `plays_recursion`. That is for a
    question, whose yes or no would say nothing of what was rolled.
    """

    def __init__(self, dry_run: bool = False, plays_recursion: bool = False) -> None:
        self.plays_recursion = plays_recursion
        self._dry_run = dry_run
        self.calling: list[Hashable] = []  # the rules being inlined, outermost first
        self._inlined = 0
        self._slots = count(p.CHOICE.slot + 1)
        self._tables: list[tuple[p.LookupRow, ...]] = []
        self._table_numbers: dict[Hashable, int] = {}
        self._values: dict[tuple[s.Node, Context], Value] = {}
        self._compiled: dict[tuple[s.Node, Context], Compiled | NoDiceError] = {}

    def plan(
        self,
        fields: Sequence[p.PlanField],
        shared: Sequence[p.Shared] = (),
        choices: p.Choices | None = None,
    ) -> p.Plan:
        require_an_end(self._tables)
        return p.Plan(tuple(fields), tuple(shared), tuple(self._tables), choices)

    def compile(self, node: s.Node, context: Context) -> Compiled:
        """Each node is compiled once, although its parent may try it in several ways."""
        key = node, context
        if key not in self._compiled:
            context.scope.budget.spend(costs.FIGURE)
            try:
                self._compiled[key] = s.placed(node, self._compile, node, context)
            except NoDiceError as refusal:
                self._compiled[key] = refusal
        compiled = self._compiled[key]
        if isinstance(compiled, NoDiceError):
            raise compiled
        return compiled

    def evaluated(self, node: s.Node, context: Context) -> Value:
        """The interpreter's value for a node, worked out once."""
        if (node, context) not in self._values:
            self._values[node, context] = evaluate(node, context.scope)
        return self._values[node, context]

    def _compile(self, node: s.Node, context: Context) -> Compiled:
        try:
            compiled = self._handler_for(node, context)(self, node, context)
        except NoDiceError:
            compiled = self._fall_back(node, context)
        if isinstance(compiled, Rolled) and not compiled.odds:
            return compiled._replace(odds=partial(cases.odds_of, node, context))
        return compiled

    def _handler_for(self, node: s.Node, context: Context) -> Handler[s.Node]:
        handler = _NODE_HANDLERS.get(type(node))
        if isinstance(node, s.Call):
            builtin = names.builtin_called(node, context.scope)
            if builtin:
                builtin.require(node)
                if node.options:
                    raise NoDiceError
                own = _FUNCTION_HANDLERS.get(builtin.name) or _FUNCTION_HANDLERS.get(builtin.gives)
                handler = own  # type: ignore[assignment]  # this node is a call
        if handler is None:
            raise NoDiceError
        return handler

    def _fall_back(self, node: s.Node, context: Context) -> Compiled:
        """With no handler: a case for each outcome of an operand or a local name, or the odds."""
        with suppress(NoDiceError):
            return cases.by_operand(self, node, context)
        pending_names = context.pending_names(node)
        if not pending_names:
            return values.compiled(self, self.evaluated(node, context), context.scope)
        return cases.by_name(self, node, context, pending_names)

    def rolled(self, compiled: Compiled, context: Context) -> Rolled:
        """Any compiled expression as one step."""
        match compiled:
            case Known(value) if values.is_played(value) and isinstance(value, Playable):
                return value.step(self)
            case Known():
                return values.as_step(self, compiled.value, context.scope)
            case Rolled():
                return compiled
            case Grouped():
                steps = [self.shown(member, context).step for member in compiled.members]
                return values.listed(steps, compiled.names)
            case Picked():
                return self._case_step(compiled, context)
            case _:
                assert_never(compiled)

    def _case_step(self, picked: Picked, context: Context) -> Rolled:
        options = [self.rolled(option, context) for option in picked.options]
        records = faces.records_of(options)
        if not records:
            options = [self.shown(option, context) for option in options]
        return Rolled(
            step=p.Case(picked.selector, picked.keys, tuple(option.step for option in options)),
            kind=max(option.kind for option in options),
            shape=max(option.shape for option in options),
            odds=partial(cases.any_of, options, context.scope),
            records=records,
        )

    def shown(self, compiled: Compiled, context: Context) -> Rolled:
        """`rolled`, with any symbols on the faces added up for a reader."""
        rolled = self.rolled(compiled, context)
        if not rolled.records:
            return rolled
        return faces.as_shown(rolled, self.slot(), context.scope.locale)

    def operand(
        self,
        node: s.Node,
        context: Context,
        kind: Kind = Kind.NUMBER,
        shape: PoolShape = PoolShape.SINGLE,
    ) -> Rolled:
        """An expression as a step that is no less usable than this kind and shape."""
        return self.shown(self.compile(node, context), context).at_least(kind, shape)

    def symbols(self, node: s.Node, context: Context) -> Rolled | None:
        """An expression as a pool whose faces are records, if it is one."""
        compiled = self.compile(node, context)
        if isinstance(compiled, Picked) and all(isinstance(x, Rolled) for x in compiled.leaves()):
            compiled = self.rolled(compiled, context)
        return compiled if isinstance(compiled, Rolled) and compiled.records else None

    def known(self, node: s.Node, context: Context) -> Value:
        """The value of an expression that needs no roll. Raises `NoDiceError` if it needs one."""
        compiled = self.compile(node, context)
        if not isinstance(compiled, Known):
            raise NoDiceError
        return compiled.value

    def require_a_roll(self, nodes: Sequence[s.Node], context: Context) -> None:
        """Raise `NoDiceError` if nothing here is rolled, so that the evaluator is used instead."""
        compiled = [self.compile(node, context) for node in nodes]
        if all(isinstance(each, Known) and not is_unrolled(each.value) for each in compiled):
            raise NoDiceError

    def slot(self) -> int:
        """The number of a new local variable."""
        return next(self._slots)

    def count_inlined(self, number: int = 1) -> None:
        """Count rules and cases towards the limit on a plan's size."""
        self._inlined += number
        if self._inlined > _MOST_INLINED:
            raise NoDiceError

    def table(self, key: Hashable, rows: Callable[[], Sequence[p.LookupRow]]) -> int:
        """A table's number in the plan. It has one before its rows do, as they may lead to it."""
        if self._dry_run:
            return 0
        if key not in self._table_numbers:
            number = self._table_numbers[key] = len(self._tables)
            self._tables.append(())
            calling = self.calling
            self.calling = []  # a rule that comes back by way of a table is no recursion
            try:
                self._tables[number] = tuple(rows())
            except (NoDiceError, DicebookError):
                del self._table_numbers[key]
                raise
            finally:
                self.calling = calling
        return self._table_numbers[key]
