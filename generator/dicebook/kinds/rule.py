"""A named number or formula."""

from __future__ import annotations

from dicebook import limits
from dicebook.kinds.schema import Formula, Kind
from dicebook.language.evaluator import evaluate
from dicebook.language.scope import Scope
from dicebook.values import Value


class Rule(Kind):
    formula: Formula
    arguments: tuple[str, ...] = ()

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.arguments

    def evaluate(self, scope: Scope) -> Value:
        limits.spend(self.formula.cost)
        return evaluate(self.formula, scope)
