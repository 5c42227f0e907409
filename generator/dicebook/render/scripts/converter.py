"""A scale as the data that `converter.js` reads."""

from __future__ import annotations

import math
import re

from dicebook.exhibits.lowering import ScaleTable
from dicebook.render.json_format import Json, JsonObject
from dicebook.values.figures import bare
from dicebook.values.formats import LARGE_NUMBERS, unit_word
from dicebook.values.quantities import UNITS, Amount, Quantity, Unit, size_of
from dicebook.values.style import Locale
from dicebook.values.tables import Cell
from dicebook.values.translated import original_of, translatable

_LARGEST = 10**300  # that a script's number can hold
_WORDS = translatable(
    (
        "Amount",
        "Unit",
        "That is off the scale.",
        "Type a whole number.",
        "Type an amount above 0.",
        "Type a number, or a number and a unit from the list.",
    )
)
# What readers type, beside the spellings that a rule file may have. The script drops a plural's s.
_ALSO_TYPED = {
    "kg": ("kilo",),
    "tonnes": ("metric ton",),
    "inches": ("in", '"'),
    "ft": ("'",),
    "mm": ("millimetre", "millimeter"),
    "cm": ("centimetre", "centimeter"),
    "km": ("kilometre", "kilometer"),
    "hours": ("hr",),
    "days": ("d",),
    "weeks": ("wk",),
    "years": ("yr", "y"),
    "cubic ft": ("cubic foot", "cubic feet", "cu ft"),
    "litres": ("l",),
    "cubic m": ("cubic metre", "cubic meter"),
}
# A printed amount's number, whatever its marks are, without any exponent.
_NUMBER = re.compile(r"\d(?:[\W_]?\d)*")


def converter_data(table: ScaleTable) -> JsonObject:
    """The scale itself, each step as it is printed, and the units that an amount may be in."""
    first, scale = table.rows[0].cells[0], table.scale
    unit, locale = _printed_unit(first), first.locale
    units: list[Json] = [_unit_data(each, locale) for each in _units_like(unit)]
    steps: list[Json] = [
        [points, row.cells[0].text, _printed_size(row.cells[0])]
        for points, row in zip(scale.shown, table.rows, strict=True)
    ]
    words = locale.words_for_script(_WORDS)
    for each in _units_like(unit):
        said = {name: unit_word(name, each, locale) for name in (each.one, each.many)}
        words |= {name: word for name, word in said.items() if word != name}
    large = {locale.word(name).lower(): 1000.0**n for n, name in enumerate(LARGE_NUMBERS, 2)}
    point, thousands = locale.style.decimal_mark, locale.style.thousands
    if thousands is None:
        thousands = "," if point == "." else "\u00a0"
    return {
        "title": table.title,
        "heading": table.heading,
        "pointsName": table.heading if original_of(table.heading) != "Points" else "",
        "base": _size(scale.base),
        "factor": _size(scale.factor),
        "steps": steps,
        "zeroAt": scale.zero_at,
        "units": units or [{"one": "", "many": "", "size": 1.0, "names": []}],  # a plain number's
        "largeNumbers": {"thousand": 1000.0, **large},
        "unit": unit.many if unit else "",
        "marks": {".": point, ",": thousands},
        "words": words,
    }


def _unit_data(unit: Unit, locale: Locale) -> JsonObject:
    spellings = [name.replace("_", " ") for name, each in UNITS.items() if each == unit]
    printed = [unit_word(name, unit, locale) for name in (unit.one, unit.many)]
    typed = [*spellings, *printed, *_ALSO_TYPED.get(unit.many, ())]
    names: list[Json] = [*dict.fromkeys(name.lower() for name in typed)]
    return {"one": unit.one, "many": unit.many, "size": float(unit.size), "names": names}


def _units_like(unit: Unit | None) -> list[Unit]:
    """The built-in units of the same dimension. A book's own unit has only itself."""
    if not unit:
        return []
    alike = dict.fromkeys(each for each in UNITS.values() if each.dimension == unit.dimension)
    return list(alike) or [unit]


def _size(amount: Amount) -> float:
    return float(min(bare(size_of(amount)), _LARGEST))


def _printed_unit(cell: Cell) -> Unit | None:
    if not isinstance(cell.value, Quantity):
        return None
    asked = UNITS.get(cell.locale.style.unit)
    is_like = asked and asked.dimension == cell.value.dimension
    return asked if is_like else cell.value.natural_unit(cell.locale.style.units)


def _printed_size(cell: Cell) -> float:
    """The size of a step's amount as it is printed, after rounding."""
    assert isinstance(cell.value, Amount)
    unit, number = _printed_unit(cell), _NUMBER.search(cell.text)
    digits = int(re.sub(r"\D", "", number[0])[:15]) if number else 0
    size, unit_size = _size(cell.value), float(unit.size) if unit else 1.0
    if not digits or not size:
        return size
    # The digits lack only their power of ten, which the exact amount gives.
    exponent = round(math.log10(size) - math.log10(unit_size * digits))
    return digits * 10.0**exponent * unit_size
