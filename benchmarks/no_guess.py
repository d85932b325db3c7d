"""No-guess boards at the usual sizes, where every such board is equally likely."""

from collections.abc import Iterator

from benchmarks.race import NOTE, Size, adjusting, lead, race, redealing, run_mstool, run_sgt_mines
from benchmarks.report import Table

_BOARDS = 2000  # one board's time varies by as much as its mean, so this many give that to 2%


def run() -> Iterator[Table]:
    rows = []
    for size in (Size(16, 16, 40), Size(16, 30, 99)):
        lanes = race(
            size, (run_mstool, _BOARDS), (run_sgt_mines, _BOARDS), (redealing, 1000), (adjusting, 200)
        )
        rows.append([str(size), *(lane.speed() for lane in lanes), lead(*lanes)])
    columns = [
        "board",
        "mstool",
        "sgt-mines",
        "ms_toollib, redealing",
        "ms_toollib, adjusting",
        "mstool's lead",
    ]
    yield Table("No-guess boards", columns, rows, NOTE)
