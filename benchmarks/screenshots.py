"""Reading screenshots: the time for a whole desktop, and how many made-up skins are read."""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median

import mstool
from benchmarks.measure import MSTOOL, Run, run_command
from benchmarks.report import Table, check, figure
from training.screenshots.scenes import Screenshot, as_png, desktop

_DESKTOPS = 20
_START_UP = "from mstool.cli.main import main; import mstool.vision.screenshot; main(['convert'])"


def run() -> Iterator[Table]:
    start_up = median(
        run_command(sys.executable, "-c", _START_UP, stdin=b"1?\n??\n").seconds for _ in range(5)
    )
    runs, outcomes = [], Counter[str]()
    for seed in range(_DESKTOPS):
        shot = desktop(Random(f"bench {seed}"))
        runs.append(run_command(*MSTOOL, "convert", stdin=as_png(shot.image)))
        outcomes[_outcome(runs[-1], shot)] += 1
    check(not outcomes["misread"], "no screenshot is misread at status 0")
    whole = as_png(shot.image)
    truncated = run_command(*MSTOOL, "convert", stdin=whole[: len(whole) // 2])
    check(truncated.status == 2, "a truncated picture is refused")
    rows = [_row("a 1920 x 1080 desktop", runs, start_up), _row("half of its file", [truncated], start_up)]
    note = (
        f"Of {_DESKTOPS} expert games in made-up skins, {outcomes['exact']} are read exactly and "
        f"{outcomes['refused']} refused. Converting a typed grid, with NumPy and Pillow loaded, "
        f"counts as start-up: {figure(start_up)} s."
    )
    yield Table("Screenshots", ["picture", "median seconds", "worst", "peak MB"], rows, note)


def _outcome(run: Run, shot: Screenshot) -> str:
    if run.status:
        return "refused"
    read = mstool.loads(run.output)
    return "exact" if list(read.grid) == shot.grid and read.mines in (None, shot.mines) else "misread"


def _row(name: str, runs: list[Run], start_up: float) -> list[str]:
    seconds = [max(0, each.seconds - start_up) for each in runs]
    return [
        name,
        figure(median(seconds)),
        figure(max(seconds)),
        f"{max(each.megabytes for each in runs):.0f}",
    ]
