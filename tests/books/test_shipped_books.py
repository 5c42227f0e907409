import re
import shutil
from fractions import Fraction
from itertools import product

import pytest

import dicebook
from dicebook import evaluate, show
from tests import published
from tests.support import ROOT, Html, cells, dicebook_command, slow


def tables_on(shipped_book, book, page):
    tables = Html((shipped_book(book) / "site" / book / page).read_text()).tables
    return [[[cell for cell in row if cell] for row in table[1:]] for table in tables]


def test_all_148_published_percentages_are_in_the_built_site(shipped_book):
    expected = [published.rows(published.POOL_ODDS), published.rows(published.SUCCESS_COUNTS)]
    assert sum(len(row) - 1 for table in expected for row in table) == 148
    assert all(table in tables_on(shipped_book, "dice-pool", "odds.html") for table in expected)


def test_the_seven_readings_are_in_the_built_site(shipped_book):
    dice, readings = tables_on(shipped_book, "dungeon-world", "damage.html")[:2]
    assert dice == [
        ["d4", "MIN"],
        ["d6", "MID"],
        ["d8", "MAX"],
        ["d10", "MIN+MID"],
        ["d12", "MIN+MAX"],
    ]
    assert readings == [
        ["MIN", "2.04", "1–6", "1.14"],
        ["MID", "3.50", "1–6", "1.37"],
        ["MAX", "4.96", "1–6", "1.14"],
        ["MIN+MID", "5.54", "2–12", "2.21"],
        ["MIN+MAX", "7.00", "2–12", "1.85"],
        ["MID+MAX", "8.46", "2–12", "2.21"],
        ["MIN+MID+MAX", "10.50", "3–18", "2.96"],
    ]


def test_eight_sided_pools_match_enumeration():
    rows = evaluate("pool_odds", dicebook.load(ROOT / "docs", settings={"sides": 8}))["rows"]
    for dice, row in enumerate(rows[:6]):
        rolls = list(product(range(1, 9), repeat=dice or 2))
        for (need, target), cell in zip(product((1, 2, 3), (4, 5, 6)), row[1:], strict=True):
            hits = [
                sum(d >= target for d in roll) if dice else min(roll) >= target for roll in rolls
            ]
            assert Fraction(cell["exact"]) == Fraction(sum(n >= need for n in hits), len(rolls))


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("distinct_patrons", "58800"),
        ("sum([level_cost(n) for n in 1..9])", "108"),
        ("throw_distance(50, 30)", "1,986 miles"),
        ("original_weight(50)", "28.1 trillion tons"),
        ("time(10)", "68.3 minutes"),
        ("velocity(20) / light_speed", "0.00267"),
        ('styled(chance(reaches(11)), form = "fraction")', "587997/1000000"),
        (
            "[chance(reaches(n)) for n in [3, 5, 9, 15, 24]]",
            "99.00%, 94.99%, 74.93%, 26.14%, 4.54%",
        ),
        ("[success_number(gap) for gap in [-9, -4, -1, 0, 3, 6, 10]]", "3, 4, 9, 11, 18, 28, 45"),
        ("shifts(0, 19)", "3"),
        ("[price(1, 7), price(5, 6), price(14, 3), price(27, 10)]", "4, 24, 96, 1300"),
        ("courier.left >= 0", "1"),
        ("[least(drain), mean(drain), most(drain), typical_hp]", "10, 19, 28, 50"),
        slow(
            "[rabbit_wins, rabbit_wins with retuned, safe_power, even_power]",
            "79.88%, 13.53%, 103, 156",
        ),
        slow("[rabbit_power with balanced, rabbit_wins with balanced]", "103, 4.72%"),
        slow(
            "[tuned.high, rabbit_wins with rabbit_power = 103, rabbit_wins with rabbit_power = 104]",
            "104, 4.72%, 5.03%",
        ),
        ("styled(mean(duel.length), decimals = 3)", "68.504"),
        (
            "let e = duel.estimate.rabbit in [e.base_per_second, e.average_per_second, e.largest_hit]",
            "21.5, 24.1875, 668.25",
        ),
        (
            "let e = duel.estimate.chroud in [e.base_per_turn, e.effective_per_turn, e.time_to_win]",
            "525, 319.2, 75.188",
        ),
        ("two_on_two.estimate.jane.effective_per_second", "30.4"),
    ],
)
def test_figure_from_the_games_sources(books, expression, text):
    assert show(expression, books) == text


def test_the_duel_to_ten_places(books):
    assert evaluate("rabbit_wins", books) == pytest.approx(0.798847302487, abs=1e-11)
    assert evaluate("rabbit_wins with retuned", books) == pytest.approx(0.135327601634, abs=1e-11)


def test_two_against_two(books):
    rows = evaluate("targeting with retuned", books)["rows"]
    assert [row[1]["approximate"] for row in rows] == pytest.approx(
        [0.044, 0.145, 0.14, 0.373], abs=0.004
    )
    assert [row[2]["approximate"] for row in rows] == pytest.approx(
        [0.172, 0.797, 0.328, 0.888], abs=0.004
    )


@pytest.mark.parametrize(
    ("name", "table", "misprints"),
    [
        ("ironsworn_odds", published.IRONSWORN, {}),
        ("fate_odds", published.FATE, {}),
        ("savage_odds", published.SAVAGE, {}),
        ("risk_odds", published.RISK, {}),
        ("ability_odds", published.ABILITY, {}),
        ("six_scores", published.SIX_SCORES, {"4.03%": "4.30%"}),
        ("world_odds", published.WORLD, {"2.77%": "2.78%"}),
        ("blades_odds", published.BLADES, {"46%": "45%"}),
    ],
    ids=lambda value: value if str(value).isidentifier() else "",
)
def test_the_cookbook_gives_the_published_tables(books, name, table, misprints):
    def figure(text):
        return text if text == "-" else Fraction(misprints.get(text, text).strip("%d"))

    ours, theirs = cells(name, books), published.rows(table)
    assert [[figure(c) for c in row[1:]] for row in ours] == [
        [figure(c) for c in row[1:]] for row in theirs
    ]


@pytest.mark.parametrize(
    ("name", "change", "page", "before", "after"),
    [
        (
            "dice-pool",
            ("sides: 6", "sides: 8"),
            "index.md",
            ["succeed 70.37%", "| 29.63%"],
            ["succeed 87.50%", "| 12.50%"],
        ),
        (
            "dungeon-world",
            ("weak_hit: 7", "weak_hit: 8"),
            "index.md",
            ["miss 41.67%", "7–9"],
            ["miss 58.33%", "8–9"],
        ),
        slow(
            "united-worlds",
            ("base: 10 ft", "base: 20 ft"),
            "index.md",
            ["**1,986 miles**"],
            ["**3,972 miles**"],
        ),
        slow(
            "borderlands",
            ("per_level: 10", "per_level: 5"),
            "adventures.md",
            ["or 30 enc", " 2.4 |"],
            ["or 15 enc", " 4.8 |"],
        ),
    ],
)
def test_prose_and_tables_follow_a_rule(
    shipped_book, project, tmp_path, name, change, page, before, after
):
    shutil.rmtree(tmp_path / "docs" / "pool")
    rules = shutil.copytree(ROOT / "docs" / name, tmp_path / "docs" / name) / "rules.yml"
    rules.write_text(rules.read_text().replace(*change))
    dicebook_command("render", "out")
    old, new = (
        path.joinpath(name, page).read_text()
        for path in (shipped_book(name) / "build", tmp_path / "out/docs")
    )
    assert all(text in old and text not in new for text in before)
    assert all(text in new for text in after)


def test_no_computed_percentage_is_typed_into_a_book():
    for page in ROOT.glob("docs/*/*.md"):
        if (page.parent / "rules.yml").exists():
            assert not re.search(r"\d\.\d\d%", page.read_text()), page
