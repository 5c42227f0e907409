"""Building, serving and exporting a project's site."""

from __future__ import annotations

import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs.commands import build as mkdocs_build
from mkdocs.commands import serve as mkdocs_serve
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from dicebook import files
from dicebook.books.project import Project, is_rule_file
from dicebook.hosts import hooks
from dicebook.hosts.hooks import REQUEST, Request
from dicebook.problems import Place, problem
from dicebook.site import output, settings
from dicebook.site.assembly import PAGE_SUFFIXES, Site

# Hidden files are not copied, except these, which other plugins read.
_PLUGIN_FILES = (".meta.yml", ".nav.yml", ".pages", ".authors.yml")


@contextmanager
def _mkdocs(
    project: Project, request: Request, level: int = logging.WARNING
) -> Iterator[dict[str, str]]:
    """MkDocs' options for a project, with its messages shown and its failures made problems."""
    config = project.config or Project.find().config
    if config is None:
        raise problem(
            "there is no mkdocs.yml here or above", "start a project: dicebook new my-game"
        )
    options = {"config_file": str(config)}
    if not project.config and project.rules.is_dir():
        options["docs_dir"] = str(project.rules)
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # `render` is our answer to that notice
    logger, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    handler.setLevel(level)
    logger.setLevel(level)
    logger.addHandler(handler)
    token = REQUEST.set(request)
    try:
        with files.on_disk(config.parent, "build"):
            yield options
    except MkDocsException as error:
        hint = "mend what MkDocs reports"
        raise problem(error.message.strip(), hint, Place(files.shown(config))) from None
    finally:
        REQUEST.reset(token)
        logger.removeHandler(handler)


def _config(options: dict[str, str], strict: bool = False) -> MkDocsConfig:
    config = load_config(
        options["config_file"], docs_dir=options.get("docs_dir"), strict=strict or None
    )
    if "dicebook" not in config.plugins:
        place = Place(files.shown(Path(config.config_file_path)))
        raise problem(
            "this site does not use Dicebook yet", "add plugins: [search, dicebook]", place
        )
    return config


def _contents(site: Site, docs: Path, only_pages: bool = False) -> dict[str, bytes]:
    """The docs folder as MkDocs sees it after the plugin."""
    own = {
        path.relative_to(docs).as_posix(): path.read_bytes()
        for path in (*files.walk(docs), *(p for name in _PLUGIN_FILES for p in docs.rglob(name)))
        if path.is_file() and not is_rule_file(path)
        if not only_pages or path.suffix.lower() in PAGE_SUFFIXES
    }
    return site.assets | own | {name: text.encode() for name, text in site.pages.items()}


def _require_apart(folder: Path, docs: Path) -> None:
    if folder.resolve().is_relative_to(docs) or docs.is_relative_to(folder.resolve()):
        cause = "this folder overlaps the docs folder"
        raise problem(cause, "choose one beside it", Place(files.shown(folder)))


def build(project: Project, request: Request, site_dir: Path | None, strict: bool) -> Path:
    """Build the site, and leave its Markdown in `build/`. A failure leaves the last site alone."""
    with _mkdocs(project, request) as options, tempfile.TemporaryDirectory() as scratch:
        config = _config(options, strict)
        target, docs = site_dir or Path(config.site_dir), Path(config.docs_dir).resolve()
        _require_apart(target, docs)
        config.site_dir = scratch
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build.build(config)
        finally:
            config.plugins.on_shutdown()
        markdown = hooks.project_of(config).root / "build"
        _require_apart(markdown, docs)
        output.publish(Path(scratch), target)
        output.fill(markdown, _contents(request.site, docs, only_pages=True))
    return target


def serve(project: Project, request: Request, address: str | None) -> None:
    with _mkdocs(project, request, logging.INFO) as options:
        _config(options)
        mkdocs_serve.serve(
            options["config_file"], docs_dir=options.get("docs_dir"), dev_addr=address
        )


def export(project: Project, request: Request, folder: Path) -> None:
    """Write plain pages and a mkdocs.yml that build without Dicebook."""
    with _mkdocs(project, request) as options:
        config = _config(options)
        docs, path = Path(config.docs_dir).resolve(), Path(config.config_file_path).resolve()
        _require_apart(folder, docs)
        contents = {
            f"docs/{name}": data for name, data in _contents(hooks.compute(config), docs).items()
        }
        is_material = "material/search" in config.plugins
        contents["mkdocs.yml"] = settings.standalone(
            path, is_material, hooks.has_flat_addresses(config)
        )
        theme = Path(config.theme.custom_dir).resolve() if config.theme.custom_dir else None
        if theme and theme.is_relative_to(path.parent):
            contents |= {
                f.relative_to(path.parent).as_posix(): f.read_bytes() for f in files.walk(theme)
            }
        output.fill(folder, contents)
