"""Search puts the place that defines a thing before its mentions, and quotes the definition."""

import pytest

from tests.browser.searching import search
from tests.browser.small_site import built_site

pytestmark = pytest.mark.slow

NAV = "nav: [index.md, fen/rules.md, fen/gear.md, fen/actions.md, fen/beasts.md, fen/loads.md]"
NAMES = "a pike, reach, a light crossbow, grit, cover, wits, a rope, speed, a lamp, DR, 7-9 and 10+"
FILES = {
    "index.md": f"# Home\n\nMind {NAMES}. We said {NAMES}. Once more: mind {NAMES}.",
    "fen/rules.yml": "rules: {one: 1}",
    "fen/rules.md": """\
        # Rules

        ## Rolling

        Roll two dice, and see what the table thinks of the total that they show.

        - On a 10+, you do it.
        - On a 7–9, you do it at a price.

        ## Fighting

        ***Reach.*** You strike first against any foe who closes with you.

        Grit: what you spend to shrug off a wound.

        A wall or a tree gives you **cover**, so that arrows miss.

        **Damage Reduction (DR).** Take this off each blow.

        - Wits decide who notices the ambush first.

        ## Morale

        Foes flee when their leader falls, or when half of them are down, unless they are
        cornered, or mindless, or more afraid of whoever sent them. Morale never affects a hero.

        ## Moving

        **Speed.** How far you go in a round.
        """,
    "fen/gear.md": """\
        # Gear

        ## Weapons

        | Weapon | Cost | Harm |
        |---|---|---|
        | Pike | 5 | d10 |
        | Crossbow, light | 25 | d8 |

        ## Tools

        | Tool | Cost |
        |---|---|
        | Lamp | 2 |
        | Rope (50 feet) | 1 |

        ## Pike drill

        Drill daily.
        """,
    "fen/actions.md": "# Actions\n\n"
    + "".join(f"## {name}\n\n- **10+** Yes.\n- **7–9** Nearly.\n\n" for name in "ABCD"),
    "fen/beasts.md": "# Beasts\n\n"
    + "".join(f"## {name}\n\n**Speed** 30\n\n**Light Crossbow.** It shoots.\n\n" for name in "EFG"),
    "fen/loads.md": """\
        # Loads

        Round a load up.

        | Might | Lifts | Once lifted |
        |---|---|---|
        | 3 | 100 lb | 400 lb |
        | 7 | 1,600 lb | 3.2 tons |
        | 8 | 1.6 tons | 6.4 tons |
        | 9 | 3.2 tons | 12.8 tons |
        """,
}
DEFINITIONS = {
    "7-9": ("rules.html#rolling", "On a 7–9, you do it at a price."),
    "10+": ("rules.html#rolling", "On a 10+, you do it."),
    "reach": ("rules.html#fighting", "Reach. You strike first"),
    "what is grit?": ("rules.html#fighting", "Grit: what you spend"),
    "cover": ("rules.html#fighting", "A wall or a tree gives you cover, so"),
    "DR": ("rules.html#fighting", "Damage Reduction (DR). Take"),
    "wits": ("rules.html#fighting", "Wits decide"),
    "morale": ("rules.html#morale", "Foes flee"),
    "speed": ("rules.html#moving", "Speed. How far"),
    "pikes": ("gear.html#weapons", "Weapon: Pike · Cost: 5"),
    "light crossbow": ("gear.html#weapons", "Weapon: Crossbow, light"),
    "lamp": ("gear.html#tools", "Tool: Lamp"),
    "rope": ("gear.html#tools", "Tool: Rope"),
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    site = built_site(tmp_path_factory.mktemp("definitions"), FILES, NAV)
    return (site / "index.html").as_uri()


def test_the_definition_comes_first(visit, home):
    page, found = visit(home), {}
    for query, (_, opening) in DEFINITIONS.items():
        first = search(page, query)[0]
        found[query] = (first.place.removeprefix("fen/"), first.snippet[: len(opening)])
    assert found == DEFINITIONS


def test_a_row_is_quoted_only_for_the_amount_that_it_has(visit, home):
    page = visit(home)
    for query in ("3 tons", "3.2 tons"):
        assert "Might: 9 · Lifts: 3.2 tons" in search(page, query)[0].snippet
    for query in ("5 tons", "8 lb"):
        assert "Lifts:" not in search(page, query)[0].snippet
