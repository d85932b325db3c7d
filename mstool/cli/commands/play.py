"""`mstool play`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import say
from mstool.cli.options import Deal, Read, Timeout, Write, argument, number_option, switch, text_option
from mstool.cli.progress import ProgressLine
from mstool.core.board import Board
from mstool.core.checks import one_of, quoted
from mstool.core.deal import PRESETS
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.optional import require_extra
from mstool.core.printable import one_line, printable
from mstool.formats.files import is_terminal

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas
    from mstool.play.game.session import T, Work
    from mstool.play.game.sitting import GameFiles

EXAMPLES = [
    ("A first game; ? shows the keys", "mstool play"),
    ("In a window, with a menu", "mstool play --window"),
    ("Expert, and never a forced guess", "mstool play expert --no-guess"),
    ("The same board as a friend's", "mstool play medium --seed friday"),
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
            "or a board or saved game: a file, a game ID or a URL.",
        ),
    ] = None,
    *,
    deal: Deal,
    index: Annotated[
        int, number_option("--index", metavar="I", help="Begin at board I of the seed or file (default 0).")
    ] = 0,
    resume: Annotated[bool, switch("--resume", "Go on with the game that you left unfinished.")] = False,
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
    if format is not None and path is None:
        answers = one_of(format.lower(), "without -o, --format", ("rich", "text", "json"))
        plain, json = plain or answers == "text", json or answers == "json"
    if plain and json:
        raise InputError("--plain and --json ask for different answers; give one of them")
    if window:
        if plain or json:
            raise InputError("--plain and --json play by lines, and --window by mouse; give one of them")
        require_extra("window", "--window")
    files = None
    if resume:
        files = _resume_game(what, deal, index, timeout)
    elif not window or what is not None or index or deal.keywords().keys() - {"no_guess"}:
        files = _open_game(what, deal, index, timeout)
    if files is None or window:
        files = _play_in_window(files, deal.no_guess, path, format, timeout)
    else:
        _play_on_terminal(files, plain, json, path, format)
    if files and files.session.deal_error:
        raise files.session.deal_error


def _play_in_window(
    files: "GameFiles | None", no_guess: bool, path: str | None, format: str | None, timeout: float | None
) -> "GameFiles | None":
    """Returns the last game that was played."""
    from mstool.cli.output import print_unsaved
    from mstool.play.menu import Menu
    from mstool.window.app import play_in_window
    from mstool.window.display import Display

    menu = Menu(files, say, no_guess=no_guess, timeout=timeout)
    with (
        Display("without --window, 'mstool play' runs in the terminal") as display,
        _written_on_leaving(lambda: menu.files, path, format),
    ):
        try:
            play_in_window(display, menu)
        finally:
            menu.keep()
            if not menu.editor.is_saved:
                say("the position that you analyzed is in no file, so it is printed")
                print_unsaved(menu.editor.state.draft.position)
    if menu.files and is_terminal(sys.stdout):
        _sum_up(menu.files)
    return menu.files


def _play_on_terminal(
    files: "GameFiles", plain: bool, json: bool, path: str | None, format: str | None
) -> None:
    """On the full screen if there is one, and else by lines."""
    on_terminal = is_terminal(sys.stdin) and is_terminal(sys.stdout)
    with (
        _written_on_leaving(lambda: files, path, format),
        _remembered(files) if on_terminal and not json else nullcontext(),
    ):
        if on_terminal and not plain and not json and os.environ.get("TERM") not in ("dumb", "unknown"):
            from mstool.cli.tui.screen import play_on_screen

            play_on_screen(files)
            _sum_up(files)
        else:
            from mstool.cli.line_play import play_by_lines

            play_by_lines(files, plain=plain or (on_terminal and not json))


def _sum_up(files: "GameFiles") -> None:
    """While the game ran the mouse was its own, so this is where the command can be copied."""
    from mstool.play.game import messages

    session = files.session
    files.keeper.keep()
    command = files.command() if session.dealt else ""
    lines = [
        f"{messages.result_words(session)} {files.keeper.best_time_words}".strip() if session.over else "",
        messages.KEPT * files.keeper.is_kept,
        command and messages.deal_again_words(command),
    ]
    for line in filter(None, lines):
        sys.stdout.buffer.write(f"{printable(line)}\n".encode(sys.stdout.encoding, "backslashreplace"))


def _resume_game(what: str | None, deal: Deal, index: int, timeout: float | None) -> "GameFiles":
    from mstool.play.game.sitting import GameFiles
    from mstool.play.store.unfinished import unfinished_games

    if what is not None or deal.keywords() or index:
        raise InputError("--resume goes on with the game that you left, so it takes no preset, file or deal")
    if (latest := next(unfinished_games(say), None)) is None:
        raise InputError("there is no unfinished game to resume")
    return GameFiles({}, resumed=latest, wait=_with_progress, note=say, timeout=timeout)


def _open_game(what: str | None, deal: Deal, index: int, timeout: float | None) -> "GameFiles":
    from mstool.cli.inputs import read_documents
    from mstool.formats.detect import is_inline
    from mstool.play.game.sitting import BoardFile, GameFiles

    begin = partial(GameFiles, wait=_with_progress, note=say, timeout=timeout)
    if what is None or what in PRESETS:
        return begin({"preset": what, **deal.keywords()}, index)
    if what in ("-", "/dev/stdin", "/dev/fd/0"):
        raise InputError("play takes its moves from standard input, so the board must be in a file")
    if not os.path.lexists(what) and not is_inline(what):
        raise InputError(f"{quoted(what)} is neither a file nor a preset ({', '.join(PRESETS)})")
    if deal.keywords().keys() - {"start"}:
        raise InputError(
            "a board from a file is already dealt: of the size and deal options, only --start fits"
        )
    read = Read(what, None, None, deal.start, None, None, None)
    return begin(deal.keywords(), index, BoardFile(what, partial(read_documents, read)))


def _with_progress(doing: str, work: "Work[T]") -> "T":
    with ProgressLine(doing) as progress:
        return work(progress.tell)


@contextmanager
def _remembered(files: "GameFiles") -> Iterator[None]:
    """Keeps the game however it is left. Notes wait until then, when the screen is the shell's again."""
    notes: list[str] = []
    files.keeper.switch_on(notes.append)
    try:
        yield
    finally:
        files.keeper.keep()
        for note in notes:
            say(note)


@contextmanager
def _written_on_leaving(
    latest: Callable[[], "GameFiles | None"], path: str | None, format: str | None
) -> Iterator[None]:
    """`-o`. It is tried first, so that a bad name or format is refused before the game and not after it."""
    from mstool.cli.output import DRAWING, Output
    from mstool.formats import registry

    if path is None:
        yield
        return
    if files := latest():
        files.check_replaceable(path)
    with ExitStack() as stack:
        output = stack.enter_context(Output(Write(format, False, path), _draw))
        if output.format != DRAWING:
            registry.encode(Game(Board(_ANY_LAYOUT)), output.format, lambda _: None)
        try:
            yield
        finally:
            if (files := latest()) and files.session.dealt:
                output.write(files.session.saved())
            else:
                output.fail()
                say(f"nothing was opened, so there is no game to write to {one_line(path)}")
            stack.close()  # as a success even after a signal, since the game is whole however it was left


def _draw(game: Game, canvas: "Canvas") -> list["Text"]:
    from mstool.cli.render.boards import draw_position

    return draw_position(game, canvas)
