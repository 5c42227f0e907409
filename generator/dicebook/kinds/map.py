"""A map: an adventure's places, and the links between them."""

from __future__ import annotations

from pydantic import Field

from dicebook.kinds.schema import Count, Formula, Kind, Model, Name, Switch, Words, label
from dicebook.language.evaluator import evaluate
from dicebook.language.scope import Scope, as_title
from dicebook.problems import Problem, Problems, suggest
from dicebook.values import Value
from dicebook.values.exhibits import Link, Map, Site
from dicebook.values.records import Record
from dicebook.values.tables import Table

_MOST_PLACES = 60


class Location(Model):
    """A place. `at` is its [column, row]; `values` are further fields for tables to read."""

    title: Words | None = None
    encounters: list[Words] = []
    at: tuple[Count, Count] | None = None
    values: dict[Name, Formula] = {}

    @classmethod
    def spelt_out(cls, data: Value) -> Value:
        return {} if data == "" else data


class Connection(Model):
    """A link. `kind` is physical (the default), social, or a word of your own."""

    start: Name = Field(alias="from")
    end: Name = Field(alias="to")
    kind: Words | None = None
    text: Words | None = None
    one_way: Switch = False


class MapKind(Kind):
    """Places with their encounters, and typed links. The first place is the way in."""

    title: Words | None = None
    places: dict[Name, Location] = Field(min_length=1, max_length=_MOST_PLACES)
    links: list[Connection] = []

    def check(self) -> None:
        Problems(
            Problem(f'there is no place called "{end}"', suggest(end, self.places), end.place())
            for link in self.links
            for end in (link.start, link.end)
            if end not in self.places
        ).raise_errors()

    def evaluate(self, scope: Scope) -> Value:
        names, word = list(self.places), scope.locale.word
        sites = [
            Site(
                label(place.title, scope, as_title(name)),
                tuple(label(encounter, scope) for encounter in place.encounters),
                place.at,
            )
            for name, place in self.places.items()
        ]
        links = [
            Link(
                names.index(link.start),
                names.index(link.end),
                label(link.kind, scope, word("physical")),
                link.one_way,
            )
            for link in self.links
        ]
        scope.library.warnings += self._unlinked(links)
        records = tuple(
            Record(
                fields={
                    "title": site.title,
                    "number": index + 1,
                    "encounters": site.encounters,
                    "links": sum(index in link[:2] for link in links),
                    **{name: evaluate(node, scope) for name, node in place.values.items()},
                }
            )
            for index, (site, place) in enumerate(zip(sites, self.places.values(), strict=True))
        )
        rows = [
            (
                f"{sites[link.start].title} {'→' if link.one_way else '↔'} {sites[link.end].title}",
                ": ".join(filter(None, (as_title(link.kind), label(typed.text, scope)))),
            )
            for link, typed in zip(links, self.links, strict=True)
        ]
        data = Table.of(("Places", "Link"), rows, scope.locale)
        return Map(
            title=label(self.title, scope, scope.subject),
            places=tuple(sites),
            links=tuple(links),
            data=data,
            fields={"places": records, "links": data},
        )

    def _unlinked(self, links: list[Link]) -> list[Problem]:
        reached = {link.end for link in links if link.start != link.end}
        reached |= {
            link.start
            for link in links
            if link.start != link.end and not (link.one_way and link.start)
        }
        return [
            Problem(f'nothing links to "{name}"', "add a link to it", name.place(), "warning")
            for index, name in enumerate(self.places)
            if index not in reached and len(self.places) > 1
        ]
