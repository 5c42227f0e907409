from fractions import Fraction

import pytest

from dicebook import evaluate, show
from tests.support import POOL_RULES, problem_in


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("1 + 2 * 3", "7"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-1", "0.5"),
        ("7 // 2 + -7 // 2", "-1"),
        ("0.1 + 0.2 == 0.3", "1"),
        ("(3 > 2) + (2 > 3) + 1", "2"),
        ("not 1 == 2 and 0 or 1", "1"),
        ("0 and 1 / 0", "0"),
        ("5 − 2 × 2", "1"),
        ("most(2d6^2)", "144"),
        ("most(-d6)", "-1"),
        ("most(2D6KH1)", "6"),
        ("let n = 2, s = 4 in most(n d s + (n)d(s)kh1 + n d6)", "24"),
        ("[4, 6, 10][3]", "10"),
        ("[n * n for n in 1..4 if n != 2]", "1, 9, 16"),
        ("{cost: 3}.cost", "3"),
        ("sum(1..4) + max([1, 5]) + min(3, 2) + abs(-1)", "18"),
        ("[round(2.5), round(3.5), round(7 / 3, 1), floor(-0.5), ceil(0.5)]", "2, 4, 2.3, -1, 1"),
        ('lookup({..6: "miss", 7..9: "part", 10..: "hit"}, 9)', "part"),
        ('"{1 + 1} {{braces}} \\"q\\""', '2 {braces} "q"'),
        ("“curly” == 'curly'", "1"),
        (
            "[median(3d6), mode(2d6), least(2d6), percentile(d20, 90%), percentile(d20, 90)]",
            "10, 7, 2, 18, 18",
        ),
        ("sd(d6)", "1.7078"),
        ("1 - chance(d6 == 6)", "83.33%"),
        ("chance(d6 == 6) - chance(d6 >= 5)", "-16.67%"),
        ("chance(d6 == 6) * 12", "2"),
        ("10% * 800", "80"),
        ("chance(24d6cs>=5 >= 1)", "99.99%"),
        ("chance(30d6cs>=5 >= 1)", ">99.99%"),
        ("chance(10d6 == 60)", "<0.01%"),
        ("[chance(d6 > 0), chance(d6 > 6)]", "100.00%, 0.00%"),
        ("chance(2d6>=7)", "58.33%"),
        ("chance(d20>=15)", "30.00%"),
        ("chance(2d20kh1>=20)", "9.75%"),
        ("chance(d6 != 5)", "83.33%"),
        ("text(2d6 + 1)", "2d6+1"),
        ("let größe = 2, पासा = 3 in größe * पासा", "6"),
    ],
)
def test_value(expression, text):
    assert show(expression) == text


def test_every_mention_is_a_new_roll_until_let():
    assert len(evaluate("d6 - d6")) == 11
    assert evaluate("let r = d6 in r - r") == {0: 1}


def test_statistics_hold_a_bound_roll_as_given():
    assert evaluate("let r = d2 in chance(d4 > r)") == dict.fromkeys(
        [Fraction(1, 2), Fraction(3, 4)], Fraction(1, 2)
    )


def test_labels_keep_their_authors_order():
    roll = 'let r = d6 in if r == 6 then "zenith" else if r == 1 then "abyss" else "middle"'
    assert list(evaluate(roll)) == ["zenith", "abyss", "middle"]
    assert list(evaluate('d{"tails", "heads"}')) == ["tails", "heads"]


def test_a_rule_is_a_new_roll_and_an_argument_is_rolled_once(book):
    books = book("rules: {hit: d6, 'twice(r)': r + r, 'ends(p)': lowest(p) + highest(p)}")
    assert len(evaluate("hit + hit", books)) == 11
    assert list(evaluate("twice(hit)", books)) == [2, 4, 6, 8, 10, 12]
    assert evaluate("ends(3d6)", books)[7] == Fraction(54, 216)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("sides with sides = 8", 8),
        ("sides + normal with big_dice, normal = 1", 9),
        ("sides with big_dice, sides = 10", 10),
        ("sides with sides = 10, big_dice", 8),
        ("(sides with sides = 4) with sides = 10", 4),
        ("sides with sides = sides + 1", 7),
        ("mean(d sides with big_dice, sides = 3)", 2),
        ("max(sides with big_dice, normal)", 8),
        ("[sides with sides = n for n in 1..2]", [1, 2]),
        ("game.sides with game.sides = 2", 2),
        ("most(game.successes(2, 5))", 2),
    ],
)
def test_with(book, expression, value):
    assert evaluate(expression, book(POOL_RULES)) == value


def test_an_option_ends_a_list_of_changes(book):
    assert show("styled(sides / 3 with sides = 8, decimals = 1)", book(POOL_RULES)) == "2.7"


def test_a_result_is_computed_once_for_the_changes_that_it_reads(book, monkeypatch):
    from dicebook.exhibits.rule import Rule

    books, computed, original = book(POOL_RULES), [], Rule.evaluate
    monkeypatch.setattr(
        Rule,
        "evaluate",
        lambda rule, scope: computed.append(rule.parameters) or original(rule, scope),
    )
    for change in ("", "", " with normal = 4", " with sides = 8", " with sides = 8, normal = 2"):
        evaluate(f"successes(3, 5){change}", books)
    assert computed.count(("dice", "target")) == 2


def test_only_what_is_asked_for_is_computed(book):
    assert evaluate("fine", book("rules: {fine: 1, broken: 1 / 0}")) == 1


def test_a_books_own_rule_comes_before_a_builtin(book):
    books = book("rules: {'rank(n)': n * 2, count: 3, own: rank(count) + count(2d1, 1)}")
    assert evaluate("own", books) == {8: 1}


def test_a_name_in_two_books_needs_its_book(write):
    import dicebook

    write("my-game/rules.yml", "rules: {size: 1, only_here: 5}")
    write("other/rules.yml", "rules: {size: 2, borrowed: my_game.size}")
    books = dicebook.load(".")
    assert evaluate("[my_game.size, other.size, only_here, borrowed]", books) == [1, 2, 5, 1]
    assert "write my_game.size or other.size" in problem_in("size", books)


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ("4d6d1", "roll four d6, drop the lowest, add up the rest"),
        ("2d20kh1+5", "roll two d20, keep the highest, then add 5"),
        ("6d10cs>=6df=1", "count the dice that show 6 or more, subtract one for each that shows 1"),
        ("4dF", "roll four Fudge dice (−1, 0 or +1), add them up"),
        ("2d6ro<=2", "reroll 2 or less once"),
        ("{2d6, 1d12}kh1", "take the totals of"),
    ],
)
def test_a_roll_is_said_back(roll, words):
    assert words in show(roll).splitlines()[0]
