"""The Debian package and `cmake --install`, used away from the checkout. usage: test_packaging.py BUILD_FOLDER"""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

COMMANDS = ["run", "repl", "check", "batch", "merge", "serve", "stress", "checker"]


class Packaging(unittest.TestCase):
    @classmethod
    def output(cls, *command):
        run = subprocess.run(command, cwd=cls.folder, capture_output=True, text=True, timeout=300)
        if run.returncode != 0:
            raise AssertionError(f"{command} failed:\n{run.stdout}{run.stderr}")
        return run.stdout

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.output("cpack", "--config", BUILD / "CPackConfig.cmake")
        [cls.package] = cls.folder.glob("grundy_*.deb")
        cls.output("dpkg-deb", "--extract", cls.package, ".")
        cls.prefix = cls.folder / "usr"
        cls.grundy = cls.prefix / "bin/grundy"

    def completions(self, *words):
        code = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))\n'
        code += '_grundy_complete "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"'
        script = self.prefix / "share/bash-completion/completions/grundy"
        return self.output("bash", "-c", code, "bash", script, self.grundy, *words).split()

    def test_install_delivers_the_files_of_the_package(self):
        other = self.folder / "other prefix"
        self.output("cmake", "--install", BUILD, "--prefix", other)
        self.assertEqual({path.relative_to(other) for path in other.rglob("*")},
                         {path.relative_to(self.prefix) for path in self.prefix.rglob("*")})
        self.assertEqual(self.output(other / "bin/grundy", "-e", "sg(Nim(3))"), "3\n")

    def test_the_package_depends_on_what_is_linked_and_what_is_loaded(self):
        depends = self.output("dpkg-deb", "--field", self.package, "Depends")
        library = Path(self.output(self.grundy, "--version").partition(", from ")[2].strip())
        llvm = self.output("dpkg-query", "--search", library.resolve()).split(":")[0]
        self.assertLessEqual({"libc6", llvm, "libz3-4"}, set(re.findall(r"lib[\w+.-]+", depends)))
        self.assertNotRegex(depends, "flint|m4ri|readline")

    def test_the_program_names_neither_the_checkout_nor_the_build(self):
        for folder in BUILD, Path(__file__).resolve().parents[2]:
            self.assertFalse(bytes(folder) + b"/" in self.grundy.read_bytes(), folder)

    def test_an_installed_example_runs(self):
        self.assertIn("Cards(20)", self.output(self.grundy, self.prefix / "share/doc/grundy/examples/cards.game"))

    def test_the_installed_recipes_can_be_run(self):
        recipes = list(self.prefix.glob("share/doc/grundy/examples/batch/with-*"))
        self.assertEqual([recipe.stat().st_mode & 0o777 for recipe in recipes], [0o755, 0o755])

    def test_each_static_library_has_its_notice(self):
        notices = self.prefix / "share/doc/grundy/notices"
        archives = re.findall(r"_LIBRARY:FILEPATH=(/usr/.*\.a)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
        linked = [archive for archive in archives if not re.search("flint|m4ri", archive)]  # Only tests use these.
        self.assertGreater(len(linked), 5)
        for owner in self.output("dpkg-query", "--search", *linked).splitlines():
            self.assertIn("Copyright", (notices / owner.split(":")[0].removesuffix("-dev")).read_text())
        self.assertIn("LESSER GENERAL PUBLIC LICENSE", (notices / "LGPL-2.1").read_text())

    def test_proofs_run(self):
        # No shortcut proves this, so it takes Z3.
        code = "game G(a, b) { move a - k, b for k in 1..a; move a, b - k for k in 1..b }\n"
        code += "prove(G, losing = (a, b) => a == b).status"
        self.assertEqual(self.output(self.grundy, "-e", code), "proved\n")

    def test_native_code_runs(self):
        code = "total = 0; for i in 1..10**5 { total += i }; total"
        trace = self.folder / "loaded"
        printed = self.output("env", "LD_DEBUG=files", f"LD_DEBUG_OUTPUT={trace}", self.grundy, "--eager", "-e", code)
        self.assertEqual(printed, "5000050000\n")
        self.assertTrue(any("libLLVM" in log.read_text() for log in self.folder.glob("loaded.*")))

    def test_the_man_page_has_every_command_and_option(self):
        page = (self.prefix / "share/man/man1/grundy.1").read_text().replace("\\-", "-")
        helps = self.output(self.grundy, "--help") + "".join(self.output(self.grundy, c, "--help") for c in COMMANDS)
        self.assertEqual(set(re.findall(r"--[a-z-]+", page)), set(re.findall(r"--[a-z-]+", helps)))
        self.assertEqual(re.findall(r"^  ([a-z]+)   ", helps, re.MULTILINE), COMMANDS)
        for command in COMMANDS:
            self.assertIn(f"\n.B {command}\n", page)

    def test_the_textmate_grammar_is_installed(self):
        grammar = json.loads((self.prefix / "share/grundy/grundy.tmLanguage.json").read_text())
        self.assertEqual(grammar["fileTypes"], ["game"])

    def test_completion(self):
        for name in "cards.game", "cards.csv":
            (self.folder / name).touch()
        self.assertLessEqual(set(COMMANDS), set(self.completions("")))
        self.assertEqual(self.completions("c"), ["check", "checker", "cards.game"])
        self.assertEqual(self.completions("run", "c"), ["cards.game"])
        self.assertEqual(self.completions("batch", "--s"), ["--sweep", "--shard"])
        self.assertEqual(self.completions("stress", "--s"), ["--seed", "--save"])
        self.assertEqual(self.completions("run", "--s"), [])
        self.assertEqual(self.completions("--color", "a"), ["auto", "always"])
        self.assertIn("cards.csv", self.completions("batch", "--cases", ""))


if __name__ == "__main__":
    BUILD = Path(sys.argv.pop(1)).resolve()
    unittest.main()
