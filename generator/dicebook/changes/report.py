"""What changed: as text for the designer, as errata in Markdown, or as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from dicebook.changes.books import RuleChange
from dicebook.changes.comparison import Comparison
from dicebook.changes.diffing.word_diff import WordDiff
from dicebook.changes.errata.erratum import Chapter, Erratum
from dicebook.changes.passages.passage import shortened
from dicebook.exhibits.checks import Failure
from dicebook.exhibits.comparison import Shift, shift_table
from dicebook.posts.corrections import Correction
from dicebook.render.json_format import JsonObject, cell_data, to_json
from dicebook.render.renderer import Renderer
from dicebook.values.figures import Figure
from dicebook.values.formats import fraction_text
from dicebook.values.style import PLAIN

_LONGEST_RULE = 100  # characters


def errata_variables(chapters: Sequence[Chapter], has_gaps: bool) -> dict[str, object]:
    """For `errata.md.j2`. It `has_gaps` if a mistake kept something from being computed."""
    return {
        "chapters": chapters,
        "has_gaps": has_gaps,
        "level": 2,
        "names_books": True,
        "address": lambda erratum: "",
        "word": PLAIN.word,
        "shift_table": shift_table,
    }


def report(
    comparison: Comparison,
    chapters: Sequence[Chapter],
    has_gaps: bool,
    form: str,
    renderer: Renderer,
) -> str:
    if form == "json":
        errata = [_erratum(chapter, each) for chapter in chapters for each in chapter.errata]
        return to_json({**_as_data(comparison), "errata": errata})
    return renderer.report(
        "changes",
        form,
        rules=list(map(_brief, comparison.rules)),
        moved=[(item, shift_table(item.listed, item.locale)) for item in comparison.moved],
        broken=[_broken_check(book, failure) for book, failure in comparison.broken],
        posts=_affected(comparison),
        typed=comparison.typed,
        corrections=comparison.corrections,
        untold=_untold(comparison, chapters),
        **errata_variables(chapters, has_gaps),
    )


def _untold(comparison: Comparison, chapters: Sequence[Chapter]) -> list[Chapter]:
    """The errata that a designer's lists of changed rules and moved figures do not cover."""
    told = {(rule.book, rule.name) for rule in comparison.rules}
    told |= {(item.book, item.expression) for item in comparison.moved}

    def is_untold(book: str, erratum: Erratum) -> bool:
        # Of an entry's field, only the number is a figure: "15 (mail)" is just 15.
        is_listed = (book, erratum.name) in told and erratum.subject != "entry"
        return not (is_listed or erratum.shifts or erratum.subject == "rules")

    kept = [chapter.keeping(partial(is_untold, chapter.book)) for chapter in chapters]
    return [chapter for chapter in kept if chapter.errata]


def _brief(rule: RuleChange) -> RuleChange:
    """Of a long definition, the parts that differ; or, if it is new or gone, its beginning."""
    old, new = rule.old, rule.new
    if old and new and max(len(old), len(new)) > _LONGEST_RULE:
        marking = WordDiff(old, new, context=2)
        old = "".join(span.text for span in marking.was)
        new = "".join(span.text for span in marking.now)
        return rule._replace(old=old, new=new)
    return rule._replace(
        old=old and shortened(old, _LONGEST_RULE), new=new and shortened(new, _LONGEST_RULE)
    )


def _erratum(chapter: Chapter, erratum: Erratum) -> JsonObject:
    return {
        "book": chapter.book,
        "subject": erratum.subject,
        "status": erratum.status,
        "title": erratum.title,
        "within": erratum.within,
        "name": erratum.name or None,
        "file": erratum.file or None,
        "summary": erratum.summary,
        "edits": [
            {"kind": kind, "place": list(place), "old": old or None, "new": new or None}
            for kind, place, old, new in erratum.edits
        ],
        "figures": list(map(_shift, erratum.shifts)),
    }


def _broken_check(book: str, failure: Failure) -> JsonObject:
    cause, _, place, _ = failure.problem
    assert place  # each is at its entry, or else at its check
    return {
        "book": book,
        "check": failure.check,
        "file": place.file,
        "line": place.line,
        "text": cause,
    }


def _correction(correction: Correction) -> JsonObject:
    return {key: value for key, value in correction._asdict().items() if key != "edit"}


def _affected(comparison: Comparison) -> list[str]:
    return sorted({post for item in comparison.moved for post in item.posts})


def _shift(shift: Shift) -> JsonObject:
    exact = shift.amount.value if isinstance(shift.amount, Figure) else None
    return {
        "row": shift.row,
        "column": shift.column,
        "old": cell_data(shift.old) if shift.old else None,
        "new": cell_data(shift.new) if shift.new else None,
        "shift": {"text": shift.text, "value": None if exact is None else fraction_text(exact)},
    }


def _as_data(comparison: Comparison) -> JsonObject:
    return {
        "rules": [rule._asdict() for rule in comparison.rules],
        "moved": [
            {
                "book": item.book,
                "expression": item.expression,
                "pages": item.pages,
                "posts": item.posts,
                "figures": list(map(_shift, item.shifts)),
            }
            for item in comparison.moved
        ],
        "checks": [_broken_check(book, failure) for book, failure in comparison.broken],
        "posts": _affected(comparison),
        "corrections": list(map(_correction, comparison.corrections)),
        "typed": [
            {
                "file": t.file,
                "line": t.line,
                "text": t.text,
                "expression": t.moved.expression,
                **_shift(t.shift),
            }
            for t in comparison.typed
        ],
    }
