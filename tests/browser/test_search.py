import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.searching import search
from tests.support import dicebook_command

FIRST_PLACES = {
    "2d6": "dungeon-world/index.html#the-move-roll",
    "d6": "dungeon-world/damage.html",
    "7-9": "dungeon-world/index.html#the-move-roll",
    "7–9": "dungeon-world/index.html#the-move-roll",
    "10+": "dungeon-world/index.html#the-move-roll",
    "6-": "dungeon-world/index.html#the-move-roll",
    "+WIS": "dungeon-world/moves.html#perceive",
    "4x2": "dice-pool/odds.html",
    "4×2": "dice-pool/odds.html",
    "Dexterity": "united-worlds/attributes.html",
    "Strength": "united-worlds/attributes.html",
    "Will": "united-worlds/attributes.html",
    "3 tons": "united-worlds/scale.html",
    "min-mid-max": "dungeon-world/damage.html",
    "horde": "dice-pool/combat.html#hordes",
    "TN": "dice-pool/glossary.html#term-target-number",
    "exploding": "manual/dice.html#notation",
    "keep the best 2": "manual/dice.html#notation",
    "Swoosh": "dungeon-world/agent.html#swoosh",
    "barrow tick": "borderlands/barrow-tick.html#barrow-tick",
    "brine crab": "borderlands/bestiary/brine-crab.html",
}


def first_three(page, query):
    return [found.address for found in search(page, query)[:3]]


@pytest.mark.slow
def test_search_speaks_dice_from_a_file(visit):
    page = visit("index.html")
    found = {query: search(page, query)[0] for query in FIRST_PLACES}
    assert {query: first.place for query, first in found.items()} == FIRST_PLACES
    assert found["3 tons"].snippet.endswith("APs: 9 · Amount: 3.2 tons")


@pytest.mark.slow
def test_search_under_a_sub_path(visit, hosted, shipped):
    address = hosted(shipped)
    links = first_three(visit(f"{address}/site/dice-pool/odds.html"), "Swoosh")
    assert links[0].startswith(f"{address}/site/dungeon-world/agent.html")


@pytest.fixture
def own_site(project):
    project(
        "docs/pool/stats.md",
        '# Stats\n\nMight rolls (3d6+1), and hits on 7–9.\n\n{{ show("odds") }}',
    )


def test_a_designers_own_project_needs_no_set_up(visit, own_site, tmp_path):
    dicebook_command("build")
    page = visit((tmp_path / "site/index.html").as_uri())
    for query in ("Might", "d6", "7-9", "3d6"):
        assert "pool/stats.html" in first_three(page, query)[0]


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_rendered_folder_works_without_dicebook(visit, hosted, own_site, tmp_path, builder):
    dicebook_command("render", "out")
    subprocess.run([sys.executable, "-m", builder, "build"], cwd=tmp_path / "out", check=True)
    address = hosted(tmp_path / "out/site")
    page = visit(f"{address}/pool/stats.html")
    page.get_by_text("70.37%").click()
    expect(page.locator(".db-tools output")).to_contain_text("19/27")
    page.goto(f"{address}/index.html")
    page.locator("input[name=query], .md-search__button").first.click()
    page.wait_for_timeout(500)
    page.keyboard.type("Might", delay=40)
    expect(page.locator("a[href*='stats.html']:has(mark)").first).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text", "query"),
    [
        ("de", "Die Würfel fallen.", "Würfel"),
        ("ru", "Бросьте кости сейчас.", "кости"),
        ("ja", "戦闘でダイスを振ります。", "ダイス"),
        ("zh", "玩家在战斗中投掷骰子。", "骰子"),
    ],
)
def test_search_in_other_languages_from_a_file(visit, project, tmp_path, language, text, query):
    config = "site_name: G\nuse_directory_urls: false\nplugins: [search, dicebook]\n"
    project("mkdocs.yml", config + f"theme: {{name: material, font: false, language: {language}}}")
    project("docs/pool/words.md", f"# One\n\n{text}")
    dicebook_command("build")
    page = visit((tmp_path / "site/index.html").as_uri())
    page.locator(".md-search__input").fill(query)
    page.locator(".md-search__input").press("End")
    expect(
        page.locator(".md-search-result__item a[href*='pool/words.html']").first
    ).to_be_attached()
