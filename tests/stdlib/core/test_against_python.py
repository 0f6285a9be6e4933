"""Compares the library with Python's, on seeded arguments of every size. usage: test_against_python.py GRUNDY"""
import itertools
import json
import math
import random
import subprocess
import sys
import unittest
from fractions import Fraction
from functools import cache

dice = random.Random(7)
BOUNDARIES = [2**bits + step for bits in (31, 32, 53, 62, 63, 64, 128) for step in (-1, 0, 1)]
NATURALS = [*range(20), *BOUNDARIES, *(dice.getrandbits(dice.randint(5, 200)) for _ in range(40))]
INTS = NATURALS + [-n for n in NATURALS]
PRIMES = [2, 3, 251, 257, 1009, 4099, 65537, 999983, 2**31 - 1, 1000000007]


def text(value):
    return json.dumps(value, ensure_ascii=False)


def draws(*pools):
    return [[dice.choice(pool) for pool in pools] for _ in range(300)]


def short_lists():
    return [[dice.randint(-2, 6) for _ in range(dice.randint(0, 5))] for _ in range(60)]


@cache
def nim_product(a, b):
    taken = {nim_product(i, b) ^ nim_product(a, j) ^ nim_product(i, j) for i in range(a) for j in range(b)}
    return next(n for n in itertools.count() if n not in taken)


class AgainstPython(unittest.TestCase):
    def check(self, function, argument_lists, reference):
        code = f"f = {function}\n" + "".join(f"print([f(*{text(arguments)})])\n" for arguments in argument_lists)
        run = subprocess.run([GRUNDY, "run", "/dev/stdin"], input=code, capture_output=True, encoding="utf-8")
        self.assertEqual(run.returncode, 0, run.stderr)
        for arguments, printed in zip(argument_lists, run.stdout.splitlines(), strict=True):
            self.assertEqual(printed, text([reference(*arguments)]), f"{function} of {arguments}")

    def test_ints(self):
        for name, reference in [("abs", abs), ("bin", bin), ("popcount", int.bit_count), ("float", float),
                                ("bit_length", int.bit_length), ("n => int(str(n))", int)]:
            self.check(name, [[n] for n in INTS], reference)
        self.check("isqrt", [[n] for n in NATURALS], math.isqrt)
        self.check("gcd", draws(INTS, INTS, INTS), math.gcd)
        self.check("lcm", draws(INTS, INTS, INTS), math.lcm)
        self.check("binomial", draws(NATURALS, range(25)), math.comb)
        self.check("divmod", draws(INTS, BOUNDARIES + [-3, 1]), divmod)
        self.check("pow", draws(INTS, NATURALS, BOUNDARIES + [1, -7, 3**3000]), pow)
        self.check("pow", draws(range(1, 250), INTS, PRIMES[2:]), pow)
        self.check("int", [[" -0x1F ", 16], ["0b11", 2], ["0b11", 16], ["zz", 36], ["1_0"], ["007"]], int)

    def test_rounding(self):
        pairs = draws(INTS, [1, 2, 3, 8, 2**64])
        for name, reference in [("floor", math.floor), ("ceil", math.ceil), ("int", int)]:
            self.check(f"(a, b) => {name}(a / b)", pairs, lambda a, b: reference(Fraction(a, b)))
        self.check("(a, k) => round(float(a / 40), k)", draws(range(-999, 999), range(-1, 4)),
                   lambda a, k: round(a / 40, k) + 0.0)
        self.check("k => round(log(7**k), 9)", [[1], [30], [400], [5000]], lambda k: round(math.log(7**k), 9))

    def test_factor(self):
        lists = [sorted(dice.choices(PRIMES, k=dice.randint(0, 5))) for _ in range(150)]
        lists += [[2**89 - 1] * 6, [1000000007, 2**127 - 1], [2147483629, 2147483647], [3] * 999]
        factors = {math.prod(primes): [[p, primes.count(p)] for p in sorted(set(primes))] for primes in lists}
        self.check("factor", [[n] for n in factors], factors.get)
        self.check("divisors", [[n] for n in range(1, 400)], lambda n: [d for d in range(1, n + 1) if n % d == 0])

    def test_crt(self):
        def search(a, b, m, n):
            return next(([x, math.lcm(m, n)] for x in range(m * n) if (x - a) % m == (x - b) % n == 0), [])
        self.check("(a, b, m, n) => crt([a, b], [m, n]) or []", draws(INTS, INTS, range(1, 30), range(1, 30)), search)

    def test_nimbers(self):
        self.check("nim_mul", list(itertools.product(range(20), repeat=2)), nim_product)
        lists = short_lists() + [dice.sample(range(size + 1), size) + [2**70] for size in (63, 64, 65, 128, 999)]
        self.check("mex", [[xs] for xs in lists], lambda xs: min(set(range(len(xs) + 1)) - set(xs)))

    def test_collections(self):
        lists = short_lists()
        for name in ("combinations", "permutations"):
            self.check(name, draws(lists, range(5)), lambda xs, k: list(getattr(itertools, name)(xs, k)))
        self.check("product", draws(lists, lists), lambda *xs: list(itertools.product(*xs)))
        self.check("zip", draws(lists, lists), lambda *xs: list(zip(*xs)))
        self.check("(xs, down) => sorted(xs, key = x => x % 3, reverse = down)", draws(lists, [False, True]),
                   lambda xs, down: sorted(xs, key=lambda x: x % 3, reverse=down))
        self.check("xs => [sorted(xs), min(xs, key = abs, default = 9), max(xs, key = abs, default = 9)]", draws(lists),
                   lambda xs: [sorted(xs), min(xs, key=abs, default=9), max(xs, key=abs, default=9)])

    def test_ranges(self):
        def facts(*bounds):
            r = range(*bounds)
            return [list(r), sum(r), min(r, default=99), max(r, default=99), r.index(2) if 2 in r else False]
        self.check("(a, b, s) => [[list(r), sum(r), min(r, default = 99), max(r, default = 99), "
                   "2 in r and index(r, 2)] for r in [range(a, b, s)]][0]",
                   draws(range(-6, 7), range(-6, 7), [-3, -1, 1, 2]), facts)

    def test_strings(self):
        strings = ["".join(dice.choices("ab石 \t", k=dice.randint(0, 7))) for _ in range(60)]
        self.check("words", draws(strings), str.split)
        self.check("words", draws(strings, ["a", "ab", "石"]), str.split)
        self.check("count", draws(strings, ["", "a", "aa", "石"]), str.count)
        self.check("(s, t) => index(s, t) if t in s else -1", draws(strings, ["", "a", "ab"]), str.find)


if __name__ == "__main__":
    GRUNDY = sys.argv.pop(1)
    unittest.main()
