"""Dicebook's look in a host's configuration, wherever the author has not chosen their own."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping

from dicebook.books.site_config import Settings, entries
from dicebook.site.assets import HOUSE_COLOUR, THEME

# What Material fills in, and then fetches from Google, if a site names no font.
_STOCK_FONTS = {"text": "Roboto", "code": "Roboto Mono"}


def add_look(config: Settings, theme: object) -> None:
    """`theme` is the whole of that setting, of which `config` may inherit a part."""
    options = theme if isinstance(theme, Mapping) else {"name": theme}
    palette = options.get("palette")
    schemes = palette if isinstance(palette, list) else [palette]
    has_colour = any(isinstance(each, Mapping) and each.get("primary") for each in schemes)
    ours = [THEME] if has_colour else [THEME, HOUSE_COLOUR]
    listed = entries(config.get("extra_css"))
    config["extra_css"] = [name for name in ours if name not in listed] + listed

    if options.get("name") == "material" and options.get("font", _STOCK_FONTS) == _STOCK_FONTS:
        own = config.get("theme")
        if isinstance(own, MutableMapping):
            own["font"] = False
        else:
            config["theme"] = {"name": "material", "font": False}
