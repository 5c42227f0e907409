"""Armour, flat or rolled, and one fight for every entry of a collection."""

from fractions import Fraction

import pytest

import dicebook
from dicebook import evaluate, show
from tests.combat.played_out import play
from tests.support import cells, problem_in

RULES = """
collections:
  beasts:
    entries:
      Rat: {hp: 3, armor: 0, damage: d4}
      Crab: {hp: 5, armor: 2, damage: d6}
fighters:
  hero: {hp: 6, armour: 1, damage: d4}
  foe(m): {hp: m.hp, armor: m.armor, damage: m.damage}
fights:
  duel(m): {order: rounds, sides: {hero: [hero], beast: [foe(m)]}}
  horde: {sides: {hero: [hero], beasts: "[foe(m) for m in beasts]"}}
tables:
  odds:
    rows: {for: {m: beasts}}
    columns: [{label: Wins, cell: 'chance(duel(m) == "hero")'}]
"""


def fighter(hp, armour, sides):
    return {
        "hp": hp,
        "armour": [armour],
        "damage": list(range(1, sides + 1)),
        "every": 1,
        "abilities": {},
    }


def test_a_table_of_duels_is_as_they_play_out(book):
    expected = []
    for name, beast in (("Rat", fighter(3, 0, 4)), ("Crab", fighter(5, 2, 6))):
        endings = play([fighter(6, 1, 4)], [beast], True)
        wins = sum(chance for (side, *_), chance in endings.items() if side == 0)
        expected.append([name, f"{float(wins):.2%}"])
    assert cells("odds", book(RULES)) == expected


def test_the_estimate_takes_armour_off_each_blow_and_not_off_the_mean(book):
    asked = "let e = duel(beasts[2]).estimate.hero in [e.effective_per_turn, e.largest_hit]"
    assert evaluate(asked, book(RULES)) == [Fraction(3, 4), 2]


def test_armour_and_defence_are_rolled_anew_for_each_blow(book):
    books = book("""
        fighters:
          axe: {hp: 1, attack: d6, damage: d6}
          mail: {hp: 1, defence: d6, armour: d6, damage: 1}
        fights:
          bout: {order: rounds, sides: {axe: [axe], mail: [mail]}}
        """)
    # The axe has one blow. It reaches in 21 of 36 pairs, and passes the armour in 15 of 36.
    assert show('chance(bout == "axe")', books) == "24.31%"
    asked = "let e = bout.estimate.axe in [e.effective_per_turn, e.largest_hit]"
    assert evaluate(asked, books) == [Fraction(21, 36) * Fraction(35, 36), 5]
    assert "Armour: d6" in show("mail", books)


def test_a_fighter_made_from_an_entry_has_its_name(book):
    assert evaluate("horde.estimate", book(RULES))["columns"] == ["Step", "Hero", "Rat", "Crab"]
    assert "Armor: 2" in show("foe(beasts[2])", book(RULES))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("armour: 1", "armour: -1", "armour is 0 or more"),
        ("armour: 1", "armour: d4 - 2", "armour is 0 or more"),
        ("armour: 1", "armour: d99999", 'past the "opposed rolls" limit'),
        ("armour: 1", "armour: 25%", "write mitigation:"),
        ("armour: 1", "armour: 1, armor: 2", "armour and armor are one stat"),
        ("[foe(m)]}", "[m]}", "under fighters:, write foe"),
        ("hp: 5", "hp: 0", 'error: for "Crab", expected 1 or more'),
        ("hp: m.hp", "hp: n.hp", 'there is no rule called "n"'),
        ("odds:", "odds(m):", "only rules, fighters and fights take arguments"),
    ],
)
def test_mistakes(book, old, new, said):
    with pytest.raises(dicebook.DicebookError, match=said):
        show("odds", book(RULES.replace(old, new)))


def test_armour_that_nothing_passes_on_either_side(book):
    books = book(RULES.replace("armour: 1", "armour: 6").replace("armor: 2", "armor: 4"))
    assert 'for "Crab", this fight can never end' in problem_in("duel(beasts[2])", books)
