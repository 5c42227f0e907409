"""Questions that designers ask, each with a figure that was worked out elsewhere."""

from fractions import Fraction

import pytest

from dicebook import evaluate

RULES = """
    rules:
      green: "d{{}, {hit: 1}, {hit: 1}, {hit: 2}, {surge: 1}, {surge: 1}, {hit: 1, surge: 1}, {surge: 2}}"
      purple: "d{{}, {hit: -1}, {hit: -2}, {surge: -1}, {surge: -1}, {surge: -1}, {surge: -2}, {hit: -1, surge: -1}}"
      cards: 'deck([{rank: r, suit: s} for r in 1..13 for s in ["c", "d", "h", "s"]])'
      uses(die): if die < 4 then 0 else 1 + uses(if d(die) <= 2 then die - 2 else die)
      clock(ticks): if ticks <= 0 then 0 else 1 + clock(ticks - (d6 >= 4))
      point(target): let r = 2d6 in if r == target then 1 else if r == 7 then 0 else point(target)
      top(best): let r = 2d3 in if highest(r) < highest(best) then highest(best) else top(r)
      keep(p): if d6 > 3 then p else if d6 > 3 then keep(p) else first
      first: let r = 2d4 in if count(r, 1) > 0 then keep(r) else 0
      tries(so_far): if d6 == 6 then so_far else tries(so_far + 1)
      craps: let r = 2d6 in if r == 7 or r == 11 then 1 else if r <= 3 or r == 12 then 0 else point(r)
"""
SIX = "let a = 4d6kh3, b = 4d6kh3, c = 4d6kh3, e = 4d6kh3, f = 4d6kh3, g = 4d6kh3 in"


@pytest.mark.parametrize(
    ("expression", "figure"),
    [
        ("mean(let a=d20, b=d20, c=d20, e=d20 in (a>10)+(b>10)+(c>10)+(e>10))", "2"),
        ("chance(let a=d100, b=d100, c=d100 in a + b > c)", "16667/20000"),
        ("mean(sum([d20 for i in 1..200]))", "2100"),
        ("mean(let r = 10d10 in sum([count(r, f) // 2 for f in 1..10]))", "10814201/3906250"),
        ("chance(let r = 10d10 in sum([count(r, f) >= 2 for f in 1..10]) >= 2)", "0.944324829"),
        ("mean(let a = 3d6, b = 3d6 in sum([min(count(a, f), count(b, f)) for f in 1..6]))", "1423/1296"),
        ("mean(pairs_won({3d6+d8}, {2d6+2d8}))", "326975/248832"),
        ("chance(let a = 5d6, b = reroll(a, 1..5), c = reroll(b, 1..5) in count(c, 6) == 5)", "6240321451/470184984576"),
        ("mean(repeat r = d20 while r > 1)", "210"),
        ("mean(d20!>=2)", "210"),
        ("mean(count(without(4d6, 2d6)))", "736/243"),
        ("chance(runs(5d6)[1].size >= 4)", "25/162"),
        ("chance(largest_set(draw(5, cards).suit) == 5)", "33/16660"),
        ("chance([s.size for s in sets(draw(5, cards).rank)] == [3, 2])", "6/4165"),
        ("chance(let s = sets(draw(5, cards).rank) in s[1].size == 3 and s[2].size == 2)", "6/4165"),
        ("chance(let h = draw(5, cards) in largest_set(h.suit) == 5 and runs(h.rank)[1].size == 5)", "36/2598960"),
        ("chance(let r = 2d6 given count(r, 6) > 0 in r == 7)", "2/11"),
        ("mean(let r = d20 given r + 5 >= 15 in if r == 20 then 2d8 + 3 else d8 + 3)", "87/11"),
        ("chance((pool(2, green) + pool(2, purple)).hit > 0)", "891/2048"),
        ("chance(let r = pool(2, green) + pool(2, purple) in r.hit > 0 and r.surge > 0)", "189/4096"),
        ("chance(let r = {pool(5, green) + pool(4, purple)} in r.hit > 0 and r.surge > 0)", "1444451/8388608"),
        ("chance(let g = pool(5, green), p = pool(4, purple) in g.hit + p.hit > 0 and g.surge + p.surge > 0)", "1444451/8388608"),
        ("mean(uses(8))", "9"),
        ("mean(clock(4))", "8"),
        ("chance(clock(4) <= 6)", "11/32"),
        ("mean(tries(1))", "6"),
        ("mean(top(2d3))", "47/16"),
        ("mean(let r = 10d10 in count([x for x in r if count(r, x) == 1]))", "3.87420489"),
        ("mean(let a = 9d6, b = 9d6 in sum([s.size * count(b, s.face) for s in sets(a)]))", "27/2"),
        ("chance(let h = rolled({a: d20 + 1, b: d20 + 1, c: d20 + 1, e: d20 + 1, f: d20 + 1, g: d20 + 1}) in h.a + h.b + h.c + h.e + h.f + h.g > 0 and h.a > 11)", "1/2"),
        ("mean(first)", "52/41"),
        ("mean(sum([if x == 6 then d6 else x for x in 30d6]))", "185/2"),
        ("mean(count([d6 for x in showing(30d6, 4..)], 5..))", "5"),
        ("chance(max([if x == 6 then d8 else x for x in 20d6]) == 8)", str(1 - Fraction(47, 48) ** 20)),
        ("most(let extra = [d6 for x in 2d2] in sum(extra) - sum(extra))", "0"),
        ("mean({d4!+d6!+d8!+d12!}kh2)", "12801/1024"),
        ("median(1000d6kh500)", "2496"),
        ("chance(craps)", "244/495"),
        ("chance(let hero = rolled({str: 3d6}) in hero.str >= 13 and hero.str <= 8)", "0"),
    ],
)  # fmt: skip
def test_exact_figure(book, expression, figure):
    assert evaluate(expression, book(RULES)) == Fraction(figure)


@pytest.mark.parametrize(
    ("expression", "figure"),
    [
        (f"mean({SIX} max(a, b, c, e, f, g) - min(a, b, c, e, f, g))", 7.1578017716),
        (f"mean({SIX} max([a, b, c, e, f, g]) - min([a, b, c, e, f, g]))", 7.1578017716),
        (f"mean({SIX} highest({{a, b, c, e, f, g}}) - lowest({{a, b, c, e, f, g}}))", 7.1578017716),
        (f"mean({SIX} highest([a, b, c, e, f, g]) - lowest([a, b, c, e, f, g]))", 7.1578017716),
        (f"mean({SIX} let all = [a, b, c, e, f, g] in max(all) - min(all))", 7.1578017716),
        ("mean(let all = [4d6kh3 for i in 1..6] in max(all) - min(all))", 7.1578017716),
        ("mean(let all = [4d6kh3 for i in 1..6] in highest(all) - lowest(all))", 7.1578017716),
        ("chance(let p = 2d8!! in count(p, highest(p)) >= 2)", 1 / 9),
        (f"mean({SIX} {{a, b, c, e, f, g}}kh1 - {{a, b, c, e, f, g}}dh5)", 7.1578017716),
    ],
)  # fmt: skip
def test_figure_to_ten_places(expression, figure):
    assert float(evaluate(expression)) == pytest.approx(figure, abs=1e-10)


def test_dice_with_one_face_are_not_certain_while_their_number_has_no_end():
    roll = "let n = d6! in if n > 0 then (let r = n d 1 in highest(r) + count(r)) else 0"
    assert evaluate(f"most({roll})") == float("inf")
    assert float(evaluate(f"mean({roll})")) == pytest.approx(5.2, abs=1e-10)
