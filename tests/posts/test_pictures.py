"""A chart goes where its blog will publish it."""

import re

import pytest

from tests.posts.blogging import sync

CHART = "<!-- dicebook: chart(2d6) -->\n<!-- /dicebook -->\n"


def address_in(post):
    return re.search(r"\]\((.*)\)", post.read_text())[1]


def test_two_posts_may_share_a_picture(write, tmp_path):
    posts = write("p.md", CHART), write("p.html", CHART)
    sync()
    (picture,) = tmp_path.glob("*.svg")
    assert all(picture.name in post.read_text() for post in posts)
    sync("--check")


def test_a_picture_checked_out_with_crlf_is_current(write, tmp_path):
    write("p.md", CHART)
    sync()
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    sync("--check")


@pytest.mark.parametrize(
    ("config", "setting", "post", "folder", "address"),
    [
        (
            "_config.yml",
            "baseurl: /blog # here",
            "_posts/2020/p.md",
            "assets/dicebook",
            "/blog/assets/dicebook/",
        ),
        ("notes.txt", "", "_posts/p.md", "assets/dicebook", "/assets/dicebook/"),
        (
            "hugo.toml",
            "baseURL = 'https://example.org/b/'",
            "content/posts/p.md",
            "static/dicebook",
            "/b/dicebook/",
        ),
        ("hugo.toml", "", "content/posts/p/index.md", "content/posts/p", ""),
    ],
)
def test_an_engine_gets_pictures_where_it_publishes_them(
    write, tmp_path, config, setting, post, folder, address
):
    write(config, setting)
    post = write(post, CHART)
    sync()
    (picture,) = tmp_path.glob("**/*.svg")
    assert (picture.parent, address_in(post)) == (tmp_path / folder, address + picture.name)
    sync("--check")


def test_a_chosen_folder_and_its_address(write, tmp_path):
    first, second = write("a/index.md", CHART), write("b/index.md", CHART)
    sync("--pictures", "static/my img")
    assert address_in(first).startswith("../static/my%20img/index-chart-2d6-")
    sync("--pictures", "static/my img", "--pictures-url", "https://example.org/img/")
    names = {f"https://example.org/img/{path.name}" for path in tmp_path.glob("static/*/*.svg")}
    assert len(names) == 2 and {address_in(first), address_in(second)} == names
    assert "last written to another folder" in sync(status=2).stderr
    assert "give --pictures FOLDER too" in sync("--pictures-url", "/img", status=2).stderr


def test_a_picture_already_beside_a_jekyll_post_is_current_with_a_warning(write, tmp_path):
    write("old/p.md", CHART)
    sync()
    (tmp_path / "old").rename(tmp_path / "_posts")
    assert "does not publish a picture beside its post" in sync("--check").stderr


def test_wordpress_is_said_to_take_no_svg(write):
    write("p.html", f"<!-- wp:html -->\n{CHART}<!-- /wp:html -->\n")
    assert "WordPress takes no SVG" in sync().stderr


@pytest.mark.parametrize(
    "files",
    [
        {"hugo.toml": 'publishDir = "docs"'},
        {"config/_default/hugo.yaml": "publishDir: docs"},
        {"config.json": '{"title": "x", "publishDir": "./docs/"}'},
        {"_config.yml": "destination: docs"},
        {"config.toml": "", "docs/sitemap.xml": ""},
    ],
)
def test_a_built_copy_of_the_blog_is_skipped(write, files):
    for name, text in files.items():
        write(name, text)
    figure = "It is <!-- dicebook: 1 + 1 -->3<!-- /dicebook -->."
    source, built = write("content/p.md", figure), write("docs/p/index.html", figure)
    sync()
    assert "-->2<!--" in source.read_text() and built.read_text() == figure
