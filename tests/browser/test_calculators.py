"""Calculators, switches and converters, at a phone's width and opened from a file."""

import shutil
from contextlib import chdir

import pytest
from playwright.sync_api import expect

from dicebook.site.finishing import answer_files
from tests.support import POOL_RULES, dicebook_command

RULES = """
scales:
  distance: {heading: APs, base: 10 ft, factor: 2, points: 0..50}
  weight: {base: 12.5 lb, factor: 2}
calculators:
  pool:
    inputs: {dice: 0..20, need: 1..8}
    results:
      Chance: chance(successes(dice, normal) >= need)
  ends:
    inputs: {armour: {choices: 0..4, default: 2}}
    results:
      Damage: let roll = 3d6 in max(lowest(roll) + highest(roll) - armour, 0)
  large:
    inputs: {dice: 1..25, target: 1..20, need: 1..20}
    results:
      Chance: chance(count(dice d 20, target..) >= need)
  move:
    title: "<b>Move</b> {{{{ x }}}}"
    inputs:
      bonus: {title: "<i>Stat</i>", choices: -1..2}
      rules: {variants: [big_dice]}
    results:
      Result: {roll: 2 d sides + bonus, bands: {6-: "<img src=x>", 7+: Hit}}
      Spread: chart(2 d sides + bonus)
  whole:
    in_full: true
    inputs: {dice: 0..20, need: 1..8}
    results:
      Chance: chance(successes(dice, normal) >= need)
  hero:
    inputs: {a: 1..9, b: 1..9, c: 1..9, e: 1..9, f: 1..9, g: 1..9, h: 1..9, i: 1..9, j: 1..9}
    values: {stats: [a, b, c, e, f, g, h, i, j], spent: 'sum([s * s / 2 for s in stats])'}
    results:
      Points left: 40 - spent
      Best: max(stats)
      Test: chance(d6 + a >= 7)
    checks:
      budget: {that: spent <= 40, says: "<b>{spent - 40}</b> too many"}
"""
PAGES = {
    name: name for name in ("hero", "whole", "pool", "ends", "large", "move", "distance", "weight")
}
PAGES |= {"switch": "switch(odds)"}


def built(folder, host):
    (folder / "docs/game").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(
        "site_name: Test\nuse_directory_urls: false\n"
        "theme: {name: material, font: false}\nplugins: [search, dicebook]\n"
    )
    (folder / "docs/index.md").write_text("# Home\n")
    (folder / "docs/game/rules.yml").write_text(POOL_RULES + RULES)
    for name, shown in PAGES.items():
        (folder / f"docs/game/{name}.md").write_text(f'# Page\n\n{{{{ show("{shown}") }}}}\n')
    with chdir(folder):
        dicebook_command("build", "--host", host)
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built(tmp_path_factory.mktemp("calculators"), "mkdocs")


@pytest.fixture
def page_of(site, visit):
    return lambda name, **options: visit((site / f"game/{name}.html").as_uri(), True, **options)


def pick(page, **picks):
    for name, value in picks.items():
        page.get_by_label(name, exact=True).select_option(str(value))


def test_a_reader_picks_rolls_and_shares(page_of, visit):
    page = page_of("pool")
    pick(page, dice=13, need=3)
    expect(page.locator(".db-figure")).to_have_text("Chance 86.13% = 50857/59049")
    page.get_by_role("button", name="Roll", exact=True).tap()
    expect(page.locator(".db-calculator .db-die")).to_have_count(13)
    hits = sum(int(face) >= 5 for face in page.locator(".db-die").all_inner_texts())
    expect(page.locator(".db-result")).to_have_text("yes" if hits >= 3 else "no")
    expect(visit(page.url).locator(".db-figure strong")).to_have_text("86.13%")
    pick(page, need=4)
    expect(page.locator(".db-die")).to_have_count(13)
    expect(page.locator(".db-asked")).to_contain_text(": 3")
    expect(page.locator(".db-asked")).not_to_contain_text(": 4")


def test_a_sum_of_figures_that_were_read_from_the_dice_is_shown(page_of):
    page = page_of("ends")
    page.evaluate("() => { const draws = [.2, .6, .7]; Math.random = () => draws.shift() }")
    page.get_by_role("button", name="Roll", exact=True).tap()
    expect(page.locator(".db-line:visible")).to_have_text(
        ["2, 4, 5 → lowest 2, highest 5", "2 + 5 − 2 = 5"]
    )
    expect(page.locator("del.db-die")).to_have_text("4")


def test_an_address_with_a_pick_that_is_gone_gets_the_default(site, visit):
    page = visit((site / "game/pool.html").as_uri() + "?pool.dice=99&pool.need=1")
    expect(page.locator(".db-figure strong")).to_have_text("11.11%")


@pytest.mark.slow
@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_ten_thousand_answers_stay_out_of_the_page(site, visit, tmp_path, host):
    site = site if host == "mkdocs" else built(tmp_path, host)
    sizes = [(site / name).stat().st_size for name in ("game/large.html", "index.html")]
    assert sizes[0] - sizes[1] < 200_000
    page = visit((site / "game/large.html").as_uri())
    pick(page, dice=25, target=11, need=13)
    expect(page.locator(".db-figure strong")).to_have_text("50.00%")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".db-calculator .db-die")).to_have_count(25)


@pytest.mark.slow
def test_answers_that_cannot_be_loaded_leave_the_table(site, chromium, tmp_path):
    shutil.rmtree(shutil.copytree(site, tmp_path / "site") / answer_files.FOLDER)
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "site/game/large.html").as_uri())
        pick(page, dice=25)
        expect(page.locator(".db-answers")).to_have_text("The answers could not be loaded.")
        expect(page.get_by_role("table").first).to_be_visible()


def test_bands_and_a_chart_follow_a_variant_and_text_stays_text(page_of):
    page = page_of("move")
    expect(page.locator(".db-calculator-title")).to_have_text("<b>Move</b> {{ x }}")
    page.get_by_label("<i>Stat</i>").select_option("+1")
    pick(page, rules="Big dice")
    expect(page.locator(".db-odds tbody tr")).to_have_text(["<img src=x>15.62%", "Hit84.38%"])
    expect(page.locator(".db-answers svg desc")).to_contain_text("17")
    page.get_by_role("button", name="Roll", exact=True).tap()
    expect(page.locator(".db-die[title=d8]")).to_have_count(2)
    assert page.locator(".db-calculator img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_with_scripts_off_or_in_full_on_paper_it_is_its_tables(page_of):
    printed = page_of("whole")
    expect(printed.get_by_role("table")).to_be_hidden()
    printed.emulate_media(media="print")
    for page in (printed, page_of("pool", java_script_enabled=False)):
        expect(page.get_by_role("cell", name="86.13%")).to_be_visible()
        expect(page.get_by_role("table")).to_have_count(1)
        expect(page.get_by_role("combobox")).to_have_count(0)


def test_on_paper_it_is_the_readers_picks_or_else_an_example(page_of):
    page, plain = page_of("pool"), page_of("pool", java_script_enabled=False)
    pick(page, dice=13, need=3)
    page.emulate_media(media="print"), plain.emulate_media(media="print")
    expect(page.locator(".db-answers")).to_contain_text("86.13%")
    expect(page.get_by_label("dice", exact=True)).to_be_visible()
    expect(page.get_by_role("table")).to_have_count(0)
    expect(page.get_by_role("button", name="Roll")).to_be_hidden()
    expect(plain.get_by_role("row")).to_have_count(4)


def test_a_builder_adds_up_complains_and_is_shared(page_of, visit):
    page = page_of("hero")
    expect(page.locator(".db-figure strong")).to_have_text(["35.5", "1", "16.67%"])
    pick(page, a=3, j=9)
    for each in (page, visit(page.url)):
        expect(each.locator(".db-figure strong")).to_have_text(["-8.5", "9", "50.00%"])
        expect(each.locator(".db-complaint")).to_have_text("<b>8.5</b> too many")
    page.emulate_media(media="print")
    expect(page.locator(".db-complaint")).to_be_visible()
    expect(page.get_by_role("table")).to_have_count(0)
    pick(page, j=2)
    expect(page.locator(".db-complaint")).to_have_count(0)


def test_a_switch_shows_one_version_and_is_shared(page_of, visit):
    page = page_of("switch")
    expect(page.get_by_role("table")).to_contain_text("70.37%")
    page.get_by_label("Big dice").check()
    for each in (page, visit(page.url)):
        expect(each.get_by_role("table")).to_contain_text("87.50%")
    expect(page_of("switch", java_script_enabled=False).get_by_role("table")).to_have_count(2)


# Each step's amount is typed back as the book prints it, and as the converter gives it.
ROUND_TRIPS = """() => {
    const [points, amount] = document.querySelectorAll(".db-converter input");
    const unit = document.querySelector(".db-converter select");
    const type = (box, text) => { box.value = text; box.dispatchEvent(new Event("input")); };
    const large = {million: 1e6, billion: 1e9, trillion: 1e12};
    return [...document.querySelectorAll(".db-converter tbody tr")].flatMap(({cells}) => {
        const [step, words] = [cells[0].textContent, cells[1].textContent.split(" ")];
        unit.value = words.at(-1);
        type(amount, words[0].replaceAll(",", "") * (large[words[1]] ?? 1));
        const found = [points.value];
        for (const option of unit.options) {
            option.selected = true;
            type(points, step);
            type(amount, amount.value);
            found.push(points.value);
        }
        return found.filter((each) => each !== step).map((each) => [step, each]);
    });
}"""


@pytest.mark.slow
def test_a_printed_amount_converts_to_its_own_step(page_of):
    page = page_of("distance")
    expect(page.locator(".db-converter tbody tr")).to_have_count(51)
    assert page.evaluate(ROUND_TRIPS) == []


def test_a_converter_answers_everything_that_is_typed(page_of):
    page = page_of("weight")
    output = page.locator(".db-converter fieldset output")
    for label, typed, said in (
        ("Amount", "400", "5 = 400 lb"),
        ("Amount", "401", "6 = 800 lb"),
        ("Amount", "5", "-1 = 6.25 lb"),
        ("Amount", "0", "Type an amount above 0."),
        ("Points", "-2", "-2 = 3.13 lb"),
        ("Points", "22", "22 = 52,400,000 lb"),
        ("Points", "1.5", "Type a whole number."),
        ("Points", "9999", "That is off the scale."),
    ):
        page.get_by_label(label, exact=True).fill(typed)
        expect(output).to_have_text(said)


@pytest.mark.slow
def test_a_new_unit_keeps_what_was_typed(page_of):
    page = page_of("distance")
    page.get_by_label("APs", exact=True).fill("12")
    page.get_by_label("Unit").select_option("km")
    expect(page.locator("fieldset output")).to_have_text("12 APs = 12.5 km (7.76 miles)")
    page.get_by_label("Amount", exact=True).fill("7.76")
    page.get_by_label("Unit").select_option("miles")
    expect(page.get_by_label("APs", exact=True)).to_have_value("12")
