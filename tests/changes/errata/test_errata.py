"""What a player is told of each kind of change."""

import pytest

from tests.changes.history import data, edit, errata, release
from tests.changes.test_diff import diff, git

RULES = """\
title: Tide
rules: {grit: 6, twice: 2 * grit, harm: 2d6, hit(n): d20 + n >= 12}
variants: {hard: {grit: 4}}
terms:
  soaked: You move at half speed until you are dry.
  cold: {text: You shiver., also: [chilled]}
cards:
  wade:
    title: Wade In
    text: When you enter the water, roll. The current pulls.
    stats: {Cost: 1 grit}
    lists: [{title: Price, pick: 1, options: [Time, Noise]}]
random_tables:
  shore: {title: On the shore, roll: d6, chances: false, rows: {1-3: Kelp, 4-5: A crab, 6: A bottle}}
  sky: {roll: d2, csv: sky.csv}
collections:
  beasts: beasts.csv
  gear: gear.yml
  boats: {entries: [{name: Skiff, crew: 2}]}
fighters:
  eel: {hp: 3, damage: d4, abilities: {dart: {text: It darts., uses: 3, damage: d6}}}
maps:
  cove: {places: {beach: {encounters: [Gulls]}, cave: {}}, links: [{from: beach, to: cave}]}
"""
PAGE = """\
---
layout: page
depth: 3
---
# Diving

You can hold your breath for {{ show("grit") }} rounds. After that, you
drown. See [the tides](tides.md).

**Reach:** 10 feet
**Speed:** 20 feet

!!! note "Currents"
    A current moves you 5 feet.

## Finds

| d4 | Find | Worth |
|---|---|---|
| 1 | Shell | 1 |
| 2 | Pearl | 50 |
| 3-4 | Sand | 0 |

<table><tr><th>Gear</th><th>Cost</th></tr><tr><td>Net</td><td>4</td></tr></table>

1. Breathe in.
2. Jump.
"""
DIVING = "docs/tide/diving.md"


@pytest.fixture
def tide(write):
    write("mkdocs.yml", "site_name: Test\nexclude_docs: secret.md\n")
    write("docs/index.md", "# Home\n\nWelcome.\n")
    write("docs/tide/rules.yml", RULES)
    write("docs/tide/sky.csv", "1,Sun\n2,Rain\n")
    write("docs/tide/beasts.csv", "Name,HP,AC,Move\nCrab,4,15 (shell),Slow\nGull,1,12,Flies\n")
    write("docs/tide/gear.yml", "- {name: Net, cost: 4, text: It holds one fish.}\n")
    write("docs/tide/map.png", b"\x89PNG one")
    write(DIVING, PAGE)
    release("v1")
    return write


# fmt: off
IN_RULES = [
    ("harm: 2d6", "harm: 3d4", ["### Rules", "- *Harm*: **2d6 → 3d4**", "- *Harm › Range*: **2–12 → 3–12**", "- *Harm › Mean*: **7 → 7.5**"]),
    (">= 12", ">= 11", ["### Rules", "- *Hit*: (n) d20 + n >= **12 → 11**"]),
    ("{grit: 4}", "{grit: 3}", ["### Rules", "- *Variant: Hard › Grit*: **4 → 3**"]),
    ("twice:", "double:", ["### Rules", "- *Double › Name*: **Twice → Double**"]),
    ("half speed", "full speed", ["### Soaked", "- You move at **half → full** speed until you are dry."]),
    ("[chilled]", "[frozen]", ["### Cold", "- *Also*: **chilled → frozen**"]),
    ("current pulls", "current *drags*", ["### Wade In", "- The current **pulls → drags**."]),
    ("current pulls", "current *pulls*", ["### Wade In", "- *Text*: When you enter the water, roll. The current **pulls → \\*pulls\\***."]),
    ("1 grit", "2 grit", ["### Wade In", "- *Cost*: **1 → 2** grit"]),
    ("Wade In", "Plunge", ["### Plunge", "- *Name*: **Wade In → Plunge**"]),
    ("Time, Noise", "Time, Blood, Noise", ["### Wade In", "- *Price*: **Added:** Blood"]),
    ("pick: 1", "pick: 2", ["### Wade In", "- *Heading*: Price (pick **1 → 2**)"]),
    ("A crab", "Two crabs", ["### On the shore", "- *4–5*: **A crab → Two crabs**"]),
    ("1-3: Kelp", "1: Foam, 2-3: Kelp", ["### On the shore", "- **Added:** 1 · Foam", "- *Kelp*: d6: **1–3 → 2–3**"]),
    ("crew: 2", "crew: 3", ["### Skiff (Boats)", "- *Crew*: **2 → 3**"]),
    ("hp: 3, damage: d4, abilities: {dart: {text: It darts., uses: 3", "hp: 4, damage: d4, abilities: {dart: {text: It darts., uses: 4", ["### Eel", "- *Hit points*: **3 → 4**", "- *Abilities › Dart › Uses*: **3 → 4**"]),
    ("[Gulls]", "[Seals]", ["### Cove", "- *Beach*: **Gulls → Seals**"]),
    ("terms:", "terms:\n  dry: You are warm.", ["### New", "- **Dry**: You are warm."]),
    ("  soaked: You move at half speed until you are dry.\n", "", ["### Removed", "- Soaked"]),
    ("title: Tide", "title: Tide\nunits: [knots]", ["### The book", "- *Units*: **Added:** knots"]),
]
ON_A_PAGE = [
    ("you\ndrown", "you\nsink", ["- After that, you **drown → sink**."]),
    ("you\ndrown", "you do not drown", ["- After that, you **drown → do not drown**."]),
    ("drown. ", "drown. Nobody can help. ", ["- **Added:** Nobody can help."]),
    ("After that, you\ndrown.", "After that, you lose one grit in each round until you reach air.", ["- Reworded:", "    - Was: After that, you **drown**.", "    - Now: After that, you **lose one grit in each round until you reach air**."]),
    ("20 feet", "30 feet", ["- *Speed*: **20 → 30** feet"]),
    ("5 feet", "9 feet", ["- A current moves you **5 → 9** feet."]),
    ("depth: 3", "depth: 4", ["- *Depth*: **3 → 4**"]),
    ("## Finds", "## Treasure", ["- *Heading*: **Finds → Treasure**"]),
    ("| 50 |", "| 60 |", ["- *Finds › 2 · Pearl*: Worth: **50 → 60**"]),
    ("| 3-4 | Sand | 0 |", "| 3 | Coin | 2 |\n| 4 | Sand | 0 |", ["- *Finds*: **Added:** 3 · Coin · 2", "- *Finds › Sand*: d4: **3-4 → 4**"]),
    ("| Worth |", "| Price |", ["- *Finds › Columns*: d4 · Find · **Worth → Price**"]),
    ("<td>4</td>", "<td>5</td>", ["- *Finds › Net*: Cost: **4 → 5**"]),
    ("Jump.", "Dive deep.", ["- *Finds › 2*: **Jump → Dive deep**."]),
    ("1. Breathe in.\n2. Jump.", "1. Jump.\n2. Breathe in.", ["- *Finds › 1*: **Moved:** Jump."]),
    ("2. Jump.", "2. Jump.\n\n## Sharks\n\nThey bite. Often.", ["- *Sharks*: **Added:** They bite. Often."]),
    ("you\ndrown", "you ~~drown~~", ["- After that, you **drown → &#126;&#126;drown&#126;&#126;**."]),
]
# fmt: on


@pytest.mark.parametrize(("old", "new", "expected"), IN_RULES, ids=range(len(IN_RULES)))
def test_only_what_changed_in_a_rule_file_is_told(tide, old, new, expected):
    edit("docs/tide/rules.yml", old, new)
    assert errata() == ["## Tide", *expected]
    assert "No rule changed" not in diff().stdout


@pytest.mark.parametrize(("old", "new", "expected"), ON_A_PAGE, ids=range(len(ON_A_PAGE)))
def test_only_what_changed_on_a_page_is_told(tide, old, new, expected):
    edit(DIVING, old, new)
    assert errata() == ["## Tide", "### Diving", *expected]


def test_a_table_goes_by_its_bold_caption_and_a_lone_row_needs_no_name(tide):
    tide(DIVING, "# Eel\n\n**Scores**\n\n| Might | Wits |\n|-|-|\n| 8 (-1) | 4 (-3) |\n")
    release("v2"), edit(DIVING, "4 (-3)", "6 (-2)")
    assert errata()[-1] == "- *Scores*: Wits: **4 (-3) → 6 (-2)**"


def test_a_rule_is_followed_into_other_rules_and_into_prose(tide):
    edit("docs/tide/rules.yml", "grit: 6", "grit: 8")
    assert errata()[1:] == [
        "### Rules",
        "- *Grit*: **6 → 8**",
        "- *Twice*: **12 → 16**",
        "### Diving",
        "- You can hold your breath for **6 → 8** rounds.",
    ]
    assert errata("--set", "grit=10")[-1] == "- You can hold your breath for **8 → 10** rounds."


def test_entries_of_sheets_and_lists(tide):
    tide(
        "docs/tide/beasts.csv",
        "Name;HP;AC;Move\nSeal;9;11;Swims\nTern;1;12;Flies\nCrab;4;15 (hide);Slow\n",
    )
    edit("docs/tide/gear.yml", "one fish", "two fish"), edit("docs/tide/sky.csv", "Rain", "Hail")
    assert errata()[1:] == [
        "### Sky",
        "- *2*: **Rain → Hail**",
        "### Tern (Beasts)",
        "- *Name*: **Gull → Tern**",
        "### Crab (Beasts)",
        "- *AC*: 15 **(shell) → (hide)**",
        "### Net (Gear)",
        "- It holds **one → two** fish.",
        "### New",
        "- **Seal (Beasts)**: HP: 9; AC: 11; Move: Swims",
    ]
    assert "AC: 15 [(shell) → (hide)]" in diff().stdout


def test_a_page_that_a_rule_file_reads_is_told_once(tide):
    tide(
        "docs/tide/more.rules.yml",
        "collections: {fish: fish}\nrandom_tables: {finds: {from: diving.md#Finds}}",
    )
    tide("docs/tide/fish/cod.md", "# Cod\n\n**HP** 2\n"), release("v2")
    edit("docs/tide/fish/cod.md", "2", "3"), edit(DIVING, "Shell", "Bone")
    assert errata()[1:] == [
        "### Diving",
        "- *Finds › 1*: Find: **Shell → Bone**",
        "### Cod (Fish)",
        "- *HP*: **2 → 3**",
    ]


def test_a_table_that_a_page_makes_is_told_unless_it_repeats_one(project):
    project("docs/pool/play.md", '# Play\n\n{{ show("chart(odds)") }}\n\n{{ show("d sides") }}\n')
    release("v1")
    headings = [line for line in errata("--set", "sides=8") if line.startswith("###")]
    assert headings == ["### Rules", "### Odds", "### d sides (Play)"]


def test_pages_added_removed_and_renamed(tide):
    tide("docs/tide/old.md", "# Rafts\n\nThey float.\n"), release("v2")
    git("rm", "docs/tide/old.md"), git("mv", DIVING, "docs/tide/swimming.md")
    edit("docs/tide/swimming.md", "# Diving", "# Swimming")
    tide("docs/tide/sea-life/eel.md", "## Eel\n\nIt bites.\n")
    assert errata()[1:] == [
        "### Swimming",
        "- *Name*: **Diving → Swimming**",
        "### New",
        "- **Eel (Sea life)**: It bites.",
        "### Removed",
        "- Rafts",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("you\ndrown", "you drown"),
        ("rounds. After", "rounds.\n\nAfter"),
        ("drown", "*drown*"),
        ("tides.md", "moon.md"),
        ("layout: page", "layout: wide"),
        ('{{ show("grit") }}', "6"),
        ("|---|---|---|", "|:--|:-:|--:|"),
        ("2. Jump.", "2. Jump. <!-- or fall? -->"),
    ],
)
def test_a_change_to_no_word_is_named_but_not_quoted(tide, old, new):
    edit(DIVING, old, new)
    _, heading, _, page = errata()
    assert (heading, page) == ("### Other changes", "- Diving")


def test_pictures_and_pages_outside_the_books_are_named(tide):
    tide("docs/tide/map.png", b"\x89PNG two"), edit("docs/index.md", "Welcome", "Hello")
    found = [(e["book"], e["status"], e["title"], e["edits"]) for e in data()["errata"]]
    assert found == [("tide", "retouched", "map.png", []), ("", "retouched", "Home", [])]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_saving_a_page_on_windows_changes_nothing(tide, encoding):
    tide(DIVING, PAGE.replace("\n", "\r\n").encode(encoding))
    assert errata() == ["No rule changed."]


def test_what_is_not_published_or_not_kept_in_git_is_not_told(tide):
    tide("docs/tide/secret.md", "# The twist\n"), tide("docs/tide/made.md", "# Generated\n")
    tide(".gitignore", "made.md\n")
    assert errata() == ["No rule changed."]


def test_markdown_with_no_rule_file_is_a_rulebook(write):
    write("play.md", "# Play\n\nRoll {% raw %} one die.\n"), release("v1")
    edit("play.md", "one", "a")
    assert errata() == ["## Play", "- Roll &#123;% raw %} **one → a** die."]


def test_a_book_may_have_its_own_words(tide):
    edit("docs/tide/rules.yml", "title: Tide", "title: Tide\nwords: {Added: Neu}"), release("v2")
    edit(DIVING, "drown. ", "drown. Schade. ")
    assert errata()[-1] == "- **Neu:** Schade."


def test_text_shows_where_a_long_definition_differs(tide):
    edit("docs/tide/rules.yml", "Noise", "Blood"), edit(DIVING, "20 feet", "30 feet")
    text = diff().stdout
    assert "tide: wade: … options: [Time, Noise]}]} → … options: [Time, Blood]}]}" in text
    assert "Text changed in tide\n  Diving (tide/diving.md)\n    Speed: [20 → 30] feet" in text


def test_the_json_of_an_edit(tide):
    edit(DIVING, "20 feet", "30 feet")
    [erratum] = data()["errata"]
    assert (erratum["subject"], erratum["file"]) == ("page", "tide/diving.md")
    assert erratum["edits"] == [
        {"kind": "changed", "place": ["Speed"], "old": "20 feet", "new": "30 feet"}
    ]


def test_an_unpublished_page_is_told_if_another_includes_it(tide):
    tide("docs/tide/secret.md", "Sharks bite.\n"), tide(DIVING, '--8<-- "tide/secret.md"\n')
    release("v2"), edit("docs/tide/secret.md", "bite", "flee")
    assert errata()[1:] == ["### Secret", "- Sharks **bite → flee**."]


@pytest.mark.parametrize("odd", ["<div><![x[", "<div><![if a]>", "<table><tr><td>", "</ul></tr></table></h2>", "<ol start=x><li>", "<!--", "```"])  # fmt: skip
def test_broken_markup_hides_no_change(tide, odd):
    tide(DIVING, f"# Diving\n\n{odd}\n\nSharks bite.\n"), release("v2")
    edit(DIVING, "bite", "flee")
    assert "Diving" in " ".join(errata())


def test_how_a_book_looks_is_no_erratum(tide):
    edit("docs/tide/rules.yml", "title: Tide", "title: Tide\naccent: teal\npdf: {paper: a4}")
    assert errata() == ["No rule changed."]


def test_a_page_that_only_moved_is_named(tide):
    git("mv", DIVING, "docs/tide/swimming.md")
    assert errata()[1::2] == ["### Other changes", "- Diving"]


def test_a_page_follows_another_books_rule_and_its_own_templates(tide):
    tide("docs/sky/rules.yml", "title: Sky"), tide("templates/note.md", "Fly low.")
    tide("docs/sky/wings.md", 'Hold {{ show("tide.grit") }} breaths. {% include "note.md" %}')
    release("v2"), edit("docs/tide/rules.yml", "grit: 6", "grit: 7")
    assert errata()[:3] == ["## Sky", "### Wings", "- Hold **6 → 7** breaths."]
    release("v3"), edit("templates/note.md", "low", "high"), release("v4")
    assert errata("v3..v4") == ["## Sky", "### Wings", "- Fly **low → high**."]


@pytest.mark.parametrize("top", ["| STR | 10 | DEX | – |\n|-|-|-|-|", "| | | | |\n|-|-|-|-|"])
def test_a_grid_of_stats_is_told_by_each_stats_own_name(tide, top):
    tide(DIVING, f"# Diving\n\n{top}\n| HP | 23 | Guard | 12 |\n| Size | big | | |\n")
    release("v2")
    edit(DIVING, "23", "25"), edit(DIVING, "12", "13"), edit(DIVING, "big", "huge")
    assert errata()[2:] == [
        "- *HP*: **23 → 25**",
        "- *Guard*: **12 → 13**",
        "- *Size*: **big → huge**",
    ]


def test_a_calculator_is_one_small_table_unless_it_is_asked_for_in_full(tide):
    rules = "docs/tide/dive.rules.yml"
    tide(rules, """
        rules: {reach: 7, deep: 20}
        calculators:
          dive:
            inputs: {n: 1..20, m: 1..9}
            results: {Reach: "if n == 20 then deep else reach * n * m"}
        """)  # fmt: skip
    release("v2"), edit(rules, "reach: 7", "reach: 8")
    assert errata()[-4] == "### Dive"
    assert "Reach" in errata()[-1]
    assert "dive (171 moved, of which these moved most)" in diff().stdout
    assert len(diff().stdout.splitlines()) < 15
    release("v3"), edit(rules, "deep: 20", "deep: 21")
    assert errata()[-3::2] == ["### Other changes", "- Dive"]
    edit(rules, "inputs:", "in_full: true\n    inputs:"), release("v4")
    edit(rules, "reach: 8", "reach: 9")
    assert len(errata()) > 19 * 9
