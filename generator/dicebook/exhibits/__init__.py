"""Tables, cards, charts, maps and fights: from frozen definitions to values, and on to blocks.

`sections` lists the kinds that a rule file can define.
"""

# Importing each of these registers its built-in functions.
from dicebook.exhibits import (  # noqa: F401
    chart,
    comparison,
    fight_roll,
    glossary,
    listing,
    switch,
    table_functions,
    tuning,
)
from dicebook.exhibits.collections import entries  # noqa: F401
from dicebook.language import functions  # noqa: F401
