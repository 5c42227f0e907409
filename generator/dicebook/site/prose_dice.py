"""Dice in a page's prose, such as "2d6 goblins", which roll on a tap.

The author's Markdown is left as it is. The page gets a hidden list of every roll that its text may
hold, and `prose-dice.js` finds them again in the browser, which knows what is a link or code.
"""

from __future__ import annotations

import html
import re

from dicebook.render.rolling import dice_tag

# The browser is given this pattern too, so it keeps to what both languages read alike.
# A capital D with no count is more often a room or a vitamin, unless a real die has those sides.
_DIE = (
    r"(?:(?:[1-9]\d{0,2})?d(?:100\d?|[1-9]\d\d?|[2-9]|00|%|F)|[1-9]\d?D(?:100|[1-9]\d|[2-9]|%|F)"
    r"|D(?:100|10|12|20|66|[468%]))(?:k[hl]\d?)?"
)
_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d{1,6})(?![\w/%]|[-–.,]\d)"
_PATTERN = (
    rf"(?<![\w#@=.%])(?:\d{{1,3}}(?:[+×]|\s[+×]\s))?{_DIE}"
    rf"(?:\s?[×x*]\s?{_NUMBER}|(?:\s?[-+−]\s?{_DIE}(?!\w)|\s?[-+−–]\s?{_NUMBER})*)"
    r"(?![\w%]|\.[a-z\d])"
)
_ROLL = re.compile(_PATTERN, re.ASCII)
# Underscores are emphasis, and what is in a tag is never read.
_MARKUP = re.compile(r"<[a-zA-Z][^<>]*>|_")
_OUR_SPELLING = str.maketrans("Dx×−–", "d**--", ",")
_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2009\u202f", " "))


def rolls_in(text: str) -> list[str]:
    r"""Each roll that some Markdown may show, once and without its spaces.

    >>> rolls_in(r"_2d6_ goblins, **1d4 + 1** days, d8 \* 10 gp, room D5, d20srd.org")
    ['2d6', '1d4+1', 'd8*10']
    """
    seen = html.unescape(_MARKUP.sub("\0", text)).replace("\\", "").translate(_SPACES)
    return list(dict.fromkeys("".join(roll.split()) for roll in _ROLL.findall(seen)))


def hidden_list(text: str) -> str:
    """What goes at the end of a page; nothing if it has no dice."""
    tags = {typed: dice_tag(typed.translate(_OUR_SPELLING)) for typed in rolls_in(text)}
    items = "".join(
        f'<span data-typed="{typed}">{tag}</span></span>' for typed, tag in tags.items() if tag
    )
    attributes = f'class="db-prose-dice" data-pattern="{html.escape(_PATTERN)}"'
    return f"\n\n<p hidden><span {attributes}>{items}</span></p>\n" if items else ""
