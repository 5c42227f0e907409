"""Text that may hold emphasis, code and links."""

from __future__ import annotations

from typing import Self


class Formatted(str):
    """One line of an author's Markdown. As a string it is the text as typed, and compares so.

    `markdown` is what a format reads. It differs where the values of `{…}` had to be escaped, and
    for text from a page, whose string is its bare words.
    """

    markdown: str

    def __new__(cls, text: str, markdown: str | None = None) -> Self:
        formatted = super().__new__(cls, text)
        formatted.markdown = str(text if markdown is None else markdown)
        return formatted
