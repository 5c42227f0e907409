"""`sync` writes a rule's emphasis, code and links, and keeps them current."""

import shutil

import pytest

from tests.posts.blogging import random_table, sync
from tests.support import ROOT

MARKED = "<!-- dicebook: road -->\n<!-- /dicebook -->\n"


def road(write, first, second="Rain"):
    write("rules.yml", random_table("d2", {1: first, 2: second}))


def first_result(post):
    return post.read_text().splitlines()[4].split("|")[2].strip()


@pytest.mark.parametrize("name", ["post.md", "post.html"])
@pytest.mark.parametrize(
    "result",
    [
        "**Mud**",
        "[Toll](a.md)",
        "__Two__ `x|y` *a \\\\* b*",
        "***Ford***",
        "[**A** b](a.md) or 2*d6*3",
    ],
)
def test_a_second_sync_changes_nothing(write, name, result):
    road(write, result)
    post = write(name, MARKED)
    sync()
    written = post.read_text()
    sync("--check"), sync()
    assert post.read_text() == written


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Mud", "**Toll**"),
        ("**Mud**", "Toll"),
        ("[Mud](a.md)", "Toll"),
        ("[Mud](a.md)", "[Mud](b.md)"),
        ("[Mud](a.md)", "*Toll*"),
        ("**2** [wolves](a.md)", "**3** [wolves](b.md)"),
    ],
)
def test_a_changed_result_has_the_rules_markup_and_no_other(write, before, after):
    road(write, before, "*Rain*")
    post = write("post.md", MARKED)
    sync()
    assert first_result(post) == before
    road(write, after, "*Rain*")
    sync("--check", status=1), sync()
    assert first_result(post) == after


def test_a_link_that_may_be_the_authors_stays_with_a_warning(write):
    road(write, "[Mud](a.md)")
    post = write("post.md", MARKED)
    sync()
    road(write, "Toll")
    assert 'a cell now says "Toll", but its link leads where it did' in sync().stderr
    assert first_result(post) == "[Toll](a.md)"


def test_a_released_post_is_left_alone_until_its_rules_change(write, tmp_path):
    shutil.copytree(ROOT / "tests/formats/3-cells", tmp_path, dirs_exist_ok=True)
    posts = [tmp_path / "post.md", tmp_path / "post.html"]
    released = [post.read_bytes() for post in posts]
    sync()
    assert [post.read_bytes() for post in posts] == released
    sync("--set", "sides=8")
    markdown, html = (post.read_text() for post in posts)
    assert "- **Speed:** *slow*\n- **Load:** [8 sacks](gear.md)" in markdown
    assert "A [ford](rivers.md#fords), **8** feet deep" in markdown
    assert 'A <a href="rivers.md#fords">ford</a>, <strong>8</strong> feet deep' in html


def test_a_link_on_the_page_that_a_rule_names_is_kept_current(write):
    write("rules.yml", "random_tables: {road: {from: roads.md}}")
    post = write("post.md", MARKED)
    for result in (
        "[Toll](a.md) **road**",
        "[Toll](b.md) **road**",
        "[Ford](b.md)",
        "[Ford](c.md)",
    ):
        write("roads.md", f"| d2 | Road |\n|---|---|\n| 1 | {result} |\n| 2 | Mud |\n")
        sync(), sync("--check")
        assert first_result(post) == result
