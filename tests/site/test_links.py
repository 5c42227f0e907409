"""Links from rule files and from the site's root, and text inside pictures."""

import pytest

from tests.support import Html, dicebook_command

CARD = "cards: {move: {text: 'See [the start](%s).'}}"


def test_a_cards_link_counts_from_its_book(project, tmp_path):
    project("docs/pool/more.rules.yml", CARD % "index.md#top")
    project("docs/pool/index.md", "# Top")
    project("docs/pool/deep/index.md", '{{ show("move") }}')
    project("docs/other/rules.yml", "title: Other")
    project("docs/other/index.md", '{{ show("pool.move") }}')
    dicebook_command("build", "--strict")
    assert "(../index.md#top)" in (tmp_path / "build/pool/deep/index.md").read_text()
    assert "(../pool/index.md#top)" in (tmp_path / "build/other/index.md").read_text()


def test_a_cards_link_may_still_count_from_the_page(project, tmp_path):
    project("docs/pool/more.rules.yml", CARD % "near.md")
    project("docs/pool/deep/near.md", '{{ show("move") }}')
    dicebook_command("build", "--strict")
    assert "(near.md)" in (tmp_path / "build/pool/deep/near.md").read_text()


def test_check_warns_of_dead_links(project):
    project("docs/pool/more.rules.yml", CARD % "gone.md")
    project(
        "docs/pool/page.md", '{{ show("move") }}\n\n[a](/pool/nowhere) `[b](/code)` [c](/pool/page)'
    )
    said = dicebook_command("check").stderr
    assert "page.md:1:10: warning" in said and "there is no gone.md" in said
    assert "page.md:3:5: warning" in said and "there is no /pool/nowhere" in said
    assert said.count("warning") == 2


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("/pool/rules", "rules.html"),
        ("/pool/rules/#top", "rules.html#top"),
        ("/pool/rules.html", "rules.html"),
        ("/pool/", "index.html"),
        ("/rules", "rules.html"),
        ("/index.md", "../index.html"),
        ("/pool/big%20map.png", "big%20map.png"),
        ("/elsewhere", "/elsewhere"),
    ],
)
def test_a_link_from_the_root_works(project, tmp_path, link, address):
    for name in ("rules.md", "index.md", "big map.png"):
        project(f"docs/pool/{name}", "# Top")
    project("docs/pool/page.md", f"[Go]({link})")
    dicebook_command("build", "--strict")
    assert f'<a href="{address}">Go</a>' in (tmp_path / "site/pool/page.html").read_text()


@pytest.mark.parametrize("wrapper", ["!!! note\n\n    %s", "- One\n\n    %s", "%s"])
@pytest.mark.parametrize("picture", ["caves", "chart(names)"])
def test_names_in_a_picture_stay_text(project, tmp_path, wrapper, picture):
    names = ["*Star* inn", "[b](javascript:void0)", "`x` _y_"]
    places = ", ".join(f"p{i}: {{title: '{name}'}}" for i, name in enumerate(names))
    columns = ", ".join(f"{{label: '{name}', cell: n}}" for name in names)
    project(
        "docs/pool/more.rules.yml",
        f"maps: {{caves: {{places: {{{places}}}}}}}\n"
        f"tables: {{names: {{rows: {{for: {{n: 1..3}}}}, columns: [{columns}]}}}}",
    )
    project(
        "mkdocs.yml", (tmp_path / "mkdocs.yml").read_text() + "\nmarkdown_extensions: [admonition]"
    )
    project("docs/pool/page.md", wrapper % f'{{{{ show("{picture}") }}}}')
    dicebook_command("build")
    page = (tmp_path / "site/pool/page.html").read_text().partition('class="dicebook"')[2]
    svg = page.partition("</svg>")[0]
    assert {"em", "a", "code"}.isdisjoint(Html(svg).tags)
    assert "Star" in svg
    assert (
        "*Star*"
        not in dicebook_command("show", picture, "--format", "markdown").stdout.partition("</svg>")[
            0
        ]
    )
