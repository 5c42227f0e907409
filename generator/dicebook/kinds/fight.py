"""A fight: two sides of fighters, and how they take turns."""

from __future__ import annotations

from typing import Any

from pydantic import Field

from dicebook import limits
from dicebook.combat.rules import STALEMATE, Fight, Side, can_end
from dicebook.kinds.fighter import FighterCard
from dicebook.kinds.schema import Count, Formula, Kind, Model, Plain, Words, label
from dicebook.language import branching
from dicebook.language.evaluator import evaluate, placed
from dicebook.language.fights import Setup, fight_roll
from dicebook.language.scope import Scope
from dicebook.language.syntax import ListOf, Text
from dicebook.problems import problem, suggest
from dicebook.values import Value


def _one_of(words: Text | None, choices: list[str], scope: Scope) -> str:
    """The choice that was written; the first, if none was."""
    chosen = label(words, scope, choices[0])
    if words and chosen not in choices:
        raise words.problem(f'"{chosen}" is not one of the choices here', suggest(chosen, choices))
    return chosen


class SideEntry(Model):
    """Fighters, and their `targeting`: focus (the default) or random."""

    fighters: Formula
    targeting: Words | None = None

    @classmethod
    def spelt_out(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"fighters": data}

    def compute(self, name: str, scope: Scope) -> tuple[Side, list[str]]:
        """The side, and a field name for each of its fighters."""
        value = evaluate(self.fighters, scope)
        cards = value if isinstance(value, tuple) else (value,)
        for card in cards or [value]:
            if not isinstance(card, FighterCard):
                error = branching.wrong_kind(
                    "a fighter", card, "name one from the fighters: section"
                )
                error.locate(*self.fighters.span)
                raise error
        placed(self.fighters, limits.FIGHTERS.check, len(cards))
        nodes = (
            self.fighters.items
            if isinstance(self.fighters, ListOf)
            else [self.fighters] * len(cards)
        )
        focus = _one_of(self.targeting, ["focus", "random"], scope) == "focus"
        return Side(name, tuple(card.fighter for card in cards), focus), [n.typed for n in nodes]


class FightKind(Kind):
    """Two `sides`. `order` is timers or rounds; `first` names the side that wins ties."""

    title: Words | None = None
    sides: dict[Plain, SideEntry]
    order: Words | None = None
    first: Words | None = None
    fights: Count = Field(400_000, gt=0, le=limits.FIGHTS.most)
    seed: Count = 1

    def check(self) -> None:
        if len(self.sides) != 2 or STALEMATE in self.sides:
            hint = "write sides: {party: [hero], monsters: [rat, rat]}"
            raise problem(f'a fight has two sides, and neither is called "{STALEMATE}"', hint)

    def evaluate(self, scope: Scope) -> Value:
        written = [str(name) for name in self.sides]
        sides = [entry.compute(str(name), scope) for name, entry in self.sides.items()]
        if _one_of(self.first, written, scope) != written[0]:
            sides.reverse()
        (first, first_names), (second, second_names) = sides
        fight = Fight((first, second), _one_of(self.order, ["timers", "rounds"], scope) == "rounds")
        if not can_end(fight):
            raise problem(
                "this fight can never end: no fighter can hurt another",
                "give one damage that gets past the other side's dodge, defence and mitigation",
                next(iter(self.sides)).place(),
            )
        names = (*first_names, *second_names)
        setup = Setup(fight, names, scope.locale, scope.library.cache, self.fights, self.seed)
        return fight_roll(label(self.title, scope, scope.subject), setup, tuple(written))
