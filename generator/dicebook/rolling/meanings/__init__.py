"""The shapes and functions that are played with real dice. Importing them registers them."""

from dicebook.rolling.meanings import branches, decks, groups, names, notation, numbers, pools  # noqa: F401
