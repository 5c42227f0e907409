"""The MkDocs plugin. It only passes each event on to `hosts`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from dicebook.hosts import first_paint, hooks
from dicebook.hosts.compiled import CompiledTemplates
from dicebook.progress import Stage

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from dicebook.hosts.preview import LastBuild, Preview
    from dicebook.printing.downloads import Downloads

_FIRST, _LAST = 1000, -1000


class DicebookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    # `Project.around` reads these.
    config_scheme = (
        ("rule_files", config_options.ListOfItems(config_options.Type(str), default=[])),
        ("only_page", config_options.Type(str, default="")),
    )

    def __init__(self) -> None:
        self._is_serving = self._is_dirty = False
        self._compiled = CompiledTemplates()
        self._session: hooks.BuildSession | None = None
        self._preview: Preview | None = None
        self._stage, self._showing = Stage(""), ExitStack()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_serving, self._is_dirty = command == "serve", dirty

    def on_shutdown(self) -> None:
        self._showing.close()
        if self._preview:
            self._preview.close()
        if self._session:
            self._session.folder.close()
        self._preview = self._session = None

    @event_priority(_FIRST)  # before search fills in its defaults, or any plugin notes site_dir
    def on_config(self, config: MkDocsConfig) -> None:
        hooks.configure(config)
        if self._preview:
            config.site_dir = self._preview.next_site

    @event_priority(_LAST)  # after any plugin that writes pages into the docs folder
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._showing.close()
        if not (self._session and self._session.suits(config)):
            self._session = hooks.BuildSession(config, self._pause)
        if config.docs_dir != str(self._session.folder.docs):  # unless it is one more language
            self._session.finish_folder(config, self._is_serving)
            self._session.point_at_folder(config)
        self._session.prepare_search(config)
        if not self._preview:
            self._stage = self._showing.enter_context(Stage("Building pages"))

    @event_priority(_FIRST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._session:
            self._session.mark_own_pages(files)
        self._stage.advance(0, total=2 * len(files.documentation_pages()))

    @event_priority(_LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav
        hooks.order_search(config, nav)

    @event_priority(_LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._config, self._files, self._env = config, files, env
        if self._is_serving:
            env.bytecode_cache = self._compiled

    @event_priority(_LAST)  # when every plugin is done with this page
    def on_page_content(self, html: str, /, **_: object) -> None:
        self._stage.advance()
        self._pause()

    @event_priority(_LAST)
    def on_post_page(self, html: str, /, **_: object) -> str:
        self.on_page_content(html)
        return first_paint.with_early_colours(html)

    @event_priority(_LAST)  # after the search index is written, and every language is built
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._showing.close()
        hooks.inline_search_index(config)
        if self._session:
            self._session.point_at_source(config)

    def on_build_error(self, *, error: Exception) -> None:
        self._showing.close()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[[], object]
    ) -> None:
        from dicebook.hosts.preview import (  # a build needs no server
            LastBuild,
            Preview,
            wait_for_build,
        )
        from dicebook.hosts.typesetting import OnRequest

        def last() -> LastBuild:
            assert self._session
            return LastBuild(self._session, self._config, self._files, self._nav, self._env)

        project = last().session.project
        hooks.watch(server, project, config)
        if not self._is_dirty:
            self._preview = Preview(server, builder, last)
        elif project.templates.is_dir():
            server.watch(str(project.templates))

        def offering(name: str) -> Downloads | None:
            if last().session.offering(name):  # an author's own PDF need not wait
                wait_for_build(server, self._preview)
            return last().session.offering(name)

        app = server.get_app() or server.serve_request
        server.set_app(OnRequest(app, server.mount_path, offering, hooks.report))

    def _pause(self) -> None:
        if self._preview:
            self._preview.pause()
