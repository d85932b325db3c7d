"""The script that `binary_replay` runs: replays come in, and the little that we keep goes out as JSON.

Its arguments are a folder to work in, the bytes of memory that it may use, and the seconds for each replay.
Each replay follows a line with its format and its length, and is answered by one line. A bad one ends it.
Nothing that names a player is written. It imports nothing of mstool, so that it starts quickly.
"""

import json
import os
import sys
import time
from contextlib import suppress
from math import ceil
from typing import Any

import ms_toollib

_FLAG_LEVEL = 1  # the `useful_level` of a right click; all higher ones open cells
_MINE, _FLAG = -1, 11


def _limit(memory: int, seconds: int) -> None:
    """Limit this process to `memory` bytes, and to `seconds` more of processor time.

    Windows has no limits.
    """
    if sys.platform != "win32":
        import resource

        until = ceil(time.process_time()) + seconds
        limits = (resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, until), (resource.RLIMIT_CORE, 0)
        for kind, most in limits:
            with suppress(ValueError, OSError):  # a lower limit stands
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _summary(format: str, data: bytes) -> dict[str, Any]:
    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=data)
    video.parse()
    video.analyse()
    video.current_time = 1e9  # the counters are those of the current time
    changes, square = [], video.pix_size
    for event in video.events:
        if event.useful_level and event.event.is_mouse():
            mouse, opens = event.event.unwrap_mouse(), event.useful_level > _FLAG_LEVEL
            row, col = mouse.y // square, mouse.x // square
            if row < video.row and col < video.column:
                is_flagged = not opens and event.next_game_board.game_board[row][col] == _FLAG
                changes.append((event.time, opens, row, col, is_flagged))
    return {
        "layout": ["".join("*" if number == _MINE else "." for number in row) for row in video.board],
        "changes": changes,
        "clicks": video.cl,
        "end": video.events[-1].time,
        "seconds": video.rtime,
        "mode": video.mode,
    }


def _serve(memory: int, seconds: int) -> None:
    # The library now and then prints a line of its own, which must not pass for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    while header := sys.stdin.buffer.readline():
        format, length = header.decode().split()
        _limit(memory, seconds)
        answers.write(json.dumps(_summary(format, sys.stdin.buffer.read(int(length)))) + "\n")
        answers.flush()


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    _serve(int(sys.argv[2]), int(sys.argv[3]))
