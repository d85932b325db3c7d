"""A position too tangled to count: every cell of odd row and odd column is open, and nothing else."""

import json
from collections.abc import Iterator
from itertools import product
from random import Random

from benchmarks.measure import MSTOOL, run_command
from benchmarks.report import Table, check, figure

_SIDE = 31
_DENSITY = 0.35


def run() -> Iterator[Table]:
    grid, mines = _lattice()
    done = run_command(*MSTOOL, "analyze", stdin=json.dumps({"grid": grid, "mines": len(mines)}).encode())
    check(done.status in (0, 3), "`analyze` ends by itself on the lattice")
    analysis = json.loads(done.output)
    safe, found = ({tuple(cell) for cell in analysis[key]} for key in ("safe_cells", "mine_cells"))
    check(found <= mines and not safe & mines, "the lattice's proved cells are right")
    row = [figure(done.seconds), f"{done.megabytes:.0f}", str(len(safe | found))]
    row += [json.dumps(analysis["complete"]), str(done.status)]
    yield Table(
        "A position that defeats counting",
        ["seconds", "peak MB", "cells proved", "`complete`", "status"],
        [row],
        f"`analyze` of {_SIDE}x{_SIDE} with odd rows' odd cells open, and {_DENSITY:.0%} of the rest mined.",
    )


def _lattice() -> tuple[list[str], set[tuple[int, int]]]:
    chance, side = Random("bench").random, range(_SIDE)
    mines = {(row, col) for row, col in product(side, side) if not row % 2 & col % 2 and chance() < _DENSITY}

    def shown(row: int, col: int) -> str:
        block = product(range(row - 1, row + 2), range(col - 1, col + 2))
        return str(len(mines.intersection(block))) if row % 2 & col % 2 else "?"

    return ["".join(shown(row, col) for col in side) for row in side], mines
