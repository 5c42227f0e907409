"""Entries as blocks: many make a table, and one makes a card."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dicebook.exhibits.collections import filters
from dicebook.exhibits.collections.contents import DESCRIPTIONS, NAME, PICTURES
from dicebook.exhibits.collections.entries import Collection, EntryRecord
from dicebook.exhibits.collections.texts import as_line, without_links
from dicebook.language.values import Value
from dicebook.values.blocks import Block, Box, Facts, Heading, Prose, Section
from dicebook.values.figures import NUMBERS
from dicebook.values.formatted import Formatted
from dicebook.values.style import Locale
from dicebook.values.tables import Cell, Row, Table
from dicebook.values.translated import translatable

# What the list's script says. A book's `words` may translate each.
_WORDS = translatable(
    ("Search", "Filters", "Any", "from", "to", "of", "Clear", "Show more", "Nothing matches")
)
_FEWEST_ALIKE = 3  # entries; two may well agree by chance


@dataclass(frozen=True, eq=False)
class EntryList:
    """Entries of one collection, as the template of its list on the site is given them."""

    entries: Sequence[EntryRecord]
    locale: Locale
    columns: tuple[str, ...]

    @cached_property
    def collection(self) -> Collection:
        """With this list's columns, as a template reads them from here."""
        return replace(self.entries[0].collection, columns=self.columns)

    @cached_property
    def table(self) -> Table:
        collection = self.collection
        rows = tuple(
            Row(Cell(entry.name), tuple(self._cell(entry, name) for name in self.columns))
            for entry in self.entries
        )
        heading, *columns = (collection.fields[n].heading for n in (NAME, *self.columns))
        return Table(
            description=collection.description, heading=heading, columns=tuple(columns), rows=rows
        )

    def for_the_site(self) -> EntryList:
        """Without the columns that have one value throughout, if each entry has a page for them."""
        collection, entries = self.collection, self.entries
        has_pages = collection.makes_pages or entries[0].typed.home.page
        if collection.has_chosen_columns or not has_pages or len(entries) < _FEWEST_ALIKE:
            return self
        varied = (name for name in self.columns if len({entry.text(name) for entry in entries}) > 1)
        return replace(self, columns=tuple(varied))

    def texts(self, entry: EntryRecord) -> list[str]:
        """An entry's cells, with their links to other entries."""
        return [Formatted(entry.text(name)) for name in self.columns]

    def is_numeric(self, name: str) -> bool:
        """Whether a column is bare numbers, which line up on the right."""
        return self.table.is_numeric(self.columns.index(name))

    def _cell(self, entry: EntryRecord, name: str) -> Cell:
        """The text as it was typed: 1/4 and "15 (leather armor)" say more than their numbers."""
        text, value = without_links(entry.text(name)), entry.fields.get(name)
        if isinstance(value, NUMBERS) and (cell := Cell(value, self.locale)).text == text:
            return cell
        return Cell(Formatted(text))

    def data(self) -> Mapping[str, object]:
        """All that the script needs to sort and filter, so that it never reads a number itself."""
        collection, entries = self.collection, self.entries
        columns = (NAME, *self.columns)
        offered = self.columns if collection.filters is None else collection.filters
        return {
            "name": collection.name,
            "words": {word: self.locale.word(word) for word in _WORDS},
            "columns": [{"field": n, "ranks": filters.ranks(entries, n)} for n in columns],
            "filters": [found for name in offered for found in filters.filters_on(entries, name)],
            "unseen": [filters.unseen_words(entry) for entry in entries],
            "linksBack": collection.makes_pages and not entries[0].typed.home.page,
        }


def entry_list(value: Value, locale: Locale) -> EntryList | None:
    """The value as a list of entries, if all its members are of one collection."""
    if not (isinstance(value, tuple) and value and isinstance(first := value[0], EntryRecord)):
        return None
    entries = [m for m in value if isinstance(m, EntryRecord) and m.collection is first.collection]
    return (
        EntryList(entries, locale, first.collection.columns) if len(entries) == len(value) else None
    )


def entry_blocks(value: Value, locale: Locale) -> list[Block]:
    """Nothing, unless the value is an entry or a list of them."""
    if isinstance(value, EntryRecord):
        stats = tuple((h, Formatted(without_links(text))) for h, text in stats_of(value).values())
        text = Prose(without_links(description_of(value)))
        return [Box([Heading(value.name), Facts(stats), text])]
    listed = entry_list(value, locale)
    return [Section("collection", "list", listed.for_the_site(), [listed.table])] if listed else []


def stats_of(entry: EntryRecord) -> dict[str, tuple[str, str]]:
    """The heading and the text of each field that an entry's card or page lists."""
    collection = entry.collection
    return {
        name: (collection.fields[name].heading, text)
        for name, typed in entry.typed.fields.items()
        if name not in (*collection.hidden, *PICTURES, *DESCRIPTIONS) and (text := as_line(typed))
    }


def description_of(entry: EntryRecord) -> str:
    texts = (entry.typed.fields.get(name, "") for name in DESCRIPTIONS)
    paragraphs = (text if isinstance(text, str) else as_line(text) for text in texts)
    return "\n\n".join(filter(None, paragraphs))
