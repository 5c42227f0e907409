import pytest

from tests.support import POOL_RULES, Html, dicebook_command


@pytest.fixture
def rendered(project, tmp_path):
    def render(text, name="pool/page.md"):
        project(f"docs/{name}", text)
        dicebook_command("render", "out")
        return (tmp_path / "out/docs" / name).read_text()

    return render


@pytest.mark.parametrize(
    "text",
    [
        "# Heading {#own-id}\n",
        'Write `{{ show("odds") }}` or ``{% if %}``.\n',
        '```\n{{ show("nothing") }}\n```\n',
        "!!! note\n\n    ~~~\n    {{ x }}\n    ~~~\n",
        '$$\\frac{{a}}{b}$$ and {{< figure src="a" >}}\n',
        "<!-- dicebook frozen: odds -->\nOld {{ x }}\n<!-- /dicebook -->\n",
    ],
)
def test_what_is_not_jinja_is_left_alone(rendered, text):
    assert rendered(text) == text


def test_jinja_runs_in_books_and_on_pages_that_ask(rendered):
    call = '{% for n in [1, 2] %}{{ show("sides * " ~ n) }} {% endfor %}'
    assert rendered(call) == "6 12 "
    assert rendered(call, "other.md") == call
    assert rendered(f"---\ndicebook: true\n---\n{call}", "other.md").endswith("6 12 ")
    assert rendered(f"---\ndicebook: false\n---\n{call}").endswith(call)


def test_marked_blocks_are_current_in_every_build(rendered, tmp_path):
    stale = "It is <!-- dicebook: sides -->99<!-- /dicebook -->. {{ mine }}\n"
    assert rendered(stale, "news.md") == "It is 6. {{ mine }}\n"
    assert (tmp_path / "docs/news.md").read_text() == stale


def test_a_table_inside_an_admonition(project, tmp_path):
    project("docs/pool/page.md", '!!! note\n\n    {{ show("odds") }}\n\nAfter\n')
    dicebook_command("build")
    box = (
        (tmp_path / "site/pool/page.html")
        .read_text()
        .split('class="admonition note"')[1]
        .split("</div>")[0]
    )
    assert Html(box).tables[0][3][1] == "70.37%"


def test_a_term_explains_itself_once_a_section(project, rendered):
    project("docs/pool/terms.rules.yml", "terms: {horde: 'Many <b>\"foes\"</b>.'}")
    project("docs/pool/deep/glossary.md", '{{ show("glossary()") }}')
    text = rendered(
        "# Horde\n\n`Horde`, [Horde](page.md), Hordes and a Horde.\n\n## More\n\nA Horde.\n"
    )
    link = '](deep/glossary.md#term-horde "Many &#60;b&#62;&#34;foes&#34;&#60;/b&#62;.")'
    assert text.count(link) == 2
    assert f"`Horde`, [Horde](page.md), [Hordes{link}" in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{{ show("ods") }}', 'page.md:5:10: error: there is no rule called "ods"'),
        ('{% if true %}{{ show("ods") }}{% endif %}', "page.md:5:23:"),
        ("{{ show(odds) }}", 'show("odds")'),
        ("{{ sides }}", 'show("sides")'),
        ("{% for %}", "page.md:5:"),
        ("{{ show.__globals__.x }}", "unsafe"),
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
        ('{% include "../mkdocs.yml" %}', "page.md:5:"),
        ('{% include "/etc/hostname" %}', "page.md:5:"),
        ('{{ "x" * 10**9 }}', "limit"),
        ("{{ 9 ** (9 ** 9) }}", "limit"),
    ],
)
def test_a_mistake_in_a_page(project, line, message):
    project("docs/pool/page.md", f"```\ncode\n```\n\n{line}\n")
    found = dicebook_command("check", status=2).stderr
    assert "docs/pool/page.md:5:" in found
    assert message in found


def test_check_reports_everything_at_once_and_writes_nothing(project, tmp_path):
    broken = POOL_RULES.replace("title: Odds", "titel: Odds").replace(
        "normal: 5", "normal: 5\n  a: sids\n  b: 1 / 0"
    )
    project("docs/pool/rules.yml", broken)
    project("docs/pool/page.md", '{{ show("odds") }} {{ show("nothing") }} {{ show("2 +") }}')
    before = sorted(tmp_path.rglob("*"))
    found = dicebook_command("check", status=2).stderr
    assert found.count("error:") == found.count("hint:") == 5
    assert sorted(tmp_path.rglob("*")) == before
