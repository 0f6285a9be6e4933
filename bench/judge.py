#!/usr/bin/env python3
"""Run each script of examples/judge on an input at its problem's full limits, and print its time and memory.

usage: bench/judge.py GRUNDY [--runs N] [PROBLEM ...]

A figure is the best of the runs, for the whole process. Exits 1 if a script fails, or needs 1 s or 256 MiB.
"""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from judge_inputs import full_input

SCRIPTS = Path(__file__).resolve().parent.parent / "examples" / "judge"
MOST_SECONDS = 1
MOST_MIB = 256
GIVE_UP = ("--timeout", "20", "--max-memory", "1G")


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib: float


def measure(grundy: str, problem: str, input_file: Path) -> Usage:
    # GNU time forks the run: a child of this process would count the memory that made the input.
    command = ["/usr/bin/time", "--format=%e %U %S %M", grundy, "run", *GIVE_UP, str(SCRIPTS / f"{problem}.game")]
    with input_file.open() as stdin:
        run = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=True)
    wall, user, system, kib = map(float, run.stderr.split()[-4:])
    return Usage(wall, user + system, kib / 1024)


def within_limits(grundy: str, problem: str, runs: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        input_file = Path(scratch) / "input"
        input_file.write_text(full_input(problem))
        try:
            best = min(measure(grundy, problem, input_file) for _ in range(runs))
        except subprocess.CalledProcessError as failure:
            print(f"| {problem} | failed: {failure.stderr.splitlines()[0]} |", flush=True)
            return False
    print(f"| {problem} | {best.seconds:.2f} | {best.cpu_seconds:.2f} | {best.mib:.0f} |", flush=True)
    return best.seconds < MOST_SECONDS and best.mib < MOST_MIB


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("grundy")
    parser.add_argument("problems", nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_intermixed_args()
    problems = arguments.problems or sorted(script.stem for script in SCRIPTS.glob("*.game"))
    print("| problem | seconds | CPU seconds | MiB |\n|---|---|---|---|")
    missed = [problem for problem in problems if not within_limits(arguments.grundy, problem, arguments.runs)]
    print(f"\n{len(problems) - len(missed)} of {len(problems)} are within the limits", *missed, sep="\n  not: ")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
