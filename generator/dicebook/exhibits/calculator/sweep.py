"""Evaluating something under every combination of the inputs that it reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import NamedTuple, TypeVar

from dicebook import limits
from dicebook.combat.results import PostponedError
from dicebook.exhibits.calculator.inputs import (
    Input,
    Picks,
    combinations,
    count,
    in_words,
    scope_with_picks,
)
from dicebook.exhibits.definitions import Formula, Name
from dicebook.exhibits.formulas import bind_formulas
from dicebook.exhibits.rule import Rule
from dicebook.language import syntax as s
from dicebook.language.names import used_by
from dicebook.language.scope import Scope
from dicebook.problems import DicebookError

Found = TypeVar("Found")

# Any other kind of definition may use a rule in a text that is read later, such as a sheet's row.
_SAY_WHAT_THEY_USE = ("rules", "scales", "tables", "fighters", "fights", "anydice")


class Sweep(NamedTuple):
    """`values` name expressions, which may use the inputs."""

    inputs: tuple[Input, ...]
    values: Mapping[Name, Formula]
    scope: Scope

    def read_by(self, nodes: Iterable[Formula]) -> tuple[Input, ...]:
        """The inputs that some formulas name, and any that changes the rules under them."""
        formulas = list(nodes)
        names = names_in(formulas)
        for name, node in reversed(list(self.values.items())):  # each may use those before it
            if name in names:
                formulas.append(node)
                names |= names_in([node])
        changing = [each for each in self.inputs if each.kind != "local"]
        # Where there is room, every table has them all, as posts and programs have come to expect.
        if changing and self.is_large:
            changing = self._that_matter(changing, formulas)
        return tuple(each for each in self.inputs if each in changing or each.name in names)

    @property
    def is_large(self) -> bool:
        """Whether there are too many combinations for a result to read all the inputs."""
        return count(self.inputs) > limits.COMBINATIONS.most

    def _that_matter(self, changing: list[Input], formulas: list[Formula]) -> list[Input]:
        """Of the inputs that change rules, those whose rules the formulas may use."""
        choices = (choice.value for each in self.inputs for choice in each.choices)
        formulas = [*formulas, *(value for value in choices if isinstance(value, s.Node))]
        books = self.scope.library.books
        entries = (entry for book in books for entry in book.all_entries())
        used = used_by(formulas, (entry for entry in entries if entry.section != "checks"))
        if any(entry.section not in _SAY_WHAT_THEY_USE for entry in used):
            return changing
        names = {entry.name for entry in used}

        def rules_of(given: Input) -> set[str]:
            if given.kind == "rule":
                return {given.name}
            variants = (book.variants.get(c.key, ()) for book in books for c in given.choices)
            return {name for rules in variants for name in rules}

        return [each for each in changing if names & rules_of(each)]

    def scope_of(self, picks: Picks) -> Scope:
        return bind_formulas(self.values, scope_with_picks(picks, self.scope))

    def over(self, inputs: Sequence[Input], compute: Callable[[Scope], Found]) -> list[Found]:
        """Compute something for each combination of the inputs, each with a budget of its own."""
        _require_room(inputs)
        budget = self.scope.budget
        found, is_postponed = [], False
        with budget.figure():
            for picks in combinations(inputs):
                try:
                    with budget.figure():
                        found.append(compute(self.scope_of(picks)))
                except PostponedError:  # the other combinations' fights can be played meanwhile
                    is_postponed = True
                except DicebookError as error:
                    error.problems = [
                        each._replace(cause=f"{each.cause} ({in_words(picks)})") if picks else each
                        for each in error.problems
                    ]
                    raise
        if is_postponed:
            raise PostponedError
        return found


def _require_room(inputs: Sequence[Input]) -> None:
    if count(inputs) > limits.COMBINATIONS.most:
        error = limits.COMBINATIONS.passed()
        sizes = " × ".join(f"{len(each.choices):,} ({each.heading})" for each in inputs)
        error.problems = [
            each._replace(cause=f"{each.cause}: {sizes} is {count(inputs):,}")
            for each in error.problems
        ]
        raise error


def names_in(nodes: Iterable[Formula]) -> set[str]:
    parts = (part for node in nodes for part in s.descendants(node))
    return {part.name for part in parts if isinstance(part, s.Name)}


def inlined(node: Formula, scope: Scope, local: Set[str]) -> Formula | None:
    """A rule's formula under a `let` for each argument, unless it would read a `local` name."""
    called = node.function if isinstance(node, s.Call) else node
    given = node.arguments if isinstance(node, s.Call) else ()
    if not isinstance(called, s.Name) or called.name in local:
        return None
    book = scope.find(called.name)
    if not book or any(called.name in changes for changes in book.variants.values()):
        return None
    rule = scope.definition(book, called.name)
    if not isinstance(rule, Rule) or not rule.formula or len(rule.parameters) != len(given):
        return None
    passed = dict(zip(rule.parameters, given, strict=True))
    changed = {name for name, value in passed.items() if value.typed != name}
    rules_read = (names_in([rule.formula]) - set(passed)) & set(book.entries)
    if rules_read & local:
        return None
    if any(names_in([value]) & (changed - {name}) for name, value in passed.items()):
        return None
    body = rule.formula
    for name, value in reversed(passed.items()):
        body = s.Let(node.span, name, value, body)
    return body
