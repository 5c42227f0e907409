"""Each real problem gives its exact figures, from our rule file and from icepool."""

import pytest

import dicebook
from tests.problems.catalogue import PROBLEMS
from tests.problems.problem import RULES


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_rule_file_gives_the_figures(name):
    problem = PROBLEMS[name]
    books = dicebook.load(problem.rule_file)
    assert {rule: dicebook.evaluate(rule, books) for rule in problem.figures} == problem.figures


@pytest.mark.parametrize("name", PROBLEMS)
def test_icepool_gives_the_figures(name):
    problem = PROBLEMS[name]
    assert problem.in_icepool() == list(problem.figures.values())


def test_every_rule_file_is_of_a_problem():
    assert {path.stem for path in RULES.glob("*.yml")} == set(PROBLEMS)
