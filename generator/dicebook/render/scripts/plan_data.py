"""A plan as the JSON that a page plays, with its Markdown made into safe HTML."""

from __future__ import annotations

import html
import re

from dicebook.render import escaping, prose
from dicebook.render.json_format import Json, JsonObject
from dicebook.rolling import plan as p

# Stands for a hole while its text is read as Markdown. It is a word, as a rolled value is.
_HOLE = "dbhole{}x"
_HOLES = re.compile(r"dbhole(\d+)x")
_LINK = re.compile(r'<a href="([^"]*)"[^>]*>(.*?)</a>|(\[\[[^\[\]<>\n]+\]\])', re.DOTALL)


class PlanWriter:
    """Only a host can turn a link into an address. So links are numbered, and listed in `links`.

    Each is listed as Markdown: `[link](page.md)`, or `[[Wolf]]` for a collection's entry.
    """

    def __init__(self) -> None:
        self.links: dict[str, int] = {}

    def plan(self, plan: p.Plan) -> JsonObject:
        data: JsonObject = {"fields": [self._field(field) for field in plan.fields]}
        if plan.values:
            data["values"] = [self._record(value._asdict()) for value in plan.values]
        if plan.tables:
            data["tables"] = self.tables(plan)
        if plan.choices:
            data["choices"] = self._record(plan.choices._asdict())
        if plan.needs_example:
            data["needs_example"] = True
        return data

    def tables(self, plan: p.Plan) -> Json:
        return self._data(plan.tables)

    def _field(self, field: p.PlanField) -> JsonObject:
        if field.part == "text" and isinstance(field.step, p.Text):
            data = self._record({**field._asdict(), "step": None})
            data["step"] = self._text(field.step, is_prose=True)
            return data
        return self._record({**field._asdict(), "part": field.part.removeprefix("stat")})

    def _data(self, part: object) -> Json:
        match part:
            case p.Text():
                return self._text(part)
            case p.Odds():
                return self._record({"op": "Odds", **vars(part), "weights": _scaled(part.weights)})
            case p.Operation():
                operands = {k: self._data(v) for k, v in vars(part).items() if v is not None}
                return {"op": type(part).__name__, **operands}
            case tuple():
                return [self._data(member) for member in part]
        assert part is None or isinstance(part, int | str)
        return part

    def _record(self, fields: dict[str, object]) -> JsonObject:
        """An object of the fields that are not empty."""
        given = {name: x for name, x in fields.items() if x is not False}
        return {name: self._data(x) for name, x in given.items() if x not in (None, (), "")}

    def _text(self, text: p.Text, is_prose: bool = False) -> JsonObject:
        shown, label = self._html(text.shown, is_prose), list(text.label or text.shown)
        data: JsonObject = {"op": "Text", "shown": shown}
        if text.holes:
            data["holes"] = self._data(text.holes)
        return data if label == shown else data | {"label": label}

    def _html(self, template: p.Template, is_prose: bool) -> list[Json]:
        """A template's Markdown as pieces of HTML, with the numbers of its holes between them."""
        markdown = "".join(_HOLE.format(x) if isinstance(x, int) else x for x in template)
        written = _LINK.sub(self._numbered, prose.html(markdown, inline=not is_prose))
        holes = [part for part in template if isinstance(part, int)]
        parts = [int(x) if at % 2 else x for at, x in enumerate(_HOLES.split(written))]
        if parts[1::2] != holes:  # one was in a link's address, or the author typed our word
            return [x if isinstance(x, int) else html.escape(prose.plain_line(x)) for x in template]
        return [part for part in parts if part != ""]

    def _numbered(self, link: re.Match[str]) -> str:
        """Add a link to `links`, and give the tag that refers to it by number."""
        address, words, in_brackets = link.groups()
        if _HOLES.search(address or in_brackets or ""):
            return words or in_brackets or ""
        if in_brackets:
            listed = escaping.markdown(html.unescape(in_brackets))
        elif address == p.BY_NAME:
            listed = escaping.markdown(f"[[{html.unescape(words)}]]")
        else:
            target = html.unescape(address).replace("(", "%28").replace(")", "%29")
            listed = f"[link]({target})"
        number = self.links.setdefault(listed, len(self.links))
        return f'<a data-link="{number}">{words or in_brackets or ""}</a>'


def _scaled(weights: tuple[int, ...]) -> tuple[int, ...]:
    """Small enough for a page's numbers. Only a roll with over 10^15 ways to fall is rounded."""
    total = sum(weights)
    if total <= p.LARGEST:
        return weights
    return tuple(weight * p.LARGEST // total for weight in weights)
