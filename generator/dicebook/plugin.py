"""The MkDocs plugin. It only passes each hook on to `site`."""

from __future__ import annotations

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files

from dicebook.hosts import hooks
from dicebook.hosts.compiled import CompiledTemplates
from dicebook.problems import DicebookError
from dicebook.site.assembly import Site


class DicebookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    _is_serving = False
    _site = Site({}, {})
    _error_page = ""
    _compiled = CompiledTemplates()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_serving = command == "serve"

    @event_priority(50)  # before the search plugin fills in its defaults
    def on_config(self, config: MkDocsConfig) -> None:
        hooks.configure(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        try:
            self._site, self._error_page = hooks.compute(config), ""
        except DicebookError as error:
            self._error_page = hooks.failure(error, self._is_serving)

    @event_priority(50)  # before any plugin reads a page
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        hooks.supply(files, config, self._site, self._error_page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._is_serving:
            env.bytecode_cache = self._compiled

    @event_priority(-50)  # after the search plugin writes its index
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        hooks.inline_search_index(config)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: object
    ) -> None:
        project = hooks.project_of(config)
        for path in (project.templates, project.rules):
            if path.exists():
                server.watch(str(path))
