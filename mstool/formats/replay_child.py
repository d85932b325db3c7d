"""The script that `binary_replay` runs: a replay comes in, and the little that we keep goes out as JSON.

Its arguments are the format, a folder to work in, and the bytes of memory and the seconds that it may use.
Nothing that names a player is written. It imports nothing of mstool, so that it starts quickly.
"""

import json
import os
import sys
from contextlib import suppress
from typing import Any

import ms_toollib

_FLAG_LEVEL = 1  # the `useful_level` of a right click; all higher ones open cells
_MINE, _FLAG = -1, 11


def _limit(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = (resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_CORE, 0)
        for kind, most in limits:
            with suppress(ValueError, OSError):  # a lower limit stands
                resource.setrlimit(kind, (most, most))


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


if __name__ == "__main__":
    os.chdir(sys.argv[2])
    _limit(int(sys.argv[3]), int(sys.argv[4]))
    sys.stdout.write("\n" + json.dumps(_summary(sys.argv[1], sys.stdin.buffer.read())))
