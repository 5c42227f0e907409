"""A progress bar on standard error, for long work on a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Work that is both short and small shows no bar, and does not pay to import one.
_PATIENCE = 0.2  # seconds
_MANY = 200
_showing: list[str] = []


def track(items: Sequence[Item], description: str) -> Iterator[Item]:
    """The items, one by one. Only the outermost work shows a bar."""
    if _showing or not sys.stderr.isatty():
        yield from items
        return
    started = time.monotonic()
    for done, item in enumerate(items):
        if len(items) >= _MANY or time.monotonic() - started > _PATIENCE:
            yield from _with_bar(items, done, description)
            return
        yield item


def _with_bar(items: Sequence[Item], done: int, description: str) -> Iterator[Item]:
    from rich.console import Console
    from rich.progress import Progress

    _showing.append(description)
    try:
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(description, total=len(items), completed=done)
            for item in items[done:]:
                yield item
                bar.advance(task)
    finally:
        _showing.pop()
