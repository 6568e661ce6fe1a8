#!/usr/bin/env python3
"""Has the real XBoard play our engine against itself.

XBoard moves the pieces on a board of its own. A game passes if it ends as our engine says, and XBoard's last
position is ours. SCREENSHOTS names a folder to leave a picture of each game in.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
XBOARD = shutil.which("xboard", path=f"{os.environ['PATH']}:/usr/games") or "xboard"
PATIENCE = 20
USERS_GAME = """[my atomic game:chess]
maxFile = i
customPiece1 = c:WAD
customPiece2 = b:mBcN
promotionPieceTypes = qcr
castlingKingsideFile = h
startFen = rnbqkcbnr/ppppppppp/9/9/9/9/PPPPPPPPP/RNBQKCBNR w KQkq - 0 1
"""


def offered_by(engine: list[str]) -> list[str]:
    said = subprocess.run(engine, input="xboard\nprotover 2\n", capture_output=True, text=True, check=True).stdout
    return said.partition('variants="')[2].partition('"')[0].split(",")


def men_of(fen: str) -> tuple[str, list[str]]:
    board, _, hands = fen.split()[0].replace("~", "").partition("[")
    return board, sorted(re.findall("[A-Za-z]", hands))


def play(engine: str, flags: list[str], folder: Path, picture: Path | None) -> str:
    """Says how the game went."""
    for old in folder.glob("game.*"):
        old.unlink()
    words = [XBOARD, "-fcp", engine, "-scp", engine, "-matchGames", "1", "-saveGameFile", "game.pgn", "-savePositionFile", "game.fen",
             "-debug", "-debugfile", "game.log", "-xanimate", "-size", "49", "-saveSettingsOnExit", "false", "-ruleMoves", "0",
             "-repeatsToDraw", "0", "-checkMates", "false", "-matchPause", "100000", *flags]
    with subprocess.Popen(words, cwd=folder, env={**os.environ, "HOME": str(folder)}, stderr=subprocess.DEVNULL) as xboard:
        deadline = time.monotonic() + PATIENCE
        while not (folder / "game.fen").exists() and xboard.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        time.sleep(1 if picture else 0.1)
        if picture:
            subprocess.run(["import", "-window", "root", picture], check=True)
        xboard.terminate()
    log = (folder / "game.log").read_text(errors="replace")
    ours = re.search(r"<(?:first |second): # (.*)\n(?:.*\n)*?.*<(?:first |second): (\S+) \{(.*)\}", log)
    theirs = re.findall(r"\{([^{]*)\}\s+(\S+)\s*$", (folder / "game.pgn").read_text()) if (folder / "game.pgn").exists() else []
    if not ours or not theirs or theirs[0][1] != ours[2]:
        return f"FAILED: XBoard says {theirs}, and we {ours and ours[3]}"
    shown = (folder / "game.fen").read_text().strip().splitlines()[-1]
    if "xiangqi" in flags:
        shown = shown.translate(str.maketrans("ehEH", "bnBN"))
    if men_of(shown) != men_of(ours[1]):
        return f"FAILED: XBoard shows {shown}, and not {ours[1]}"
    return f"{ours[3]}, at move {ours[1].split()[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="names as XBoard is offered them, or `all`")
    parser.add_argument("--program", type=Path, default=ROOT / "build/fairylab")
    parser.add_argument("--depth", default="4")
    arguments = parser.parse_args()
    program = str(arguments.program.resolve())
    names = offered_by([program, "xboard"]) if arguments.variants == ["all"] else arguments.variants
    games = {name: (f"{program} xboard", ["-variant", name, "-xlegal"]) for name in names} or {
        "classic-average": (f"{program}-uci", ["-variant", "classic-average", "-xlegal"]),
        "classic-average-judged": (f"{program} xboard classic-average", ["-variant", "classic-average"]),
        "mine": (f"{program} xboard mine.ini", ["-variant", "my_a_tomic_game", "-xlegal"]),
        "mine-judged": (f"{program} xboard mine.ini", ["-variant", "my_a_tomic_game"]),
        **{name: (f"{program} xboard", ["-variant", name, "-xlegal"]) for name in ("capahouse", "minishogi", "g_rand", "omega")}}
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "mine.ini").write_text(USERS_GAME)
        for name, (engine, flags) in games.items():
            picture = Path(os.environ["SCREENSHOTS"]).resolve() / f"xboard-{name}.png" if "SCREENSHOTS" in os.environ else None
            outcome = play(engine, ["-depth", arguments.depth, *flags], Path(folder), picture)
            print(f"{name}: {outcome}", flush=True)
            failed |= outcome.startswith("FAILED")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
