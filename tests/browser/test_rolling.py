"""Rolling on a page, as a reader does it on a phone, from a file."""

from contextlib import chdir

import pytest
from playwright.sync_api import expect

from dicebook.render.scripts.rolling import PageRoll, RowCells, dice_tag, table_marker
from dicebook.values.ranges import Range
from tests.support import dicebook_command

RULES = """\
collections:
  beasts: {entries: [{name: Wolf, hp: 3}, {name: Bear, hp: 5}]}
random_tables:
  first: {rows: [Ann, Bo]}
  beast: {roll: d2, rows: {1: "[Home](../index.md)", 2: "A {pick(beasts)} or [[Wolf]]"}}
  night: {roll: d6, rows: {1-3: Quiet, 4: "**{2d6}** goblins", 5-6: "{beast}"}}
  mood: {roll: d4, modifier: 0..2, rows: {1-4: Sour, 5-6: Glad}}
  bare: {rows: [A, B], chances: false}
  hostile: {rows: ["<img src=x onerror=alert(1)> {pick(['<b>*x*</b>', 'y'])} {{{{ 1 }}}} [a](javascript:alert(1))"]}
cards:
  move:
    for: {dex: -1..1}
    roll: 3d6kh2 + dex
    bands: {10+: Hit, 7-9: Graze, 6-: Miss}
  hero:
    values: {job: 'pick([{name: "Smith", kit: "tongs, hammer"}, {name: "Cook", kit: "pan, ladle"}])'}
    stats: {Name: "{first}", Job: "{job}", Kit: "{pick(job.kit)}", Kin: '"none" &amp; *all*'}
  inn:
    title: The {first}
    values: {beds: d4 + 2}
    stats: {Beds: "{beds}, with {d2} taken", Takings: "{beds * 2}"}
"""
KIN = '"none" &amp; all'


def typed_table():
    def column(at, title):
        rows = [RowCells((Range(n, n),), ((n, 0), (n, at))) for n in (1, 2)]
        return PageRoll("d2", rows, title, is_modified=True)

    marker = table_marker([column(1, "Sky"), column(2, "Wind")])
    return f"| d2{marker} | Sky | Wind |\n|-|-|-|\n| 1 | *Clear* | Calm |\n| 2 | Grey | Gale |\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rolling")
    files = {
        "mkdocs.yml": "site_name: T\nuse_directory_urls: false\ntheme: {name: material, font: false}\nplugins: [dicebook]",
        "docs/index.md": "# Home",
        "docs/game/rules.yml": RULES,
        "docs/game/beasts.md": '{{ show("beasts") }}',
        "docs/game/nested.md": '- At night:\n\n    {{ show("night") }}',
        "docs/typed.md": f"Meet {dice_tag('2d6 * 2')}some</span> rats.\n\n{typed_table()}",
    }
    for name in ("night", "mood", "bare", "hostile", "move", "hero", "inn"):
        files[f"docs/game/{name}.md"] = f'{{{{ show("{name}") }}}}'
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with chdir(folder):
        dicebook_command("build")
    return folder / "site"


@pytest.fixture
def opened(visit, site):
    return lambda name: visit((site / f"{name}.html").as_uri(), phone=True)


def tap(page, button, *throws):
    """Press a button, with the next dice showing these faces: each a (face, sides)."""
    draws = [(face - 0.5) / sides for face, sides in throws]
    page.evaluate("draws => { Math.random = () => draws.shift() }", draws)
    page.get_by_role("button", name=button, exact=True).tap()
    assert page.evaluate("Math.random()") is None


def copied(page, button="Copy result"):
    page.evaluate(
        "() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }"
    )
    tap(page, button)
    return page.evaluate("copied")


def test_a_card_shows_its_dice_which_were_kept_and_the_band(opened):
    page = opened("game/move")
    page.get_by_label("Dex", exact=True).select_option("+1")
    tap(page, "Roll", (4, 6), (1, 6), (3, 6))
    expect(page.locator(".db-working")).to_have_text("(4 + 1 + 3) + 1 = 8: 7–9")
    expect(page.locator("del.db-die")).to_have_text("1")
    expect(page.locator(".db-result")).to_have_text("Graze")
    expect(page.locator(".db-bands .db-lit")).to_contain_text("Graze")


def test_each_roll_is_new_and_the_last_four_stay(opened):
    page = opened("game/night")
    for _ in range(7):
        tap(page, "Roll", (2, 6))
    expect(page.locator(".db-count")).to_have_text("#7")
    expect(page.locator(".db-history li")).to_have_text(["2: Quiet"] * 4)


def test_a_result_holds_dice_tables_and_links(opened, site):
    page = opened("game/night")
    tap(page, "Roll", (4, 6), (5, 6), (2, 6))
    expect(page.locator(".db-result strong")).to_have_text("7")
    tap(page, "Roll", (6, 6), (1, 2))
    expect(page.locator(".db-result a")).to_have_js_property("href", (site / "index.html").as_uri())
    expect(page.locator("th.db-lit")).to_have_text("5–6")
    tap(page, "Roll", (6, 6), (2, 2), (1, 2))
    expect(page.locator(".db-result")).to_have_text("A Wolf or Wolf")
    expect(page.locator(".db-result a[href$='wolf.html']")).to_have_count(2)


def test_a_table_inside_a_list_rolls(opened, site):
    page = opened("game/nested")
    tap(page, "Roll", (6, 6), (1, 2))
    expect(page.locator("li .db-result a")).to_have_js_property(
        "href", (site / "index.html").as_uri()
    )


def test_a_modifier_reaches_more_rows_and_shows_its_own_chances(opened):
    page = opened("game/mood")
    expect(page.locator("td:visible")).to_have_text(["Sour", "100.00%", "Glad", "0.00%"])
    page.get_by_label("Modifier").select_option("+2")
    expect(page.locator("td:visible")).to_have_text(["Sour", "50.00%", "Glad", "50.00%"])
    tap(page, "Roll", (4, 4))
    expect(page.locator(".db-rolled")).to_contain_text("4 + 2 = 6: 5–6 Glad")


def test_a_table_rolls_with_its_chances_hidden(opened):
    page = opened("game/bare")
    tap(page, "Roll", (2, 2))
    expect(page.locator(".db-result")).to_have_text("B")


def test_text_stays_text(opened):
    page = opened("game/hostile")
    tap(page, "Roll", (1, 1), (1, 2))
    expect(page.locator(".db-result")).to_have_text(
        "<img src=x onerror=alert(1)> <b>*x*</b> {{ 1 }} [a](javascript:alert(1))"
    )
    expect(page.locator(".db-result *")).to_have_count(0)


def test_a_generator_rolls_rerolls_and_copies(opened):
    page = opened("game/hero")
    results = page.locator(".db-result")
    expect(page.locator(".db-stats > dd")).to_have_text(
        ["[roll on First]", "[pick from Smith, Cook]", "[pick from Job: kit]", KIN]
    )
    tap(page, "Roll", (1, 2), (1, 2), (1, 2))
    expect(results).to_have_text(["Ann", "Smith", "tongs", KIN])
    expect(page.locator(".db-stats")).to_be_hidden()
    tap(page, "Reroll Kit", (2, 2))
    expect(results).to_have_text(["Ann", "Smith", "hammer", KIN])
    tap(page, "Reroll Job", (2, 2), (1, 2))
    expect(results).to_have_text(["Ann", "Cook", "pan", KIN])
    expect(page.get_by_role("button", name="Reroll Kin")).to_have_count(0)

    assert copied(page) == f"Hero\nName: Ann [1]\nJob: Cook [2]\nKit: pan [1]\nKin: {KIN}"


def test_copying_gives_the_name_the_dice_and_the_outcome(opened):
    page = opened("game/move")
    page.get_by_label("Dex", exact=True).select_option("+1")
    tap(page, "Roll", (4, 6), (1, 6), (3, 6))
    assert copied(page) == "Move (Dex: +1)\n(4 + ~1~ + 3) + 1 = 8: 7–9 → Graze"


def test_a_roll_stays_itself_through_taps_and_new_picks(opened):
    page = opened("game/move")
    tap(page, "Roll", (4, 6), (1, 6), (3, 6))
    lit = page.locator(".db-lit").all_inner_texts()
    page.locator("tbody td").first.tap()
    expect(page.locator("output").first).to_contain_text("10+")
    page.locator("tbody th").last.tap()
    page.get_by_label("Dex", exact=True).select_option(index=0)
    expect(page.locator(".db-rolled")).to_have_text("#1 Dex: +0 4 + 1 + 3 = 7: 7–9 Graze")
    assert page.locator(".db-lit").all_inner_texts() == lit != []

    page = opened("game/night")
    tap(page, "Roll", (2, 6))
    page.locator("tbody td").last.tap()
    expect(page.locator("th.db-lit")).to_have_text("1–3")


def test_a_reroll_changes_the_values_that_its_field_prints(opened):
    page = opened("game/inn")
    tap(page, "Roll", (1, 4), (1, 2), (1, 2))
    expect(page.locator(".db-result")).to_have_text(["The Ann", "3, with 1 taken", "6"])
    tap(page, "Reroll Beds", (4, 4), (2, 2))
    expect(page.locator(".db-result")).to_have_text(["The Ann", "6, with 2 taken", "12"])


def test_a_generator_shows_an_example_which_is_not_printed(opened):
    page = opened("game/inn")
    expect(page.locator(".db-count")).to_have_text("Example")
    expect(page.locator(".db-result")).to_have_count(3)
    expect(page.locator(".db-stats")).to_be_hidden()
    expect(page.get_by_role("button", name="Copy result")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".db-rolled")).to_be_hidden()
    expect(page.locator(".db-stats")).to_be_visible()
    expect(page.locator(".db-stats > dd").first).to_have_text("The [roll on First]")


def test_a_generated_result_comes_back_and_can_be_shared(opened, visit, site):
    page = opened("game/inn")
    results = page.locator(".db-result")
    tap(page, "Roll", (1, 4), (1, 2), (1, 2))
    tap(page, "Roll", (2, 4), (2, 2), (1, 2))
    tap(page, "Reroll Beds", (4, 4), (2, 2))
    last = ["The Bo", "6, with 2 taken", "12"]
    expect(visit(copied(page, "Copy link")).locator(".db-result")).to_have_text(last)
    page.goto((site / "index.html").as_uri())
    for expected in (last, ["The Bo", "4, with 1 taken", "8"], ["The Ann", "3, with 1 taken", "6"]):
        page.go_back()
        expect(results).to_have_text(expected)
    page.go_back()
    expect(page.locator(".db-count")).to_have_text("Example")


def test_a_tables_roll_comes_back_with_its_modifier(opened):
    page = opened("game/mood")
    page.get_by_label("Modifier").select_option("+2")
    tap(page, "Roll", (4, 4))
    page.reload()
    expect(page.locator(".db-rolled")).to_contain_text("Modifier: +2 4 + 2 = 6: 5–6 Glad")
    expect(page.locator("td:visible")).to_have_text(["Sour", "50.00%", "Glad", "50.00%"])


@pytest.mark.parametrize("draws", ["0_9_0_0", "0_1", "0_1_1_1_1", "0_-1_0_0", "<b>", ""])
def test_an_address_that_does_not_fit_gets_the_example(visit, site, draws):
    page = visit(f"{(site / 'game/inn.html').as_uri()}?roll.inn={draws}")
    expect(page.locator(".db-count")).to_have_text("Example")


def test_a_typed_table_rolls_once_for_each_column(opened):
    page = opened("typed")
    tap(page, "Roll", (1, 2), (2, 2))
    expect(page.locator(".db-result")).to_have_text(["Clear", "Gale"])
    expect(page.locator(".db-result em")).to_have_count(1)
    tap(page, "Reroll Wind", (1, 2))
    expect(page.locator("td.db-lit")).to_have_text(["1", "Clear", "Calm"])
    page.get_by_label("Modifier").fill("5")
    tap(page, "Roll", (1, 2), (1, 2))
    expect(page.locator(".db-result")).to_have_text(["Grey", "Gale"])


def test_dice_in_prose_roll_on_a_tap(opened):
    page = opened("typed")
    tap(page, "some", (3, 6), (4, 6))
    tap(page, "some", (1, 6), (1, 6))
    expect(page.locator(".db-inline")).to_have_text("(1 + 1) × 2 = 4 (14)")
