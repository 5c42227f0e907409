"""An author's own checks, as `check` and `diff` report them."""

import pytest

from tests.changes.history import data, edit, errata, release
from tests.changes.test_diff import diff
from tests.support import dicebook_command

BOOK = """\
# Marsh

## Foes

### Newt

**Level:** 1
**HP:** 5

### Heron

**Level:** 4
**HP:** 21

## Levels

| Level | XP |
|---|---|
| 1 | 0 |
| 2 | 1,000 |
| 3 | 3,100 |
"""
RULES = """\
rules: {health: 5, purse: 12}
collections:
  foes: {from: book.md#Foes}
  levels: {from: book.md#Levels}
  gear: gear.csv
cards:
  ranger: {budget: purse, items: [{label: Bow, cost: 11}]}
checks:
"""
HEALTH = """\
  health:
    for: {f: foes}
    that: f.hp == health * f.level
    says: "{f.name} should have {health * f.level}"
"""


@pytest.fixture
def checked(write):
    write("book.md", BOOK), write("gear.csv", "Name,Cost,Weight\nRope,2,1\nNet,9,\nPole,1,3\n")

    def check(checks, *options, status=1):
        write("rules.yml", RULES + checks)
        return dicebook_command("check", *options, status=status).output

    return check


def test_a_failure_is_at_the_entry_and_in_the_authors_words(checked):
    said = checked(HEALTH)
    assert 'book.md:10:5: error: "Heron" fails the check "health": Heron should have 20' in said
    assert "f.hp is 21, and health * f.level is 20" in said
    assert "Newt" not in said
    assert "Your checks found 1 fault." in said


def test_the_rows_of_a_typed_table(checked):
    said = checked("  xp: {for: {r: levels}, that: r.xp == 500 * r.level * (r.level - 1)}")
    assert (said.count("fails"), "book.md:21:3: error" in said) == (1, True)


@pytest.mark.parametrize(("aim", "status"), [("41%", 0), ("42%", 1)])
def test_one_figure(checked, aim, status):
    said = checked(f"  a fair roll: chance(2d6 >= 8) >= {aim}", status=status)
    assert ('rules.yml:9:3: error: the check "a fair roll" fails' in said) == bool(status)


def test_pairs_and_values(checked):
    said = checked("""\
  afford:
    for: {g: gear, n: 1..g.cost}
    values: {left: 8 - n}
    that: left >= 0""")
    assert (said.count("fails"), 'gear.csv:3:1: error: "Net" and "9" fails' in said) == (1, True)


def test_an_entry_is_excused_by_name(checked):
    assert "No problems." in checked(f"{HEALTH}    except: heron", status=0)
    said = checked(f"{HEALTH}    except: [Newt, Herron]")
    assert 'note: "Newt" passes this check' in said
    assert 'warning: there is nothing called "Herron" to excuse' in said
    assert 'did you mean "Heron"?' in said


def test_an_entry_that_lacks_the_field_hides_no_other(checked):
    light = "  light:\n    for: {g: gear}\n    that: g.weight <= 2\n"
    said = checked(light, status=2)
    assert 'gear.csv:3:1: error: "Net" has no weight' in said
    assert '"Pole" fails' in said
    assert "No problems." in checked(f"{light}    except: [Net, Pole]", status=0)


def test_a_card_over_its_budget_is_only_noted(checked):
    assert "No problems." in checked("", status=0)
    said = checked("", "--set", "purse=8", status=0)
    assert 'rules.yml:7:3: note: "Ranger" is 3 over its budget of 8' in said


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("chance(d6 > 2)", "expected a yes-or-no question"),
        ("d6 > 2", "a check cannot depend on how the dice fall"),
        ("helth == 5", 'did you mean "health"?'),
        ("{that: health == 5, except: Newt}", "except: names members of a list"),
        ("{taht: health == 5}", 'did you mean "that"?'),
        ("{for: {n: 0..2}, that: 4 / n > 1}", 'for "0", '),
        ("1 == 1\nchecks: {}", "merge them"),
    ],
)
def test_a_mistake_in_a_check_is_no_failure_of_it(checked, check, said):
    assert said in checked(f"  it: {check}", status=2)


def test_an_empty_list_is_noted(checked):
    said = checked("  it: {for: {f: '[f for f in foes if f.hp > 99]'}, that: f.hp < 0}", status=0)
    assert "note: this list is empty" in said


def test_diff_names_only_what_a_change_breaks(checked):
    checked(HEALTH), release("v1")
    said = diff("--set", "health=4", "--set", "purse=10").stdout
    assert said.partition("Checks that this breaks\n")[2].splitlines() == [
        '  book.md:5: "Newt" fails the check "health": Newt should have 4',
        '  rules.yml:7: "Ranger" is 1 over its budget of 10',
    ]
    edit("book.md", "**HP:** 5", "**HP:** 6"), release("v2")
    (broken,) = data("v1..v2")["checks"]
    assert (broken["check"], broken["file"].endswith("book.md"), broken["line"]) == (
        "health",
        True,
        5,
    )
    assert "## Checks that this breaks" in errata("v1")


def test_a_check_is_no_news_to_players(checked):
    checked("", status=0), release("v1"), checked("  it: health == 5", status=0)
    assert errata() == ["No rule changed."]


def test_a_failed_check_stops_no_build(project):
    project("docs/pool/checks.rules.yml", "checks: {big: sides > 6}")
    assert "Built the site" in dicebook_command("build", "--strict").output
