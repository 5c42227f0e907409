"""Fights as the manual describes them, with every way that one can go played out in full.

This imports nothing from Dicebook. A fighter is a dict of the keys in its rule file, with a roll as
the list of its faces and a share in percent.
"""

import math
from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple


class Standing(NamedTuple):
    hp: int
    used: tuple = ()  # each use of a limited ability, by name
    last: str = ""
    stunned: bool = False


def percent(keys, key, usual=0):
    return Fraction(keys.get(key, usual), 100)


def half_up(amount):
    return max(0, math.floor(amount + Fraction(1, 2)))


def choices(fighter, me):
    """Each ability that may be used now, with its chance: the first whose conditions all hold."""
    left = Fraction(1)
    for name, ability in fighter["abilities"].items():
        if (
            me.hp < ability.get("hp_below", math.inf)
            and me.hp <= percent(ability, "hp_at_most", 100) * fighter["hp"]
            and me.used.count(name) < ability.get("uses", math.inf)
            and ability.get("after", me.last) == me.last
            and (ability.get("repeat", True) or me.last != name)
        ):
            yield name, ability, left * percent(ability, "chance", 100)
            left *= 1 - percent(ability, "chance", 100)
    yield "attack", {"times": 1}, left


def blows(fighter, ability, target):
    """Each way for a blow to go: whether it lands, its damage, and its chance."""
    faces = ability.get("damage") or ("times" in ability and fighter["damage"])
    if not faces:
        yield True, 0, 1
        return
    lands = 1 - percent(target, "dodge")
    if "attack" in fighter and "defence" in target:
        pairs = list(product(fighter["attack"], target["defence"]))
        lands *= Fraction(sum(face >= needed for face, needed in pairs), len(pairs))
    yield False, 0, 1 - lands
    critical = percent(fighter, "critical")
    for times, chance in ((1, 1 - critical), (fighter.get("critical_times", 2), critical)):
        pairs = list(product(faces, target.get("armour", [0])))
        for face, armour in pairs:
            through = max(0, face * ability.get("times", 1) * times - armour)
            damage = through * (1 - percent(target, "mitigation"))
            yield True, half_up(damage), lands * chance / len(pairs)


def turn(fighters, state, actor, foes, targeting):
    """Each state that one fighter's turn can lead to, with its chance."""
    me, fighter = state[actor], fighters[actor]
    if me.hp <= 0 or me.stunned:
        yield changed(state, actor, stunned=False), 1
        return
    targets = [foe for foe in foes if state[foe].hp > 0]
    if targeting == "focus":
        targets = [min(targets, key=lambda foe: state[foe].hp)]
    for target, (name, ability, chance) in product(targets, choices(fighter, me)):
        used = tuple(sorted((*me.used, name))) if "uses" in ability else me.used
        heals = ability.get("heal", [0])
        for (landed, damage, share), heal in product(
            blows(fighter, ability, fighters[target]), heals
        ):
            after = changed(state, actor, hp=min(me.hp + heal, fighter["hp"]), used=used, last=name)
            stunned = state[target].stunned or (landed and ability.get("stun", False))
            after = changed(after, target, hp=max(0, state[target].hp - damage), stunned=stunned)
            if chance * share:
                yield after, float(chance * share / len(heals) / len(targets))


def changed(state, index, **changes):
    return (*state[:index], state[index]._replace(**changes), *state[index + 1 :])


def play(first, second, in_rounds, targeting="focus"):
    """The chance of each ending: the winning side (0 or 1), the time, and the winner's fallen."""
    fighters = [*first, *second]
    sides = [range(len(first)), range(len(first), len(fighters))]
    live, endings = {tuple(Standing(fighter["hp"]) for fighter in fighters): 1.0}, Counter()
    known, time = {}, 0
    while sum(live.values()) > 1e-13:
        time += 1
        for actor, fighter in enumerate(fighters):
            if not in_rounds and time % fighter["every"]:
                continue
            side, before, live = int(actor in sides[1]), live, Counter()
            for state, chance in before.items():
                if (state, actor) not in known:
                    known[state, actor] = list(
                        turn(fighters, state, actor, sides[1 - side], targeting)
                    )
                for after, share in known[state, actor]:
                    if any(after[foe].hp for foe in sides[1 - side]):
                        live[after] += chance * share
                    else:
                        fallen = sum(not after[own].hp for own in sides[side])
                        endings[side, time, fallen] += chance * share
    return endings
