"""`let … given …`: only the rolls that pass, with their chances rescaled."""

from __future__ import annotations

from dicebook.budget import Budget
from dicebook.dice.distribution import Uncertainty
from dicebook.language.merging import merge
from dicebook.language.values import REJECTED, Mixture, Value
from dicebook.problems import problem


def passing(value: Value, budget: Budget) -> Value:
    """The cases of a value that were not rejected."""
    cases = value.cases if isinstance(value, Mixture) else ((value, 1),)
    passed = [(case, weight) for case, weight in cases if case is not REJECTED]
    if not passed:
        raise problem("no roll can pass this given", "ask for something that can happen")
    if not isinstance(value, Mixture) or len(passed) == len(cases):
        return value
    total = sum(weight for _, weight in passed)
    uncertainty = value.uncertainty and _rescaled(value.uncertainty, total / value.total)
    return merge(passed, total, budget, uncertainty)


def _rescaled(uncertainty: Uncertainty, share: float) -> Uncertainty:
    """Fewer trials passed, and both what is counted and what it is a share of may be in error."""
    return Uncertainty(2 * uncertainty.bound / share, uncertainty.samples * share, uncertainty.seed)
