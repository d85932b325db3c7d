"""No-guess boards at the usual sizes, where every such board is equally likely."""

from collections.abc import Iterator

from benchmarks.race import NOTE, Size, adjusting, lead, race, redealing, run_mstool, run_sgt_mines
from benchmarks.report import Table


def run() -> Iterator[Table]:
    rows = []
    for size, count in ((Size(16, 16, 40), 1000), (Size(16, 30, 99), 400)):
        lanes = race(
            size, (run_mstool, count), (run_sgt_mines, count), (redealing, count), (adjusting, count // 4)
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
