"""Inputs at the full limits of the problems in examples/judge.

Where a problem leaves the number of cases open, there are 500, or as many as fit in a million tokens.
"""
import datetime
import math
import random
from collections.abc import Callable
from functools import partial

MOST_CASES = 500
MOST_TOKENS = 10**6
BILLION = 10**9

Tokens = list[int | str]
Maker = Callable[[], Tokens]


def ints(count: int, low: int, high: int) -> Tokens:
    return [random.randint(low, high) for _ in range(count)]


def large(count: int, high: int) -> Tokens:
    """Return numbers from the top tenth of their range."""
    return ints(count, high - high // 10, high)


def repeat(count: int, make: Maker) -> Tokens:
    return [token for _ in range(count) for token in make()]


def case_count(make: Maker) -> int:
    return max(1, min(MOST_CASES, MOST_TOKENS // len(make())))


def ended_by(ending: Tokens, make: Maker) -> Maker:
    return lambda: repeat(case_count(make), make) + ending


def counted(make: Maker, most: int = MOST_CASES) -> Maker:
    def whole() -> Tokens:
        count = min(most, case_count(make))
        return [count, *repeat(count, make)]
    return whole


def piles(count: int, high: int) -> Maker:
    return lambda: [count, *ints(count, 1, high)]


def s_nim() -> Tokens:
    return [100, *random.sample(range(1, 10**4 + 1), 100), 100, *repeat(100, piles(100, 10**4))]


def box() -> Tokens:
    capacity = random.randint(1, 10**6)
    return [capacity, random.randint(0, random.choice([capacity, math.isqrt(capacity)]))]


def date() -> Tokens:
    first, last = datetime.date(1900, 1, 1), datetime.date(2001, 11, 3)
    day = datetime.date.fromordinal(random.randint(first.toordinal(), last.toordinal()))
    return [day.year, day.month, day.day]


def deep_tree() -> Tokens:
    stones = sorted(random.sample(range(BILLION), 3000))
    return [3000, *stones, *(end for v in range(2, 3001) for end in (v, max(1, v - random.randint(1, 3))))]


def polygon(count: int, radius: int) -> Tokens:
    """Return a polygon whose corners go once round the origin."""
    tokens: Tokens = [count]
    for corner in range(count):
        angle, distance = 2 * math.pi * corner / count, radius * random.uniform(0.5, 1)
        tokens += [int(distance * math.cos(angle)), int(distance * math.sin(angle))]
    return tokens


def clearable_board(side: int = 30) -> Tokens:
    presses = {(row, column): random.randrange(3) for row in range(side) for column in range(side)}
    effects = [(0, 0, 2), (0, 1, 1), (0, -1, 1), (1, 0, 1), (-1, 0, 1)]
    board = (-sum(gain * presses.get((r + down, c + right), 0) for down, right, gain in effects) for r, c in presses)
    return [side, side, *(cell % 3 for cell in board)]


INPUTS: dict[str, Maker] = {
    "agc010f": deep_tree,
    "arc072d": partial(large, 2, 10**18),
    "cf1382b": counted(piles(10**5, BILLION), 1),
    "cf1383b": counted(piles(10**5, BILLION), 1),
    "hdu1086": ended_by([0], lambda: [100, *(f"{random.uniform(0, 1000):.2f}" for _ in range(400))]),
    "hdu1115": counted(partial(polygon, 10**6, 20000)),
    "hdu1392": ended_by([0], lambda: [100, *ints(200, 0, 32767)]),
    "hdu1517": ended_by([], partial(ints, 1, 2, 2**32 - 1)),
    "hdu1525": ended_by([0, 0], partial(ints, 2, 1, 2**31 - 1)),
    "hdu1536": ended_by([0], s_nim),
    "hdu1729": ended_by([0], lambda: [50, *repeat(50, box)]),
    "hdu1730": ended_by([], lambda: [1000, 100, *repeat(1000, lambda: [*random.sample(range(1, 101), 2)])]),
    "hdu1846": counted(partial(ints, 2, 1, 1000), 100),
    "hdu1847": ended_by([], partial(ints, 1, 1, 1000)),
    "hdu1848": ended_by([0, 0, 0], partial(ints, 3, 1, 1000)),
    "hdu1850": ended_by([0], piles(100, 10**6)),
    "hdu1851": counted(lambda: [10, *ints(20, 1, 20)]),
    "hdu1907": counted(piles(47, 4747), 474),
    "hdu2036": ended_by([0], partial(polygon, 100, 2**31 - 1)),
    "hdu2147": ended_by([0, 0], partial(ints, 2, 1, 2000)),
    "hdu2176": ended_by([0], piles(199_999, BILLION)),
    "hdu2509": ended_by([], piles(100, 100)),
    "hdu2516": ended_by([0], partial(ints, 1, 2, 2**31 - 1)),
    "hdu2580": counted(lambda: large(1, 10**8) + large(1, 10**5), 20),
    "hdu5755": counted(clearable_board, 10),
    "luogu4643": lambda: [10**4, 10**5, *ints(10**4, -10**4, 10**4),
                          *repeat(10**5, lambda: ints(2, 1, 10**4) + ints(1, -10**4, 10**4))],
    "poj1067": ended_by([], partial(ints, 2, 0, BILLION)),
    "poj1082": counted(date),
    "poj1704": counted(lambda: [1000, *random.sample(range(1, 10**4 + 1), 1000)], 20),
    "poj1740": ended_by([0], piles(10, 100)),
    "poj2068": ended_by([0], lambda: [10, *large(1, 8192), *ints(20, 1, 16)]),
    "poj2234": ended_by([], piles(20, 10**7)),
    "poj2368": lambda: [99_999_989],  # A prime has the largest answer.
    "poj2484": ended_by([0], partial(ints, 1, 1, 10**6)),
    "poj2975": ended_by([0], piles(1000, BILLION)),
}


def full_input(problem: str) -> str:
    random.seed(problem)
    return "\n".join(map(str, INPUTS[problem]())) + "\n"
