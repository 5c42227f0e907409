"""A progress bar on standard error, for long work on a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

_PATIENCE = 0.2  # seconds; shorter work shows no bar, and does not pay to import one


def track(items: Sequence[Item], description: str) -> Iterator[Item]:
    """The items, one by one."""
    started = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
            yield from _with_bar(items, done, description)
            return
        yield item


def _with_bar(items: Sequence[Item], done: int, description: str) -> Iterator[Item]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=len(items), completed=done)
        for item in items[done:]:
            yield item
            bar.advance(task)
