"""A progress bar on standard error, for long work on a terminal."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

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
    _showing.append(description)
    try:
        with _bar() as bar:
            task = bar.add_task(description, total=len(items), completed=done)
            for item in items[done:]:
                yield item
                bar.advance(task)
    finally:
        _showing.pop()


class Stage:
    """Work that someone else steps through. Its bar appears once it has run for a second."""

    def __init__(self, description: str, total: int | None = None) -> None:
        self._description, self._total, self._done = description, total, 0
        self._is_over = threading.Event()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        if not _showing and sys.stderr.isatty():
            _showing.append(self._description)
            self._thread = threading.Thread(target=self._show, daemon=True)
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        if self._thread:
            self._thread.join()
            self._thread = None
            _showing.pop()

    def advance(self, steps: int = 1, total: int | None = None) -> None:
        self._done, self._total = self._done + steps, total or self._total

    def _show(self) -> None:
        if not self._is_over.wait(1):
            with _bar() as bar:
                task = bar.add_task(self._description, total=self._total)
                while not self._is_over.wait(0.1):
                    bar.update(task, completed=self._done, total=self._total)


def _bar() -> Progress:
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
