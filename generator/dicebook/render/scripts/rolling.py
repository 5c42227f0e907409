"""The markup that makes something on a page rollable. `roll-controls.js` looks for it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dicebook.exhibits.random_tables.result_table import RandomTable
from dicebook.language.evaluation import Evaluation
from dicebook.language.library import Library
from dicebook.language.parsing.parser import parse
from dicebook.language.scope import Scope
from dicebook.language.values import Exhibit, Value
from dicebook.problems import DicebookError, Source
from dicebook.render.json_format import Json, JsonObject
from dicebook.render.scripts.plan_data import PlanWriter
from dicebook.render.scripts.shared_tables import SharedTables
from dicebook.rolling import plan as p
from dicebook.rolling import plans
from dicebook.rolling.compile.branches import band_label
from dicebook.rolling.targets import test_of
from dicebook.values.ranges import Range, with_open_ends
from dicebook.values.style import PLAIN, Locale
from dicebook.values.tables import Table
from dicebook.values.translated import translatable

# Markdown finds code, escapes, links, cells, formulas and `{++edits++}` before inline HTML.
_MARKS = re.compile(r"""[\[<>'`\\|$]|\{(?!")""")
_BUTTONS = translatable(("Roll", "Reroll", "Copy result", "Copy link", "Copied", "Modifier"))
_REFUSALS = translatable(("This is too many dice.", "This number is too large."))
_WORDS = translatable((*_BUTTONS, *_REFUSALS, "yes", "no", "exact odds", "No such row", "Example"))


class RowCells(NamedTuple):
    """A row's ranges, and its cells by row and column: the ranges' own, and then the results."""

    ranges: tuple[Range, ...]
    cells: tuple[tuple[int, int], ...]


class PageRoll(NamedTuple):
    """One roll on a table that an author typed. If it `is_modified`, the reader adds a number."""

    die: str
    rows: Sequence[RowCells]
    title: str = ""
    is_modified: bool = False


@lru_cache(maxsize=1024)
def dice_tag(notation: str) -> str | None:
    """The tag that opens some dice in prose; None if they are no roll."""
    plan = plan_of_notation(notation)
    if plan is None:
        return None
    return f"<span class=\"db-dice\" data-plan='{_attribute(PlanWriter().plan(plan))}'>"


def table_roll_tag(plan: p.Plan) -> str:
    """The tag that opens some words in prose, which roll on a table."""
    return (
        f"<span class=\"db-dice db-table-roll\" data-plan='{_attribute(PlanWriter().plan(plan))}'>"
    )


def table_marker(rolls: Sequence[PageRoll], locale: Locale = PLAIN) -> str | None:
    """An empty element that gives the table around it a Roll button; None if a die is no roll."""
    fields = []
    for roll in rolls:
        plan = plan_of_notation(roll.die)
        if plan is None or plan.tables:
            return None
        dice = plan.fields[0].step
        total = p.Apply("+", (dice, p.CHOICE)) if roll.is_modified else dice
        fields.append(p.PlanField(roll.title, p.Lookup(total, _rows(roll))))
    data = PlanWriter().plan(p.Plan(tuple(fields)))
    data["cells"] = [[[list(cell) for cell in row.cells] for row in roll.rows] for roll in rolls]
    if any(roll.is_modified for roll in rolls):
        data["modifier"] = True
    return f"<span class=\"db-rolls\" data-plan='{_attribute(data | _words(locale))}'></span>"


def _rows(roll: PageRoll) -> tuple[p.LookupRow, ...]:
    """The rows of a typed table, and a last one for any total that they do not cover."""
    typed = [ranges for ranges, _ in roll.rows]
    taken = with_open_ends(typed) if roll.is_modified else typed
    rows = []
    for ranges, totals in zip(typed, taken, strict=True):
        test = test_of(tuple(totals))
        rows.append(p.LookupRow(test, band_label(ranges[0] if len(ranges) == 1 else ranges), ""))
    return (*rows, p.LookupRow(test_of(Range()), "", ""))


@lru_cache(maxsize=1024)
def plan_of_notation(notation: str) -> p.Plan | None:
    scope = Scope(Evaluation(Library()))
    try:
        with scope.evaluation.expression():
            return plans.plan_of(parse(Source(notation)), scope)
    except DicebookError:
        return None


class PagePlan(NamedTuple):
    data: JsonObject
    links: tuple[str, ...]


@lru_cache(maxsize=1)  # a template asks for the plan, and then for its links
def page_plan(
    subject: Table | Exhibit, locale: Locale, shared: SharedTables | None = None
) -> PagePlan | None:
    """The plan that rolls a table or a card, with its links; None if it cannot be rolled.

    With `shared`, a random table's rows and links go there, and not in its own plan.
    """
    if shared and isinstance(subject, RandomTable):
        return PagePlan(shared.plan_of(subject) | _words(locale), ())
    plan = subject.plan() if isinstance(subject, plans.Planned) else None
    if plan is None:
        return None
    writer = PlanWriter()
    return PagePlan(writer.plan(plan) | _words(locale), tuple(writer.links))


def inline_marker(value: Value, locale: Locale, shared: SharedTables | None = None) -> str:
    """A paragraph that rolls a table or a card which is inside a list, and so has no wrapper."""
    if not isinstance(value, Table | Exhibit) or not page_plan(value, locale, shared):
        return ""
    tag = f"<span class=\"db-generator\" hidden data-plan='{card_plan(value, locale, shared)}'>"
    return f"\n\n{tag}{plan_links(value, locale, shared)}</span>"


def shared_tables_marker(shared: SharedTables) -> str:
    """A hidden paragraph with the tables that a page's plans share, and their links."""
    attributes = 'class="db-shared-tables" hidden="" data-search-exclude="" markdown="1"'
    data = f"data-key=\"{shared.key}\" data-tables='{_attribute(shared.tables())}'"
    return f"<p {attributes} {data}>{_as_spans(shared.links)}</p>"


def card_plan(card: Table | Exhibit, locale: Locale, shared: SharedTables | None = None) -> str:
    page = page_plan(card, locale, shared)
    return _attribute(page and page.data)


def plan_links(subject: Table | Exhibit, locale: Locale, shared: SharedTables | None = None) -> str:
    """A plan's links in Markdown, where the host finds them and gives them their addresses."""
    page = page_plan(subject, locale, shared)
    return _as_spans(page.links) if page else ""


def _as_spans(links: Iterable[str]) -> str:
    return " ".join(f"<span>{link}</span>" for link in links)


def _words(locale: Locale) -> JsonObject:
    words = locale.words_for_script(_WORDS)
    return {"words": words} if words else {}


def _attribute(data: Json) -> str:
    """JSON for an attribute in single quotes."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    text = text.replace("&", "\\u0026")  # an entity in it might be decoded twice
    return _MARKS.sub(lambda mark: f"&#{ord(mark[0])};", text)
