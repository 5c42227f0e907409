"""A blogger's two commands, and the small game that their posts are about."""

import re

from tests.support import dicebook_command

RULES = """\
rules: {sides: 6, top: 2}
tables:
  odds:
    rows: {heading: Dice, for: {dice: 1..top}, label: "{dice}d"}
    columns:
      - {label: Hit, cell: chance(highest(dice d sides) >= 5)}
"""
ODDS = "| Dice | Hit |\n|---|---|\n| 1d | 33.33% |\n| 2d | 55.56% |\n"

_OPENER, _CLOSER = r"<!-- dicebook: .*? -->", r"<!-- /dicebook \w+ -->"


def adopt(*arguments, status=0):
    return dicebook_command("adopt", ".", *arguments, status=status).stdout


def sync(*arguments, status=0):
    return dicebook_command("sync", ".", *arguments, status=status)


def unmarked(text):
    """A post without the markers that adopt gave it, and the blank lines beside them."""
    margin, end = "[ >]*", r"\r?\n"
    blank = f"{end}{margin}{end}"
    return re.sub(
        f"{margin}{_OPENER}{blank}|{blank}{margin}{_CLOSER}|{_OPENER}|{_CLOSER}", "", text
    )


def random_table(roll, rows):
    listed = ", ".join(f'{key}: "{result}"' for key, result in rows.items())
    return f"random_tables:\n  road: {{roll: {roll}, rows: {{{listed}}}}}\n"


def pipes(*rows):
    """A pipe table from rows whose cells are parted by commas."""
    head, *body = (f"| {' | '.join(row.split(','))} |\n" for row in rows)
    return "".join([head, "|---" * len(rows[0].split(",")) + "|\n", *body])
