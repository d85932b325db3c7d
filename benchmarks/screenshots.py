"""Reading screenshots: the time for a desktop and a photograph, and how many made-up skins are read."""

import io
import json
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median

from PIL import Image

from benchmarks.measure import MSTOOL, Run, run_command
from benchmarks.report import Table, check, figure
from training.screenshots.scenes import Screenshot, as_png, desktop, photographed

_DESKTOPS, _PHOTOGRAPHS = 20, 5
_START_UP = "from mstool.cli.main import main; import mstool.vision.screenshot; main(['convert'])"


def run() -> Iterator[Table]:
    start_up = median(
        run_command(sys.executable, "-c", _START_UP, stdin=b"1?\n??\n").seconds for _ in range(5)
    )
    shots = [desktop(Random(f"bench {seed}")) for seed in range(_DESKTOPS)]
    desktops = [run_command(*MSTOOL, "convert", stdin=as_png(shot.image)) for shot in shots]
    photographs = [
        run_command(*MSTOOL, "convert", stdin=_photograph(Random(seed), shot.image))
        for seed, shot in enumerate(shots[:_PHOTOGRAPHS])
    ]
    check(
        "misread" not in [*map(_outcome, desktops + photographs, 2 * shots)],
        "no picture is misread at status 0",
    )
    whole = as_png(shots[0].image)
    truncated = run_command(*MSTOOL, "convert", stdin=whole[: len(whole) // 2])
    check(truncated.status == 2, "a truncated picture is refused")
    rows = [
        [*_row("a 1920 x 1080 desktop", desktops, start_up), _tally(desktops, shots)],
        [*_row("a tilted 12-megapixel photograph", photographs, start_up), _tally(photographs, shots)],
        [*_row("half of a desktop's file", [truncated], start_up), "refused"],
    ]
    note = (
        "Each picture has an expert game in a made-up skin. Converting a typed grid, with NumPy and Pillow "
        f"loaded, counts as start-up: {figure(start_up)} s."
    )
    yield Table("Screenshots", ["picture", "median seconds", "worst", "peak MB", "outcome"], rows, note)


def _photograph(rng: Random, screen: Image.Image) -> bytes:
    """A JPEG of the screen, as a phone that is held a little askew takes it."""
    frame = Image.new("RGB", (2000, 1500), (40, 36, 32))
    frame.paste(screen, (40, 210))
    frame = frame.rotate(rng.uniform(-8, 8), Image.Resampling.BICUBIC, fillcolor=(40, 36, 32))
    photographed(rng, frame, 0.6).resize((4000, 3000)).save(file := io.BytesIO(), "JPEG", quality=88)
    return file.getvalue()


def _outcome(run: Run, shot: Screenshot) -> str:
    if run.status:
        return "refused"
    read = json.loads(run.output)
    grid, doubtful = [list(row) for row in shot.grid], read.get("doubtful", [])
    for row, col in doubtful:
        grid[row][col] = "?"
    if read["grid"] != ["".join(row) for row in grid] or read.get("mines") not in (None, shot.mines):
        return "misread"
    return "with doubtful cells" if doubtful else "exact"


def _tally(runs: list[Run], shots: list[Screenshot]) -> str:
    outcomes = Counter(map(_outcome, runs, shots))
    return ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())


def _row(name: str, runs: list[Run], start_up: float) -> list[str]:
    seconds = [max(0, each.seconds - start_up) for each in runs]
    return [
        name,
        figure(median(seconds)),
        figure(max(seconds)),
        f"{max(each.megabytes for each in runs):.0f}",
    ]
