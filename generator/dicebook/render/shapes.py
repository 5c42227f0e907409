"""Every value as one of the few shapes that have templates."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from dicebook.dice import statistics
from dicebook.dice.distribution import Distribution
from dicebook.dice.summary import outcome_table
from dicebook.language.scope import as_title
from dicebook.scales import Scale
from dicebook.values import Value
from dicebook.values.exhibits import Card, Chart, Glossary, Listing, Map, Term
from dicebook.values.formats import as_text
from dicebook.values.ranges import Bands
from dicebook.values.records import Record
from dicebook.values.style import Locale, Styled
from dicebook.values.tables import Table

_TEMPLATES = {
    Table: "table",
    Card: "card",
    Chart: "chart",
    Map: "map",
    Glossary: "glossary",
    Listing: "listing",
}
_LONG = (Distribution, Record, Scale, Bands)


class Shape(NamedTuple):
    """A template's name, and the value that it is given."""

    name: str
    value: Value


def is_inline(value: Value) -> bool:
    """Whether a value fits in a sentence."""
    if isinstance(value, Styled):
        return is_inline(value.value)
    return all(map(is_inline, value)) if isinstance(value, tuple) else not isinstance(value, _LONG)


def shapes(value: Value, locale: Locale, longest: int | None) -> list[Shape]:
    """The blocks that show a value which is not inline. A roll has at most `longest` rows."""
    if isinstance(value, Styled):
        return shapes(value.value, locale.changed(value.options), longest)
    if isinstance(value, Term):
        value = Glossary(terms=(value,))
    for kind, name in _TEMPLATES.items():
        if isinstance(value, kind):
            return [Shape(name, value)]
    if isinstance(value, Distribution):
        table = outcome_table(value, locale, longest)
        return [Shape("roll", replace(table, description=_summary(value, table, locale)))]
    if isinstance(value, Scale):
        return [Shape("scale", scale_table(value, locale))]
    if isinstance(value, tuple) and not all(type(item) is Record for item in value):
        return [shape for item in value for shape in shapes(item, locale, longest)]
    return [Shape("table", _as_table(value, locale))]


def scale_table(scale: Scale, locale: Locale) -> Table:
    rows = ((points, scale.amount(points)) for points in scale.shown)
    return replace(Table.of(("Points", "Amount"), rows, locale), title=scale.title)


def _as_table(value: Value, locale: Locale) -> Table:
    if isinstance(value, Bands):
        return Table.of(("Roll", "Result"), value.entries, locale)
    if isinstance(value, Record):
        rows = [(as_title(name), part) for name, part in value.fields.items()]
        return Table.of(("Field", "Value"), rows, locale)
    if isinstance(value, tuple):
        names = list(dict.fromkeys(name for record in value for name in record.fields)) or [""]
        cells = ([record.fields.get(name, "") for name in names] for record in value)
        return Table.of(list(map(as_title, names)), cells, locale)
    return Table.of(("Value",), [(value,)], locale)


def _summary(roll: Distribution, table: Table, locale: Locale) -> str:
    """Mean, spread and range, and whatever is not exact."""
    word, parts = locale.word, []
    numbers = Locale(locale.style._replace(form=None, zero=None, out_of=0, pad=0), locale.words)
    if statistics.is_numbers(roll):
        figures = {"Mean": statistics.mean(roll), "spread (SD)": statistics.sd(roll)}
        texts = [f"{word(name)} {as_text(figure, numbers)}" for name, figure in figures.items()]
        if not any(part.size == float("inf") for part, _ in roll.rest):
            least, most = (
                as_text(end, Locale(words=locale.words)) for end in statistics.bounds(roll)
            )
            texts += [f"{word('least')} {least}", f"{word('most')} {most}"]
        parts.append(", ".join(texts) + ".")
    if len(table.rows) < len(roll.outcomes):
        parts.append(word("Some rows hold several outcomes; CSV and JSON list them all."))
    if roll.rest:
        left_out = word("The roll can explode without end; the chance left out is")
        parts.append(f"{left_out} {float(roll.omitted):.1e}.")
    if roll.uncertainty and roll.uncertainty.bound:
        parts.append(f"{word('Solved without sampling, to within')} {roll.uncertainty.bound:.0e}.")
    elif roll.uncertainty:
        simulated = word("Simulated, with 95% intervals. Fights played:")
        parts.append(f"{simulated} {round(roll.uncertainty.samples):,}.")
    return " ".join(parts)
