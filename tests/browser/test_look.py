"""A book's colours and its tables on a phone, in a small site with a colour of its own."""

from contextlib import chdir

import pytest
from playwright.sync_api import expect

from tests.browser.test_pages import AXE
from tests.support import dicebook_command, needs

CONFIG = """\
site_name: Test
use_directory_urls: false
extra_css: [mine.css]
theme:
  name: material
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: custom, toggle: {icon: material/sword, name: A}}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: custom, toggle: {icon: material/sword, name: B}}
plugins: [search, dicebook]
"""
RULES = """\
cover: {subtitle: Salvage, byline: For three and a d6}
tables:
  wide:
    rows: {for: {a: 1..60}}
    columns: [{for: {b: 1..20}, cell: a * b}]
  narrow:
    rows: {for: {dice: 1..40}}
    columns: [{label: Mean, cell: mean(dice d 6)}]
    shade: true
random_tables:
  loot: {roll: d100, rows: {01-40: "WORDS", 41-00: Gold}}
cards:
  move:
    for: {bonus: -1..2}
    stats: {Range: Near}
    roll: 2d6 + bonus
    bands: {10+: Hit, 7-9: Graze, 6-: Miss}
""".replace("WORDS", "A long tale of rope. " * 9)
TYPED = "| No. | " + " | ".join(f"Heading{n}" for n in range(9)) + " |\n" + "|---" * 10 + "|\n"
PAGE = '# Game\n\nA d6 [link](index.md).\n\n{{ show("move") }}\n\n{{ show("chart(d6, d8)") }}\n'
NIGHT = "--md-default-bg-color: #101020 !important; --md-default-fg-color: #eee !important"
ACCENTS = {"game": "", "yellow": "yellow", "black": "black", "red": "red", "white": "white"}
BOX = "element => element.getBoundingClientRect().toJSON()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("look")
    texts = {
        "mkdocs.yml": CONFIG,
        "docs/mine.css": ":root { --md-primary-fg-color: #006400; }",
        "docs/index.md": "# Home",
        "docs/game/night.md": f"{PAGE}\n<style>body {{ {NIGHT} }}</style>",
        "docs/game/typed.md": TYPED + ("| 01-40 " + "| some words " * 9 + "|\n") * 60,
    }
    for name in ("wide", "narrow", "loot"):
        texts[f"docs/game/{name}.md"] = f'{{{{ show("{name}") }}}}'
    for name, accent in ACCENTS.items():
        texts[f"docs/{name}/rules.yml"] = f"{RULES}accent: {accent}\n"
        texts[f"docs/{name}/index.md"] = PAGE + '\n{{ show("only(narrow, rows = 1..3)") }}'
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with chdir(folder):
        dicebook_command("build", "--strict")
    return folder / "site"


@pytest.fixture
def opened(visit, site):
    return lambda name, **options: visit((site / f"{name}.html").as_uri(), phone=True, **options)


def channels(locator, name):
    """A computed colour as red, green and blue, in whatever space the browser gives it."""
    return locator.first.evaluate(
        """(element, name) => {
            const canvas = new OffscreenCanvas(1, 1).getContext("2d");
            canvas.fillStyle = getComputedStyle(element)[name];
            canvas.fillRect(0, 0, 1, 1);
            return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
        }""",
        name,
    )


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("book", "strongest"), [("game", 1), ("red", 0)])
def test_everything_takes_the_books_accent_or_else_the_sites(opened, scheme, book, strongest):
    page = opened(f"{book}/index", color_scheme=scheme)
    for selector, name in (
        (".md-header", "backgroundColor"),
        (".db-cover", "backgroundColor"),
        (".db-roll", "backgroundColor"),
        (".db-card", "borderTopColor"),
        (".db-series-0", "color"),
    ):
        colour = channels(page.locator(selector), name)
        assert colour.pop(strongest) > max(colour) + 30, selector


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_any_accent_is_readable(opened, site, scheme):
    needs(AXE.exists(), "axe-core: npm install --prefix .cache/axe axe-core")
    page = opened("index", color_scheme=scheme)
    for book in list(ACCENTS)[1:]:
        page.goto((site / book / "index.html").as_uri())
        page.get_by_role("button", name="Roll").tap()
        page.locator(".db-shaded td").first.tap()
        page.evaluate("document.getAnimations().forEach(each => each.finish())")
        page.evaluate(AXE.read_text())
        run = "axe.run('article, .md-header', {runOnly: ['color-contrast'], preload: false})"
        found = page.evaluate(run)["violations"]
        assert [node["failureSummary"] for each in found for node in each["nodes"]] == [], book


@pytest.mark.slow
def test_headings_are_pale_on_an_authors_own_dark_paper(opened):
    red, green, blue = channels(opened("game/night").locator("h1"), "color")
    assert green > max(red, blue) > 100


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wide", "narrow", "typed"])
def test_headings_and_labels_stay_in_view_as_the_page_scrolls(opened, name):
    page = opened(f"game/{name}")
    frame = page.locator(".db-frame")
    frame.evaluate("frame => { frame.scrollTo(999, 999); scrollTo(0, 600) }")
    assert frame.evaluate("frame => frame.scrollTop") == 0
    page.wait_for_function(
        """() => {
            const box = (selector) => document.querySelector(selector).getBoundingClientRect();
            return Math.abs(box("thead th:last-child").top - box(".md-header").bottom) < 2;
        }"""
    )
    assert 0 <= page.locator("tbody tr > :first-child").last.evaluate(BOX)["left"] < 20


def test_a_tapped_label_leaves_the_columns_where_they_were(opened):
    page = opened("game/wide")
    page.locator(".db-frame").evaluate("frame => frame.scrollTo(200, 0)")
    page.get_by_role("rowheader", name="3", exact=True).tap()
    expect(page.locator(".db-lit")).to_have_count(21)
    assert page.locator(".db-frame").evaluate("frame => frame.scrollLeft") == 200


@pytest.mark.slow
def test_arrow_keys_never_hide_the_picked_cell(opened):
    page = opened("game/wide")
    page.locator("td").last.tap()
    is_on_top = """cell => {
        const { left, top, bottom } = cell.getBoundingClientRect();
        return [top + 3, bottom - 3].every((y) => document.elementFromPoint(left + 3, y) === cell);
    }"""
    for key in ["ArrowLeft"] * 12 + ["ArrowUp"] * 22 + ["ArrowDown"] * 22:
        page.keyboard.press(key)
        page.wait_for_function(f"({is_on_top})(document.activeElement)", timeout=5000)
    expect(page.locator("output")).to_have_text("60, 8: 480")
    expect(page.locator("output")).to_be_in_viewport()


def test_a_card_shows_the_row_that_roll_uses_and_lights_only_results(opened):
    card = opened("game/index").locator(".db-card")
    expect(card.locator(".db-chosen th")).to_have_text("+0")
    card.get_by_role("rowheader", name="+2").tap()
    expect(card.locator(".db-chosen th")).to_have_text("+2")
    expect(card.locator("option:checked")).to_have_text("+2")
    card.locator("td").first.tap()
    expect(card.locator(".db-lit")).to_have_count(0)
    card.locator("select").select_option(label="+1")
    card.get_by_role("button", name="Roll").tap()
    expect(card.locator(".db-chosen td.db-lit")).to_have_count(1)
    expect(card.locator(".db-chosen th")).to_have_text("+1")


@pytest.mark.slow
def test_buttons_fit_a_finger_and_an_authors_tools_are_folded_away(opened):
    card = opened("game/index").locator(".db-card")
    expect(card.get_by_role("button")).to_have_text(["Roll", "⋯"])
    card.get_by_role("button", name="Table tools").tap()
    expect(card.get_by_role("button", name="Copy CSV")).to_be_visible()
    assert min(each.evaluate(BOX)["height"] for each in card.get_by_role("button").all()) >= 44


def test_means_are_shaded_from_least_to_greatest(opened):
    cells = opened("game/narrow").locator("td")
    light = [sum(channels(cells.nth(row), "backgroundColor")) for row in (0, 19, 39)]
    assert light[0] > light[1] > light[2]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scripts"), [("loot", True), ("loot", False), ("typed", True)])
def test_a_range_stays_on_one_line(opened, name, scripts):
    cell = opened(f"game/{name}", java_script_enabled=scripts).locator("tbody tr > *").first
    expect(cell).to_have_css("white-space", "nowrap")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_has_its_colours_before_it_has_all_arrived(opened, site, scheme):
    html = (site / "red/index.html").read_text()
    (site / "red/start.html").write_text(html[: html.index("<main")])
    colours = []
    for name in ("red/start", "red/index"):
        # The window is one of its own, where the theme has remembered no choice yet.
        page = opened(name, color_scheme=scheme, locale="en-IE", reduced_motion="reduce")
        parts = (page.locator(".md-header"), page.locator("body"))
        colours.append([channels(part, "backgroundColor") for part in parts])
    assert colours[0] == colours[1]
