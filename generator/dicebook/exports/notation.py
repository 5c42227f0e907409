"""The dice notation that means the same in other tools: dice, keeps, sums and whole multiples."""

from __future__ import annotations

from typing import NamedTuple

from dicebook.rolling import plan as p

_MOST_DICE = 999  # in one term; Foundry and Roll20 refuse more
_FUDGE_FACES = (-1, 0, 1)
_KEEP_FOR_DROP = {"dl": "kh", "dh": "kl"}


class Dialect(NamedTuple):
    """One tool's dice. `explosion` is empty if its dice do not explode as ours do."""

    tool: str
    most_sides: int
    explosion: str = ""
    has_fudge_dice: bool = True


class Dice(NamedTuple):
    """Identical dice, such as `4d6kh3`. `keep` is "kh" or "kl", if only the `kept` ones count."""

    number: int
    sides: int
    keep: str = ""
    kept: int = 0
    explosion: str = ""
    is_fudge: bool = False

    def __str__(self) -> str:
        keep = f"{self.keep}{self.kept}" if self.keep else ""
        return f"{self.number}d{'F' if self.is_fudge else self.sides}{self.explosion}{keep}"

    @property
    def counted(self) -> int:
        return self.kept if self.keep else self.number

    @property
    def ends(self) -> tuple[int, int]:
        """The least and the most that they total, if they do not explode."""
        low, high = (-1, 1) if self.is_fudge else (1, self.sides)
        return low * self.counted, high * self.counted


class DiceSum(NamedTuple):
    """Some dice, each with its factor, and a constant."""

    terms: tuple[tuple[Dice, int], ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        """It never starts with a minus, which Obsidian's roller cannot read.

        >>> print(DiceSum(((Dice(1, 6), -10),), 70))
        70 - 1d6 * 10
        """
        parts = [(n, f"{dice} * {abs(n)}" if abs(n) > 1 else str(dice)) for dice, n in self.terms]
        if self.constant:
            parts.append((self.constant, str(abs(self.constant))))
        parts.sort(key=lambda part: part[0] < 0)
        text = " ".join(f"{'-' if number < 0 else '+'} {text}" for number, text in parts)
        return text.removeprefix("+ ") if text.startswith("+") else f"0 {text}".strip()

    def plus(self, other: DiceSum | int) -> DiceSum:
        other = DiceSum((), other) if isinstance(other, int) else other
        return DiceSum(self.terms + other.terms, self.constant + other.constant)

    def times(self, factor: int) -> DiceSum:
        terms = tuple((dice, n * factor) for dice, n in self.terms if factor)
        return DiceSum(terms, self.constant * factor)

    @property
    def explodes(self) -> bool:
        return any(dice.explosion for dice, _ in self.terms)

    @property
    def ends(self) -> tuple[int, int]:
        each = [[end * factor for end in dice.ends] for dice, factor in self.terms]
        return self.constant + sum(map(min, each)), self.constant + sum(map(max, each))


def one_die(sides: int) -> DiceSum:
    return _only(Dice(1, sides))


def translated(step: p.Step | None, dialect: Dialect) -> DiceSum | None:
    """A roll in a tool's notation; None unless that has the very same odds."""
    match step:
        case int():
            return DiceSum((), step)
        case p.Total(pool) | p.Named(pool):
            return translated(pool, dialect)
        case p.Die():
            return _thrown(1, step, dialect)
        case p.Throw(int() as number, die) if 0 < number <= _MOST_DICE:
            return _thrown(number, die, dialect)
        case p.Keep(p.Throw(_, p.Die()) as pool, kind, int() as number):
            return _kept(translated(pool, dialect), kind, number)
        case p.Apply(sign, operands):
            sums = [translated(operand, dialect) for operand in operands]
            known = [each for each in sums if each is not None]
            return _applied(sign, known) if len(known) == len(sums) else None
    return None


def _thrown(number: int, die: p.Step, dialect: Dialect) -> DiceSum | None:
    match die:
        case p.Die(int() as sides, None) if sides <= dialect.most_sides:
            return _only(Dice(number, sides))
        case p.Die(_, faces) if faces == _FUDGE_FACES:
            if dialect.has_fudge_dice:
                return _only(Dice(number, 3, is_fudge=True))
            return _only(Dice(number, 3)).plus(-2 * number)
        case p.Digits(digits):  # elsewhere, d66 has sixty-six sides
            return DiceSum(tuple((Dice(number, 6), 10**n) for n in reversed(range(digits))))
        case p.Explode(p.Die(int() as sides, None), test, "!" | "!!", None):
            if dialect.explosion and test == ((sides, sides),):
                return _only(Dice(number, sides, explosion=dialect.explosion))
    return None


def _kept(pool: DiceSum | None, kind: str, number: int) -> DiceSum | None:
    if pool is None:
        return None
    ((dice, _),) = pool.terms
    if kind in _KEEP_FOR_DROP:
        kind, number = _KEEP_FOR_DROP[kind], dice.number - number
    if kind not in _KEEP_FOR_DROP.values() or number < 1:
        return None
    if number >= dice.number:  # Obsidian's roller drops every die for 2d6kl2
        return pool
    for_each_die = pool.constant // dice.number
    return _only(dice._replace(keep=kind, kept=number)).plus(for_each_die * number)


def _applied(sign: str, operands: list[DiceSum]) -> DiceSum | None:
    match sign, operands:
        case "negative", [only]:
            return only.times(-1)
        case "+", [left, right]:
            return left.plus(right)
        case "-", [left, right]:
            return left.plus(right.times(-1))
        case "*", [dice, DiceSum((), factor)] | [DiceSum((), factor), dice]:
            return dice.times(factor)
    return None


def _only(dice: Dice) -> DiceSum:
    return DiceSum(((dice, 1),))
