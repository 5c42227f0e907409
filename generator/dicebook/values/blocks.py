"""The parts that everything shown is made of.

An exhibit lowers itself to blocks. Formats and comparisons read only blocks, so a new kind of
exhibit needs no new writer, and a new format needs no knowledge of the kinds.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dicebook.values.tables import Table


class Heading(NamedTuple):
    text: str
    subtitle: str = ""


class Prose(NamedTuple):
    """Paragraphs of Markdown: emphasis, code, links and lists."""

    text: str


class Code(NamedTuple):
    """Lines of a rule file, as they were typed."""

    text: str


class Bullets(NamedTuple):
    """A list of prose to read, or to `pick` some from."""

    title: str
    pick: int | None
    options: tuple[str, ...]


class Facts(NamedTuple):
    """A labelled list: `stats` in plain text, and then the `outcomes` of a roll in prose."""

    stats: tuple[tuple[str, str], ...]
    outcomes: tuple[tuple[str, str], ...] = ()


class Definitions(NamedTuple):
    """A list of words, each with its meaning in prose. Other pages can link to each."""

    entries: tuple[tuple[str, str], ...]


class Picture(NamedTuple):
    """A drawing of `subject`, made by the template `NAME.svg.j2`.

    `data` says the same in a table, and `labels` are any further words in the drawing, each a name
    with its notes. With `data_is_extra`, the drawing can do without its table.
    """

    name: str
    subject: object
    title: str
    data: Table
    labels: tuple[tuple[str, tuple[str, ...]], ...] = ()
    data_is_extra: bool = False


class Box(NamedTuple):
    """Blocks that are set apart from the text around them."""

    blocks: Sequence[Block]


class Section(NamedTuple):
    """Blocks that a project's template of this `name` replaces.

    That template is given `subject`, under the name `variable`.
    """

    name: str
    variable: str
    subject: object
    blocks: Sequence[Block]


Leaf: TypeAlias = Heading | Prose | Code | Bullets | Facts | Definitions | Picture | Table
Block: TypeAlias = Leaf | Box | Section
# What an exhibit gives for its JSON. The writer turns the blocks in it into plain data.
Data: TypeAlias = "Leaf | str | int | Sequence[Data] | Mapping[str, Data] | None"


def sections(blocks: Iterable[Block]) -> Iterator[Section]:
    """Every section, at any depth."""
    for block in blocks:
        if isinstance(block, Section):
            yield block
        if isinstance(block, Box | Section):
            yield from sections(block.blocks)


def leaves(blocks: Iterable[Block]) -> Iterator[Leaf]:
    """The blocks in reading order, with boxes and sections opened."""
    for block in blocks:
        if isinstance(block, Box | Section):
            yield from leaves(block.blocks)
        else:
            yield block
