"""Which expressions each page uses, for a command that asks without rendering them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from dicebook import files, limits
from dicebook.books import site_config
from dicebook.books.project import Project
from dicebook.language.scope import Scope
from dicebook.language.top_level import run
from dicebook.markdown import markers
from dicebook.posts.discovery import scope_of
from dicebook.problems import Problems
from dicebook.render.sandbox import Templates
from dicebook.site.pages import Draft, folder_asks_for_jinja, is_page
from dicebook.site.settings import published_by


def published_pages(project: Project) -> Iterator[Path]:
    is_published = published_by(site_config.read(project.config) if project.config else {})
    docs = project.docs
    for path in files.walk(project.pages):
        if is_page(path.name) and is_published(path.relative_to(docs).as_posix()):
            yield path


def drafts(project: Project, scope: Scope, problems: Problems) -> Iterator[tuple[Draft, Scope]]:
    """Each published page that is in a book, asks for Jinja or has marked blocks."""
    config = site_config.read(project.config) if project.config else {}
    docs, has_macros = project.docs, "macros" in site_config.plugins(config)
    templates = Templates(project.templates)
    for path in published_pages(project):
        inner, draft = scope_of(path, scope), None
        with problems.collect():
            page = files.read(path, limits.POST_FILE)
            asked = folder_asks_for_jinja(path.parent, docs)
            runs_jinja = bool(inner.book) if asked is None else asked
            if runs_jinja or markers.has_markers(page.text):
                evaluate = partial(run, scope=inner)
                draft = Draft(page, runs_jinja, templates, evaluate, has_macros)
        if draft and draft.is_ours:
            yield draft, inner
