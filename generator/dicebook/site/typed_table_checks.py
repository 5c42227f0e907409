"""What `check` says of the random tables that an author typed on a book's pages.

None of it is an error, and no build says it: a book that had such tables built before they rolled.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from dicebook import files
from dicebook.files import TextFile
from dicebook.markdown import die_coverage, markers
from dicebook.markdown.code_regions import masked, regions
from dicebook.markdown.die_faces import closed_ends, roll_of
from dicebook.markdown.die_tables import DieTable
from dicebook.markdown.lines import Lines
from dicebook.markdown.named_dice import INSTRUCTION, is_off, named_in
from dicebook.markdown.tables import PastedTable
from dicebook.problems import Problem
from dicebook.site.typed_tables import tables_on

_JINJA = re.compile(r"\{[{%]")


def problems_in(page: TextFile) -> Iterator[Problem]:
    generated = [(block.start, block.end) for block in markers.blocks(page) if not block.frozen]
    page = page._replace(text=masked(page.text, generated))
    pasted, random = tables_on(page)
    yield from _idle_instructions(page, pasted, random)
    lines, file = Lines(page.text), files.shown(page.path)
    for table in die_coverage.joined(random):
        if _is_computed(page.text, table):
            continue
        if not table.die:
            yield _unnamed(page, table)
        elif not roll_of(table.die):
            hint = "name a die such as d6 or 2d10, on a line above it: <!-- roll: d6 -->"
            yield Problem(
                f"{table.die} cannot be rolled", hint, page.place(table.pasted.start), "warning"
            )
        else:
            for fault in die_coverage.faults(table, file, lines):
                yield fault._replace(severity="warning")


def _is_computed(text: str, table: DieTable) -> bool:
    """Whether the page's Jinja may give it more rows, or other ranges."""
    end = text.find("\n", table.pasted.end + 1)
    rows = [row.cells[0].text for row in table.pasted.rows if row.cells]
    return any(map(_JINJA.search, [*rows, text[table.pasted.end : max(end, table.pasted.end)]]))


def _unnamed(page: TextFile, table: DieTable) -> Problem:
    ends = closed_ends(table.ranges)
    die = f"d{max(ends)}" if min(ends) == 1 else "2d6"
    hint = f"put <!-- roll: {die} --> on the line above it, or else <!-- roll: off -->"
    cause = "this table names no die, so it has no Roll button"
    return Problem(cause, hint, page.place(table.pasted.start), "note")


def _idle_instructions(
    page: TextFile, pasted: list[PastedTable], random: list[DieTable]
) -> Iterator[Problem]:
    """A comment that was meant to make a table roll, and does not."""
    for start, end, _ in regions(page.text) if INSTRUCTION.search(page.text) else ():
        if not (match := INSTRUCTION.fullmatch(page.text, start, end)) or is_off(match["says"]):
            continue
        under = [
            t for t in pasted if t.start >= end and not page.text[end : t.start].strip(" \t\n>")
        ]
        if any(table.pasted in under and table.die for table in random):
            continue
        if not named_in(match["says"]):
            cause, hint = "this names no die", "write <!-- roll: d6 --> or <!-- roll: off -->"
        else:
            cause = "no table of numbered rows stands under this"
            hint = "put it just above a table that has a column such as 1, 2, 3-4"
        yield Problem(cause, hint, page.place(start, end - start), "warning")
