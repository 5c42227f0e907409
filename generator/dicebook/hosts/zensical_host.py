"""Building and serving with Zensical. It runs no plugins, so it is given a folder and a config."""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from dicebook import files
from dicebook.books import site_config
from dicebook.books.project import Project
from dicebook.hosts.request import Request
from dicebook.problems import DicebookError, Place, Problem, problem
from dicebook.site import output, settings
from dicebook.site.configured import ConfiguredSite
from dicebook.site.folder import Folder
from dicebook.site.sources import stamps

_POLL = 0.2  # seconds between looks at the author's files
_EDIT_PATHS = {
    "github.com": "edit/master",
    "gitlab.com": "edit/master",
    "bitbucket.org": "src/default",
}


def build(project: Project, request: Request, site_dir: Path | None, strict: bool) -> Path:
    site = ConfiguredSite(project, request.variants, request.settings)
    target = site_dir or site.site_dir
    output.require_apart(target, site.docs)
    with _workplace(site) as (folder, config, built):
        made = site.assembler.site(site.publishing())
        request.notes = made.warnings
        if strict and any(found.severity == "warning" for found in made.warnings):
            raise DicebookError(made.warnings)
        folder.update(made.contents)
        command = [*_command("build", config), *["--strict"] * strict]
        if subprocess.run(command, cwd=config.parent, stdout=sys.__stderr__).returncode:
            place = Place(files.shown(site.config_file))
            raise problem("Zensical could not build the site", "mend what it reports", place)
        output.deliver(site.project.root, site.docs, built, target, made.contents)
    return target


def serve(
    project: Project, request: Request, address: str | None, report: Callable[[list[Problem]], None]
) -> None:
    """Zensical watches the finished folder, and we keep that up to date."""
    site = ConfiguredSite(project, request.variants, request.settings)
    with _workplace(site) as (folder, config, built), suppress(KeyboardInterrupt):
        seen = _state(site)
        _refresh(site, folder, report)
        command = [*_command("serve", config), *(["--dev-addr", address] if address else [])]
        with _running(command, config.parent) as server:
            while server.poll() is None:
                time.sleep(_POLL)
                if (now := _state(site)) != seen:
                    if now[0] != seen[0]:
                        try:
                            site = ConfiguredSite(project, request.variants, request.settings)
                            files.write(config, _configuration(site, folder, built))
                        except DicebookError as error:
                            report(error.problems)
                    seen = now
                    _refresh(site, folder, report)
            if server.returncode > 0:
                raise problem("Zensical stopped serving", "mend what it reports")


def _refresh(site: ConfiguredSite, folder: Folder, report: Callable[[list[Problem]], None]) -> None:
    try:
        made = site.assembler.site(site.publishing(with_drafts=True))
        report(made.warnings)
        folder.update(made.contents)
    except DicebookError as error:
        report(error.problems)
        folder.update(site.assembler.mistake_site(error))


def _state(site: ConfiguredSite) -> tuple[object, object]:
    """What changes when the configuration is saved, and what does when any other source is."""
    folders = {site.docs, site.project.pages, site.project.templates}
    paths = [path for folder in sorted(folders) for path in files.walk(folder, hidden=True)]
    return stamps([site.config_file]), (paths, stamps(paths))


def _command(action: str, config: Path) -> list[str]:
    return [sys.executable, "-m", "zensical", action, "--config-file", str(config)]


@contextmanager
def _running(command: list[str], folder: Path) -> Iterator[subprocess.Popen[bytes]]:
    """A server that ends when we do, even if we are told to end by a signal."""
    import signal

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen(command, cwd=folder) as server:
        try:
            yield server
        finally:
            server.terminate()
            signal.signal(signal.SIGTERM, before)


@contextmanager
def _workplace(site: ConfiguredSite) -> Iterator[tuple[Folder, Path, Path]]:
    """The finished folder, a configuration for it, and where Zensical puts its site."""
    if not importlib.util.find_spec("zensical"):
        raise problem(
            "Zensical is not installed", "install it beside Dicebook: pip install zensical"
        )
    with closing(Folder(site.project.root, site.docs)) as folder:
        # Beside the author's, so that every relative path in it still holds.
        config = site.project.root / f".dicebook-{folder.root.name}.yml"
        built = folder.root.with_suffix(".html")
        shutil.rmtree(built, ignore_errors=True)
        files.write(config, _configuration(site, folder, built))
        try:
            yield folder, config, built
        finally:
            config.unlink(missing_ok=True)
            shutil.rmtree(built, ignore_errors=True)


def _configuration(site: ConfiguredSite, folder: Folder, built: Path) -> bytes:
    root, config = site.project.root, site.standalone()
    config["docs_dir"] = Path(os.path.relpath(folder.docs, root)).as_posix()
    config["site_dir"] = Path(os.path.relpath(built, root)).as_posix()
    # Left to itself, Zensical would make edit links from docs_dir.
    if path := _EDIT_PATHS.get(urlsplit(str(site.config.get("repo_url"))).hostname or ""):
        config.setdefault("edit_uri", f"{path}/{Path(os.path.relpath(site.docs, root)).as_posix()}")
    extensions = site_config.entries(config.get("markdown_extensions"))
    for index, entry in enumerate(extensions):
        if site_config.name_of(entry) == "pymdownx.snippets":
            options = site_config.options_of(entry)
            given = options.get("base_path", ["."])
            bases = given if isinstance(given, list) else [given]
            ours = [s for b in bases if isinstance(b, str) for s in folder.stand_ins(root / b)]
            extensions[index] = {"pymdownx.snippets": {**options, "base_path": [*ours, *bases]}}
    config["markdown_extensions"] = extensions
    return settings.as_yaml(config)
