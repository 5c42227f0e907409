"""`adopt`: finding pasted tables, checking them cell by cell, and marking them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from dicebook.books.project import scope_of
from dicebook.files import TextFile
from dicebook.language.library import Book
from dicebook.language.scope import Scope
from dicebook.pages import averages
from dicebook.pages.page import Flavour, Page
from dicebook.pages.scan import attachments, markers
from dicebook.pages.scan.code_regions import masked
from dicebook.pages.scan.tables import PastedTable, Span
from dicebook.pages.tables import die_coverage
from dicebook.pages.tables.continued import joined
from dicebook.posts.adopt.anydice_exports import exported_tables
from dicebook.posts.adopt.candidates import Catalogue
from dicebook.posts.adopt.findings import Findings
from dicebook.posts.adopt.marking import marking
from dicebook.posts.adopt.matching import TableMatch, best_matches, near_miss
from dicebook.posts.adopt.proposals import Proposer, UnmarkableError
from dicebook.posts.adopt.sister_tables import Doubt, sisters
from dicebook.posts.block_layout import encodable
from dicebook.posts.tables.alignment import result_column
from dicebook.posts.typed_figures import TypedFigure, typed_figures
from dicebook.posts.writing import FilePlan

_Matches: TypeAlias = dict[int, list[TableMatch]]  # by where each unmarked table starts


@dataclass
class AdoptionCounts:
    """One run's totals. `wrong` counts cells, `faults` gaps and overlaps, and the rest tables."""

    matched: int = 0
    wrong: int = 0
    random: int = 0
    faults: int = 0
    unmatched: int = 0


class Adoption(NamedTuple):
    """What there is to say about a post, the post with markers added, and what its tables are."""

    report: list[str]
    plan: FilePlan | None
    recognised: Sequence[tuple[PastedTable, TableMatch]] = ()


@dataclass
class _Draft:
    """A post as far as it has been marked: `parts` stand for its text up to `done`."""

    post: TextFile
    findings: Findings
    typed: dict[str, list[TypedFigure]]
    parts: list[str] = field(default_factory=list)
    done: int = 0
    extent: Span = (0, 0)  # of the table in hand, with all that belongs to it


class Adopter:
    """Checks and marks the pasted tables of each post, for one run of `adopt`.

    A file under `docs` is a page of the site, and any other is a blog's post.
    """

    def __init__(self, scope: Scope, docs: Path | None = None) -> None:
        self.scope, self.tally, self._docs = scope, AdoptionCounts(), docs
        self._catalogues: dict[Book | None, Catalogue] = {}
        self._proposer = Proposer()
        self._averages = defaultdict[Book | None, list[averages.PrintedAverage]](list)

    def adopt(self, post: TextFile) -> Adoption:
        is_on_site = self._docs and post.path.resolve().is_relative_to(self._docs)
        page = Page(post, Flavour.SITE if is_on_site else Flavour.BLOG)
        prose, findings = page.prose, Findings(post)
        tables = [table for table in page.tables if not page.block_at(table.start)]
        exports = list(exported_tables(post.text))
        scope = scope_of(post.path, self.scope)
        self._averages[scope.book] += averages.on_page(page, scope.dialect.die_letter)
        if not (tables or exports):
            return Adoption([], None)
        catalogue = self._catalogues.setdefault(scope.book, Catalogue(scope))
        draft = _Draft(post, findings, _typed_outside(tables, prose))
        matches = {pasted.start: best_matches(pasted, catalogue) for pasted in tables}
        doubts = _sisters(page, matches, catalogue) if any(matches.values()) else {}
        for pasted in tables:
            draft.extent = attachments.extent(post.text, pasted, floor=draft.extent[1])
            found = matches[pasted.start]
            if doubt := doubts.get(pasted.start):
                findings.sister(pasted, found[0], doubt)
                self.tally.wrong += 0 if doubt.is_about_another else found[0].wrong
            elif found:
                self._adopt_table(draft, pasted, found, catalogue)
            else:
                self._report_unmatched(pasted, findings, catalogue)
        for pasted in exports:
            self._check_export(draft, pasted, catalogue)
        self._check_ranges(page, findings, matches)
        text = "".join([*draft.parts, post.text[draft.done :]])
        plan = FilePlan.of(post, text) if draft.parts else None
        sure = (table for table in tables if table.start not in doubts)
        recognised = [(t, matches[t.start][0]) for t in sure if len(matches[t.start]) == 1]
        return Adoption(findings.report, plan, recognised)

    def wrong_averages(self) -> list[str]:
        """The report on them, which must wait until all the posts have shown how they round."""
        found = (each for book in self._averages.values() for each in averages.disagreements(book))
        return [
            f"{place.file}:{place.line}: warning: {cause}; {hint}"
            for cause, hint, place, _ in found
            if place
        ]

    def _report_unmatched(
        self, pasted: PastedTable, findings: Findings, catalogue: Catalogue
    ) -> None:
        if miss := near_miss(pasted, catalogue):
            findings.near_miss(pasted, miss)
        elif findings.unmatched(pasted, with_sketch=self.tally.unmatched == 0):
            self.tally.unmatched += 1

    def _adopt_table(
        self, draft: _Draft, pasted: PastedTable, matches: list[TableMatch], catalogue: Catalogue
    ) -> None:
        findings = draft.findings
        match = matches[0]
        self.tally.wrong += match.wrong
        if len(matches) == 1 or match.wrong:
            findings.checked(pasted, match)
        if match.mostly_disagrees:
            findings.not_marked(
                pasted, "it may be another table, and no variant or pin explains it"
            )
        elif len(matches) > 1:
            findings.ambiguous(pasted, matches)
        else:
            self.tally.matched += 1
            self._mark(draft, pasted, match, catalogue.scope)
            _point_at_typed(draft, pasted, match)

    def _check_export(self, draft: _Draft, pasted: PastedTable, catalogue: Catalogue) -> None:
        matches = best_matches(pasted, catalogue)
        if not matches:
            self.tally.unmatched += 1
            advice = "name the program that made it under anydice: in a rule file"
            draft.findings.say(pasted, f"this export from AnyDice matches no rule; {advice}")
            return
        match, syntax = matches[0], markers.syntax_of(draft.post.path)
        self.tally.wrong += match.wrong
        draft.findings.checked(pasted, match)
        if not match.mostly_disagrees:
            self.tally.matched += 1
            marker = syntax.opener(match.candidate.expression) + syntax.closer()
            advice = f"for a table that sync keeps current, write {marker} in its place"
            draft.findings.say(pasted, f"note: not marked, as an export is only text; {advice}")

    def _mark(self, draft: _Draft, pasted: PastedTable, match: TableMatch, scope: Scope) -> None:
        post = draft.post
        place = marking(post, pasted, draft.extent)
        try:
            expression, options = self._proposer.marker(post, pasted, place, match, scope)
        except UnmarkableError as reason:
            draft.findings.not_marked(pasted, str(reason))
            return
        if options.keep:
            draft.findings.kept(pasted, options.keep)
        syntax = markers.syntax_of(post.path)
        opener = encodable(syntax.opener(f"{expression}{options}"), post)
        if markers.is_html(post.path):  # it may be pasted into WordPress
            opener = markers.filter_proof(opener)
        draft.parts += [post.text[draft.done : place.start], place.written(opener, syntax)]
        draft.done = place.end

    def _check_ranges(self, page: Page, findings: Findings, matches: _Matches) -> None:
        # A table of odds may have a die in its corner, and is still not rolled on.
        rolled = {
            start
            for start, found in matches.items()
            if not found or result_column(found[0].table) is not None
        }
        typed = [table for table in page.die_tables if table.pasted.start in rolled]
        for table in joined(typed):
            self.tally.random += 1
            for fault in die_coverage.faults(table, page.file):
                self.tally.faults += 1
                findings.fault(table.pasted, fault)


def _sisters(page: Page, matches: _Matches, catalogue: Catalogue) -> dict[int, Doubt]:
    """Tables that are marked already have their claims too, or a second run would decide anew."""
    claims = []
    for pasted in page.tables:
        found = matches.get(pasted.start)
        found = best_matches(pasted, catalogue) if found is None else found
        if len(found) == 1:
            claims.append((pasted, found[0]))
    return sisters(page, claims)


def _typed_outside(tables: list[PastedTable], prose: str) -> dict[str, list[TypedFigure]]:
    found = defaultdict(list)
    for figure in typed_figures(masked(prose, [(pasted.start, pasted.end) for pasted in tables])):
        found[figure.text].append(figure)
    return found


def _point_at_typed(draft: _Draft, pasted: PastedTable, match: TableMatch) -> None:
    """Note, once each, the table's figures that are typed in the prose too, and would go stale."""
    counts = Counter(cell.printed.text for cell in match.cells)
    for cell in match.cells:
        if counts[cell.printed.text] == 1 and cell.true.is_figure:
            labels = (cell.row, match.table.columns[cell.column or 0])
            for figure in draft.typed.pop(cell.printed.text, []):
                if figure.may_mean(labels):
                    draft.findings.typed(pasted, match, cell, figure)
