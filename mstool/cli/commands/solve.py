"""`mstool solve`."""

from typing import Annotated

from mstool.cli.console import say
from mstool.cli.options import Explain, Read, Strategy, Timeout, Write, switch
from mstool.cli.status import UNSOLVED
from mstool.core.budget import time_limit
from mstool.core.errors import InputError
from mstool.core.position import Position
from mstool.core.results import Deduction, Solution, Source

EXAMPLES = [
    ("Walk through a board, step by step", "mstool generate medium --grade pair | mstool solve --explain"),
    ("Play on where logic runs out", "mstool generate expert | mstool solve --guess"),
    ("Check that no board needs a guess", "mstool solve boards.jsonl --strict > /dev/null"),
    ("Label the positions met on the way", "mstool solve boards.jsonl --positions | mstool analyze"),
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
    write: Write,
    timeout: Timeout = None,
) -> int:
    """Clear a board by logic, or prove the cells of a position."""
    from mstool.api.solve import solve, walk
    from mstool.cli.bots import load_strategy
    from mstool.cli.streams import Reply, answer_each

    if positions and explain:
        raise InputError("--positions writes no steps, so it cannot go with --explain")
    chosen = load_strategy(strategy)
    if strategy != "best" and not guess:
        say("--strategy has no effect without --guess")

    def answer(source: Source, reply: Reply) -> None:
        if positions:
            reply.write_each(solve(source, positions=True, guess=guess, strategy=chosen, timeout=timeout))
            if not strict:
                return
        if explain and not isinstance(source, Position):
            with time_limit(timeout):  # which thus covers the encoding of the steps too
                solution, steps = walk(source, chosen if guess else load_strategy("logic"))
                reply.status = UNSOLVED if strict and not _solved_by_logic(solution) else reply.status
                reply.write_with_steps(solution, steps)
            return
        result = solve(source, guess=guess, strategy=chosen, explain=explain, timeout=timeout)
        if strict and not _solved_by_logic(result):
            reply.status = UNSOLVED
        if not positions:
            reply.write(result)
        reply.check_complete(result)

    return answer_each(read, write, answer)


def _solved_by_logic(result: Solution | Deduction) -> bool:
    return result.status == "solved" and not (isinstance(result, Solution) and result.guesses)
