"""The simulator beside a plain loop for the same fight, and the solver."""

import random

from dicebook.books.project import Project
from dicebook.combat import simulator, solver
from dicebook.language.top_level import top_scope
from tests.benchmarks.measuring import DICEBOOK, ROOT, process, report, timed


def _plain_loop(fights):
    """The shipped duel, written out by hand with nothing general about it."""
    draw, rabbit_wins = random.Random(1).random, 0
    for _ in range(fights):
        hero, rabbit, hero_at, rabbit_at = 800, 2000, 12, 10
        potion = hop = True
        hopped = bit = stunned = False
        while True:
            if hero_at <= rabbit_at:
                hero_at += 12
                if stunned:
                    stunned = False
                elif potion and hero <= 300:
                    potion, hero = False, hero + 500
                elif draw() >= 0.2:
                    rabbit -= int(
                        (450 + int(draw() * 101)) * (1.425 if draw() < 0.1 else 0.95) + 0.5
                    )
                    if rabbit <= 0:
                        break
                continue
            rabbit_at += 10
            if hopped:
                hopped, stunned = False, True
                continue
            if hop and rabbit < 500:
                hop, hopped, bit, times = False, True, False, 2.25
            else:
                bit = not bit and draw() < 0.25
                times = 1.5 if bit else 1
            if draw() >= 0.125:
                hero -= int(
                    (180 + int(draw() * 41)) * times * (1.35 if draw() < 0.15 else 0.9) + 0.5
                )
                if hero <= 0:
                    rabbit_wins += 1
                    break
    return rabbit_wins / fights


def run():
    library = Project.find(ROOT / "docs" / "final-trigger").library()
    duel = top_scope(library).call(library.books[0], "duel").setup.fight
    seconds, truth = min((timed(lambda: solver.solve(duel)) for _ in range(3)), key=lambda t: t[0])
    report("true odds of the duel, seconds", seconds, "<", 1)

    loop, share = min(timed(lambda: _plain_loop(300_000)) for _ in range(3))
    ours, result = min(timed(lambda: simulator.simulate(duel, 3_000_000, 1)) for _ in range(3))
    for found in (share, result.wins[1] / result.total):
        assert abs(found - truth.wins[1] / truth.total) < 0.003
    report("plain loop, thousand fights a second", 300 / loop)
    report("simulator, thousand fights a second", 3000 / ours)
    report("times faster", 10 * loop / ours, ">=", 8)
    for fights in (100_000, 10_000_000):
        memory = process([*DICEBOOK, "show", f"simulate(duel, fights = {fights})"]).megabytes
        report(f"{fights:,} fights, MB", memory, "<", 300)
