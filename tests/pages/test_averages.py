"""Averages that are printed beside their dice."""

import re

import pytest

from dicebook.pages import averages
from dicebook.pages.page import Page
from tests.support import dicebook_command

DOWN = "A bite does 3 (1d6), a kick 4 (1d8), and a fall 10 (3d6).\n\n"
UP = "A bite does 4 (1d6), a kick 5 (1d8), and a fall 11 (3d6).\n\n"


def wrong(text, letter="d"):
    found = averages.disagreements(averages.on_page(Page.of(text), letter))
    return [each.cause.partition(" ")[0] for each in found]


@pytest.mark.parametrize(
    "typed",
    [
        "60 (6d10 + 18)",
        "60(6d10+18)",
        "**60** (*6d10 + 18*)",
        "<b>60</b>&nbsp;(6d10 &plus; 18)",
        "60\u00a0(`6d10 − 2`)",
        "> It has 60\n> (6d10 + 18) of them.",
        "- 60 (2d6 + 1d8 + 1)",
        "6d10 + 18 (avg. 60)",
        "**6d10** (average 60)",
        "| Foe | HP |\n|-|-|\n| Pike | 60 (6d10 + 18) |",
        "| Blade | Damage | Average |\n|-|-|-|\n| Axe | d8 | 4.5 |\n| Maul | 2d6 | **60** |",
        "```statblock\nname: Pike\nhp: 60\nhit_dice: 6d10 + 18\n```",
        "```statblock\nactions:\n  - desc: 'Hit: 60 (6d10)'\n```",
    ],
)
def test_a_wrong_one_is_found_however_it_is_typed(typed):
    assert wrong(DOWN + typed) == ["60"]


@pytest.mark.parametrize(
    "typed",
    [
        "51 (6d10 + 18), 10.5 (3d6), 10,5 (3d6), 12.24 (4d6kh3), 4 (1d6!) and 1,050 (100d20)",
        "1 (1d4 - 2)",
        "Claw +5 (1d6 + 4), 1-3 (1d3), 2 - 12 (2d6), ×2 (1d6), #9 (d6) and 3d6 (2d6)",
        "Level 9 (2d6), **HD:** 4 (4d8), DC 15 (1d6), Attacks: 2 (1d8) and table 12 (d100)",
        "20 (2d6 per level), 20 (see d6) and 20 (1d6/2 levels)",
        "2d6 (12), and STR + 2d6 (avg 9)",
        "`60 (2d6)` <!-- 60 (2d6) -->\n\n```\n60 (2d6)\n```",
        '{{ show("60") }} (2d6)',
        "```statblock\nhp: 60\nhit_dice: 6d10\n```",
    ],
)
def test_no_false_alarm(typed):
    assert wrong(DOWN + typed) == []


def test_a_book_is_held_to_its_own_rounding():
    assert (wrong(DOWN + "6 (1d10)"), wrong(UP + "6 (1d10)")) == (["6"], [])
    assert (wrong(DOWN + "5 (1d10)"), wrong(UP + "5 (1d10)")) == ([], ["5"])
    assert wrong(DOWN + UP) == []


def test_numbers_that_are_mostly_no_averages_are_left_alone():
    assert wrong("Goblins 9 (1d4), rats 20 (2d6), wolves 3 (1d6)") == []
    assert wrong("Damage 1 (1d8)\n\n" * 5) == []
    assert wrong("**Hit Points** 60 (6d10 + 18)") == ["60"]


def test_a_books_own_die_letter():
    assert wrong("3 (1W6), 7 (2W6) und 9 (3W6)", "W") == ["9"]


def test_check_warns_in_pages_sheets_and_rules_and_a_strict_build_goes_on(project):
    project("docs/pool/foes.md", f"# Foes\n\n{DOWN}**Hit Points** 60 (6d10 + 18)\n")
    project("docs/pool/gear.csv", "Name,Harm\nAxe,4 (1d8)\nMaul,8 (2d6)\n")
    project(
        "docs/pool/more.rules.yml",
        "collections: {gear: gear.csv}\ncards: {trap: {text: It does 6 (1d10) damage.}}\n",
    )
    project("docs/other/rules.yml", "title: Other"), project("docs/other/index.md", f"# O\n\n{UP}")
    said = dicebook_command("check").output
    assert sorted(re.findall(r"docs/(\S+): warning: (\d+) is not the average", said)) == [
        ("pool/foes.md:5:16", "60"),
        ("pool/gear.csv:3:6", "8"),
        ("pool/more.rules.yml:2:30", "6"),
    ]
    assert "write 5, or change the dice; this book mostly rounds down" in said
    assert "average" not in dicebook_command("build", "--strict").output


def test_adopt_warns_with_no_rules_and_counts_the_rounding_of_every_post(write):
    write("a.md", "Then 6 (1d10).\r\n"), write("b.html", f"<p>{DOWN}</p>")
    said = dicebook_command("adopt", ".").stdout
    assert said.startswith("a.md:1: warning: 6 is not the average of 1d10, which is 5.5; write 5")
