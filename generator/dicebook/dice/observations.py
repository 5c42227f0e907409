"""What has been seen of some rolls, and splitting them by the answer to one more question."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias, cast

from dicebook.budget import Budget
from dicebook.dice import across, odds, statistics, symbols, tails, views
from dicebook.dice.across import Question
from dicebook.dice.distribution import Distribution, Outcome, extent
from dicebook.dice.faces import Face, Shown
from dicebook.dice.pools import Group, Pool
from dicebook.dice.readings import AllFaces, Answer, LargestSet, Query, Score
from dicebook.dice.tails import UNKNOWN, Tail
from dicebook.dice.views import Hands, Kept, View

# For each combination of earlier answers, the weight of each answer to one more question.
_Conditional: TypeAlias = dict[tuple[Answer, ...], list[tuple[Answer, int]]]
Lying: TypeAlias = tuple[Group, Shown]  # some dice of a group, as they lie

ALL_FACES = AllFaces()
_FIRST = frozenset({0})


class Observation(NamedTuple):
    """Those rolls of some `pools` that give the `known` answers.

    Pools that no question links are independent. For each set that is linked, `shares` says that
    its answers come up so many times in so many. If it `sees_faces`, some dice are fully known.

    `is_rough` says that the first answer was read alone, from an endless pool. That is quick and
    often exact, but it leaves out a different tail than several readings together do.
    """

    pools: tuple[Pool, ...]
    known: Mapping[Question, Answer] = {}
    shares: Mapping[frozenset[int], tuple[int, int]] = {}
    is_rough: bool = False
    sees_faces: bool = False

    @classmethod
    def of_lying(cls, pools: Sequence[Pool], dice: Sequence[Sequence[Lying]]) -> Observation:
        """Some pools, with what each of their dice shows."""
        faces: dict[Hands, list[tuple[Face, int]]] = {}
        for roll, (pool, own) in enumerate(zip(pools, dice, strict=True)):
            for group, shown in [(group, ()) for group in pool.groups] + [*own]:
                hand = views.hand(roll, group.hand)
                faces.setdefault(hand, []).extend(shown)
                faces.setdefault(Hands(hand.places, None, group.fresh), []).extend(shown)
            faces.setdefault(views.hand(roll), [])
        known: dict[Question, Answer] = {
            Query(ALL_FACES, (view,)): views.gathered(shown) for view, shown in faces.items()
        }
        return cls(tuple(pools), known, {frozenset(range(len(pools))): (1, 1)}, False, True)

    @classmethod
    def of(cls, pools: Sequence[Pool]) -> Observation:
        """Before anything is read. Pools that can go only one way need no reading."""
        dice = []
        for pool in pools:
            groups = [group for group in pool.groups if group.number]
            if len(pool.cases) > 1 or any(g.explosion or g.die.certain is None for g in groups):
                return cls(tuple(pools))
            dice.append([(group, ((group.die.outcomes[0], group.number),)) for group in groups])
        return cls.of_lying(pools, dice)

    @property
    def chance(self) -> tuple[int, int]:
        """Its weight, and the total weight."""
        weight = total = 1
        for own, among in self.shares.values():
            weight, total = weight * own, total * among
        return weight, total

    def has_read(self, rolls: frozenset[int]) -> bool:
        return any(linked & rolls for linked in self.shares)

    def as_pool(self, view: View) -> Pool | None:
        """The dice of a view before they were rolled, if they are simply some of one pool."""
        hands, keeps = view if isinstance(view, Kept) else (view, ())
        if not isinstance(hands, Hands) or len(hands.places) != 1 or hands.kind:
            return None
        ((roll, _),) = hands.places
        pool = self.pools[roll]
        if pool.is_dealt:
            return None
        pool = symbols.pool_of_field(pool, hands.field) if hands.field else pool
        return pool.keep(*keeps) if keeps else pool


def split(
    seen: Observation, question: Question, budget: Budget, may_be_rough: bool, is_only_here: bool
) -> list[Observation]:
    """An observation for each answer. The work is shared with others, unless `is_only_here`."""
    asked = across.rolls_of(question) if len(seen.pools) > 1 else _FIRST
    rolls = asked.union(*[linked for linked in seen.shares if linked & asked])
    others = {linked: share for linked, share in seen.shares.items() if not linked & rolls}
    earlier = [q for q in seen.known if not others or across.rolls_of(q) & rolls]
    is_rough = seen.is_rough
    answers: Sequence[tuple[Answer, int]]
    if may_be_rough and not earlier and (roll := _read_alone(seen, question, budget)):
        answers, total = list(roll.cases()), roll.total
        is_rough = seen.pools[0].is_endless
    else:
        given = tuple([seen.known[q] for q in earlier])
        wanted = given if is_only_here else ()
        groups, total = _read_after(seen.pools, rolls, (*earlier, question), wanted, budget)
        answers = groups.get(given, ()) if is_rough else groups[given]
    sees_faces = seen.sees_faces or isinstance(question[0], AllFaces)
    return [
        Observation(
            seen.pools,
            {**seen.known, question: answer},
            {**others, rolls: (weight, total)},
            is_rough,
            sees_faces,
        )
        for answer, weight in answers
    ]


def _read_alone(
    seen: Observation, question: Question, budget: Budget
) -> Distribution[Outcome] | None:
    """The odds of a question that has faster methods than the walk when it is the only one."""
    if isinstance(question, Query) and isinstance(question.reading, (Score, LargestSet)):
        pool = seen.as_pool(question.views[0])
        return odds.read(pool, question.reading, budget) if pool else None
    return None


def _read_after(
    pools: Sequence[Pool],
    rolls: frozenset[int],
    questions: tuple[Question, ...],
    given: tuple[Answer, ...],
    budget: Budget,
) -> tuple[_Conditional, int]:
    """The last question's odds, for each way to answer the others, or at least the `given` way."""
    linked = {roll: pools[roll] for roll in sorted(rolls)}

    def grouped() -> tuple[_Conditional, int]:
        if all(isinstance(question, Query) for question in questions):
            wanted = {at: answer for at, answer in enumerate(given) if not isinstance(answer, Tail)}
            pool, queries = odds.side_by_side(linked, budget), cast("tuple[Query]", questions)
            joint, total = odds.read_together(pool, queries, budget, wanted)
        else:
            joint, total = across.read_together(linked, questions, budget)
        groups: _Conditional = {}
        for answers, weight in joint.items():
            groups.setdefault(answers[:-1], []).append((answers[-1], weight))
        return groups, total

    return budget.remembered(("read after", tuple(linked.items()), questions, given), grouped)


def split_roughly(seen: Observation, question: Question, budget: Budget) -> list[Observation]:
    """Split an endless pool's rolls that were first read alone, when it is too late to start again.

    Each answer gets the chance that it surely has, and the negligible rest could be any answer.
    """
    first, first_answer = next(iter(seen.known.items()))
    alone = _read_alone(seen, first, budget)
    assert alone, "that is what made it rough"
    # Rolls with the first answer may also hide in that reading's tail, and are then not in `seen`.
    hidden = sum(w for tail, w in alone.tails if _may_hold(tail, first_answer))
    parts, left = [], Fraction(*seen.chance)
    for part in split(seen, question, budget, may_be_rough=False, is_only_here=False):
        sure = Fraction(*part.chance) - Fraction(hidden, alone.total)
        if sure > 0 and not (hidden and isinstance(part.known[question], Tail)):
            parts.append(part._replace(shares={_FIRST: (sure.numerator, sure.denominator)}))
            left -= sure
    if left:
        roll = _read_alone(seen, question, budget)
        anything: Answer = UNKNOWN
        if roll and statistics.is_numbers(roll):
            anything = tails.tidied(tails.given_rare_event(extent(roll), left))
        shares = {_FIRST: (left.numerator, left.denominator)}
        parts.append(seen._replace(known={**seen.known, question: anything}, shares=shares))
    return parts


def _may_hold(tail: Tail, answer: Answer) -> bool:
    return not isinstance(answer, int | Fraction) or tail.low <= answer <= tail.high
