from pathlib import Path

import pytest
import yaml

from dicebook.books.look import colour
from dicebook.problems import DicebookError, Source
from dicebook.site import settings
from dicebook.site.assets import HOUSE_COLOUR, THEME
from tests.support import dicebook_command


def exported(page):
    dicebook_command("render", "out")
    return Path("out/docs", page).read_text()


@pytest.fixture
def game(project):
    def write_game(rules, index="# Tide\n\nText.\n"):
        project("docs/tide/rules.yml", rules)
        project("docs/tide/index.md", index)

    return write_game


@pytest.mark.parametrize(
    "typed", ['"#000080"', "000080", "navy", "Navy", "rgb(0, 0, 128)", "rgb(0 0 128)"]
)
def test_an_accent_is_written_as_in_css(book, typed):

    book(f"accent: {typed}")
    assert str(colour(Source(typed.strip('"')))) == "#000080"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("accent: #1f6f5c", 'accent: "#1f6f5c"'),
        ("accent: crimsen", 'did you mean "crimson"'),
        ('accent: "red;}</style>"', "is not a colour"),
        ("cover: {emblem: d7}", "d4, d6, d8"),
        ("cover: {subtitel: x}", 'did you mean "subtitle"'),
    ],
)
def test_a_mistake_is_explained(book, rules, words):
    with pytest.raises(DicebookError) as raised:
        book(rules)
    [found] = raised.value.problems
    assert words in f"{found.cause} {found.hint}"
    assert found.place.line == 1


def test_an_accent_reaches_every_page_of_its_book_and_no_other(game, project):
    game("accent: navy")
    project("docs/tide/deep/plain.md", "---\ndicebook: false\n---\n# {{ Plain }}\n")
    assert "--md-primary-fg-color: #000080" in exported("tide/deep/plain.md")
    assert "#000080" not in Path("out/docs/index.md").read_text()
    assert "#000080" in exported("tide/index.md")  # from the cache
    game("accent: maroon")
    assert "#800000" in exported("tide/index.md")


@pytest.mark.parametrize(
    ("index", "start"),
    [
        ("# Tide\nText.\n", "# Tide\n\n<div"),
        ("Tide\n====\n\nText.\n", "Tide\n====\n\n<div"),
        ("---\ntitle: T\n---\n```\n# code\n```\n", "---\ntitle: T\n---\n\n# Low tide\n\n<div"),
        ("Text.\n", "# Low tide\n\n<div"),
    ],
)
def test_a_cover_follows_the_front_pages_heading(game, index, start):
    game("title: Low tide\ncover: true", index)
    page = exported("tide/index.md")
    assert page.startswith(start)
    assert "subtitle" not in page


@pytest.mark.parametrize("rules", ["title: Tide", "cover: false"])
def test_a_book_that_asks_for_nothing_gets_nothing(game, rules):
    game(rules)
    assert exported("tide/index.md") == "# Tide\n\nText.\n"


def test_a_covers_words_stay_text(game):
    game('cover: "<script>x</script> {{ 1 }}"')
    assert "&lt;script&gt;x&lt;/script&gt; &#123;{ 1 }}" in exported("tide/index.md")


def test_a_covers_picture_must_be_on_the_site(game, project):
    game("cover: {picture: art/old map.png}")
    assert "there is no art/old map.png for the cover" in dicebook_command("render", "out").output
    project("docs/tide/art/old map.png", b"")
    assert '<img src="art/old%20map.png"' in exported("tide/index.md")


def test_a_cover_needs_a_front_page(project):
    project("docs/pool/look.rules.yml", "cover: true")
    assert "no front page" in dicebook_command("render", "out").output


@pytest.mark.parametrize(
    ("theme", "styles", "font"),
    [
        ("material", [THEME, HOUSE_COLOUR], False),
        (
            "{name: material, palette: {primary: indigo}, font: {text: Lora}}",
            [THEME],
            {"text": "Lora"},
        ),
        ("{name: material, palette: [{scheme: slate}, {primary: teal}]}", [THEME], False),
    ],
)
def test_an_authors_own_choices_come_after_ours(theme, styles, font):
    config = yaml.safe_load(f"theme: {theme}\nextra_css: [mine.css]")
    settings.add_needs(config, None, False)
    assert config["extra_css"][: len(styles) + 1] == [*styles, "mine.css"]
    assert config["theme"]["font"] == font
