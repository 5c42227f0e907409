"""The author's checks that a change breaks."""

from __future__ import annotations

from dicebook.changes.books import BookPairs
from dicebook.exhibits.checks import Failure, failures_in
from dicebook.problems import Problems


def broken_checks(books: BookPairs) -> list[tuple[str, Failure]]:
    """What fails now and did not before, each with the name of its book."""
    found = []
    for book in books.new.books:
        if book.name not in books.touched or not books.is_readable(book):
            continue
        mistakes = Problems()
        failing = failures_in(book, books.new.scope, mistakes)
        books.new.problems.extend(each for each in mistakes if each.severity == "error")
        former = books.former(book)
        # A check that could not be worked out then is not known to have failed.
        failed = failures_in(former, books.old.scope, Problems()) if former and failing else []
        known = {(failure.check, failure.subject) for failure in failed}
        for failure in failing:
            if (failure.check, failure.subject) not in known:
                problem = books.new.relabelled(failure.problem)
                found.append((book.name, failure._replace(problem=problem)))
    return found
