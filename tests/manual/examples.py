"""Read the manual's examples, and try them as a reader would.

A block with a title is that file, and a YAML block with none is `rules.yml`. A console block is
run, with ... for any text, and a Markdown block with no title is what it last sent to a file. Under
the heading Expression, a table gives expressions and what they print.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

import dicebook
from dicebook.cli import main
from tests.changes.test_diff import git
from tests.support import ROOT, dicebook_command, problem_in

MANUAL = sorted(ROOT.glob("docs/manual/*.md"))
SHOWN = re.compile(r"""\{\{ show\((["'])(?P<shown>.*?)\1\) \}\}""")
_PARTS = re.compile(
    r'^```(?P<language>\w+)(?: title="(?P<file>.*?)")?\n(?P<block>(?s:.*?))^```'
    r"|^\| (?P<column>[^|\n]+?) \|.*\n.*\n(?P<rows>(?:\|.*\n)*)"
    r"|^#+ (?P<heading>.*)"
    r"|^(?:> .*?)?\{\{ show\((?P<quote>[\"'])(?P<drawn>.*?)(?P=quote)\) \}\}",
    re.MULTILINE,
)
_STEP = re.compile(r"\d+\. ")


class Example(NamedTuple):
    """What stands under one heading, with any numbered steps that follow it."""

    name: str
    parts: list[re.Match]


def examples_on(page):
    found = [Example(page.name, [])]
    for part in _PARTS.finditer(page.read_text()):
        if not part["heading"]:
            found[-1].parts.append(part)
        elif not _STEP.match(part["heading"]):
            found.append(Example(f"{page.name}: {part['heading']}", []))
    return [example for example in found if example.parts]


def try_out(example, write, shipped_books):
    """Follow an example in the current folder, which is empty."""
    sent = None
    for part in example.parts:
        if part["file"] or part["language"] == "yaml":
            write(Path(part["file"] or "rules.yml").resolve(), part["block"].encode())
        elif part["language"] == "console":
            sent = _run_commands(part["block"])
        elif part["language"] == "markdown":
            assert part["block"] == sent
        elif part["language"] == "pycon":
            test = doctest.DocTestParser().get_doctest(part["block"], {}, example.name, None, 0)
            assert not doctest.DocTestRunner().run(test).failed
        elif part["language"] == "python":  # it may declare something, so it gets its own process
            subprocess.run([sys.executable, "-c", part["block"]], check=True)
        elif part["column"]:
            _check_rows(part["column"], part["rows"])
        elif part["drawn"]:
            copied = dicebook.evaluate(part["drawn"], dicebook.load())
            assert copied == dicebook.evaluate(part["drawn"], shipped_books), "drawn differently"
        else:
            assert part["language"] == "sh", "this example is not run"
    if any(Path().rglob("rules.yml")):
        fails = any("Your checks found" in part[0] for part in example.parts)
        dicebook_command("check", status=int(fails))


def _run_commands(text):
    sent = None
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "cd":
            os.chdir(*arguments)
            continue
        if program == "git":
            git(*arguments)
            continue
        if arguments[-2:-1] == [">"]:
            sent = dicebook_command(*arguments[:-2]).stdout
            continue
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        has_failed_checks = "Your checks found" in expected
        status = 1 if has_failed_checks else 2
        assert (result.exit_code == status) == ("error:" in expected), result.output
        printed = result.stderr if result.exit_code == 2 else result.stdout
        if has_failed_checks or ("warning:" in expected and result.exit_code == 0):
            printed = result.output
        pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", expected)))
        assert re.fullmatch(pattern, printed, re.DOTALL), printed
    return sent


def _check_rows(column, rows):
    books = dicebook.load()
    for row in rows.splitlines():
        codes = re.findall(r"`(.*?)`", row)
        if column == "Expression":
            assert (codes[0], dicebook.show(codes[0], books)) == tuple(codes[:2])
        elif column in ("Table", "Chart"):
            assert dicebook.evaluate(codes[0], books)["kind"] == column.lower()
        elif column in ("Feature", "Refused"):
            if column == "Refused":
                assert "hint:" in problem_in(codes.pop(0))
            assert all(dicebook.evaluate(code) for code in codes)
