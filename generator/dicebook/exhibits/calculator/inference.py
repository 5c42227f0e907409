"""Finding the roll that a calculator's results are about, such as `x` in `chance(x)`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicebook.exhibits.calculator.results import ResultDefinition
from dicebook.exhibits.calculator.rolls import CalculatorRoll
from dicebook.exhibits.calculator.sweep import Sweep, inlined
from dicebook.exhibits.definitions import Formula
from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.interpreter.evaluator import evaluate
from dicebook.language.operations.branching import is_unrolled
from dicebook.language.registry import Gives, result_of
from dicebook.language.scope import Scope
from dicebook.limits import LimitError
from dicebook.problems import DicebookError

_MOST_RULES = 5  # followed in a row, since a rule may call itself


class _FoundRoll(NamedTuple):
    node: Formula
    is_test: bool = False


def inferred_roll(results: Iterable[ResultDefinition], sweep: Sweep) -> CalculatorRoll | None:
    """The roll of the first result that has any dice."""
    local = {each.name for each in sweep.inputs if each.kind != "rule"} | set(sweep.values)
    finder = _RollFinder(sweep.scope, frozenset(local))
    for result in results:
        if result.bands:
            return CalculatorRoll(result.formula, sweep, banded=result, is_inferred=True)
        node, is_test = finder.subject(result.formula) or _FoundRoll(result.formula)
        if _has_dice(node, sweep):
            return CalculatorRoll(node, sweep, is_test, is_inferred=True)
    return None


class _RollFinder(NamedTuple):
    """`local` are the names that shadow rules here, and `depth` counts the rules inlined so far."""

    scope: Scope
    local: frozenset[str]
    depth: int = 0

    def subject(self, node: Formula) -> _FoundRoll | None:
        """The roll inside a statistic, such as `2d6` in `mean(2d6)`. None if it is no statistic."""
        match node:
            case s.With():
                return _within(node, self.subject(node.body))
            case s.Let():
                inner = self._replace(local=self.local | {node.name})
                return _within(node, inner.subject(node.body))
            case s.If():
                return self._of_branches(node)
            case s.Call(function=s.Name(name=name)) if names.is_builtin(name, self.scope):
                return self._of_function(name, node.arguments)
        if self.depth < _MOST_RULES and (body := inlined(node, self.scope, self.local)):
            return self._replace(depth=self.depth + 1).subject(body)
        return None

    def _of_function(self, name: str, arguments: Sequence[Formula]) -> _FoundRoll | None:
        gives = result_of(name)
        if gives is Gives.SAME_FIGURE:
            return self.subject(arguments[0])
        if gives not in (Gives.STATISTIC, Gives.ODDS) and name != "simulate":
            return None
        inner = self.subject(arguments[0])
        return _FoundRoll(inner.node if inner else arguments[0], name == "chance")

    def _of_branches(self, node: s.If) -> _FoundRoll | None:
        """A branch that is no statistic, such as "–", is shown as it is."""
        then, otherwise = self.subject(node.then), self.subject(node.otherwise)
        are_tests = {found.is_test for found in (then, otherwise) if found}
        if len(are_tests) != 1:
            return None
        both = replace(
            node,
            then=then.node if then else node.then,
            otherwise=otherwise.node if otherwise else node.otherwise,
        )
        return _FoundRoll(both, are_tests.pop())


def _within(node: s.With | s.Let, inner: _FoundRoll | None) -> _FoundRoll | None:
    return inner and inner._replace(node=replace(node, body=inner.node))


def _has_dice(node: Formula, sweep: Sweep) -> bool:
    """The first picks may be for no dice at all, so the middle and the last are tried too."""
    for share in (0, 0.5, 1):
        picks = {each: int(share * (len(each.choices) - 1)) for each in sweep.inputs}
        try:
            with sweep.scope.budget.figure():
                if is_unrolled(evaluate(node, sweep.scope_of(picks))):
                    return True
        except DicebookError as error:  # a roll that was simulated has too many dice for its odds
            return isinstance(error, LimitError)
    return False
