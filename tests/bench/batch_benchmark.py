#!/usr/bin/env python3
"""Measures how busy a job of 100 variants keeps the cores, its memory, and its resuming after `kill -9`.

Run it on an idle machine. docs/benchmarks.md describes each measure.
"""

import argparse
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARRAYS = ["rnbqkbnr", "rbnqkbnr", "rnbqknbr", "rnbkqbnr", "nrbqkbrn"]
KNIGHTS = ["N", "NW", "NF", "WA", "FD"]


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: list[float]  # resident, five times a second
    peak_megabytes: float


def write_job(path: Path, nodes: int) -> None:
    sweep = {
        "array": ARRAYS,
        "moves.n": KNIGHTS,
        "stalemateValue": ["draw", "loss"],
        "doubleStep": [True, False],
    }
    job = {"format": 1, "variants": "chess", "sweep": sweep, "weights": "prior", "games": 100, "nodes": nodes}
    path.write_text(json.dumps(job))


def run(program: str, job: Path, folder: Path, kill_after: float | None = None) -> Run:
    start = time.perf_counter()
    command = [program, "batch", str(job), "-o", str(folder)]
    megabytes: list[float] = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while (ended := os.wait4(process.pid, os.WNOHANG))[0] == 0:
            pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
            megabytes.append(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)
            if kill_after is not None and time.perf_counter() - start > kill_after:
                process.kill()
                process.wait()
                return Run(kill_after, 0, megabytes, 0)
            time.sleep(0.2)
    _, status, usage = ended
    if status != 0 or kill_after is not None:
        sys.exit(f"failed, or ended before it could be killed: {' '.join(command)}")
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, usage.ru_maxrss / 1024)


def report(measure: str, met: bool, detail: str) -> bool:
    print(f"{measure:44}{'met' if met else 'MISSED':8}{detail}", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build/fairylab"))
    parser.add_argument("--nodes", type=int, default=300)
    arguments = parser.parse_args()
    cores = len(os.sched_getaffinity(0))

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        job = scratch / "job.json"
        write_job(job, arguments.nodes)
        whole = run(arguments.program, job, scratch / "whole")
        busy = 100 * whole.cpu_seconds / whole.seconds / cores
        met = report("Cores over 95% busy", busy > 95, f"{busy:.1f}% of {cores}, for {whole.seconds:.0f} s")

        tenth = len(whole.megabytes) // 10
        early, late = max(whole.megabytes[tenth : 2 * tenth]), max(whole.megabytes[8 * tenth : 9 * tenth])
        detail = f"{early:.0f} MB in the second tenth, {late:.0f} in the ninth, {whole.peak_megabytes:.0f} at the peak"
        met &= report("Memory grows by under 10%", late < 1.1 * early, detail)

        for _ in range(2):
            run(arguments.program, job, scratch / "killed", kill_after=whole.seconds / 4)
        run(arguments.program, job, scratch / "killed")
        files = [path.relative_to(scratch / "whole") for path in (scratch / "whole").rglob("*") if path.is_file()]
        same = filecmp.cmpfiles(scratch / "whole", scratch / "killed", files, shallow=False)[0]
        met &= report("The same after kill -9, twice", len(same) == len(files), f"{len(same)} of {len(files)} files")
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
