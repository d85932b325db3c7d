"""Where a session's boards come from and where its games go: files, and the command that deals again."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

from mstool.core.checks import whole_number
from mstool.core.deal import MAX_INDEX
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.options import flag, option
from mstool.core.position import Position
from mstool.core.printable import one_line
from mstool.core.results import Source
from mstool.formats import registry
from mstool.formats.detect import is_inline
from mstool.formats.files import STANDARD_OUTPUT, write_file
from mstool.formats.reading import Note
from mstool.play.game.deal_again import deal_again, shell_word
from mstool.play.game.pending_deal import PendingDeal, make_pending_deal, pending_deal_of
from mstool.play.game.session import Session, Stored, Wait
from mstool.play.store.keeper import Keeper
from mstool.play.store.unfinished import Unfinished

_FORMATS_OF_GAMES = ("json", "text")
_CELLS_IN_AN_ID = range(10, 2501)  # Mines refuses fewer, and more would fill the screen


class BoardFile(NamedTuple):
    """A file, a game ID or a URL to play from."""

    name: str
    read: Callable[[Note], Iterator[tuple[str, Source | InputError]]]
    """Gives each document or its fault, after the words that say where it is."""


class GameFiles:
    """A `session`, with the means to save its game and to name its board."""

    def __init__(
        self,
        options: Mapping[str, Any],
        index: int = 0,
        file: BoardFile | None = None,
        *,
        wait: Wait = lambda _, work: work(lambda _: None),
        note: Note = lambda _: None,
        timeout: float | None = None,
        resumed: tuple[Path, Unfinished] | None = None,
    ) -> None:
        """Begins at board `index` of the file or, without one, of `options`, the keywords of `make_spec`.

        A `resumed` game, from `unfinished_games`, takes the place of both.
        `note` hears what readers and writers have to say. Bad options and files raise `InputError` here.
        """
        self.note = note
        self._name, self._has_own_start = file.name if file else "", "start" in options
        self._has_one_document = False
        if resumed:
            self.session = Session(iter([Stored(0, resumed[1].game)]), wait, timeout)
            self.session.origin = resumed[1].deal or self.session.origin
        else:
            boards = self._boards_in(file, index) if file else make_pending_deal(index, **options)
            self.session = Session(boards, wait, timeout)
        self.keeper = Keeper(self.session, resumed)

    @property
    def resumed_from(self) -> str | None:
        """The file that holds this very game and nothing else, so that saving over it loses nothing."""
        origin = self.session.origin
        alone = isinstance(origin, Stored) and self._has_one_document and isinstance(origin.document, Game)
        return self._name if alone and Path(self._name).is_file() else None

    @staticmethod
    def free_name() -> str:
        names = (f"game-{number}.json" if number > 1 else "game.json" for number in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def check_replaceable(self, name: str) -> None:
        """Refuse the file that the boards come from, unless it holds no other."""
        if self._name and not self._has_one_document and _is_same_file(self._name, name):
            raise InputError(
                f"{one_line(name)} holds other boards too, which writing the game there would destroy; "
                "name another file"
            )

    def save(self, name: str) -> None:
        """Write the game atomically, in the format of the name's extension or else as JSON."""
        game, format = self.session.saved(), registry.format_of_path(name) or "json"
        if format not in _FORMATS_OF_GAMES:
            raise InputError(f"the {format} format cannot hold all of a game; end the name in .json or .txt")
        path = path_to_save(name, "game")
        self.check_replaceable(path)
        write_file(path, registry.encode(game, format, self.note))

    def command(self) -> str:
        """The command line that deals this board again, once it is dealt. It is empty if there is none."""
        origin, board = self.session.origin, self.session.game.board
        if isinstance(origin, PendingDeal):
            return self._dealing(origin)
        # The file of a game would resume it, and a pipe is gone by now. A seed or a game ID needs neither.
        if isinstance(origin.document, Game) or not (is_inline(self._name) or Path(self._name).is_file()):
            if deal := pending_deal_of(board):
                return self._dealing(deal)
            if board.rows * board.cols in _CELLS_IN_AN_ID:
                return f"mstool play {registry.dumps(board, format='tatham').strip()}"
            if not self._name:
                return ""
        name = f"./{self._name}" if self._name.startswith("-") else self._name
        words = ["mstool play", shell_word(name)]
        words += [flag("start"), "{},{}".format(*self.session.start)] if self._has_own_start else []
        words += [flag("index"), str(origin.place)] if origin.place else []
        words += ["# then retry"] if isinstance(origin.document, Game) else []
        return " ".join(words)

    def _dealing(self, deal: PendingDeal) -> str:
        return deal_again("play", {**deal.options, "start": self.session.start}, deal.index)

    def _boards_in(self, file: BoardFile, index: int) -> Iterator[Stored]:
        entries = enumerate(file.read(lambda remark: self.note(remark)))  # `note` may yet be replaced
        # Looking one ahead tells a file of one game from a set, and closes the former.
        ahead = list(islice(entries, whole_number(index, "index", 0, MAX_INDEX - 2), index + 2))
        if not ahead:
            most = counted(index, "board")
            raise InputError(f"{one_line(file.name)} holds no more than {most}; lower {option('index')}")
        self._has_one_document = not index and len(ahead) == 1
        # Unlike a generator, `map` goes on after one bad document has raised.
        return map(_playable, chain(ahead, entries))


def is_file(name: str) -> bool:
    """Whether a name that was typed on the screen is that of a file."""
    return os.path.isfile(_expanded(name))  # noqa: PTH113 (it never raises)


def path_to_save(name: str, what: str) -> str:
    """The path for a name that was typed on the screen, if a game or a position may go there."""
    path = _expanded(name)
    if name in STANDARD_OUTPUT or _is_no_place_for_a_game(path):
        raise InputError(f"cannot save to {one_line(name)}: a {what} needs an ordinary file of its own")
    return path


def _expanded(name: str) -> str:
    """A name that was typed into the game, where no shell has expanded a `~`."""
    with suppress(ValueError):
        return os.path.expanduser(name)  # noqa: PTH111 (a Path would drop the slash that marks a folder)
    return name


def _is_same_file(one: str, other: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(one).samefile(other)
    return False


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
