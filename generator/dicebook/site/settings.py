"""What rendered pages need from MkDocs' configuration."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, MutableMapping
from pathlib import Path
from typing import TypeAlias

from ruamel.yaml import YAML

from dicebook import files, limits
from dicebook.site.assembly import SCRIPT, SHIM, STYLES

Settings: TypeAlias = MutableMapping[str, object]

_LISTS = {
    "markdown_extensions": ("attr_list", "md_in_html"),
    "extra_css": (STYLES,),
    "extra_javascript": (SCRIPT,),
}
# Words split at any dash, so 7-9 finds 7–9, and before the name in +WIS. The default pipeline
# would trim 10+ to 10, and drop stats called Will or Might as stop words. A stemmer is no help
# either: the theme searches by prefix, so "horde" would miss its own stem.
_SEARCH = {
    "separator": r"""[\s\-–—−,:;!?=\[\]()"`/]+|\.(?!\d)|&[lg]t;|\+(?=\w)""",
    "pipeline": [],
}


def add_needs(config: Settings, search: Settings | None, has_flat_addresses: bool) -> None:
    """Add what the pages need, and change nothing that the author has set.

    `config` is either MkDocs' own during a build, or the YAML of a site that is leaving. `search`
    holds the options of Material's search, if the site uses it.
    """
    for key, needed in _LISTS.items():
        entries = _as_list(config.get(key))
        config[key] = entries + [name for name in needed if name not in map(_name, entries)]
    for option, value in _SEARCH.items():
        if search is not None and search.get(option) is None:
            search[option] = value
    if has_flat_addresses:
        extra = config.get("extra")
        if not isinstance(extra, MutableMapping):
            extra = config["extra"] = {}
        extra["polyfills"] = [*_as_list(extra.get("polyfills")), SHIM]


def standalone(path: Path, is_material: bool, has_flat_addresses: bool) -> bytes:
    """The project's configuration, rewritten to build the rendered pages without Dicebook."""
    yaml = YAML()
    yaml.width = 200
    config: Settings = yaml.load(files.plain_text(files.read(path, limits.RULE_FILE)))
    for key in ("docs_dir", "site_dir", "watch"):
        config.pop(key, None)
    plugins = [entry for entry in _as_list(config.get("plugins")) if _name(entry) != "dicebook"]
    search: Settings | None = None
    for index, entry in enumerate(plugins):
        if is_material and _name(entry) == "search":
            search = dict(next(iter(entry.values())) or {}) if isinstance(entry, Mapping) else {}
            plugins[index] = {"search": search}
    # Material's offline plugin does what ours does after a build: it makes search work from a file.
    if has_flat_addresses and "offline" not in map(_name, plugins):
        plugins.append("offline")
    config["plugins"] = plugins
    add_needs(config, search, has_flat_addresses)
    out = io.StringIO()
    yaml.dump(config, out)
    return out.getvalue().encode()


def _name(entry: object) -> str:
    """A list entry is a name, or a mapping from a name to its options."""
    return str(next(iter(entry)) if isinstance(entry, Mapping) else entry).removeprefix("material/")


def _as_list(section: object) -> list[object]:
    if isinstance(section, Mapping):
        return [{name: options} if options else name for name, options in section.items()]
    return list(section) if isinstance(section, Iterable) else []
