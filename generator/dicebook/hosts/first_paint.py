"""Giving a built page its colours before a browser draws any of it.

A book's colours come last in a page's Markdown, and the theme's script, which finds out that a
reader likes dark pages, comes later still.
"""

from __future__ import annotations

import re

_BOOK_COLOURS = re.compile(r"<style data-db-colours>.*?</style>", re.DOTALL)
_THEME_PALETTES = re.compile(r'<form\b[^>]*\bdata-md-component="palette".*?</form>', re.DOTALL)
# As the theme will do on a first visit. After that, it applies the reader's choice early itself.
_PICK_PALETTE = (
    '<script>if(!__md_get("__palette"))Object.assign(document.body.dataset,'
    '[...document.getElementsByName("__palette")].find('
    '({dataset:{mdColorMedia:m}})=>m?.includes(":")&&matchMedia(m).matches)?.dataset)</script>'
)


def with_early_colours(html: str) -> str:
    if colours := _BOOK_COLOURS.search(html):
        html = html.replace("</head>", f"{colours[0]}</head>", 1)
    return _THEME_PALETTES.sub(lambda form: form[0] + _PICK_PALETTE, html, count=1)
