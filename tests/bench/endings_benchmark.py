#!/usr/bin/env python3
"""Times the solver of endings beside FairyGen, on two cores, on five men, and in Classic Average.

Run it on an idle machine. docs/benchmarks.md describes each measure.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from batch_benchmark import ROOT, report

REPEATS = 9


def timed(command: list[str]) -> tuple[float, float]:
    """Its seconds and peak megabytes, in a folder with no tables."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        # FairyGen writes its counts, and may then crash for want of input.
        if status != 0 and not Path(folder, "rep2.txt").exists():
            sys.exit(f"failed: {' '.join(command)}")
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairygen", type=Path, help="EGTgen.c of ceebo/fairygen, compiled with -DMEN=4")
    parser.add_argument("--program", default=str(ROOT / "build/fairylab"))
    arguments = parser.parse_args()

    def solve(variant: str, material: str, threads: int) -> tuple[float, float]:
        return timed([arguments.program, "endings", variant, "--material", material, "--threads", str(threads)])

    met = []
    for material in ["KBN:K", "KQ:KR"]:
        peer_command = [str(arguments.fairygen.resolve()), "-m", material.replace(":", ".")]
        turns = [(timed(peer_command)[0], solve("chess", material, 1)[0], solve("chess", material, 2)[0])
                 for _ in range(REPEATS)]
        peer, one, two = (median(turn[i] for turn in turns) for i in range(3))
        met.append(report(f"{material}, times FairyGen's speed", one <= peer, f"{peer / one:.2f} ({one:.2f} s against {peer:.2f})"))
        met.append(report(f"{material} on two cores, times one", one >= 1.8 * two, f"{one / two:.2f}"))
    seconds, megabytes = solve("chess", "KRB:KR", 2)
    met.append(report("KRB:KR", seconds < 600 and megabytes < 2000, f"{seconds:.0f} s, {megabytes:.0f} MB"))
    for material in ["KNM:K", "KR:KM", "KP:KM"]:
        seconds, megabytes = solve("classic-average", material, 2)
        met.append(report(f"{material} in Classic Average", seconds < 60, f"{seconds:.0f} s, {megabytes:.0f} MB"))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
