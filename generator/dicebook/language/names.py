"""Finding what a name refers to, and saying so helpfully when it refers to nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from dicebook.language import syntax as s
from dicebook.language.library import Book, Entry
from dicebook.language.parsing.parser import with_our_spelling
from dicebook.language.parsing.scanner import TEXT_HINT
from dicebook.language.registry import BUILTINS, Builtin
from dicebook.language.scope import Scope
from dicebook.problems import DicebookError, Problem, Problems, problem, suggest
from dicebook.values.quantities import UNITS, Unit, own_unit

CONSTANTS = {"true": 1, "false": 0}


def is_builtin(name: str, scope: Scope) -> bool:
    """Whether a call of this name means the built-in function, and not an author's definition.

    Anything in sight hides an `overridable` function. Only a rule with arguments or a scale hides
    any other, so a book may have a value called `count` and still call `count(…)`.
    """
    if name not in BUILTINS:
        return False
    if scope.book is None and BUILTINS[name].reserved:
        return True
    if scope.book and name not in scope.book.entries and name not in scope.locals:  # as is usual
        return True
    books = scope.visible_books()
    if BUILTINS[name].overridable:
        return name not in scope.locals and not any(name in book.entries for book in books)
    if len(books) != 1 or name not in books[0].entries:
        return True
    entry = books[0].entries[name]
    return not entry.definition.parameters and entry.section != "scales"


def builtin_called(node: s.Node, scope: Scope) -> Builtin | None:
    """The declaration of the built-in function that a node calls; None if it is anything else."""
    function = node.function if isinstance(node, s.Call) else None
    if isinstance(function, s.Name) and is_builtin(function.name, scope):
        return BUILTINS[function.name]
    return None


def may_change_a_rule(node: s.Node, scope: Scope) -> bool:
    """Whether a node's parts may not mean alone what they mean in it, as under `with`."""
    builtin = builtin_called(node, scope)
    return builtin.is_special_form if builtin else isinstance(node, s.With)


def qualifier(node: s.Node, scope: Scope) -> Book | None:
    """The book in `book.name`. A rule or a local value of the same name comes first."""
    if not (isinstance(node, s.Field) and isinstance(node.target, s.Name)):
        return None
    name = node.target.name
    if name in scope.locals:
        return None
    book = scope.book_called(name)
    if book and node.name not in book.entries and scope.find(name):
        return None
    return book


def is_definition(node: s.Node, scope: Scope) -> bool:
    """Whether a node has the form of a definition's name: `book.name`, or no local's name."""
    if isinstance(node, s.Name):
        return node.name not in scope.locals
    return qualifier(node, scope) is not None


def definition(node: s.Node, scope: Scope) -> tuple[Book, str]:
    """The book and the name that `name` or `book.name` refers to."""
    if type(node) is s.Name and scope.book and node.name in scope.book.entries:  # as is usual
        return scope.book, node.name
    assert isinstance(node, s.Name | s.Field)
    book = qualifier(node, scope) if isinstance(node, s.Field) else scope.find(node.name)
    if book and node.name in book.entries:
        return book, node.name
    error = _unknown(node.name, scope.inside(book) if book else scope)
    error.locate(*node.span)
    raise error


def _unknown(name: str, scope: Scope) -> DicebookError:
    """The problem with a name that means nothing here, with the likeliest way out."""
    known = [*scope.locals, *(n for book in scope.visible_books() for n in book.entries)]
    elsewhere = [book for book in scope.library.books if name in book.entries]
    if name in BUILTINS:
        hint = f"it is a function: write {BUILTINS[name].example}"
    elif any(name in book.variants for book in scope.visible_books()):
        hint = f"it is a variant: write … with {name}"
    elif elsewhere:
        hint = f"another book has it: write {elsewhere[0].identifier}.{name}"
    else:
        fallback = f"define it under rules:; {TEXT_HINT}"
        if not scope.library.books:
            fallback = "no rule file was found; run this in your project, or give --rules PATH"
        books = [book.identifier for book in scope.library.books]
        hint = suggest(name, [*BUILTINS, *books, *known], fallback)
    return problem(f'there is no rule called "{name}"', hint)


def require_arguments(name: str, parameters: tuple[str, ...], given: int) -> None:
    if given != len(parameters):
        wanted = "1 argument" if len(parameters) == 1 else f"{len(parameters)} arguments"
        raise problem(
            f'"{name}" takes {wanted}, not {given}', f"write {name}({', '.join(parameters)})"
        )


def unit(node: s.Amount, scope: Scope) -> Unit:
    """The unit of an amount such as `3 lb`. A book's own unit comes before a standard one."""
    name = node.unit
    if name in UNITS and not (scope.book and name in scope.book.units):
        return UNITS[name]
    own = {unit for book in scope.visible_books() for unit in book.units}
    if name in own:
        return own_unit(name)
    hint = suggest(name, [*UNITS, *own], f"declare a unit of your own with units: [{name}]")
    if name in scope.locals or scope.find(name):
        hint = f"to multiply, write {node.number} * {name}"
    elif name[0] == "d" and (name[1:] in scope.locals or scope.find(name[1:])):
        hint = f"for dice, write {node.number} d {name[1:]}"
    raise problem(f'there is no unit called "{name}"', hint)


def check(node: s.Node, scope: Scope, local_names: Collection[str] = ()) -> Problems:
    """Every unknown name and wrong call in an expression, found without evaluating it."""
    problems = Problems()
    # Only a local's name matters here, so each is bound to 0.
    pending = [(node, scope.bind(dict.fromkeys(local_names, 0)))]
    while pending:
        current, inner = pending.pop()
        children = [*current.children()]
        if unquoted := _unquoted_words(current, inner):
            problems.append(unquoted)
            continue
        try:
            skipped = _check_node(current, inner)
        except DicebookError as error:
            error.locate(*current.span)
            problems.extend(with_our_spelling(error.problems, current.span.source))
            skipped = current.function if isinstance(current, s.Call) else None
        if isinstance(current, s.Call) and current.function.typed == "source":
            continue  # it names definitions without using them
        for child in reversed(children):
            if child is not skipped:
                pending.append((child, _scope_of_child(current, child, inner)))
    return problems


def _unquoted_words(node: s.Node, scope: Scope) -> Problem | None:
    """A list such as [fail, mixed]. One unknown name may be misspelt, but several are words."""
    if not isinstance(node, s.ListOf):
        return None
    words = [item for item in node.children() if isinstance(item, s.Name)]
    if len(words) < len([*node.children()]):
        return None
    known = {*scope.locals, *CONSTANTS}
    unknown = [word for word in words if word.name not in known and not scope.find(word.name)]
    if len(unknown) < 2:
        return None
    quoted = ", ".join(f'"{word.name}"' for word in words)
    hint = f"if these are words, put each in double quotes: [{quoted}]"
    source, start, end = unknown[0].span
    return Problem(f'there is no rule called "{unknown[0].name}"', hint, source.place(start, end))


def _scope_of_child(node: s.Node, child: s.Node, scope: Scope) -> Scope:
    if isinstance(node, s.Binder) and child is not node.value:
        return scope.bind({node.name: 0})
    return scope


def used_by(formulas: Iterable[s.Node], entries: Iterable[Entry]) -> list[Entry]:
    """Those of the entries that some formulas may read, directly or not, going by their names."""
    unused = defaultdict[str, list[Entry]](list)
    for entry in entries:
        unused[entry.name].append(entry)
    found: list[Entry] = []
    pending = [formulas]
    while pending:
        for node in (node for formula in pending.pop() for node in s.descendants(formula)):
            if isinstance(node, s.Name | s.Field):
                used = unused.pop(node.name, [])
                found += used
                pending += [entry.definition.formulas() for entry in used]
    return found


def may_recur(node: s.Node, scope: Scope, callers: tuple[tuple[Book, str], ...] = ()) -> bool:
    """Whether evaluating this could lead to a rule with arguments that calls itself."""
    for call in s.descendants(node):
        if not isinstance(call, s.Call) or not is_definition(call.function, scope):
            continue
        if isinstance(call.function, s.Name) and is_builtin(call.function.name, scope):
            continue
        book, name = definition(call.function, scope)
        scope.budget.spend(call.cost)
        if (book, name) in callers:
            return True
        for formula in scope.definition(book, name).formulas():
            if may_recur(formula, scope.inside(book), (*callers, (book, name))):
                return True
    return False


def _check_node(node: s.Node, scope: Scope) -> s.Node | None:
    """Check one node, and return the child that was checked with it, if any."""
    if isinstance(node, s.Amount):
        unit(node, scope)
    elif isinstance(node, s.With):
        for span, book, name, value in node.changes:
            try:
                scope.owners(name, book, "rule" if value else "variant")
            except DicebookError as error:
                error.locate(*span)
                raise
    elif isinstance(node, s.Call):
        if isinstance(node.function, s.Name) and is_builtin(node.function.name, scope):
            BUILTINS[node.function.name].require(node)
            return node.function
        if is_definition(node.function, scope):
            owner, name = definition(node.function, scope)
            parameters = scope.definition(owner, name).parameters
            if parameters:  # or it may be a scale, which only its value shows
                require_arguments(name, parameters, len(node.arguments))
            return node.function
    elif isinstance(node, s.Name | s.Field) and is_definition(node, scope):
        if node.name not in CONSTANTS:
            owner, name = definition(node, scope)
            require_arguments(name, scope.definition(owner, name).parameters, 0)
        return node.target if isinstance(node, s.Field) else None
    return None
