"""A random table's rows, from a CSV file as a spreadsheet saves it."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from fractions import Fraction
from pathlib import Path

from dicebook import files, limits
from dicebook.exhibits.random_table import ResultRow, Sheet
from dicebook.problems import DicebookError, Place, Problem, Problems, Source, located, problem
from dicebook.values.ranges import Range

_WEIGHT = re.compile(r"weights?|chances?|odds|frequency|share", re.IGNORECASE)
_HEADING = re.compile(rf"{_WEIGHT.pattern}|roll|range|from|\d*d[\d%]+", re.IGNORECASE)
_FROM, _TO = {"from", "min", "low"}, {"to", "max", "high"}
_NUMBER = re.compile(r"\d+(?:[.,]\d+)? ?%?")
_DATE = re.compile(r"\d+[-/. ]+[^\W\d]{3,9}\.?|[^\W\d]{3}[-/]\d+|\d+([-/.])\d+\1\d+.*|\d+/\d+")
_PROTECTED = re.compile(r"^(?:'|=\")|\"$|(?<=\d)[.,]0+$")


def load(name: Source, folder: Path) -> Sheet:
    """The rows of the file that a random table names, or else what is wrong with it."""
    try:
        with located(name):
            path = folder / name.replace("\\", "/")
            files.require_inside(path, folder)
            if not files.is_sheet(path) or not path.is_file():
                raise problem(f'there is no CSV file "{name}"', "put it in the book's folder")
            return _read(path)
    except DicebookError as error:
        return Sheet(problems=tuple(error.problems))


def _read(path: Path) -> Sheet:
    text = unicodedata.normalize("NFC", files.plain_text(files.read(path, limits.RULE_FILE)))
    name = files.shown(path)
    declared = re.match(r"\"?sep=(.)\"?\n", text)
    tries = [_rows(text, delimiter, name) for delimiter in (declared[1] if declared else ",;\t|")]
    rows = max(tries, key=lambda rows: sum(len(row) > 1 and any(map(_is_key, row)) for row in rows))
    rows = _without_empty_columns(rows[bool(declared) :])
    if not rows:
        raise problem("this file has no rows", "save the sheet as CSV again", Place(name))
    column = max(range(len(rows[0])), key=lambda index: sum(_is_key(row[index]) for row in rows))
    if len(rows[0]) == 1 or not any(_is_data(row, column) for row in rows):
        hint = "give one column ranges such as 1-4, or weights, and another the results"
        raise problem("this is not a random table", hint, rows[0][0].place())
    header, rows = _under_headings(rows, column)
    used = [column]
    if {header[column].lower()} <= _FROM and {h.lower() for h in header[column + 1 :][:1]} & _TO:
        used.append(column + 1)
    keys = [_key([row[index] for index in used]) for row in rows]
    weighted = bool(_WEIGHT.fullmatch(header[column]))
    _require_keys(keys, weighted)
    others = [index for index in range(len(header)) if index not in used]
    results = [tuple(str(row[index]) for index in others) for row in rows]
    Problems(
        Problem("this row has no result", "write one, such as Nothing", key.place())
        for key, texts in zip(keys, results, strict=True)
        if not any(texts)
    ).raise_errors()
    found = tuple(
        ResultRow(key, _weight(key) if weighted else None, texts)
        for key, texts in zip(keys, results, strict=True)
    )
    return Sheet(tuple(header[index] for index in others), found)


def _weight(typed: Source) -> Fraction:
    number = typed.rstrip("% ")
    if len(number) > 20 or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number):
        hint = "write thousands with no mark (1200), or fewer decimals (1.2)"
        raise problem(f'"{typed}" could be read in two ways', hint, typed.place())
    return Fraction(number.replace(",", "."))


def _under_headings(rows: list[list[Source]], column: int) -> tuple[list[str], list[list[Source]]]:
    """The headings, and every row under them: a row with a bad range is still a row."""
    first = next(index for index, row in enumerate(rows) if _is_data(row, column))
    above = [index for index in range(first) if sum(map(bool, rows[index])) > 1]
    if not above:
        return [""] * len(rows[0]), rows[first:]
    at = next((index for index in above if _HEADING.fullmatch(rows[index][column])), above[0])
    return [str(cell) for cell in rows[at]], [row for row in rows[at + 1 :] if row != rows[at]]


def _rows(text: str, delimiter: str, name: str) -> list[list[Source]]:
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 0
    try:
        for row in reader:
            cells = [Source(" ".join(cell.split()), name, text, starts[line]) for cell in row]
            if any(cells) and not cells[0].startswith("# "):
                rows.append(cells)
            line = reader.line_num
    except csv.Error as error:
        place = Place.at(name, text, starts[line])
        raise problem(f"this is not CSV: {error}", "look for a quote left open", place) from None
    return rows


def _without_empty_columns(rows: list[list[Source]]) -> list[list[Source]]:
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    limits.CELLS.check(len(rows) * len(used))
    return [[row[i] if i < len(row) else _like(row[0], "") for i in used] for row in rows]


def _like(cell: Source, text: str) -> Source:
    return Source(text, cell.file, cell.whole, cell.offset)


def _key(cells: list[Source]) -> Source:
    return _like(cells[0], "..".join(filter(None, (_PROTECTED.sub("", cell) for cell in cells))))


def _is_key(cell: Source) -> bool:
    return bool(Range.read(_PROTECTED.sub("", cell)) or _NUMBER.fullmatch(cell))


def _is_data(row: list[Source], column: int) -> bool:
    return _is_key(row[column]) or bool(_DATE.fullmatch(row[column]))


def _require_keys(keys: list[Source], weighted: bool) -> None:
    problems, wanted = Problems(), "weight" if weighted else "range"
    for key in keys:
        if _NUMBER.fullmatch(key) if weighted else Range.read(key):
            continue
        hint = "write a number" if weighted else "write a range such as 1-4, 10+ or 7"
        if _DATE.fullmatch(key):
            hint = "the spreadsheet made a range into a date: format it as text, and retype it"
        cause = f'"{key}" is not a {wanted}' if key else f"this row has no {wanted}"
        problems.append(Problem(cause, hint, key.place()))
    problems.raise_errors()
