import json
import subprocess

import pytest

from tests.support import POOL_RULES, dicebook_command

QUARTER = """\
rules: {sides: 4}
tables:
  odds: {rows: {for: {need: 4..4}}, columns: [{label: Graze, cell: chance(d sides >= need)}]}
"""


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


def stale_in(write, text):
    write("rules.yml", QUARTER)
    write("post.md", text)
    report = json.loads(diff("--set", "sides=6", "post.md", "--format", "json").stdout)
    return [typed["text"] for typed in report["typed"]]


@pytest.mark.parametrize(
    ("text", "stale"),
    [
        ("The shop takes 25% off on market days.", []),
        ("Roll well, and the shop takes 25% off.", []),
        ("A wall gives cover. About 25% of them are stone. Roll to hit.", []),
        ("| Limb | Armour |\n|---|---|\n| Arm | 1/4 |", []),
        ('The odds: <img width="25%"> and [a chart](a/1/4).', []),
        ("You have a 25% chance.", ["25%"]),
        ("A d4 gets there 1/4 of\nthe time.", ["1/4"]),
        ("A graze comes in 25% of fights.", ["25%"]),
        ("| Need | Graze |\n|---|---|\n| 4 | 25% |", ["25%"]),
    ],
    ids=range(9),
)
def test_a_typed_figure_is_pointed_at_only_with_good_reason(write, text, stale):
    assert stale_in(write, text) == stale


LIQUID = '{% assign who = "Ada" %}{{ who | upcase }}\n\n<!-- dicebook: odds -->\n<!-- /dicebook -->'


@pytest.mark.parametrize("given", [["_posts"], []])
def test_a_post_is_never_a_jinja_page(blog, given):
    blog("_posts/post.md", LIQUID)
    blog("about.md", "{% include footer.html %}")
    assert diff("--set", "sides=8", *given).stdout.count("shown in _posts/post.md") == 1


def test_a_post_inside_a_book_is_no_jinja_page_either(project):
    project("docs/pool/blog/post.md", LIQUID)
    assert "Posts to sync" in diff("--set", "sides=8", "docs/pool/blog").stdout


def commit():
    git("add", "."), git("commit", "-m", "More")


def assert_only_an_edit_shows(rules, *revision):
    assert diff(*revision).stdout.split() == ["No", "rule", "changed.", "No", "figure", "moved."]
    rules.write_text(rules.read_text().replace("sides: 6", "sides: 8"))
    report = json.loads(diff(*revision, "--format", "json").stdout)
    assert [(rule["old"], rule["new"]) for rule in report["rules"]] == [("6", "8")]


@pytest.mark.parametrize("how", ["unstaged", "staged", "committed"])
@pytest.mark.parametrize(
    ("old", "new", "book"), [("docs", "src", "src/pool"), ("docs/pool", "docs/game", "docs/game")]
)
def test_moving_a_book_changes_no_rule(project, tmp_path, old, new, book, how):
    project("docs/pool/more.rules.yml", "random_tables: {t: {roll: d2, csv: t.csv}}")
    project("docs/pool/t.csv", "1,Sun\n2,Rain\n")
    git("init"), commit(), git("tag", "first")
    (tmp_path / old).rename(tmp_path / new)
    project("mkdocs.yml", f"site_name: Test\ndocs_dir: {book.split('/')[0]}\n")
    if how != "unstaged":
        commit() if how == "committed" else git("add", ".")
    assert_only_an_edit_shows(tmp_path / book / "rules.yml", "first")


def test_a_book_in_a_submodule(project, tmp_path):
    git("-C", "docs/pool", "init"), git("-C", "docs/pool", "add", ".")
    git("-C", "docs/pool", "commit", "-m", "First")
    git("init"), git("submodule", "add", "./docs/pool", "docs/pool"), commit()
    assert_only_an_edit_shows(tmp_path / "docs/pool/rules.yml")
    git("-C", "docs/pool", "commit", "-am", "Bigger dice")
    assert "sides: 6 → 8" in diff().stdout


def test_a_rule_file_that_is_a_link(project, tmp_path):
    rules = tmp_path / "docs/pool/rules.yml"
    rules.rename(tmp_path / "game.yml")
    rules.symlink_to("../../game.yml")
    git("init"), commit()
    assert_only_an_edit_shows(rules)


def test_a_removed_book_and_a_new_one_are_changes(project, tmp_path):
    project("docs/old/rules.yml", "rules: {speed: 3}")
    git("init"), commit(), git("rm", "docs/old/rules.yml")
    project("docs/new/rules.yml", "rules: {luck: 1}")
    text = diff().stdout
    assert "speed: 3 → (removed)" in text and "luck: (none) → 1" in text
