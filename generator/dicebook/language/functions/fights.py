"""Functions on fights."""

from __future__ import annotations

from dataclasses import replace

from dicebook import limits
from dicebook.language import branching
from dicebook.language.registry import builtin
from dicebook.values import Value


@builtin("simulate(duel, fights = 100000, seed = 2)", options=("fights", "seed"))
def simulate(fight: Value, **options: Value) -> Value:
    """The same fight, played out rather than solved. Its `log` follows the seed too."""
    from dicebook.language.fights import (  # plain dice start faster without fights
        FightRoll,
        fight_roll,
    )

    if not isinstance(fight, FightRoll):
        raise branching.wrong_kind("a fight", fight, "name one from the fights: section")
    fights = branching.whole(options.get("fights", fight.setup.fights), 1)
    seed = branching.whole(options.get("seed", fight.setup.seed), 0)
    limits.FIGHTS.check(fights)
    setup = replace(fight.setup, fights=fights, seed=seed, solve=False)
    return fight_roll(fight.title, setup, fight.labels[:2])
