"""A calculator: inputs for the reader to pick, and results worked out for every combination."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from dicebook.exhibits.calculator.factoring import Factoring
from dicebook.exhibits.calculator.inference import inferred_roll
from dicebook.exhibits.calculator.inputs import Input, InputDefinition
from dicebook.exhibits.calculator.printing import (
    example_table,
    is_small,
    printed_tables,
    unabridged_tables,
)
from dicebook.exhibits.calculator.results import CalculatorResult, ResultDefinition, complaints
from dicebook.exhibits.calculator.rolls import CalculatorRoll
from dicebook.exhibits.calculator.subtotals import Subtotal
from dicebook.exhibits.calculator.sweep import Sweep, names_in
from dicebook.exhibits.checks import Condition
from dicebook.exhibits.definitions import Definition, Formula, Key, Name, Plain, StyledPart, Words
from dicebook.exhibits.formulas import label, prose
from dicebook.language.names import is_builtin
from dicebook.language.scope import Scope
from dicebook.language.values import Exhibit
from dicebook.problems import problem
from dicebook.rolling.plan import Plan
from dicebook.values.blocks import Block, Data, Prose
from dicebook.values.formatted import escaped_value
from dicebook.values.tables import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Calculator(Exhibit):
    """`name` identifies it in a page's URL. `tables` stand in for it wherever no script runs.

    On paper and in errata, its `example` stands in for those, if it has one.
    """

    kind = "calculator"
    noun = "a calculator"

    name: str
    description: str
    inputs: tuple[Input, ...]
    results: tuple[CalculatorResult, ...]
    checks: tuple[CalculatorResult, ...]
    subtotals: tuple[Subtotal, ...]
    tables: tuple[Table, ...]
    example: Table | None
    in_full: bool
    dice: CalculatorRoll | None

    def blocks(self) -> Sequence[Block]:
        """Markdown has no captions, and a grid does not say what it holds without one."""
        return [
            block
            for table in self.tables
            for block in (Prose(f"**{escaped_value(table.title)}**"), replace(table, title=""))
        ]

    def as_data(self) -> Mapping[str, Data]:
        inputs = {each.name: [choice.label for choice in each.choices] for each in self.inputs}
        results = {result.name: unabridged_tables(result) for result in self.results}
        return {"kind": self.kind, "title": self.title, "inputs": inputs, "results": results}

    def plan(self) -> Plan | None:
        return self.dice.first_plan() if self.dice else None


@dataclass(frozen=True, eq=False, kw_only=True)
class CalculatorDefinition(Definition, StyledPart):
    """The reader picks from `inputs`, and sees `results`. Style keys apply to every result."""

    title: Words | None = None
    description: Words | None = None
    inputs: Annotated[Mapping[Name, InputDefinition], Key(least=1)]
    values: Mapping[Name, Formula] = field(default_factory=dict)
    results: Annotated[Mapping[Plain, ResultDefinition], Key(least=1)]
    checks: Mapping[Plain, Condition] = field(default_factory=dict)
    roll: Formula | None = None
    in_full: bool = False

    def check(self) -> None:
        for name in self.values.keys() & self.inputs.keys():
            raise problem(f'"{name}" is both an input and a value', "rename one of them")

    def local_names(self) -> set[str]:
        return {*self.inputs, *self.values}

    def evaluate(self, scope: Scope) -> Calculator:
        name, locale = scope.evaluation.innermost, scope.locale.changed(self.style)
        self._require_independent_inputs(scope)
        inputs = tuple(given.input(str(key), scope) for key, given in self.inputs.items())
        sweep = Sweep(inputs, self.values, scope)
        factoring = Factoring(sweep)
        results = tuple(
            given.result(str(key), factoring, locale) for key, given in self.results.items()
        )
        checks = tuple(complaints(str(key), given, factoring) for key, given in self.checks.items())
        example = example_table(inputs, results, locale)
        # No table could hold a useful share of a character builder's answers.
        tables = (example,) if sweep.is_large else tuple(printed_tables(results, locale))
        is_printed_whole = self.in_full or (is_small(tables) and not sweep.is_large)
        dice = CalculatorRoll(self.roll, sweep) if self.roll else None
        return Calculator(
            title=label(self.title, scope),
            name=str(name),
            description=prose(self.description, scope),
            inputs=inputs,
            results=results,
            checks=checks,
            subtotals=factoring.subtotals,
            tables=tables,
            example=None if is_printed_whole else example,
            in_full=self.in_full,
            dice=dice or inferred_roll(self.results.values(), sweep),
        )

    def _require_independent_inputs(self, scope: Scope) -> None:
        for given in self.inputs.values():
            for node in filter(None, (given.choices, *given.labelled.values())):
                for name in sorted(names_in([node]) & self.local_names()):
                    if not scope.find(name) and not is_builtin(name, scope):
                        hint = 'offer every choice, and in a result write if … then "–" else …'
                        raise node.problem(f'an input\'s choices cannot depend on "{name}"', hint)
