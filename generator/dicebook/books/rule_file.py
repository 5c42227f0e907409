"""Rule files, compiled into their book."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from dicebook import files, limits, yaml_tree
from dicebook.books import languages, look, scalars
from dicebook.books.book_folder import BookFolder
from dicebook.books.schema import compiled
from dicebook.exhibits.checks import CheckDefinition
from dicebook.exhibits.collections.definition import CollectionDefinition
from dicebook.exhibits.definitions import Definition, Name, Part, Plain, StyledPart, WithArguments
from dicebook.exhibits.programs.definition import ProgramDefinition
from dicebook.exhibits.rule import Rule
from dicebook.exhibits.sections import SECTIONS
from dicebook.language.library import NO_SITE, Book, Entry, SiteDefaults
from dicebook.problems import DicebookError, Problem, Problems, Source, located, problem, suggest
from dicebook.values.look import Look
from dicebook.values.page_dialect import DIE_LETTERS, TOOLS
from dicebook.values.style import Locale
from dicebook.yaml_tree import Items, Keys, Tree, source_of

FORMAT = 1
ALL_SECTIONS = ("rules", *SECTIONS, "variants", "checks")
_DIALECT_KEYS = ("written_for", "language", "die_letter")
_TAKE_ARGUMENTS = ("fighters", "fights")
_SIGNATURE = re.compile(r"([^(]*?)\s*\((.*)\)", re.DOTALL)


@dataclass(frozen=True, eq=False, kw_only=True)
class Header(Part):
    """What a rule file says about its whole book."""

    format: int = FORMAT
    title: Plain | None = None
    written_for: Plain | None = None
    language: Plain | None = None
    die_letter: Plain | None = None
    units: tuple[Name, ...] = ()
    style: StyledPart | None = None
    words: Mapping[Plain, Plain] = field(default_factory=dict)
    accent: Plain | None = None
    cover: look.CoverKeys | None = None
    pdf: look.PdfKeys | None = None
    embeds: tuple[Name, ...] = ()


class BookDraft:
    """A book while its rule files are being read. Their mistakes go to `problems`."""

    def __init__(self, folder: Path, problems: Problems, site: SiteDefaults = NO_SITE) -> None:
        self._folder, self._problems = BookFolder(folder, site.dialect), problems
        self._site, self._names_die_letter = site, False
        self._title, self._locale, self._look = "", Locale(), Look()
        self._units: set[str] = set()
        self._entries: dict[str, Entry] = {}
        self._variants: dict[str, dict[str, Entry]] = {}
        self._checks: dict[str, Entry] = {}
        self._is_whole = True

    def finished(self) -> Book:
        return Book(
            name=self._folder.path.name,
            folder=str(self._folder.path),
            title=self._title,
            entries=self._entries,
            variants=self._variants,
            units=frozenset(self._units),
            locale=self._locale.on_site(self._site.locale),
            look=self._look,
            dialect=self._folder.dialect,
            is_whole=self._is_whole,
            names_die_letter=self._names_die_letter,
            checks=self._checks,
        )

    def read(self, *paths: Path) -> None:
        sections = [section for path in paths for section in self._sections_of(path).items()]
        # A page that a rule names is read in the book's dialect, so those keys come first.
        for key, section in sorted(sections, key=lambda pair: pair[0] not in _DIALECT_KEYS):
            with self._problems.collect():
                if section != "":
                    self._read_key(key, section)
                elif key == "accent":
                    look.require_quoted_accent(key)

    def _sections_of(self, path: Path) -> Mapping[Source, Tree]:
        try:
            data = yaml_tree.read(
                files.plain_text(files.read(path, limits.RULE_FILE)), files.shown(path)
            )
            sections = {} if data is None else _mapping(data)
            _require_known_format(sections.get(Source("format")))
        except DicebookError as error:
            self._problems += map(_with_merging_hint, error.problems)
            self._is_whole = False
            return {}
        return sections

    def _read_key(self, key: Source, data: Tree) -> None:
        header_keys = [header_field.name for header_field in fields(Header)]
        if key == "rules" or key in SECTIONS:
            self._read_section(self._entries, key, data)
        elif key == "variants":
            self._read_variants(data)
        elif key == "checks":
            self._read_checks(data)
        elif key in header_keys:
            alone = Keys({key: data})
            alone.source = key
            self._read_header(compiled(Header, alone, key, self._folder), key)
        else:
            known = [*header_keys, *ALL_SECTIONS]
            hint = suggest(key, known, "to define a rule, indent it under rules:")
            raise problem(f'there is no section called "{key}"', hint, key.place())

    def _read_header(self, header: Header, key: Source) -> None:
        self._title = str(header.title or self._title)
        self._units |= set(map(str, header.units))
        style = self._locale.style.changed(header.style.style if header.style else {})
        words = {str(english): str(own) for english, own in header.words.items()}
        self._locale = replace(self._locale, style=style, words={**self._locale.words, **words})
        if header.written_for:
            dialect = self._folder.dialect._replace(written_for=_tool(header.written_for))
            self._folder = self._folder._replace(dialect=dialect)
        if header.language:
            self._set_language(header.language)
        if header.die_letter:
            self._set_die_letter(_die_letter(header.die_letter))
            self._names_die_letter = True
        if header.accent:
            self._look = self._look._replace(accent=look.colour(header.accent))
        if header.cover:
            self._look = self._look._replace(cover=header.cover.cover(key))
        if header.pdf:
            self._look = self._look._replace(pdf=header.pdf.pdf(key))
        embeds = dict.fromkeys([*self._look.embeds, *header.embeds])
        self._look = self._look._replace(embeds=tuple(embeds))

    def _set_language(self, typed: Source) -> None:
        code, known = languages.code_of(typed), ", ".join(languages.translated())
        if not code:
            cause = f'"{typed}" is not the code of a language'
            raise problem(cause, f"write a code such as en, {known} or pt-BR", typed.place())
        translations = languages.words_of(code)
        if not translations and code != "en" and code not in DIE_LETTERS:
            cause = f'Dicebook has no words in "{typed}", so its own stay in English'
            hint = f"it has {known}; for another language, translate them under words:"
            self._problems.append(Problem(cause, hint, typed.place(), "note"))
        self._locale = replace(self._locale, translations=translations, language=code)
        if not self._names_die_letter:
            self._set_die_letter(DIE_LETTERS.get(code, "d"))

    def _set_die_letter(self, letter: str) -> None:
        dialect = self._folder.dialect._replace(die_letter=letter)
        self._folder = self._folder._replace(dialect=dialect)

    def _read_section(self, entries: dict[str, Entry], section: str, data: Tree) -> None:
        for key, body in _mapping(data).items():
            with self._problems.collect():
                name, parameters = _signature(key)
                _require_new(name, entries)
                # The name is taken even if its body is wrong, so that its uses are not blamed too.
                entries[name] = Entry(section, name, Rule(arguments=parameters), "")
                definition = self._definition(section, key, body, parameters)
                typed = _typed(body)
                if isinstance(definition, ProgramDefinition):  # to edit that is to edit the rule
                    typed = " ".join([typed, *definition.code.split()])
                entries[name] = Entry(section, name, definition, typed)

    def _definition(
        self, section: str, key: Source, body: Tree, parameters: tuple[str, ...]
    ) -> Definition:
        if section == "rules":
            with located(key):
                return Rule(formula=scalars.formula(body), arguments=parameters)
        if parameters and section not in _TAKE_ARGUMENTS:
            cause = "only rules, fighters and fights take arguments"
            raise problem(cause, "remove the brackets", key.place())
        definition = compiled(SECTIONS[section], body, key, self._folder)
        if isinstance(definition, CollectionDefinition):
            from dicebook.books.collections.reading import with_contents  # few books need it

            return with_contents(definition, key, self._folder)
        if isinstance(definition, ProgramDefinition):
            from dicebook.books.programs import with_program

            return with_program(definition, self._folder.path)
        if parameters:
            return WithArguments(definition=definition, arguments=parameters)
        return definition

    def _read_variants(self, data: Tree) -> None:
        for key, rules in _mapping(data).items():
            with self._problems.collect():
                if scalars.name(key) in self._variants:
                    cause = f'the variant "{key}" is already defined'
                    raise problem(cause, "rename one", key.place())
                self._read_section(self._variants.setdefault(key, {}), "rules", rules or Keys())

    def _read_checks(self, data: Tree) -> None:
        for name, body in _mapping(data).items():
            with self._problems.collect():
                _require_new(name, self._checks)
                check = compiled(CheckDefinition, body, name, self._folder)
                self._checks[name] = Entry("checks", name, check, _typed(body))


def _require_new(name: Source, entries: Mapping[str, Entry]) -> None:
    if earlier := entries.get(name):
        cause = f'"{name}" is already defined, at {earlier.name.place()}'
        raise problem(cause, "rename one of them", name.place())


def _with_merging_hint(found: Problem) -> Problem:
    """A recipe that is pasted into a rule file brings a second `rules:`, and both are wanted."""
    if found.hint != yaml_tree.TWICE_HINT or not found.place:
        return found
    section = found.place.text.partition(":")[0].rstrip()
    if section not in ALL_SECTIONS:
        return found
    hint = (
        f"merge them: move what is under this one to the first {section}:, and delete this line; "
        "or save the new part as a file of its own beside this one, such as more.rules.yml"
    )
    return found._replace(hint=hint)


def _tool(typed: Source) -> str:
    if typed.lower() not in TOOLS:
        hint = suggest(typed, TOOLS, f"write one of {', '.join(TOOLS)}")
        raise problem(f'Dicebook does not know pages written for "{typed}"', hint, typed.place())
    return typed.lower()


def _die_letter(typed: Source) -> str:
    if len(typed) != 1 or not typed.isalpha():
        hint = "for dice such as 2W6, write die_letter: W"
        raise problem("a die letter is one letter", hint, typed.place())
    if typed in "xX":
        cause = "x cannot be a die letter, as 2x6 is a multiplication"
        raise problem(cause, "write the dice with another letter", typed.place())
    return "d" if typed == "D" else str(typed)


def _mapping(data: Tree) -> Keys:
    if not isinstance(data, Keys):
        hint = "write name: value, with a space after the colon, one to a line"
        raise problem("expected names with values here", hint, source_of(data).place())
    return data


def _require_known_format(version: Tree | None) -> None:
    """Checked before anything else, as the rest of a newer file may mean something new."""
    if isinstance(version, Source) and version not in ("", str(FORMAT)):
        is_newer = re.fullmatch(r"[1-9][0-9.]*", version) and version != f"{FORMAT}.0"
        raise problem(
            f"this file is in format {version}, and this Dicebook reads format {FORMAT}",
            "it needs a newer Dicebook: upgrade" if is_newer else f"write format: {FORMAT}",
            version.place(),
        )


def _signature(key: Source) -> tuple[Source, tuple[str, ...]]:
    """The name and the parameters in `successes(dice, target)`."""
    match = _SIGNATURE.fullmatch(key)
    parts: list[str] = [key]
    if match:
        in_brackets = [part.strip() for part in match[2].split(",")]
        parts = [match[1], *filter(None, in_brackets)]
    name, *parameters = (scalars.name(Source(p, key.file, key.whole, key.offset)) for p in parts)
    if len(set(parameters)) < len(parameters):
        raise problem("two arguments have one name", "rename one", key.place())
    return name, tuple(map(str, parameters))


def _typed(data: Tree) -> str:
    """A definition on one line, to tell whether it has changed."""
    if isinstance(data, Keys):
        return "{" + ", ".join(f"{key}: {_typed(value)}" for key, value in data.items()) + "}"
    if isinstance(data, Items):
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
            continue
        wanted = original.definition.parameters
        if len(wanted) != len(entry.definition.parameters):
            cause = f'a variant of "{name}" takes the same arguments as the rule'
            found.append(Problem(cause, f"write {name}({', '.join(wanted)}):", name.place()))
    return found


def check_embeds(book: Book) -> list[Problem]:
    """An embed is a definition that can be shown as it stands."""
    found = []
    for name in book.look.embeds:
        entry = book.entries.get(name)
        if entry is None:
            cause = f'there is nothing called "{name}" to embed'
            found.append(Problem(cause, suggest(name, book.entries), name.place()))
        elif entry.definition.parameters:
            hint = f"embed a rule that gives them, such as first: {name}(…)"
            found.append(Problem(f'"{name}" takes arguments', hint, name.place()))
    return found
