"""Lists of integer weights as polynomials, which is what adding dice multiplies.

A *packed* polynomial is one integer with a fixed number of bytes for each weight (Kronecker
substitution). Adding, scaling and shifting it are then each one operation of Python's arithmetic.
"""

from __future__ import annotations

import decimal
import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import sub

from dicebook import costs, limits
from dicebook.budget import Budget

_SHORT = 12  # up to this many terms, plain loops beat packing
_HUGE_BITS = 400_000  # from here on, the decimal module multiplies faster than int does


def width_for(total: int) -> int:
    """Bytes enough for any weight up to `total`."""
    return total.bit_length() // 8 + 1


def pack(weights: Sequence[int], width: int) -> int:
    return int.from_bytes(b"".join([w.to_bytes(width, "little") for w in weights]), "little")


def unpack(packed: int, width: int, length: int) -> list[int]:
    data, read = packed.to_bytes(width * length, "little"), int.from_bytes
    return [read(data[at : at + width], "little") for at in range(0, len(data), width)]


def multiply(left: Sequence[int], right: Sequence[int], budget: Budget) -> list[int]:
    """
    >>> multiply([1, 1], [1, 2, 1], Budget())
    [1, 3, 3, 1]
    """
    short, long = sorted((left, right), key=len)
    length, total = len(left) + len(right) - 1, sum(left) * sum(right)
    bits = total.bit_length()
    limits.reserve(length, bits)
    if len(short) <= _SHORT:
        budget.spend(len(short) * len(long) * costs.addition(bits))
        result = [0] * length
        for shift, factor in enumerate(short):
            for index, weight in enumerate(long, shift):
                result[index] += factor * weight
        return result
    budget.spend(length * costs.packing(bits))
    if len(short) * bits > _HUGE_BITS:
        return _multiply_in_decimal(left, right, math.ceil(bits * math.log10(2)))
    width = width_for(total)
    return unpack(pack(left, width) * pack(right, width), width, length)


def _multiply_in_decimal(left: Sequence[int], right: Sequence[int], width: int) -> list[int]:
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    first, second = (
        decimal.Decimal("".join(f"{decimal.Decimal(w):0{width}f}" for w in weights))
        for weights in (left, right)
    )
    text = f"{exact.multiply(first, second):f}".zfill(width * (len(left) + len(right) - 1))
    return [int(decimal.Decimal(text[at : at + width])) for at in range(0, len(text), width)]


def times_fair(weights: list[int], sides: int) -> list[int]:
    """Multiply by 1 + x + … + x^(sides-1), as a difference and a running sum."""
    padded = weights + [0] * (sides - 1)
    padded[sides:] = map(sub, padded[sides:], weights)
    return list(accumulate(padded))


def fair_power(count: int, sides: int) -> list[int]:
    """The weights of the sum of fair dice: three products an outcome, and half by symmetry.

    >>> fair_power(2, 4)
    [1, 2, 3, 4, 3, 2, 1]
    """
    top = count * (sides - 1)
    weights = [0] * sides + [1]
    near, far, last = 1 - sides - count * sides, top + sides, 1
    for m in range(top // 2):
        last = ((m + count) * last + (m + near) * weights[m + 1] + (far - m) * weights[m]) // (
            m + 1
        )
        weights.append(last)
    del weights[:sides]
    return weights + weights[: (top + 1) // 2][::-1]


def power(weights: Sequence[int], count: int) -> Iterator[int]:
    """The weights of the sum of any like dice, lowest first, by J. C. P. Miller's recurrence.

    >>> list(power([1, 2], 3))
    [1, 6, 12, 8]
    """
    first, reach = weights[0], len(weights) - 1
    terms = [(i, (count + 1) * i * w, w) for i, w in enumerate(weights) if i and w]
    found = [0] * reach + [first**count]
    yield found[-1]
    for m in range(1, count * reach + 1):
        weight = 0
        for back, fixed, share in terms:
            weight += (fixed - m * share) * found[-back]
        weight //= m * first
        found.append(weight)
        yield weight
