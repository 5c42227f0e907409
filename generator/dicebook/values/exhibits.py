"""Values made to be looked at, other than plain tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from dicebook.values.ranges import Bands
from dicebook.values.records import Record
from dicebook.values.tables import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Chart(Record):
    """A table drawn: its rows run along the bottom, and each column is a series."""

    title: str
    data: Table
    bars: bool
    log: bool = False


class PickList(NamedTuple):
    title: str
    pick: int | None
    options: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Record):
    """A move, stat block, playbook or build. `odds` has one column for each of `bands`."""

    title: str
    subtitle: str = ""
    text: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    lists: tuple[PickList, ...] = ()
    bands: Bands | None = None
    odds: Table | None = None
    items: Table | None = None

    @property
    def tables(self) -> list[Table]:
        return [table for table in (self.odds, self.items) if table]


@dataclass(frozen=True, eq=False, kw_only=True)
class RandomTable(Table):
    """Ranges, results and chances. The last column is each row's chance."""

    bands: Bands


class Site(NamedTuple):
    """A place on a map, with the column and row that its author gave it, if any."""

    title: str
    encounters: tuple[str, ...]
    at: tuple[int, int] | None


class Link(NamedTuple):
    start: int
    end: int
    kind: str
    one_way: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Map(Record):
    """An adventure's places and links. `data` says the same in words."""

    title: str
    places: tuple[Site, ...]
    links: tuple[Link, ...]
    data: Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Term(Record):
    title: str
    text: str
    also: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Glossary(Record):
    terms: tuple[Term, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Listing(Record):
    """Definitions as their rule file has them."""

    text: str
