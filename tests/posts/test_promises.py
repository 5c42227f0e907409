"""The promises of `sync`, on posts that Hypothesis writes."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import DicebookError, files, load
from dicebook.markdown import markers
from dicebook.posts.adoption import Adopter
from dicebook.posts.plans import Planner
from tests.support import POOL_RULES

OPEN, CLOSE = "<!-- dicebook: odds -->", "<!-- /dicebook -->"
PIECES = [
    "words",
    "é",
    " ",
    "\t",
    "\n",
    "\n\n",
    "\r\n",
    "> ",
    "- ",
    "`",
    "```",
    "~~~",
    "|",
    "---",
    "\\",
]
PIECES += [
    "<!--",
    "-->",
    "<pre>",
    "</pre>",
    "{{ x }}",
    OPEN,
    CLOSE,
    "<!-- dicebook: 1 / 3 -->",
    "5%",
]
PIECES += [
    "Dice | 5\n--|--\n1d | 9%\n",
    "<table><tr><td>Dice<td>5<tr><td>1d<td>3</table>",
    "<!-- dicebook frozen: x -->",
]
BLOCKS = [
    f"\n\n{prefix}<!-- dicebook: {shown} -->\n{prefix}{CLOSE}\n"
    for prefix in ("", "> ", "  ")
    for shown in ("odds", "d sides", "sides", "[odds, odds]")
] + [f"a <!-- dicebook: chance(d sides == 1) -->{CLOSE}"]
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
prose = st.text("ab é\t\n*_#>|-{}%$", max_size=30)


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    rules = tmp_path_factory.mktemp("game") / "rules.yml"
    rules.write_text(POOL_RULES)
    return [load(rules, settings={"sides": sides}) for sides in (6, 8)]


def synced(data, books, name="post.md"):
    planner = Planner(books._scope, books._renderer)
    plans = planner.plan(files.decode(Path(name), data))
    planner.problems.raise_errors()
    return plans[0].new if plans else data


def outside(data, name="post.md"):
    post, at, parts = files.decode(Path(name), data), 0, []
    for block in markers.blocks(post):
        parts, at = [*parts, post.encode(post.text[at : block.opened])], block.end
    return [*parts, post.encode(post.text[at:])]


@given(
    st.lists(prose | st.sampled_from(BLOCKS), max_size=8).map("".join),
    encodings,
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["post.md", "post.html"]),
)
def test_only_blocks_change_and_only_once(books, text, encoding, line_end, name):
    data = original = ("Title\n" + text).replace("\n", line_end).encode(encoding)
    for rules in (*books, books[0]):
        data = synced(data, rules, name)
        assert outside(data, name) == outside(original, name)
        assert synced(data, rules, name) == data


@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join).map(str.encode)
    | st.binary(max_size=40)
)
def test_any_post_gives_a_plan_or_a_problem(books, data):
    try:
        Adopter(books[0]._scope).adopt(files.decode(Path("post.md"), data))
        new = synced(data, books[0])
    except DicebookError as error:
        assert all(found.place for found in error.problems)
    else:
        assert outside(new) == outside(data)
        assert synced(new, books[0]) == new
