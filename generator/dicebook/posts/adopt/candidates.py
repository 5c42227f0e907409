"""The tables that a pasted one might be: each of the rules', under each variant and likely pin."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from itertools import chain, combinations, islice, zip_longest
from typing import NamedTuple

from dicebook.exhibits.cards.card import Card
from dicebook.exhibits.programs.program import Program
from dicebook.exhibits.tables.table import TableDefinition
from dicebook.language import names, syntax
from dicebook.language.interpreter.evaluator import changed
from dicebook.language.library import Book, Entry
from dicebook.language.parsing.parser import parse
from dicebook.language.scope import Scope
from dicebook.language.top_level import run
from dicebook.problems import DicebookError, Source
from dicebook.values.tables import Cell, Row, Table

_SECTIONS = ("tables", "cards", "random_tables", "anydice")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_STEPS = (1, 2, 3, 4, 5, 10)  # how far from today's value a number is tried, each way
_MOST_PINS = 150  # for one table, which is computed again for each
_PLAIN_ROLL = re.compile(r"(\d*)d(\d+)")


class Assumption(IntEnum):
    """What had to be assumed. Of two matches that fit as well, the one that assumes less wins."""

    NONE = 0
    VARIANT = 1
    PIN = 2


class Candidate(NamedTuple):
    """A table of the rules that a pasted one might be. `changes` is what follows its `with`."""

    book: Book
    entry: Entry
    name: str
    is_transposed: bool = False
    changes: str = ""
    assumption: Assumption = Assumption.NONE

    @property
    def body(self) -> str:
        return f"transposed({self.name})" if self.is_transposed else self.name

    @property
    def expression(self) -> str:
        return self.pinned(self.body)

    def pinned(self, expression: str) -> str:
        return f"{expression} with {self.changes}" if self.changes else expression


class Catalogue:
    """The candidates that one scope sees. A table's cells are computed only if its labels match."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._tables: dict[str, Table | None] = {}
        self._pins: dict[str, list[Candidate]] = {}

    @cached_property
    def outlines(self) -> list[tuple[Candidate, Table]]:
        """Every table and its variants, each with its outline: a table that has the same labels."""
        found = []
        for candidate in self._plain():
            with _ignoring_bad_guess(candidate):
                if outline := self._outline(candidate):
                    transposed = candidate._replace(is_transposed=True)
                    found += [(candidate, outline), (transposed, _transposed(outline))]
        return found

    @cached_property
    def relabelled(self) -> list[tuple[Candidate, Table]]:
        """The pins that give a table other rows or columns, each with those labels."""
        found = []
        for plain, old in self.outlines:
            is_computed = isinstance(plain.entry.definition, TableDefinition)
            if plain.assumption or plain.is_transposed or not is_computed:
                continue
            for candidate in self.pins(plain):
                with _ignoring_bad_guess(candidate):
                    outline = self._outline(candidate)
                    if outline and outline.texts() != old.texts():
                        transposed = candidate._replace(is_transposed=True)
                        found += [(candidate, outline), (transposed, _transposed(outline))]
        return found

    def table(self, candidate: Candidate) -> Table | None:
        """A candidate, computed; None if a change that we only guessed at makes no sense of it."""
        expression = candidate.expression
        if expression not in self._tables:
            value = None
            with _ignoring_bad_guess(candidate):
                value = run(expression, self.scope).value
            self._tables[expression] = value if isinstance(value, Table) else None
        return self._tables[expression]

    def pins(self, candidate: Candidate) -> list[Candidate]:
        """The table with two variants at once, or with one of its numbers or dice changed."""
        if candidate.body not in self._pins:
            self._pins[candidate.body] = [
                candidate._replace(changes=changes, assumption=Assumption.PIN)
                for changes in islice(self._likely_changes(candidate), _MOST_PINS)
            ]
        return self._pins[candidate.body]

    def _plain(self) -> Iterator[Candidate]:
        """Each table as it stands, and under each variant that affects it."""
        books = self.scope.visible_books()
        for book in books:
            for name, entry in book.entries.items():
                if entry.section not in _SECTIONS:
                    continue
                is_shared = sum(name in other.entries for other in books) > 1
                spelt = f"{book.identifier}.{name}" if is_shared else name
                variants = _variants(book, entry)
                for table in self._tables_in(entry, spelt):
                    candidate = Candidate(book, entry, table)
                    yield candidate
                    for variant in variants:
                        yield candidate._replace(changes=variant, assumption=Assumption.VARIANT)

    def _tables_in(self, entry: Entry, name: str) -> Iterable[str]:
        """An expression for each table that an entry has."""
        if entry.section not in ("cards", "anydice"):
            return [name]
        value = run(name, self.scope).value
        if isinstance(value, Program):
            return value.table_expressions(name)
        return [f"{name}.odds"] if isinstance(value, Card) and value.odds else []

    def _outline(self, candidate: Candidate) -> Table | None:
        definition = candidate.entry.definition
        if not isinstance(definition, TableDefinition):
            return self.table(candidate)
        scope = self.scope.inside(candidate.book)
        with scope.evaluation.expression():
            node = parse(Source(candidate.expression))
            changes = node.changes if isinstance(node, syntax.With) else ()
            return definition.outline(changed(scope, changes))

    def _likely_changes(self, candidate: Candidate) -> Iterator[str]:
        used = _used_by(candidate.book, candidate.entry)
        if any(entry.section == "fights" for entry in used):  # each try could take many seconds
            return
        yield from map(", ".join, combinations(_variants(candidate.book, candidate.entry), 2))
        settings = [
            [f"{entry.name} = {value}" for value in _other_values(entry.typed)]
            for entry in used
            if entry.section == "rules" and not entry.definition.parameters
        ]
        # Each rule's likeliest values come first, in case there are more than can be tried.
        yield from filter(None, chain.from_iterable(zip_longest(*settings)))


def _ignoring_bad_guess(candidate: Candidate) -> AbstractContextManager[None]:
    """A mistake in the rules is a problem. One that our own guess brings about is not."""
    return suppress(DicebookError) if candidate.changes else nullcontext()


def _transposed(outline: Table) -> Table:
    rows = tuple(Row(Cell(label), ()) for label in outline.columns)
    return replace(outline, columns=tuple(row.label for row in outline.rows), rows=rows)


def _used_by(book: Book, entry: Entry) -> list[Entry]:
    """An entry, and the other definitions of its book that it may read."""
    others = (other for other in book.entries.values() if other is not entry)
    return [entry, *names.used_by(entry.definition.formulas(), others)]


def _variants(book: Book, entry: Entry) -> list[str]:
    """The variants that change something which the entry reads."""
    used = {entry.name for entry in _used_by(book, entry)}
    return [str(name) for name, rules in book.variants.items() if used & rules.keys()]


def _other_values(typed: str) -> list[str]:
    """What a rule that is a plain number or roll may once have been.

    >>> _other_values("2d6")[:4]
    ['2d4', '2d8', '2d10', '2d12']
    """
    if typed in ("true", "false"):
        return ["false" if typed == "true" else "true"]
    values = []
    if roll := _PLAIN_ROLL.fullmatch(typed):
        values = [f"{roll[1]}d{sides}" for sides in _USUAL_SIDES]
        values += [f"{count}d{roll[2]}" for count in ("", 2, 3, 4, 5)]
    elif re.fullmatch(r"-?\d{1,9}", typed):
        number = int(typed)
        near = [number + sign * step for step in _STEPS for sign in (1, -1)]
        sides = _USUAL_SIDES if number in _USUAL_SIDES else ()
        values = list(map(str, [*near[:4], *sides, *near[4:], number * 2, number // 2]))
    return [value for value in dict.fromkeys(values) if value != typed]
