#!/usr/bin/env python3
"""Runs the commands of the README and the manual as they are written, and checks their links and findings.

Each page's `sh` blocks run in order in an empty folder. A block that is headed as ```ini NAME is first saved as
NAME. Most commands that play would take minutes or hours, so each gets Ctrl-C once it has played for
--patience seconds, and must then stop cleanly. One that writes a file for a later command runs to its end.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
INTERRUPTED = 130
PLAYS = re.compile(r"fairylab (lab|study|values|balance|improve|invent|batch|selfplay|train|spsa|match|book build|book suite) (?!.*--shard)")

# Other checks run these: tests/package/run the installing, and .ci/run the tests. The benchmarks take hours.
LEFT_TO_OTHERS = re.compile(r"scripts/test|tests/bench/|\.ci/run")


def blocks_of(page: Path) -> Iterator[tuple[list[str], str]]:
    for heading, text in re.findall(r"^```(\w.*?)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        yield heading.split(), text


def run(command: str, folder: Path, patience: float | None) -> str:
    """Says how it ended."""
    words = re.sub(r"^scripts/", f"{ROOT}/scripts/", command)
    with subprocess.Popen(["bash", "-o", "pipefail", "-c", words], cwd=folder, stdin=subprocess.DEVNULL,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            _, errors = process.communicate(timeout=patience if PLAYS.search(command) else None)
        except subprocess.TimeoutExpired:
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate()
    if "error:" in errors or process.returncode not in (0, INTERRUPTED):
        return f"FAILED with {process.returncode}: {errors[-1000:]}"
    return "stopped" if process.returncode == INTERRUPTED else "finished"


def feeds_another(command: str, page: Path) -> bool:
    output = re.search(r" -o (\S+\.\S+)", command)
    return output is not None and re.search(rf"^fairylab .*(?<!-o) {re.escape(output[1])}", page.read_text(), re.MULTILINE) is not None


def outcomes_of(page: Path, patience: float | None, on_slurm: bool) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").symlink_to(ROOT / "data")
        for heading, text in blocks_of(page):
            if len(heading) > 1:
                (folder / heading[1]).write_text(text)
            commands = text.replace("\\\n", "").splitlines() if heading == ["sh"] else []
            for command in commands:
                is_wanted = ("--slurm" in command) == on_slurm or command.startswith("fairylab new")
                if is_wanted and not LEFT_TO_OTHERS.match(command):
                    yield command, run(command, folder, None if on_slurm or feeds_another(command, page) else patience)


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\(([^): ]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            yield link


def estimates_in(value: object) -> Iterator[list[float]]:
    if isinstance(value, dict) and set(value) == {"value", "low", "high"}:
        yield [value["value"], value["low"], value["high"]]
    elif isinstance(value, (dict, list)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from estimates_in(part)


def untraced_findings(page: Path) -> Iterator[str]:
    """Each "x (low to high)" must be an estimate of the stored results, as it is or in hundredths."""
    stored = list(estimates_in(json.loads((ROOT / "data/results/findings/results.json").read_text())))
    for figure in re.finditer(r"([-+\d.]+)%? \(([-+\d.]+) to ([-+\d.]+)\)", page.read_text()):
        rounding = 0.5001 / 10 ** len(figure[1].partition(".")[2])
        written = [float(number) for number in figure.groups()]
        if not any(all(abs(scale * a - b) <= rounding for a, b in zip(one, written)) for one in stored for scale in (1, 100)):
            yield figure[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, default=[ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
    parser.add_argument("--program", type=Path, default=ROOT / "build/fairylab")
    parser.add_argument("--patience", type=float, default=3, help="0 lets every command finish")
    parser.add_argument("--slurm", action="store_true", help="run the commands that need a cluster, and no others")
    parser.add_argument("--no-commands", action="store_true", help="check only the links and the findings")
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{arguments.program.resolve().parent}:{os.environ['PATH']}"
    os.environ["BROWSER"] = "true"  # so that the lab opens none
    failed = False
    for page in arguments.pages:
        for link in broken_links(page):
            print(f"{page.name}: FAILED: the link {link} leads nowhere")
            failed = True
        for figure in untraced_findings(page) if page.name in ("README.md", "findings.md") else []:
            print(f"{page.name}: FAILED: {figure} is not among the stored results")
            failed = True
        if page.name == "install.md" or arguments.no_commands:
            continue
        for command, outcome in outcomes_of(page, arguments.patience or None, arguments.slurm):
            print(f"{page.name}: {command.split(' #')[0].strip()}: {outcome}", flush=True)
            failed |= outcome.startswith("FAILED")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
