"""Commands for blog posts: sync and adopt."""

from __future__ import annotations

from pathlib import Path

import click

from dicebook import files
from dicebook.cli.options import DIFFERENT, PATH, Choice, complain, counted, say, with_rules
from dicebook.problems import Problems


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if a post is stale.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
@click.option("--force", is_flag=True, help="Overwrite blocks that were edited by hand.")
@with_rules
def sync(choice: Choice, paths: tuple[Path, ...], check: bool, diff: bool, force: bool) -> None:
    """Bring the marked blocks in posts up to date. A problem anywhere writes nothing.

    \b
    A block is marked like this:
      <!-- dicebook: pool_odds -->
      <!-- /dicebook -->

    \b
    Example:
      dicebook sync posts/ --rules rules.yml
    """
    from dicebook.posts import discovery, writing
    from dicebook.posts.plans import Planner

    choice.scope.library.read()
    planner = Planner(choice.scope, choice.renderer, force)
    plans = [
        plan for post in discovery.posts(paths, planner.problems) for plan in planner.plan(post)
    ]
    planner.problems.raise_errors()
    complain([*planner.problems, *choice.scope.evaluation.warnings])
    if check or diff:
        plans = [plan for plan in plans if plan.stale]
    else:
        writing.write_all(plans)
    for plan in plans:
        say(
            writing.preview(plan)
            if diff
            else f"{'stale' if check else 'updated'} {files.shown(plan.path)}"
        )
    if not plans:
        click.echo("Every marked block is current.", err=True)
    elif check:
        click.get_current_context().exit(DIFFERENT)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
@click.option("--write", is_flag=True, help="Add the markers. No figure changes until you sync.")
@with_rules
def adopt(choice: Choice, paths: tuple[Path, ...], write: bool) -> None:
    """Find pasted tables in posts, and check them against the rules cell by cell.

    Exits with 1 if a cell is wrong.

    \b
    Example:
      dicebook adopt posts/
      dicebook adopt posts/ --write
    """
    from dicebook.posts import discovery, writing
    from dicebook.posts.adoption import Adopter

    choice.scope.library.read()
    adopter, problems, found = Adopter(choice.scope), Problems(), []
    for post in discovery.posts(paths, problems):
        with problems.collect():
            found.append(adopter.adopt(post))
    problems.raise_errors()
    plans = [adoption.plan for adoption in found if adoption.plan]
    if write:
        writing.write_all(plans)
    for line in (line for adoption in found for line in adoption.report):
        say(line)
    tables, wrong = sum(a.tables for a in found), sum(a.wrong for a in found)
    say(f"{counted(tables, 'table')} matched, with {counted(wrong, 'wrong cell')}.")
    if plans and write:
        say(f"Added markers to {counted(len(plans), 'post')}. Next, run dicebook sync.")
    elif plans:
        say("To add markers, run this again with --write.")
    if wrong:
        click.get_current_context().exit(DIFFERENT)


COMMANDS = (sync, adopt)
