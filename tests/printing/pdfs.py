"""Making a PDF, and reading it back with two readers that are not Typst."""

import io
import math
import re
from functools import cached_property
from pathlib import Path

import pypdf
import pypdfium2
from pypdfium2 import raw

from tests.support import dicebook_command


def squeezed(text):
    """Without the spaces and line ends, which are the typesetter's."""
    return re.sub(r"[\s\u200b\u00ad\ufffe]+", "", text)


class Pdf:
    """Pages count from 1."""

    def __init__(self, path, warnings=""):
        self.path, self.warnings = Path(path), warnings
        self._content = self.path.read_bytes()  # the next PDF may take its place
        self.document = pypdfium2.PdfDocument(self._content)
        self.texts = [page.get_textpage().get_text_range() for page in self.document]
        self.text = " ".join(" ".join(self.texts).split())

    def page(self, number):
        return " ".join(self.texts[number - 1].split())

    def pages_with(self, words):
        return [n for n, text in enumerate(self.texts, 1) if squeezed(words) in squeezed(text)]

    def size(self, number):
        return tuple(map(round, self.document[number - 1].get_size()))

    def box_of(self, words):
        """The page that they are last on, and their first letter's left, foot, right and top."""
        number = self.pages_with(words)[-1]
        letters = self.document[number - 1].get_textpage()
        start, _ = letters.search(words).get_next()
        return number, letters.get_charbox(start)

    def smallest_type(self):
        sizes = []
        for page in self.document:
            letters, matrix = page.get_textpage(), raw.FS_MATRIX()
            for at in range(letters.count_chars()):
                if not chr(raw.FPDFText_GetUnicode(letters, at)).isspace():
                    raw.FPDFText_GetMatrix(letters, at, matrix)
                    scale = math.hypot(matrix.c, matrix.d)
                    sizes.append(raw.FPDFText_GetFontSize(letters, at) * scale)
        return round(min(sizes), 2)

    def pages_that_overflow(self, margin=25):
        """Those with a letter nearer than `margin` points to a side, or under the page's number."""
        found = []
        for number, page in enumerate(self.document, 1):
            letters, (width, height) = page.get_textpage(), page.get_size()
            boxes = [letters.get_rect(at) for at in range(letters.count_rects())]
            if any(
                a < margin or c > width - margin or b < margin - 5 or d > height
                for a, b, c, d in boxes
            ):
                found.append(number)
        return found

    def pictures(self):
        kinds = [raw.FPDF_PAGEOBJ_IMAGE]
        return sum(len(list(page.get_objects(kinds))) for page in self.document)

    @cached_property
    def reader(self):
        return pypdf.PdfReader(io.BytesIO(self._content))

    def claims_pdf_ua(self):
        xmp = self.reader.root_object.get("/Metadata")
        return bool(xmp) and b"<pdfuaid:part>1<" in xmp.get_object().get_data()

    def shows_its_title(self):
        preferences = self.reader.viewer_preferences
        return bool(preferences and preferences.display_doctitle.value)

    def bookmarks(self):
        """Each one's depth, title and page."""
        return [
            (mark.level, mark.get_title(), mark.get_dest().get_index() + 1)
            for mark in self.document.get_toc()
        ]

    def links(self, number):
        """Where a page's links lead: each to an address, or to a page."""
        found = []
        for annotation in self.reader.pages[number - 1].annotations or ():
            link = annotation.get_object()
            action = link.get("/A", {})
            if "/URI" in action:
                found.append(action["/URI"])
            elif target := link.get("/Dest") or action.get("/D"):
                target = target.get_object()
                is_named = isinstance(target, str)
                page = self.reader.named_destinations[target].page if is_named else target[0]
                found.append(self.reader.get_page_number(page.get_object()) + 1)
        return found


def printed(*arguments):
    result = dicebook_command("pdf", *arguments, "-o", "out.pdf")
    return Pdf("out.pdf", result.stderr)


def prose(paragraphs):
    return "\n\n".join(["The road runs on, over the moor and under the hill. " * 6] * paragraphs)


def pipe_table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
