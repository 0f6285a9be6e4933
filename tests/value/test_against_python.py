"""Evaluates seeded random expressions in grundy and in Python. usage: test_against_python.py GRUNDY [SEED]"""
import itertools
import math
import operator
import random
import re
import subprocess
import sys
import tempfile
import unittest
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv,
              "%": operator.mod, "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne,
              ">": operator.gt, ">=": operator.ge}
SET_OPERATORS = {"|": operator.or_, "&": operator.and_, "-": operator.sub}
BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
PRIMES = [n for n in range(2, 401) if all(n % d for d in range(2, n))]


def shown(value, inside=False):
    """As grundy prints it."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, str):
        return f'"{value}"' if inside else value
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(shown(item, True) for item in value) + "]"
    if isinstance(value, (set, frozenset)):
        return "{" + shown(sorted(value))[1:-1] + "}" if value else "set()"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(key, True)}: {shown(value[key], True)}" for key in sorted(value)) + "}"
    return str(value)


def source(value):
    return f'float("{value!r}")' if isinstance(value, float) else f"({shown(value, True)})"


def range_source(items):
    return f"({source(items.start)}..<{source(items.stop)} by {source(items.step)})"


def exactly(value):
    return Fraction(value) if isinstance(value, int) else value


class AgainstPython(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(SEED)
        self.lines = []
        self.checks = []

    def expect(self, expression, value):
        self.lines.append(f"print({expression})")
        self.checks.append((expression, shown(value)))

    def expect_unless_error(self, expression, function, *operands):
        try:
            value = function(*operands)
        except (ZeroDivisionError, OverflowError, ValueError, TypeError, IndexError):
            return
        if not isinstance(value, complex):
            self.expect(expression, value)

    def compare(self):
        with tempfile.NamedTemporaryFile("w", suffix=".game", encoding="utf-8") as script:
            script.write("\n".join(self.lines))
            script.flush()
            run = subprocess.run([GRUNDY, "run", script.name], capture_output=True, encoding="utf-8", timeout=120)
        printed = run.stdout.split("\n")[:-1]
        wrong = [f"{code}: {got}, not {wanted}" for (code, wanted), got in zip(self.checks, printed) if got != wanted]
        self.assertFalse(wrong, "\n".join(wrong[:20]))
        self.assertEqual(len(printed), len(self.checks), run.stderr)
        self.assertGreater(len(printed), 100)

    def any_int(self):
        bits = self.random.choice([0, 2, 5, 31, 32, 53, 61, 62, 63, 64, 65, 128, 300])
        magnitude = self.random.choice([2**bits + self.random.randint(-2, 2), self.random.getrandbits(bits)])
        return self.random.choice([1, -1]) * magnitude

    def any_float(self):
        scale = self.random.choice([0, 0, 1, 3, -3, -5, -4, 15, 16, 17, 22, 300, -320])
        return self.random.choice([self.random.uniform(-9, 9) * 10.0**scale, self.random.randint(-40, 40) / 8,
                                   float(self.any_int()), 10.0**scale])

    def any_number(self):
        fraction = Fraction(self.any_int(), abs(self.any_int()) + 1)
        return self.random.choice([self.any_int(), self.any_int(), fraction, self.any_float(), True, False])

    def test_arithmetic(self):
        for _ in range(400):
            a, b = self.any_number(), self.any_number()
            for symbol, function in ARITHMETIC.items():
                self.expect_unless_error(f"{source(a)} {symbol} {source(b)}", function, exactly(a), exactly(b))
            self.expect(f"len({{{source(a)}, {source(b)}, *(1000..1020)}})", len({a, b, *range(1000, 1021)}))
            self.expect_unless_error(f"float({source(a)})", float, a)
            self.expect(f"-{source(a)}", -a)
            exponent = self.random.randint(-4, 9)
            self.expect_unless_error(f"{source(a)} ** {source(exponent)}", pow, exactly(a), exponent)
        self.compare()

    def test_bits(self):
        for _ in range(400):
            a, b, count = self.any_int(), self.any_int(), self.random.choice([0, 1, 30, 61, 62, 63, 64, 200])
            for symbol, function in BITWISE.items():
                self.expect(f"{source(a)} {symbol} {source(b)}", function(a, b))
            self.expect(f"[{source(a)} << {count}, {source(a)} >> {count}, ~{source(a)}]", [a << count, a >> count, ~a])
            self.expect(f"[isqrt({abs(a)}), gcd({a}, {b})]", [math.isqrt(abs(a)), math.gcd(a, b)])
        self.compare()

    def test_rationals_round_to_the_nearest_float(self):
        for _ in range(300):
            exponent = self.random.choice([-1130, -1128, -1100, -1075, -60, 0, 900, 969])
            top = self.random.getrandbits(54) * 4 + self.random.randint(-1, 1)
            value = Fraction(top, 4) * Fraction(2)**exponent
            self.expect_unless_error(f"float({top} / 4 * 2**{exponent})", float, value)
        self.compare()

    def any_spec(self, types, precisions):
        parts = (["", "", "<", ">", "^", "=", "*^", "0=", "é>"], ["", "", "+", "-", " "], ["", "", "#"], ["", "", "0"],
                 ["", "1", "9", "12"], ["", "", ",", "_"], precisions, types)
        return "".join(self.random.choice(part) for part in parts)

    def test_formats(self):
        for _ in range(1200):
            real, whole = self.any_float(), self.any_int()
            for value, spec in ((real, self.any_spec(["", *"eEfFgG%"], ["", ".0", ".1", ".3", ".20"])),
                                (whole, self.any_spec(["", *"bdoxX"], [""])), ("añb", self.any_spec("s", ["", ".2"]))):
                try:
                    text = format(value, spec)
                except ValueError:
                    continue
                if not ("-" in text and re.search("[1-9A-Fa-f]", text) is None):  # Here a zero has no minus.
                    self.lines.append(f"x = {source(value)}")
                    self.expect(f'f"{{x:{spec}}}|"', text + "|")
        self.compare()

    def test_exact_halves_round_away_from_zero(self):
        for _ in range(300):
            top, places = self.random.randint(-3000, 3000), self.random.randint(0, 4)
            with localcontext() as context:
                context.rounding = ROUND_HALF_UP
                self.expect(f'f"{{{top} / 80:.{places}f}}"', format(Decimal(top) / 80, f"z.{places}f"))
        self.compare()

    def test_indices_and_slices(self):
        long_text = "".join(self.random.choices("aé石😀", k=100))
        for items in ([], list(range(7)), "abcde", long_text, range(3, 40, 5), range(10**20, 10**20 - 9, -2)):
            is_range = isinstance(items, range)
            self.lines.append(f"xs = {range_source(items) if is_range else source(items)}")
            for _ in range(150):
                bounds = [self.random.choice([None, self.random.randint(-len(items) - 2, len(items) + 2), 10**30])
                          for _ in range(2)] + [self.random.choice([None, 1, -1, 2, -3, 10**30, -10**30])]
                subscript = ":".join("" if bound is None else str(bound) for bound in bounds)
                self.expect(f"list(xs[{subscript}])", list(items[slice(*bounds)]))
                self.expect_unless_error(f"xs[{bounds[0]}]", operator.getitem, items, bounds[0])
        self.compare()

    def test_changing_sets_and_maps(self):
        for key_of in (lambda n: n, lambda n: n << 40, lambda n: (n % 7, n), lambda n: f"k{n}"):
            members, entries, kept = set(), {}, (set(), {})
            self.lines.append("s = set(); m = {}; kept = [s, m]")
            for step in range(1200):
                key = key_of(self.random.randrange(12 if step < 200 else 150))
                if self.random.random() < (0.7 if step % 600 < 400 else 0.2):
                    self.lines.append(f"s |= {{{source(key)}}}; m[{source(key)}] = {step}")
                    members.add(key)
                    entries[key] = step
                elif members:
                    key = self.random.choice([key, min(members)])
                    self.lines.append(f"k = {source(key)}; s -= {{k}}; if k in m {{ m = without(m, k) }}")
                    members.discard(key)
                    entries.pop(key, None)
                if self.random.random() < (0.3 if step % 300 < 150 else 0.01):
                    self.expect("[s, m, kept, s == set(keys(m))]", [members, entries, kept, True])
                if self.random.random() < 0.02:
                    self.lines.append("kept = [s, m]")
                    kept = (set(members), dict(entries))
        self.compare()

    def any_set(self, depth):
        """Its source, its members up to 400, and whether it is a list."""
        if depth > 0:
            (left, a, left_is_list), (right, b, right_is_list) = self.any_set(depth - 1), self.any_set(depth - 1)
            symbol = self.random.choice(list(SET_OPERATORS))
            left = f"set({left})" if left_is_list and right_is_list else left
            return f"({left} {symbol} {right})", SET_OPERATORS[symbol](a, b), False
        start, stop, step = self.random.randint(-9, 60), self.random.randint(-9, 300), self.random.randint(1, 6)
        few = self.random.sample(range(-5, 99), self.random.choice([0, 3, 20]))
        text, members = self.random.choice([
            ("primes", PRIMES),
            ("fibs", [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377]),
            ("squares", [n * n for n in range(1, 21)]),
            ("powers(3)", [3**n for n in range(6)]),
            ("sequence(i => i * (i + 1) // 2 - 4)", [n * (n + 1) // 2 - 4 for n in range(1, 28)]),
            (f"({start}.. by {step})", range(start, 401, step)),
            (range_source(range(start, stop, step)), range(start, stop, step)),
            (range_source(range(stop, start, -step)), range(stop, start, -step)),
            (source(set(few)), few),
            (shown(few), few)])
        return text, set(members), text.startswith("[")

    def test_set_algebra(self):
        for _ in range(500):
            text, members, _ = self.any_set(self.random.randint(1, 3))
            self.lines.append(f"s = {text}")
            self.expect(f"[s & (-20..400), {{n for n in -20..400 if n in s}}] # {text}\n", [members, members])
            count = min(len(members), 6)
            self.expect(f"first({count}, s) # {text}\n", sorted(members)[:count])
        self.compare()

    def test_comparing_collections(self):
        lists = [list(items) for size in range(3) for items in itertools.product([0, 1, 2**70], repeat=size)]
        for group in (lists, [[items, 1] for items in lists], [set(items) for items in lists],
                      ["", "a", "ab", "é", "😀"]):
            for a, b in itertools.product(group, repeat=2):
                self.expect("[{0} < {1}, {0} <= {1}, {0} == {1}, {0} > {1}]".format(source(a), source(b)),
                            [a < b, a <= b, a == b, a > b])
        self.compare()


if __name__ == "__main__":
    GRUNDY = sys.argv.pop(1)
    SEED = int(sys.argv.pop(1)) if len(sys.argv) > 1 else 1
    unittest.main()
