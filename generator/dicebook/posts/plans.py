"""What each post should become. Planning reads posts and writes nothing."""

from __future__ import annotations

import re
import zlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from dicebook import files, limits
from dicebook.files import TextFile
from dicebook.language.library import Book
from dicebook.language.scope import Scope
from dicebook.language.top_level import Result, run
from dicebook.language.values import Exhibit, is_inline
from dicebook.markdown import markers
from dicebook.markdown.markers import MarkedBlock
from dicebook.markdown.tables import PastedTable, find_tables
from dicebook.posts import table_edits
from dicebook.posts.discovery import scope_of
from dicebook.problems import Problem, Problems, problem
from dicebook.render.escaping import slug
from dicebook.render.renderer import Renderer, picture_in
from dicebook.values.tables import Table

_OUR_PICTURE = b'class="dicebook"'  # in every SVG that we write, so no other is overwritten
# In a block with no checksum yet, text longer than this is the author's, and not a placeholder.
_LONGEST_FIGURE = 60
_PLACEHOLDER_WORDS = 3
_LONGEST_NAME = 40  # of the expression, in a picture's file name


class Plan(NamedTuple):
    """A file as it was read (None if it is new), and as it should be.

    It is `stale` if a reader would see a difference, rather than only a checksum.
    """

    path: Path
    old: bytes | None
    new: bytes
    stale: bool = True


class Planner:
    """Posts share their results, so a table is computed once however many posts show it."""

    def __init__(self, scope: Scope, renderer: Renderer, force: bool = False) -> None:
        self.scope, self.renderer, self.force = scope, renderer, force
        self.problems = Problems()
        self._results: dict[tuple[Book | None, str], Result] = {}
        self._texts: dict[object, str] = {}
        self._tables: dict[object, str | None] = {}

    def plan(self, post: TextFile) -> list[Plan]:
        """The changes to a post and to the pictures beside it. Problems go to `problems`."""
        blocks: list[MarkedBlock] = []
        with self.problems.collect():
            blocks = [block for block in markers.blocks(post) if not block.frozen]
        scope = scope_of(post.path, self.scope) if blocks else self.scope
        parts, at, stale = [], 0, False
        pictures: dict[Path, Plan] = {}
        for block in blocks:
            with self.problems.collect():
                old = post.text[block.opened : block.closing]
                new = self._content(post, block, self._result(block, scope), pictures)
                if not _reads_the_same(old, new):
                    self._require_unedited(post, block, old, new)
                    stale = True
                elif block.checksum:
                    new = old
                if markers.checksum(new) != block.checksum:
                    parts += [post.text[at : block.opened], new, markers.closer(new)]
                    at = block.end
                elif new != old:  # the author's edit is being undone
                    parts += [post.text[at : block.opened], new]
                    at = block.closing
        plans = [plan for plan in pictures.values() if plan.new != plan.old]
        if parts:
            plans.append(
                Plan(post.path, post.data, post.encode("".join([*parts, post.text[at:]])), stale)
            )
        return plans

    def _result(self, block: MarkedBlock, scope: Scope) -> Result:
        key = scope.book, str(block.expression)
        if key not in self._results:
            self._results[key] = run(block.expression, scope)
        return self._results[key]

    def _rendered(self, result: Result, form: str, **extra: object) -> str:
        key = id(result), form, *extra.items()
        if key not in self._texts:
            self._texts[key] = self.renderer.render(result, form, **extra)
        return self._texts[key]

    def _content(
        self, post: TextFile, block: MarkedBlock, result: Result, pictures: dict[Path, Plan]
    ) -> str:
        """What belongs between a block's markers."""
        text, old = post.text, post.text[block.opened : block.closing]
        form = "html" if markers.is_html(post.path) else "markdown"
        prefix, is_one_line = markers.prefix_at(text, block.start), not re.search("[\r\n]", old)
        extra: dict[str, object] = {}
        if isinstance(result.value, Exhibit) and picture_in(result):
            picture = self._picture(post, block, result)
            pictures[picture.path] = picture
            extra["image"] = quote(picture.path.name)
        if is_inline(result.value) or extra:
            if prefix is None or (is_one_line and not extra):
                self._warn_if_first(post, block, prefix, form)
                return encodable(self._rendered(result, form, **extra), post)
        elif prefix is None and form == "markdown":
            hint = "start a new line before the marker"
            raise problem(
                "a table or a card needs its marker on a line of its own",
                hint,
                post.place(block.start),
            )
        elif isinstance(result.value, Table):
            key = id(result), old, prefix, form
            if key not in self._tables:
                pasted = _only_table(old)
                kept = pasted and table_edits.updated(old, pasted, result.value)
                self._tables[key] = kept and _set_apart(kept, prefix, form)
            if kept := self._tables[key]:
                return encodable(kept, post)
            if pasted := _only_table(old):
                form = "html" if pasted.is_html else form
                extra = table_edits.author_layout(old, pasted, result.value)
        lines = encodable(self._rendered(result, form, **extra), post).split("\n")
        # kramdown sees no table unless there is a blank line on each side of it.
        lines = lines if markers.is_html(post.path) else ["", *lines, ""]
        return markers.indented(lines, prefix or "", markers.line_end_at(text, block.opened))

    def _warn_if_first(
        self, post: TextFile, block: MarkedBlock, prefix: str | None, form: str
    ) -> None:
        after = post.text[block.end : block.end + 1]
        if prefix is not None and form == "markdown" and after.strip("\r\n"):
            cause = "most blog engines do not read Markdown on a line that starts with a marker"
            hint = "put a word before it"
            self.problems.append(Problem(cause, hint, post.place(block.start), "warning"))

    def _picture(self, post: TextFile, block: MarkedBlock, result: Result) -> Plan:
        """The file's name comes from the post's and the expression, never from a user's text."""
        typed = result.node.typed
        name = slug(typed).encode("ascii", "ignore").decode()[:_LONGEST_NAME]
        name += f"-{zlib.crc32(typed.encode(errors='replace')) % 65536:04x}"
        path = post.path.with_name(f"{post.path.stem}-{name}.svg")
        old = None
        if path.is_symlink() or path.exists():
            old = b"" if path.is_symlink() else files.read_bytes(path, limits.POST_FILE)
            if _OUR_PICTURE not in old:
                cause = f"{files.shown(path)} is in the way of this picture"
                raise problem(cause, "move or rename that file", post.place(block.start))
        return Plan(path, old, (self._rendered(result, "svg") + "\n").encode())

    def _require_unedited(self, post: TextFile, block: MarkedBlock, old: str, new: str) -> None:
        if self.force or not old.strip(" \t\r\n>") or markers.checksum(old) == block.checksum:
            return
        if block.checksum:
            cause = "this block was edited by hand since it was last synced"
        elif _looks_generated(old, new):
            return
        else:
            cause = "this block holds text that Dicebook did not write; is a marker misplaced?"
        raise problem(
            cause,
            'move your text out, keep it with "dicebook frozen:", or overwrite it with --force',
            post.place(block.start, block.opened - block.start),
        )


def _reads_the_same(old: str, new: str) -> bool:
    """A formatter may lay out a block afresh. Within a line, every character counts."""
    is_block = bool(re.search("[\r\n]", old)) and markers.checksum(old) != markers.checksum("")
    return old == new or (is_block and markers.checksum(old) == markers.checksum(new))


def _only_table(content: str) -> PastedTable | None:
    """The table that a block holds, if it holds nothing else."""
    found = find_tables(content)
    is_alone = found and not (content[: found[0].start] + content[found[0].end :]).strip(" \t\r\n>")
    return found[0] if is_alone else None


def _looks_generated(old: str, new: str) -> bool:
    """For a block with no checksum yet: one table, or one word or figure to stand in for it."""
    if find_tables(new) and _only_table(old):
        return True
    text = old.strip(" \t\r\n>")
    words = max(_PLACEHOLDER_WORDS, 0 if find_tables(new) else len(new.split()))
    is_writing = re.search(r"[\r\n]|\w[.!?]$", text) or len(text.split()) > words
    return len(text) <= _LONGEST_FIGURE and not is_writing


def _set_apart(content: str, prefix: str | None, form: str) -> str:
    """A table with a blank line on each side, if it had none."""
    ends: list[str] = re.findall(r"\r\n?|\n", content)
    if form == "html" or not ends:
        return content
    blank = ends[0] + (prefix or "").rstrip()
    first, *lines, last = content.split(ends[0])
    if first.strip() or last.strip(" \t>") or not lines:
        return content
    above, below = (blank if line.strip(" \t>") else "" for line in (lines[0], lines[-1]))
    return first + above + "".join(ends[0] + line for line in lines) + below + ends[0] + last


def encodable(text: str, post: TextFile) -> str:
    """Characters that the post's encoding may lack, as entities."""
    is_legacy_html = markers.is_html(post.path) and post.encoding == "utf-8" and post.data.isascii()
    if text.isascii() or (post.encoding != "cp1252" and not is_legacy_html):
        return text
    encoding = "ascii" if is_legacy_html else "cp1252"
    return re.sub(
        r"[^\x00-\x7f\udc80-\udcff]",
        lambda match: match[0].encode(encoding, "xmlcharrefreplace").decode(encoding),
        text,
    )
