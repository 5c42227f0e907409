from fractions import Fraction

import pytest

from dicebook import evaluate
from tests.support import cells, problem_in


def table(roll, *ranges):
    rows = "".join(f"      {typed}: Row {number}\n" for number, typed in enumerate(ranges))
    return f"random_tables:\n  t:\n    roll: {roll}\n    rows:\n{rows}"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (table("d100", "01–92", "93–97", "99–00"), "98 can be rolled, but is missing"),
        (table("d100", "1-70", "71-80", "80-90", "91+"), "80 is listed twice, on lines 6 and 7"),
        (table("d10", *range(1, 18)), "11–17 is unreachable"),
        (table("d10", "1-8", "9-12"), "11–12 is unreachable"),
        (table("d6", "6-1"), "runs backwards"),
        (table("d6", "low"), "is not a range"),
    ],
)
def test_mistake(book, rules, message):
    found = problem_in("t", book(rules))
    assert message in found
    assert found.count("error:") == 1


def test_a_minus_is_not_a_dash(book):
    assert evaluate("t", book(table("8dF", *range(-8, 9))))["rows"][0][2]["exact"] == "1/6561"


def test_ranges_as_people_type_them(book):
    assert cells("t", book(table("d100", "1--4", "05–20", "21-99", "00")))[3] == [
        "100",
        "Row 3",
        "1.00%",
    ]
    assert [row[2] for row in cells("t", book(table("2d6", "6-", "7-9", "10+")))] == [
        "41.67%",
        "41.67%",
        "16.67%",
    ]
    assert [row[2] for row in cells("t", book(table("d66", "11-26", "31-66")))] == [
        "33.33%",
        "66.67%",
    ]
    assert cells("t", book(table("d{0..99}", "00-09", "10-99")))[0][2] == "10.00%"
    assert evaluate("t", book(table("d6!", "1-5", "7+")))["rows"][1][2]["exact"] == "1/6"


def test_weights_share_out_the_roll(book):
    books = book(
        "random_tables: {t: {roll: d20, rows: [{result: A, weight: 3}, B, C]}, u: {rows: [A, B, C]}}"
    )
    assert [row[0] for row in cells("t", books)] == ["1–12", "13–16", "17–20"]
    assert evaluate('chance(t == "A")', books) == Fraction(3, 5)
    assert evaluate("[lookup(u, 2), lookup(t, 17)]", books) == ["B", "C"]
    assert 'did you mean "A"' in problem_in('chance(t == "a")', books)


CSV_RULES = "random_tables: {t: {roll: d6, csv: sheet.csv}}"


@pytest.mark.parametrize(
    "sheet",
    [
        'Roll,Result\n1-4,"Café, shut"\n5-6,Rain\n',
        '1-4,"Café, shut"\n5-6,Rain',
        "Roll;Result\r\n1–4;Café, shut\r\n5–6;Rain\r\n".encode("cp1252"),
        "Roll\tResult\n1-4\tCafé, shut\n5-6\tRain\n".encode("utf-16"),
        '\ufeffMy table,,\n,,\nRoll,Result,\n1-4,"Café, shut",\n,,\n5-6,Rain,\n',
        "sep=;\nResult;d6\nCafé, shut;'1-4\nRain;5+\n",
        'From,To,Result\n1,4,"Café, shut"\n5,6,Rain\n',
        "Weight;Result\n1;Café, shut\n0,5;Rain\n",
    ],
)
def test_a_sheet_as_it_is_saved(book, write, sheet):
    write("game/sheet.csv", sheet)
    assert [row[1:] for row in cells("t", book(CSV_RULES))] == [
        ["Café, shut", "66.67%"],
        ["Rain", "33.33%"],
    ]


def test_a_range_that_became_a_date(book, write):
    write("game/sheet.csv", "Roll,Result\n04-Jan,Sun\n5,Rain\n6,Snow\n")
    message = problem_in("t", book(CSV_RULES))
    assert "sheet.csv:2:" in message
    assert "into a date" in message


def test_a_sheet_outside_the_book_is_not_read(book, write, tmp_path):
    secret = write("secret.csv", "1-6,Secret\n")
    write("game/other.txt", "")
    (tmp_path / "game" / "link.csv").symlink_to(secret)
    for name in ("../secret.csv", secret, "link.csv"):
        assert "is outside the folder" in problem_in(
            "t", book(CSV_RULES.replace("sheet.csv", str(name)))
        )


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Weight,Result\nn/a,Sun\n1,Rain\n", 'sheet.csv:2:1: error: "n/a" is not a weight'),
        ("Weight,Result\n,Sun\n1,Rain\n", "sheet.csv:2:1: error: this row has no weight"),
        ("Weight;Result\n1.200;Sun\n1;Rain\n", "could be read in two ways"),
        ("Roll,Result\n1-3,Sun\n4-6,\n", "sheet.csv:3:1: error: this row has no result"),
        ("Result\nSun\nRain\n", "not a random table"),
    ],
)
def test_a_doubtful_sheet_is_never_misread(book, write, sheet, message):
    write("game/sheet.csv", sheet)
    assert message in problem_in("t", book(CSV_RULES))
