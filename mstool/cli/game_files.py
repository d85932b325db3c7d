"""A session as the command line knows it: begun from arguments, saved to files, and named by a command."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from mstool.cli.console import say
from mstool.cli.deal_again import deal_again, shell_word
from mstool.cli.inputs import read_documents
from mstool.cli.options import Deal, Read, Write
from mstool.cli.output import Output
from mstool.cli.progress import ProgressLine
from mstool.core.checks import quoted, whole_number
from mstool.core.deal import MAX_INDEX, PRESETS
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import Position
from mstool.core.printable import one_line
from mstool.core.results import Source
from mstool.formats import registry
from mstool.formats.detect import is_inline
from mstool.formats.files import STANDARD_OUTPUT, write_file
from mstool.formats.reading import Note
from mstool.play.pending_deal import PendingDeal, make_pending_deal
from mstool.play.session import Answer, Session, Stored

if TYPE_CHECKING:
    from rich.text import Text

    from mstool.cli.render.canvas import Canvas

_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")
_FORMATS_OF_GAMES = ("json", "text")
_CELLS_IN_AN_ID = range(10, 2501)  # Mines refuses fewer, and more would fill the screen


class GameFiles:
    def __init__(self, what: str | None, deal: Deal, index: int, timeout: float | None) -> None:
        """`what` is a preset or a file. All that is wrong with the arguments is raised here."""
        self._what, self._deal = what or "", deal
        self.note: Note = say
        """Hears what the reader has to say of a file."""
        if what is None or what in PRESETS:
            self.session = Session(
                make_pending_deal(index, preset=what, **deal.keywords()), _with_progress, timeout
            )
        else:
            self.session = Session(self._boards_in(what, index), _with_progress, timeout)

    @property
    def resumed_from(self) -> str | None:
        """The file that holds this very game and nothing else, so that saving over it loses nothing."""
        origin = self.session.origin
        alone = isinstance(origin, Stored) and self._alone and isinstance(origin.document, Game)
        return self._what if alone and Path(self._what).is_file() else None

    def save(self, name: str) -> None:
        game, format = self.session.saved(), registry.format_of_path(name) or "json"
        if format not in _FORMATS_OF_GAMES:
            raise InputError(f"the {format} format cannot hold a game; end the name in .json or .txt")
        path = path_of(name)
        if name in STANDARD_OUTPUT or _is_no_place_for_a_game(path):
            raise InputError(f"cannot save to {one_line(name)}: a game needs an ordinary file of its own")
        write_file(path, registry.encode(game, format, self.note))

    @contextmanager
    def written_on_leaving(self, path: str | None, format: str | None) -> Iterator[None]:
        """`-o`. The file is opened first, so that a bad name is refused before the game and not after it."""
        if path is None:
            yield
            return
        with Output(Write(format, False, path), _draw) as output:
            try:
                yield
            finally:
                if self.session.dealt:
                    output.write(self.session.saved())
                else:
                    output.fail()
                    say(f"nothing was opened, so there is no game to write to {one_line(path)}")

    def command(self) -> str:
        """The command line that deals this board again, once it is dealt."""
        origin, board = self.session.origin, self.session.game.board
        if isinstance(origin, PendingDeal):
            options = {**origin.options, "start": "{},{}".format(*self.session.start)}
            deal = Deal._make(options.get(name) for name in Deal._fields)
            return deal_again("play", options.get("preset"), deal, options["seed"], origin.index)
        # The file of a game would resume it, and a pipe is gone by now. A game ID needs neither.
        is_lasting = is_inline(self._what) or Path(self._what).is_file()
        if (
            isinstance(origin.document, Game) or not is_lasting
        ) and board.rows * board.cols in _CELLS_IN_AN_ID:
            return f"mstool play {registry.dumps(board, format='tatham').strip()}"
        name = f"./{self._what}" if self._what.startswith("-") else self._what
        words = ["mstool play", shell_word(name)]
        words += ["--start {},{}".format(*self.session.start)] if self._deal.start else []
        words += [f"--index {origin.place}"] if origin.place else []
        words += ["# then retry"] if isinstance(origin.document, Game) else []
        return " ".join(words)

    def _boards_in(self, file: str, index: int) -> Iterator[Stored]:
        _check_file(file, self._deal)
        read = Read(file, None, None, self._deal.start, None, None)
        entries = enumerate(read_documents(read, lambda remark: self.note(remark)))
        # Looking one ahead tells a file of one game from a set, and closes the former.
        ahead = list(islice(entries, whole_number(index, "index", 0, MAX_INDEX - 2), index + 2))
        if not ahead:
            raise InputError(f"{one_line(file)} holds no more than {counted(index, 'board')}; lower --index")
        self._alone = not index and len(ahead) == 1
        # Unlike a generator, `map` goes on after one bad document has raised.
        return map(_playable, chain(ahead, entries))


def path_of(name: str) -> str:
    """A name that was typed into the game, where no shell has expanded a `~`."""
    with suppress(ValueError):
        return os.path.expanduser(name)  # noqa: PTH111 (a Path would drop the slash that marks a folder)
    return name


def _check_file(file: str, deal: Deal) -> None:
    if file in _STANDARD_INPUT:
        raise InputError("play takes its moves from standard input, so the board must be in a file")
    if not os.path.lexists(file) and not is_inline(file):
        raise InputError(f"{quoted(file)} is neither a file nor a preset ({', '.join(PRESETS)})")
    if deal.keywords().keys() - {"start"}:
        raise InputError(
            "a board from a file is already dealt: of the size and deal options, only --start fits"
        )


def _playable(entry: tuple[int, tuple[str, Source | InputError]]) -> Stored:
    place, (where, document) = entry
    if isinstance(document, InputError):
        raise InputError(f"{where}{document}")
    if isinstance(document, Position):
        raise InputError(
            f"{where}this is a position without a layout, so there are no mines to play against; "
            "'mstool analyze' says what to open in it"
        )
    return Stored(place, document)


def _is_no_place_for_a_game(path: str) -> bool:
    """A pipe could block for ever, and on standard output the layout would give the game away."""
    with suppress(OSError, ValueError):  # writing will say what is wrong with the name
        return Path(path).exists() and (
            not Path(path).is_file() or os.path.samestat(Path(path).stat(), os.fstat(sys.stdout.fileno()))
        )
    return False


def _with_progress(doing: str, work: Callable[[Callable[[str], None]], Answer]) -> Answer:
    with ProgressLine(doing) as progress:
        return work(progress.tell)


def _draw(game: Game, canvas: "Canvas") -> list["Text"]:
    from mstool.cli.render.positions import draw_position

    return draw_position(game, canvas)
