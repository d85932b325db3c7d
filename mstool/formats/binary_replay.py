"""Reads AVF, RMV, EVF and MVF replays in a child process, since ms_toollib aborts on a bad file."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.optional import require_extra
from mstool.core.position import CLUES, FLAG
from mstool.core.record import as_seconds
from mstool.formats.detect import replay_format
from mstool.formats.limits import MEGABYTE, too_large
from mstool.formats.lines import Lines
from mstool.formats.mouse import ReplayedGame
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions
from mstool.formats.values import load_quickly

MAX_REPLAY = 4 * MEGABYTE
_MOST_SECONDS = 20
_MOST_MEMORY = 2048 * MEGABYTE
# Metasweeper's modes that move mines during a game. Its mode 5 only deals a no-guess board.
_PUNISHING_MODE, _FORGIVING_MODES = 6, range(7, 11)
_MVF_0_97 = b"\x11Minesweeper Clone\t2004-2005"


def read_bytes(data: bytes, options: ReadOptions, note: Note) -> Game:
    format = options.format or replay_format(data) or "avf"
    require_extra("replays", f"reading an {format.upper()} replay")
    if len(data) > MAX_REPLAY:
        raise too_large("the replay", MAX_REPLAY)
    replay = load_quickly(_ask_child(data, format))
    if not replay or not replay["layout"] or not replay["changes"] or as_seconds(replay["seconds"]) is None:
        if replay_format(data) == "mvf" and not _MVF_0_97.startswith(data[: len(_MVF_0_97)]):
            raise InputError(
                "this MVF replay is of another version than 0.97, the only one that mstool reads; "
                "turn it into RAWVF with that format's converter, parser_mvf"
            )
        raise InputError(f"this is not a whole {format.upper()} replay: it is cut short or damaged")
    if replay["mode"] == _PUNISHING_MODE:
        note("this replay's mode puts a mine under every guess, whatever its risk in a usual game")
    replayed = ReplayedGame(replay["layout"], note)
    for seconds, opens, row, col, is_flagged in replay["changes"]:
        shown = replayed.seen.shows((row, col))
        if opens:
            replayed.click(seconds, "chord" if shown in CLUES else "open", (row, col))
        elif is_flagged != (shown == FLAG):  # otherwise a question mark came off
            replayed.click(seconds, "flag", (row, col))
    start = replayed.clock_start(replay["end"], replay["seconds"])
    return replayed.game(
        start, replay["seconds"], replay["clicks"], forgiving=replay["mode"] in _FORGIVING_MODES
    )


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    """Yield nothing. The registry calls this only for an empty input, and `read_bytes` for any other."""
    return iter(())


@contextmanager
def sharing_one_child() -> Iterator[None]:
    """Read the replays of the block in one child process, since starting it costs more than a replay does.

    They must be read one at a time.
    """
    with closing(_Child()) as child:
        _shared_children.append(child)
        try:
            yield
        finally:
            _shared_children.remove(child)


def _ask_child(data: bytes, format: str) -> str:
    """The child process's summary of a replay, as a line of JSON, or "" if it could not read the replay."""
    with nullcontext(_shared_children[-1]) if _shared_children else closing(_Child()) as child:
        return child.ask(data, format)


class _Child:
    """The process that runs `replay_child.py`. It starts when it is needed, and again after a bad file."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._resources = ExitStack()

    def ask(self, data: bytes, format: str) -> str:
        process = self._process = self._process or self._started()
        assert process.stdin and process.stdout
        answer, began, watchdog = b"", time.monotonic(), threading.Timer(_MOST_SECONDS, process.kill)
        watchdog.start()
        try:
            with suppress(OSError):  # the child has died
                process.stdin.write(f"{format} {len(data)}\n".encode() + data)
                process.stdin.flush()
                answer = process.stdout.readline()
        finally:
            watchdog.cancel()
        if answer.endswith(b"\n"):
            return answer.decode(errors="replace")
        self.close()
        if time.monotonic() - began >= _MOST_SECONDS:
            raise InputError(f"the replay could not be read within the limit of {_MOST_SECONDS} s")
        return ""

    def close(self) -> None:
        self._process = None
        with suppress(OSError):  # closing the pipe writes what a dead child did not take
            self._resources.close()

    def _started(self) -> "subprocess.Popen[bytes]":
        # -P, or the modules beside the script would hide those of the standard library.
        script = [sys.executable, "-P", str(Path(__file__).with_name("replay_child.py"))]
        enter = self._resources.enter_context
        try:
            # As it aborts, the library writes a crash.log wherever it is.
            folder = enter(TemporaryDirectory(prefix="mstool-", ignore_cleanup_errors=True))
            process = subprocess.Popen(
                [*script, folder, str(_MOST_MEMORY), str(_MOST_SECONDS)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"RUST_BACKTRACE": "0"},
            )
        except OSError as error:
            raise InputError(f"cannot start the process that reads replays: {error.strerror}") from None
        self._resources.callback(enter(process).kill)
        return process


_shared_children: list[_Child] = []
