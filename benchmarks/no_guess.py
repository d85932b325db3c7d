"""No-guess boards at the usual sizes, where every such board is equally likely."""

from collections.abc import Iterator

from benchmarks.race import (
    NOTE,
    OUR_COLUMNS,
    Size,
    adjusting,
    lead,
    race,
    redealing,
    run_our_call,
    run_our_command,
    run_sgt_mines,
)
from benchmarks.report import Table

_BOARDS = 2000  # one board's time varies by as much as its mean, so this many give that to 2%
# Each size, and how many boards our command makes of it: enough to outweigh the noise in its start-up.
_RACES = ((Size(16, 16, 40), 12_000), (Size(16, 30, 99), 3000))


def run() -> Iterator[Table]:
    rows = []
    for size, ours in _RACES:
        others = (run_sgt_mines, _BOARDS), (redealing, 1000), (adjusting, 200)
        command, call, *peers = race(size, (run_our_command, ours), (run_our_call, _BOARDS), *others)
        rows.append([str(size), *(lane.speed() for lane in (command, call, *peers)), lead(command, *peers)])
    names = [*OUR_COLUMNS, "sgt-mines", "ms_toollib, redealing", "ms_toollib, adjusting"]
    yield Table("No-guess boards", ["board", *names, "lead"], rows, NOTE)
