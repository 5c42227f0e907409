import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, needs

AXE = ROOT / ".cache/axe/node_modules/axe-core/axe.min.js"
OURS = ".db-table, .db-card, .db-picture, .db-converter, .db-glossary, .db-term"


def pages(shipped):
    return [path for path in sorted((shipped / "site").rglob("*.html")) if path.name != "404.html"]


@pytest.mark.slow
def test_no_page_scrolls_sideways_on_a_phone(visit, shipped):
    page, too_wide = visit("index.html", phone=True), []
    for path in pages(shipped):
        page.goto(path.as_uri())
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            too_wide.append(path)
    assert too_wide == []


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nothing_that_we_generate_has_a_serious_violation(visit, shipped, scheme):
    needs(AXE.exists(), "axe-core: npm install --prefix .cache/axe axe-core")
    page, script, found = visit("index.html", color_scheme=scheme), AXE.read_text(), []
    for path in pages(shipped):
        page.goto(path.as_uri())
        if page.locator(OURS).count():
            page.evaluate("document.querySelector('.db-scroll td')?.click()")
            page.evaluate(
                "document.querySelectorAll('.db-roll').forEach((roll) => [0, 1].forEach(() => roll.click()))"
            )
            page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
            page.evaluate(script)
            options = "{resultTypes: ['violations'], preload: false, iframes: false}"
            found += [
                (
                    path.name,
                    violation["id"],
                    violation["nodes"][0]["failureSummary"],
                    violation["nodes"][0]["html"][:90],
                )
                for violation in page.evaluate(f"axe.run('{OURS}', {options})")["violations"]
                if violation["impact"] in ("serious", "critical")
            ]
    assert found == []


@pytest.mark.slow
def test_labels_stay_in_view(visit):
    page = visit("united-worlds/prices.html", phone=True)
    frame = page.locator(".db-scroll").last
    frame.evaluate("frame => frame.scrollTo(999, 999)")
    assert frame.evaluate("frame => frame.scrollLeft > 0 && frame.scrollTop == 0")
    box = frame.bounding_box()
    assert abs(frame.locator("th[scope=row]").last.bounding_box()["x"] - box["x"]) < 3


def test_a_tapped_cell_lights_its_row_and_column_and_gives_its_fraction(visit):
    table = visit("dice-pool/odds.html", phone=True).locator(".db-table").first
    cell = table.get_by_role("cell", name="70.37%")
    expect(cell).to_have_attribute("title", "19/27")
    cell.tap()
    expect(table.locator("output")).to_have_text("3d, 5: 70.37% = 19/27")
    expect(table.locator(".db-lit")).to_have_count(10 + 14 - 1)
    cell.press("ArrowDown")
    expect(table.locator("output")).to_have_text("4d, 5: 80.25% = 65/81")


@pytest.mark.slow
def test_shading_can_be_switched_off(visit):
    table = visit("dice-pool/odds.html").locator(".db-table").first

    def colours():
        return set(
            table.locator("td").evaluate_all(
                "all => all.map(c => getComputedStyle(c).backgroundColor)"
            )
        )

    assert len(colours()) > 20
    table.get_by_role("button", name="Table tools").press("Enter")
    table.get_by_role("button", name="Shade").press("Enter")
    assert len(colours()) == 2  # the rows' stripes


def test_copying(visit, hosted, shipped_book):
    address = hosted(shipped_book("dungeon-world") / "site")
    page = visit(
        f"{address}/dungeon-world/index.html", permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_role("button", name="Table tools").first.click()
    for button, line in (
        ("Copy CSV", "\n+1,27.78%,44.44%,27.78%\n"),
        ("Copy Markdown", "| +1       | 27.78% |"),
    ):
        page.get_by_role("button", name=button).first.click()
        assert line in page.evaluate("navigator.clipboard.readText()")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("random", "band", "row"), [(0.0, "6−", "2–4"), (0.5, "7–9", "8–9"), (0.99, "10+", "10+")]
)
def test_rolling_lights_the_result(visit, random, band, row):
    for name, lit, result in (
        ("dungeon-world/moves.html", ".db-bands .db-lit strong", band),
        ("borderlands/example.html", "th.db-lit", row),
    ):
        page = visit(name, phone=True)
        page.evaluate(f"() => {{ Math.random = () => {random} }}")
        page.get_by_role("button", name="Roll").first.tap()
        expect(page.locator(lit)).to_have_text(result)


@pytest.mark.slow
def test_every_figure_is_there_with_scripts_off(visit):
    page = visit("dice-pool/odds.html", java_script_enabled=False)
    expect(page.get_by_role("cell", name="32.26%").first).to_be_visible()
    expect(page.get_by_role("img", name=re.compile("Chance of one success"))).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["dice-pool/odds.html", "united-worlds/actions.html", "dungeon-world/moves.html"]
)
def test_print_keeps_every_column_and_whole_cards(visit, name):
    page = visit(name, viewport={"width": 680, "height": 960})  # A4 inside its margins
    page.emulate_media(media="print")
    edges = page.locator(".db-scroll:visible th").evaluate_all(
        "all => all.map(c => c.getBoundingClientRect().right)"
    )
    assert max(edges) <= 680
    assert not page.locator(".db-scroll").evaluate_all(
        "all => all.some(f => getComputedStyle(f).overflow != 'visible')"
    )
    assert page.locator(".db-card").evaluate_all(
        "all => all.every(c => getComputedStyle(c).breakInside == 'avoid')"
    )


@pytest.mark.slow
def test_charts_follow_the_theme(visit):
    def colours(scheme):
        marks = visit("dice-pool/odds.html", color_scheme=scheme).locator(
            "svg.dicebook :is(text, polyline)"
        )
        return set(marks.evaluate_all("all => all.map(mark => getComputedStyle(mark).color)"))

    light, dark = colours("light"), colours("dark")
    assert len(light) == len(dark) == 4
    assert not light & dark


def test_our_scripts_and_styles_are_small(shipped_book):
    assets = shipped_book("dice-pool") / "site/assets"
    ours = [*filter(Path.is_file, (assets / "dicebook").iterdir()), assets / "site.css"]
    # Search's scripts are loaded only when a reader searches.
    assert sum(path.stat().st_size for path in ours if not path.match("search-*.js")) < 125_000
