"""What the MkDocs plugin does at each step of a build."""

from __future__ import annotations

import html
import logging
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

from dicebook.books.project import Project, is_rule_file
from dicebook.language.top_level import top_scope
from dicebook.problems import DicebookError, Problem, Problems, distinct
from dicebook.site import settings
from dicebook.site.assembly import Site, assets, render_pages
from dicebook.site.memory import PageMemory

_log = logging.getLogger("mkdocs.plugins.dicebook")


@dataclass
class Request:
    """What a `dicebook` command asks of the plugin, and the site and notes that it gets back."""

    rules: Path | None = None
    variants: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    site: Site = field(default_factory=lambda: Site({}, {}))
    notes: list[Problem] = field(default_factory=list)


# MkDocs makes the plugin itself, so a command has no other way to reach it.
REQUEST: ContextVar[Request | None] = ContextVar("request", default=None)


def project_of(config: MkDocsConfig) -> Project:
    request, path = REQUEST.get(), Path(config.config_file_path).resolve()
    rules = request and request.rules
    return Project(path.parent, rules or Path(config.docs_dir).resolve(), path)


def has_flat_addresses(config: MkDocsConfig) -> bool:
    return not config.use_directory_urls and "material/search" in config.plugins


def configure(config: MkDocsConfig) -> None:
    search = config.plugins.get("material/search")
    settings.add_needs(config, search.config if search else None, has_flat_addresses(config))


def compute(config: MkDocsConfig) -> Site:
    """Render every page, before MkDocs touches the last site."""
    project, request = project_of(config), REQUEST.get() or Request()
    docs = Path(config.docs_dir).resolve()
    memory = PageMemory(project, docs, (request.variants, request.settings))
    pages = memory.pages
    if not memory.is_complete:
        scope = top_scope(project.library(stores=True), request.variants, request.settings)
        scope.library.read()  # a mistake in a rule stops the build, shown or not
        problems, excluded = Problems(), config.exclude_docs

        def wanted(page: str) -> bool:
            return memory.lacks(page) and not (excluded and excluded.match_file(page))

        pages |= render_pages(docs, scope, project.templates, problems, wanted)
        problems.raise_errors()
        for warning in distinct(problems):
            # A note must not stop a strict build.
            _log.log(logging.INFO if warning.severity == "note" else logging.WARNING, "%s", warning)
        request.notes = [found for found in problems if found.severity == "note"]
        if not problems:  # or the next build would not repeat the warning
            memory.keep(pages, scope.evaluation.links_books)
    request.site = Site(pages, assets(project.templates))
    return request.site


def failure(error: DicebookError, is_serving: bool) -> str:
    """Stop the build; or, while serving, give the page to show until the mistake is mended."""
    if not is_serving:
        raise error if REQUEST.get() else PluginError(str(error))
    _log.error("%s", error)
    return (
        "# There is a mistake to mend\n\nSave the file again, and the site comes back.\n\n"
        f'<pre style="white-space: pre-wrap">{html.escape(str(error))}</pre>\n'
    )


def supply(listed: Files, config: MkDocsConfig, site: Site, error_page: str) -> None:
    """Give MkDocs the rendered pages and the assets, and keep rule files out of the site."""
    for file in list(listed):
        if is_rule_file(Path(file.src_uri)):
            listed.remove(file)
        elif file.is_documentation_page() and (error_page or file.src_uri in site.pages):
            source = file.abs_src_path
            file.content_string = error_page or site.pages[file.src_uri]
            file.abs_src_path = source  # other plugins look for the file, to date or link it
    for name, content in site.assets.items():
        if name not in listed.src_uris:
            listed.append(File.generated(config, name, content=content))


def inline_search_index(config: MkDocsConfig) -> None:
    """A page opened from a file cannot fetch JSON, so the theme loads the index as a script."""
    index = Path(config.site_dir, "search", "search_index.json")
    if has_flat_addresses(config) and index.is_file():
        index.with_suffix(".js").write_bytes(b"var __index = " + index.read_bytes())
