"""`sync` beside cog with icepool: the same posts, brought up to date after a rule change."""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.measuring import DICEBOOK, ROOT, process, report

_PROSE = "Some words about dice, and why the odds matter at the table.\n" * 12
_TABLES = ("pool_odds", "success_counts", "only(pool_odds, rows = 1..6)")
# The rule and the tables in one module, which every block calls. With `cache` as the decorator,
# its author has also made sure that each table is computed only once.
_COG_MODULE = """
from functools import cache
plain = lambda function: function
from icepool import d

SIDES = {sides}

@{decorator}
def successes(dice, target):
    return dice @ (d(SIDES) >= target) if dice else d(SIDES).lowest(2) >= target

@{decorator}
def table(number):
    by_target = [(t, k) for k in (1, 2, 3) for t in (4, 5, 6)]
    rows, columns = [
        (range(13), by_target), (range(11), [(5, k) for k in range(1, 7)]), (range(1, 7), by_target)
    ][number]
    lines = ["| Dice | " + " | ".join(f"{{t}}x{{k}}" for t, k in columns) + " |"]
    lines += ["|---" * (len(columns) + 1) + "|"]
    for dice in rows:
        rolls = {{t: successes(dice, t) for t in {{t for t, _ in columns}}}}
        odds = [float(rolls[t].probability(">=", k)) for t, k in columns]
        lines += [f"| {{dice}}d | " + " | ".join(f"{{p:7.2%}}" if p else "" for p in odds) + " |"]
    return "\\n" + "\\n".join(lines) + "\\n"
"""


def _write_posts(folder, count, block):
    folder.mkdir()
    for number in range(count):
        blocks = "".join(f"{_PROSE}\n{block(index)}\n\n" for index in range(len(_TABLES)))
        (folder / f"{number:04}.md").write_text(f"---\ntitle: Post {number}\n---\n\n{blocks}")


def _after_a_change(scratch, count, block, command):
    """Fill the posts under the old rule, then time bringing them to the new one."""
    old, posts = scratch / "old", scratch / "posts"
    _write_posts(posts, count, block)
    process(command(6), scratch)
    posts.rename(old)

    def reset():
        shutil.rmtree(posts, ignore_errors=True)
        shutil.copytree(old, posts)

    timing = process(command(8), scratch, repeats=5 if count < 1000 else 2, before=reset)
    assert all("94.73%" in post.read_text() for post in posts.iterdir())  # 3d8, target 4
    shutil.rmtree(old), shutil.rmtree(posts)
    return timing


def _sync_block(index):
    return f"<!-- dicebook: {_TABLES[index]} -->\n<!-- /dicebook -->"


def _cog_block(index):
    return f"<!-- [[[cog import odds; cog.outl(odds.table({index})) ]]] -->\n<!-- [[[end]]] -->"


def _sync(sides):
    rules = ROOT / "docs" / "dice-pool" / "rules.yml"
    return [*DICEBOOK, "sync", "posts", "--rules", rules, "--set", f"sides={sides}"]


def _cog(scratch, decorator, sides):
    folder = scratch / f"{decorator}{sides}"
    folder.mkdir(exist_ok=True)
    (folder / "odds.py").write_text(_COG_MODULE.format(sides=sides, decorator=decorator))
    return [sys.executable, "-m", "cogapp", "-r", "-I", folder, "posts/*.md"]


def run():
    seconds = {}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for count, speed_up in ((100, 1), (1000, 2)):
            ours = _after_a_change(scratch, count, _sync_block, _sync)
            plain, cached = (
                _after_a_change(scratch, count, _cog_block, partial(_cog, scratch, decorator))
                for decorator in ("plain", "cache")
            )
            seconds[count] = ours.seconds
            report(f"{count} posts: sync, seconds", ours.seconds)
            report(f"{count} posts: cog, seconds", plain.seconds)
            report(f"{count} posts: cog with its tables cached by hand, seconds", cached.seconds)
            report(f"{count} posts: times faster", plain.seconds / ours.seconds, ">=", speed_up)
            report(f"{count} posts: sync, MB", ours.megabytes, "<", 200)
    report("time for ten times the posts", seconds[1000] / seconds[100], "<=", 10)
