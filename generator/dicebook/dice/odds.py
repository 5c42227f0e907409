"""The odds of reading a pool: picks the fastest method that applies."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product

from dicebook import limits
from dicebook.dice import arithmetic, keeps, matching
from dicebook.dice.distribution import Distribution, mix
from dicebook.dice.faces import Explosion
from dicebook.dice.pools import FixedPool, Group, Pool, ranks
from dicebook.dice.readings import LargestSet, Reading, Score, Total
from dicebook.dice.tails import Tail, hull
from dicebook.dice.walk import Joint, walk
from dicebook.problems import problem
from dicebook.values import Value


@lru_cache(maxsize=256)
def read(pool: Pool, reading: Reading) -> Distribution:
    """The distribution of one reading."""
    if len(pool.hands) == 1:
        return _read_hand(pool.hands[0][0], reading)
    return _rolled_number(pool, reading) or mix(
        [(_read_hand(hand, reading), weight) for hand, weight in pool.hands], pool.total
    )


@lru_cache(maxsize=256)
def read_together(pool: Pool, readings: tuple[Reading, ...]) -> tuple[Joint, int]:
    """The weight of each combination of readings, and the total weight."""
    parts = [
        (*_hand_together(hand, readings), weight * share, pool.total * shares)
        for whole, weight in pool.hands
        for hand, share, shares in _without_bursts(whole)
    ]
    total = math.lcm(*(own * shares for _, own, _, shares in parts))
    merged: Joint = {}
    for joint, own, share, shares in parts:
        factor = share * (total // (own * shares))
        limits.spend_arithmetic(10 * len(joint), total.bit_length())
        for values, weight in joint.items():
            merged[values] = merged.get(values, 0) + weight * factor
    return merged, total


@lru_cache(maxsize=256)
def read_after(
    pool: Pool, earlier: tuple[Reading, ...], later: tuple[Reading, ...]
) -> tuple[dict[tuple[Value, ...], Joint], int]:
    """`read_together`, with the later readings grouped by the values of the earlier ones."""
    joint, total = read_together(pool, earlier + later)
    groups: dict[tuple[Value, ...], Joint] = {}
    for values, weight in joint.items():
        groups.setdefault(values[: len(earlier)], {})[values[len(earlier) :]] = weight
    return groups, total


def _hand_together(hand: FixedPool, readings: tuple[Reading, ...]) -> tuple[Joint, int]:
    if not hand.given:
        return _joint(hand, readings), math.prod(die.total**n for n, die, _ in hand.groups)
    given, wanted = dict(hand.given), tuple(reading.after(hand.cuts) for reading in readings)
    if all(reading in given for reading in wanted):
        return {tuple(given[reading] for reading in wanted): 1}, 1
    groups, _ = read_after(Pool(((FixedPool(hand.groups), 1),)), tuple(given), wanted)
    joint = groups[tuple(given.values())]
    return joint, sum(joint.values())


def _rolled_number(pool: Pool, reading: Reading) -> Distribution | None:
    """A score on a rolled number of like dice, all at once."""
    hands = [hand for hand, _ in pool.hands]
    if not isinstance(reading, Score) or reading.cuts:
        return None
    if pool.is_cut or any(len(hand.groups) != 1 or hand.more for hand in hands):
        return None
    if len({hand.groups[0][1:] for hand in hands}) != 1:
        return None
    counts = {hand.size: weight for hand, weight in pool.hands}
    die = _scored(hands[0].groups[0]._replace(number=max(counts)), reading)
    return arithmetic.repeat_rolled(die, counts) if len(counts) == len(hands) else None


def _scored(group: Group, reading: Score) -> Distribution:
    """What one die of the group scores, with any dice that it adds."""
    if group.explosion:
        return group.explosion.map(reading.score).total(among=group.number)
    if isinstance(reading, Total) and group.die.is_exact_numbers:
        return group.die
    return _face_scores(group.die, reading)


@lru_cache(maxsize=64)
def _face_scores(die: Distribution, reading: Score) -> Distribution:
    return die.map(reading.score)


def _read_hand(hand: FixedPool, reading: Reading) -> Distribution:
    if not hand.more and not hand.given:
        if isinstance(reading, Score) and not hand.cuts and not reading.cuts:
            return _score_all(hand.groups, reading)
        if not any(die.rest or explosion for _, die, explosion in hand.groups):
            window = ranks(hand.cuts + reading.cuts, hand.size)
            if quick := _shortcut(hand.groups, reading, window):
                return quick
    joint, total = read_together(Pool(((hand, 1),)), (reading,))
    return Distribution.tally(((values[0], weight) for values, weight in joint.items()), total)


def _score_all(groups: Sequence[Group], reading: Score) -> Distribution:
    if (
        len(groups) == 1
        and groups[0].number == 1
        and not groups[0].explosion
        and reading == Total()
    ):
        return groups[0].die  # whose faces may be labels
    sums = [arithmetic.repeat(_scored(group, reading), group.number) for group in groups]
    return reduce(arithmetic.add, sums) if sums else Distribution.constant(0)


def _shortcut(groups: Sequence[Group], reading: Reading, window: range) -> Distribution | None:
    """A method faster than the walk, for one reading of plain dice."""
    groups = [group for group in groups if group.number]
    if not window:
        return None
    is_whole = len(window) == sum(group.number for group in groups)
    if isinstance(reading, Score) and is_whole:
        return _score_all(groups, reading)
    if isinstance(reading, Total):
        return keeps.kept_total(groups, window)
    if isinstance(reading, LargestSet) and is_whole and len(groups) == 1:
        number, die, _ = groups[0]
        if die.total == len(die.outcomes) == sum(die.weights):
            return matching.largest_set(number, die.total)
    return None


def _without_bursts(hand: FixedPool) -> Iterator[tuple[FixedPool, int, int]]:
    """The hands that exploding dice can grow into, each with its share of the rolls."""
    choices = [_grown(group) for group in hand.groups]
    limits.spend(100 * math.prod(map(len, choices)))
    for picked in product(*choices):
        endless = [part for part, _, _ in picked if part.more]
        parts = [part for part, _, _ in picked if not part.more] + endless
        if hand.more and len(picked) == 1 and not hand.groups[0].explosion:
            more = hand.more
        else:
            # With two sources of further dice nothing is settled: see `_joint`.
            more = math.inf if hand.more or len(endless) > 1 else sum(p.more for p in endless)
        groups = tuple(group for part in parts for group in part.groups)
        share, shares = math.prod(p[1] for p in picked), math.prod(p[2] for p in picked)
        yield hand._replace(groups=groups, more=more), share, shares


def _grown(group: Group) -> list[tuple[FixedPool, int, int]]:
    """Exploding dice end as some that show a face that stops, and some a face that explodes."""
    number, _, explosion = group
    if explosion is None or not explosion.again or not number:
        return [(FixedPool((group._replace(explosion=None),)), 1, 1)]
    stop, again = (
        Distribution.tally(f, sum(w for _, w in f)) for f in (explosion.stop, explosion.again)
    )
    stopping = ((0, stop.total),) if explosion.stop else ()
    # A chain cut short by its depth has no die that stops; one sum counts both kinds of die.
    radix = 1 if explosion.depth is None else number + 1
    chain = Explosion(stopping, ((1, again.total),), explosion.depth).total(among=number)
    if explosion.depth is not None:
        chain = chain.map(lambda exploded: exploded * radix + (exploded > (explosion.depth or 0)))
    counts = arithmetic.repeat(chain, number)
    hands = []
    for count, weight in counts.cases():
        more = count.size if isinstance(count, Tail) else 0.0
        exploded, cut_short = divmod(count.low if more else count, radix)
        groups = (Group(number - cut_short, stop), Group(exploded, again))
        hands.append((FixedPool(groups, (), more), weight, counts.total))
    return hands


def _joint(hand: FixedPool, readings: Sequence[Reading]) -> Joint:
    """Several readings of a hand without bursts, honest about whatever was not followed."""
    windows = [ranks(hand.cuts + reading.cuts, hand.size) for reading in readings]
    groups = [group for group in hand.groups if group.number]
    joint = _finite([Group(n, _known_part(die)) for n, die, _ in groups], readings, windows)
    faces = [face for group in hand.groups for face in group.die.outcomes]
    if rests := [case for group in groups for case in group.die.rest]:
        rest, _ = hull(rests)
        raised = _finite([Group(n, _rest_as_face(die)) for n, die, _ in groups], readings, windows)
        joint = dict(joint)
        for values, weight in [(v, w - joint.get(v, 0)) for v, w in raised.items()]:
            if weight:
                widened = tuple(
                    reading.with_higher_dice(value, faces, rest, len(window))
                    for reading, value, window in zip(readings, values, windows, strict=True)
                )
                joint[widened] = joint.get(widened, 0) + weight
    return _with_more_dice(joint, hand, readings, faces) if hand.more else joint


def _with_more_dice(
    joint: Joint, hand: FixedPool, readings: Sequence[Reading], faces: list[int]
) -> Joint:
    last, size = hand.groups[-1], hand.size
    added = last.die.certain if hand.more < math.inf else None
    widened: Joint = {}
    plans: list[tuple[Reading, list[Value], float]] = []
    for reading in readings:
        cuts = hand.cuts + reading.cuts
        now, later = ranks(cuts, size), ranks(cuts, size + 2)
        from_end = now.stop if now == later else size - now.start
        anchored = now == later or (later.start, later.stop) == (now.start + 2, now.stop + 2)
        # Once enough dice show the added face, another cannot change what is kept.
        settled = added is not None and anchored and from_end <= last.number
        if added is not None and isinstance(reading, Score) and not cuts:
            plans.append((reading, [added], math.inf))
        else:
            plans.append((reading, [] if settled else faces, len(now) if anchored else math.inf))
    for values, weight in joint.items():
        key = tuple(
            reading.with_more_dice(value, dice, hand.more, kept) if dice else value
            for (reading, dice, kept), value in zip(plans, values, strict=True)
        )
        widened[key] = widened.get(key, 0) + weight
    return widened


def _finite(groups: Sequence[Group], readings: Sequence[Reading], windows: list[range]) -> Joint:
    if len(readings) == 1 and (quick := _shortcut(groups, readings[0], windows[0])):
        return {(outcome,): weight for outcome, weight in quick.known()}
    return walk(groups, readings, windows)


def _known_part(die: Distribution) -> Distribution:
    return Distribution(die.outcomes, die.weights, sum(die.weights)) if die.rest else die


def _rest_as_face(die: Distribution) -> Distribution:
    """The die, with its rest showing the least that it can."""
    if any(part.low == -math.inf for part, _ in die.rest):
        raise problem(
            "dice with no lowest value cannot be sorted",
            "give the explosion a depth, as in d6!depth9",
        )
    cases = [*die.known(), *((part.low, weight) for part, weight in die.rest)]
    return Distribution.tally(cases, die.total)
