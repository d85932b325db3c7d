"""`mstool puzzle`."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import say
from mstool.cli.options import (
    Index,
    Jobs,
    Read,
    Scheduler,
    SourceFormat,
    Symbols,
    Timeout,
    Write,
    argument,
    number_option,
    switch,
    text_option,
)
from mstool.cli.output import Output
from mstool.cli.progress import ProgressLine
from mstool.core.board import Board
from mstool.core.errors import InputError
from mstool.core.position import Position

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

EXAMPLES = [
    ("A book from easy to hard", "mstool puzzle --level 1:5 --count 20 --title Mines -o book.pdf"),
    ("Clues for a picture that you drew in * and .", "mstool puzzle heart.txt -o heart.pdf"),
    ("A link to solve one in a browser", "mstool puzzle --symmetry turn --no-zeros --format puzzlink"),
    ("The worked answer", "mstool puzzle --rows 6 --cols 6 --grade chain | mstool solve --explain"),
]

_SIZE, _KIND = "Size", "Puzzle"


def command(
    file: Annotated[
        str | None, argument("FILE", "A layout to keep, such as a picture in * and . (- is standard input).")
    ] = None,
    *,
    rows: Annotated[
        int | None, number_option("--rows", metavar="R", help="Rows, 1 to 60 (default 10).", panel=_SIZE)
    ] = None,
    cols: Annotated[
        int | None, number_option("--cols", metavar="C", help="Columns, 1 to 60 (default 10).", panel=_SIZE)
    ] = None,
    mines: Annotated[
        int | None,
        number_option("--mines", metavar="K", help="How many mines (default a quarter).", panel=_SIZE),
    ] = None,
    grade: Annotated[
        str | None,
        text_option(
            "--grade",
            metavar="G|LO:HI",
            help="single, pair (the default), chain or count. Those of a range take turns.",
            panel=_KIND,
        ),
    ] = None,
    level: Annotated[
        str | None,
        text_option(
            "--level",
            metavar="L|LO:HI",
            help="How hard for a person: 1 (very easy) to 5 (very hard). Those of a range take turns.",
            panel=_KIND,
        ),
    ] = None,
    symmetry: Annotated[
        str,
        text_option(
            "--symmetry",
            metavar="S",
            help="Of the clues' places: none (the default), turn (by half) or mirror (left to right).",
            panel=_KIND,
        ),
    ] = "none",
    no_zeros: Annotated[bool, switch("--no-zeros", "No clue is a 0.", _KIND)] = False,
    no_total: Annotated[bool, switch("--no-total", "Do not tell how many mines there are.", _KIND)] = False,
    seed: Annotated[
        str | None,
        text_option("--seed", metavar="TEXT", help="The same text makes the same puzzles.", panel=_KIND),
    ] = None,
    count: Annotated[int, number_option("--count", metavar="N", help="How many puzzles (default 1).")] = 1,
    index: Index = 0,
    source_format: SourceFormat = None,
    symbols: Symbols = None,
    write: Annotated[Write, "position"],
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    timeout: Timeout = None,
) -> None:
    """Make puzzles for paper, with one solution and a true grade and level."""
    from mstool.api.puzzle import make_puzzles
    from mstool.generator.puzzle_spec import make_puzzle_spec

    spec = make_puzzle_spec(
        _layout_of(Read(file, source_format, symbols, None, None, None)),
        rows=rows,
        cols=cols,
        mines=mines,
        grade=grade,
        level=level,
        symmetry=symmetry,
        no_zeros=no_zeros,
        no_total=no_total,
        seed=seed,
    )

    def draw(puzzle: Position, canvas: "Canvas") -> list["Text"]:
        from mstool.cli.render.boards import line_to_copy
        from mstool.cli.render.puzzles import draw_puzzle
        from mstool.play.deal_again import deal_again, shell_word

        size = {"rows": rows, "cols": cols, "mines": mines}
        options = (
            {"from": source_format, "symbols": symbols}
            | size
            | {"seed": spec.seed, "grade": grade, "level": level}
        )
        kind = {"symmetry": symmetry != "none" and symmetry, "no_zeros": no_zeros, "no_total": no_total}
        again = deal_again(
            "puzzle" if file is None else f"puzzle {shell_word(file)}", options | kind, puzzle.extra["index"]
        )
        return [*draw_puzzle(puzzle, canvas), line_to_copy("Make it again", again)]

    progress = ProgressLine("puzzles", count)
    puzzles = make_puzzles(
        spec,
        index=index,
        count=count,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        progress=progress.tell,
    )
    with Output(write, draw, several=count > 1) as output, progress, closing(puzzles):
        output.expect(count, "position")
        for puzzle in puzzles:
            wanted = spec.goals[puzzle.extra["index"] % len(spec.goals)].level
            if wanted not in (None, puzzle.extra["level"]):
                output.note(f"level {wanted} was not always found, so the nearest level takes its turn")
            output.write(puzzle, puzzle.extra["index"])
            progress.advance()


def _layout_of(read: Read) -> Board | None:
    from mstool.api.puzzle import layout_in
    from mstool.cli.inputs import read_documents

    if read.file is None:
        if read.source_format is not None or read.symbols is not None:
            raise InputError("--from and --symbols say how to read a FILE, and none is given")
        return None
    documents = read_documents(read, say)
    place, source = next(documents)
    if isinstance(source, InputError):
        raise source.reworded(f"{place}{source}")
    if another := next(documents, None):
        raise InputError(f"{another[0]}here is a second document, and `puzzle` takes one layout")
    return layout_in(source)
