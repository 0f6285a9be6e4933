"""The text of to_cpp, compiled under UBSan, against the formula itself on arguments of up to 64 bits."""
import json
import random
import subprocess
import unittest

from harness import PATIENCE, ROOT, CommandTest

# The kinds of argument that are drawn, with the types that `guess` would give them.
TYPES = {"int": "int", "natural": "int", "positive": "int", "list": "list", "piles": "list", "sorted": "sorted",
         "string": "string"}
TRIALS = 60

LINES = (ROOT / "tests/cli/cpp_formulas.txt").read_text(encoding="utf-8").splitlines()[1:]
WRITTEN = [(of, kinds.split(), formula) for of, kinds, formula in (line.split("; ") for line in LINES)]

GUESSED = """
game Share(a, b) { take t in 2.. by 2 from a then b += t // 2; take t in 2.. by 2 from b then a += t // 2 }
game Grab(n) { take t in 1..2 gain t }
game Dots(s) { move s[:i] + s[i + 1:] for i in 0..<len(s) if s[i] == "a" }
strings = [join(s) for n in 1..6 for s in product("ab", repeat = n)]
found += [guess(Share, seconds = 600), guess(Grab, seconds = 600), guess(Dots, positions = strings, seconds = 600)]
"""
GUESSED_ARGUMENTS = [["natural", "natural"], ["natural"], ["string"]]


def draw(dice, kind):
    if kind == "string":
        return "".join(dice.choices("ab'7", k=dice.randrange(9)))
    if kind in ("list", "piles", "sorted"):
        return [draw(dice, "int" if kind == "list" else "natural") for _ in range(dice.randrange(6))]
    root, fibs = dice.randrange(10**9), [1, 2]
    while len(fibs) < 90:
        fibs.append(fibs[-1] + fibs[-2])
    size = dice.choice([dice.randrange(4), dice.randrange(4), dice.randrange(100), dice.randrange(10**18), 10**18,
                        2**63 - 1, 2**dice.randrange(63) - dice.randrange(2), root * root - dice.randrange(2),
                        root * (root + 1) // 2, dice.choice(fibs), 2**61 - 3, 999999937 * 999983])
    if kind == "int" and dice.random() < 0.4:
        return -size - dice.randrange(2)
    return max(size, 1 if kind == "positive" else 0)


def in_cpp(value):
    if isinstance(value, list):
        return "{" + ", ".join(map(in_cpp, value)) + "}"
    return json.dumps(value) if isinstance(value, str) else "LLONG_MIN" if value == -2**63 else f"{value}LL"


def answer_of_guess(of, kinds, formula):
    return json.dumps({"of": of, "types": [TYPES[kind] for kind in kinds], "formula": formula}, ensure_ascii=False)


def cpp_calls(number, name, kinds, trials):
    """Yield statements that print the function's answers. Tables compile far sooner than so many calls would."""
    for i, kind in enumerate(kinds):
        element = {"int": "long long", "string": "const char*"}.get(TYPES[kind], "std::initializer_list<long long>")
        yield f"static {element} a{number}_{i}[] = {in_cpp([trial[i] for trial in trials])};"
    arguments = ", ".join(f"a{number}_{i}[i]" for i in range(len(kinds)))
    yield (f'for (int i = 0; i < {TRIALS}; ++i) std::printf("{number} %d %lld\\n", i, '
           f"static_cast<long long>(f{number}::{name}({arguments})));")


def script_calls(number, formula, kinds, trials):
    held = [[sorted(x) if kind == "sorted" else x for x, kind in zip(trial, kinds)] for trial in trials]
    return f"for i, trial in enumerate({json.dumps(held)}) {{ print({number}, i, int(({formula})(*trial))) }}"


class ToCpp(CommandTest):
    def test_it_means_what_the_formula_does(self):
        setup = "found = [" + ", ".join(answer_of_guess(*case) for case in WRITTEN) + "]\n" + GUESSED
        listing = self.grundy("-e", setup + 'for r in found { print(r.of, r.formula, to_cpp(r) + "@", sep = "\\n") }')
        all_kinds = [kinds for _, kinds, _ in WRITTEN] + GUESSED_ARGUMENTS
        dice = random.Random(1)
        headers, functions, main, script = {"#include <cstdio>"}, [], [], []
        for number, (entry, kinds) in enumerate(zip(listing.stdout.split("@\n")[:-1], all_kinds, strict=True)):
            name, formula, *lines = entry.splitlines()
            headers |= {line for line in lines if line.startswith("#include")}
            functions += [f"namespace f{number} {{", *lines, "}"]
            trials = [[draw(dice, kind) for kind in kinds] for _ in range(TRIALS)]
            main += cpp_calls(number, name, kinds, trials)
            script.append(script_calls(number, formula, kinds, trials))
        template = ["using namespace std;", "#define all(x) x.begin(), x.end()", "#define mod 998244353"]
        self.write("all.cpp", "\n".join([*sorted(headers), *template, *functions, "int main() {", *main, "}\n"]))
        subprocess.run(["g++", "-std=c++14", "-Wall", "-Wextra", "-Werror", "-pedantic", "-fsanitize=undefined",
                        "-fno-sanitize-recover=all", "all.cpp", "-o", "all"], cwd=self.folder, check=True)
        compiled = subprocess.run(["./all"], cwd=self.folder, check=True, capture_output=True, text=True,
                                  timeout=PATIENCE)
        expected = self.grundy("run", self.write("all.game", "\n".join(script))).stdout.splitlines()
        self.assertEqual(len(expected), TRIALS * (len(WRITTEN) + len(GUESSED_ARGUMENTS)))
        self.assertEqual([line for line in compiled.stdout.splitlines() if line not in expected], [])
        self.assertEqual(len(compiled.stdout.splitlines()), len(expected))

    def test_the_text_says_when_the_formula_is_not_proved(self):
        answer = answer_of_guess("sg", ["int"], "n => n % 4")
        for status in "proved", "checked":
            text = self.grundy("-e", f'to_cpp({answer} | {{"status": "{status}"}})').stdout
            self.assertEqual("// This formula is not proved" in text, status != "proved", text)

    def test_what_it_cannot_write_exactly_is_refused(self):
        refusals = {"n => n**3 % 7": "too large", "n => n / 2": "cannot write", "n => fib(n)": "`fib`",
                    "n => automaton(2, [[0, 2]], n)": "the states are 0..0", "n => n or 1": "true or false",
                    "n =>": "does not parse", "7": "must be a lambda"}
        for formula, phrase in refusals.items():
            with self.subTest(formula):
                run = self.grundy("-e", f"to_cpp({answer_of_guess('sg', ['int'], formula)})", status=1)
                self.assertIn(phrase, run.stderr)
        self.assertIn("found no formula", self.grundy("-e", "to_cpp(guess(Wythoff, seconds = 0))", status=1).stderr)
        self.assertIn("no answer of `guess`", self.grundy("-e", "to_cpp(n => n)", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
