"""A synced post renders in the blog's own engine, with no Dicebook."""

import shutil
import subprocess

import markdown
import pytest
from markdown_it import MarkdownIt

from tests.support import Html, dicebook_command, needs

LABEL = "a|b *c* <d> {{{{ e }}}} _f_"
RULES = f"""
tables:
  t:
    rows: {{heading: Roll, each: [{{label: "{LABEL}", n: 60}}, {{label: "+1", n: 35}}]}}
    columns: [{{label: Chance, cell: chance(10d6 >= n)}}]
cards:
  move: {{text: Roll *now*., roll: d2, bands: {{1: Miss., 2: Hit.}}}}
"""
POST = """\
Text directly above, and <!-- dicebook: chance(10d6 > 10) --><!-- /dicebook --> *inline*.
<!-- dicebook: t -->
<!-- /dicebook -->
Text directly below.

> <!-- dicebook: t -->
> <!-- /dicebook -->

<!-- dicebook: move -->
<!-- /dicebook -->

<!-- dicebook: chart(2d6) -->
<!-- /dicebook -->
"""


def python_markdown(post):
    return markdown.markdown(post.read_text(), extensions=["extra"])


def markdown_it(post):
    return MarkdownIt().enable("table").render(post.read_text())


def kramdown(post):
    return subprocess.check_output([needs(shutil.which("kramdown"), "kramdown"), post], text=True)


def hugo(post):
    site = post.parent / "blog"
    contents = {
        "config.toml": 'disableKinds = ["home", "taxonomy", "term", "RSS", "sitemap"]',
        "layouts/_default/single.html": "{{ .Content }}",
        "content/post.md": "---\ntitle: Post\n---\n" + post.read_text(),
    }
    for name, text in contents.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    subprocess.run([needs(shutil.which("hugo"), "Hugo"), "--quiet"], cwd=site, check=True)
    return (site / "public/post/index.html").read_text()


@pytest.mark.parametrize("engine", [python_markdown, markdown_it, kramdown, hugo])
def test_a_synced_post_renders(write, engine):
    write("rules.yml", RULES)
    post = write("post.md", POST)
    dicebook_command("sync", post)
    page = Html(engine(post))
    table = [["Roll", "Chance"], ["a|b *c* <d> {{ e }} _f_", "<0.01%"], ["+1", "53.63%"]]
    assert page.tables == [table, table, [["Roll", "1", "2"], ["d2", "50.00%", "50.00%"]]]
    assert "and >99.99% inline." in page.text
    assert "Text directly below." in page.text
    assert "dicebook" not in page.text
    assert "img" in page.tags
