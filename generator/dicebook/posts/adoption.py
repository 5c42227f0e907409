"""`adopt`: finding pasted tables, checking them cell by cell, and marking them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicebook import files
from dicebook.files import TextFile
from dicebook.language.scope import Book, Scope
from dicebook.posts import habits, markers, printed
from dicebook.posts.finding import scope_of
from dicebook.posts.grids import Grid, grids
from dicebook.posts.matching import Candidate, Match, best_match, candidates
from dicebook.posts.plans import Plan, writable
from dicebook.posts.printed import Verdict
from dicebook.posts.regions import blanked

_EXAMPLE_LABELS = 3


class Adoption(NamedTuple):
    """What there is to say about a post, and the post with its markers added."""

    report: list[str]
    tables: int
    wrong: int
    plan: Plan | None


class Adopter:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._candidates: dict[Book | None, list[Candidate]] = {}

    def adopt(self, post: TextFile) -> Adoption:
        prose = markers.prose(post)
        scope = scope_of(post.path, self.scope)
        # Code is blanked to find tables, but a cell may hold code, so cells are read from the post.
        ends = {grid.end for grid in grids(prose)}
        pasted = [grid for grid in grids(post.text) if grid.end in ends and len(grid.rows) > 1]
        if pasted and scope.book not in self._candidates:
            self._candidates[scope.book] = list(candidates(scope))
        words = blanked(prose, [(grid.start, grid.end) for grid in pasted])
        report: list[str] = []
        text, tables, wrong = post.text, 0, 0
        for grid in reversed(pasted):  # from the end, so that markers move nothing still to come
            match = best_match(grid, self._candidates[scope.book], scope)
            if match is None:
                report[:0] = _unmatched(post, grid)
                continue
            report[:0] = [*_findings(post, grid, match), *_typed_in_prose(post, words, match)]
            tables, wrong = tables + 1, wrong + len(match.with_verdict(Verdict.WRONG))
            if _can_mark(grid, match):
                text = _marked(text, grid, writable(habits.expression(match, grid), post), post)
        plan = Plan(post.path, post.data, post.encode(text)) if text != post.text else None
        return Adoption(report, tables, wrong, plan)


def _at(post: TextFile, offset: int) -> str:
    return f"{files.shown(post.path)}:{post.place(offset).line}"


def _can_mark(grid: Grid, match: Match) -> bool:
    return match.is_whole and all(len(row) <= len(grid.rows[0]) for row in grid.rows)


def _findings(post: TextFile, grid: Grid, match: Match) -> Iterator[str]:
    wrong, cut = match.with_verdict(Verdict.WRONG), match.with_verdict(Verdict.TRUNCATED)
    here, verdict = _at(post, grid.start), f"{len(wrong) or 'none'} wrong"
    yield f"{here}: this table is {match.expression}: {len(match.cells)} cells, {verdict}"
    for checked in wrong:
        style = habits.style([cell for cell in match.cells if cell.column == checked.column])
        where = f"row {checked.row}, column {match.table.columns[checked.column]}"
        was, true = checked.spot.text or "nothing", habits.true_text(checked, style) or "0"
        yield f"{_at(post, checked.spot.first)}: wrong: {where}: printed {was}, true {true}"
    if cut:
        cells = "1 cell is" if len(cut) == 1 else f"{len(cut)} cells are"
        yield f"{here}: note: {cells} truncated rather than rounded; sync will round"
    if not _can_mark(grid, match):
        labels = [*grid.rows[0][1:], *(row[0] for row in grid.rows[1:] if row)]
        places = zip(labels, match.columns + match.rows, strict=False)
        own = ", ".join(spot.text for spot, place in places if place is None) or "extra cells"
        yield (
            f"{here}: note: not marked, as sync would lose what the rule lacks ({own}); "
            "add that to the rule, or split the table"
        )


def _typed_in_prose(post: TextFile, words: str, match: Match) -> Iterator[str]:
    """Figures from the table that the author has also typed, and that would go stale."""
    for typed in printed.typed_figures(words):
        cells = [checked for checked in match.cells if checked.spot.text == typed[0]]
        if len(cells) == 1:
            labels = map(habits.quoted, (cells[0].row, match.table.columns[cells[0].column]))
            marker = f"<!-- dicebook: cell({match.expression}, {', '.join(labels)}) -->"
            yield (
                f"{_at(post, typed.start())}: note: {typed[0]} is typed in the text too; "
                f"to keep it current, write {marker}{typed[0]}{markers.CLOSER}"
            )


def _unmatched(post: TextFile, grid: Grid) -> list[str]:
    """A sketch of the rule, for a table of figures. A table of words is none of our business."""
    headings, *body = grid.rows
    if not any(printed.readings(spot.text) for row in body for spot in row[1:]):
        return []
    labels = [row[0].text for row in body if row][:_EXAMPLE_LABELS]
    numbers = [re.search(r"-?\d+", label) for label in labels]
    return [
        f"{_at(post, grid.start)}: this table matches no rule. Such a rule is written like this:",
        "    tables:",
        "      my_table:",
        "        rows:",
        f"          heading: {habits.quoted(headings[0].text)}",
        "          each:",
        *(
            f"          - {{label: {habits.quoted(label)}, n: {number[0] if number else n}}}"
            for n, (label, number) in enumerate(zip(labels, numbers, strict=True))
        ),
        "        columns:",
        *(
            f"          - {{label: {habits.quoted(spot.text)}, cell: chance(2d6 + n >= 7)}}"
            for spot in headings[1 : 1 + _EXAMPLE_LABELS]
        ),
    ]


def _marked(text: str, grid: Grid, expression: str, post: TextFile) -> str:
    table, opener = text[grid.start : grid.end], f"<!-- dicebook: {expression} -->"
    if grid.is_html and markers.is_html(post.path):
        return text[: grid.start] + opener + table + markers.closer(table) + text[grid.end :]
    line_end = markers.line_end_at(text, grid.start)
    margin = re.match(r"[ \t>]*", table)[0]  # type: ignore[index]
    # Without a leading pipe, up to three spaces pad the first heading rather than indent it.
    prefix = margin if grid.pipes[0] or len(margin) > 3 else margin.rstrip() + " " * (">" in margin)
    blank = line_end + prefix.rstrip() + line_end
    content = blank + table + blank + prefix
    return (
        text[: grid.start] + prefix + opener + content + markers.closer(content) + text[grid.end :]
    )
