"""The scripts of examples/judge on their judges' samples. usage: test_judge_samples.py GRUNDY"""
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(__file__).parent / "samples"
SCRIPTS = sorted((ROOT / "examples" / "judge").glob("*.game"))


class JudgeSamples(unittest.TestCase):
    def assert_presses_clear_the_boards(self, given, answer):
        """hdu5755 accepts any presses that work."""
        given, answer = map(int, given.split()), map(int, answer.split())
        for _ in range(next(given)):
            rows, columns = next(given), next(given)
            board = {(r, c): next(given) for r in range(1, rows + 1) for c in range(1, columns + 1)}
            presses = next(answer)
            self.assertLessEqual(presses, 2 * rows * columns)
            for _ in range(presses):
                r, c = next(answer), next(answer)
                board[r, c] += 2
                for neighbour in board.keys() & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}:
                    board[neighbour] += 1
            self.assertEqual({value % 3 for value in board.values()}, {0})
        self.assertEqual(list(answer), [])

    def test_each_sample_gets_its_answer(self):
        for sample in sorted(SAMPLES.glob("*/*.in")):
            script = ROOT / "examples" / "judge" / f"{sample.parent.name}.game"
            with self.subTest(sample=str(sample.relative_to(SAMPLES))):
                given = sample.read_text()
                run = subprocess.run([GRUNDY, script], input=given, capture_output=True, text=True, timeout=120)
                self.assertEqual((run.returncode, run.stderr), (0, ""))
                if script.stem == "hdu5755":
                    self.assert_presses_clear_the_boards(given, run.stdout)
                else:
                    self.assertEqual(run.stdout, sample.with_suffix(".out").read_text())

    def test_each_script_has_a_sample(self):
        self.assertEqual({script.stem for script in SCRIPTS}, {path.parent.name for path in SAMPLES.glob("*/*.in")})

    def test_the_readme_lists_every_example(self):
        readme = (ROOT / "examples" / "README.md").read_text()
        for script in (ROOT / "examples").rglob("*.game"):
            self.assertIn(f"({script.relative_to(ROOT / 'examples')})", readme)


if __name__ == "__main__":
    GRUNDY = sys.argv.pop(1)
    unittest.main()
