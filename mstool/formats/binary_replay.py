"""AVF, RMV, EVF and MVF. ms_toollib aborts its process on a bad file, so it reads each in a child."""

import os
import subprocess
import sys
from collections.abc import Iterator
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
_FORGIVING_MODES = range(5, 11)


def read_bytes(data: bytes, options: ReadOptions, note: Note) -> Game:
    format = options.format or replay_format(data) or "avf"
    require_extra("replays", f"reading an {format.upper()} replay")
    if len(data) > MAX_REPLAY:
        raise too_large("the replay", MAX_REPLAY)
    replay = load_quickly(_ask_child(data, format))
    if not replay or not replay["layout"] or not replay["changes"] or as_seconds(replay["seconds"]) is None:
        version = " of version 0.97" if format == "mvf" else ""
        raise InputError(f"this is not a whole {format.upper()} replay{version}: it is cut short or damaged")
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
    """Only an empty input comes here."""
    return iter(())


def _ask_child(data: bytes, format: str) -> str:
    """What the child wrote, or nothing if it failed."""
    # -P, or the modules beside the script would hide those of the standard library.
    script = [sys.executable, "-P", str(Path(__file__).with_name("replay_child.py"))]
    try:
        # As it aborts, the library writes a crash.log wherever it is.
        with TemporaryDirectory(prefix="mstool-", ignore_cleanup_errors=True) as folder:
            child = subprocess.run(
                [*script, format, folder, str(_MOST_MEMORY), str(_MOST_SECONDS)],
                input=data,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                timeout=_MOST_SECONDS,
                env=os.environ | {"RUST_BACKTRACE": "0"},
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise InputError(f"the replay could not be read within the limit of {_MOST_SECONDS} s") from None
    except OSError as error:
        raise InputError(f"cannot start the process that reads replays: {error.strerror}") from None
    # The library now and then prints a line of its own.
    return "" if child.returncode else child.stdout.rpartition(b"\n")[2].decode(errors="replace")
