"""`mstool solve`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import say
from mstool.cli.options import (
    ErrorLines,
    Explain,
    Jobs,
    Read,
    Scheduler,
    Strategy,
    Timeout,
    Write,
    switch,
    text_option,
)
from mstool.cli.status import UNSOLVED
from mstool.core.budget import time_limit
from mstool.core.errors import InputError
from mstool.core.position import Position
from mstool.core.results import Deduction, Solution, Source

if TYPE_CHECKING:
    from mstool.cli.reply import Reply
    from mstool.guessing import strategy as strategies

EXAMPLES = [
    ("Walk through a board, step by step", "mstool generate medium --grade pair | mstool solve --explain"),
    ("Play on where logic runs out", "mstool generate expert | mstool solve --guess"),
    ("Check that no board needs a guess", "mstool solve boards.jsonl --strict > /dev/null"),
    (
        "Label the hard positions on the way",
        "mstool solve boards.jsonl --positions --rule pair: --no-flags | mstool analyze -o data.npz",
    ),
]


def command(
    read: Read,
    *,
    guess: Annotated[
        bool, switch("--guess", "Guess when nothing is proved safe, to the game's end.")
    ] = False,
    strategy: Strategy = "best",
    explain: Explain = False,
    strict: Annotated[bool, switch("--strict", "Exit 1 unless all is solved without a guess.")] = False,
    positions: Annotated[bool, switch("--positions", "Write the position before each step instead.")] = False,
    rule: Annotated[
        str | None,
        text_option(
            "--rule",
            metavar="G|LO:HI",
            help="Only positions whose step is single, pair, chain, count or guess; none twice.",
        ),
    ] = None,
    no_flags: Annotated[
        bool, switch("--no-flags", "With --positions: leave the proved mines hidden.")
    ] = False,
    error_lines: ErrorLines = False,
    write: Write,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    timeout: Timeout = None,
) -> int:
    """Clear a board by logic, or prove the cells of a position."""
    from mstool.api.solve import check_position_options
    from mstool.cli.bots import load_strategy
    from mstool.cli.streams import answer_each

    if positions and explain:
        raise InputError("--positions writes no steps, so it cannot go with --explain")
    check_position_options(positions, rule, no_flags)  # here once, and not again for each document
    chosen = load_strategy(strategy, scheduler)
    if not guess:
        if strategy != "best":
            say("--strategy has no effect without --guess")
        chosen = load_strategy("logic")
    answer = partial(_answer, chosen, explain, strict, positions, rule, no_flags, timeout)
    return answer_each(read, write, answer, jobs, scheduler, error_lines=error_lines)


def _answer(
    strategy: "strategies.Strategy",
    explain: bool,
    strict: bool,
    positions: bool,
    rule: str | None,
    no_flags: bool,
    timeout: float | None,
    source: Source,
    reply: "Reply",
) -> None:
    from mstool.api.solve import solve, walk

    if positions:
        found = solve(
            source,
            positions=True,
            rule=rule,
            no_flags=no_flags,
            guess=True,
            strategy=strategy,
            timeout=timeout,
        )
        reply.write_each(found, distinct=rule is not None)
        if not strict:
            return
    if explain and not isinstance(source, Position):
        with time_limit(timeout):  # the limit covers the encoding of the steps too
            solution, steps = walk(source, strategy)
            reply.status = UNSOLVED if strict and not _solved_by_logic(solution) else reply.status
            reply.write_with_steps(solution, steps)
        return
    result = solve(source, guess=True, strategy=strategy, explain=explain, timeout=timeout)
    if strict and not _solved_by_logic(result):
        reply.status = UNSOLVED
    if not positions:
        reply.write(result)
    reply.check_complete(result)


def _solved_by_logic(result: Solution | Deduction) -> bool:
    return result.status == "solved" and not (isinstance(result, Solution) and result.guesses)
