"""Giving a roll's figures the names that its rules have for them, for its working to show."""

from __future__ import annotations

import re
from contextlib import suppress

from dicebook.language import names
from dicebook.language import syntax as s
from dicebook.language.evaluation import Key
from dicebook.language.operations.scalars import TESTS
from dicebook.language.scope import Deferred, Scope
from dicebook.problems import DicebookError
from dicebook.rolling import plan as p
from dicebook.rolling.compiled import Compiled, Kind, Picked, Rolled
from dicebook.values.labels import as_title
from dicebook.values.style import Locale

# Names that tell a player nothing, as `r` and `x` do not.
_VAGUE = re.compile(r"..?|roll|rolled|rolls|die|dice|pool|result|total|value")
# In `damage_at(level)`, this leads to an argument that a working does not show.
_DANGLING = re.compile(r"_(at|for|of|with|against|vs)$")
# The ending of an English plural, and that of its singular. The first that fits is taken.
_PLURALS = (("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("s", ""))


def with_figure(rolled: Rolled, wording: str, for_one: str | None = None) -> Rolled:
    """A roll whose value is worded, as "highest #" does it."""
    figure = wording, wording if for_one is None else for_one
    return rolled._replace(step=p.Named(rolled.step, figure=figure))


def named(compiled: Compiled, name: str, formula: s.Node, scope: Scope) -> Compiled:
    """The value of a rule or a `let`, under its name.

    A count reads "5 successes", a question is named when it holds, and any other roll is titled.
    """
    name = _DANGLING.sub("", name)
    if _VAGUE.fullmatch(name):
        return compiled
    leaves = list(compiled.leaves()) if isinstance(compiled, Picked) else [compiled]
    steps = [leaf.step for leaf in leaves if isinstance(leaf, Rolled)]
    if not steps:
        return compiled
    words = name.replace("_", " ")
    title, figure = None, None
    if is_question(formula, scope):
        figure = "", words
    elif any(map(_is_a_count, steps)):
        figure = _counted(words, scope.locale)
    else:
        title = as_title(name)

    def leaf_named(leaf: Compiled) -> Compiled:
        if not isinstance(leaf, Rolled) or isinstance(leaf.step, p.Plain | p.Local | p.Odds):
            return leaf
        if figure and leaf.kind is not Kind.NUMBER:
            return leaf
        return leaf._replace(step=p.Named(leaf.step, title, figure))

    return compiled.map(leaf_named) if isinstance(compiled, Picked) else leaf_named(compiled)


def named_locally(compiled: Compiled, name: str, formula: s.Node, scope: Scope) -> Compiled:
    """The value of a `let`. In `let mine = hits(3)`, the rule words it and the `let` titles it."""
    is_a_rule = _definition_used(formula, scope) is not None
    if not (is_a_rule and isinstance(compiled, Rolled) and isinstance(compiled.step, p.Named)):
        return named(compiled, name, formula, scope)
    is_a_second_noun = compiled.step.figure and _singular(name)
    if _VAGUE.fullmatch(name) or is_a_second_noun:
        return compiled
    step = p.Named(compiled.step.value, as_title(name), compiled.step.figure)
    return compiled._replace(step=step)


def _is_a_count(step: p.Step) -> bool:
    match step:
        case p.Count():
            return True
        case p.Apply(sign, operands):
            return sign in TESTS or (sign in ("+", "-", "max", "min") and _any_counts(operands))
        case p.Named(value=inner) | p.Total(pool=inner) | p.Let(body=inner) | p.Given(body=inner):
            return _is_a_count(inner)
        case p.Case():
            return _any_counts(step.steps)
    return False


def _any_counts(steps: tuple[p.Step, ...]) -> bool:
    return any(map(_is_a_count, steps))


def _counted(words: str, locale: Locale) -> tuple[str, str]:
    """The wording of any count, and of 1. Only English plurals are known; others go first."""
    singular = _singular(words) if locale.language[:2] in ("", "en") else None
    if singular is None:
        return f"{words} #", f"{words} #"
    return f"# {words}", f"# {singular}"


def _singular(words: str) -> str | None:
    """
    >>> [_singular(word) for word in ("successes", "net hits", "sixes", "bonus", "score")]
    ['success', 'net hit', 'six', None, None]
    """
    if words.endswith(("ss", "us", "is")):
        return None
    for plural, singular in _PLURALS:
        if re.search(f"..{plural}$", words):  # so that "ties" is no plural of "ty"
            return words.removesuffix(plural) + singular
    return None


def _definition_used(node: s.Node, scope: Scope) -> Key | None:
    """The definition that a node names or calls, if it does."""
    if isinstance(node, s.Call):
        if names.builtin_called(node, scope):
            return None
        node = node.function
    with suppress(DicebookError):  # a name that means nothing is for the evaluator to report
        if names.is_definition(node, scope):
            return names.definition(node, scope)
    return None


def is_question(node: s.Node, scope: Scope, seen: set[Key] | None = None) -> bool:
    """Whether an expression is written to come out as yes or no, in every branch."""
    seen = set() if seen is None else seen
    match node:
        case s.Binary():
            return node.sign in (*TESTS, "and", "or")
        case s.Unary():
            return node.sign == "not"
        case s.If():
            return is_question(node.then, scope, seen) and is_question(node.otherwise, scope, seen)
        case s.Let():
            inner = scope.bind({node.name: Deferred(node.value, scope)})
            return is_question(node.body, inner, seen)
        case s.Given() | s.Require() | s.With():
            return is_question(node.body, scope, seen)
        case s.Name() if node.name in scope.locals:
            local = scope.locals[node.name]
            return isinstance(local, Deferred) and is_question(local.node, local.scope, seen)
        case s.Name() if node.name in names.CONSTANTS:
            return True
    key = _definition_used(node, scope)
    if key is None:
        return False
    if key in seen:  # its other branches decide
        return True
    seen.add(key)
    book, name = key
    formula = scope.formula(book, name)
    parameters = dict.fromkeys(scope.definition(book, name).parameters, 0)
    return formula is not None and is_question(formula, scope.inside(book).bind(parameters), seen)
