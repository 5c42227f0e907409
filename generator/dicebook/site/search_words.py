"""Hidden words for a host's own search, in which d6 would miss 3d6, and 4x2 miss 4×2."""

from __future__ import annotations

import re

from dicebook.site.pages import with_pieces

_DICE = re.compile(r"(?<![\w#-])(\d*)(d(?:\d+|F))([a-z]?)")
_TIMES = re.compile(r"\b(\d+)[×x](\d+)\b")
_NOT_READ = re.compile(r"<svg.*?</svg>|<[^>]*>", re.DOTALL)
_ADDED = re.compile(r'<p\b[^>]*\bclass="db-search-words"[^>]*>[^<]*</p>')


def of(text: str, pieces: list[str]) -> str:
    read = _NOT_READ.sub(" ", with_pieces(text, pieces))
    rolls = _DICE.findall(read)
    words = {die for count, die, _ in rolls if count}
    words |= {count + die for count, die, modifier in rolls if modifier}
    words |= {f"{a}{sign}{b}" for a, b in _TIMES.findall(read) for sign in "x×"}
    return " ".join(sorted(words))


def added(text: str, words: str) -> str:
    hidden = f'<p hidden class="db-search-words">{words}</p>'
    return f"{text.rstrip()}\n\n{hidden}\n" if words else text


def removed(html: str) -> str:
    """A built page without them. Our own search reads dice, and would only quote them."""
    return _ADDED.sub("", html)
