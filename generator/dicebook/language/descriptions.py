"""A roll said back in plain words, so that its author can see how it was understood."""

from __future__ import annotations

from dicebook.language import syntax as s
from dicebook.language.notation import KEEPS

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SIGNS = {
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
_FACES = {
    "=": "{}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
}
_DICE = {
    "df": "Fudge dice (−1, 0 or +1)",
    "d%": "d100",
    "d66": "d66 (a d6 for each digit)",
    "d666": "d666 (a d6 for each digit)",
}
_STEPS = {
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
_CALLS = {
    ("max", 2): "the higher of {} and {}",
    ("min", 2): "the lower of {} and {}",
    ("floor", 1): "{}, rounded down",
    ("ceil", 1): "{}, rounded up",
    ("round", 1): "{}, rounded",
    ("abs", 1): "{}, without its sign",
    ("highest", 1): "the highest die of {}",
    ("lowest", 1): "the lowest die of {}",
    ("highest", 2): "the highest {1} dice of {0}",
    ("lowest", 2): "the lowest {1} dice of {0}",
    ("middle", 1): "the middle die of {}",
    ("count", 2): "how many of {} show {}",
    ("largest_set", 1): "how many of {} show the commonest face",
}
_POOL_CALLS = {"highest", "lowest", "middle", "count", "largest_set"}
_LONGEST = 200  # characters; a longer expression is clearer as it was typed


def describe(node: s.Node) -> str:
    """
    >>> from dicebook.language.parser import parse
    >>> describe(parse("4d6d1"))
    'roll four d6, drop the lowest, add up the rest'
    """
    if len(node.typed) > _LONGEST:
        return node.typed
    if isinstance(node, s.Roll | s.Together):
        return ", ".join([*_steps(node), *_last_step(node)])
    if isinstance(node, s.Binary) and node.sign in _SIGNS:
        if node.sign in "+-" and _is_roll_or_sum(node.left):
            verb = "add" if node.sign == "+" else "subtract"
            return f"{describe(node.left)}, then {verb} {_part(node.right)}"
        words = f"{_part(node.left)} {_SIGNS[node.sign]} {_part(node.right)}"
        return f"1 if {words}, else 0" if _SIGNS[node.sign].startswith("is") else words
    if isinstance(node, s.Call) and (shape := (node.function.typed, len(node.arguments))) in _CALLS:
        parts = [_part(argument) for argument in node.arguments]
        if shape[0] in _POOL_CALLS and isinstance(pool := node.arguments[0], s.Roll | s.Together):
            parts[0] = f"({', '.join(_steps(pool))})"
        return _CALLS[shape].format(*parts)
    if isinstance(node, s.RangeOf):
        low, high = (_part(end) if end else "" for end in (node.low, node.high))
        return (
            f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less"
        )
    if isinstance(node, s.Let):
        return f"call {_part(node.value)} “{node.name}”, rolled once; then {describe(node.body)}"
    return node.typed


def _is_roll_or_sum(node: s.Node) -> bool:
    return (
        node.sign in "+-" if isinstance(node, s.Binary) else isinstance(node, s.Roll | s.Together)
    )


def _part(node: s.Node) -> str:
    words = describe(node)
    return f"({words})" if " " in words and not isinstance(node, s.RangeOf) else words


def _count(node: s.Node | None) -> str:
    if node is None:
        return "one"
    if (
        isinstance(node, s.Literal)
        and isinstance(node.value, int)
        and 0 <= node.value < len(_NUMBERS)
    ):
        return _NUMBERS[node.value]
    return _part(node)


def _steps(node: s.Roll | s.Together) -> list[str]:
    if isinstance(node, s.Together) and len(node.items) > 1:
        steps = ["take the totals of " + " and ".join(map(_part, node.items))]
    elif isinstance(node, s.Together):
        steps = [f"roll {node.items[0].typed.replace('+', ' and ')} together"]
    else:
        die = "d" + node.sides.typed
        if isinstance(node.sides, s.ListOf):
            die = f"dice with the faces {node.sides.typed.strip('{}')}"
        elif not isinstance(node.sides, s.Literal):
            die = f"dice with {_part(node.sides)} sides"
        elif not isinstance(node.sides.value, int):
            die = _DICE[die.lower()]
        count = _count(node.count)
        steps = [f"roll {count} {die.replace('dice', 'die') if count == 'one' else die}"]
    for kind, sign, number in node.modifiers:
        faces = _FACES[sign].format(_part(number)) if number else "top face"
        if kind in ("!!", "!p") and not number:
            faces = "the top face"
        some = "" if _count(number) == "one" else f" {_count(number)}"
        steps.append(_STEPS[kind].format(faces=faces, number=number and _part(number), some=some))
    return [" ".join(step.split()) for step in steps]


def _last_step(node: s.Roll | s.Together) -> list[str]:
    kinds = {modifier.kind: modifier.number for modifier in node.modifiers}
    kept_one = any(kind in kinds and _count(kinds[kind]) == "one" for kind in ("kh", "kl"))
    is_single = isinstance(node, s.Roll) and _count(node.count) == "one"
    if "cs" in kinds or kept_one or (is_single and not {"!", "xo"} & set(kinds)):
        return []
    return ["add up the rest" if set(kinds) & set(KEEPS[2:]) else "add them up"]
