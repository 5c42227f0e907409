"""A collection in a CSV file, as people and spreadsheets save it."""

from fractions import Fraction

import pytest

from dicebook import evaluate, show
from tests.support import problem_in

PLAIN = 'Name,Hit Points,Weight,Notes\nWolf,7,40.5,"Fast, and hungry"\nHäg,1200,0.5,\n'
SAVED = {
    "plain": PLAIN,
    "Windows": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "UTF-16 with tabs": "Name\tHit Points\tWeight\tNotes\nWolf\t7\t40.5\tFast, and hungry\nHäg\t1200\t0.5\t\n".encode("utf-16"),
    "semicolons": "Name;Hit Points;Weight;Notes\nWolf;7;40,5;Fast, and hungry\nHäg;1.200;0,5;\n",
    "a declared delimiter": "sep=|\nName|Hit Points|Weight|Notes\nWolf|7|40.5|Fast, and hungry\nHäg|1200|0.5|\n",
    "thousands": PLAIN.replace("1200", '"1,200"'),
    "an exponent": PLAIN.replace("1200", "1.200E+03"),
    "full-width digits": PLAIN.replace("1200", "１２００"),
    "kept as text": PLAIN.replace(",7,", ',"=""7""",').replace("1200", "'1200"),
    "a title": "My beasts,,,\nSaved,3 May,,\n,,,\n" + PLAIN,
    "a comment": "# beasts of the fen\n" + PLAIN,
    "a margin": "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    "row numbers": "".join(f"{n or ''},{line}\n" for n, line in enumerate(PLAIN.splitlines())),
    "headings again": PLAIN.replace("Häg", "\nName,Hit Points,Weight,Notes\nHäg"),
    "a total": PLAIN + "Total,1207,41,\n",
    "a short row": PLAIN.replace("0.5,\n", "0.5"),
    "spaces": PLAIN.replace(",7,", " , 7 , ").replace("Hit Points", " HIT  POINTS "),
    "the name not first": 'Hit Points,Name,Weight,Notes\n7,Wolf,40.5,"Fast, and hungry"\n1200,Häg,0.5,\n',
    "another first heading": PLAIN.replace("Name", "Beast"),
    "no first heading": PLAIN.replace("Name", ""),
}  # fmt: skip


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_entries(collection, checked, content):
    books = collection("{from: c.csv}", {"c.csv": content})
    assert evaluate("[[m.name, m.hit_points, m.weight, m.notes] for m in c]", books) == [
        ["Wolf", 7, Fraction(81, 2), "Fast, and hungry"],
        ["Häg", 1200, Fraction(1, 2), ""],
    ]
    assert "warning" not in checked()


def test_one_column_is_a_list_of_names(collection):
    assert (
        show("[m.name for m in c]", collection("c.csv", {"c.csv": "Name\nAsh\nElm\n"}))
        == "Ash, Elm"
    )


def test_the_author_can_choose_the_name_and_leave_entries_out(collection):
    files = {"c.csv": "Code,Beast\n1,Wolf\n2,Old bear\n3,Old elk\n"}
    books = collection("{from: c.csv, name: Beast, except: old *}", files)
    assert evaluate("[[m.name, m.code] for m in c]", books) == [["Wolf", 1]]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Name,HP\nWolf,7\nHag, the old,12\n", 'c.csv:3:14: error: "12" is in a column with no heading'),
        ("Name,XP,Notes\nWolf,7,\nHag,1,200,\n", 'c.csv:3:5: error: this row has a cell too many, so "1,200"'),
        ("Wolf,7\nHag,12\n", "c.csv:1:1: error: this row is an entry, and no headings are above it"),
        ("Name,HP,hp\nWolf,7,8\n", 'c.csv:1:9: error: "HP" and "hp" would both be the field hp'),
        ("Name,HP\nWolf,7\n,12\n", "c.csv:3:1: error: this entry has no name"),
        ('Name,HP\n"Wolf,7\nHag,12\n', "c.csv:2:1: error: this quote is never closed"),
        ("Name;HP\nWolf;1,200\n", 'c.csv:2:6: error: "1,200" could be read in two ways'),
        ("Name,HP\nWolf,7\nHag,1.200\n", 'c.csv:3:5: error: "1.200" could be read in two ways'),
        ("Name,HP\n", "rules.yml:2:6: error: this collection has no entries"),
        ("", "c.csv: error: this file has no rows"),
    ],
)  # fmt: skip
def test_a_sheet_that_could_be_misread_is_a_problem_at_its_line(collection, content, said):
    books = collection("c.csv", {"c.csv": content}, "rules: {other: 2}")
    assert said in problem_in("c", books)
    assert evaluate("other", books) == 2


def test_a_book_with_decimal_commas_settles_the_doubt(collection):
    books = collection("c.csv", {"c.csv": "Name;HP\nWolf;1,250\n"}, 'style: {decimal_mark: ","}')
    assert evaluate("c[1].hp", books) == Fraction(5, 4)


@pytest.mark.parametrize(
    ("origin", "said"),
    [
        ("beast.csv", 'did you mean "beasts.csv"?'),
        ("../secret.csv", "is outside the folder"),
        ("notes.txt", "name a .csv or .yml file, or a folder"),
    ],
)
def test_only_a_file_of_the_book_is_read(collection, origin, said):
    files = {"beasts.csv": PLAIN, "../secret.csv": PLAIN, "notes.txt": PLAIN}
    assert said in problem_in("c", collection(origin, files))
