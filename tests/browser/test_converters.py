"""What a reader types into a scale's converter, and what a switch keeps of it."""

import pytest
from playwright.sync_api import expect

from tests.browser.small_site import built_site

pytestmark = pytest.mark.slow

SCALES = """
rules: {least_load: 12.5 lb, sides: 6}
variants: {heavy: {least_load: 50 lb, sides: 8}}
scales:
  weight: {base: least_load, factor: 2, zero_at: -100}
  time: {base: 4 s, factor: 2}
calculators:
  pool:
    inputs: {dice: 1..4}
    results: {Most: most(dice d sides)}
"""
FILES = {
    "index.md": "# Home",
    "game/rules.yml": SCALES,
    "game/weight.md": '{{ show("switch(weight)") }}',
    "game/time.md": '{{ show("time") }}',
    "game/pool.md": '{{ show("switch(pool)") }}',
    "spiel/rules.yml": 'style: {decimal_mark: ",", thousands: "."}\n'
    "scales: {last: {base: 1.5 kg, factor: 2}}",
    "spiel/last.md": '{{ show("last") }}',
}
UNKNOWN = "Type a number, or a number and a unit from the list."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built_site(tmp_path_factory.mktemp("converters"), FILES)


@pytest.fixture
def opened(visit, site):
    return lambda name: visit((site / f"{name}.html").as_uri(), phone=True)


def box(page, label):
    return page.get_by_label(label, exact=label != "Unit").locator("visible=true")


def answer(page):
    return page.locator(".db-converter fieldset output:visible").inner_text()


@pytest.mark.parametrize(
    ("name", "points"),
    [
        (
            "game/weight",
            {
                "3 tons": "9",
                "3TONS": "9",
                "1,500 lbs.": "7",
                "100 kilos": "5",
                "1 1/2 ton": "8",
                "½ ton": "7",
                "7.04 trillion tons": "50",
                "1e3 lb": "7",
                "0 lb": "-100",
                "1e-40 lb": "-99",
            },
        ),
        ("game/time", {"1 hr": "10", "2 mins": "5", "1 day": "15"}),
        ("spiel/last", {"1,5 kg": "0", "1.500 kg": "10", "2.5 kg": "1"}),
    ],
)
def test_an_amount_is_read_as_people_type_it(opened, name, points):
    page, found = opened(name), {}
    for typed in points:
        box(page, "Amount").fill(typed)
        found[typed] = box(page, "Points").input_value()
    assert found == points


def test_what_cannot_be_read_gets_no_points(opened):
    page = opened("game/time")
    for typed in ("3 tons", "5 ms", "1 hour 30 min", "2 months", "hours", "1.2.3", "3 4"):
        box(page, "Amount").fill(typed)
        assert (typed, answer(page), box(page, "Points").input_value()) == (typed, UNKNOWN, "")


def test_a_picked_unit_replaces_a_typed_one(opened):
    page = opened("game/weight")
    box(page, "Amount").fill("3 tons")
    assert answer(page) == "9 = 3.2 tons"
    box(page, "Unit").select_option("lb")
    assert (box(page, "Amount").input_value(), answer(page)) == ("3", "-2 = 3.13 lb")


def test_at_the_scales_floor_there_is_nothing(opened):
    page = opened("game/weight")
    for points in ("-100", "-5000"):
        box(page, "Points").fill(points)
        assert answer(page) == f"{points} = 0 lb"


def test_a_switch_keeps_whichever_box_was_typed_in_last(opened):
    page = opened("game/weight")
    box(page, "Amount").fill("2 tons")
    box(page, "Amount").fill("3")
    page.get_by_label("Heavy").check()
    assert (box(page, "Amount").input_value(), answer(page)) == ("3", "7 = 3.2 tons")
    box(page, "Points").fill("9")
    page.get_by_label("Standard").check()
    assert (box(page, "Points").input_value(), answer(page)) == ("9", "9 = 3.2 tons")


def test_a_switch_keeps_a_calculators_picks(opened):
    page = opened("game/pool")
    box(page, "dice").select_option("3")
    page.get_by_label("Heavy").check()
    expect(page.locator(".db-figure:visible")).to_contain_text("24")
