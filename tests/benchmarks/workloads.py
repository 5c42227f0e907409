"""Twenty dice questions, each as our expression text and as icepool's own best spelling."""

import icepool
from icepool import d

_TABLE = [(n, target, need) for n in range(13) for target in (4, 5, 6) for need in (1, 2, 3)]


def _pool_table():
    counts = {(n, t): n @ (d(6) >= t) for n in range(13) for t in (4, 5, 6)}
    return [counts[n, target].probability(">=", need) for n, target, need in _TABLE]


def _ten_again():
    chain = d(10).map({1: -1, 8: 1, 9: 1, 10: 1} | dict.fromkeys(range(2, 8), 0))
    for _ in range(5):
        chain = icepool.Die([-1, *[0] * 6, 1, 1, chain + 1])
    return 50 @ chain


def _pairs(attackers, defenders):
    # icepool pairs pools of unequal size wrongly, so both are cut to one size first.
    pairs = min(attackers, defenders)
    attack, defence = d(6).pool(attackers).highest(pairs), d(6).pool(defenders).highest(pairs)
    return attack.sort_pair(">", defence).size()


def _ranks():
    scores = d(6).highest(4, 3).pool(6)
    return [scores[-rank] for rank in range(1, 7)]


WORKLOADS = {
    "[[[chance((n)d6cs>=(t) >= k) for k in 1..3] for t in 4..6] for n in 0..12]": _pool_table,
    "100d6": lambda: 100 @ d(6),
    "1000d6": lambda: 1000 @ d(6),
    "100d100": lambda: 100 @ d(100),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "20d10kh10": lambda: d(10).highest(20, 10),
    "50d20kh25": lambda: d(20).highest(50, 25),
    "100d6dl10": lambda: d(6).highest(100, 90),
    "9d20dl3dh3": lambda: d(20).middle(9, 3),
    "{3d12+4d10+5d8+6d6}kh5": lambda: (
        icepool.standard_pool({12: 3, 10: 4, 8: 5, 6: 6}).highest(5).sum()
    ),
    "10d10!!depth3kh5": lambda: d(10).explode(depth=3).highest(10, 5),
    "10d10!!depth9kh5": lambda: d(10).explode(depth=9).highest(10, 5),
    "50d10!depth5cs>=8df=1": _ten_again,
    "largest_set(10d10)": lambda: d(10).pool(10).largest_count(),
    "largest_set(30d10)": lambda: d(10).pool(30).largest_count(),
    "pairs_won(3d6, 2d6)": lambda: _pairs(3, 2),
    "pairs_won(10d6, 10d6)": lambda: _pairs(10, 10),
    "(3d6)d6": lambda: (3 @ d(6)) @ d(6),
    "(10d10)d10": lambda: (10 @ d(10)) @ d(10),
    "[rank(pool(6, 4d6kh3), n) for n in 1..6]": _ranks,
}
