"""`switch(…)`: anything that can be shown, under the standard rules and under some variants."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from dicebook.exhibits.calculator.definition import Calculator
from dicebook.exhibits.calculator.inputs import STANDARD
from dicebook.exhibits.charts.chart import on_shared_axes
from dicebook.exhibits.comparison import Comparer
from dicebook.exhibits.lowering import blocks_of
from dicebook.language.interpreter.evaluator import evaluate
from dicebook.language.operations.totals import finished
from dicebook.language.registry import MANY, special_form
from dicebook.language.scope import Scope
from dicebook.language.syntax import Call, Node, placed
from dicebook.language.values import Exhibit, Value, is_inline
from dicebook.problems import problem
from dicebook.values.blocks import Block, Data, Prose, leaves
from dicebook.values.formatted import escaped_value
from dicebook.values.labels import as_title
from dicebook.values.style import Locale
from dicebook.values.tables import Cell

_LONGEST_ROLL = 200  # in rows, as for a roll that a page shows alone
_WORDS_IN_A_NAME = 3  # enough for chart(duel.length), and short enough for an address


@dataclass(frozen=True, eq=False, kw_only=True)
class Version(Exhibit):
    """A value under one `variant`, which is "" for the standard rules."""

    kind = "switch_version"

    variant: str
    value: Value
    locale: Locale

    def blocks(self) -> Sequence[Block]:
        if is_inline(self.value):
            return [Prose(escaped_value(Cell(self.value, self.locale).text))]
        return blocks_of(self.value, self.locale, _LONGEST_ROLL)


@dataclass(frozen=True, eq=False, kw_only=True)
class Switch(Exhibit):
    """The site shows one version at a time. Anywhere else, each follows its title.

    `name` tells it from the others in a page's address.
    """

    kind = "switch"
    noun = "a switch"

    name: str
    versions: tuple[Version, ...]

    @property
    def versions_to_scale(self) -> list[Version]:
        """With their charts on the same axes, for the site. Those in posts stay as released."""
        values = on_shared_axes([version.value for version in self.versions])
        pairs = zip(self.versions, values, strict=True)
        return [replace(version, value=value) for version, value in pairs]

    def blocks(self) -> Sequence[Block]:
        return [
            block
            for version in self.versions
            for block in (Prose(f"**{escaped_value(version.title)}**"), *version.blocks())
        ]

    def as_data(self) -> Mapping[str, Data]:
        versions: list[Data] = [
            {"variant": each.variant, "title": each.title, "blocks": list(leaves(each.blocks()))}
            for each in self.versions
        ]
        return {"kind": self.kind, "versions": versions}


@special_form('switch(pool_odds, "big_dice")', 1, MANY, overridable=True)
def switch(scope: Scope, call: Call) -> Switch:
    """With no variant named, it offers each one that makes a difference."""
    shown, *named = call.arguments
    standard = _version(shown, "", scope)
    if isinstance(standard.value, Switch):
        raise shown.problem("this is a switch already", "name all the variants in one switch(…)")
    variants = dict.fromkeys(_variant(node, scope) for node in named)
    others = [_version(shown, variant, scope) for variant in variants]
    name = "-".join(re.findall(r"\w+", shown.typed)[:_WORDS_IN_A_NAME])
    others = others or _differing(shown, standard, scope)
    return Switch(name=name, versions=(standard, *others))


def _differing(shown: Node, standard: Version, scope: Scope) -> list[Version]:
    variants = dict.fromkeys(str(name) for book in scope.visible_books() for name in book.variants)
    versions = (_version(shown, name, scope) for name in variants)
    others = [version for version in versions if _differs(version, standard, scope)]
    if others:
        return others
    hint = "under variants:, change a rule that it uses; or show it without switch(…)"
    raise problem(f"no variant changes {shown.typed}", hint)


def _variant(node: Node, scope: Scope) -> str:
    if any(node.typed in book.variants for book in scope.visible_books()):
        return node.typed
    name = evaluate(node, scope)
    if not isinstance(name, str):
        raise node.problem("expected the name of a variant", 'write switch(odds, "big_dice")')
    placed(node, scope.owners, name, "", "variant")
    return str(name)


def _version(node: Node, variant: str, scope: Scope) -> Version:
    inner = scope.with_variant(variant) if variant else scope
    with scope.budget.figure():
        value = placed(node, finished, evaluate(node, inner), scope.budget)
    title = scope.locale.own_word(as_title(variant)) or scope.locale.word(STANDARD)
    return Version(title=title, variant=variant, value=value, locale=scope.locale)


def _differs(version: Version, standard: Version, scope: Scope) -> bool:
    if version.value is standard.value:  # it was remembered, so it read no rule that has changed
        return False
    if isinstance(version.value, Calculator):  # its tables may not hold all its answers
        return True
    with scope.budget.figure():
        return bool(Comparer(scope.locale, scope.budget).shifts(standard.value, version.value))
