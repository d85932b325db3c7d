"""`mstool generate`."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from mstool.cli.options import Deal, Index, Jobs, Preset, Scheduler, Timeout, Write, number_option
from mstool.cli.output import Output
from mstool.cli.progress import ProgressLine
from mstool.core.board import Board

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

EXAMPLES = [
    ("An expert board that never needs a guess", "mstool generate expert --no-guess > board.json"),
    ("Any size, and the same board every time", "mstool generate --rows 8 --cols 20 --mines 30 --seed mine"),
    (
        "500 hard boards, in four processes",
        "mstool generate medium --grade chain --count 500 --jobs 4 -o set.jsonl",
    ),
    ("A picture of each board", "mstool generate beginner --no-guess --count 10 -o 'board-{index}.svg'"),
]


def command(
    preset: Preset = None,
    *,
    deal: Deal,
    count: Annotated[int, number_option("--count", metavar="N", help="How many boards (default 1).")] = 1,
    index: Index = 0,
    write: Annotated[Write, "board"],
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    timeout: Timeout = None,
) -> None:
    """Deal boards from a seed, plain or no-guess."""
    from mstool.api.generate import make_boards
    from mstool.generator.spec import make_spec

    def draw(board: Board, canvas: "Canvas") -> list["Text"]:
        from mstool.cli.render.boards import draw_dealt
        from mstool.play.deal_again import deal_again

        options = {"preset": preset, **deal.keywords(), "seed": board.seed or ""}
        return draw_dealt(board, canvas, deal_again("generate", options, board.index or 0))

    spec = make_spec(preset, **deal.keywords())
    progress = ProgressLine("boards", count)
    boards = make_boards(
        spec,
        index=index,
        count=count,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        progress=progress.tell,
    )
    with Output(write, draw, several=count > 1) as output, progress, closing(boards):
        for board in boards:
            output.write(board, board.index)
            progress.advance()
