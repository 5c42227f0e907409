"""Building a generated site of 30 and of 300 pages, beside plain MkDocs on the rendered folder."""

import sys
import tempfile
import time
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


def _generate(folder, pages):
    """No two tables of a book are alike, so each is computed."""
    process([*DICEBOOK, "new", folder])
    for number in range(pages // _PAGES_A_BOOK):
        book = folder / "docs" / f"book{number}"
        book.mkdir()
        rules = f"rules:\n  sides: {6 + number}\ntables:"
        for page in range(_PAGES_A_BOOK):
            rules += "".join(_TABLE.format(page=page, index=n, target=4 + n) for n in range(3))
            shown = "".join(
                f'## Part {n}\n\nSome words about the dice.\n\n{{{{ show("table_{page}_{n}") }}}}\n\n'
                for n in range(3)
            )
            (book / f"page{page}.md").write_text(f'# Page {page}\n\nRoll d{{{{ show("sides") }}}}.\n\n{shown}')
        (book / "rules.yml").write_text(rules)


def _edit_to_browser(folder):
    rules, delays = folder / "docs" / "book0" / "rules.yml", []
    with served(folder) as server:
        for old, new in ((6, 41), (41, 42), (42, 43)):
            started = time.perf_counter()
            rules.write_text(rules.read_text().replace(f"sides: {old}", f"sides: {new}"))
            server.wait_for("book0/page0.html", f"Roll d{new}.")
            delays.append(time.perf_counter() - started)
            time.sleep(1)
    return sorted(delays)[1]


def run():
    builds = {}
    for pages in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            project, plain = Path(scratch, "project"), Path(scratch, "plain")
            _generate(project, pages)
            process([*DICEBOOK, "render", plain], project)
            builds[pages] = ours = process([*DICEBOOK, "build"], project, repeats=3)
            theirs = process([sys.executable, "-m", "mkdocs", "build"], plain, repeats=3)
            report(f"{pages} pages: dicebook build, seconds", ours.seconds)
            report(f"{pages} pages: plain MkDocs, seconds", theirs.seconds)
            report(f"{pages} pages: ratio", ours.seconds / theirs.seconds, "<=", 1.25)
            report(f"{pages} pages: MB", ours.megabytes)
            if pages == 30:
                report("30 pages: rule edit to browser, seconds", _edit_to_browser(project), "<", 2)
    report("time for ten times the pages", builds[300].seconds / builds[30].seconds, "<=", 10)
    report("memory for ten times the pages", builds[300].megabytes / builds[30].megabytes, "<=", 10)
