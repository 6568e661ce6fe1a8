#!/usr/bin/env python3
"""Presses Tab in bash, zsh and fish on a terminal, with the completion that is installed below a prefix."""

import os
import pty
import select
import signal
import sys
import tempfile
from pathlib import Path

PATIENCE_SECONDS = 30
SHELLS = {
    "bash --norc -i": "source {}/share/bash-completion/completions/fairylab",
    "zsh -f -i": "fpath+=({}/share/zsh/vendor-completions); autoload compinit; compinit -u -D",
    "fish --no-config -i": "source {}/share/fish/vendor_completions.d/fairylab.fish",
}
COMPLETIONS = {
    "stu": "study",
    "study perfect-c": "study perfect-chess",
    "study chess --ef": "study chess --effort",
    "study chess --effort t": "study chess --effort thorough",
    "study chess --effort=t": "study chess --effort=thorough",
    "study my-g": "study my-game.ini",
}


def lines_after_tab(shell: str, preparation: str, folder: Path) -> list[str]:
    """After each Tab the line is turned into an `echo`, which records it."""
    keys = [preparation, *(f"fairylab {typed}\t\x01echo >>lines \x05" for typed in COMPLETIONS), "exit"]
    child, terminal = pty.fork()
    if child == 0:
        os.chdir(folder)
        os.execvpe(shell.split()[0], shell.split(), {**os.environ, "TERM": "dumb", "HOME": str(folder)})
    os.write(terminal, "".join(line + "\n" for line in keys).encode())
    try:
        while select.select([terminal], [], [], PATIENCE_SECONDS)[0] and os.read(terminal, 4096):
            pass
        os.kill(child, signal.SIGKILL)
    except OSError:
        pass  # the shell has closed its terminal
    os.waitpid(child, 0)
    return (folder / "lines").read_text().splitlines()


def main() -> None:
    for shell, preparation in SHELLS.items():
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "my-game.ini").touch()
            lines = lines_after_tab(shell, preparation.format(sys.argv[1]), Path(name))
        if lines != [f"fairylab {whole}" for whole in COMPLETIONS.values()]:
            sys.exit(f"FAILED: {shell} completes to {lines}")


if __name__ == "__main__":
    main()
