"""Our own forms, put as one might guess them from mathematics or from Python."""

from __future__ import annotations

import re

from dicebook.language.dialects.dice_tools import UNKNOWN
from dicebook.language.dialects.phrases import Phrase, faces_passing

_WORDS = r"[^\W\d]\w*(?: ?, ?[^\W\d]\w*)+"


def _conditioned(question: str, roll: str, condition: str) -> str:
    """`2d6 >= 7 given 2d6 > 3` is about one roll."""
    mention = re.compile(rf"\b{re.escape(roll)}(?![\w!])")
    question, condition = (mention.sub("{fresh}", part) for part in (question, condition))
    return f"let {{fresh}} = {roll} given {condition} in {question}"


def _unpacked(body: str, first: str, second: str, rest: str) -> str:
    def by_position(text: str) -> str:
        positions = {first: "pair[1]", second: "pair[2]"}
        return re.sub(r"(?<![\w.])\w+", lambda word: positions.get(word[0], word[0]), text)

    values, keyword, condition = rest.partition(" if ")
    return f"[{by_position(body)} for pair in {values}{keyword}{by_position(condition)}]"


def _quoted(opening: str, words: str) -> str:
    return opening + ", ".join(f'"{word.strip()}"' for word in words.split(","))


PHRASES = (
    Phrase(
        r"(?P<bindings>\blet \w+ ?=[^;]*?) in <body:some> given <condition:rest>",
        "{bindings} given {condition} in {body}",
    ),
    Phrase(
        r"(?<![^(])(?P<question><roll:dice>[^(),]*?) given (?P<condition>(?P=roll)\b[^(),]*)",
        _conditioned,
    ),
    Phrase(r"(?P<bindings>\blet \w+ ?= ?<value:sum>) (?:where|if|when) ", "{bindings} given "),
    Phrase(r"(?P<clause>\bfor \w+ in \S.*?) (?:where|when) ", "{clause} if "),
    Phrase(
        r"\[<body:some> for [(\[]?(?P<first>\w+), ?(?P<second>\w+)[)\]]? in <rest:rest>\]",
        _unpacked,
    ),
    Phrase(r"\bdraw (?P<number>\d+)(?: cards?)? from <cards:atom>", "draw({number}, {cards})"),
    Phrase(
        r"(?P<call>\b(?:showing|reroll)\(<pool:atom>), ?<sign:sign> ?(?P<face>\d+)\)",
        lambda call, pool, sign, face: f"{call}, {faces_passing(sign, face)})",
    ),
    Phrase(
        rf"(?P<opening>\b\d*d\{{|\bdeck\(\[)(?P<words>{_WORDS})",
        _quoted,
        "a label goes in quotes",
        symptom=UNKNOWN,
        may_be_ours=True,
    ),
)
