"""Rolls to try both players on, and a way to feed a player every sequence of faces."""

from collections import Counter
from fractions import Fraction
from itertools import islice

from dicebook.books.project import Project
from dicebook.language.interpreter.evaluator import evaluate
from dicebook.language.operations.totals import distribution_of
from dicebook.language.parsing.parser import parse
from dicebook.language.top_level import top_scope
from dicebook.problems import Source
from dicebook.rolling.plans import plan_of
from dicebook.rolling.playing import play
from dicebook.values.formats import as_text
from dicebook.values.style import PLAIN

DEPTH = 7  # throws. Only a roll with no end has longer sequences, and their chance is allowed for.

RULES = """\
rules:
  sides: 4
  check(bonus): d6 + bonus >= 5
  spread(p): highest(p) - lowest(p)
  successes(dice): if dice > 0 then count(dice d sides, 3..) else lowest(2 d sides) >= 3
  sword: "{damage: d4 + 1, crit: 2d4kh1}"
  coin: '["heads", "tails", "tails"]'
  countdown(n): if n == 0 then 0 else d2 * 2 + countdown(n - 1)
  green: "d{{}, {hit: 1}, {hit: 1, surge: 2}}"
  purple: "d{{}, {hit: -1}}"
  cards: |
    deck([{rank: r, suit: s} for r in 1..2 for s in ["cups", "coins"]])
  clock(n): if n <= 0 then 0 else 1 + clock(n - 1 - (d2 == 2))
  reaches(n): let r = 2d2 in if r >= n then true else largest_set(r) == 2 and reaches(n - r)
  rolls_on: let r = d3 in if r == 3 then r + rolls_on else r
  grade(dice): |
    let roll = dice d 3, hits = count(roll, 2..) in
    if hits == 0 then "Miss" else if highest(roll) < 3 then "Graze" else "Hit"
variants:
  small: {sides: 2}
scales:
  weight: {base: 10 lb, factor: 2}
random_tables:
  beast: {roll: d4, rows: {1: Wolf, 2-4: Boar}}
  night: {roll: d6, rows: {1-3: Quiet, 4: "**{d2}** goblins", 5-6: "{beast}"}}
  odd: {roll: d6, rows: {"1,3,5": Odd, "2, 4, 6": "Even {night}"}}
  again: {roll: d3, rows: {1: Stop, 2: "{beast}", 3: "{again}"}}
  halves: {roll: "d{0.5, 1, 2.5}", rows: {1-: Low, 2+: High}}
  shares: {rows: [{result: A, weight: 3}, B]}
  mood: {roll: d4, modifier: 1..2, rows: {2-3: Sour, 4-5: Fair, 6: Glad}}
  pack: {for: {n: 1..3}, result: "{n} of {pick(coin)}", weight: n}
cards:
  move: {for: {edge: -1..1}, roll: 2d4 + edge, bands: {7+: Hit, 4-6: Graze, 3-: Miss}}
  hireling:
    values: {might: 3d4}
    stats: {Load: "{might * 10 + d2}", Might: "{might}, in {night}", Best: "{highest(might)}"}
"""

WITH_DICE = """
3d4 + 2
d6 - d4 - (d2 - 1)
-d4 * (d3 + 1)
(d6 - 4) // 2
floor((d6 - 4) / d2) + ceil((d4 - 3) / 2)
abs(d4 - d4) + max(d3, d2, 2) - min(d3, d2)
d6 / 2
2 ^ d3
d4 * 10 lb
weight(d3)
round(d6 / 4)
d%
d66
2dF
2d{0, 0, 1, 5}
d{-1..1}
d{"heads", "tails"}
count(3 d coin, "tails")
(d3)d3
2d(d3)
4d3kh2
3d4kl1
4d3dl1dh1
3d3kh(d2)
2d4kh5
3d3min2
2d4max3kh1
2d3ro1
d4ro<=2
d3rr1
d3!
d3!>=2depth2
2d3!depth1kh2
2d3!!depth1kh1
2d3!pdepth2
d3!!depth2max4
2d3xo
d3ro1!depth1
d4rr1!depth1
4d3cs>=2
3d4cs>2df=1
3d4kh2cs<4
3d3cs=(d3)
{d4, 2d2}kh1
{2d3 + d4}kh2
{d3!depth1, d2!depth1}kh1
count(3d4, [1, 3..4])
count(3d3, d3..)
count((d3)d2)
middle(3d4)
rank(3d4, 2)
highest([d4, d2 + 1, 2])
largest_set(4d3)
highest(pool(2, 2d3kl1))
reroll(2d3, 1)
reroll(reroll(d4ro1, 2), 3)
let r = 2d4min2 in reroll(r, 2) - r
reroll(pool(2, d2 + 1), 3)
let r = 3d3 in count(reroll(highest(r, 2), 1..2), 3)
let r = d6 in r - r
let r = 3d3 in count(r, highest(r)) * lowest(r)
let a = d4, b = d4 in if a == b then 0 else 12 / (a - b)
let r = d3 in mean(r d 4) + r
let r = d4 in mean(d4 > r)
if d4 >= 3 then 2d3 else "miss"
count(if d2 == 1 then 3d2 else d3, 2)
d4 > 2 and d3 > 1 or not d2 - 1
check(1) + check(d2)
spread(3d4)
successes(d3 - 1)
successes(2) with small
(2 d sides) with sides = 3
sword.damage + sword.crit
let hero = rolled({str: 2d3, dex: d2}) in hero.str - hero.str + hero.dex
let hero = {str: d3} in hero.str - hero.str
sum([d2 * n for n in 1..3])
[d3, d2 + 1]
[10, 20, 40][d3]
pick([{hp: 2}, {hp: d3}]).hp
pick("Ash, Elm (old, bent)")
lookup({..4: "miss", 5..6: d2, 7..: "hit"}, 2d4)
lookup(move, 2d4 + 1)
lookup(night, d2 + 4)
beast
night
odd
again
shares
mood
pack
night == "Wolf"
let b = night in (b == "Quiet") + (b == "d2 goblins")
repeat r = d3 while r == 3
let a = d6, b = d6 given a + b > 2 in a - b
draw(2, deck(1..3, copies = 2))
highest(draw(d2, [1, 2, 2, 5]))
count(draw(2, deck(["a", "b", "c"], weights = [3, 1, 0.5])), "a")
let h = deal(deck(1..4), [2, 1]) in highest(h[1]) > h[2]
let h = draw(2, cards) in h.rank * largest_set(h.suit)
pool(2, green)
2 d green + purple
let r = pool(2, green) + pool(2, purple) in r.hit + 10 * r.surge
(if d2 == 1 then green else purple).hit
count(pool(3, green).hit, 1)
showing(3d3, 2..)
sets(4d3)[1].size
let r = 3d4 in max([s.face for s in sets(r) if s.size >= 2], default = 0) + lowest(r)
runs(reroll(2d3, 1))[1].size
count([p for p in pairs(2d3, 2d2) if p[1] > p[2]])
pairs_won(2d3, 2d2)
sum([x * x for x in 2d3])
3d4[2]
let r = 3d3 in r[1] * 10 + r[d2 + 1]
let r = 3d3 in count([r[i] + r[j] for i in 1..3 for j in 1..3 if i < j], [4, 5])
showing({2d3 + d{3, 4}}, 3..)[1]
(3 d coin)[2]
sort(3d3) > sort(2d4)
let a = 2d3, b = 2d3 in sort(a) <= sort(b)
[d3, d2] >= [d3, 2]
log(2 ^ d4, 4)
factorial(d4)
round(d6 * 25, -2)
let p = highest([1, 1, 2], 2) in largest_set(p) + d2
let p = without([1, 2, 2], [1]) in count(p, 2) + d2
count(draw(1, beast), "Wolf")
draw(1, night)[1]
reaches(6)
rolls_on >= 5 or d2 == 1
grade(3)
let r = 3d3 in count(r, 3) - count(r, 1) + count(r)
let hope = d4, fear = d4 in if hope > fear then hope + fear else 0
grade(2) == "Hit"
max(spread(3d3) + 1 - 2, 0)
let r = d6 in (r + 2 >= 6) + (r + 2 >= 4) + (r + 1 > 3)
let mine = successes(2), theirs = successes(2) in mine - theirs
""".strip().splitlines()

FROM_ODDS = [
    "clock(3)",
    "count(without(2d3, d3))",
    "count(reroll(draw(2, 1..4), 1), 2)",
    "let r = 3d4 given r == 12 or r == 3 in r",
    "countdown(2)",
    "d{0.5, 1}",
    "d4rr4!depth1",
    "halves",
]


def scope_in(folder):
    return top_scope(Project.find(folder).library())


def plan_for(expression, scope):
    with scope.evaluation.expression():
        return plan_of(parse(Source(expression)), scope)


def exact_odds(expression, scope):
    with scope.evaluation.expression():
        roll = distribution_of(evaluate(parse(Source(expression)), scope), scope.budget)
    return {as_text(outcome, PLAIN): Fraction(w, roll.total) for outcome, w in roll.known()}


class _OutOfFacesError(Exception):
    pass


class Script:
    """Luck that gives these faces, and then says what it was asked for next."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def weighted(self, weights):
        if (face := next(self.faces, None)) is None:
            raise _OutOfFacesError(weights)
        return face

    def fair(self, sides):
        return self.weighted([1] * sides)


def every_sequence(plan, depth=DEPTH, choice=None):
    """What each sequence of faces plays to, with its chance."""
    choice = (plan.choices.first if plan.choices else 0) if choice is None else choice
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            yield play(plan, Script(faces), choice), chance
        except _OutOfFacesError as asked:
            (weights,) = asked.args
            if len(faces) < depth:
                share = chance / sum(weights)
                pending += [((*faces, at), share * w) for at, w in enumerate(weights) if w]


def played_odds(plan, depth=DEPTH, most=None):
    """From every sequence, or from the first `most` of them."""
    found = Counter()
    for (played,), chance in islice(every_sequence(plan, depth), most):
        found[str(played.result.value)] += chance
    return dict(found)


def assert_same_odds(played, exact):
    """Equal, if every sequence ended. Otherwise short of it by no more than those that did not."""
    unfinished = 1 - sum(played.values())
    assert unfinished < Fraction(1, 1000)
    assert played.keys() <= exact.keys()
    for outcome, chance in exact.items():
        assert 0 <= chance - played.get(outcome, 0) <= unfinished, outcome
