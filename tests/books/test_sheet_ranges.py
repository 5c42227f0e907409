from fractions import Fraction

import pytest

from dicebook import evaluate


@pytest.mark.parametrize(
    "sheet",
    [
        'Roll,Result\n"1, 3",Rats\n2,Bats\n"4,5",Cats\n6,Gnats\n',
        "Result;Number\nRats;1,3\nBats;2\nCats;4,5\nGnats;6\n",
    ],
)
def test_a_row_of_a_sheet_may_list_its_numbers(book, write, sheet):
    write("game/t.csv", sheet)
    books = book("random_tables: {t: {roll: d6, csv: t.csv}}")
    assert evaluate('[chance(t == "Rats"), chance(t == "Cats")]', books) == [Fraction(1, 3)] * 2
