"""A fight as a value: a roll for the winner, with fields for everything else."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from dicebook.combat import results
from dicebook.combat.estimate import Estimate, estimated_chance, estimates
from dicebook.combat.rules import STALEMATE, Fight, Result
from dicebook.dice.distribution import Distribution, Uncertainty
from dicebook.files import Cache
from dicebook.values import Value
from dicebook.values.figures import Figure, tidy
from dicebook.values.records import Label, Lazy, Record
from dicebook.values.style import Locale
from dicebook.values.tables import Table

_STEPS = {
    "base_per_turn": "Damage per turn",
    "base_per_second": "Damage per second",
    "average_per_second": "Average damage per second",
    "effective_per_second": "Effective damage per second",
    "effective_per_turn": "Effective damage per turn",
    "hp_to_beat": "Hit points to get through",
    "turns_to_win": "Own turns to win",
    "time_to_win": "Seconds to win",
    "largest_hit": "Largest hit",
    "volatility": "Volatility",
    "chance": "Estimated chance to win",
}
_TIMED_STEPS = ("base_per_second", "average_per_second", "effective_per_second", "time_to_win")


@dataclass(frozen=True)
class Setup:
    """A fight, and how its odds are to be found."""

    fight: Fight
    names: tuple[str, ...]
    locale: Locale
    cache: Cache | None
    fights: int
    seed: int
    solve: bool = True

    def result(self) -> Result:
        return results.result(self.fight, self.fights, self.seed, self.solve, self.cache)

    def titles(self) -> list[str]:
        """The fighters' titles, numbered where several share one."""
        titles = [fighter.title for fighter in self.fight.fighters]
        counts = Counter(titles)
        return [
            f"{title} {titles[: index + 1].count(title)}" if counts[title] > 1 else title
            for index, title in enumerate(titles)
        ]


@dataclass(frozen=True, eq=False, kw_only=True)
class FightRoll(Record):
    title: str
    setup: Setup


def fight_roll(title: str, setup: Setup, order: tuple[str, ...]) -> FightRoll:
    """Nothing is solved or simulated until a field needs it. `order` lists the sides' names."""
    sides = [side.name for side in setup.fight.sides]
    labels = [Label(name, order.index(name)) for name in sides] + [Label(STALEMATE, 2)]

    def roll(cases: Iterable[tuple[Value, int]]) -> Distribution:
        result = setup.result()
        is_sure = not result.bound and not result.samples
        uncertainty = None if is_sure else Uncertainty(result.bound, result.samples or math.inf)
        return Distribution.tally([case for case in cases if case[1]], result.total, uncertainty)

    def fallen() -> Record:
        counts = zip(sides, setup.result().fallen, strict=True)
        return Record(fields={name: roll(enumerate(weights)) for name, weights in counts})

    fields = {
        "length": lambda: roll(setup.result().lengths),
        "fallen": fallen,
        "method": lambda: setup.locale.word("simulated" if setup.result().samples else "solved"),
        "estimate": lambda: _estimate(setup),
        "log": lambda: log(setup),
    }
    return FightRoll(
        title=title,
        setup=setup,
        labels=(*order, STALEMATE),
        roll=Lazy(lambda: roll(zip(labels, setup.result().wins, strict=True))),
        fields={name: Lazy(cache(compute)) for name, compute in fields.items()},
    )


def _estimate(setup: Setup) -> Table:
    fight, word = setup.fight, setup.locale.word
    found = estimates(fight)
    times = [found[fight.members(side)[0]].time_to_win for side in (0, 1)]

    def figures(index: int, estimate: Estimate) -> dict[str, Value]:
        side = int(index in fight.members(1))
        chance = Figure(estimated_chance(times[side], times[1 - side]), is_chance=True)
        steps = {name: math.inf if v is None else tidy(v) for name, v in estimate._asdict().items()}
        return {**steps, "chance": chance}

    columns = [figures(index, estimate) for index, estimate in enumerate(found)]
    rows = [
        (word(label), *(column[step] for column in columns))
        for step, label in _STEPS.items()
        if not (fight.in_rounds and step in _TIMED_STEPS)
    ]
    table = Table.of(("Step", *setup.titles()), rows, setup.locale.changed({"decimals": 2}))
    fields = {
        name: Record(fields=column) for name, column in zip(setup.names, columns, strict=True)
    }
    return replace(table, title=word("The estimate"), fields=fields)


def log(setup: Setup) -> Table:
    """One sample fight."""
    from dicebook.combat.draws import NOTHING
    from dicebook.combat.simulator import sample

    fight, titles, word = setup.fight, setup.titles(), setup.locale.word
    rows = []
    for time, actor, target, event, hp in sample(fight, setup.seed):
        action, effects = word("stunned"), []
        if event.ability != NOTHING:
            ability = fight.fighters[actor].abilities[event.ability]
            action = ability.title
            if ability.damage:
                effects.append(f"−{event.damage}" if event.landed else word("misses"))
            effects += [word("stuns")] if event.stuns else []
            if effects and len(titles) > 2:
                effects[-1] += f" → {titles[target]}"
            effects += [f"+{event.heal}"] if event.heal else []
        rows.append((time, titles[actor], action, ", ".join(effects), *hp))
    headings = ("Round" if fight.in_rounds else "Second", "Fighter", "Action", "Effect", *titles)
    return replace(Table.of(headings, rows, setup.locale), title=word("A sample fight"))
