"""A computed value as passages. It is read from its blocks, so any kind of exhibit will do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from dicebook import files
from dicebook.changes.passages.passage import Passage, field
from dicebook.changes.passages.prose_passages import from_html
from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.exhibits.calculator.definition import Calculator
from dicebook.exhibits.calculator.printing import unabridged_tables
from dicebook.exhibits.collections.contents import DESCRIPTIONS
from dicebook.exhibits.collections.entries import EntryRecord
from dicebook.exhibits.collections.listing import description_of, entry_list
from dicebook.exhibits.glossary import GlossaryTerm
from dicebook.exhibits.lowering import blocks_of
from dicebook.language.values import Exhibit, Value, is_inline
from dicebook.pages.inline import rule_words
from dicebook.render import cells, prose
from dicebook.scales import Scale
from dicebook.values.blocks import (
    Bullets,
    Code,
    Definitions,
    Facts,
    Heading,
    Leaf,
    Picture,
    Prose,
    leaves,
)
from dicebook.values.style import Locale
from dicebook.values.tables import Cell, Table


def title_of(value: Value) -> str:
    return cells.plain(value.title) if isinstance(value, Exhibit | Table | Scale) else ""


def of_value(value: Value, locale: Locale) -> list[Passage]:
    """All that is shown of it, but its title."""
    word = locale.word
    if is_inline(value):
        return [field("", cells.plain(Cell(value, locale).text))]
    if listed := entry_list(value, locale):  # what each holds is its collection's to report
        return [Passage("row", (entry.name,)) for entry in listed.entries]
    match value:
        case Distribution() if statistics.is_numbers(value):
            # Every chance of a roll moves at once, and a player needs only these.
            ends = "–".join(Cell(end, locale).text for end in statistics.bounds(value))
            mean = Cell(statistics.mean(value), locale).text
            return [field(word("Range"), ends), field(word("Mean"), mean)]
        case GlossaryTerm():
            return of_prose(value.text)
        case EntryRecord():
            return of_entry(value)
        case Calculator():
            return [*of_prose(value.description), *_of_calculator(value)]
    return [each for block in leaves(blocks_of(value, locale)) for each in _of_block(block, locale)]


def of_entry(entry: EntryRecord) -> list[Passage]:
    texts = {name: entry.text(name) for name in entry.typed.fields if name not in DESCRIPTIONS}
    fields = [
        field(entry.collection.fields[name].heading, rule_words(text), markup=text)
        for name, text in texts.items()
        if text
    ]
    return [*fields, *of_prose(description_of(entry))]


def of_prose(text: str, place: tuple[str, ...] = ()) -> list[Passage]:
    return [replace(passage, place=place) for passage in from_html(prose.html(text))]


def _of_calculator(calculator: Calculator) -> list[Passage]:
    """Its example, if it has one. Other answers are not quoted, but count as its markup."""
    shown = (calculator.example,) if calculator.example else calculator.tables
    first, *others = [row for table in shown for row in _of_table(table, (table.title,))]
    results = (*calculator.results, *calculator.checks)
    answers = [table.texts() for result in results for table in unabridged_tables(result)]
    return [replace(first, markup=files.digest((), repr(answers))), *others]


def _of_block(block: Leaf, locale: Locale) -> Iterator[Passage]:
    match block:
        case Heading(subtitle=subtitle) if subtitle:
            yield field(locale.word("Subtitle"), cells.plain(subtitle))
        case Prose():
            yield from of_prose(block.text)
        case Code():
            yield from (Passage("sentence", (line.strip(),)) for line in block.text.splitlines())
        case Bullets():
            place = (cells.plain(block.title),) if block.title else ()
            pick = (f"({locale.word('pick')} {block.pick})",) if block.pick else ()
            if place or pick:
                yield Passage("heading", (" ".join((*place, *pick)),))
            for option in block.options:
                yield Passage("sentence", (" ".join(prose.plain(option).split()),), place)
        case Facts():
            yield from (field(label, cells.plain(text)) for label, text in block.stats)
            yield from (field(band, prose.plain(text)) for band, text in block.outcomes)
        case Definitions():
            yield from (field(term, prose.plain(meaning)) for term, meaning in block.entries)
        case Picture():
            yield from (field(name, ", ".join(notes) or "–") for name, notes in block.labels)
            yield from _of_table(block.data)
        case Table():
            yield from _of_table(block)


def _of_table(table: Table, place: tuple[str, ...] = ()) -> Iterator[Passage]:
    """A random table's chances are told with its rows, and any other's figures in a table."""
    columns = tuple(map(cells.plain, table.headings))
    yield from of_prose(table.description, place)
    yield Passage("columns", columns, place)
    for row in table.rows:
        texts = tuple(cells.plain(cell.text) for cell in (row.head, *row.cells))
        figures = (None, *(cell if cell.is_figure else None for cell in row.cells))
        is_results = table.role == "results"
        yield Passage("row", texts, place, columns=columns, figures=() if is_results else figures)
