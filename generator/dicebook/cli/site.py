"""Commands about a whole project: new, schema, check, build, serve and render."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dicebook import files
from dicebook.cli import pointing
from dicebook.cli.options import (
    DIFFERENT,
    PATH,
    PROBLEM,
    ChosenRules,
    complain,
    counted,
    say,
    with_rules,
)

if TYPE_CHECKING:
    from dicebook.hosts.request import Request


_with_host = click.option(
    "--host",
    type=click.Choice(["mkdocs", "zensical"]),
    help="What makes the site from the pages. Default: mkdocs, or zensical for a zensical.toml.",
)
_with_path = click.argument("path", type=PATH, required=False)


def _is_for_zensical(host: str | None, choice: ChosenRules) -> bool:
    config = choice.project.config
    if host is None and config and config.suffix == ".toml":
        from importlib.util import find_spec

        return find_spec("zensical") is not None
    return host == "zensical"


def _request(choice: ChosenRules) -> Request:
    from dicebook.hosts.request import Request

    return Request(choice.rules and choice.project.rules, choice.variants, choice.settings)


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option(
    "--around", type=PATH, metavar="PATH", help="A folder or a Markdown file to be its pages."
)
def new(folder: Path, around: Path | None) -> None:
    """Start a small project that builds at once. No file is ever overwritten.

    \b
    Example:
      dicebook new my-game
      dicebook new my-site --around ~/my-vault
    """
    from dicebook.site import starter
    from dicebook.site.setting_up.described_book import DescribedBook

    book = DescribedBook.at(around) if around else None
    if book:
        say(book.announcement())
        pointing.require_outside(folder, book)
    for path in starter.create(folder, book):
        is_beside_pages = book and path == book.origin.folder / "rules.yml"
        remark = " beside your pages, for your rules. Nothing else there is changed"
        say(f"created {files.shown(path)}{remark if is_beside_pages else ''}")
    say(f"\nNext: go into {folder} and run: dicebook serve")


@click.command()
def schema() -> None:
    """Print the JSON Schema of rule files, which gives editors completion.

    \b
    Example:
      dicebook schema > rules.schema.json
    """
    from dicebook.site import starter

    say(starter.schema_text().rstrip())


@click.command()
@_with_path
@with_rules
def check(choice: ChosenRules, path: Path | None) -> None:
    """Report every problem in the rules and pages. Writes nothing.

    Exits with 1 if one of a book's own checks fails.

    PATH is a folder or a Markdown file, which needs no project. Default: the nearest project.

    \b
    Example:
      dicebook check
      dicebook check ~/my-vault
    """
    from dicebook.site import checking

    if path and path.is_dir() and not choice.rules and pointing.is_in_a_project(path):
        choice.rules = path
    else:
        pointing.point_at(choice, path)
    problems, failures = checking.check(choice.project, choice.variants, choice.settings)
    complain([*problems, *failures])
    if any(found.severity == "error" for found in problems):
        click.get_current_context().exit(PROBLEM)
    if failed := sum(found.severity == "error" for found in failures):
        say(f"Your checks found {counted(failed, 'fault')}.")
        click.get_current_context().exit(DIFFERENT)
    say("No errors." if problems or failures else "No problems.")


@click.command()
@click.option("--site-dir", type=PATH, metavar="DIR", help="Where the site goes. Default: site.")
@click.option("--strict", is_flag=True, help="Stop at a warning too, such as a broken link.")
@_with_host
@_with_path
@with_rules
def build(
    choice: ChosenRules, path: Path | None, site_dir: Path | None, strict: bool, host: str | None
) -> None:
    """Build the site, and leave its rendered Markdown in the project's build/.

    PATH is a folder or a Markdown file, which needs no project. Nothing is written in it.

    \b
    Example:
      dicebook build
      dicebook build ~/my-vault --site-dir my-site
      dicebook build --variant big_dice --site-dir playtest
    """
    from dicebook.hosts.head_start import head_start

    if book := pointing.point_at(choice, path):
        site_dir = site_dir or pointing.outside(book, "site")
        pointing.require_outside(site_dir, book)
    request = _request(choice)
    if _is_for_zensical(host, choice):
        from dicebook.hosts import zensical_host

        folder = zensical_host.build(choice.project, request, site_dir, strict)
    else:
        with head_start(choice.project, request):
            from dicebook.hosts import mkdocs_host

            folder = mkdocs_host.build(choice.project, request, site_dir, strict)
    complain(request.notes)
    say(f"Built the site. Open {files.shown(folder / 'index.html')}")


@click.command()
@click.option("-a", "--dev-addr", "address", metavar="HOST:PORT", help="Default: 127.0.0.1:8000.")
@_with_host
@_with_path
@with_rules
def serve(choice: ChosenRules, path: Path | None, address: str | None, host: str | None) -> None:
    """Show the site in a browser, and reload it whenever a rule, page or template is saved.

    PATH is a folder or a Markdown file, which needs no project. Nothing is written in it.

    \b
    Example:
      dicebook serve
      dicebook serve ~/my-vault
      dicebook serve --host zensical
    """
    pointing.point_at(choice, path)
    if _is_for_zensical(host, choice):
        from dicebook.hosts import zensical_host

        zensical_host.serve(choice.project, _request(choice), address, complain)
    else:
        from dicebook.hosts import mkdocs_host

        mkdocs_host.serve(choice.project, _request(choice), address)


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@with_rules
def render(choice: ChosenRules, folder: Path) -> None:
    """Write plain Markdown and a mkdocs.yml that build without Dicebook.

    \b
    Example:
      dicebook render ../plain-site
    """
    from dicebook.printing.downloads import Downloads
    from dicebook.site.configured import ConfiguredSite

    site = ConfiguredSite(choice.project, choice.variants, choice.settings)
    made = Downloads(site.project, site.docs, site.assembler.site(site.publishing())).added()
    notes = site.export(folder, made.contents)
    complain([*made.warnings, *notes])
    say(f"Wrote {folder}. Build it there with: mkdocs build")


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
def playground(folder: Path) -> None:
    """Write the playground as a folder that needs no other host.

    The first run downloads 14 MB, through your own npm and pip. A site uses the folder's runtime
    if that is in its project, or directly in its docs folder.

    \b
    Example:
      dicebook playground playground
    """
    from dicebook.playground.folder import write

    complain(write(folder))
    say(f"Wrote {folder}. Publish it, or try it with: python -m http.server -d {folder}")


COMMANDS = (new, schema, check, build, serve, render, playground)
