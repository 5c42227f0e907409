"""A book's PDF in its site."""

import io
import re
import subprocess
import sys
import urllib.error
from urllib.parse import unquote

import pytest
from PIL import Image

from dicebook.printing import book
from tests.printing.pdfs import Pdf
from tests.serving import served
from tests.support import dicebook_command, python

RULES = """\
title: Fen
pdf: {download: true}
rules: {sides: 6}
variants: {big: {sides: 8}}
"""
PAGE = '# Fen\n\nRoll d{{ show("sides") }} to wade.\n'
LINK = re.compile(r'<p class="db-download[^>]*><a [^>]*href="([^"]+)"[^>]*>(.*?)</a>')


@pytest.fixture
def fen(write):
    write("mkdocs.yml", "site_name: T\ntheme: {name: material}\nplugins: [search, dicebook]\n")
    write("docs/index.md", "# Home\n")
    write("docs/fen/rules.yml", RULES)
    write("docs/fen/index.md", PAGE)
    return write


@pytest.fixture
def typeset(monkeypatch):
    """The title of each book that is typeset."""
    titles, real = [], book.book_pdf

    def noting(volume):
        titles.append(volume.book.title)
        return real(volume)

    monkeypatch.setattr(book, "book_pdf", noting)
    return titles


def offered_by(page):
    """The text of the PDF that a built page links to."""
    [(address, _)] = LINK.findall(page.read_text())
    return Pdf(page.parent / unquote(address)).text


def pages_with_a_link(site):
    linking = (page for page in site.rglob("*.html") if LINK.search(page.read_text()))
    return [page.relative_to(site).as_posix() for page in linking]


def more_config(folder, text):
    with (folder / "mkdocs.yml").open("a") as config:
        config.write(text)


def picture(shade):
    saved = io.BytesIO()
    Image.new("L", (9, 9), shade).save(saved, "png")
    return saved.getvalue()


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_the_first_page_links_to_the_book_as_it_was_built(fen, tmp_path, host):
    dicebook_command("build", "--strict", "--host", host, "--variant", "big")
    text = offered_by(tmp_path / "site/fen/index.html")
    assert "Roll d8 to wade." in text
    assert "Download" not in text
    assert (tmp_path / "site/fen/fen.pdf").is_file()


def test_plain_mkdocs_makes_it_too(fen, tmp_path):
    assert python("mkdocs", "build", "--strict").returncode == 0
    assert "Roll d6 to wade." in offered_by(tmp_path / "site/fen/index.html")


def test_a_rendered_site_takes_it_along(fen, tmp_path):
    dicebook_command("render", "plain", "--set", "sides=12")
    assert "Roll d12 to wade." in Pdf(tmp_path / "plain/docs/fen/fen.pdf").text
    assert "(fen.pdf)" in (tmp_path / "plain/docs/fen/index.md").read_text()


def test_it_is_typeset_again_only_when_something_in_it_has_changed(fen, tmp_path, typeset):
    def is_typeset(*options):
        typeset.clear()
        dicebook_command("render", "plain", *options)
        return bool(typeset)

    fen("docs/fen/index.md", PAGE + "\n![A reed](../reed.png)\n")
    fen("docs/reed.png", picture(0))
    assert [is_typeset(), is_typeset()] == [True, False]
    fen("docs/index.md", "# Home, reworded\n")
    assert not is_typeset()
    for name, content in [
        ("docs/reed.png", picture(99)),
        ("docs/fen/rules.yml", RULES.replace("{download", "{paper: a4, download")),
        ("docs/fen/more.md", "# More"),
        ("templates/print/extra.typ", ""),
        ("mkdocs.yml", "site_name: T\nsite_url: https://fen.example/\n"),
    ]:
        fen(name, content)
        assert is_typeset(), name
    assert is_typeset("--set", "sides=4")
    assert "Roll d4" in Pdf(tmp_path / "plain/docs/fen/fen.pdf").text


def test_an_included_file_is_never_out_of_date(fen, tmp_path):
    more_config(tmp_path, "markdown_extensions: [pymdownx.snippets]\n")
    fen("docs/fen/index.md", PAGE + '\n--8<-- "terms.txt"\n')
    for words in ("Free to copy", "Not for sale"):
        fen("terms.txt", words)
        dicebook_command("render", "plain")
        assert words in Pdf(tmp_path / "plain/docs/fen/fen.pdf").text


def test_its_warnings_are_repeated_and_stop_a_strict_build(fen, typeset):
    fen("docs/fen/index.md", PAGE + "\n![Far](https://fen.example/far.png)\n")
    first, second = (dicebook_command("render", "plain").stderr for _ in range(2))
    assert "docs/fen/index.md:5:8: warning" in first
    assert (second, typeset) == (first, ["Fen"])
    dicebook_command("build", "--strict", status=2)


@pytest.mark.parametrize(
    ("names", "nav", "first"),
    [
        (["a.md", "README.md"], "", "fen/index.html"),
        (["z.md", "beasts/index.md"], "", "fen/z/index.html"),
        (["a.md", "deep/z.md"], "nav: [{Fen: [fen/deep/z.md, fen/a.md]}]", "fen/deep/z/index.html"),
        (["index.md", "z.md"], "draft_docs: fen/index.md", "fen/z/index.html"),
    ],
)
def test_which_page_is_first(fen, tmp_path, names, nav, first):
    (tmp_path / "docs/fen/index.md").unlink()
    more_config(tmp_path, nav)
    for name in names:
        fen(f"docs/fen/{name}", PAGE)
    dicebook_command("build", "--strict")
    assert pages_with_a_link(tmp_path / "site") == [first]
    assert "to wade" in offered_by(tmp_path / "site" / first)


def test_the_link_is_under_the_cover_and_in_the_books_own_words(fen, tmp_path):
    fen("docs/fen/rules.yml", RULES + 'cover: true\nwords: {Download the PDF: "<b>Télé*char*ger"}')
    dicebook_command("build", "--strict")
    page = (tmp_path / "site/fen/index.html").read_text()
    assert page.index("<h1") < page.index('class="db-cover"') < page.index('class="db-download')
    assert LINK.search(page)[2] == "&lt;b&gt;T&#233;l&#233;*char*ger"


@pytest.mark.parametrize(
    ("folder", "file"), [("docs", "fen.pdf"), ("docs/Old fen (2)", "Old fen (2)/Old fen (2).pdf")]
)
def test_what_the_file_is_called(fen, tmp_path, folder, file):
    (tmp_path / "docs/fen/rules.yml").unlink()
    (tmp_path / "docs/fen/index.md").unlink()
    fen(f"{folder}/rules.yml", RULES)
    fen(f"{folder}/index.md", PAGE)
    dicebook_command("build", "--strict")
    assert "to wade" in offered_by((tmp_path / "site" / file).with_name("index.html"))
    assert (tmp_path / "site" / file).is_file()


def test_only_a_published_book_that_asks_for_one_has_one(fen, tmp_path):
    fen("docs/moor/rules.yml", "title: Moor")
    fen("docs/moor/index.md", "# Moor")
    more_config(tmp_path, "draft_docs: fen/")
    dicebook_command("build", "--strict")
    assert not list((tmp_path / "site").rglob("*.pdf"))
    assert not pages_with_a_link(tmp_path / "site")


def test_an_authors_own_file_is_not_replaced(fen):
    fen("docs/fen/fen.pdf", "mine")
    said = dicebook_command("build", status=2).stderr
    assert re.search(r"rules.yml:2:\d+: error: .* would replace your own fen/fen.pdf", said)


def test_a_site_that_excludes_it_is_told_so(fen, tmp_path):
    more_config(tmp_path, "exclude_docs: '*.pdf'")
    assert "add !/fen/fen.pdf to its exclude_docs" in dicebook_command("render", "plain").stderr
    assert "db-download" not in (tmp_path / "plain/docs/fen/index.md").read_text()


@pytest.mark.parametrize("command", [["build"], ["render", "plain"]])
def test_without_typst_it_says_what_to_install(fen, monkeypatch, command):
    dicebook_command("render", "plain")  # a stored PDF must not hide the lack
    monkeypatch.setitem(sys.modules, "typst", None)
    said = dicebook_command(*command, status=2).stderr
    assert re.search(r"(?s)docs/fen/rules.yml:2:\d+: error: .*dicebook\[pdf\]", said)


@pytest.mark.parametrize("missing", ["typst", "pypdf"])
def test_with_auto_it_is_offered_only_while_the_extra_is_installed(fen, tmp_path, missing):
    def build():
        said = dicebook_command("build", "--strict").stderr
        assert not re.search("(?i)pdf|typst", said)
        pdfs = [path.name for path in (tmp_path / "site").rglob("*.pdf")]
        return pages_with_a_link(tmp_path / "site"), pdfs

    fen("docs/fen/rules.yml", RULES.replace("true", "auto"))
    assert build() == (["fen/index.html"], ["fen.pdf"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, missing, None)
        assert build() == ([], [])
    assert build() == (["fen/index.html"], ["fen.pdf"])


def test_download_takes_only_its_own_words(fen):
    fen("docs/fen/rules.yml", RULES.replace("true", "maybe"))
    said = dicebook_command("check", status=2).stderr
    assert 'rules.yml:2:17: error: expected true, false or auto, not "maybe"' in said


def test_a_site_with_no_download_loads_no_typesetter(fen):
    fen("docs/fen/rules.yml", "rules: {sides: 6}")
    command = [sys.executable, "-X", "importtime", "-m", "dicebook", "render", "plain"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not re.search(r"\| +(typst|pypdf|dicebook.printing.book)$", loaded, re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_serve_gives_the_book_as_it_is_now(fen, tmp_path, host):
    with served(tmp_path, "--host", host) as server:
        assert "Roll d6" in Pdf(fen("got.pdf", server.download("fen/fen.pdf"))).text
        fen("docs/fen/rules.yml", RULES.replace("sides: 6", "sides: 10"))
        assert LINK.search(server.wait_for("fen/index.html", "Roll d10"))
        assert "Roll d10" in Pdf(fen("got.pdf", server.download("fen/fen.pdf"))).text


@pytest.mark.slow
def test_serve_typesets_nothing_until_it_is_asked_to(fen, tmp_path):
    fen("templates/book.typ.j2", "#nonsense")
    with served(tmp_path) as server:
        server.wait_for("fen/index.html", "Roll d6")
        with pytest.raises(urllib.error.HTTPError) as failure:
            server.download("fen/fen.pdf")
        assert "templates/book.typ.j2:1" in failure.value.read().decode()
