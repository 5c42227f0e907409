"""Sites with their own plugins and configuration, built by the real plugins."""

import os
import subprocess

import pytest

from tests.support import ROOT, dicebook_command, python

STALE = "It has <!-- dicebook: sides -->1<!-- /dicebook -->."
SHOWN = 'It has {{ show("sides") }}.'
POST = "---\ndate: 2024-03-01\n%s---\n# Post\n\n%s\n\n<!-- more -->\n"


@pytest.fixture
def configure(project):
    def write(plugins="", more=""):
        listed = ", ".join(filter(None, ["search", plugins, "dicebook"]))
        project("mkdocs.yml", f"site_name: Game\ntheme: material\nplugins: [{listed}]\n{more}\n")

    write()
    return write


@pytest.fixture
def built(tmp_path):
    def page(name, *options):
        dicebook_command("build", "--strict", *options)
        return (tmp_path / "site" / name).read_text()

    return page


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
@pytest.mark.parametrize("post", [POST % ("", STALE), POST % ("dicebook: true\n", SHOWN)])
def test_a_blog_post_is_current(project, configure, built, tmp_path, post, host):
    configure("blog")
    project("docs/blog/index.md", "# Blog")
    project("docs/blog/posts/one.md", post)
    assert "It has 6." in built("blog/2024/03/01/post/index.html", "--host", host)
    assert "It has 6." in (tmp_path / "site/blog/index.html").read_text()


def test_a_linked_folder_is_current(project, configure, built, tmp_path):
    project("elsewhere/page.md", STALE)
    (tmp_path / "docs/linked").symlink_to("../elsewhere")
    assert "It has 6." in built("linked/page/index.html")
    dicebook_command("sync", "docs", "--check", status=1)


def test_a_second_name_for_a_book_is_the_same_book(project, configure, built, tmp_path):
    project("docs/pool/page.md", SHOWN)
    (tmp_path / "docs/latest").symlink_to("pool")
    assert "It has 6." in built("latest/page/index.html")
    assert dicebook_command("show", "sides").stdout == "6\n"


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
@pytest.mark.parametrize(
    ("options", "path"), [("{}", "docs/pool/part.md"), ("{base_path: docs}", "pool/part.md")]
)
def test_a_snippet_has_its_figures(project, configure, built, options, path, host):
    configure(more=f"markdown_extensions: [pymdownx.snippets: {options}]\nexclude_docs: part.md")
    project("docs/pool/part.md", SHOWN)
    project("docs/index.md", f'--8<-- "{path}"')
    assert "It has 6." in built("index.html", "--host", host)
    project("docs/pool/part.md", '{{ show("sids") }}')
    assert "part.md:1:" in dicebook_command("build", "--host", host, status=2).stderr


def test_a_plugin_that_reads_from_disk_sees_figures_and_neighbours(project, configure, built):
    configure(more="hooks: [hook.py]")
    project("README.md", "Read me.")
    project("docs/pool/index.md", SHOWN)
    project(
        "hook.py",
        """
        from pathlib import Path

        def on_page_markdown(markdown, page, config, files):
            near = Path(config.docs_dir, "../README.md").read_text()
            return Path(page.file.abs_src_path).read_text() + near
        """,
    )
    assert "It has 6.Read me." in built("pool/index.html")


@pytest.mark.parametrize("layout", ["suffix", "folder"])
def test_two_languages(project, configure, built, tmp_path, layout):
    languages = "[{locale: en, name: English, default: true}, {locale: de, name: Deutsch}]"
    configure(f"i18n: {{docs_structure: {layout}, languages: {languages}}}")
    names = {"suffix": ("page.md", "page.de.md"), "folder": ("en/page.md", "de/page.md")}[layout]
    if layout == "folder":
        project("docs/de/index.md", "# Start")
    project(f"docs/{names[0]}", STALE)
    project(f"docs/{names[1]}", "Deutsch. " + STALE)
    assert "Deutsch. It has 6." in built("de/page/index.html")
    assert "It has 6." in (tmp_path / "site/page/index.html").read_text()
    assert (tmp_path / "site/assets/dicebook/dicebook.css").is_file()


def test_offline_loads_nothing_from_outside(configure, built):
    configure("offline")
    page = built("index.html")
    assert "assets/dicebook/iframe-worker.js" in page
    assert "unpkg" not in page


def test_macros_keeps_its_own_names(project, configure, built):
    configure("macros", "extra: {price: 5, who: [Ann, Bo]}")
    project("docs/pool/more.rules.yml", "terms: {edge: 'Not {{{{ 7*7 }}}}.'}")
    project(
        "docs/pool/index.md",
        """\
        Costs {{ price }} at {{ config.site_name }}. {% set n = value("sides") + 1 %}Next {{ n }}.

        {% for name in who %}{{ name }}{{ loop.index }} d{{ show("sides") }} {% endfor %}

        {% raw %}{{ kept }}{% endraw %}

        {{ show("edge") }}

        {{ show("odds") }}
        """,
    )
    page = built("pool/index.html")
    for text in ("Costs 5 at Game. Next 7.", "Ann1 d6 Bo2 d6", "{{ kept }}", "7*7", "70.37%"):
        assert text in page
    dicebook_command("check")
    dicebook_command("diff", "--set", "sides=8")


def test_edit_links_and_dates_are_the_authors(project, configure, built, tmp_path):
    configure("git-revision-date-localized: {type: iso_date}", "repo_url: https://github.com/a/b")
    config = (tmp_path / "mkdocs.yml").read_text()
    project(
        "mkdocs.yml",
        config.replace("material", "{name: material, features: [content.action.edit]}"),
    )
    project("docs/pool/index.md", SHOWN)
    when = {f"GIT_{who}_DATE": "2021-02-03T12:00:00Z" for who in ("AUTHOR", "COMMITTER")}
    for command in ("init", "add .", "-c user.name=A -c user.email=a@example.com commit -m One"):
        subprocess.run(
            ["git", *command.split()], env=os.environ | when, check=True, capture_output=True
        )
    link = "https://github.com/a/b/edit/master/docs/pool/index.md"
    for host in ("mkdocs", "zensical"):
        page = built("pool/index.html", "--host", host)
        assert "2021-02-03" in page and link in page and "It has 6." in page


def test_a_page_of_ours_has_no_edit_link(project, configure, built, monkeypatch):
    from dicebook.site.assembly import Assembler

    project(
        "mkdocs.yml",
        "site_name: G\ntheme: {name: material, features: [content.action.edit]}\nplugins: [dicebook]\nrepo_url: https://github.com/a/b",
    )
    own = Assembler.own_files
    monkeypatch.setattr(Assembler, "own_files", lambda self: own(self) | {"added.md": b"# Added"})
    page = built("added/index.html")
    assert "Added" in page and "edit/master" not in page


@pytest.mark.parametrize("line", ["docs_dir: !ENV [PAGES, docs]", "INHERIT: base.yml"])
def test_docs_dir_from_elsewhere(project, configure, built, tmp_path, monkeypatch, line):
    (tmp_path / "docs").rename(tmp_path / "pages")
    monkeypatch.setenv("PAGES", "pages")
    project("base.yml", "docs_dir: pages")
    project("pages/pool/index.md", SHOWN)
    configure(more=line)
    assert "It has 6." in built("pool/index.html")
    assert dicebook_command("show", "sides").stdout == "6\n"
    dicebook_command("check")


def test_render_keeps_what_is_inherited(project, tmp_path):
    project(
        "base.yml",
        "theme: material\nplugins: [search, tags, dicebook]\nmarkdown_extensions: [admonition]",
    )
    project("mkdocs.yml", "INHERIT: base.yml\nsite_name: Game")
    project("docs/pool/index.md", f"!!! note\n\n    {SHOWN}")
    dicebook_command("render", "out")
    assert "tags" in (tmp_path / "out/mkdocs.yml").read_text()
    assert python("mkdocs", "build", "--strict", cwd="out").returncode == 0
    assert 'class="admonition note"' in (tmp_path / "out/site/pool/index.html").read_text()


def test_a_page_that_is_no_longer_excluded_is_rendered(project, configure, built):
    configure(more="INHERIT: base.yml")
    project("docs/pool/page.md", SHOWN)
    project("base.yml", "exclude_docs: page.md")
    built("index.html")
    project("base.yml", "{}")
    assert "It has 6." in built("pool/page/index.html")


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
@pytest.mark.parametrize("key", ["draft_docs", "exclude_docs"])
def test_an_unpublished_page_may_have_mistakes(project, configure, built, tmp_path, key, host):
    configure(more=f"{key}: later*.md")
    project("docs/pool/later.md", '{{ show("nothing") }} {% if')
    project("docs/pool/later-still.md", SHOWN)
    project("docs/.trash/old.md", STALE)
    built("index.html", "--host", host)
    dicebook_command("check")
    assert not [*(tmp_path / "site").rglob("later*"), *(tmp_path / "site").rglob("old*")]


def test_a_folders_meta_file_turns_jinja_on_and_off(project, configure, built):
    configure("meta")
    project("docs/notes/deep/page.md", SHOWN)
    project("docs/notes/.meta.yml", "dicebook: true")
    assert "It has 6." in built("notes/deep/page/index.html")
    project("docs/notes/deep/.meta.yml", "dicebook: false")
    assert "{{ show" in built("notes/deep/page/index.html")


def test_the_commit_hooks_pass_on_a_new_project(write, monkeypatch):
    import yaml

    dicebook_command("new", "game")
    monkeypatch.chdir("game")
    dicebook_command("build")
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        dicebook_command(*hook["entry"].split()[1:], *hook.get("args", []))
