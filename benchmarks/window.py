"""How soon the window opens, how long a frame takes, what it costs when idle, and the speed of `stats`."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, cycle
from pathlib import Path
from statistics import median
from unittest import mock

from benchmarks.measure import MSTOOL, run_command, timed
from benchmarks.report import Table, check, figure
from mstool.api.steps import hint
from mstool.play.game.mode import GameMode
from mstool.play.game.sitting import GameSitting
from mstool.play.menu import Menu
from mstool.play.store import history

_LAUNCHES, _IDLE_SECONDS, _GAMES, _CLICKED_GAMES = 5, 20, 10_000, 4


def run() -> Iterator[Table]:
    rows, note = [], "The window needs Xvfb and xdotool, which are not installed."
    if shutil.which("Xvfb") and shutil.which("xdotool"):
        from tests.window.support import on_display, x_server

        with x_server(1920, 1080) as display, mock.patch.dict(os.environ, on_display(display)):
            launches = [_launch(_IDLE_SECONDS * (not place)) for place in range(_LAUNCHES)]
            rows = [
                _row("the first frame, wall ms", [wall for wall, _, _ in launches], 1000),
                _row("the first frame, CPU ms", [cpu for _, cpu, _ in launches], 1000),
                *_frames(),
                _row("a click, to the end of its frame, CPU ms", _clicks(), 20),
                _row("idle, % of a core", [launches[0][2]], 2),
            ]
        note = "An expert game in a window of the usual size, on Xvfb. When idle, its clock is running."
    rows.append(_row(f"`stats` on {_GAMES:,} games, ms", _stats(), 1000))
    yield Table("The window and the history", ["", "median", "worst", "target"], rows, note)


def _row(name: str, values: list[float], target: int) -> list[str]:
    return [name, figure(median(values)), figure(max(values)), f"{target:,}"]


def _launch(idle_seconds: int) -> tuple[float, float, float]:
    """The wall and CPU milliseconds until the title shows that a frame is up, and the idle share."""

    def xdotool(*arguments: object) -> str:
        return subprocess.check_output(["xdotool", *map(str, arguments)], text=True, timeout=60).strip()

    def cpu_seconds() -> float:
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks.iterdir()) / 1e9

    began, settings = time.perf_counter(), os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen([*MSTOOL, "play", "expert", "--window", "--seed", "idle"], env=settings) as game:
        try:
            tasks, window = Path(f"/proc/{game.pid}/task"), ""
            while not window or "99 mines" not in xdotool("getwindowname", window):
                check(game.poll() is None, "the window opens")
                time.sleep(0.02)
                with suppress(subprocess.CalledProcessError):
                    window = xdotool("search", "--onlyvisible", "--pid", game.pid)
            wall, cpu = time.perf_counter() - began, cpu_seconds()
            if not idle_seconds:
                return 1000 * wall, 1000 * cpu, 0
            xdotool("windowfocus", "--sync", window, "key", "g", "f")  # a flag starts the clock
            time.sleep(2)
            before = cpu_seconds()
            time.sleep(idle_seconds)
            return 1000 * wall, 1000 * cpu, 100 * (cpu_seconds() - before) / idle_seconds
        finally:
            game.kill()


def _frames() -> Iterator[list[str]]:
    """Whole frames, drawn and sent to the server, after each hint and each move of a game."""
    from mstool.window.app import App
    from mstool.window.display import Display

    with Display("install Xvfb") as display:
        for name, first_keys in (("an expert frame, ms", ""), ("with the odds, ms", "o")):
            files = GameSitting({"preset": "expert", "no_guess": True, "seed": "frames"})
            loop, times = App(display, Menu(GameMode(files), print)).loop, []
            loop.paint()
            for key in chain(first_keys, cycle("tt ")):
                if files.session.over:
                    break
                loop.handle(key)
                times.append(1000 * timed(loop.paint)[1])
            check(files.session.status == "won", "following hints wins a no-guess game")
            yield _row(name, times, 16)


def _clicks() -> list[float]:
    """Every click of some expert games that are kept in the history, the first and the last included."""
    from mstool.window.app import App
    from mstool.window.display import Button, Display

    times = []
    with Display("install Xvfb") as display:
        for index in range(_CLICKED_GAMES):
            sitting = GameSitting({"preset": "expert", "seed": "clicks", "no_guess": not index % 2}, index)
            loop, session = App(display, Menu(GameMode(sitting), print)).loop, sitting.session
            loop.paint()
            while not session.over:
                at = loop.pane.board.rect_of(hint(session.position).move.cell).center
                loop.handle(Button("left", True, at))
                loop.paint()
                began = time.process_time()
                loop.handle(Button("left", False, at))
                loop.pane.idle()
                loop.paint()
                times.append(1000 * (time.process_time() - began))
                if not session.over:
                    loop.pane.idle()
            check(session.status == "won" or bool(index % 2), "following hints wins a no-guess game")
    return times


def _stats() -> list[float]:
    """Each game is a whole expert one, with its moves."""
    session = GameSitting({"preset": "expert", "no_guess": True, "seed": "stats"}).session
    session.auto()
    history.history_file().unlink(missing_ok=True)
    history.add_game(session.saved(), history.Entry("NAME", "", 16, 30, 99, True, True, 99.0, True))
    line = history.history_file().read_bytes()
    history.history_file().write_bytes(b"".join(line.replace(b"NAME", b"%d" % n) for n in range(_GAMES)))
    runs = [run_command(*MSTOOL, "stats") for _ in range(_LAUNCHES)]
    history.history_file().unlink()
    check(json.loads(runs[0].output)["wins"] == _GAMES, "`stats` counts every game")
    return [1000 * each.seconds for each in runs]
