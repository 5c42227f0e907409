"""Filling in a layout template, and typesetting it with its parts and pictures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Undefined

from dicebook import files, limits
from dicebook.books.project import Project
from dicebook.printing.typesetting.batches import POSITIONS_QUERY, TypesetBatch, read_batch
from dicebook.printing.typesetting.typesetter import Output, Typesetter
from dicebook.printing.typst_code import Data, literal
from dicebook.printing.writing.document_state import DocumentState
from dicebook.problems import Place, Problem, Problems, problem
from dicebook.render.sandbox import TEMPLATES, Sandbox, Templates, explained

_PARTS = "print"  # the folder of templates that a layout imports from
_MAIN = "main.typ"
_PACKAGE = re.compile(r'\b(?:import|include)\s*"@[\w-]+/')
_TOO_SMALL = re.compile(r"too-small:([\w-]+)")  # from pictures.typ
_BLANK_PICTURE = "/pictures/blank.svg"
_BLANK = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class Printed(NamedTuple):
    pdf: bytes
    warnings: Problems


class LayoutTemplate:
    """The template `NAME.typ.j2`. Whatever it prints with `{{ }}` is written as a Typst value.

    `bleed` is added round every page, in inches.
    """

    def __init__(
        self,
        name: str,
        project: Project,
        typesetter: Typesetter,
        document: DocumentState,
        bleed: float = 0,
    ) -> None:
        self._bleed = bleed
        self._file, self._project, self._typesetter = f"{name}.typ", project, typesetter
        self._pictures, self._omissions = document.pictures.files, document.omissions
        self._drawings = document.drawings
        self._templates = Templates(project.templates)
        self._environment = Sandbox(self._templates)
        self._environment.finalize = _as_typst
        typesetter.add({name: picture.data for name, picture in self._pictures.items()})

    def pdf(self, variables: Mapping[str, Data]) -> bytes:
        return self._output({**variables, "elsewhere": None}).pdf

    def batch(self, variables: Mapping[str, Data], labels: Sequence[str]) -> TypesetBatch:
        """One batch of a long document."""
        output = self._output(
            {"elsewhere": None, **variables}, f"({POSITIONS_QUERY})({literal(labels)})"
        )
        return read_batch(output.pdf, output.answer)

    def _output(self, variables: Mapping[str, Data], question: str = "") -> Output:
        source = self._filled(f"{self._file}.j2", variables)
        self._typesetter.add(self._parts(variables))
        output = self._typeset(source, question)
        if output.error or output.warnings:
            mended = self._without_bad_pictures(source)
            if mended != source:
                output = self._typeset(mended, question)
        if output.error:
            hint = "mend the template, or remove it to use Dicebook's own"
            raise problem(f"Typst says: {output.error}", hint, self._place_of(output.spots))
        for warning in output.warnings:
            self._warn(warning)
        return output

    def _warn(self, warning: str) -> None:
        too_small = _TOO_SMALL.search(warning)
        if not too_small:
            found = Problem(f"Typst says: {warning}", "", self.place, "warning")
            self._omissions.problems.append(found)
        elif drawing := self._drawings.pop(too_small[1], None):  # a batch may be set twice
            cause = "this chart or map is so large that its letters are printed below 7 pt"
            self._omissions.warn(*drawing, cause, "split it in two, or use larger paper")

    def _without_bad_pictures(self, source: str) -> str:
        """Pictures are seldom at fault, so each is tried alone only once Typst has complained."""
        self._typesetter.add({_BLANK_PICTURE: _BLANK})
        for name, picture in self._pictures.items():
            if literal(name) in source and (fault := self._typesetter.fault_in(name)):
                cause = f"this picture is left out: {fault}"
                self._omissions.warn(picture.page, picture.typed, cause, "save it again, as PNG")
                source = source.replace(literal(name), literal(_BLANK_PICTURE))
        return source

    def _typeset(self, source: str, question: str) -> Output:
        # Set from outside the layout, the bleed reaches a project's own pages too.
        main = f"#set page(bleed: {self._bleed}in)\n#include {literal(self._file)}"
        self._typesetter.add({_MAIN: main.encode(), self._file: source.encode(errors="replace")})
        if question:
            return self._typesetter.typeset_apart(_MAIN, question)
        return self._typesetter.typeset(_MAIN)

    @property
    def place(self) -> Place:
        return Place(files.shown(self._templates.find(f"{self._file}.j2")))

    def _place_of(self, spots: Sequence[tuple[str, int]]) -> Place:
        """A value is written on one line, so a filled template keeps its lines' numbers."""
        for file, line in spots:
            for name in (f"{file}.j2", f"{_PARTS}/{file}", f"{_PARTS}/{file}.j2"):
                if self._templates.has_own(name):
                    path = self._templates.find(name)
                    lines = files.read(path, limits.RULE_FILE).text.splitlines()
                    return Place(files.shown(path), line, 1, "".join(lines[line - 1 : line]))
        return self.place

    def _parts(self, variables: Mapping[str, Data]) -> dict[str, bytes]:
        """The files that a layout may import: ours, and the project's, which replace them."""
        tops = (TEMPLATES, self._project.templates)
        names = {p.relative_to(top).as_posix() for top in tops for p in files.walk(top / _PARTS)}
        parts = {}
        for name in sorted(names):
            if name.endswith(".j2"):
                parts[name.removesuffix(".j2")] = self._filled(name, variables).encode()
            else:
                path = self._templates.find(name)
                parts[name] = files.read_bytes(path, limits.PICTURE_FILE)
                if name.endswith(".typ"):
                    _refuse_packages(path)
        return parts

    def _filled(self, name: str, variables: Mapping[str, Data]) -> str:
        _refuse_packages(self._templates.find(name))
        with explained():
            return self._environment.get_template(name).render(variables)


def _as_typst(value: Data | Undefined) -> str:
    return str(value) if isinstance(value, Undefined) else literal(value)


def _refuse_packages(template: Path) -> None:
    """Typst would download one."""
    file = files.read(template, limits.RULE_FILE)
    if package := _PACKAGE.search(file.text):
        hint = f"copy the package into templates/{_PARTS}, and import it by its path"
        raise problem("a PDF takes nothing from the network", hint, file.place(package.start(), 6))
