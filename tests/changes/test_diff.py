import json
import subprocess

import pytest

from tests.support import POOL_RULES, dicebook_command


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def diff(*arguments, status=0):
    return dicebook_command("diff", *arguments, status=status)


@pytest.fixture
def changed(project):
    project("docs/pool/chart.md", '{{ show("chart(odds)") }} {{ show("chance(d sides == 1)") }}')
    project("docs/pool/still.md", '{{ show("normal") }} {{ show("odds with sides = 4") }}')
    project(
        "posts/live.md",
        "Still 70.37%, 70% and 12.34%.\n\n<!-- dicebook: odds -->\n<!-- /dicebook -->",
    )
    project("posts/frozen.md", "<!-- dicebook frozen: odds -->\n70.37%\n<!-- /dicebook -->")
    git("init"), git("add", "."), git("commit", "-m", "First")
    assert "No rule changed" in diff().stdout
    project("docs/pool/rules.yml", POOL_RULES.replace("sides: 6", "sides: 8"))
    return project


def test_what_moved_and_where_it_is_shown(changed):
    report = json.loads(diff("posts", "--format", "json").stdout)
    assert report["rules"] == [{"book": "pool", "name": "sides", "old": "6", "new": "8"}]
    table, figure = report["moved"]
    assert (table["expression"], table["pages"]) == ("odds", ["docs/pool/chart.md"])
    assert (figure["expression"], figure["figures"][0]["shift"]["text"]) == (
        "chance(d sides == 1)",
        "-4.17 points",
    )
    assert [shift["shift"]["text"] for shift in table["figures"][:2]] == [
        "+33.46 points",
        "+30.38 points",
    ]
    assert report["posts"] == ["posts/live.md"]
    assert [(typed["line"], typed["text"]) for typed in report["typed"]] == [
        (1, "70.37%"),
        (1, "70%"),
    ]


def test_text_and_patch_notes(changed):
    text = diff("HEAD", "posts").stdout
    assert "sides: 6 → 8" in text
    assert "posts/live.md:1: 70.37% was odds · 3d · 5, which is now 87.50%" in text
    assert "| 3d · 6   | 42.13% | 75.59% | +33.46 points |" in diff("--format", "markdown").stdout


@pytest.mark.parametrize("change", [("--set", "sides=8"), ("--variant", "big_dice")])
def test_a_change_that_is_only_imagined_needs_no_git(project, change):
    text = diff(*change).stdout
    assert "sides: 6 → 8" in text
    assert "+33.46 points" in text


def test_a_changed_sheet_moves_its_table(project):
    project("docs/pool/more.rules.yml", "random_tables: {t: {roll: d2, csv: t.csv}}")
    project("docs/pool/t.csv", "1,Sun\n2,Rain\n")
    git("init"), git("add", "."), git("commit", "-m", "First")
    project("docs/pool/t.csv", "1,Sun\n2,Snow\n")
    assert "Rain  Snow" in diff().stdout


def test_no_history_and_no_such_revision(project):
    assert "not in a git repository" in diff(status=2).stderr
    git("init")
    assert 'no revision or post called "nowhere"' in diff("nowhere", status=2).stderr


@pytest.mark.parametrize("sheet", ["a/t.csv", ".data/t.csv"])
def test_a_changed_sheet_is_found_in_any_folder_of_the_book(project, sheet):
    project("docs/pool/more.rules.yml", f"random_tables: {{t: {{roll: d1, csv: {sheet}}}}}")
    project(f"docs/pool/{sheet}", "1,Rain\n")
    project("docs/pool/b/t.csv", "1,Unused\n")
    git("init"), git("add", "."), git("commit", "-m", "First")
    project(f"docs/pool/{sheet}", "1,Snow\n")
    assert "Rain  Snow" in diff().stdout
