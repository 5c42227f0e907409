"""A comparison as text, as patch notes in Markdown, or as JSON."""

from __future__ import annotations

from dicebook.changes.comparison import Comparison
from dicebook.exhibits.comparison import Shift, shift_table
from dicebook.render.json_format import JsonObject, cell_data, to_json
from dicebook.render.renderer import Renderer
from dicebook.values.figures import Figure
from dicebook.values.formats import fraction_text

_LONGEST_RULE = 100


def report(comparison: Comparison, form: str, renderer: Renderer) -> str:
    if form == "json":
        return to_json(_as_data(comparison))
    return renderer.report(
        "changes",
        form,
        rules=[
            rule._replace(old=rule.old and _brief(rule.old), new=rule.new and _brief(rule.new))
            for rule in comparison.rules
        ],
        moved=[(item, shift_table(item.shifts, item.locale)) for item in comparison.moved],
        posts=_affected(comparison),
        typed=comparison.typed,
    )


def _brief(typed: str) -> str:
    return typed if len(typed) <= _LONGEST_RULE else typed[:_LONGEST_RULE] + "…"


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
        "posts": _affected(comparison),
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
