"""How soon the full-screen game answers, through a real pseudo-terminal that replies to no query.

This is wall time, from the key to the end of the frame, since that is what a player feels. Expert games
are played by following hints, guesses included, and each ending is checked against `solve`.
"""

import os
import re
import select
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import mstool
from benchmarks.measure import MSTOOL
from benchmarks.report import Table, check, figure

_GAMES = 6
_TARGETS = {
    "the first frame": 1000,
    "a move": 20,
    "a move, CPU": 20,
    "a hint, proved": 100,
    "a hint, a guess": 100,
}  # ms
_END_OF_FRAME = b"\x1b[?2026l"
_PATIENCE = 60


def run() -> Iterator[Table]:
    times: dict[str, list[float]] = {name: [] for name in _TARGETS}
    for board in mstool.generate("expert", seed="latency", count=_GAMES):
        is_won = mstool.solve(board, guess=True).status == "solved"
        check(_play(board.index, times) == is_won, f"following hints ends game {board.index} as `solve` does")
    rows = [
        [name, f"{len(taken):,}", figure(median(taken)), figure(max(taken)), f"{_TARGETS[name]:,}"]
        for name, taken in times.items()
        if taken
    ]
    note = f"Wall time from the key to the end of the frame, in {_GAMES} expert games on an 80 x 24 terminal."
    yield Table("The game", ["waiting for", "times", "median ms", "worst ms", "target ms"], rows, note)


def _play(index: int, times: dict[str, list[float]]) -> bool:
    master, slave = os.openpty()
    command = [*MSTOOL, "play", "expert", "--seed", "latency", "--index", str(index)]
    settings = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24", "NO_COLOR": ""}
    with subprocess.Popen(command, stdin=slave, stdout=slave, env=os.environ | settings) as game:
        try:
            frame, taken = _answer(master, b"", rb"quit")
            times["the first frame"].append(taken)
            while not re.search(rb"You (won|lost)", frame):
                frame, taken = _answer(master, b"t", rb"(Open|Guess) \[|again")
                times["a hint, a guess" if b"Guess [" in frame else "a hint, proved"].append(taken)
                if b"again" in frame:
                    _answer(master, b"t", rb"Open \[")
                cpu_before = _cpu_ms(game.pid)
                frame, taken = _answer(master, b" ", rb"\x1b\[20;1H")  # the hint's line is cleared
                times["a move"].append(taken)
                times["a move, CPU"].append(_cpu_ms(game.pid) - cpu_before)
        finally:
            game.kill()
            os.close(master)
            os.close(slave)
    return b"You won" in frame


def _cpu_ms(pid: int) -> float:
    """The CPU time of the thread that draws, which a busy machine does not inflate."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def _answer(master: int, key: bytes, wanted: bytes) -> tuple[bytes, float]:
    """Press a key, and wait for a whole frame that has this pattern; the timer draws others."""
    began, data = time.perf_counter(), b""
    os.write(master, key)
    while not (data.endswith(_END_OF_FRAME) and re.search(wanted, data)):
        check(select.select([master], [], [], _PATIENCE)[0], f"the game answers the key {key!r}")
        data += os.read(master, 1 << 16)
    check(b"\x1b[2J" not in data, "the game never clears the screen, which would flicker")
    return data, 1000 * (time.perf_counter() - began)
