"""A generator as it is printed, where each roll says how to make it: "[roll on Guests]"."""

from __future__ import annotations

from contextlib import suppress

from dicebook.exhibits.random_tables.phrases import Hole, RollablePhrase, unrolled
from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.interpreter.evaluator import inline_of
from dicebook.language.scope import Deferred, Scope
from dicebook.language.values import Exhibit
from dicebook.problems import DicebookError
from dicebook.values.formats import as_text
from dicebook.values.labels import as_title
from dicebook.values.tables import Table


def with_instructions(phrase: RollablePhrase) -> RollablePhrase:
    """A phrase that says what to do for each roll which is more than plain dice."""

    def instructed(hole: Hole) -> Hole:
        return hole._replace(text=f"[{_words(hole.node, phrase.scope)}]") if hole.expands else hole

    parts = (instructed(part) if isinstance(part, Hole) else part for part in phrase.parts)
    return phrase._replace(parts=tuple(parts))


def _words(node: s.Node, scope: Scope) -> str:
    word = scope.locale.word
    match node:
        case s.Name() if isinstance(local := scope.locals.get(node.name), Deferred):
            return _words(local.node, local.scope)
        case s.Call() if _is_builtin(node, "pick", scope):
            return f"{word('pick from')} {_subject(node.arguments[0], scope)}"
        case s.Call() if _is_builtin(node, "lookup", scope) and _title(node.arguments[0], scope):
            table, roll = (_subject(argument, scope) for argument in node.arguments)
            return f"{word('roll on')} {table}: {roll}"
        case s.Text():
            parts = (x if isinstance(x, str) else f"({_words(x, scope)})" for x in node.parts)
            return "".join(parts)
        case s.If():
            return f"{_words(node.then, scope)} / {_words(node.otherwise, scope)}"
    title = _title(node, scope)
    return f"{word('roll on')} {title}" if title else _subject(node, scope)


def _subject(node: s.Node, scope: Scope) -> str:
    """What a reader would look for: a title, a name, or the options themselves."""
    if title := _title(node, scope):
        return title
    match node:
        case s.Name():
            return as_title(node.name)
        case s.Field():
            return f"{_subject(node.target, scope)}: {node.name.replace('_', ' ')}"
        case s.Index():
            return _subject(node.target, scope)
        case s.Call() if not names.builtin_called(node, scope):
            return _subject(node.function, scope)
        case s.ListOf():
            return ", ".join(_option(item, scope) for item in node.items)
    return _option(node, scope)


def _option(node: s.Node, scope: Scope) -> str:
    """A fixed value or plain dice as they are printed, and anything else as it was typed."""
    if isinstance(node, s.RecordOf) and "name" in dict(node.fields):
        node = dict(node.fields)["name"]
    with suppress(DicebookError):
        value = unrolled(node, scope)
        if value is not None:
            return as_text(inline_of(value, scope), scope.locale.for_rules)
    return node.typed


def _title(node: s.Node, scope: Scope) -> str:
    """The title of the table or the card that a node is; nothing if it is anything else."""
    value = None
    with suppress(DicebookError):
        value = unrolled(node, scope)
    if not isinstance(value, Table | Exhibit):
        return ""
    return value.title.strip() or (as_title(node.name) if isinstance(node, s.Name) else "")


def _is_builtin(call: s.Call, name: str, scope: Scope) -> bool:
    builtin = names.builtin_called(call, scope)
    return builtin is not None and builtin.name == name
