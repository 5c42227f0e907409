"""A rule file as it was typed, as passages: for what no reader is shown, or cannot be computed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress

from dicebook import yaml_tree
from dicebook.books.rule_file import ALL_SECTIONS
from dicebook.changes.passages.passage import Passage, field
from dicebook.exhibits.sections import SECTIONS
from dicebook.problems import DicebookError, Source
from dicebook.values.labels import as_title
from dicebook.yaml_tree import Items, Keys, Tree

_NAMING_KEYS = ("label", "title", "name")


class TypedBook:
    """A book's rule files as YAML: its own settings in `header`, and definitions in `bodies`."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.header = Keys()
        self.bodies: dict[str, Tree] = {}
        for text in texts:
            with suppress(DicebookError):  # it was reported when the book was read
                self._add(yaml_tree.read(text, ""))

    def _add(self, data: Tree | None) -> None:
        if not isinstance(data, Keys):
            return
        for key, section in data.items():
            if key not in ALL_SECTIONS:
                self.header[key] = section
            elif key in ("rules", *SECTIONS) and isinstance(section, Keys):
                for signature, body in section.items():
                    name = signature.partition("(")[0].strip()
                    self.bodies[name] = body


def fields_of(
    data: Tree, but: Collection[str] = (), path: tuple[str, ...] = ()
) -> Iterator[Passage]:
    """Each value with the keys that lead to it, less any under the keys `but`.

    >>> [(f.place, f.label, f.text) for f in fields_of(yaml_tree.read("a: {b_c: [1, 2]}", ""))]
    [(('A',), 'B c', '1, 2')]
    """
    if isinstance(data, Keys):
        for key, value in data.items():
            if key not in but:
                yield from fields_of(value, but, (*path, as_title(key)))
    elif isinstance(data, Items) and not all(isinstance(item, Source) for item in data):
        for number, item in enumerate(data, 1):
            yield from fields_of(item, but, (*path, _name_of(item) or str(number)))
    else:
        text = data if isinstance(data, Source) else ", ".join(map(str, data))
        yield field("".join(path[-1:]), text or "–", path[:-1])


def _name_of(item: Tree) -> str:
    """A list item's name, if it has one. Its number would change when another is put before it."""
    if not isinstance(item, Keys):
        return ""
    if "from" in item and "to" in item:  # a map's link
        return f"{item[Source('from')]}–{item[Source('to')]}"
    names = (item.get(Source(key)) for key in _NAMING_KEYS)
    return next((name for name in names if isinstance(name, Source) and "{" not in name), "")


def lines_of(texts: Mapping[str, str]) -> list[Passage]:
    """Files line by line, by their names, for when they cannot be read in any other way."""
    return [
        Passage("sentence", (" ".join(line.split()),), (name,) if name else ())
        for name, text in texts.items()
        for line in text.splitlines()
        if line.strip()
    ]
