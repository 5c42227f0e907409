"""What a calculator's Roll button rolls, as plans."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dicebook.dice.distribution import Distribution
from dicebook.exhibits.calculator.inputs import Input, count
from dicebook.exhibits.calculator.results import ResultDefinition
from dicebook.exhibits.calculator.sweep import Sweep
from dicebook.exhibits.definitions import Formula
from dicebook.language import syntax as s
from dicebook.language.scope import Scope
from dicebook.problems import DicebookError
from dicebook.rolling import naming
from dicebook.rolling import plan as p
from dicebook.rolling.compile.branches import band_label
from dicebook.rolling.compiled import Context, Kind, NoDiceError, Rolled
from dicebook.rolling.compiler import Compiler
from dicebook.rolling.plans import step_of
from dicebook.rolling.targets import test_of
from dicebook.values.formatted import escaped_value

# A plan takes up to a millisecond. Past this many, numbers are left for the page to fill in.
_MOST_PLANS = 300


class CalculatorPlans(NamedTuple):
    """A plan for each combination of `inputs`. Each of `slots` stands for an input's number."""

    inputs: Sequence[Input]
    plans: Sequence[p.Plan]
    slots: Sequence[Input]


class CalculatorRoll(NamedTuple):
    """One that `is_test` comes out as yes or no. One that is `banded` has that result's bands.

    One that `is_inferred` from a result was not asked for, so it is left out if it has no plans.
    """

    node: Formula
    sweep: Sweep
    is_test: bool = False
    banded: ResultDefinition | None = None
    is_inferred: bool = False

    def first_plan(self) -> p.Plan:
        with self.sweep.scope.evaluation.expression():
            return self._plan(self.sweep.scope_of({each: each.first for each in self.sweep.inputs}))

    def plans(self) -> CalculatorPlans | None:
        try:
            return self._plans()
        except DicebookError:
            if self.is_inferred:
                return None
            raise

    def _plans(self) -> CalculatorPlans:
        nodes = [self.node, *(self.banded.nodes() if self.banded else ())]
        inputs = self.sweep.read_by(nodes)
        with self.sweep.scope.evaluation.expression():
            if count(inputs) > _MOST_PLANS and (slots := self._open_inputs(inputs)):
                fixed = [each for each in inputs if each not in slots]
                with suppress(DicebookError):  # each combination may yet be sound alone
                    plans = self.sweep.over(fixed, partial(self._plan, slots=slots))
                    return CalculatorPlans(fixed, plans, slots)
            return CalculatorPlans(inputs, self.sweep.over(inputs, self._plan), ())

    def _open_inputs(self, inputs: Sequence[Input]) -> list[Input]:
        """The inputs that the page can fill into a plan: numbers that no band or value reads."""
        band_nodes = self.banded.nodes() if self.banded else ()
        in_bands = [node for node in band_nodes if node is not self.node]
        needed = self.sweep.read_by([*in_bands, *self.sweep.values.values()])
        return [each for each in inputs if each not in needed and _numbers(each)]

    def _plan(self, scope: Scope, slots: Sequence[Input] = ()) -> p.Plan:
        node, is_question = self.node, self.is_test or naming.is_question(self.node, scope)
        compiler, context = Compiler(plays_recursion=is_question), Context(scope)
        if is_question and (label := _label_asked_about(node)):
            node, is_question = label, False
        for each in slots:  # they get the first slots, in order
            odds = partial(_any_of, _numbers(each))
            context = context.bind(each.name, Rolled(p.Local(compiler.slot()), odds=odds))
        step = step_of(compiler, node, context)
        if self.banded:
            step = self._looked_up(self.banded, compiler, context, step)
        return compiler.plan([p.PlanField("", step, is_question=is_question and not self.banded)])

    def _looked_up(
        self, banded: ResultDefinition, compiler: Compiler, context: Context, total: p.Step
    ) -> p.Step:
        """A total that a plan cannot compare, such as a fraction, is shown without its band."""
        try:
            total = compiler.operand(self.node, context, Kind.LABEL).step
        except (NoDiceError, DicebookError):
            return total
        rows = (
            p.LookupRow(test_of(band.key), band_label(band.key), p.Text((escaped_value(name),)))
            for band, name in banded.bands_in(context.scope)
        )
        return p.Lookup(total, tuple(rows))


def _label_asked_about(node: Formula) -> Formula | None:
    """`fight` in `fight == "party"`. Who won answers the question, and says more than yes or no."""
    match node:
        case s.Binary(sign="==" | "!=", right=s.Literal(value=str())):
            return node.left
        case s.Binary(sign="==" | "!=", left=s.Literal(value=str())):
            return node.right
        case s.Let() | s.With() if label := _label_asked_about(node.body):
            return replace(node, body=label)
    return None


def _numbers(given: Input) -> list[int]:
    """An input's values, if all are whole numbers that a plan can hold."""
    values = (choice.value for choice in given.choices)
    numbers = [value for value in values if isinstance(value, int) and abs(value) <= p.LARGEST]
    return numbers if len(numbers) == len(given.choices) else []


def _any_of(numbers: Sequence[int]) -> Distribution[int]:
    return Distribution.tally(((number, 1) for number in numbers), len(numbers))
