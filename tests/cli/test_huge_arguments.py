"""Every function of the reference, on huge arguments and under small limits."""
import os
import re
import subprocess
import unittest

from harness import CommandTest, measures_memory

MEBIBYTES = 200
ABANDONED = "in the middle of one long step"

# Each is huge, and takes only a moment to make.
HUGE = {
    "RANGE": "1..10**18",
    "LIST": "[7] * (4 * 10**6)",
    "WIDE": "[[7] * 10**6 + [i] for i in 1..2] * 10**5",  # Comparing or hashing one item is slow.
    "TEXT": '"a" * 1000 * 10**4',
    "NEAR": '"a" * 10**5 + "b"',  # It almost stands at every place of TEXT.
    "DIGITS": '"7" * 1000 * 10**4',
    "INT": "(1 << 16 * 10**6) // 1000003",
    "ODD": "(1 << 15 * 10**6) // 999983 * 2 + 1",
    "MAP": "{i: WIDE for i in 1..1000}",
    "POINTS": "[(0, 0), (10**30, 1), (10**30 / 7, 10**30), (1, 10**20)] * 10**6",
    "FAR": "(INT, ODD)",
    "MATRIX": "[[(i * j * j + i // 3) % 1009 for j in 1..50] * 40 for i in 1..50] * 40",
    "HARD": "Hard(10**6, 10**6, 10**6)",
    "BUSY": "Busy(10**18)",
    "SCORED": "Scored(10**6, 10**6)",
}
RULES = """
game Hard(a, b, c) { move (b, c, a - t) for t in 1..a if (t * t + b) % 7 < 5 }
game Busy(n) { take t in 1.. if popcount(t * n) % 3 > 0 }
game Named(n) { take t in 1.. as popcount(t) }
game Scored(a, b) { move (b, a - t) for t in 1..a gain popcount(t * b) }
"""
POSITIONS = ["HARD", "BUSY"]
COLLECTIONS = ["RANGE", "WIDE", "TEXT"]
SEGMENTS = ["FAR, (1, 2), (0, ODD), (INT, 0)"]


def each(names, arguments):
    return dict.fromkeys(names.split(), arguments)


ARGUMENTS = {
    **each("sg outcome wins loses moves winning_moves winning_move remoteness best_line explain play", POSITIONS),
    **each("score best_moves", ["SCORED"]),
    **each("sg_values losing_positions table plot",
           ["Nim, RANGE", "Busy, 0..10**6", "Wythoff, 0..10**5, 0..10**5"]),
    "period": ["Busy, limit = 10**18", "Grundy, limit = 10**18"],
    "sg_counts": ["Nim, RANGE", "Busy, 0..10**6", "Bash(1), 0..INT"],
    "count_losing": ["Busy, 0..10**6", "Nim, 1..9, piles = 10**18", "Nim, [3**k for k in 1..999], piles = 8",
                     "Nim, RANGE, piles = 10**9, mod = 6, ordered = false", "Nim, RANGE, piles = RANGE, mod = 10**9"],
    "xor_convolve": ["LIST, LIST", "LIST, LIST, 1009", "{10**18: 1}, [1]"],
    **each("genus is_tame", [*POSITIONS, "Nim(INT) * 10**6", "Kayles(INT)", "Dawson(10**18)", "Dawson(120) * 10**6"]),
    "misere_quotient": ["Nim, 10**7", "Dawson, 10**7", "Kayles, 10**7", "Busy, 10**6", "Kayles, INT"],
    **each("left_first right_first", ["Nim(INT) * 10**6"]),
    **each("value left_options right_options birthday stops mean_value temperature thermograph reduced atomic_weight",
           [*POSITIONS, "Domineering(9, 9)", "nimber(INT)", "INT * up", "form([INT], [0]) * 10**6"]),
    **each("confused ordinal_sum", ["nimber(INT), INT * up", "INT, ODD", "form([INT], [0]), Domineering(9, 9)"]),
    **each("cool heat", ["nimber(INT), INT", "INT * up, 1", "form([INT], [0]), ODD"]),
    "form": ["TEXT", "DIGITS", '"{" * 10**7', '"^" * 10**7', "RANGE, RANGE", "LIST, LIST"],
    "nimber": ["INT"],
    "board_rows": ["10**9, 10**9", "INT, 1", 'TEXT, fill = "a"', '["." * 1000] * 10**6', "WIDE"],
    "automaton": ["2, [[0, 1], [1, 0]], INT", '"zeckendorf", [[0] * 4], INT, ODD', "2, [[0] * 1024] * 10**6, *1..10"],
    "piles": ["Nim, RANGE"],
    **each("parts misere", ["Nim(INT) * 10**6"]),
    "draw_tree": ["BUSY, depth = 10**9", "Nim(10**18)", "Bash(1)(INT), depth = 10**9"],
    "check": ["Busy, losing = n => loses(Busy(n)), up_to = 10**18",
              "Nim, sg = n => n, positions = (Nim(n) for n in RANGE)"],
    "prove": ["Busy, losing = n => loses(Busy(n)), seconds = 10**6"],
    "assume": ["Busy, losing = n => loses(Busy(n)), positions = RANGE", "Nim, sg = n => n, positions = [Nim(INT)]"],
    "to_cpp": ['{"of": "sg", "types": ["int"], "formula": "n => " + DIGITS}', "MAP"],
    "guess": ["Staircase, positions = [LIST]", "Nim, positions = RANGE",
              "Hard, seconds = 10**6", 'Grundy, of = "sg", seconds = 10**6'],
    **each("print debug str", ["WIDE", "INT"]),
    **each("read_int read_number read_word read_line eof", [""]),
    "read_ints": ["10**18"],
    "after": ["Named(10**18), WIDE", "Named(10**18), 0", "Named(INT), TEXT"],
    "read_from": ['"input"'],
    "accept": ["WIDE", "TEXT"],
    "reject": ['"too many"'],
    "exit": ["INT"],
    **each("len list set enumerate sorted reversed min max tally shuffled choice", COLLECTIONS),
    **each("sum any all mex nim_sum gcd lcm", ["RANGE", "[INT] * 10**6", "0 for _ in RANGE"]),
    **each("prod accumulate xor_basis", ["RANGE", "LIST", "[INT] * 10**6"]),
    **each("bisect_left bisect_right", ["RANGE, 5", "0..INT, 5"]),
    "range": ["-INT, INT, ODD"],
    "first": ["10**18, primes", "10**18, fibs", "10**18, 1.."],
    "zip": ["RANGE, RANGE", "*WIDE"],
    **each("keys values items", ["MAP"]),
    "get": ["MAP, WIDE"],
    **each("count index", ["RANGE, 0", "TEXT, NEAR", "WIDE, [7] * 10**6 + [0]"]),
    "replaced": ["LIST, 0, WIDE", 'TEXT, 10**6, "b"'],
    "without": ["LIST, 0", "TEXT, 10**6"],
    **each("combinations permutations", ["1..100, 50", "LIST, 2", "RANGE, 1"]),
    "product": ["1..9, repeat = 10**18", "[1], repeat = 10**12", "LIST, LIST"],
    "join": ["RANGE", "LIST, TEXT"],
    "words": ["TEXT, NEAR", 'TEXT, "a"', "TEXT"],
    "ord": ["TEXT"],
    "octal_digits": ['"0." + DIGITS'],
    "int": ["DIGITS", "INT / 3"],
    "float": ["DIGITS", '"1e" + "9" * 18', "INT"],
    **each("chr bin abs floor ceil numerator denominator sqrt log exp sin cos isqrt popcount bit_length fib zeckendorf "
           "powers seed identity ctz", ["INT"]),
    **each("is_prime divisors factor", ["ODD", "(2**127 - 1) * (2**107 - 1)", "2**1257787 - 1"]),
    "pow": ["INT, INT", "3, INT, ODD", "INT, -1, ODD"],
    **each("divmod atan2 nim_mul", ["INT, ODD"]),
    "round": ["1 / 3, 10**18", "INT, -10**6"],
    "binomial": ["INT, ODD", "3 * 10**7, 10**7", "10**18, 5 * 10**5", "10**18, 10**17, 2**61 - 1"],
    "crt": ["[1, 2], [INT, ODD]", "1..10**6, 1..10**6"],
    "sequence": ["n => INT"],
    "random_tree": ["10**18", "10**6"],
    "random_int": ["0, INT"],
    **each("cross dot distance", ["FAR, (ODD, INT)"]),
    **each("orientation on_segment", ["FAR, (1, 2), (ODD, INT)"]),
    **each("segments_intersect segment_intersection", SEGMENTS),
    **each("perimeter signed_area area centroid convex_hull is_convex", ["POINTS", "[FAR, (0, 0), (1, INT)] * 10**5"]),
    "locate": ["(5, 5), POINTS"],
    **each("kernel_mod rank_mod rref_mod det_mod inverse_mod", ["MATRIX, 1009", "MATRIX, 2", "MATRIX, 2**89 - 1"]),
    "solve_mod": ["MATRIX, [1] * 2000, 1000", "[LIST], [1], 11"],
    "mul_mod": ["MATRIX, MATRIX, 1009", "[[1]] * 10**6, [LIST], 11"],
    "pow_mod": ["MATRIX, INT, 1009", "[[1, 1], [1, 0]], INT, 1009", "3, INT, ODD"],
    "matrix": ["10**9, 10**9", "10**18, 0", "0, 10**18"],
    "transpose": ["[LIST] * 10**6"],
}
# These are wrong at any size. They end in this error, unless a limit comes first.
ERRORS = {"form(TEXT)": "expected", "board_rows(WIDE)": "must be a string", "to_cpp(MAP)": "no answer of `guess`"}
# Only the size of the argument may be at fault in any other.
SIZE_ERROR = "must be in|one character|too (large|many)|more than|over "
# It is read in steps, but a slow machine may be in the last one, a single product, for too long.
LONG_LAST_STEP = "form(DIGITS)"
# These spend their time in one call of GMP, so the process is ended from outside.
ONE_STEP = set("int float str print debug seed isqrt divmod pow round binomial prod crt gcd lcm cross dot distance "
               "orientation on_segment segments_intersect segment_intersection".split())


def script_for(name, arguments):
    wanted = [word for word in HUGE if re.search(rf"\b{word}\b", arguments)]
    wanted += [word for word in HUGE if any(re.search(rf"\b{word}\b", HUGE[other]) for other in wanted)]
    made = "".join(f"{word} = {code}\n" for word, code in HUGE.items() if word in wanted)
    return f'{RULES}{made}debug("ready")\nanswer = {name}({arguments})'


class HugeArguments(CommandTest):
    def run_limited(self, script, seconds):
        """Return whether the call began, the status, the last errors and the peak in MiB. The input never ends."""
        with (subprocess.Popen(["tr", r"\0", " " if "eof" in script else "7"], stdout=subprocess.PIPE,
                               stdin=self.enterContext(open("/dev/zero", "rb"))) as source,
              open(self.folder / "errors", "w+b") as errors):
            process = self.start("--timeout", str(seconds), "--max-memory", f"{MEBIBYTES}M", "-e", script,
                                 stdin=source.stdout, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            source.kill()
            errors.seek(0)
            was_ready = errors.read(5) == b"ready"
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - 2000))
            return was_ready, process.returncode, errors.read().decode(errors="replace"), usage.ru_maxrss / 1024

    def test_every_function_is_covered(self):
        reference = self.grundy(stdin=":reference").stdout.partition("\n## Questions\n")[2]
        self.assertEqual(set(re.findall(r"^### `(\w+)\(", reference, re.MULTILINE)), set(ARGUMENTS))

    @measures_memory
    def test_each_ends_within_the_limits(self):
        for name, calls in ARGUMENTS.items():
            for arguments in calls:
                call = f"{name}({arguments})"
                with self.subTest(call):
                    # A slow machine may need longer to make the arguments.
                    for seconds in 0.1, 0.4, 1.6, 6.4, 25.6:
                        was_ready, status, errors, peak = self.run_limited(script_for(name, arguments), seconds)
                        if was_ready:
                            break
                    self.assertTrue(was_ready, errors)
                    self.assertIn(status, (0, 1, 3), errors)
                    if status == 1:
                        self.assertRegex(errors, ERRORS.get(call, SIZE_ERROR))
                    self.assertLess(peak, 1.25 * MEBIBYTES + 100)
                    if name not in ONE_STEP and call != LONG_LAST_STEP:
                        self.assertNotIn(ABANDONED, errors)

    def test_one_long_step_is_ended_from_outside(self):
        process = self.start("-e", 'a, b = 3**10**7, 5**10**7; print("kept"); debug(); gcd(a, b)')
        process.stderr.readline()
        self.assertEqual(process.stdout.readline(), b"kept\n")
        self.let_it_work(process)
        process.terminate()
        self.assertIn(ABANDONED, process.stderr.read().decode())


if __name__ == "__main__":
    unittest.main()
