"""A collection's list, at a phone's width and opened from a file."""

import pytest
from playwright.sync_api import expect

from tests.support import dicebook_command

BESTIARY = "borderlands/bestiary.html"


def names(page):
    return [
        name.strip()
        for name in page.locator(".db-collection tbody td:first-child").all_inner_texts()
    ]


@pytest.mark.slow
def test_a_heading_sorts_up_and_then_down(visit):
    page = visit(BESTIARY, phone=True)
    page.get_by_role("button", name="Hit Points").tap()
    assert names(page)[:3] == ["Kobold slinger", "Brine crab", "Toll sentry"]
    page.get_by_role("button", name="Hit Points").tap()
    assert names(page)[:2] == ["Stair ogre", "Bell wraith"]
    expect(page.locator("[aria-sort=descending]")).to_have_text("Hit Points")


@pytest.mark.slow
def test_filters_combine_and_last_in_the_address(visit):
    page = visit(BESTIARY, phone=True)
    page.get_by_label("Role").select_option("Brute")
    page.get_by_label("Hit Points to").fill("30")
    page.get_by_role("button", name="Name").tap()
    page.get_by_role("button", name="Name").tap()
    assert names(page) == ["Salt-boiler", "Chained hound"]
    again = visit(page.url, phone=True)
    assert names(again) == ["Salt-boiler", "Chained hound"]
    again.get_by_role("searchbox").last.fill("LADLE pans")
    assert names(again) == ["Salt-boiler"]
    expect(again.locator(".db-search output")).to_have_text("1 of 8")
    again.get_by_role("button", name="Clear", exact=True).last.tap()
    assert len(names(again)) == 8
    assert again.url.endswith("?bestiary-sort=-name")


@pytest.mark.slow
def test_an_entrys_tag_leads_back_to_the_filtered_list(visit):
    page = visit(BESTIARY, phone=True)
    page.locator(".db-collection").get_by_role("link", name="Brine crab").tap()
    page.wait_for_function("document.querySelector('.db-portrait')?.naturalWidth")
    page.get_by_role("link", name="cove", exact=True).tap()
    expect(page.locator(".db-search output")).to_have_text("2 of 8")
    assert names(page) == ["Brine crab", "Smuggler"]


@pytest.mark.slow
def test_without_scripts_it_is_a_plain_table(visit):
    page = visit(BESTIARY, java_script_enabled=False)
    assert len(names(page)) == 8
    assert page.locator(".db-collection :is(input, button)").count() == 0


def test_a_long_list_is_shown_in_parts_and_two_lists_keep_their_own_state(visit, project, tmp_path):
    project("docs/pool/c.rules.yml", "collections: {c: c.csv}")
    project("docs/pool/c.csv", "Name,CR\n" + "".join(f"n{n},{n / 4}\n" for n in range(401)))
    project("docs/pool/list.md", '{{ show("c") }}\n\n{{ show("[m for m in c if m.cr < 1]") }}')
    project("mkdocs.yml", (tmp_path / "mkdocs.yml").read_text() + "exclude_docs: /pool/c/\n")
    dicebook_command("build")
    page = visit((tmp_path / "site/pool/list.html").as_uri())
    assert len(names(page)) == 50 + 4
    page.get_by_role("button", name="Show more").click()
    assert len(names(page)) == 250 + 4
    page.get_by_label("CR from").first.fill("99,75")
    page.get_by_label("CR to").last.fill("1/4")
    page.reload()
    assert names(page) == ["n399", "n400", "n0", "n1"]


@pytest.mark.slow
def test_a_range_may_be_typed_whole(visit):
    page = visit(BESTIARY, phone=True)
    count, search = page.locator(".db-search output"), page.locator(".db-search > input")
    # The levels are 1, 1, 1, 2, 2, 2, 4 and 5.
    counts = {"3+": 2, "2-4": 4, "4–2": 4, "2 to 4": 4, "2..": 5, "2-": 6, "<2": 3, ">=4": 2}
    for box in (page.get_by_label("Level from"), page.get_by_label("Level to"), search):
        for typed, rows in counts.items():
            box.fill(typed)
            assert (typed, len(names(page))) == (typed, rows)
        box.fill("")
    for typed, said in {
        "3+": "Level 3+: 2 of 8",
        "hit points 28+": "Hit Points 28+: 3 of 8",
        "brute HP <30": "Hit Points <30: 2 of 8",
        "d8+2": "1 of 8",
    }.items():
        search.fill(typed)
        expect(count).to_have_text(said)
    search.fill("")
    page.get_by_label("Level from").fill("high")
    expect(count).to_have_text("Level “high”? 8 of 8")


@pytest.mark.slow
def test_the_link_back_keeps_the_sort_and_the_filters(visit):
    page = visit(BESTIARY, phone=True)
    page.get_by_label("Level from").fill("2")
    page.get_by_role("button", name="Hit Points").tap()
    before = names(page)
    page.locator(".db-collection").get_by_role("link", name="Brine crab").tap()
    page.wait_for_url("**/brine-crab.html?*")
    page.locator("article").get_by_role("link", name="Smuggler").first.click()
    page.wait_for_url("**/smuggler.html?*")
    page.get_by_role("link", name="← Bestiary").tap()
    expect(page.locator(".db-search output")).to_have_text("5 of 8")
    assert names(page) == before


@pytest.mark.slow
def test_a_figure_stands_clear_of_the_words_in_the_next_column(visit):
    page = visit(BESTIARY, phone=True)
    gap = page.locator(".db-collection tbody tr").first.evaluate(
        """({cells}) => {
            const [figure, words] = [cells[2], cells[3]].map((cell) => {
                const range = document.createRange();
                range.selectNodeContents(cell);
                return range.getBoundingClientRect();
            });
            return words.left - figure.right;
        }"""
    )
    assert gap >= 20
