"""Running Typst, in a folder that holds all that it may read and nothing else."""

from __future__ import annotations

import json
import multiprocessing
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dicebook import files
from dicebook.printing.typst_code import literal
from dicebook.problems import Place, problem
from dicebook.site.rendering.workers import become_worker

if TYPE_CHECKING:
    import typst

_PIXELS_PER_INCH = 192  # twice a page's, so that it is sharp on a phone
_FAILURE = "failed to compile document: "
_FONT_FILES = (".otf", ".ttf", ".otc", ".ttc")
_WHERE = re.compile(r"┌─ (?:.*[/\\])?([^/\\\n]+):(\d+):\d+")
# No font has this character, so whatever is drawn in the same size is the box for a missing one.
_MISSING_LETTERS = """
#set text(top-edge: "bounds", bottom-edge: "bounds")
#context metadata(LETTERS.filter(each => measure(each) == measure("\\u{10FFFD}")))
"""


class Output(NamedTuple):
    """What one run of Typst gave: a `pdf`, or an `error` and its `spots`, as (file, line) pairs."""

    pdf: bytes = b""
    warnings: Sequence[str] = ()
    answer: str = ""
    error: str = ""
    spots: Sequence[tuple[str, int]] = ()


def require_typst(place: Place | None = None, purpose: str = "a PDF") -> None:
    for name in ("Typst", "pypdf"):
        if not find_spec(name.lower()):
            hint = 'install Dicebook with its pdf extra: pip install "dicebook[pdf]"'
            raise problem(f"{purpose} needs {name}, which is not installed", hint, place)


class Typesetter:
    """Runs Typst in `folder`. It uses no system fonts, so every machine makes the same book."""

    def __init__(self, folder: Path) -> None:
        import typst

        self._folder = folder
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=[folder / "fonts"])

    @property
    def font_families(self) -> list[str]:
        return self._fonts.families()

    def add(self, contents: Mapping[str, bytes]) -> None:
        for name, data in contents.items():
            path = self._folder / name.lstrip("/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

    def typeset(self, name: str, question: str = "") -> Output:
        """Typeset a file. `question` is a Typst expression about it, which is answered in JSON."""
        import typst

        compiler = self._compiler(name)
        try:
            # Tags give a screen reader the structure. A batch would lose them in the binding.
            pdf, warnings = _compiled(compiler, is_tagged=not question)
        except typst.TypstError as error:
            spots = [(file, int(line)) for file, line in _WHERE.findall(error.diagnostic)]
            return Output(error=error.message.removeprefix(_FAILURE), spots=spots)
        assert isinstance(pdf, bytes)
        answer = compiler.eval(question) if question else ""
        return Output(pdf, [warning.message for warning in warnings], answer)

    def typeset_apart(self, name: str, question: str) -> Output:
        """The same in a new process, since only ending one frees all that Typst has remembered."""
        from concurrent import futures

        # A fork would inherit the locks of Typst's threads.
        context = multiprocessing.get_context("spawn")
        with (
            suppress(OSError, NotImplementedError, futures.BrokenExecutor),
            futures.ProcessPoolExecutor(1, context, become_worker) as pool,
        ):
            return pool.submit(_typeset_in, self._folder, name, question).result()
        return self.typeset(name, question)

    def png(self, name: str) -> bytes:
        """A file of one page, as a picture."""
        png = self._compiler(name).compile(format="png", ppi=_PIXELS_PER_INCH)
        assert isinstance(png, bytes)
        return png

    def fault_in(self, picture: str) -> str:
        """Why a picture cannot be drawn as it is, if there is a reason."""
        self.add({"trial.typ": f"#image({literal(picture)}, width: 1cm, height: 1cm)".encode()})
        trial = self.typeset("trial.typ")
        return trial.error or "; ".join(trial.warnings)

    def missing_letters(self, text: Iterable[str]) -> list[str]:
        """The letters that no font has. Typst would print a box for each, and say nothing."""
        unusual = sorted(c for c in set(text) if c > "ſ" and unicodedata.category(c)[0] not in "MZ")
        letters = [c for c in unusual if unicodedata.category(c) != "Cf"]
        if not letters:
            return []
        self.add({"trial.typ": _MISSING_LETTERS.replace("LETTERS", literal(letters)).encode()})
        found = self._compiler("trial.typ").query("metadata", field="value", one=True)
        return [str(letter) for letter in json.loads(found)]

    def _compiler(self, name: str) -> typst.Compiler:
        import typst

        # An empty folder of packages keeps Typst from those that this machine has installed.
        packages = self._folder / "packages"
        return typst.Compiler(
            self._folder / name,
            root=self._folder,
            font_paths=self._fonts,
            package_path=packages,
            package_cache_path=packages,
        )


def _compiled(
    compiler: typst.Compiler, is_tagged: bool
) -> tuple[bytes | list[bytes] | None, list[typst.TypstWarning]]:
    """As PDF/UA if it meets that standard, which Typst checks; or else as a plain PDF."""
    import typst

    if is_tagged:
        with suppress(typst.TypstError):  # such as a picture with no description
            return compiler.compile_with_warnings(pdf_standards=["ua-1"])
    return compiler.compile_with_warnings(pdf_tags=is_tagged)


def _typeset_in(folder: Path, name: str, question: str) -> Output:
    return Typesetter(folder).typeset(name, question)


@contextmanager
def typesetter(root: Path, purpose: str = "a PDF") -> Iterator[Typesetter]:
    """A typesetter in a temporary folder, with the fonts of the project at `root`."""
    require_typst(purpose=purpose)
    with files.scratch_folder() as folder:
        (folder / "fonts").mkdir()
        for number, font in enumerate(font_files(root)):
            files.require_inside(font, root)
            with files.on_disk(font, "copy"):
                shutil.copyfile(font, folder / "fonts" / f"{number}{font.suffix.lower()}")
        yield Typesetter(folder)


def font_files(root: Path) -> list[Path]:
    return [path for path in files.walk(root / "fonts") if path.suffix.lower() in _FONT_FILES]
