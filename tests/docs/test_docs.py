"""Runs each `game` block of the manual as a script test, and follows its links. usage: test_docs.py GRUNDY"""
import re
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README.md"), *ROOT.glob("examples/README.md"), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


class Manual(unittest.TestCase):
    def test_each_example_prints_what_it_says(self):
        with tempfile.TemporaryDirectory() as folder:
            for number, page in enumerate(PAGES):
                text = page.read_text(encoding="utf-8")
                for block in BLOCK.finditer(text):
                    if block[1] == "game":
                        line = text.count("\n", 0, block.start()) + 1
                        script = Path(folder) / f"{number}-{page.stem}-line-{line}.game"
                        script.write_text(textwrap.dedent(block[2]), encoding="utf-8")
            run = subprocess.run([sys.executable, ROOT / "tests/run_scripts.py", GRUNDY, "."], cwd=folder)
        self.assertEqual(run.returncode, 0)

    def test_each_link_leads_to_a_file(self):
        for page in PAGES:
            prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
            for target in re.findall(r"\]\(([^)#:]+)[)#]", prose):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())


if __name__ == "__main__":
    GRUNDY = Path(sys.argv.pop(1)).resolve()
    unittest.main()
