"""One rule file, read into its book."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from dicebook import files, limits
from dicebook.books import tree
from dicebook.books.validation import validated
from dicebook.kinds import SECTIONS, schema
from dicebook.kinds.rule import Rule
from dicebook.kinds.schema import Count, Keys, Model, Name, Plain, Styling, source_of
from dicebook.language.scope import Book, Entry
from dicebook.problems import Problem, Problems, Source, located, problem, suggest
from dicebook.values.style import Locale

FORMAT = 1
_SIGNATURE = re.compile(r"([^(]*?)\s*\((.*)\)", re.DOTALL)


class Header(Model):
    """What a rule file says about its whole book."""

    format: Count = FORMAT
    title: Plain | None = None
    units: list[Name] = []
    style: Styling | None = None
    words: dict[Plain, Plain] = {}


def read_into(book: Book, path: Path, problems: Problems) -> None:
    name = files.shown(path)
    data = tree.read(files.plain_text(files.read(path, limits.RULE_FILE)), name)
    if data is None:
        return
    data = Keys({key: value for key, value in _mapping(data).items() if value != ""})
    _require_known_format(data)
    known = [*Header.model_fields, *SECTIONS, "variants"]
    for key, section in data.items():
        with problems.collect():
            if key in SECTIONS:
                _read_section(book.entries, key, section, problems)
            elif key == "variants":
                _read_variants(book, section, problems)
            elif key in Header.model_fields:
                _read_header(book, validated(Header, {key: section}, key))
            else:
                hint = suggest(key, known, "to define a rule, indent it under rules:")
                raise problem(f'there is no section called "{key}"', hint, key.place())


def _mapping(data: Any) -> Keys:
    if not isinstance(data, Keys):
        hint = "write name: value, with a space after the colon, one to a line"
        raise problem("expected names with values here", hint, source_of(data).place())
    return data


def _require_known_format(data: Keys) -> None:
    """Checked before anything else, as the rest of a newer file may mean something new."""
    version = data.get(Source("format"))
    if isinstance(version, Source) and version != str(FORMAT):
        is_newer = re.fullmatch(r"[1-9][0-9.]*", version) and version != f"{FORMAT}.0"
        raise problem(
            f"this file is in format {version}, and this Dicebook reads format {FORMAT}",
            "it needs a newer Dicebook: upgrade" if is_newer else f"write format: {FORMAT}",
            version.place(),
        )


def _read_header(book: Book, header: Header) -> None:
    book.title = str(header.title or book.title)
    book.units |= set(map(str, header.units))
    style = book.locale.style.changed(header.style.options if header.style else {})
    words = {str(english): str(own) for english, own in header.words.items()}
    book.locale = Locale(style, {**book.locale.words, **words})


def _read_section(entries: dict[str, Entry], section: str, data: Any, problems: Problems) -> None:
    for key, body in _mapping(data).items():
        with problems.collect():
            name, parameters = _signature(key)
            if earlier := entries.get(name):
                cause = f'"{name}" is already defined, at {earlier.name.place()}'
                raise problem(cause, "rename one of them", name.place())
            # The name is taken even if its body is wrong, so that its uses are not blamed too.
            entries[name] = Entry(section, name, Rule.model_construct(arguments=parameters), "")
            if section == "rules":
                with located(key):
                    node = schema.formula(body)
                kind: Any = Rule.model_construct(formula=node, arguments=parameters)
            elif parameters:
                raise problem("only rules take arguments", "remove the brackets", key.place())
            else:
                kind = validated(SECTIONS[section], body, key)
            entries[name] = Entry(section, name, kind, _typed(body))


def _read_variants(book: Book, data: Any, problems: Problems) -> None:
    for key, rules in _mapping(data).items():
        with problems.collect():
            if schema.name(key) in book.variants:
                raise problem(f'the variant "{key}" is already defined', "rename one", key.place())
            _read_section(book.variants.setdefault(key, {}), "rules", rules or Keys(), problems)


def _signature(key: Source) -> tuple[Source, tuple[str, ...]]:
    """The name and the parameters in `successes(dice, target)`."""
    match = _SIGNATURE.fullmatch(key)
    parts = [match[1], *filter(None, map(str.strip, match[2].split(",")))] if match else [key]
    name, *parameters = (schema.name(Source(p, key.file, key.whole, key.offset)) for p in parts)
    if len(set(parameters)) < len(parameters):
        raise problem("two arguments have one name", "rename one", key.place())
    return name, tuple(map(str, parameters))


def _typed(data: Any) -> str:
    """A definition on one line, to tell whether it has changed."""
    if isinstance(data, Keys):
        return "{" + ", ".join(f"{key}: {_typed(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(_typed, data)) + "]"
    return " ".join(data.split())


def check_variants(book: Book) -> list[Problem]:
    """A variant changes rules that exist, and keeps their number of arguments."""
    found = []
    for entry in (entry for rules in book.variants.values() for entry in rules.values()):
        name, original = entry.name, book.entries.get(entry.name)
        if original is None:
            cause = f'there is no rule called "{name}" for this variant to change'
            found.append(Problem(cause, suggest(name, book.entries), name.place()))
        elif len(wanted := original.definition.parameters) != len(entry.definition.parameters):
            cause = f'a variant of "{name}" takes the same arguments as the rule'
            found.append(Problem(cause, f"write {name}({', '.join(wanted)}):", name.place()))
    return found
