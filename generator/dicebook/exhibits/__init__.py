"""Tables, cards, charts, maps and fights: from frozen definitions to values, and on to blocks.

Each kind has one module. `sections` lists those that a rule file can define, and the modules
imported here offer built-in functions.
"""

from dicebook.exhibits import chart, comparison, fight_roll, listing, table_functions, term, tuning
from dicebook.language import functions

__all__ = [
    "chart",
    "comparison",
    "fight_roll",
    "functions",
    "listing",
    "table_functions",
    "term",
    "tuning",
]
