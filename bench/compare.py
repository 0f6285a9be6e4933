#!/usr/bin/env python3
"""Run each script of bench/workloads beside the same computation in C++, and print the ratios of time and memory.

usage: bench/compare.py GRUNDY [--runs N] [--size N] [--cpu] [WORKLOAD ...]

    --runs N   a time is the least of N whole processes (3)
    --size N   in place of each workload's own size
    --cpu      count the CPU time of all threads rather than wall time, as a busy machine needs

A ratio is grundy's figure over that of g++ -O3 -march=native. Exits 1 if a run fails or the answers differ.
"""
import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

WORKLOADS = Path(__file__).resolve().parent / "workloads"
COMPILE = ("g++", "-std=c++20", "-O3", "-march=native")
COLUMNS = ("workload", "C++ s", "grundy s", "time ratio", "C++ MiB", "grundy MiB", "memory ratio")


class Cost(NamedTuple):
    seconds: float
    mib: float
    answer: bytes


def cost_of(command: list[str], counts_cpu: bool) -> Cost:
    # GNU time forks the run: a child of this process would start with Python's memory counted.
    used_before, began = os.times(), time.monotonic()
    run = subprocess.run(["/usr/bin/time", "--format=%M", *command], stdin=subprocess.DEVNULL, capture_output=True)
    seconds, used = time.monotonic() - began, os.times()
    if run.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{run.stderr.decode()}")
    if counts_cpu:
        seconds = used.children_user + used.children_system - used_before.children_user - used_before.children_system
    return Cost(max(seconds, 0.001), int(run.stderr.split()[-1]) / 1024, run.stdout)


def measure(name: str, options: argparse.Namespace) -> tuple[Cost, Cost]:
    """Return the least costs of the C++ program and of the script. They take turns, so that noise hits both."""
    with tempfile.TemporaryDirectory() as folder:
        program = [f"{folder}/{name}"]
        subprocess.run([*COMPILE, WORKLOADS / f"{name}.cpp", "-o", *program], check=True)
        script = [options.grundy, "run", str(WORKLOADS / f"{name}.game")]
        if options.size is not None:
            program.append(str(options.size))
            script.append(f"size={options.size}")
        pairs = [(cost_of(program, options.cpu), cost_of(script, options.cpu)) for _ in range(options.runs)]
    answers = {cost.answer for pair in pairs for cost in pair}
    if len(answers) > 1:
        sys.exit(f"the answers to {name} differ: {answers}")
    return min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cell.ljust(12) for cell in cells) + " |", flush=True)


def main() -> None:
    names = sorted(path.stem for path in WORKLOADS.glob("*.game"))
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("grundy")
    parser.add_argument("workloads", nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--size", type=int)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_intermixed_args()
    if not set(options.workloads) <= set(names):
        parser.error(f"the workloads are {', '.join(names)}")
    print_row(*COLUMNS)
    print_row(*["-" * 12] * len(COLUMNS))
    ratios = []
    for name in options.workloads or names:
        baseline, script = measure(name, options)
        ratios.append(script.seconds / baseline.seconds)
        print_row(name, f"{baseline.seconds:.3f}", f"{script.seconds:.3f}", f"{ratios[-1]:.2f}",
                  f"{baseline.mib:.0f}", f"{script.mib:.0f}", f"{script.mib / baseline.mib:.1f}")
    print(f"\nThe geometric mean of the time ratios is {statistics.geometric_mean(ratios):.2f}.")


if __name__ == "__main__":
    main()
