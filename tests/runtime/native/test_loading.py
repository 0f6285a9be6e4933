#!/usr/bin/env python3
"""When LLVM is asked for code, and what happens without it.

usage: test_loading.py GRUNDY
"""
import os
import re
import subprocess
import sys
import tempfile
import unittest

GRUNDY = sys.argv.pop(1)
LONG_LOOP = "print(sum(n * n % 7 for n in 1..7 * 10**6))"
LONG_LOOP_OUTPUT = "14000000\n"
SIGN_OF_A_MODULE = "define i64"
# It has the functions that are asked for first, so taking it for LLVM would crash at the next.
STAND_IN = "void LLVMRunPasses(void) {}" + "".join(
    f"void LLVMInitializeX86{part}(void) {{}}" for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"))


def run(*arguments: str, **settings: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([GRUNDY, *arguments], capture_output=True, text=True, check=True,
                          env={**os.environ, "GRUNDY_SHOW_NATIVE": "1", **settings})


class Loading(unittest.TestCase):
    def test_a_short_run_compiles_nothing(self) -> None:
        done = run("-e", "game G(a, b) { move a - 1, b; move a // 2, b - 1 }; [sg(G(a, 9)) for a in 0..30]")
        self.assertEqual(done.stderr, "")

    def test_a_long_loop_is_compiled_once(self) -> None:
        done = run("-e", LONG_LOOP)
        self.assertEqual((done.stdout, done.stderr.count(SIGN_OF_A_MODULE)), (LONG_LOOP_OUTPUT, 1))

    def test_the_vm_runs_alone_without_a_usable_library(self) -> None:
        for library in ("no-such-library.so", "libm.so.6"):
            with self.subTest(library):
                self.assertIn("everything runs on the VM", run("--version", GRUNDY_LLVM=library).stdout)
                self.assertEqual(run("-e", LONG_LOOP, GRUNDY_LLVM=library).stdout, LONG_LOOP_OUTPUT)
                self.assertEqual(run("--eager", "-e", "sum(n for n in 1..100)", GRUNDY_LLVM=library).stdout, "5050\n")

    def test_the_version_names_the_library_that_is_loaded(self) -> None:
        done = run("--version", LD_DEBUG="files")
        [(release, path)] = re.findall(r"native code: LLVM (\d+), from (.+)", done.stdout)
        self.assertIn(f"calling init: {path}\n", done.stderr)
        self.assertIn(release, os.path.basename(path))

    def test_a_release_that_was_never_tried_is_not_used(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            library = f"{folder}/libLLVM-99.so"
            subprocess.run(["c++", "-shared", "-o", library, "-Wl,-soname,LLVM_99,--default-symver", "-xc", "-"],
                           input=STAND_IN, text=True, check=True)
            self.assertIn("names no library of LLVM 14, 19 or 21", run("--version", GRUNDY_LLVM=library).stdout)
            self.assertEqual(run("--eager", "-e", "sum(n for n in 1..100)", GRUNDY_LLVM=library).stdout, "5050\n")

    def test_native_code_can_be_turned_off(self) -> None:
        self.assertIn("everything runs on the VM", run("--version", GRUNDY_NATIVE="0").stdout)
        done = run("-e", LONG_LOOP, GRUNDY_NATIVE="0")
        self.assertEqual((done.stdout, done.stderr), (LONG_LOOP_OUTPUT, ""))


if __name__ == "__main__":
    unittest.main()
