"""A named number or formula."""

from __future__ import annotations

from dicebook import limits
from dicebook.kinds.schema import Formula, Kind
from dicebook.language.evaluator import evaluate
from dicebook.language.scope import Scope
from dicebook.problems import DicebookError
from dicebook.values import Value


class Rule(Kind):
    """With no formula, it stands in for a definition whose mistake has been reported."""

    formula: Formula | None = None
    arguments: tuple[str, ...] = ()

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.arguments

    def evaluate(self, scope: Scope) -> Value:
        if self.formula is None:
            raise DicebookError([])
        limits.spend(self.formula.cost)
        return evaluate(self.formula, scope)
