#!/usr/bin/env python3
"""Measure what rules that are no board pay for the readers of boards and tokens.

usage: bench/no_boards.py GRUNDY OTHER [--runs N] [NAME ...]

Runs the scripts of bench/no_boards with two builds in turn, and prints the least CPU time of each.
Exits 1 if their answers differ.
"""
import argparse
import sys
from pathlib import Path
from statistics import geometric_mean

from cliffs import run

SCRIPTS = Path(__file__).resolve().parent / "no_boards"
MOST_SECONDS = 60


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("programs", nargs=2)
    parser.add_argument("names", nargs="*", default=sorted(script.stem for script in SCRIPTS.glob("*.game")))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_intermixed_args()
    ratios, do_agree = [], True
    print("| script | seconds | the other's | ratio |\n|---|---|---|---|")
    for name in arguments.names:
        rounds = [[run(program, MOST_SECONDS, str(SCRIPTS / f"{name}.game")) for program in arguments.programs]
                  for _ in range(arguments.runs)]
        ours, theirs = (min(result.seconds for result in results) for results in zip(*rounds))
        answers = {result.output for results in rounds for result in results}
        fault = "" if len(answers) == 1 and None not in answers else ", with answers that differ or are missing"
        do_agree &= not fault
        ratios.append(ours / theirs)
        print(f"| {name} | {ours:.2f} | {theirs:.2f} | {ratios[-1]:.2f}{fault} |", flush=True)
    print(f"\nThe geometric mean of the ratios is {geometric_mean(ratios):.2f}.")
    return 0 if do_agree else 1


if __name__ == "__main__":
    sys.exit(main())
