"""Commands for blog posts: sync, adopt and restore."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dicebook import files
from dicebook.cli.options import DIFFERENT, PATH, ChosenRules, complain, counted, say, with_rules
from dicebook.cli.post_stores import as_paths, blog_in, posts_to_check
from dicebook.problems import Problems, problem

if TYPE_CHECKING:
    from dicebook.posts.wordpress.store import BlogStore
    from dicebook.posts.writing import FilePlan

_POSTS = click.argument("typed", nargs=-1, required=True, metavar="PATH... | ADDRESS")


@click.command()
@_POSTS
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if a post is stale.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
@click.option("--force", is_flag=True, help="Overwrite blocks that were edited by hand.")
@click.option("--pictures", type=PATH, metavar="FOLDER", help="Write charts to this folder.")
@click.option("--pictures-url", metavar="ADDRESS", help="The address that the blog gives it.")
@with_rules
def sync(
    choice: ChosenRules,
    typed: tuple[str, ...],
    check: bool,
    diff: bool,
    force: bool,
    pictures: Path | None,
    pictures_url: str | None,
) -> None:
    """Bring the marked blocks in posts up to date. A mistake anywhere writes nothing.

    For a WordPress blog, set DICEBOOK_WORDPRESS_USER and DICEBOOK_WORDPRESS_PASSWORD.

    \b
    A block is marked like this:
      <!-- dicebook: pool_odds -->
      <!-- /dicebook -->

    \b
    Example:
      dicebook sync posts/ --rules rules.yml
      dicebook sync https://my.blog
    """
    from dicebook.posts import discovery, writing
    from dicebook.posts.engines import PictureFolder
    from dicebook.posts.pictures import PostPictures
    from dicebook.posts.plans import Planner

    if pictures_url is not None and pictures is None:
        raise problem("--pictures-url is the address of a folder", "give --pictures FOLDER too")
    choice.scope.library.read()
    blog, problems = blog_in(choice, typed), Problems()
    if blog:
        blog.require_password("reading posts as they were typed")
        if pictures and pictures_url is None:
            raise problem("a blog cannot link to a folder here", "give --pictures-url ADDRESS too")
    folder = PictureFolder(pictures, pictures_url) if pictures else None
    charts = blog.charts if blog and not folder else PostPictures(folder, problems)
    planner = Planner(choice.scope, choice.renderer, charts, problems, force)
    posts = blog.posts(problems) if blog else discovery.posts(as_paths(typed), problems)
    plans = [plan for post in posts for plan in planner.plan(post)]
    problems.raise_errors()
    complain([*problems, *choice.scope.evaluation.warnings])
    if check or diff or blog:
        plans = [plan for plan in plans if plan.stale]
    if not plans:
        click.echo("Every marked block is current.", err=True)
    elif diff or check:
        for plan in plans:
            say(writing.preview(plan) if diff else f"stale {plan.name}")
        click.get_current_context().exit(DIFFERENT if check else 0)
    elif blog:
        _write_to_blog(blog, plans, "updated")
    else:
        writing.write_all(plans)
        say("\n".join(f"updated {plan.name}" for plan in plans))


def _write_to_blog(blog: BlogStore, plans: Sequence[FilePlan], done: str) -> None:
    problems, written = Problems(), []
    try:
        with problems.collect():
            for plan in blog.write(plans, problems):
                written.append(plan.name)
    finally:  # a run that is cut off says how far it got
        for name in written:
            say(f"{done} {name}")
        if blog.copies.folder.exists():
            copies = files.shown(blog.copies.folder)
            click.echo(f"The posts as they were are in {copies}, for dicebook restore.", err=True)
    problems.raise_errors()


@click.command()
@_POSTS
@click.option("--write", is_flag=True, help="Add the markers. No figure changes until you sync.")
@with_rules
def adopt(choice: ChosenRules, typed: tuple[str, ...], write: bool) -> None:
    """Find pasted tables in posts, and check them against the rules cell by cell.

    Posts may be files, a WordPress blog, or WordPress's or Blogger's export. Random tables are
    checked for gaps and overlaps too, and averages such as 7 (2d6) against their dice, which needs
    no rules. Exits with 1 if a table is wrong.

    \b
    Example:
      dicebook adopt posts/
      dicebook adopt https://my.blog --write
    """
    from dicebook.posts import writing
    from dicebook.posts.adopt.adoption import Adopter
    from dicebook.posts.corrections import Corrector

    choice.scope.library.read()
    blog, problems = blog_in(choice, typed), Problems()
    if blog and write:
        blog.require_password("--write")
    docs = choice.project.docs if choice.project.config else None
    adopter = Adopter(choice.scope, docs)
    corrector = Corrector(choice.scope, choice.renderer, problems)
    report, plans, corrections = list[str](), [], []
    for post in posts_to_check(blog, typed, problems):
        with problems.collect():
            adoption = adopter.adopt(post)
            report += adoption.report
            if post.address and not blog:  # it is in an export
                corrections += corrector.corrections(post, adoption)
            elif adoption.plan:
                plans.append(adoption.plan)
    problems.raise_errors()
    complain(problems)
    if write and not blog:
        writing.write_all(plans)
    for line in (*report, *adopter.wrong_averages(), *map(str, corrections)):
        say(line)
    tally = adopter.tally
    if tally.random:
        tables, faults = counted(tally.random, "random table"), counted(tally.faults, "fault")
        say(f"{tables} checked for gaps and overlaps, with {faults}.")
    say(f"{counted(tally.matched, 'table')} matched, with {counted(tally.wrong, 'wrong cell')}.")
    if plans and write:
        if blog:
            _write_to_blog(blog, plans, "marked")
        say(f"Added markers to {counted(len(plans), 'post')}. Next, run dicebook sync.")
    elif plans:
        say("To add markers, run this again with --write.")
    if tally.wrong or tally.faults or corrections:
        click.get_current_context().exit(DIFFERENT)


@click.command()
@click.argument("address")
@click.argument("folder", required=False, type=PATH)
@click.option("--force", is_flag=True, help="Put back even posts that were edited since.")
@click.option("--rules", type=PATH, metavar="PATH", help="As it was given to sync.")
def restore(address: str, folder: Path | None, force: bool, rules: Path | None) -> None:
    """Put a WordPress blog's posts back as they were before the last sync or adopt.

    For an earlier run, name the FOLDER of its copies.

    \b
    Example:
      dicebook restore https://my.blog
    """
    blog = blog_in(ChosenRules(rules, (), ()), [address], restores=True)
    if not blog:
        raise problem("only a blog's posts can be restored", "give its address: https://my.blog")
    blog.require_password("restoring")
    problems = Problems()
    plans = blog.restoring(folder, force, problems)
    with problems.collect():
        _write_to_blog(blog, plans, "restored")
    problems.raise_errors()
    if not plans:
        click.echo("Every post is as it was.", err=True)


COMMANDS = (sync, adopt, restore)
