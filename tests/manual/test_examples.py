"""Every example in the README and the manual is run.

A YAML block is a rule file, and a block with a title is that file. A console block is run, with
... for any text. Under the heading Expression, a table gives expressions and what they print.
"""

import doctest
import os
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import dicebook
from dicebook import limits
from dicebook.cli import main
from dicebook.language.functions import BUILTINS
from dicebook.values.style import Style
from tests.support import ROOT, problem_in

MANUAL = sorted(ROOT.glob("docs/manual/*.md"))
PARTS = re.compile(
    r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```|^\| ([^|\n]+?) \|([^\n]*\n(?:\|[^\n]*\n)*)',
    re.MULTILINE | re.DOTALL,
)


def console(text):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        if program == "cd":
            os.chdir(*arguments)
            continue
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert (result.exit_code == 2) == ("error:" in expected), result.output
        printed = result.stderr if result.exit_code == 2 else result.stdout
        assert re.fullmatch(
            ".*".join(map(re.escape, re.split(r"\.\.\.\n?", expected))), printed, re.S
        ), printed


def table(heading, text):
    books = dicebook.load()
    for line in text.splitlines()[2:]:
        codes = re.findall(r"`(.*?)`", line)
        if heading == "Expression":
            assert (codes[0], dicebook.show(codes[0], books)) == tuple(codes[:2])
        elif heading in ("Table", "Chart"):
            assert dicebook.evaluate(codes[0], books)["kind"] == heading.lower()
        elif heading in ("Feature", "Refused"):
            if heading == "Refused":
                assert "hint:" in problem_in(codes.pop(0))
            assert all(dicebook.evaluate(code) for code in codes)


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL], ids=lambda page: page.name)
def test_examples(page, write):
    for language, title, block, heading, rows in PARTS.findall(page.read_text()):
        if title or language == "yaml":
            write(Path(title or "game/rules.yml").resolve(), block.encode())
        elif language == "console":
            console(block)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example).failed
        elif heading:
            table(heading, rows)
        else:
            assert language == "sh", "this example is not run"


def test_the_reference_is_complete():
    text = "".join(page.read_text() for page in MANUAL)
    assert [name for name in BUILTINS if not re.search(rf"\b{name}[(`]", text)] == []
    assert [name for name in Style._fields if f"`{name}`" not in text] == []
    assert [name for name in main.commands if f"`dicebook {name}" not in text] == []
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            assert f"| {limit.name} | {limit.most:,} | {limit.unit} |" in text
