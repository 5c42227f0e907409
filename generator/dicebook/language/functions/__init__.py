"""The built-in functions on numbers and dice. Importing a module here registers its functions."""

from dicebook.language.functions import (
    decks,
    lookup,
    matching,
    numbers,
    picking,
    pools,
    records,
    rerolls,
    simulation,
    statistics,
)
from dicebook.language.registry import BUILTINS

__all__ = [
    "BUILTINS",
    "decks",
    "lookup",
    "matching",
    "numbers",
    "picking",
    "pools",
    "records",
    "rerolls",
    "simulation",
    "statistics",
]
