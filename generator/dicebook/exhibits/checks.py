"""An author's own checks: what must hold of one figure, or of every entry in a collection."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from dicebook import limits
from dicebook.dice.distribution import Distribution
from dicebook.exhibits.cards.card import CardDefinition
from dicebook.exhibits.collections.definition import Texts
from dicebook.exhibits.collections.entries import EntryRecord
from dicebook.exhibits.definitions import Definition, Formula, Key, Loops, Name, Part, Words, naming
from dicebook.exhibits.formulas import bind_formulas, label, value_of
from dicebook.language import expect
from dicebook.language import syntax as s
from dicebook.language.interpreter.evaluator import evaluate, inline_of
from dicebook.language.library import Book, Entry
from dicebook.language.operations.scalars import TESTS
from dicebook.language.scope import Scope
from dicebook.language.top_level import run
from dicebook.language.values import Exhibit, Value
from dicebook.problems import DicebookError, Problem, Problems, Source, problem, suggest
from dicebook.values.figures import bare
from dicebook.values.formats import as_text
from dicebook.values.quantities import size_of


class Failure(NamedTuple):
    """A `check` that fails for a `subject`, which is empty if it is of one figure."""

    check: str
    subject: str
    problem: Problem


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(Part):
    """Something `that` must be true, and what the author `says` when it is not."""

    short_form = "that"

    that: Formula
    says: Words | None = None

    def holds(self, scope: Scope) -> bool:
        return value_of(self.that, scope, _yes_or_no)


def _yes_or_no(value: Value) -> bool:
    """Any other number is refused, as a forgotten comparison would always pass."""
    if type(value) is int and value in (0, 1):
        return bool(value)
    if isinstance(value, Distribution):
        hint = "ask for a figure of it, as in chance(…) >= 70% or mean(…) <= 12"
        raise problem("a check cannot depend on how the dice fall", hint)
    raise expect.wrong_kind("a yes-or-no question", value, "compare it with something, as in == 5")


class _Case(NamedTuple):
    """One combination of a check's `for` values, and their `names`."""

    values: Mapping[str, Value]
    names: Sequence[str]

    @property
    def entry(self) -> EntryRecord | None:
        entries = (value for value in self.values.values() if isinstance(value, EntryRecord))
        return next(entries, None)


@dataclass(frozen=True, eq=False, kw_only=True)
class CheckDefinition(Definition, Condition):
    """Something `that` must be true: once, or `for` each member of a list, `except` those named."""

    loops: Loops = field(default_factory=dict)
    values: Mapping[Name, Formula] = field(default_factory=dict)
    excused: Annotated[Texts | None, Key("except")] = None

    def check(self) -> None:
        if self.excused and not self.loops:
            raise problem("except: names members of a list", "add for:, as in for: {foe: foes}")

    def local_names(self) -> set[str]:
        return {*self.loops, *self.values}

    def failures(self, name: Source, scope: Scope, problems: Problems) -> Iterator[Failure]:
        """Each case has a budget of its own, and one with a mistake does not stop the others."""
        with scope.evaluation.expression():
            cases = self._cases(scope)
        excuses = {_folded(excuse): excuse for excuse in self.excused or ()}
        needed: set[str] = set()
        for case in cases:
            inner = bind_formulas(self.values, scope.bind(case.values))
            own_excuses = excuses.keys() & set(map(_folded, case.names))
            found = None
            try:
                with scope.evaluation.expression():
                    if self.holds(inner):
                        continue
                    found = self._failure(name, case, inner)
            except DicebookError as error:
                if not own_excuses:  # an entry may be excused because it lacks the field
                    problems += (naming(case.names, each) for each in error.problems)
            needed |= own_excuses
            if found and not own_excuses:
                yield found
        names = [each for case in cases for each in case.names]
        problems += (_idle_excuse(excuses[key], names) for key in excuses if key not in needed)

    def _cases(self, scope: Scope) -> list[_Case]:
        """A later list may use an earlier name, as in `for: {foe: foes, attack: foe.attacks}`."""
        cases = [_Case({}, ())]
        for local, node in self.loops.items():
            longer: list[_Case] = []
            for values, names in cases:
                members = value_of(node, scope.bind(values), expect.items)
                s.placed(node, limits.ITEMS.check, len(longer) + len(members))
                for position, member in enumerate(members, 1):
                    name = _text_of(member, scope) or f"#{position}"
                    longer.append(_Case({**values, local: member}, (*names, name)))
            cases = longer
            if not cases:
                cause = "this list is empty, so the check passes without looking at anything"
                source, start, end = node.span
                scope.warn(Problem(cause, "", source.place(start, end), "note"))
        return cases

    def _failure(self, name: Source, case: _Case, scope: Scope) -> Failure:
        subject = " and ".join(f'"{each}"' for each in case.names)
        cause = f'{subject} fails the check "{name}"' if subject else f'the check "{name}" fails'
        if self.says:
            cause += f": {label(self.says, scope)}"
        hints = [_sides(self.that, scope)]
        if case.names:
            hints.append(f"if that is meant, name it under except:, in the check at {name.place()}")
        place = (case.entry.typed.name if case.entry else name).place()
        return Failure(name, subject, Problem(cause, "; ".join(filter(None, hints)), place))


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def _text_of(value: Value, scope: Scope) -> str:
    """A value in a few words, or nothing if it has none."""
    with suppress(DicebookError):
        return as_text(inline_of(value, scope), scope.locale)
    return ""


def _sides(condition: Formula, scope: Scope) -> str:
    """What each side of a comparison came to, unless it was typed as just that."""
    if not (isinstance(condition, s.Binary) and condition.sign in TESTS):
        return ""
    sides = [side for side in (condition.left, condition.right) if side.free_names()]
    texts = {side.typed: _text_of(evaluate(side, scope), scope) for side in sides}
    return ", and ".join(f"{typed} is {text}" for typed, text in texts.items() if text)


def _idle_excuse(excuse: Source, names: Sequence[str]) -> Problem:
    if _folded(excuse) in map(_folded, names):
        cause = f'"{excuse}" passes this check, and needs no excuse'
        return Problem(cause, "take it out of except:", excuse.place(), "note")
    cause = f'there is nothing called "{excuse}" to excuse'
    return Problem(cause, suggest(excuse, names), excuse.place(), "warning")


def failures_in(book: Book, scope: Scope, problems: Problems) -> list[Failure]:
    """A book's failed checks, and its cards that are over budget. Mistakes go to `problems`."""
    scope, found = scope.inside(book), list[Failure]()
    for entry in book.checks.values():
        if isinstance(entry.definition, CheckDefinition):
            with problems.collect():
                found += entry.definition.failures(entry.name, scope, problems)
    for entry in book.entries.values():
        if isinstance(entry.definition, CardDefinition) and entry.definition.budget:
            with problems.collect():
                found += _over_budget(entry, scope)
    return found


def _over_budget(entry: Entry, scope: Scope) -> list[Failure]:
    """It is only a note, since the card itself says so, and may be meant as a bad example."""
    card = run(entry.name, scope).value
    if not isinstance(card, Exhibit) or "left" not in card.fields:  # `with` has replaced it
        return []
    left = expect.amount(card.get("left"))
    if bare(size_of(left)) >= 0:
        return []
    over, budget = (_text_of(amount, scope) for amount in (-left, card.get("budget")))
    cause = f'"{card.title}" is {over} over its budget of {budget}'
    hint = "take something off it; if it is meant to be over, there is nothing to do"
    return [Failure("budget", entry.name, Problem(cause, hint, entry.name.place(), "note"))]
