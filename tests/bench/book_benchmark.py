#!/usr/bin/env python3
"""Measures how a book's growth scales to two threads, and how long a large book takes to open, and what one is worth.

Run it on an idle machine. docs/benchmarks.md describes each measure.
"""

import argparse
import filecmp
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from batch_benchmark import ROOT, report


def seconds_of(command: list[str], commands: str = "") -> float:
    start = time.perf_counter()
    done = subprocess.run(command, input=commands, text=True, capture_output=True, check=True)
    if "error" in done.stdout:
        sys.exit(done.stdout)
    return time.perf_counter() - start


def elo_of_book(program: str, variant: str, book: Path) -> tuple[float, float, float]:
    """Two opening plies give few different games, so each of many short matches has a node count of its own."""
    shown = json.loads(subprocess.run([program, "book", "show", str(book), "--json"], capture_output=True, check=True).stdout)
    tenth = shown["nodes"] * shown["moves"] // shown["positions"] // 10
    scores = []
    for seed in range(200):
        flags = f"--opening-plies 2 --games 20 --json --seed {seed} --nodes {tenth + 3 * (seed - 100)}".split()
        command = [program, "match", variant, "--engine", f"builtin,book={book}", "--engine", "builtin", *flags]
        match = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        scores.append((match["wins"] + match["draws"] / 2) / match["games"])
    mean = statistics.mean(scores)
    margin = 1.972 * statistics.stdev(scores) / math.sqrt(len(scores))
    elo, low, high = (400 * math.log10(score / (1 - score)) for score in (mean, mean - margin, mean + margin))
    return elo, low, high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/fairylab"))
    parser.add_argument("--variant", default="perfect-chess")
    arguments = parser.parse_args()

    def build(book: Path, positions: int, nodes: int, threads: int) -> float:
        flags = f"--positions {positions} --nodes {nodes} --threads {threads}".split()
        return seconds_of([arguments.program, "book", "build", arguments.variant, *flags, "-o", str(book)])

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ratios = [build(scratch / f"one-{i}", 1000, 5000, 1) / build(scratch / f"two-{i}", 1000, 5000, 2) for i in range(5)]
        ratio = statistics.median(ratios)
        met = report("Two threads at least 1.8 times one", ratio >= 1.8, f"{ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
        met &= report("The same book on both", filecmp.cmp(scratch / "one-0", scratch / "two-0", shallow=False), "")

        large = scratch / "large.json"
        build(large, 100_000, 20, 2)
        commands = f"setoption name BookFile value {large}\ngo nodes 1\n"
        slowest = max(seconds_of([arguments.program, "uci", arguments.variant], commands) for _ in range(5))
        detail = f"{slowest:.2f} s at the slowest, for {large.stat().st_size / 2**20:.1f} MB"
        met &= report("100,000 positions open in under a second", slowest < 1, detail)

        build(scratch / "deep.json", 20_000, 5000, 2)
        elo, low, high = elo_of_book(arguments.program, arguments.variant, scratch / "deep.json")
        met &= report("A book gains Elo", low > 0, f"{elo:+.0f} ({low:+.0f} to {high:+.0f}) in 4,000 games")
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
