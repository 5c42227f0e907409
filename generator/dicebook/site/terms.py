"""Linking the first use of each term in a section to its glossary entry."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from dicebook.exhibits.glossary import Glossary, Term
from dicebook.language.values import Value
from dicebook.render import prose
from dicebook.render.escaping import slug
from dicebook.site import links

# Headings, admonition titles, links, tags, attribute lists and addresses are left as they are.
_SKIPPED = r"^(?P<heading>#+ .*)|^\s*(?:!!!|\?\?\?|===|\[[^\]]*\]:).*|!?\[[^\]]*\](?:\([^)]*\))?|<[^>]*>|\{[^}]*\}|\w+://\S+"
_UNSAFE = re.compile(r"""[\\"'<>&`*_{}\[\]()|]""")


class Entry(NamedTuple):
    """A term as a link needs it."""

    title: str
    also: tuple[str, ...]
    meaning: str


def entries_in(value: Value) -> list[Entry]:
    terms = value.terms if isinstance(value, Glossary) else [value] * isinstance(value, Term)
    return [
        Entry(str(term.title), tuple(map(str, term.also)), " ".join(prose.plain(term.text).split()))
        for term in terms
        if isinstance(term, Term)
    ]


def linked(text: str, page: str, entries: Mapping[Entry, str]) -> str:
    """`entries` gives the page that each term's entry is on."""
    by_spelling = {
        spelling: term
        for term, home in entries.items()
        if home != page
        for name in (term.title, *term.also)
        for spelling in (name, name[:1].upper() + name[1:])
        if name
    }
    if not by_spelling:
        return text
    spellings = "|".join(map(re.escape, sorted(by_spelling, key=len, reverse=True)))
    pattern = re.compile(rf"{_SKIPPED}|(?<![\w-])(?P<term>{spellings})s?(?![\w-])", re.MULTILINE)
    seen: set[Entry] = set()

    def link(match: re.Match[str]) -> str:
        if match["heading"]:
            seen.clear()
        term = by_spelling.get(match["term"])
        if term is None or term in seen:
            return match[0]
        seen.add(term)
        address = links.address(entries[term], page)
        meaning = _UNSAFE.sub(lambda m: f"&#{ord(m[0])};", term.meaning)
        return f'[{match[0]}]({address}#term-{slug(term.title)} "{meaning}"){{ .db-term }}'

    return pattern.sub(link, text)
