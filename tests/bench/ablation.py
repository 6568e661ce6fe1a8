#!/usr/bin/env python3
"""Measures what each search technique is worth, all in the same games.

In each pair of games a technique is switched off for one side, for the other, or for neither, at random
and independently of the rest. So every pair informs on two thirds of them, and each figure is an average
over engines that lack a third of the others.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ELO_PER_POINT = 1600 / math.log(10)  # the slope at an even score, so large effects are understated

# The options that switch each technique off.
TECHNIQUES = {
    "late-move reductions": "reduction_depth=128",
    "reverse futility": "reverse_futility_depth=0",
    "razoring": "razor_depth=0",
    "null move": "null_move_depth=128",
    "reduction without a hash move": "unhashed_reduction_depth=128",
    "late-move pruning": "late_move_base=30000",
    "futility": "futility_base=30000",
    "history pruning": "history_pruning_depth=0",
    "exchange pruning": "quiet_exchange_margin=30000 noisy_exchange_margin=30000",
    "singular extensions": "singular_depth=128",
    "ordering by threats and checks": "threat_order_bonus=0 threat_order_factor=0 attack_order_bonus=0 check_order_bonus=0",
    "correction history": "correction_weight=0",
    "futility in quiescence": "quiescence_margin=30000",
    "history from the evaluation": "surprise_bonus=0",
    "second thoughts on reductions": "hindsight_margin=30000 hindsight_reduction=128",
    "check extensions": "check_extension_depth=128",
    "aspiration windows": "aspiration_window=1000",
}


def play_pair(arguments: argparse.Namespace, number: int) -> tuple[dict[str, int], float]:
    """Returns who had each technique (1 the first side alone, -1 the second, 0 both), and the first's lead."""
    draw = random.Random(number)
    design = {name: draw.choice([-1, 0, 1]) for name in TECHNIQUES}
    command = [arguments.program, "match", arguments.variant, "--games", "2", "--threads", "1", "--json"]
    command += ["--nodes", str(arguments.nodes), "--seed", str(number)]
    for side in (1, -1):
        off = [option for name in TECHNIQUES if design[name] == -side for option in TECHNIQUES[name].split()]
        command += ["--engine", ",option.".join([f"builtin,weights={arguments.weights}", *off])]
    ran = subprocess.run(command, capture_output=True, text=True)
    if ran.returncode != 0:
        sys.exit(ran.stderr)
    result = json.loads(ran.stdout)
    return design, (result["wins"] - result["losses"]) / 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--pairs", type=int, default=2400)
    parser.add_argument("--nodes", type=int, default=4000)
    parser.add_argument("--weights", default="default")
    parser.add_argument("--program", default=str(ROOT / "build/fairylab"))
    arguments = parser.parse_args()

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        pairs = list(pool.map(lambda number: play_pair(arguments, number), range(arguments.pairs)))
    rows = []
    for name in TECHNIQUES:
        leads = [design[name] * lead * ELO_PER_POINT for design, lead in pairs if design[name] != 0]
        mean = sum(leads) / len(leads)
        variance = sum((lead - mean) ** 2 for lead in leads) / (len(leads) - 1)
        rows.append((mean, 1.96 * math.sqrt(variance / len(leads)), name))
    print(f"Elo in {2 * len(pairs)} games of {arguments.variant} at {arguments.nodes} nodes a move, with 95% intervals")
    for mean, margin, name in sorted(rows, reverse=True):
        print(f"  {name:34}{mean:+5.0f} ({mean - margin:+.0f} to {mean + margin:+.0f})")


if __name__ == "__main__":
    main()
