"""Functions that say how a value looks, or which part of it is shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from dicebook.dice.distribution import Distribution
from dicebook.dice.pools import Pool
from dicebook.dice.summary import outcome_table
from dicebook.language import branching, names
from dicebook.language.evaluator import evaluate, text_of
from dicebook.language.registry import ANY, builtin
from dicebook.language.scope import Scope
from dicebook.language.syntax import Call
from dicebook.problems import problem, suggest
from dicebook.values import Value
from dicebook.values.exhibits import Card, Glossary, Listing, Term
from dicebook.values.formats import as_text
from dicebook.values.ranges import Range
from dicebook.values.records import Record
from dicebook.values.shifts import shift_table, shifts
from dicebook.values.style import Locale, Style, Styled
from dicebook.values.tables import Table


def _table(value: Value) -> Table:
    if isinstance(value, Card) and value.tables:
        return value.tables[0]
    if not isinstance(value, Table):
        hint = "name a table; for a roll's table, write outcomes(2d6)"
        raise branching.wrong_kind("a table", value, hint)
    return value


def _positions(wanted: Value, labels: Sequence[str], keys: Sequence[Value]) -> list[int]:
    """Rows or columns picked by label, or by number: their key, or else their position."""
    if wanted is None:
        return list(range(len(labels)))
    numbers = keys if None not in keys else range(1, len(labels) + 1)
    found: list[int] = []
    for pick in wanted if isinstance(wanted, tuple) else (wanted,):
        if isinstance(pick, str):
            matches = [index for index, label in enumerate(labels) if label == pick]
        else:
            among = pick if isinstance(pick, Range) else (branching.number(pick),)
            matches = [index for index, number in enumerate(numbers) if number in among]
        if not matches:
            raise problem(f'the table has no "{pick}"', suggest(str(pick), labels))
        found += matches
    if not found:
        raise problem("this picks nothing from the table", "name at least one row or column")
    return list(dict.fromkeys(found))


@builtin("only(pool_odds, rows = 1..4)", options=("rows", "columns"))
def only(value: Value, rows: Value = None, columns: Value = None) -> Value:
    table = _table(value)
    labels, keys = [row.label for row in table.rows], [row.key for row in table.rows]
    return table.only(_positions(rows, labels, keys), _positions(columns, table.columns, [None]))


@builtin("styled(pool_odds, decimals = 1)", options=(*Style._fields, "columns", "heading"))
def styled(value: Value, columns: Value = None, heading: Value = None, **options: Value) -> Value:
    if isinstance(value, Table | Card) or columns is not None or heading is not None:
        table = _table(value)
        if heading is not None:
            table = replace(table, heading=as_text(heading, Locale()))
        return table.styled(options, _positions(columns, table.columns, [None]))
    if isinstance(value, Record) and not value.roll:
        raise branching.wrong_kind("a figure, a roll or a table", value, "style its table instead")
    Style().changed(options)
    if isinstance(value, Styled):
        return Styled(value.value, {**value.options, **options})
    return Styled(value if isinstance(value, Pool) else branching.operand(value), options)


@builtin('cell(pool_odds, "3d", "5")', 3)
def cell(value: Value, row: Value, column: Value) -> Value:
    return only(value, row, column).rows[0].cells[0].value


@builtin("transposed(pool_odds)")
def transposed(value: Value) -> Value:
    return _table(value).transposed()


def _tabled(value: Value, locale: Locale) -> Value:
    value = value if isinstance(value, Table) else branching.operand(value)
    return outcome_table(value, locale) if isinstance(value, Distribution) else value


@builtin("outcomes(2d6)", takes_syntax=True)
def outcomes(call: Call, scope: Scope) -> Value:
    return outcome_table(branching.roll_of(evaluate(call.arguments[0], scope)), scope.locale)


@builtin("text(damage)", takes_syntax=True)
def text(call: Call, scope: Scope) -> Value:
    return text_of(evaluate(call.arguments[0], scope), scope)


@builtin("compare(pool_odds, pool_odds with sides = 8)", 2, takes_syntax=True)
def compare(call: Call, scope: Scope) -> Value:
    """What moved between two versions of a value, largest shift first."""
    old, new = (_tabled(evaluate(argument, scope), scope.locale) for argument in call.arguments)
    return shift_table(shifts(old, new, scope.locale), scope.locale)


@builtin("glossary()", 0, ANY, takes_syntax=True)
def glossary(call: Call, scope: Scope) -> Value:
    """The named terms, or all of the book's, in alphabetical order."""
    terms = [evaluate(argument, scope) for argument in call.arguments] or [
        scope.call(book, name)
        for book in scope.visible_books()
        for name, entry in book.entries.items()
        if entry.section == "terms"
    ]
    for term in terms:
        if not isinstance(term, Term):
            raise branching.wrong_kind("a term", term, "name one from the terms: section")
    return Glossary(terms=tuple(sorted(terms, key=lambda term: term.title.casefold())))


@builtin("source(sides, pool_odds)", 1, ANY, takes_syntax=True)
def source(call: Call, scope: Scope) -> Value:
    """The named definitions as they are typed, each under its section."""
    sections: dict[str, list[str]] = {}
    for node in call.arguments:
        if not names.is_definition(node, scope):
            raise node.problem("source shows definitions", "give the name of a rule or a table")
        book, name = names.definition(node, scope)
        sections.setdefault(book.entries[name].section, []).extend(book.entries[name].lines())
    return Listing(text="\n".join("\n  ".join([f"{s}:", *lines]) for s, lines in sections.items()))
