"""`mstool play`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import say
from mstool.cli.front_ends import (
    STANDARD_INPUT,
    FrontEndChoice,
    Notes,
    choose_front_end,
    open_window,
    print_lines,
    run_mode,
    with_progress,
)
from mstool.cli.options import Deal, Read, Timeout, Write, argument, number_option, switch, text_option
from mstool.core.board import Board
from mstool.core.checks import one_of, quoted
from mstool.core.deal import PRESETS
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.printable import one_line
from mstool.formats.files import is_terminal

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas
    from mstool.play.sittings import Sitting

EXAMPLES = [
    ("A first game; ? shows the keys", "mstool play"),
    ("In a window, with a menu", "mstool play --window"),
    ("Expert, and never a forced guess", "mstool play expert --no-guess"),
    ("The same board as a friend's", "mstool play medium --seed friday"),
    ("Solve puzzles that 'mstool puzzle' made", "mstool play puzzles.jsonl"),
    ("Go on with the game that you left", "mstool play --resume"),
    ("One command a line, for a screen reader", "mstool play beginner --plain"),
    ("The same, for a bot", "printf 'open 4 4\\nhint\\n' | mstool play beginner --json"),
]

_ANY_LAYOUT = ("*...", "....", "....")  # of a size that every format holds


def command(
    what: Annotated[
        str | None,
        argument(
            "PRESET | FILE",
            "beginner, easy (the default), medium or intermediate, hard or expert, evil; "
            "or a board, a saved game or puzzles: a file, a game ID or a URL.",
        ),
    ] = None,
    *,
    deal: Deal,
    index: Annotated[
        int, number_option("--index", metavar="I", help="Begin at board I of the seed or file (default 0).")
    ] = 0,
    resume: Annotated[bool, switch("--resume", "Go on with the game that you left unfinished.")] = False,
    puzzle: Annotated[
        bool, switch("--puzzle", "Take the file's positions as puzzles; with no file, play a fresh puzzle.")
    ] = False,
    window: Annotated[
        bool, switch("--window", "Play in a window; with no preset or file, from a menu.")
    ] = False,
    plain: Annotated[bool, switch("--plain", "Read a command a line, and answer in plain text.")] = False,
    json: Annotated[bool, switch("--json", "Read a command a line, and answer in JSON.")] = False,
    format: Annotated[
        str | None,
        text_option(
            "--format", metavar="F", help="The format for -o. Without -o: json, or text for --plain."
        ),
    ] = None,
    path: Annotated[
        str | None, text_option("--output", "-o", metavar="FILE", help="Write the game here when you leave.")
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Play, with a coach that explains every move."""
    from mstool.play.sittings import GameSitting, PuzzleSitting

    if format is not None and path is None:
        answers = one_of(format.lower(), "without -o, --format", ("rich", "text", "json"))
        plain, json = plain or answers == "text", json or answers == "json"
    front_end, notes = choose_front_end(window=window, plain=plain, json=json), Notes()
    sitting = None
    if resume:
        if what is not None or deal.keywords() or index or puzzle:
            raise InputError(
                "--resume goes on with the game that you left, so it takes no preset, file or deal"
            )
        sitting = _resume(notes, timeout)
    elif not window or puzzle or what is not None or index or deal.keywords().keys() - {"no_guess"}:
        sitting = _open(what, deal, index, puzzle, notes, timeout)
    if sitting and front_end.is_remembered:
        sitting.remember(notes)
        if isinstance(sitting, PuzzleSitting) and not index:
            sitting.skip_solved()
    if sitting is None or window:
        sitting = _play_in_window(sitting, deal.no_guess, path, format, timeout)
    else:
        _play_on_terminal(sitting, front_end, notes, path, format)
    if isinstance(sitting, GameSitting) and sitting.session.deal_error:
        raise sitting.session.deal_error


def _play_in_window(
    sitting: "Sitting | None", no_guess: bool, path: str | None, format: str | None, timeout: float | None
) -> "Sitting | None":
    """Play in the window until it closes. Return the sitting that was played last, or None if none was."""
    from mstool.cli.output import print_unsaved
    from mstool.play.menu import Menu
    from mstool.play.sittings import mode_of
    from mstool.window.app import run_with_menu

    def latest() -> "Sitting | None":
        return menu.played.sitting if menu.played else None

    menu = Menu(mode_of(sitting) if sitting else None, say, no_guess=no_guess, timeout=timeout)
    with open_window("play") as display, _written_on_leaving(latest, path, format):
        try:
            run_with_menu(display, menu)
        finally:
            menu.keep()
            if not menu.editor.is_saved:
                say("the position that you analyzed is in no file, so it is printed")
                print_unsaved(menu.editor.draft.document)
    if (sitting := latest()) and is_terminal(sys.stdout):
        print_lines(sitting.parting_words())
    return sitting


def _play_on_terminal(
    sitting: "Sitting", front_end: FrontEndChoice, notes: Notes, path: str | None, format: str | None
) -> None:
    from mstool.play.sittings import mode_of, responder_of

    with _written_on_leaving(lambda: sitting, path, format):
        try:
            if front_end.name == "screen":
                run_mode(mode_of(sitting), notes, "play", window=False)
            else:
                from mstool.cli.line_play import run_by_lines

                run_by_lines(responder_of(sitting, plain=front_end.name == "plain"), sitting.keep)
        finally:
            sitting.keep()
        if front_end.name == "screen":
            print_lines(sitting.parting_words())


def _resume(notes: Notes, timeout: float | None) -> "Sitting":
    from mstool.play.sittings import kept_sittings
    from mstool.play.waiting import Waiter

    if (latest := next(kept_sittings(notes, lambda: Waiter(with_progress, timeout)), None)) is None:
        raise InputError("there is no unfinished game to resume")
    return latest.resume()


def _open(
    what: str | None, deal: Deal, index: int, puzzle: bool, notes: Notes, timeout: float | None
) -> "Sitting":
    from mstool.cli.inputs import read_documents
    from mstool.core.puzzle_keys import is_puzzle
    from mstool.formats.detect import is_inline
    from mstool.play.files import PlayedFile
    from mstool.play.sittings import GameSitting, PuzzleSitting
    from mstool.play.waiting import Waiter

    wait_for, options = Waiter(with_progress, timeout), deal.keywords()
    if what is None or what in PRESETS:
        if not puzzle:
            return GameSitting({"preset": what, **options}, index, wait_for=wait_for, note=notes)
        if what or options or index:
            raise InputError(
                "--puzzle takes no preset or deal; choose with 'mstool puzzle -o FILE', and play FILE"
            )
        return PuzzleSitting(wait_for=wait_for, note=notes)
    if what in STANDARD_INPUT:
        raise InputError("play takes its moves from standard input, so the board must be in a file")
    if not os.path.lexists(what) and not is_inline(what):
        raise InputError(f"{quoted(what)} is neither a file nor a preset ({', '.join(PRESETS)})")
    if options.keys() - {"start"}:
        raise InputError(
            "a board from a file is already dealt: of the size and deal options, only --start fits"
        )
    read = Read(what, None, None, deal.start, None, None, None, puzzle=puzzle)
    file = PlayedFile(what, read_documents(read, notes), index)
    if is_puzzle(file.first.document()):
        return PuzzleSitting(file, wait_for=wait_for, note=notes)
    return GameSitting(options, file=file, wait_for=wait_for, note=notes)


@contextmanager
def _written_on_leaving(
    latest: Callable[[], "Sitting | None"], path: str | None, format: str | None
) -> Iterator[None]:
    """Write the latest sitting's game or puzzle to the `-o` file when the block ends.

    The name and the format are tried first, so that a bad choice is refused before the game and not after it.
    """
    from mstool.cli.output import DRAWING, Output
    from mstool.formats import registry

    if path is None:
        yield
        return
    if (sitting := latest()) and sitting.file:
        sitting.file.check_replaceable(path)
    with ExitStack() as stack:
        output = stack.enter_context(Output(Write(format, False, path), _draw))
        if output.format != DRAWING:
            first = sitting.document() if sitting else None
            sample = first if isinstance(first, Position) else Game(Board(_ANY_LAYOUT))
            registry.encode(sample, output.format, lambda _: None)
        try:
            yield
        finally:
            if (sitting := latest()) and (document := sitting.document()):
                output.write(document)
            else:
                output.fail()
                say(f"nothing was opened, so there is no game to write to {one_line(path)}")
            # This counts as a success even after a signal, since the game is complete however it was left.
            stack.close()


def _draw(game: Game | Position, canvas: "Canvas") -> list["Text"]:
    from mstool.cli.render.boards import draw_position

    return draw_position(game, canvas)
