"""A rule file names a table that stands on a page."""

import pytest

import dicebook
from tests.posts.blogging import pipes
from tests.support import cells, dicebook_command, problem_in

PAGE = f"""\
# Folk

## Traits (d4)

### Build

{pipes(",,,", "**1**,Lean,**3**,Broad", "**2**,Short,**4**,**Tall**")}
### Voice {{#speech}}

{pipes(",", "1-3,Soft", "4,Loud")}
## Weather

{pipes("2d6,Summer,Winter", "2-6,Sun,Sleet", "7-12,Haze,Snow")}
## Names

Ash, Briar (of the fen, once), Cole.

## Kit

- Rope
    - 10 yards of it
- A lamp
  with oil

## Sacks

**Table: Red sack**

{pipes("d2,Beast", "1,Fox", "2,Hen")}
**Table: Blue sack**

{pipes("d2,Beast", "1,Jay", "2,Eel")}
## Scars

{pipes("Damage,Scar", "1,Nick", "2-3,Gash")}
## Wares

{pipes("Item,Price", "Pot,5", "Pan,7")}"""


@pytest.fixture
def naming(write, book):
    def load(entry, page=PAGE, name="folk.md"):
        write(f"game/{name}", page if isinstance(page, bytes) else page.encode())
        return book(f"random_tables:\n  t: {{{entry}}}\n")

    return load


def odds(books):
    rows = dicebook.evaluate("outcomes(t)", books)["rows"]
    return {result["text"]: chance["exact"] for result, chance, *_ in rows}


EVENLY = {2: "1/2", 3: "1/3", 4: "1/4"}


@pytest.mark.parametrize(
    ("anchor", "results"),
    [
        ("Build", ["Lean", "Short", "Broad", "Tall"]),
        ("traits-d4#build", ["Lean", "Short", "Broad", "Tall"]),
        ("Traits#1", ["Lean", "Short", "Broad", "Tall"]),
        ("Names", ["Ash", "Briar (of the fen, once)", "Cole"]),
        ("Kit", ["Rope", "A lamp with oil"]),
        ("Blue sack", ["Jay", "Eel"]),
        ("Sacks#2", ["Jay", "Eel"]),
        ("Wares", ["Pot", "Pan"]),
    ],
)
def test_an_anchor_finds_a_table_or_a_list(naming, anchor, results):
    books = naming(f'from: "folk.md#{anchor}"')
    assert odds(books) == dict.fromkeys(results, EVENLY[len(results)])


@pytest.mark.parametrize(
    ("entry", "wanted"),
    [
        ("from: folk#speech", {"Soft": "3/4", "Loud": "1/4"}),
        ("from: folk.md#Weather", {"Sun": "5/12", "Haze": "7/12"}),
        ("from: folk.md#Winter", {"Sleet": "5/12", "Snow": "7/12"}),
        ("from: folk.md#Weather, column: winter", {"Sleet": "5/12", "Snow": "7/12"}),
        ("from: folk.md#Weather, column: 2", {"Sleet": "5/12", "Snow": "7/12"}),
        ("from: folk.md#Scars, roll: d3", {"Nick": "1/3", "Gash": "2/3"}),
        ("from: folk.md#Voice, roll: highest(2d4)", {"Soft": "9/16", "Loud": "7/16"}),
    ],
)
def test_its_die_and_its_column(naming, entry, wanted):
    assert odds(naming(entry)) == wanted


@pytest.mark.parametrize(
    "saved",
    [PAGE.replace("\n", "\r\n").encode("utf-8-sig"), PAGE.encode("utf-16")],
    ids=["crlf", "utf-16"],
)
def test_however_the_page_is_saved(naming, saved):
    assert odds(naming("from: folk.md#Kit", saved)) == {"Rope": "1/2", "A lamp with oil": "1/2"}


def test_a_table_in_two_parts_and_a_name_with_a_hash(naming):
    page = pipes("d4,Sky", "1,Sun", "2,Fog") + "\n" + pipes("d4,Sky", "3,Ice", "4,Hail")
    assert len(cells("t", naming('from: "# Skies.md"', page, "# Skies.md"))) == 4


@pytest.mark.parametrize(
    ("typed", "markdown"),
    [
        ("[Inn](inns.md#a) or [here](#top)", "[Inn](far/inns.md#a) or [here](far/folk.md#top)"),
        (
            "[Up](../index.md) [out](https://example.org)",
            "[Up](index.md) [out](https://example.org)",
        ),
        ("[Inn][i][^1]", "[Inn](far/inns.md)"),
        ("<b>Fire</b>&mdash;ice<br>and \\| &ast;x&ast;", "**Fire**—ice and \\| \\*x\\*"),
        ("{gold} <script>", "&#123;gold} &lt;script>"),
    ],
)
def test_a_cell_reads_the_same_from_anywhere(naming, typed, markdown):
    page = f"| d2 | Find |\n|---|---|\n| 1 | {typed} |\n| 2 | Dust |\n\n[i]: inns.md\n"
    naming("from: far/folk.md", page, "far/folk.md")
    assert f"| {markdown} " in dicebook_command("show", "t", "--format", "markdown").stdout


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("from: folks.md", 'there is no page "folks.md"'),
        ("from: ../outside.md", "is outside the folder"),
        ("from: folk.csv", "write csv: folk.csv"),
        ("from: folk.md#Biuld", 'did you mean "Build"?'),
        ("from: folk.md#Sacks", "#Sacks#Red sack (line 41), #Sacks#Blue sack (line 48)"),
        ("from: folk.md#Weather, column: Wintr", 'did you mean "Winter"?'),
    ],
)
def test_a_mistake_is_placed_in_the_rule_file(write, naming, entry, said):
    write("outside.md", PAGE)
    message = problem_in("t", naming(entry))
    assert message.startswith("game/rules.yml:2:")
    assert said in message


@pytest.mark.parametrize(
    ("last", "said"),
    [
        ("4,Fog", "2–3 can be rolled, but is missing"),
        ('2-4,{{ show("d6") }}', "computed by its page"),
    ],
)
def test_a_fault_in_the_table_is_placed_in_the_page(naming, last, said):
    message = problem_in("t", naming("from: folk.md", pipes("d4,Sky", "1,Sun", last)))
    assert message.startswith("game/folk.md:4:")
    assert said in message


def test_an_edit_to_the_page_reaches_the_pages_that_show_it(project):
    project("docs/pool/more.rules.yml", "random_tables: {sky: {from: skies.md}}")
    shown = project("docs/pool/index.md", '{{ show("sky") }}').parents[2] / "site/pool/index.html"
    for sky in ("Sleet", "Thunder"):
        project("docs/pool/skies.md", pipes("d2,Sky", "1,Sun", f"2,{sky}"))
        dicebook_command("build")
        assert sky in shown.read_text()
