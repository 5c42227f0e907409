"""A comparison as text, as patch notes in Markdown, or as JSON."""

from __future__ import annotations

from typing import Any

from dicebook.changes.comparison import Comparison
from dicebook.render import data
from dicebook.render.renderer import Renderer
from dicebook.values.formats import fraction_text
from dicebook.values.shifts import Shift, shift_table

_LONGEST_RULE = 100


def report(comparison: Comparison, form: str, renderer: Renderer) -> str:
    if form == "json":
        return data.to_json(_as_data(comparison))
    return renderer.template(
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


def _shift(shift: Shift) -> dict[str, Any]:
    exact = getattr(shift.amount, "value", None)
    return {
        "row": shift.row,
        "column": shift.column,
        "old": shift.old and data.cell_data(shift.old),
        "new": shift.new and data.cell_data(shift.new),
        "shift": {"text": shift.text, "value": None if exact is None else fraction_text(exact)},
    }


def _as_data(comparison: Comparison) -> dict[str, Any]:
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
