"""What rendered pages need from MkDocs' configuration."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from dicebook import files, limits
from dicebook.site.assembly import SCRIPT, SHIM, STYLES

LISTS = {
    "markdown_extensions": ("attr_list", "md_in_html"),
    "extra_css": (STYLES,),
    "extra_javascript": (SCRIPT,),
}
# Words split at any dash, so 7-9 finds 7–9, and before the name in +WIS. The default pipeline
# would trim 10+ to 10, and drop stats called Will or Might as stop words. A stemmer is no help
# either: the theme searches by prefix, so "horde" would miss its own stem.
SEARCH = {
    "separator": r"""[\s\-–—−,:;!?=\[\]()"`/]+|\.(?!\d)|&[lg]t;|\+(?=\w)""",
    "pipeline": [],
}


def _name(entry: Any) -> str:
    """A list entry is a name, or a mapping from a name to its options."""
    return str(next(iter(entry)) if isinstance(entry, dict) else entry).removeprefix("material/")


def _as_list(section: Any) -> list[Any]:
    if isinstance(section, dict):
        return [{name: options} if options else name for name, options in section.items()]
    return list(section or ())


def standalone(config: Path, is_material: bool, has_flat_addresses: bool) -> bytes:
    """The project's configuration, rewritten to build the rendered pages without Dicebook."""
    yaml = YAML()
    yaml.width = 200
    data = yaml.load(files.plain_text(files.read(config, limits.RULE_FILE)))
    for key in ("docs_dir", "site_dir", "watch"):
        data.pop(key, None)
    for key, needed in LISTS.items():
        entries = _as_list(data.get(key))
        data[key] = entries + [name for name in needed if name not in map(_name, entries)]
    plugins = [entry for entry in _as_list(data.get("plugins")) if _name(entry) != "dicebook"]
    if is_material:
        for index, entry in enumerate(plugins):
            if _name(entry) == "search":
                own = next(iter(entry.values())) if isinstance(entry, dict) else None
                plugins[index] = {"search": {**SEARCH, **(own or {})}}
        if has_flat_addresses:
            plugins += [] if "offline" in map(_name, plugins) else ["offline"]
            extra = data["extra"] = data.get("extra") or {}
            extra["polyfills"] = [*extra.get("polyfills", ()), SHIM]
    data["plugins"] = plugins
    out = io.StringIO()
    yaml.dump(data, out)
    return out.getvalue().encode()
