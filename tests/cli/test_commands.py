import json
import os
import re
import subprocess
import sys

import pytest

import dicebook
from dicebook.cli import main
from tests.support import ROOT, dicebook_command


@pytest.mark.parametrize("command", [[], *([name] for name in main.commands)])
def test_every_help_has_an_example(command):
    assert re.search(r"Example:\n +dicebook ", dicebook_command(*command, "--help").stdout)


def test_plain_dice_need_no_project_and_no_heavy_import(tmp_path):
    (tmp_path / "rules.yml").write_text("not: [valid")
    command = [sys.executable, "-X", "importtime", "-m", "dicebook", "show", "2d6"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "16.67%" in done.stdout
    assert not re.search(r"\b(mkdocs|numpy|pydantic)\b", done.stderr)


def test_options_choose_the_rules(project, monkeypatch):
    def show(*arguments):
        return dicebook_command("show", *arguments).stdout.strip()

    monkeypatch.chdir("docs/pool")
    assert show("sides") == "6"
    assert show("sides + normal", "--variant", "big_dice", "--set", "normal=2 * sides") == "24"
    assert show("sides with sides = 4", "--set", "pool.sides=8") == "4"
    assert show("-1", "+", "sides", "--rules", "rules.yml") == "5"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "side=8"], 'did you mean "sides"'),
        (["--set", "sides"], "needs a value"),
        (["--set", "successes=1"], "use a variant"),
        (["--variant", "big"], "big_dice"),
        (["--rules", "nowhere"], "no such file"),
        (["--fromat", "csv"], "--fromat"),
    ],
)
def test_a_bad_option_is_a_problem_on_standard_error(project, arguments, message):
    result = dicebook_command("show", "sides", *arguments, status=2)
    assert message in result.stderr
    assert not result.stdout


def test_list(project):
    assert "successes(dice, target)" in dicebook_command("list").stdout
    listing = json.loads(dicebook_command("list", "--format", "json").stdout)["pool"]
    assert (listing["tables"], listing["variants"]) == (["odds"], ["big_dice"])


def test_the_fixed_fight():
    arguments = 'chance(duel == "rabbit")', "--set", "rabbit_power=120", "--rules", ROOT / "docs"
    assert dicebook_command("show", *arguments).stdout == "13.53%\n"


def test_the_public_surface():
    assert dicebook.__all__ == ["Books", "DicebookError", "evaluate", "load", "show"]


def test_no_game_is_named_in_the_generator():
    names = re.compile(r"dungeon.world|united.worlds|borderlands|final.trigger|chroud|rabbit", re.I)
    assert [path for path in ROOT.glob("generator/**/*.py") if names.search(path.read_text())] == []


def test_many_posts_show_progress_on_a_terminal(blog):
    for number in range(200):
        blog(f"{number}.md", "")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "dicebook", "sync", "."]
    subprocess.run(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"Reading posts" in os.read(ours, 10_000)
    os.close(ours), os.close(theirs)
