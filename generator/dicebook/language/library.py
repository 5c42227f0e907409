"""Books: the frozen definitions that names refer to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from textwrap import dedent
from typing import NamedTuple, Protocol

from dicebook.combat.results import FightCache
from dicebook.language.syntax import Node
from dicebook.problems import Source
from dicebook.values.look import Look
from dicebook.values.page_dialect import OUR_DIALECT, PageDialect
from dicebook.values.style import PLAIN, Locale


class Declaration(Protocol):
    """Anything that a rule file names: a rule, a table, a card, a fight.

    This is what can be asked of it with no scope. `scope.Evaluable` adds its value.
    """

    @property
    def parameters(self) -> tuple[str, ...]: ...

    def local_names(self) -> set[str]:
        """The names that it gives to its own formulas."""

    def formulas(self) -> Iterator[Node]:
        """Every expression and text in it."""


class Entry(NamedTuple):
    """A definition in its book: the section that it is in, and its name and text as typed."""

    section: str
    name: Source
    definition: Declaration
    typed: str

    def lines(self) -> list[str]:
        """The entry's own lines in its file: its name's, and those indented under it."""
        text = self.name.whole
        line_start = text.rfind("\n", 0, self.name.offset) + 1
        first, *others = text[line_start:].split("\n")
        indent = len(first) - len(first.lstrip())
        deeper = " " * (indent + 1)
        under = takewhile(lambda line: line.startswith(deeper) or not line.strip(), others)
        own_text = dedent("\n".join([first, *under]))
        return own_text.rstrip().split("\n")


@dataclass(frozen=True, eq=False, kw_only=True)
class Book:
    """One game's definitions. It is not whole if one of its files could not be read."""

    name: str
    folder: str
    title: str
    entries: Mapping[str, Entry]
    variants: Mapping[str, Mapping[str, Entry]]
    units: frozenset[str]
    locale: Locale
    look: Look
    dialect: PageDialect
    is_whole: bool
    names_die_letter: bool = False
    # No expression names a check, so one may have the name of the rule that it is about.
    checks: Mapping[str, Entry] = field(default_factory=dict)

    @property
    def identifier(self) -> str:
        """The book's name as an expression spells it."""
        return self.name.replace("-", "_").replace(" ", "_")

    def all_entries(self) -> Iterator[Entry]:
        """Its own entries, then those of its variants, and its checks."""
        for entries in (self.entries, *self.variants.values(), self.checks):
            yield from entries.values()


class SiteDefaults(NamedTuple):
    """What a site's language gives to a page outside the books, and to a book that names none."""

    locale: Locale = PLAIN
    dialect: PageDialect = OUR_DIALECT


NO_SITE = SiteDefaults()


class Library:
    """What an evaluation is given from outside: the books, and somewhere to keep fights' results.

    The books are asked for only once a name needs them, so that plain dice read no rule file.
    """

    def __init__(
        self,
        load: Callable[[], list[Book]] = list,
        fights: FightCache | None = None,
        site: SiteDefaults = NO_SITE,
    ) -> None:
        self.site = site
        self._load = load
        self.fights = fights or FightCache()

    @cached_property
    def site_locale(self) -> Locale:
        return PLAIN.on_site(self.site.locale)

    @cached_property
    def books(self) -> list[Book]:
        return self._load()

    def read(self) -> list[Book]:
        """The books, for a caller that wants their mistakes now rather than at the first name."""
        return self.books

    @property
    def is_loaded(self) -> bool:
        return "books" in vars(self)
