import gc
import shutil
from contextlib import chdir
from functools import partial
from textwrap import dedent

import pytest
from filelock import FileLock
from mkdocs.theme import Theme

from dicebook.hosts.compiled import CompiledTemplates
from dicebook.site.rendering import workers
from tests.profiles import register_profiles
from tests.support import POOL_RULES, ROOT, dicebook_command

register_profiles()


def pytest_collection_finish():
    """Keep the garbage collector from going through every test and module again and again."""
    gc.freeze()
    gc.set_threshold(workers.OBJECTS_BETWEEN_COLLECTIONS)


@pytest.fixture(scope="session", autouse=True)
def _compile_the_theme_once():
    """Compiling its templates is half the work of building a small site."""
    compiled, get_env = CompiledTemplates(), Theme.get_env

    def with_cache(theme):
        environment = get_env(theme)
        environment.bytecode_cache = compiled
        return environment

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Theme, "get_env", with_cache)
        yield


@pytest.fixture(scope="session", autouse=True)
def _leave_the_users_cache_alone(tmp_path_factory):
    """A folder with no project gets one there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def _use_one_core(monkeypatch):
    """The others are busy with tests. A module's site and subprocesses still use them all."""
    monkeypatch.setattr(workers, "cores", lambda: 1)


@pytest.fixture(autouse=True)
def _show_tracebacks(monkeypatch):
    monkeypatch.setenv("DICEBOOK_TRACEBACK", "1")
    monkeypatch.setenv("NO_MKDOCS_2_WARNING", "1")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in an empty current folder."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    return write_file


@pytest.fixture
def book(write):
    """Load a rule file from its text."""
    import dicebook

    return lambda text: dicebook.load(write("game/rules.yml", text))


@pytest.fixture
def blog(write):
    """`write`, in a folder whose rules are a small dice pool."""
    write("rules.yml", POOL_RULES)
    return write


@pytest.fixture
def project(write):
    """`write`, in a small site with one book."""
    write(
        "mkdocs.yml",
        """\
        site_name: Test
        use_directory_urls: false
        theme: {name: material, font: false}
        plugins: [search, dicebook]
        markdown_extensions: [admonition, pymdownx.superfences]
        """,
    )
    write("docs/index.md", "# Home\n")
    write("docs/pool/rules.yml", POOL_RULES)
    return write


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, worker_id):
    """Build the project that `lay_out` writes, once for all of a run's processes to read."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def build(name, lay_out, *options):
        folder = shared / name
        with FileLock(shared / f"{name}.lock"):
            if not (folder / "site").exists():  # a build that fails leaves none
                lay_out(folder)
                with chdir(folder):
                    dicebook_command("build", *options)
        return folder

    return build


@pytest.fixture(scope="session")
def shipped(built_once):
    """A copy of our whole project, built. That takes long, so only slow tests use it."""

    def lay_out(folder):
        shutil.copytree(ROOT / "docs", folder / "docs", dirs_exist_ok=True)
        shutil.copy(ROOT / "mkdocs.yml", folder)

    return built_once("shipped", lay_out, "--strict")


@pytest.fixture(scope="session")
def shipped_book(built_once):
    """Give a copy of our project that holds only the named book, built."""

    def lay_out(name, folder):
        no_pdf = shutil.ignore_patterns("pdf.rules.yml")  # typesetting takes seconds
        for part in ("docs/assets", f"docs/{name}"):
            shutil.copytree(ROOT / part, folder / part, ignore=no_pdf, dirs_exist_ok=True)
        without_nav, _ = (ROOT / "mkdocs.yml").read_text().split("\nnav:\n")
        (folder / "mkdocs.yml").write_text(without_nav)

    return lambda name: built_once(name, partial(lay_out, name))


@pytest.fixture(scope="session")
def books():
    """The books that we ship."""
    import dicebook

    return dicebook.load(ROOT / "docs")
