"""A collection in a folder of pages."""

import pytest

from dicebook import evaluate, show
from tests.support import problem_in


@pytest.mark.parametrize(
    "page",
    [
        "---\nHit Points: 7\nspeed: slow\n---\n# Newt\n",
        '+++\nhit_points = 7\nspeed = "slow"\ntitle = "Newt"\n+++\n',
        "---\ntitle: Newt\nhit_points: 7\n---\n# Other\n\n**Speed:** slow\n",
        "### Newt\n\n**Hit Points** 7 (2d6)\n\n**Speed** slow\n",
        "Newt\n====\n\n- **Hit Points**: 7\n- __Speed:__ slow\n",
        "# *Newt*\r\n\r\n> **Hit Points:** 7 | **Speed:** slow  \r\n",
        "# Newt\n\n<b>Hit Points:</b> 7<br>**Speed:** [slow](speeds.md)\n",
        "# Newt\n\nHit Points: **7**\nSpeed:: slow\n",
        "# Newt\n\n| Hit Points | Speed |\n|---|---|\n| 7 | slow |\n",
        "# Newt\n\n| Stat | Value |\n|---|---|\n| **Hit Points** | 7 |\n| Speed | slow |\n",
        "# Newt\n\n```\n**Hit Points** 1\n```\n<!-- **Speed** fast -->\n\n**Hit Points** 7, **Speed** slow\n",
        "**Hit Points** 7 (two\nd6)\n**Speed** slow\nIt bites.\n",
    ],
)
def test_each_way_of_writing_fields(collection, page):
    books = collection("{from: beasts}", {"beasts/Newt.md": page.encode()})
    assert evaluate("[[m.name, m.hit_points, m.speed] for m in c]", books) == [["Newt", 7, "slow"]]


def test_sentences_and_run_in_headings_are_no_fields(collection):
    files = {
        "beasts/a.md": "**HP** 1\n\n***Bite***. It bites.\n\n**Dive**. It dives.\n\nNote: it is **very** wet.\n",
        "beasts/b.md": "**HP** 2\n",
    }
    assert list(evaluate("c[1]", collection("beasts", files))["fields"]) == ["name", "hp"]


def test_sections_that_most_pages_have_are_fields(collection):
    page = "# {}\n\n## Names\n\nAda, Bo\n\n## Starting Gear\n\n- Rope (very\nlong)\n- Chalk\n\nNo item.\n"
    files = {f"jobs/{name}.md": page.format(name) for name in ("Cook", "Thief")}
    books = collection("{from: jobs, fields: {names: list}}", files)
    assert evaluate("[c[2].names, c[2].starting_gear]", books) == [
        ["Ada", "Bo"],
        ["Rope (very long)", "Chalk"],
    ]


def test_an_entry_brings_its_pages_tables_and_a_faulty_one_stops_nothing_else(collection):
    page = "**Gear:** _Rope_ &amp; [chalk](c.md)\n\n## Past\n\n| d4 | Deed |\n|---|---|\n| 1-3 | Theft |\n| {} | Arson |\n"
    books = collection(
        "jobs",
        {"jobs/a.md": page.format(4), "jobs/b.md": page.format(3), "jobs/c.md": "**Gear:** None"},
    )
    assert show('[chance(c[1].tables[1] == "Arson"), has(c[3], "tables")]', books) == "25.00%, 0"
    assert evaluate('c[2].gear == "Rope & chalk"', books) == 1
    assert "jobs/b.md:8:" in problem_in("c[2].tables", books)


@pytest.mark.parametrize(
    ("left_out", "names"),
    [
        ("[index.md]", "a, # b [old], c"),
        ("index", "a, # b [old], c"),
        ('["# b [old].md", beasts/index.md]', "a, c"),
        ("[deep/]", "a, # b [old], index"),
        ('[deep/c.md, "*x.md"]', "a, # b [old]"),
    ],
)
def test_except(collection, left_out, names):
    files = {f"beasts/{name}.md": "**HP** 1" for name in ("a", "# b [old]", "index", "deep/c")}
    books = collection(f"{{from: beasts, except: {left_out}}}", files)
    assert sorted(evaluate("[m.name for m in c]", books)) == sorted(names.split(", "))


def test_slips_are_reported_at_their_lines(collection, checked):
    files = {
        "beasts/ant.md": "# Ant\n\n**HP** 1\n\n**Armor** 1\n\n**HP** 9\n",
        "beasts/bat.md": "# Bat\n\n**HP** 2\n\n**Armour** 3\n",
        "beasts/cat.md": "# Ant\n\n**HP** lots\n\n**Armor** 0\n",
        "beasts/index.md": "# Beasts\n",
    }
    books = collection("{from: beasts, except: [indx.md], defaults: {armor: 0}}", files)
    said = checked()
    assert 'ant.md:7:8: note: HP is given again, as "9"' in said
    assert 'bat.md:5:12: warning: "Bat" has the field armour, where others have armor' in said
    assert 'cat.md:1:3: warning: there is already an entry called "Ant"' in said
    assert 'cat.md:3:8: warning: hp is a number in most entries, but here it is "lots"' in said
    assert 'index.md:1:3: warning: "Beasts" has none of the usual fields' in said
    assert 'there is no "indx.md" to leave out' in said
    assert 'index.md:1:3: error: "Beasts" has no hp' in problem_in("c[4].hp", books)
    assert "cat.md:3:8: error: expected a number" in problem_in("c[3].hp + 1", books)


def test_a_default_under_another_spelling_is_reported(collection, checked):
    collection("{from: beasts, defaults: {armor: 0}}", {"beasts/a.md": "**Armour** 2"})
    assert 'did you mean "armour"?' in checked()


def test_a_link_to_a_page_outside_the_book_is_not_followed(collection, write):
    secret = write("secret.md", "**HP** 1")
    write("game/beasts/a.md", "**HP** 1").with_name("b.md").symlink_to(secret)
    assert "is outside the folder" in problem_in("c", collection("beasts"))


STATS = "{hp} HP, [{armor} Armor,] {str} STR[, {attack} ({damage}][+{second}]"


@pytest.mark.parametrize(
    ("pattern", "line", "fields"),
    [
        (STATS, "4 HP, 1 Armor, 8 STR, old axe (d6)", "4, 1, 8, old axe, d6"),
        (STATS, "- **4** hp,8  STR", "4, 8"),
        (STATS, "It has 1,200 HP, 8 STR, claws (d8+d6, _blast_), bite (d4)", "1200, 8, claws, d8, d6"),
        (STATS, "Stats: 4HP, 8 STR, _swarm_", "4, 8"),
        ("HD {hd}, AC {ac}", "HD 1/2, AC 7 (hide), MV 40", "0.5, 7"),
        ("HD {hd}; {rest...}", "HD 2; bite, claw", "2, bite, claw"),
        ("*{size} {kind}, {bent}*", "*Small fey (imp), very sly*", "Small, fey (imp), very sly"),
        (r"AC {old} \[{new}\]", "AC 7 [12]", "7, 12"),
    ],
)  # fmt: skip
def test_patterns(collection, pattern, line, fields):
    files = {"beasts/a.md": f"# A\n\nIt can regain 2 HP.\n\n{line}\n"}
    books = collection(f"{{from: beasts, pattern: '{pattern}'}}", files)
    names = [n for n in evaluate("c[1]", books)["fields"] if n not in ("name", "stats")]
    assert show(f"[{', '.join(f'text(c[1].{name})' for name in names)}]", books) == fields


@pytest.mark.parametrize("line", ["4 HP, 1 Armour, 8 STR", "4 HP, 8 STRIDE", "4 MHP, 8 STR"])
def test_a_line_that_nearly_fits_gives_no_field_another_number(collection, line):
    books = collection(f"{{from: beasts, pattern: '{STATS}'}}", {"beasts/a.md": f"# A\n\n{line}\n"})
    assert 'error: "A" has no line that fits the pattern' in problem_in("c", books)


@pytest.mark.parametrize(
    "line", ["4 HP, 8 STR, 1 Armor", "1 armour, 4 HP, 8 STR", "4 HP, 8 STR, Armor: 1"]
)
def test_an_optional_part_that_was_passed_over_is_reported(collection, checked, line):
    files = {"beasts/a.md": line, "beasts/b.md": "4 HP, 8 STR, sting (d6, ignores armor)"}
    collection(f"{{from: beasts, pattern: '{STATS}', defaults: {{armor: 0}}}}", files)
    assert checked().count("is not read, as it does not fit") == 1


def test_of_two_patterns_for_one_field_the_earlier_line_is_read(collection):
    files = {
        "spells/a.md": "*Fire cantrip*\n\nAs any 1st-level spell",
        "spells/b.md": "*3rd-level frost (ritual)*\n\nUndoes a cantrip",
    }
    patterns = "['{level}-level {school}', '{school} cantrip']"
    books = collection(f"{{from: spells, pattern: {patterns}, defaults: {{level: 0}}}}", files)
    assert evaluate("[[s.level, s.school] for s in c]", books) == [[0, "Fire"], [3, "frost"]]


def test_a_pattern_reads_a_column_too_and_an_entry_can_do_without_it(collection):
    entries = "{Rat: '2 HP, bite (d4)', Ghost: {hp: 9}}"
    books = collection(f"{{entries: {entries}, pattern: ['{{hp}} HP', '[({{damage}})]']}}")
    assert show('[[m.hp, has(m, "damage")] for m in c]', books) == "2, 1, 9, 0"


@pytest.mark.parametrize(
    "pattern", ["4 HP", "{hp HP", "[{hp} HP", "{a}{b}", "{a} {a}", "{} HP", "[[{a}]]"]
)
def test_a_mistaken_pattern(collection, pattern):
    said = problem_in("c", collection(f"{{entries: [Rat], pattern: '{pattern}'}}"))
    assert "rules.yml:2:" in said and "pattern" in said.splitlines()[0]
