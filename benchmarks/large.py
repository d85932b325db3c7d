"""Whole commands on large boards: CPU time and peak memory."""

import json
from collections.abc import Iterator
from typing import Any

from benchmarks.measure import MSTOOL, run_command
from benchmarks.report import Table, check, figure


def run() -> Iterator[Table]:
    rows = []

    def measure(board: str, step: str, *arguments: str, given: Any = None) -> Any:
        done = run_command(*MSTOOL, *arguments, stdin=json.dumps(given).encode())
        check(done.status == 0, f"{step} answers at {board}")
        rows.append([board, step, figure(done.seconds), f"{done.megabytes:.0f}"])
        return json.loads(done.output)

    for side, mines in ((300, 15_000), (1000, 100_000)):
        name = f"{side}x{side}/{mines}"
        generate = (
            "generate",
            "--rows",
            str(side),
            "--cols",
            str(side),
            "--mines",
            str(mines),
            "--seed",
            "bench",
        )
        board = measure(name, "`generate --no-guess`", *generate, "--no-guess")
        solved = measure(name, "`solve` that board", "solve", given=board)
        check(solved["status"] == "solved", f"the {name} board is no-guess")
    measure(name, "`solve --explain` that board", "solve", "--explain", given=board)
    board = measure(name, "`generate`", *generate)
    measure(name, "`analyze` that board", "analyze", given=board)
    game = measure(name, "`solve` that board", "solve", given=board)
    analysis = measure(name, f"`analyze` where that ended ({game['status']})", "analyze", given=game)
    check(analysis["complete"], f"the {name} analysis is complete")
    yield Table("Large boards", ["board", "command", "seconds", "peak MB"], rows, "Start-up is included.")
