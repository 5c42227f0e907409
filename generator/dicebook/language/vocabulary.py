"""The plain words for signs, dice, modifiers and built-in functions."""

from __future__ import annotations

NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
SIGNS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "//": "divided, rounding down, by",
    "^": "to the power of",
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
FACES = {
    "=": "{}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
}
DICE = {
    "df": "Fudge dice (−1, 0 or +1)",
    "d%": "d100",
    "d66": "d66 (a d6 for each digit)",
    "d666": "d666 (a d6 for each digit)",
}
STEPS = {
    "ro": "reroll {faces} once",
    "rr": "reroll {faces} until it no longer shows",
    "!": "roll another die for each {faces}",
    "xo": "roll one more die, once, for each {faces}",
    "!!": "on {faces} roll again and add to that die",
    "!p": "on {faces} roll again and add one less to that die",
    "depth": "at most {number} times a die",
    "min": "count each die as at least {number}",
    "max": "count each die as at most {number}",
    "kh": "keep the highest{some}",
    "kl": "keep the lowest{some}",
    "dh": "drop the highest{some}",
    "dl": "drop the lowest{some}",
    "cs": "count the dice that show {faces}",
    "df": "subtract one for each that shows {faces}",
}

# By name and number of arguments.
CALLS = {
    ("max", 1): "the highest of {}",
    ("min", 1): "the lowest of {}",
    ("max", 2): "the higher of {} and {}",
    ("min", 2): "the lower of {} and {}",
    ("sum", 1): "the total of {}",
    ("floor", 1): "{}, rounded down",
    ("ceil", 1): "{}, rounded up",
    ("round", 1): "{}, rounded",
    ("round", 2): "{}, rounded to {} decimals",
    ("abs", 1): "{}, without its sign",
    ("mod", 2): "what is left over when {} is divided by {}",
    ("sqrt", 1): "the square root of {}",
    ("sort", 1): "{}, lowest first",
    ("highest", 1): "the highest {die} of {}",
    ("lowest", 1): "the lowest {die} of {}",
    ("highest", 2): "the highest {1} {dice} of {0}",
    ("lowest", 2): "the lowest {1} {dice} of {0}",
    ("middle", 1): "the middle {die} of {}",
    ("rank", 2): "{die} number {1} of {0}, counted from the highest",
    ("count", 1): "how many there are in {}",
    ("count", 2): "how many of {} show {}",
    ("largest_set", 1): "how many of {} show the commonest face",
    ("pairs_won", 2): "how many dice of {} beat their partners in {}, paired from the top",
    ("pool", 2): "{} rolls of {}",
    ("reroll", 2): "{}, with each {die} that shows {} rolled again",
    ("sets", 1): "the sets of matching {dice} in {}, largest first",
    ("runs", 1): "the runs of consecutive faces in {}, longest first",
    ("pairs", 2): "{} and {}, paired from the top",
    ("without", 2): "{}, less one equal {die} for each of {}",
    ("showing", 2): "the {dice} of {} that show {}",
    ("deck", 1): "a deck of {}",
    ("draw", 2): "draw {} from {}, without putting back",
    ("deal", 2): "from one shuffle of {}, hands of {}",
    ("rolled", 1): "{}, each rolled once",
    ("simulate", 1): "by simulation, {}",
}

# The first item of a function's list.
FIRSTS = {"sets": "the largest set of matches in {}", "runs": "the longest run in {}"}

# By the call's name and the option's.
OPTIONS = {
    ("max", "default"): "or {} if there are none",
    ("min", "default"): "or {} if there are none",
    ("round", "rounding"): "{}",
    ("deck", "copies"): "{} of each",
    ("deck", "weights"): "with the weights {}",
    ("simulate", "rolls"): "over {} rolls",
    ("simulate", "seed"): "from the seed {}",
}

# The positions of the arguments whose single dice are looked at, and which are not added up.
POOL_ARGUMENTS = {
    **dict.fromkeys(("highest", "lowest", "middle", "rank", "count", "largest_set"), (0,)),
    **dict.fromkeys(("reroll", "sets", "runs", "showing", "sort"), (0,)),
    **dict.fromkeys(("pairs", "pairs_won", "without"), (0, 1)),
}
