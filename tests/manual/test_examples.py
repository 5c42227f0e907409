"""Every example in the README and the manual works when it is copied alone."""

import json
import re

import pytest

import dicebook
from dicebook import limits
from dicebook.cli import main
from dicebook.language.functions import BUILTINS
from dicebook.values.style import Style
from tests.manual.examples import MANUAL, SHOWN, examples_on, try_out
from tests.support import ROOT, dicebook_command

EXAMPLES = [example for page in (ROOT / "README.md", *MANUAL) for example in examples_on(page)]
RECIPES = (ROOT / "docs/manual/cookbook/index.md").read_text().split("\n## ")[1:]
FOR_CONTRIBUTORS = ("architecture.md", "benchmarks.md", "walk-through.md")
FOR_DESIGNERS = [page for page in MANUAL if page.name not in FOR_CONTRIBUTORS]
LONGEST_FIRST_EXAMPLE = 15  # lines, which is about one screen of a phone


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_works_alone(example, write, books):
    try_out(example, write, books)


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_recipe_works_alone_and_in_a_new_project(recipe, write, books):
    source, result = (shown["shown"] for shown in SHOWN.finditer(recipe))
    file, name = re.search(r"Save it as `(.*?)`, and run `dicebook show (\w+)`", recipe).groups()
    assert name in result
    text = dicebook.show(source, books)
    dicebook_command("new", "project")
    write(f"project/docs/game/{file}", text)
    for rules in (write("alone/rules.yml", text), "project/docs"):
        assert dicebook.show(name, dicebook.load(rules)) == dicebook.show(name, books)


@pytest.mark.parametrize("page", FOR_DESIGNERS, ids=lambda page: page.name)
def test_a_page_opens_with_its_purpose_and_a_small_example(page):
    text = page.read_text()
    assert re.search(r"^# .*\n\n\w", text, re.MULTILINE)
    first_example = re.search(r"^```.*?\n(.*?)^```", text, re.MULTILINE | re.DOTALL)[1]
    assert first_example.count("\n") <= LONGEST_FIRST_EXAMPLE


def test_an_example_takes_no_name_from_a_book():
    """A name that two books have can no longer be used bare, as in a post."""
    listed = dicebook_command("list", "--rules", ROOT / "docs", "--format", "json").stdout
    names = {
        book: {name.partition("(")[0] for key in held.keys() - {"title"} for name in held[key]}
        for book, held in json.loads(listed).items()
    }
    assert names.pop("examples") & set().union(*names.values()) == set()


def test_the_reference_is_complete():
    text = "".join(page.read_text() for page in MANUAL)
    assert [name for name in BUILTINS if not re.search(rf"\b{name}[(`]", text)] == []
    assert [name for name in Style._fields if f"`{name}`" not in text] == []
    assert [name for name in main.commands if f"`dicebook {name}" not in text] == []
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            assert f"| {limit.name} | {limit.most:,} | {limit.unit} |" in text
