import pytest

from dicebook import show
from tests.support import problem_in

SCALES = (
    "units: [gp]\nscales: {weight: {base: 12.5 lb, factor: 2}, cost: {base: 5 gp, factor: 1.5}}"
)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("weight(3)", "100 lb"),
        ("weight(-1)", "6.25 lb"),
        ("points(weight, 400 lb)", "5"),
        ("points(weight, 401 lb)", "6"),
        ("points(weight, 1 lb)", "-3"),
        ("points(weight, 100 kg)", "5"),
        ("points(weight, weight(300))", "300"),
        ("cost(2)", "11.2 gp"),
        ("mean(weight(d2))", "37.5 lb"),
    ],
)
def test_scale(book, expression, text):
    assert show(expression, book(SCALES)) == text


def test_a_scale_refuses_another_kind_of_amount(book):
    assert "measures weight" in problem_in("points(weight, 3 ft)", book(SCALES))


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("weight(-2)", "2 lb"),
        ("weight(-3)", "0 oz"),
        ("weight(-50)", "0 oz"),
        ("points(weight, 0 lb)", "-3"),
        ("points(weight, 1 oz)", "-2"),
    ],
)
def test_a_scale_with_a_floor(book, expression, text):
    assert show(expression, book("scales: {weight: {base: 8 lb, factor: 2, zero_at: -3}}")) == text
