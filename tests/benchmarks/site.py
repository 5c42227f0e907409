"""Building and serving the shipped site and generated ones, beside plain MkDocs."""

import shutil
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.measuring import DICEBOOK, ROOT, process, report
from tests.serving import served

_MKDOCS = [sys.executable, "-m", "mkdocs", "build"]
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
    """The slowest of five rule edits, and of five page edits. Each comes during a whole build."""
    rules, page = folder / "docs/book0/rules.yml", folder / "docs/book0/page0.md"
    delays = {rules: [], page: []}
    with served(folder) as server:
        for old, new in pairwise((6, *range(41, 46))):
            for path, text, expected in [
                (
                    rules,
                    rules.read_text().replace(f"sides: {old}", f"sides: {new}"),
                    f"Roll d{new}.",
                ),
                (page, f"{page.read_text()}\nEdit {new}.\n", f"Edit {new}."),
            ]:
                started = time.perf_counter()
                path.write_text(text)
                server.wait_for("book0/page0.html", expected, pause=0.1)
                delays[path].append(time.perf_counter() - started)
                time.sleep(1.7)
    return max(delays[rules]), max(delays[page])


def _beside_mkdocs(name, project, target, repeats):
    """A cold build and plain MkDocs take turns, so that a busy moment slows both."""
    plain = project.with_name("plain")
    process([*DICEBOOK, "render", plain], project)
    forget = partial(shutil.rmtree, project / ".cache", ignore_errors=True)
    runs = [
        (process([*DICEBOOK, "build"], project, before=forget), process(_MKDOCS, plain))
        for _ in range(repeats)
    ]
    ours, theirs = map(min, zip(*runs, strict=True))
    report(f"{name}: plain MkDocs, seconds", theirs.seconds)
    report(f"{name}: cold, seconds", ours.seconds)
    report(f"{name}: ratio", ours.seconds / theirs.seconds, "<=", target)
    report(f"{name}: MB", ours.megabytes, "<", 300)
    return theirs.seconds


def _generated(pages, kind, repeats):
    with tempfile.TemporaryDirectory() as scratch:
        project, name = Path(scratch, "project"), f"{pages} pages, {kind} tables"
        _generate(project, pages, kind == "distinct")
        whole = _beside_mkdocs(name, project, 1.3, repeats)
        if pages == 1000:
            for edit, seconds in zip(("rule", "page"), _edit_to_browser(project), strict=True):
                report(f"{name}: {edit} edit to browser, seconds", seconds)
                report(f"{name}: {edit} edit, of a whole build", seconds / whole, "<=", 0.1)


def _shipped(has_pdfs):
    name = f"the shipped site, {'with' if has_pdfs else 'without'} its PDFs"
    left_out = None if has_pdfs else shutil.ignore_patterns("pdf.rules.yml")
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        shutil.copytree(ROOT / "docs", project / "docs", ignore=left_out)
        shutil.copy(ROOT / "mkdocs.yml", project)
        _beside_mkdocs(name, project, 4, repeats=2)
        warm = process([*DICEBOOK, "build"], project)
        report(f"{name}: warm, seconds", warm.seconds, "<", 15)


def run():
    _shipped(has_pdfs=False)
    _shipped(has_pdfs=True)
    for kind in ("repeated", "distinct"):
        _generated(30, kind, repeats=5)
        _generated(300, kind, repeats=2)
    _generated(1000, "distinct", repeats=1)
