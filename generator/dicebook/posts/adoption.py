"""`adopt`: finding pasted tables, checking them cell by cell, and marking them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from dicebook import files
from dicebook.files import TextFile
from dicebook.language.library import Book
from dicebook.language.scope import Scope
from dicebook.markdown import markers
from dicebook.markdown.code_regions import masked
from dicebook.markdown.tables import PastedTable, find_tables
from dicebook.posts import number_format
from dicebook.posts.discovery import scope_of
from dicebook.posts.matching import Candidate, TableMatch, best_match, candidates
from dicebook.posts.plans import Plan, encodable
from dicebook.posts.printed_figures import Verdict, parse_figure, typed_figures

_EXAMPLE_LABELS = 3  # rows and columns in the sketch of a rule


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
        # Code is masked to find tables, but a cell may hold code, so cells are read from the post.
        ends = {pasted.end for pasted in find_tables(prose)}
        found = [
            pasted
            for pasted in find_tables(post.text)
            if pasted.end in ends and len(pasted.rows) > 1
        ]
        if found and scope.book not in self._candidates:
            self._candidates[scope.book] = list(candidates(scope))
        words = masked(prose, [(pasted.start, pasted.end) for pasted in found])
        report: list[str] = []
        text, tables, wrong = post.text, 0, 0
        for pasted in reversed(found):  # from the end, so that markers move nothing still to come
            match = best_match(pasted, self._candidates[scope.book], scope)
            if match is None:
                report[:0] = _unmatched(post, pasted)
                continue
            report[:0] = [*_findings(post, pasted, match), *_typed_in_prose(post, words, match)]
            tables, wrong = tables + 1, wrong + len(match.with_verdict(Verdict.WRONG))
            if _can_mark(pasted, match):
                text = _marked(
                    text, pasted, encodable(number_format.expression(match, pasted), post), post
                )
        plan = Plan(post.path, post.data, post.encode(text)) if text != post.text else None
        return Adoption(report, tables, wrong, plan)


def _at(post: TextFile, offset: int) -> str:
    return f"{files.shown(post.path)}:{post.place(offset).line}"


def _can_mark(pasted: PastedTable, match: TableMatch) -> bool:
    return match.is_whole and all(len(row) <= len(pasted.rows[0]) for row in pasted.rows)


def _findings(post: TextFile, pasted: PastedTable, match: TableMatch) -> Iterator[str]:
    wrong, truncated = match.with_verdict(Verdict.WRONG), match.with_verdict(Verdict.TRUNCATED)
    here, verdict = _at(post, pasted.start), f"{len(wrong) or 'none'} wrong"
    yield f"{here}: this table is {match.expression}: {len(match.cells)} cells, {verdict}"
    for checked in wrong:
        style = number_format.style([cell for cell in match.cells if cell.column == checked.column])
        where = f"row {checked.row}, column {match.table.columns[checked.column]}"
        was, true = (
            checked.printed.text or "nothing",
            number_format.true_text(checked, style) or "0",
        )
        yield f"{_at(post, checked.printed.first)}: wrong: {where}: printed {was}, true {true}"
    if truncated:
        cells = "1 cell is" if len(truncated) == 1 else f"{len(truncated)} cells are"
        yield f"{here}: note: {cells} truncated rather than rounded; sync will round"
    if not _can_mark(pasted, match):
        labels = [*pasted.rows[0][1:], *(row[0] for row in pasted.rows[1:] if row)]
        places = zip(labels, match.columns + match.rows, strict=False)
        own = ", ".join(cell.text for cell, place in places if place is None) or "extra cells"
        yield (
            f"{here}: note: not marked, as sync would lose what the rule lacks ({own}); "
            "add that to the rule, or split the table"
        )


def _typed_in_prose(post: TextFile, words: str, match: TableMatch) -> Iterator[str]:
    """Figures from the table that the author has also typed, and that would go stale."""
    for typed in typed_figures(words):
        cells = [checked for checked in match.cells if checked.printed.text == typed[0]]
        if len(cells) == 1:
            labels = map(number_format.quoted, (cells[0].row, match.table.columns[cells[0].column]))
            marker = f"<!-- dicebook: cell({match.expression}, {', '.join(labels)}) -->"
            yield (
                f"{_at(post, typed.start())}: note: {typed[0]} is typed in the text too; "
                f"to keep it current, write {marker}{typed[0]}{markers.CLOSER}"
            )


def _unmatched(post: TextFile, pasted: PastedTable) -> list[str]:
    """A sketch of the rule, for a table of figures. A table of words is none of our business."""
    headings, *body = pasted.rows
    if not any(parse_figure(cell.text) for row in body for cell in row[1:]):
        return []
    labels = [row[0].text for row in body if row][:_EXAMPLE_LABELS]
    numbers = [re.search(r"-?\d+", label) for label in labels]
    return [
        f"{_at(post, pasted.start)}: this table matches no rule. Such a rule is written like this:",
        "    tables:",
        "      my_table:",
        "        rows:",
        f"          heading: {number_format.quoted(headings[0].text)}",
        "          each:",
        *(
            f"          - {{label: {number_format.quoted(label)}, n: {number[0] if number else n}}}"
            for n, (label, number) in enumerate(zip(labels, numbers, strict=True))
        ),
        "        columns:",
        *(
            f"          - {{label: {number_format.quoted(head.text)}, cell: chance(2d6 + n >= 7)}}"
            for head in headings[1 : 1 + _EXAMPLE_LABELS]
        ),
    ]


def _marked(text: str, pasted: PastedTable, expression: str, post: TextFile) -> str:
    table, opener = text[pasted.start : pasted.end], f"<!-- dicebook: {expression} -->"
    if pasted.is_html and markers.is_html(post.path):
        return text[: pasted.start] + opener + table + markers.closer(table) + text[pasted.end :]
    line_end = markers.line_end_at(text, pasted.start)
    margin = re.match(r"[ \t>]*", table)[0]  # type: ignore[index]
    # Without a leading pipe, up to three spaces pad the first heading rather than indent it.
    prefix = (
        margin if pasted.pipes[0] or len(margin) > 3 else margin.rstrip() + " " * (">" in margin)
    )
    blank = line_end + prefix.rstrip() + line_end
    content = blank + table + blank + prefix
    return (
        text[: pasted.start]
        + prefix
        + opener
        + content
        + markers.closer(content)
        + text[pasted.end :]
    )
