"""Building a generated site of 30 and of 300 pages, beside plain MkDocs on the rendered folder."""

import shutil
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.measuring import DICEBOOK, process, report
from tests.serving import served

_PAGES_A_BOOK = 10
_TABLE = """
  table_{page}_{index}:
    title: Table {index} of page {page}
    rows: {{for: {{dice: 1..10}}, label: "{{dice}}d"}}
    columns:
      - for: {{need: 1..6}}
        cell: chance(count(dice d (sides + {page}), {target}..) >= need)
"""


def _generate(folder, pages, distinct=True):
    """Books of ten pages. Unless `distinct`, a book's pages all show the same three tables."""
    process([*DICEBOOK, "new", folder])
    for number in range(pages // _PAGES_A_BOOK):
        book = folder / "docs" / f"book{number}"
        book.mkdir()
        rules = f"rules:\n  sides: {6 + number}\ntables:"
        for page in range(_PAGES_A_BOOK):
            text = f'# Page {page}\n\nRoll d{{{{ show("sides") }}}}.\n\n'
            for index in range(3):
                if distinct or not page:
                    rules += _TABLE.format(page=page, index=index, target=4 + index)
                text += f"## Part {index}\n\nSome words about the dice.\n\n"
                text += f'{{{{ show("table_{page * distinct}_{index}") }}}}\n\n'
            (book / f"page{page}.md").write_text(text)
        (book / "rules.yml").write_text(rules)


def _edit_to_browser(folder):
    rules, delays = folder / "docs" / "book0" / "rules.yml", []
    with served(folder) as server:
        for old, new in pairwise((6, *range(41, 46))):
            started = time.perf_counter()
            rules.write_text(rules.read_text().replace(f"sides: {old}", f"sides: {new}"))
            server.wait_for("book0/page0.html", f"Roll d{new}.")
            delays.append(time.perf_counter() - started)
            time.sleep(1)
    return max(delays)


def _measure(kind, pages):
    with tempfile.TemporaryDirectory() as scratch:
        project, plain = Path(scratch, "project"), Path(scratch, "plain")
        _generate(project, pages, kind == "distinct")
        process([*DICEBOOK, "render", plain], project)
        forget = partial(shutil.rmtree, project / ".cache", ignore_errors=True)
        ours = process([*DICEBOOK, "build"], project, repeats=3, before=forget)
        page = project / "docs" / "book1" / "page0.md"
        again = process(
            [*DICEBOOK, "build"],
            project,
            repeats=3,
            before=lambda: page.write_text(page.read_text() + "More.\n"),
        )
        theirs = process([sys.executable, "-m", "mkdocs", "build"], plain, repeats=3)
        name = f"{pages} pages, {kind} tables"
        report(f"{name}: dicebook build, seconds", ours.seconds)
        report(f"{name}: plain MkDocs, seconds", theirs.seconds)
        report(f"{name}: after an edit, seconds", again.seconds)
        report(f"{name}: ratio after an edit", again.seconds / theirs.seconds, "<=", 1.25)
        report(f"{name}: ratio", ours.seconds / theirs.seconds, "<=", 1.25)
        report(f"{name}: MB", ours.megabytes)
        if pages == 30:
            report(f"{name}: rule edit to browser, seconds", _edit_to_browser(project), "<", 2)
    return ours


def run():
    for kind in ("distinct", "repeated"):
        small, large = _measure(kind, 30), _measure(kind, 300)
        report("time for ten times the pages", large.seconds / small.seconds, "<=", 10)
        report("memory for ten times the pages", large.megabytes / small.megabytes, "<=", 10)
