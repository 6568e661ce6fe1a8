#!/usr/bin/env python3
"""Says how often the intervals of several studies of one game hold their common mean, and how wide they are.

Usage: tests/bench/coverage.py FOLDER...
"""

import json
import statistics
import sys
from collections import defaultdict
from pathlib import Path

Estimate = dict[str, float]


def estimates_in(folder: Path) -> dict[str, Estimate]:
    study = json.loads((folder / "study.json").read_text())
    balance = study["balance"]["variants"][-1]
    found = {piece["name"]: piece["points"] for piece in study["values"]["pieces"]}
    return found | {measure: balance[measure] for measure in ("white_score", "draw_rate", "edge", "depth")}


def main() -> None:
    runs: dict[str, list[Estimate]] = defaultdict(list)
    for folder in sys.argv[1:]:
        for name, estimate in estimates_in(Path(folder)).items():
            runs[name].append(estimate)
    print(f"{'':12} {'Mean':>8} {'Held':>8} {'Width, times that needed':>26}")
    for name, estimates in runs.items():
        values = [estimate["value"] for estimate in estimates]
        mean = statistics.mean(values)
        held = sum(estimate["low"] <= mean <= estimate["high"] for estimate in estimates)
        width = statistics.mean(estimate["high"] - estimate["low"] for estimate in estimates)
        print(f"{name:12} {mean:8.2f} {held:5}/{len(estimates)} {width / (2 * 1.96 * statistics.stdev(values)):26.2f}")


if __name__ == "__main__":
    main()
