import pytest

from dicebook import show
from dicebook.values.ranges import Range


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("65.625%", "65.62%"),
        ("96.875%", "96.88%"),
        ('styled(65.625%, rounding = "half up")', "65.63%"),
        ('styled(2.779%, rounding = "down")', "2.77%"),
        ("styled(0.4%, decimals = 0)", "<1%"),
        ("styled(99.96%, decimals = 1)", ">99.9%"),
        ('styled(1 / 3, form = "percent", decimal_mark = ",", percent_sign = " %")', "33,33 %"),
        ('styled(25%, form = "fraction")', "1/4"),
        ("styled(25%, out_of = 36)", "9/36"),
        ("styled(9.17%, pad = 2)", "09.17%"),
        ('styled(0%, zero = "-")', "-"),
        ('styled(1234567, thousands = ",", signed = true)', "+1,234,567"),
        ("1 / 375", "0.00267"),
        ("6^-30", "4.52e-24"),
        ("400 lb", "400 lb"),
        ("50 lb * 2^50", "28.1 trillion tons"),
        ("4 s * 2^10", "68.3 minutes"),
        ("5280 ft", "1 mile"),
        ("999999.9 miles", "1 million miles"),
        ("10 ft * 2^20", "1,986 miles"),
        ("1500 m", "1.5 km"),
        ('styled(400 lb, units = "metric")', "181 kg"),
        ('styled(3200 lb, unit = "lb")', "3,200 lb"),
        ("10 ft * 2^14 / 4 s", "27,927 mph"),
        ("1 ton / 500 lb", "4"),
    ],
)
def test_printed(expression, text):
    assert show(expression) == text


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("1--4", (1, 4)),
        ("01–20", (1, 20)),
        ("99–00", (99, 100)),
        ("00", (100, 100)),
        ("-8", (-8, -8)),
        ("−8–−5", (-8, -5)),
        ("-2-3", (-2, 3)),
        ("7 to 9", (7, 9)),
        ("10+", (10, float("inf"))),
        ("6-", (float("-inf"), 6)),
    ],
)
def test_range_as_typed(typed, ends):
    assert Range.read(typed) == Range(*ends)
