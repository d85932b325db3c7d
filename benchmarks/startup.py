"""Small commands beside a typer command that does nothing."""

import sys
from collections.abc import Iterator
from statistics import median

import mstool
from benchmarks import peers
from benchmarks.measure import MSTOOL, Run, run_command
from benchmarks.report import Table, check, figure

_TURNS = 41
_IDLE = "a do-nothing typer command"
_ONE_BOARD = "--generate 1 30x16n99"
_COMMANDS = ("--version", "generate easy", "generate hard --no-guess --seed 1", "solve", "analyze")


def run() -> Iterator[Table]:
    solutions = map(mstool.solve, mstool.generate("beginner", seed="bench", count=100))
    stuck = mstool.dumps(next(each for each in solutions if each.status == "stuck")).encode()
    commands: dict[str, tuple[str, ...]] = {
        _IDLE: (sys.executable, "-c", "import typer; typer.run(lambda: None)")
    }
    commands |= {f"`mstool {words}`": (*MSTOOL, *words.split()) for words in _COMMANDS}
    if peers.SGT_MINES is not None:
        commands[f"`sgt-mines {_ONE_BOARD}`"] = (peers.SGT_MINES, *_ONE_BOARD.split())
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for _ in range(_TURNS):
        for name, command in commands.items():
            runs[name].append(run_command(*command, stdin=stuck))
            check(runs[name][-1].status == 0, f"{name} succeeds")
    rows = [
        [
            name,
            figure(median(each.seconds for each in own) * 1000),
            f"{_seconds_beyond(own, runs[_IDLE]) * 1000:+.0f}",
            f"{own[-1].megabytes:.0f}",
        ]
        for name, own in runs.items()
    ]
    note = f"The median of {_TURNS} runs. `solve` and `analyze` read a stuck beginner game."
    yield Table("Start-up", ["command", "ms", "ms beyond typer", "peak MB"], rows, note)


def _seconds_beyond(runs: list[Run], idle_runs: list[Run]) -> float:
    """The median of the differences within each turn, which a change in the machine's speed hardly moves."""
    return median(own.seconds - idle.seconds for own, idle in zip(runs, idle_runs, strict=True))
