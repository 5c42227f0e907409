"""A glossary entry."""

from __future__ import annotations

from typing import Any

from dicebook.kinds.schema import Kind, Words, label, prose
from dicebook.language.scope import Scope
from dicebook.problems import Source
from dicebook.values import Value
from dicebook.values.exhibits import Term


class TermKind(Kind):
    """A word and its meaning. `also` lists its other spellings."""

    title: Words | None = None
    text: Words
    also: list[Words] = []

    @classmethod
    def spelt_out(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, Source) else data

    def evaluate(self, scope: Scope) -> Value:
        title, text = label(self.title, scope, scope.subject), prose(self.text, scope)
        also = tuple(label(spelling, scope) for spelling in self.also)
        return Term(title=title, text=text, also=also, fields={"title": title})
