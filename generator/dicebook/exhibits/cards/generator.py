"""A card whose texts hold rolls, so that all of it can be rolled: a character, an inn, a hoard."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicebook.exhibits.definitions import Formula, Name
from dicebook.exhibits.random_tables.phrases import RollablePhrase
from dicebook.language.scope import Scope
from dicebook.language.values import is_inline
from dicebook.rolling import plan as p
from dicebook.rolling.bindings import Bindings
from dicebook.rolling.compile.decks import rolled_once
from dicebook.rolling.compiled import Compiled, Context, Kind, Known, Picked, Rolled
from dicebook.rolling.compiler import Compiler
from dicebook.rolling.plans import refusal_at
from dicebook.values.formatted import escaped_value


class CardText(NamedTuple):
    """`part` is "title", "subtitle", "text" or "stat". Only a stat has a name."""

    part: str
    name: str
    phrase: RollablePhrase


class CardGenerator(NamedTuple):
    """Each of `values` is rolled once, so that the texts which use it agree.

    `name` is the card's own, which stands in for a title that is rolled.
    """

    name: str
    values: Mapping[Name, Formula]
    texts: Sequence[CardText]
    scope: Scope

    @property
    def has_tables(self) -> bool:
        """Whether it rolls more than the dice that any stat block has."""
        return any(hole.expands for text in self.texts for hole in text.phrase.holes)

    def plan(self) -> p.Plan:
        compiler = Compiler()
        with self.scope.evaluation.expression():
            bindings, fields = self.compiled(compiler)
        slots = {roll.slot for roll in bindings.rolls}

        def reads(step: p.Step) -> tuple[int, ...]:
            return tuple(sorted(p.slots_read(step) & slots))

        fields = [field._replace(reads=reads(field.step)) for field in fields]
        shared = [roll._replace(reads=reads(roll.step)) for roll in bindings.rolls]
        plan = compiler.plan(_with_rerolls(fields, shared), shared)
        return plan._replace(needs_example=self.has_tables)

    def step(self, compiler: Compiler) -> Rolled:
        """The whole card on one line, as a result of something else."""
        bindings, fields = self.compiled(compiler)
        shown: list[str | int] = []
        for at, field in enumerate(fields):
            separator = " · " if at else ""
            name = f"{escaped_value(field.name)}: " if field.name else ""
            shown += [separator + name, at]
        line = p.Text(tuple(shown), tuple(field.step for field in fields))
        return Rolled(bindings.before(line), Kind.SHOWN)

    def compiled(self, compiler: Compiler) -> tuple[Bindings, list[p.PlanField]]:
        """The rolls of its values, and a field for each stat and each text that holds a roll."""
        context = Context(self.scope)
        bindings = Bindings(compiler, context)
        for name, node in self.values.items():
            with refusal_at(node):
                value = rolled_once(compiler, node, context, bindings)
            context = context.bind(name, value)
            if _is_a_roll(value):
                context = replace(context, formulas={**context.formulas, name: node})
        fields = [
            p.PlanField(name, phrase.step(compiler, context), part=part)
            for part, name, phrase in self.texts
            if part == "stat" or phrase.holes
        ]
        return bindings, fields


def _with_rerolls(fields: Sequence[p.PlanField], shared: Sequence[p.Shared]) -> list[p.PlanField]:
    """Say which values each field rolls again with its own dice.

    Those are the ones that it prints, as `{beds}` does, and not those that it only rolls from, as
    `{pick(fare.dishes)}` does. A value that no field prints goes with the first that reads it.
    """
    printed = [_printed_slots(field.step) for field in fields]
    taken = set[int]().union(*printed)
    sources = {value.slot: value.reads for value in shared}
    found = []
    for field, own in zip(fields, printed, strict=True):
        rerolls = own & set(field.reads)
        pending = list(field.reads)
        while pending:
            slot = pending.pop()
            if slot in rerolls or slot not in taken:
                rerolls.add(slot)
                taken.add(slot)
                pending += (source for source in sources[slot] if source not in taken)
        found.append(field._replace(rerolls=tuple(sorted(rerolls))))
    return found


def _printed_slots(text: p.Step) -> set[int]:
    holes = text.holes if isinstance(text, p.Text) else ()
    return {slot for hole in holes if not p.throws_dice(hole) for slot in p.slots_read(hole)}


def _is_a_roll(value: Compiled) -> bool:
    """Whether it has odds to ask about, unlike a record or a list that was picked."""
    if isinstance(value, Picked):
        leaves = (leaf.value if isinstance(leaf, Known) else () for leaf in value.leaves())
        return all(is_inline(leaf) and not isinstance(leaf, tuple) for leaf in leaves)
    return isinstance(value, Rolled)
