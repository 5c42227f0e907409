"""What the MkDocs plugin does at each step of a build: MkDocs builds the finished folder."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.utils.yaml import ConfigDirPlaceholder

from dicebook.books import inputs
from dicebook.books.project import Project
from dicebook.hosts import history
from dicebook.hosts.request import REQUEST, Request
from dicebook.printing.downloads import Downloads
from dicebook.problems import DicebookError, Problem
from dicebook.site import settings
from dicebook.site.assembly import Assembler
from dicebook.site.output.folder import FinishedFolder
from dicebook.site.sources import BuildOptions

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.nav import Navigation

log = logging.getLogger("mkdocs.plugins.dicebook")


def has_flat_addresses(config: MkDocsConfig) -> bool:
    """Whether the site has search and `.html` addresses, and so may be searched from a file.

    The offline plugin turns directory addresses off, but only after we have looked.
    """
    offline = config.plugins.get("material/offline")
    is_flat = not config.use_directory_urls or bool(offline and offline.config.get("enabled"))
    return is_flat and "material/search" in config.plugins


def configure(config: MkDocsConfig) -> None:
    search = config.plugins.get("material/search")
    settings.add_needs(config, search.config if search else None, has_flat_addresses(config))


def order_search(config: MkDocsConfig, nav: Navigation) -> None:
    if "material/search" in config.plugins:
        with suppress(ImportError):  # as in `prepare_search`
            from dicebook.hosts import search_index

            search_index.set_order(config, nav.pages)


def inline_search_index(config: MkDocsConfig) -> None:
    """A page opened from a file cannot fetch JSON, so the theme loads the index as a script."""
    index = Path(config.site_dir, "search", "search_index.json")
    if has_flat_addresses(config) and index.is_file():
        index.with_suffix(".js").write_bytes(b"var __index = " + index.read_bytes())


def watch(server: LiveReloadServer, project: Project, config: MkDocsConfig) -> None:
    """Have the server watch the rules. Of one page's folder, it watches only the book's files."""
    around = project.around()
    paths = [project.rules]
    if around.only_page:
        server.unwatch(config.docs_dir)
        books = project.rule_files()
        paths = [*project.files_under(project.docs, books), *books.get(project.docs, [])]
        paths += filter(Path.exists, inputs.programs(books))
    for path in dict.fromkeys([*paths, *around.rule_files]):
        server.watch(str(path))


def report(problems: list[Problem]) -> None:
    """Log problems through MkDocs. A note must not stop a strict build, so it is no warning."""
    for found in problems:
        log.log(logging.INFO if found.severity == "note" else logging.WARNING, "%s", found)


class BuildSession:
    """One project's assembler and finished folder, kept from each build to the next."""

    def __init__(self, config: MkDocsConfig, pause: Callable[[], None]) -> None:
        self._command = REQUEST.get()
        self._request = request = self._command or Request()
        path = (request.config or Path(config.config_file_path)).resolve()
        self._docs_dir = Path(config.docs_dir).resolve()
        self.docs = request.docs or self._docs_dir
        self.project = Project(path.parent, request.rules or self.docs, path)
        options = BuildOptions(request.variants, request.settings, "macros" in config.plugins)
        self.assembler = Assembler(self.project, self.docs, options, pause=pause)
        self.folder = FinishedFolder(self.project.root, self.docs)
        self._downloads: Downloads | None = None
        self._unlisted: frozenset[str] = frozenset()
        self._book_titles: Mapping[str, str] = {}

    def suits(self, config: MkDocsConfig) -> bool:
        """Whether this can be reused for a configuration that was edited while serving."""
        is_same = Path(config.docs_dir).resolve() in (self._docs_dir, self.folder.docs)
        return is_same and self.assembler.options.has_macros == ("macros" in config.plugins)

    def finish_folder(self, config: MkDocsConfig, is_serving: bool) -> None:
        """Render every page, before MkDocs touches the last site."""
        self._request.wait()
        drafts = None if is_serving else config.draft_docs
        try:
            site = self.assembler.site(settings.publishing(config.exclude_docs, drafts))
            self._downloads = Downloads(self.project, self.docs, site)
            if not is_serving:
                site = self._downloads.added()
            # Under serve, empty files stand in for the PDFs, so that MkDocs allows the links.
            self.folder.update(dict.fromkeys(site.downloads, b"") | site.contents)
        except DicebookError as error:
            self._downloads = None
            if not is_serving:
                raise (error if self._command else PluginError(str(error))) from None
            log.error("%s", error)
            self.folder.update(self.assembler.mistake_site(error))
            return
        report(site.warnings)
        self._unlisted, self._book_titles = site.unlisted, site.book_titles
        if site.arrangement.nav:
            config.nav = site.arrangement.nav
        self._request.contents = site.contents
        self._request.notes = [found for found in site.warnings if found.severity == "note"]

    def offering(self, name: str) -> Downloads | None:
        """The last site's downloads, if this file is one of them."""
        downloads = self._downloads
        return downloads if downloads and name in downloads.site.downloads else None

    def prepare_search(self, config: MkDocsConfig) -> None:
        if "material/search" in config.plugins:
            # A fork of Material may have the plugin without the classes that we extend.
            with suppress(ImportError):
                from dicebook.hosts import search_index

                search_index.install(config, self._book_titles)

    def point_at_folder(self, config: MkDocsConfig) -> None:
        """Make MkDocs and its plugins read the finished folder in place of the author's."""
        config.docs_dir = str(self.folder.docs)
        history.keep_at_source(config, self.folder.docs, self.docs)
        if "pymdownx.snippets" in config.markdown_extensions:
            options = config.mdx_configs.setdefault("pymdownx.snippets", {})
            # Any other placeholder counts from docs_dir, and so is right already.
            path_types = (str, ConfigDirPlaceholder)
            options["base_path"] = self.folder.snippets_base_path(options, Path.cwd(), path_types)

    def point_at_source(self, config: MkDocsConfig) -> None:
        """`serve` watches whatever docs_dir is once a build is over."""
        config.docs_dir = str(self._docs_dir)

    @contextmanager
    def at_folder(self, config: MkDocsConfig) -> Iterator[None]:
        config.docs_dir = str(self.folder.docs)
        try:
            yield
        finally:
            self.point_at_source(config)

    def mark_own_pages(self, listed: Files) -> None:
        """A page that we added has no file of the author's to edit or to date.

        A collection's many pages are reached from its list, and stay out of the navigation.
        """
        for file in listed.documentation_pages():
            if file.src_uri in self._unlisted and file.inclusion is InclusionLevel.INCLUDED:
                file.inclusion = InclusionLevel.NOT_IN_NAV
            if file.src_dir == str(self.folder.docs) and not (self.docs / file.src_uri).exists():
                file.generated_by, file.edit_uri = "dicebook", None
