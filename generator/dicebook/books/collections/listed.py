"""Entries written in YAML: a list of mappings, or a mapping from each name to its fields."""

from __future__ import annotations

from dicebook.books.collections.draft import ContentsDraft
from dicebook.books.tree import Items, Keys, Tree, source_of
from dicebook.problems import Source, problem

_HINT = "write - {name: Wolf, hp: 6} for each, or Wolf: {hp: 6}"


def read(data: Tree, draft: ContentsDraft) -> None:
    if (
        isinstance(data, Keys)
        and len(data) == 1
        and _holds_entries(only := next(iter(data.values())))
    ):
        data = only  # the file repeats the collection's name above its entries
    if isinstance(data, Source):
        raise problem("expected a list of entries here", _HINT, data.place())
    for key, entry in data.items() if isinstance(data, Keys) else ((None, item) for item in data):
        with draft.problems.collect():
            _add(key, entry, draft)


def _holds_entries(data: Tree) -> bool:
    if isinstance(data, Keys):
        return bool(data) and all(isinstance(entry, Keys) for entry in data.values())
    return isinstance(data, Items)


def _add(key: Source | None, entry: Tree, draft: ContentsDraft) -> None:
    if key is None and isinstance(entry, Keys) and len(entry) == 1:
        [(name, fields)] = entry.items()
        if isinstance(fields, Keys):  # - Wolf: {hp: 6}
            key, entry = name, fields
    start = source_of(entry) if key is None else key
    if isinstance(entry, Keys):
        has_titles = key is None and Source("title") in entry
        usual = entry[Source("title")] if has_titles else start
        draft.hidden |= {"title"} if has_titles and Source("name") not in entry else set()
        draft.add(draft.by_field(entry), usual, start)
    elif isinstance(entry, Items):
        raise problem("expected an entry's fields here, and not a list", _HINT, start.place())
    elif key is None or not entry:
        draft.add({}, start, start)
    else:  # Wolf: 6 HP, bite (d8)
        draft.add({draft.field("text"): entry}, key, key)
