"""The shapes and functions that are played with real dice. Importing them registers them."""

from dicebook.rolling.meanings import (  # noqa: F401
    branches,
    decks,
    figures,
    groups,
    names,
    notation,
    numbers,
    pools,
)
