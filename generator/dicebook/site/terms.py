"""Linking the first use of each term in a section to its glossary entry."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote

from dicebook.exhibits.glossary import Term
from dicebook.render import prose
from dicebook.render.escaping import slug

# Headings, admonition titles, links, tags, attribute lists and addresses are left as they are.
_SKIPPED = r"^(?P<heading>#+ .*)|^\s*(?:!!!|\?\?\?|===|\[[^\]]*\]:).*|!?\[[^\]]*\](?:\([^)]*\))?|<[^>]*>|\{[^}]*\}|\w+://\S+"
_UNSAFE = re.compile(r"""[\\"'<>&`*_{}\[\]()|]""")


def linked(text: str, page: str, entries: Mapping[Term, str]) -> str:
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
    seen: set[Term] = set()

    def link(match: re.Match[str]) -> str:
        if match["heading"]:
            seen.clear()
        term = by_spelling.get(match["term"])
        if term is None or term in seen:
            return match[0]
        seen.add(term)
        address = quote(posixpath.relpath(entries[term], posixpath.dirname(page) or "."))
        meaning = _UNSAFE.sub(lambda m: f"&#{ord(m[0])};", " ".join(prose.plain(term.text).split()))
        return f'[{match[0]}]({address}#term-{slug(term.title)} "{meaning}"){{ .db-term }}'

    return pattern.sub(link, text)
