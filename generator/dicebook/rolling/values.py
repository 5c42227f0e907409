"""Compiling what the evaluator has already worked out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Protocol, runtime_checkable

from dicebook.dice.bound.bound_pools import BoundPool
from dicebook.dice.distribution import Distribution
from dicebook.dice.pools import Pool
from dicebook.language.evaluation import Evaluation
from dicebook.language.interpreter.evaluator import evaluate, inline_of
from dicebook.language.library import Library
from dicebook.language.operations.branching import is_unrolled
from dicebook.language.operations.dice_pools import with_faces
from dicebook.language.operations.totals import distribution_of
from dicebook.language.parsing.parser import parse
from dicebook.language.scope import Scope
from dicebook.language.values import (
    BRANCHING,
    Exhibit,
    Mixture,
    PendingLet,
    Record,
    Roll,
    Value,
    is_outcome,
    is_rollable,
)
from dicebook.language.written_dice import quantities_in, with_d
from dicebook.problems import DicebookError, Source, problem
from dicebook.rolling import cases, naming
from dicebook.rolling import plan as p
from dicebook.rolling.compiled import (
    Compiled,
    Context,
    Kind,
    Known,
    NodeCompiler,
    NoDiceError,
    Picked,
    PoolShape,
    Rolled,
    speculating,
)
from dicebook.values.figures import Figure
from dicebook.values.formats import as_text
from dicebook.values.formatted import Formatted, escaped_value
from dicebook.values.labels import Label, as_title
from dicebook.values.style import Styled, StyleOptions
from dicebook.values.tables import Table

_NEGLIGIBLE = Fraction(1, 10**9)  # of an endless roll, which a draw from its odds leaves out


@runtime_checkable
class _MayBePlayed(Protocol):
    @property
    def is_played(self) -> bool:
        """Whether a text that names it rolls it, rather than printing its title."""


def is_played(value: Value) -> bool:
    """Whether this is an exhibit with its own way to be rolled, as a random table is."""
    return isinstance(value, Exhibit) and isinstance(value, _MayBePlayed) and value.is_played


def has_rolls(value: Value) -> bool:
    """Whether a text that holds this value has anything to roll."""
    if isinstance(value, Styled):
        return has_rolls(value.value)
    if isinstance(value, tuple):
        return any(map(has_rolls, value))
    if isinstance(value, Exhibit):
        return is_played(value)
    return value.certain is None if isinstance(value, Distribution) else is_unrolled(value)


def compiled(compiler: NodeCompiler, value: Value, scope: Scope) -> Compiled:
    """Compile a value. Dice become steps, and anything else is `Known` until a step is needed."""
    match value:
        case Pool() | Distribution() if dice := _by_notation(compiler, value, scope):
            return dice
        case Pool() | PendingLet(value=BoundPool()) if dice := _fixed_pool(compiler, value, scope):
            return dice
        case Mixture() if not any(isinstance(case, PendingLet) for case, _ in value.cases):
            options = [compiled(compiler, case, scope) for case, _ in value.cases]
            return _drawn([weight for _, weight in value.cases], options)
        case PendingLet() | Mixture() if _hides_a_list(value):
            raise NoDiceError  # it may fall in millions of ways, of which little is then asked
        case _ if isinstance(value, (Pool, Distribution, *BRANCHING)):
            # It may hold records or bands, which only something around it can read.
            with speculating():
                return from_odds(compiler, distribution_of(value, scope.budget), scope)
        case Styled(value=Pool() | Distribution() as roll, options=options):
            return _styled(compiler, compiled(compiler, roll, scope), options, scope)
    return Known(value)


def _fixed_pool(compiler: NodeCompiler, pool: Value, scope: Scope) -> Rolled | None:
    """A pool that can have only one total. As `Known`, that total would be taken for the pool."""
    with speculating():
        total = distribution_of(pool, scope.budget).certain
        if not isinstance(total, int):
            return None
        faces = distribution_of(with_faces(pool, tuple, scope.budget), scope.budget).certain
    if isinstance(faces, tuple) and all(type(face) is int for face in faces):
        steps = tuple(as_step(compiler, face, scope).at_least(Kind.NUMBER).step for face in faces)
        return Rolled(p.Join(steps), shape=PoolShape.POOL, odds=lambda: pool, size=len(steps))
    return as_step(compiler, total, scope)._replace(odds=lambda: pool)


def _hides_a_list(value: Value) -> bool:
    if isinstance(value, Mixture):
        return any(_hides_a_list(case) for case, _ in value.cases)
    return isinstance(value, PendingLet) and not isinstance(value.value, BoundPool)


def _by_notation(compiler: NodeCompiler, roll: Pool | Roll, scope: Scope) -> Rolled | None:
    """Compile a roll from its notation, if that gives the same roll with no rules in sight."""
    if not roll.notation or roll.notation in compiler.calling:
        return None
    plain = Scope(Evaluation(Library()))
    compiler.calling.append(roll.notation)
    try:
        node = parse(Source(roll.notation))
        written = evaluate(node, plain)
        if not isinstance(roll, Pool):
            written = distribution_of(written, plain.budget)
        if roll == written:
            return compiler.operand(node, Context(plain), Kind.LABEL)._replace(odds=lambda: roll)
    except (DicebookError, NoDiceError):
        pass
    finally:
        compiler.calling.pop()
    return None


def _styled(
    compiler: NodeCompiler, roll: Compiled, options: StyleOptions, scope: Scope
) -> Compiled:
    def styled(option: Compiled) -> Compiled:
        return Known(Styled(option.value, options)) if isinstance(option, Known) else option

    with suppress(NoDiceError):
        return cases.split(compiler, roll, scope).map(styled)
    return roll


def from_odds(compiler: NodeCompiler, roll: Roll, scope: Scope) -> Compiled:
    """Compile a roll to one weighted draw among its outcomes, which shows no dice."""
    if roll.certain is not None:
        return Known(roll.certain)
    if roll.omitted > _NEGLIGIBLE:
        hint = "cap its exploding dice with min(…), or give them a depth: d6!depth3"
        raise problem("too much of this roll is left open to draw from its odds", hint)
    results = [as_step(compiler, outcome, scope) for outcome in roll.outcomes]
    kind = max(result.kind for result in results)
    if kind is Kind.SHOWN:
        # Each is drawn as its text, where that tells them apart, so that a player can read it.
        texts = tuple(result.step for result in results if isinstance(result.step, p.Plain))
        options = tuple(map(Known, roll.outcomes))
        if len(set(texts)) == len(options):
            return Picked(p.Odds(roll.weights, texts), texts, options)
        return _drawn(roll.weights, options)
    steps = tuple(result.step for result in results)
    return Rolled(p.Odds(roll.weights, steps), kind, odds=lambda: roll)


def _drawn(weights: Sequence[int], options: Sequence[Compiled]) -> Picked:
    positions = tuple(range(len(options)))
    drawn = p.Odds(tuple(weights), positions, is_hidden=True)
    return Picked(drawn, positions, tuple(options))


def as_step(compiler: NodeCompiler, value: Value, scope: Scope) -> Rolled:
    """A known value as a step. Any rolls that it names are rolled."""

    def step_of(member: Value) -> p.Step:
        if isinstance(member, str) and not isinstance(member, Label):
            return pasted(compiler, member, scope)
        return compiler.shown(compiled(compiler, member, scope), Context(scope)).step

    if isinstance(value, Figure) and not value.bound and not value.is_chance:
        value = value.value
    match value:
        case int() if abs(value) <= p.LARGEST:
            return Rolled(value, odds=lambda: value)
        case Formatted():
            label = None if value.markdown == value else (str(value),)
            return Rolled(p.Text((value.markdown,), (), label), Kind.LABEL, odds=lambda: value)
        case str():
            return Rolled(str(value), Kind.LABEL, odds=lambda: value)
        case Record() if isinstance(name := value.fields.get("name"), str):
            return Rolled(p.Text((f"[{escaped_value(name)}]({p.BY_NAME})",)), Kind.SHOWN)
        case (Table(), *_):
            return _tables(value, [step_of(member) for member in value])
        case tuple() if any(isinstance(each, str) or not is_outcome(each) for each in value):
            return listed([step_of(member) for member in value], None, _has_phrases(value))
        case Record():
            return listed([step_of(part) for part in value.fields.values()], tuple(value.fields))
        case Exhibit(kind=kind) if is_rollable(value):
            roll = from_odds(compiler, value.roll(scope.budget), scope)
            rolled = compiler.rolled(roll, Context(scope))
            if kind == "fight":
                return naming.with_figure(rolled, f"{scope.locale.word('Winner')}: #")
            return rolled
    with speculating():
        return Rolled(as_text(inline_of(value, scope), scope.locale), Kind.SHOWN)


def pasted(compiler: NodeCompiler, text: str, scope: Scope) -> p.Step:
    """Compile text from a page or a sheet, whose dice have no braces: `3d6 coins`."""
    markdown = text.markdown if isinstance(text, Formatted) else escaped_value(text)
    no_rules = Context(Scope(Evaluation(Library())))
    shown: list[str | int] = []
    steps: list[p.Step] = []
    at = 0
    for dice in quantities_in(with_d(markdown, scope.dialect.die_letter)):
        try:
            step = compiler.operand(parse(Source(dice.expression)), no_rules).step
        except (NoDiceError, DicebookError):  # it gives no whole number, so it stays text
            continue
        shown += [markdown[at : dice.start], len(steps)]
        steps.append(step)
        at = dice.end
    if not steps:
        return as_step(compiler, text, scope).step
    return p.Text((*shown, markdown[at:]), tuple(steps), (str(text),))


def _tables(tables: Sequence[Value], steps: Sequence[p.Step]) -> Rolled:
    """A line for each table, after its title."""
    parts: list[str | int] = []
    for index, table in enumerate(tables):
        start = "\n" if index else ""
        if isinstance(table, Table) and table.title.strip():
            start += f"*{escaped_value(table.title.strip())}* "
        parts += [start, index]
    return Rolled(p.Text(tuple(parts), tuple(steps)), Kind.SHOWN)


def _has_phrases(members: Sequence[Value]) -> bool:
    return any(isinstance(x, Exhibit) or (isinstance(x, str) and " " in x) for x in members)


def listed(
    steps: Sequence[p.Step], names: Sequence[str] | None, has_phrases: bool = False
) -> Rolled:
    """A list or a record, in one line. Phrases may have commas of their own."""
    parts: list[str | int] = []
    for index in range(len(steps)):
        if index:
            parts.append(" · " if has_phrases else ", ")
        if names:
            parts.append(f"{escaped_value(as_title(names[index]))}: ")
        parts.append(index)
    return Rolled(p.Text(tuple(parts), tuple(steps)), Kind.SHOWN)
