"""The styles and scripts of every page. To add one, put it in templates/assets/ and list it."""

from __future__ import annotations

from collections.abc import Iterable

from rcssmin import cssmin
from rjsmin import jsmin

from dicebook.render.sandbox import Templates


def _published(*names: str) -> tuple[str, ...]:
    return tuple(f"assets/dicebook/{name}" for name in names)


# These two are loaded before an author's own styles, and the rest after them.
THEME, HOUSE_COLOUR = _published("theme.css", "house.css")
STYLES = _published(
    "dicebook.css",
    "controls.css",
    "cards.css",
    "pictures.css",
    "cover.css",
    "roll.css",
    "collection.css",
    "calculator.css",
    "search.css",
    "terms.css",
    "wiki.css",
    "print.css",
)
# Plain scripts, run in this order: a browser refuses modules on a page that is opened from a file.
SCRIPTS = _published(
    "elements.js",
    "preview-source.js",
    "prose-dice.js",
    "address.js",
    "roll-working.js",
    "roll-explaining.js",
    "roll-player.js",
    "roll-view.js",
    "roll-panel.js",
    "roll-address.js",
    "roll-controls.js",
    "typed-numbers.js",
    "converter.js",
    "table-frame.js",
    "table-picking.js",
    "table-rolling.js",
    "table-tools.js",
    "dicebook.js",
    "collection.js",
    "calculator-answers.js",
    "calculator-view.js",
    "calculator-roll.js",
    "calculator.js",
    "switch.js",
    "terms.js",
    "previews.js",
    "print-layouts.js",
    "print.js",
)
# These run before the theme's script.
SHIM, SEARCH = _published("iframe-worker.js", "search.js")
# search.js loads these once a reader starts to search.
_SEARCH_PARTS = _published(
    "search-words.js",
    "search-language.js",
    "search-passages.js",
    "search-index.js",
    "search-definitions.js",
    "search-ranking.js",
    "search-results.js",
)
# An embed has no theme. Its own two are published only with it.
EMBED_ASSETS = _published("embed.css", "embed.js")
EMBED_STYLES = (THEME, HOUSE_COLOUR, *STYLES, EMBED_ASSETS[0])
EMBED_SCRIPTS = (*(name for name in SCRIPTS if "preview" not in name), EMBED_ASSETS[1])
ASSETS = (THEME, HOUSE_COLOUR, *STYLES, *SCRIPTS, SHIM, SEARCH, *_SEARCH_PARTS)


def published_assets(templates: Templates, names: Iterable[str] = ASSETS) -> dict[str, bytes]:
    """Every asset as a reader gets it, by its path in the site."""
    return {name: _content(name.replace("dicebook/", ""), templates) for name in names}


def _content(name: str, templates: Templates) -> bytes:
    data = templates.find(name).read_bytes()
    if templates.has_own(name):
        return data
    # rjsmin misreads a template literal inside another, so a test compares the syntax trees.
    minified: bytes = jsmin(data) if name.endswith(".js") else cssmin(data)
    return minified
