"""The page's player, fed every sequence of faces, gives the exact odds."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from dicebook.render.scripts.plan_data import PlanWriter
from dicebook.rolling.playing import play
from dicebook.rolling.randomness import SeededSource
from tests.rolling.playing import (
    DEPTH,
    FROM_ODDS,
    RULES,
    WITH_DICE,
    assert_same_odds,
    exact_odds,
    plan_for,
    scope_in,
)
from tests.support import ROOT

# Each sequence's value, with its chance as a numerator and a denominator.
EVERY_SEQUENCE = """([plan, depth]) => {
  const [found, pending] = [[], [[[], 1, 1]]];
  while (pending.length) {
    const [faces, top, bottom] = pending.pop();
    const left = [...faces];
    const weighted = (weights) => { if (left.length) return left.shift(); throw weights; };
    const luck = { weighted, fair: (sides) => weighted(Array(sides).fill(1)) };
    try {
      found.push([String(new dicebook.Roll(plan, plan.choices?.first, luck).fields[0].rolled.value), top, bottom]);
    } catch (weights) {
      if (!Array.isArray(weights)) throw weights;
      const total = weights.reduce((a, b) => a + b);
      if (faces.length < depth) weights.forEach((w, at) => w && pending.push([[...faces, at], top * w, bottom * total]));
    }
  }
  return JSON.stringify(found);
}"""


@pytest.fixture(scope="module")
def player(chromium):
    page = chromium.new_page()
    for name in ("roll-working.js", "roll-explaining.js", "roll-player.js"):
        page.add_script_tag(path=ROOT / "templates/assets" / name)
    yield page
    page.close()


@pytest.fixture(scope="module")
def scope(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "rules.yml").write_text(RULES)
    return scope_in(folder)


@pytest.mark.parametrize("expression", [*WITH_DICE, *FROM_ODDS])
def test_every_sequence_of_faces(player, scope, expression):
    plan, played = PlanWriter().plan(plan_for(expression, scope)), Counter()
    for value, top, bottom in json.loads(player.evaluate(EVERY_SEQUENCE, [plan, DEPTH])):
        played[value] += Fraction(top, bottom)
    assert_same_odds(played, exact_odds(expression, scope))


class _Recorded(SeededSource):
    def __init__(self, seed):
        super().__init__(seed)
        self.draws = []

    def fair(self, sides):
        self.draws.append(super().fair(sides))
        return self.draws[-1]

    def weighted(self, weights):
        self.draws.append(super().weighted(weights))
        return self.draws[-1]


# Each field's lines, for each of some lists of draws.
WORKINGS = """([plan, rolls]) => rolls.map((draws) => {
  const next = () => draws.shift();
  const { fields } = new dicebook.Roll(plan, plan.choices?.first, { fair: next, weighted: next });
  return fields.map(({ lines }) => lines.map(({ rolled, band }) => [
    rolled.title || "",
    rolled.working.map((token) => token.serial ? `<${token.face}${token.mark || ""}>` : token).join(""),
    dicebook.working.endingOf(rolled),
    band || "",
  ]));
})"""


def written(line):
    tokens = (x if isinstance(x, str) else f"<{x.face}{x.mark}>" for x in line.result.working)
    return [line.result.title, "".join(tokens), line.result.ending, line.band]


@pytest.mark.parametrize("expression", [*WITH_DICE, *FROM_ODDS, "hireling"])
def test_the_page_and_the_terminal_show_the_same_working(player, scope, expression):
    plan = plan_for(expression, scope)
    sources = [_Recorded(seed) for seed in range(12)]
    rolls = [play(plan, source, plan.choices.first if plan.choices else 0) for source in sources]
    expected = [[list(map(written, field.lines)) for field in roll] for roll in rolls]
    draws = [source.draws for source in sources]
    assert player.evaluate(WORKINGS, [PlanWriter().plan(plan), draws]) == expected


def test_results_drawn_from_a_table_differ_and_have_their_dice_rolled(player, scope):
    plan = PlanWriter().plan(plan_for("draw(4, night)", scope))
    for _ in range(20):
        shown = player.evaluate("(plan) => new dicebook.Roll(plan).fields[0].html", plan)
        goblins, *others = sorted(shown.split(", "))
        assert others == ["Boar", "Quiet", "Wolf"]
        assert goblins in ("<strong>1</strong> goblins", "<strong>2</strong> goblins")
