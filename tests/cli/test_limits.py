"""Each limit of docs/commands.md from both sides, under a cap on memory and time."""
import unittest

from harness import PATIENCE, CommandTest, measures_memory

CAPS = ["--max-memory", "2G", "--timeout", str(PATIENCE - 10)]
MIB = 2**20
DEPTH = "fn depth(n) = 1 if n == 1 else 1 + depth(n - 1)\n"


class Limits(CommandTest):
    def printed(self, code, *options):
        return self.grundy(*CAPS, *options, self.write("a.game", code)).stdout.strip()

    def refusal(self, code, *options, status=3):
        return self.grundy(*CAPS, *options, self.write("a.game", code), status=status).stderr

    def test_nesting(self):
        self.assertEqual(self.printed("if true {" * 199 + "print(1)" + "}" * 199), "1")
        self.assertIn("200", self.refusal("if true {" * 200 + "print(1)" + "}" * 200, status=2))

    def test_the_size_of_a_script(self):
        self.assertEqual(self.printed("print(1) #".ljust(64 * MIB)), "1")
        self.assertIn("64 MiB", self.refusal("print(1) #".ljust(64 * MIB + 1), status=2))
        self.assertIn("64 MiB", self.grundy(*CAPS, "/dev/zero", status=2).stderr)

    @measures_memory
    def test_the_depth_of_calls(self):
        for mode in "--plain", "--eager":
            for kind in "", "memo ":
                with self.subTest(mode=mode, kind=kind):
                    self.assertEqual(self.printed(kind + DEPTH + "print(depth(2000000))", mode), "2000000")
                    self.assertIn("deep", self.refusal(kind + DEPTH + "print(depth(2000001))", mode))

    def test_the_size_of_an_int(self):
        largest = "bits = 2**25; half = 1 << bits - 1; largest = half - 1 + half\n"
        for code in ["largest", "-largest", "2 ** (bits - 1)", "(half >> 1) * 2", "pow(-2, bits - 1)", "half | 1"]:
            with self.subTest(code):
                self.assertEqual(self.printed(f"{largest}print(bit_length({code}))"), str(2**25))
        for code in ["largest + 1", "-largest - 1", "~largest", "2 ** bits", "1 << bits", "half * 2", "lcm(half, 3)",
                     "sum([half, half])", "half / 3 * 2", "fib(10**8)", "binomial(10**8, 5 * 10**7)", "10 ** 10**100",
                     'int("9" * 11 * 10**6)']:
            with self.subTest(code):
                self.assertIn("bits", self.refusal(f"{largest}x = {code}"))

    def test_long_flat_things(self):
        self.assertEqual(self.printed("x = 1\nprint(x" + " + x" * 99999 + ")"), "100000")
        self.assertEqual(self.printed("print(len([" + "7, " * 10**6 + "]))"), "1000000")
        chain = " else ".join(f"if x == {case} {{ print({-case}) }}" for case in range(1000))
        self.assertEqual(self.printed("x = 999\n" + chain), "-999")

    @measures_memory
    def test_the_length_of_play_is_limited_by_memory_alone(self):
        rules = "game Walk(xs) { move [xs[0] - 1] if xs[0] > 0 }\n"
        self.assertEqual(self.printed(rules + "print(remoteness(Walk([2100000])))"), "2100000")
        run = self.grundy("--max-memory", "64M", "-e", rules + "remoteness(Walk([10**8]))", status=3)
        self.assertIn("memory", run.stderr)


if __name__ == "__main__":
    unittest.main()
