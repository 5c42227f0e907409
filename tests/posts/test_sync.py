import os
import re
import resource
import subprocess
import sys

import pytest

from dicebook.posts import writing
from tests.support import POOL_RULES, dicebook_command

TABLE = "<!-- dicebook: odds -->\n<!-- /dicebook -->\n"
FIGURE = "Three dice succeed <!-- dicebook: chance(successes(3, normal) >= 1) --><!-- /dicebook --> often.\n"


def sync(*arguments, status=0):
    return dicebook_command("sync", *(arguments or ["."]), status=status)


def bigger(*arguments, status=0):
    return sync(".", "--set", "sides=8", *arguments, status=status)


def without_checksums(text):
    return re.sub(r"/dicebook \w{8}", "/dicebook", text)


def test_a_post_follows_a_rule_change(blog):
    post = blog("post.md", FIGURE + "\n" + TABLE)
    sync()
    assert post.read_text().count("70.37%") == 2
    blog("rules.yml", POOL_RULES.replace("sides: 6", "sides: 8"))
    before = post.read_bytes()
    assert "stale post.md" in sync(".", "--check", status=1).stdout
    assert "+|  3d  | 87.50% | 75.59% | 50.00% |" in sync(".", "--diff").stdout
    assert post.read_bytes() == before
    sync()
    assert post.read_text().count("87.50%") == 2
    sync(".", "--check")


def test_a_second_run_does_not_touch_the_file(blog):
    post = blog("post.md", TABLE)
    sync()
    os.utime(post, (1, 1))
    sync()
    assert post.stat().st_mtime == 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encoding_and_line_ends_are_kept(blog, encoding, line_end):
    post = blog("post.md", f"Café “x”\n\n{TABLE}\nFin".replace("\n", line_end).encode(encoding))
    sync()
    old = post.read_bytes().decode(encoding)
    sync(".", "--set", "normal=6")
    new = post.read_bytes().decode(encoding)
    assert new.encode(encoding) == post.read_bytes()
    assert new.startswith(f"Café “x”{line_end}") and new.endswith(f"{line_end}Fin")
    assert set(re.findall("\r\n?|\n", new)) == {line_end}
    pairs = zip(*(without_checksums(text).split(line_end) for text in (old, new)), strict=True)
    assert [line[:8] for before, line in pairs if line != before] == ["|  2d  |", "|  3d  |"]


def test_a_character_that_the_encoding_lacks_becomes_an_entity(blog):
    post = blog("post.md", b"Caf\xe9 \x81 <!-- dicebook: ..6 --><!-- /dicebook -->")
    sync()
    assert post.read_bytes().startswith(b"Caf\xe9 \x81 <!-- dicebook: ..6 -->6&#8722;<!--")


@pytest.mark.parametrize(
    ("above", "first", "prefix"),
    [
        ("- Item\n\n", "  ", "  "),
        ("!!! note\n\n", "    ", "    "),
        ('=== "Tab"\n\n', "\t", "\t"),
        ("", "> ", "> "),
        ("", "1. ", "   "),
    ],
)
def test_every_new_line_gets_the_markers_prefix(blog, above, first, prefix):
    post = blog(
        "post.md", f"{above}{first}<!-- dicebook: odds -->\n{prefix}<!-- /dicebook -->\n".encode()
    )
    for run in (sync, bigger):
        run()
        _, *lines = post.read_text().removeprefix(above).splitlines()
        assert len(lines) == 8
        assert all(
            line.startswith((prefix + "|", prefix + "<")) or line == prefix.rstrip()
            for line in lines
        )


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{TABLE}```\n",
        f"````md\n```\n{TABLE}```\n````\n",
        f"~~~\n{TABLE}",
        "- a\n\n    ```\n    <!-- dicebook: odds -->\n    ```\n",
        "> ```\n> <!-- dicebook: odds -->\n> ```\n",
        "Write `<!-- dicebook: odds -->` or ``<!-- /dicebook --> ` ``.\n",
        f"<pre>\n{TABLE}</pre>\n",
        f"{{% highlight md %}}\n{TABLE}{{% endhighlight %}}\n",
        '---\nnote: "<!-- dicebook: odds -->"\n---\n',
        '+++\nnote = "<!-- dicebook: odds -->"\n+++\n',
        "<!-- dicebook frozen: gone(1) -->\nOld figures\n<!-- /dicebook -->\n",
    ],
    ids=range(11),
)
def test_what_is_not_a_live_marker_is_left_alone(blog, text):
    post = blog("post.md", text)
    sync()
    assert post.read_text() == text


def test_other_engines_syntax_is_untouched(blog):
    around = '{% raw %}{{ x }}{% endraw %} {{< figure src="a" >}} $$\\frac{{1}}{2}$$ one ` tick\n\n'
    post = blog("post.md", around + TABLE + around)
    sync()
    assert post.read_text().startswith(around) and post.read_text().endswith(around)
    assert "70.37%" in post.read_text()


def test_a_pinned_block_ignores_the_change(blog):
    post = blog("post.md", TABLE.replace("odds", "odds with sides = 6"))
    bigger()
    assert "70.37%" in post.read_text()


def test_the_authors_layout_is_kept_even_when_rows_are_added(blog):
    table = "Dice | 5 | 6 | 5x2 |\n:-:|--:|--:|--:|\n**1d** | 1% | 2% | |\n"
    post = blog("post.md", f"<!-- dicebook: odds -->\n{table}<!-- /dicebook -->")
    sync()
    assert "\n**3d** | 70.37% | 42.13% | 25.93% |\n" in post.read_text()
    bigger()
    assert "\n**3d** | 87.50% | 75.59% | 50.00% |\n" in post.read_text()


def test_an_edit_by_hand_is_refused_without_force(blog):
    post = blog("post.md", TABLE)
    sync()
    post.write_text(edited := post.read_text().replace("70.37%", "about 70%"))
    assert "post.md:1:1: error: this block was edited by hand" in sync(".", status=2).stderr
    assert post.read_text() == edited
    sync(".", "--force")
    assert "70.37%" in post.read_text()


def test_a_formatters_padding_is_no_edit(blog):
    post = blog("post.md", TABLE)
    sync()
    post.write_text(tidied := re.sub(r"-{4,}", "---", re.sub(r" +\|", " |", post.read_text())))
    sync()
    assert post.read_text() == tidied
    bigger()
    assert "87.50%" in post.read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- dicebook: odds -->\n\nMy words.\n", "never closed"),
        (f"<!-- dicebook: odds -->\n\nMy words.\n\n{TABLE}", "never closed"),
        ("<!-- dicebook: odds -->\n\nMy words.\n\nMore.\n\n<!-- /dicebook -->\n", "did not write"),
        ("<!-- dicebook: odds -->\n\nMy words.\n\n<!-- /dicebook -->\n", "did not write"),
        ("<!-- dicebook: odds\n\nMy words.\n<!-- /dicebook -->\n", "has no -->"),
        ("My words.\n<!-- /dicebook -->\n", "closes no block"),
        ("\n" + TABLE.replace("odds", "ods"), 'b.md:2:16: error: there is no rule called "ods"'),
        (f"See {TABLE}", "a line of its own"),
    ],
    ids=range(8),
)
def test_a_problem_anywhere_writes_nothing(blog, text, message):
    good, bad = blog("a.md", TABLE), blog("b.md", text)
    assert message in sync(".", status=2).stderr
    assert (good.read_text(), bad.read_text()) == (TABLE, text)


def test_mode_and_links_are_kept(blog, tmp_path):
    post = blog("drafts/post.md", TABLE)
    post.chmod(0o640)
    (tmp_path / "link.md").symlink_to(post)
    sync("link.md", "drafts")
    assert (tmp_path / "link.md").is_symlink()
    assert post.stat().st_mode & 0o777 == 0o640
    assert "70.37%" in post.read_text()


def test_a_full_disk_leaves_every_post_as_it_was(blog, tmp_path):
    small, large = blog("a.md", TABLE), blog("b.md", TABLE + "Words. " * 300)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "dicebook", "sync", "."],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
        capture_output=True,
    )
    assert (done.returncode, b"b.md: error: cannot write" in done.stderr) == (2, True)
    assert (small.read_text(), large.read_text()) == (TABLE, TABLE + "Words. " * 300)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "b.md", "rules.yml"]


def test_a_post_saved_during_the_run_is_not_overwritten(blog, monkeypatch):
    post, write_all = blog("post.md", TABLE), writing.write_all
    monkeypatch.setattr(
        writing, "write_all", lambda plans: (post.write_text("New"), write_all(plans))
    )
    assert "was saved while" in sync(".", status=2).stderr
    assert post.read_text() == "New"


def test_a_chart_is_a_file_beside_the_post(blog, tmp_path):
    post = blog("posts/my post.md", TABLE.replace("odds", 'chart(odds, title = "../../up")'))
    sync()
    (picture,) = tmp_path.glob("**/*.svg")
    assert picture.parent == post.parent
    assert f"]({picture.name.replace(' ', '%20')})" in post.read_text()
    assert ".svg" in bigger("--check", status=1).stdout
    picture.write_text("<svg>mine</svg>")
    assert "in the way" in sync(".", status=2).stderr


def test_an_html_post_gets_html_and_keeps_its_own_tags(blog):
    post = blog("post.html", f"<p>{FIGURE}</p>{TABLE}")
    sync()
    assert "<caption>Odds</caption>" in post.read_text()
    post.write_text(post.read_text().replace("</td><td", "</td>\n  <td"))
    bigger()
    assert '</td>\n  <td style="text-align: right">75.59%</td>' in post.read_text()


def test_a_figure_that_is_only_punctuation_is_written(blog):
    post = blog(
        "post.md", 'It is <!-- dicebook: if sides == 6 then "-" else "*" --><!-- /dicebook -->.'
    )
    sync()
    assert "-->&#45;<!--" in post.read_text()
    bigger()
    assert "-->\\*<!--" in post.read_text()


def test_a_current_table_gains_the_blank_lines_that_kramdown_needs(blog):
    table = "Dice | 5\n--|--\n3d | 70.37%\n"
    post = blog(
        "post.md",
        f"<!-- dicebook: only(odds, rows = 3, columns = 1) -->\n{table}<!-- /dicebook -->",
    )
    sync(".", "--check")
    sync()
    assert f"-->\n\n{table}\n<!--" in post.read_text()
