"""The record of a game: its moves and their times, as a saved game or a replay keeps them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.budget import paced
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, grid_rows
from mstool.core.shape import Cell, CellIndex, select, shape_of

PLAY_KEY = "play"
"""Where a game's document keeps its record, its clock and the help that was taken."""

LONGEST_GAME = 1e9  # seconds; a file that claims more is not believed

Action = Literal["open", "flag", "chord"]

_HIDDEN, _FLAG, _HIT, _ZERO = (HIDDEN + FLAG + HIT + "0").encode()


class TimedMove(NamedTuple):
    seconds: float
    action: Action
    row: int
    col: int

    @property
    def cell(self) -> Cell:
        return self.row, self.col


@dataclass
class Record:
    """The moves that stand, in order."""

    moves: list[TimedMove] = field(default_factory=list)
    before: Sequence[str] | None = None
    """The grid before the first of them, if the game had begun without a record."""
    wasted_clicks: int = 0
    """Clicks that left no move standing: those that changed nothing, and those that were taken back."""
    auto_moves: set[int] = field(default_factory=set)
    """The places in `moves` of those that `auto` made, and not the player.

    Release 1.1 did not keep them. In its games only `help` says that there were some.
    """

    @property
    def clicks(self) -> int:
        return len(self.moves) + self.wasted_clicks

    def keys(self) -> dict[str, Any]:
        """What goes under `PLAY_KEY`."""
        keys: dict[str, Any] = {"moves": [list(move) for move in self.moves]}
        if self.before is not None:
            keys["before"] = list(self.before)
        if self.wasted_clicks:
            keys["wasted_clicks"] = self.wasted_clicks
        if self.auto_moves:
            keys["auto_moves"] = sorted(self.auto_moves)
        return keys


class MutableGame:
    """A game that moves change in place, by the rules of `Game`. A move costs only the cells it changes."""

    def __init__(self, game: Game, *, flags_stop_openings: bool = False) -> None:
        """`flags_stop_openings` is the rule of most other programs. By ours, an opening takes a flag off."""
        self._opens = (_HIDDEN,) if flags_stop_openings else (_HIDDEN, _FLAG)
        self.shape = shape = shape_of(game.rows, game.cols)
        mines = mine_set(game.board)
        self._truth = "\n".join(grid_rows(shape, shape.counts(mines), shape.full ^ mines, hit=mines)).encode()
        self._shown = bytearray("\n".join(game.grid).encode())
        self._safe_left = sum(map(self._shown.count, (_HIDDEN, _FLAG))) - game.mines
        self.over = game.status != "playing"

    @property
    def grid(self) -> tuple[str, ...]:
        return tuple(self._shown.decode().split("\n"))

    def shows(self, cell: Cell) -> str:
        return chr(self._shown[self.shape.index(cell)])

    def targets(self, action: Action, cell: Cell) -> list[CellIndex]:
        """The cells that a move would itself open or flag. There are none if the rules refuse it."""
        shape, shown = self.shape, self._shown
        if self.over or not (0 <= cell[0] < shape.rows and 0 <= cell[1] < shape.cols):
            return []
        index, symbol = shape.index(cell), self.shows(cell)
        if action != "chord":
            return [index] if symbol == HIDDEN or (symbol, action) == (FLAG, "flag") else []
        around = shape.neighbours(index)
        if symbol not in CLUES or int(symbol) != sum(shown[near] == _FLAG for near in around):
            return []
        return [near for near in around if shown[near] == _HIDDEN]

    def play(self, action: Action, cell: Cell) -> bool:
        """Make a move, and say whether it changed anything."""
        shown, targets = self._shown, self.targets(action, cell)
        if action == "flag":
            for index in targets:
                shown[index] = _HIDDEN if shown[index] == _FLAG else _FLAG
        elif hits := [index for index in targets if self._truth[index] == _HIT]:
            shown[hits[0]], self.over = _HIT, True
        elif targets:
            self._reveal(targets.copy())
        return bool(targets)

    def _reveal(self, waiting: list[CellIndex]) -> None:
        shown = self._shown
        while waiting:
            if shown[index := waiting.pop()] in self._opens:
                shown[index] = self._truth[index]
                self._safe_left -= 1
                if shown[index] == _ZERO:
                    waiting += self.shape.neighbours(index)
        self.over = not self._safe_left


def play_keys(extra: Mapping[str, Any]) -> Mapping[str, Any]:
    """What a document has under `PLAY_KEY`; nothing, if that is a user's key of another shape."""
    keys = extra.get(PLAY_KEY)
    return keys if isinstance(keys, dict) else {}


def as_seconds(value: object) -> float | None:
    """A file's value as a time, or None if it is not one."""
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= LONGEST_GAME:
        return float(value)
    return None


def are_moves(value: object) -> bool:
    """Whether a value has the shape of our `moves`. Any other is the user's own."""
    return isinstance(value, list | tuple) and all(
        isinstance(move, list | tuple)
        and len(move) == len(TimedMove._fields)
        and as_seconds(move[0]) is not None
        and move[1] in ("open", "flag", "chord")
        and type(move[2]) is type(move[3]) is int
        for move in value
    )


def _auto_moves_in(keys: Mapping[str, Any]) -> set[int]:
    """Empty unless `auto_moves` lists places in our `moves`. Any other value is the user's own."""
    places, count = keys.get("auto_moves"), len(keys["moves"])
    is_ours = isinstance(places, list | tuple) and all(type(at) is int and 0 <= at < count for at in places)
    return set(keys["auto_moves"]) if is_ours else set()


def question_marks_in(extra: Mapping[str, Any]) -> set[Cell]:
    """The cells that a saved game's player had put a question mark on. Another shape is the user's own."""
    cells = play_keys(extra).get("question_marks")
    if isinstance(cells, list | tuple) and all(
        isinstance(cell, list | tuple) and [*map(type, cell)] == [int, int] for cell in cells
    ):
        return {(row, col) for row, col in cells}
    return set()


def bbbv_solved(game: Game) -> int:
    """The part of the 3BV that is open or, if a replay's own rules made that another figure, that one."""
    stated = play_keys(game.extra).get("bbbv_solved")
    if type(stated) is int and 0 <= stated <= game.rows * game.cols and record_of(game):
        return stated
    return metrics.bbbv_solved(shape_of(game.rows, game.cols), mine_set(game.board), select(game.grid, CLUES))


def without_record(extra: Mapping[str, Any]) -> dict[str, Any]:
    """A document's keys, less all that is ours under `PLAY_KEY`."""
    if not (keys := play_keys(extra)):
        return dict(extra)
    ours = {"seconds", "help"}
    if are_moves(keys.get("moves")):
        ours |= {"moves", "before", "wasted_clicks", "forgiving", "bbbv_solved"}
        if _auto_moves_in(keys):
            ours.add("auto_moves")
    if question_marks_in(extra):
        ours.add("question_marks")
    theirs = {key: value for key, value in keys.items() if key not in ours}
    rest = {key: value for key, value in extra.items() if key != PLAY_KEY}
    return rest | {PLAY_KEY: theirs} if theirs else rest


def with_play_keys(game: Game, keys: Mapping[str, Any]) -> Game:
    """The game with these under `PLAY_KEY`, except where the user has something of their own."""
    extra = without_record(game.extra)
    if isinstance(theirs := extra.get(PLAY_KEY, {}), dict):
        extra[PLAY_KEY] = {**keys, **theirs}
    return Game(replace(game.board, extra=extra), game.grid)


def record_of(game: Game) -> Record | None:
    """The game's record, or None if it has none that leads to its grid."""
    keys = play_keys(game.extra)
    if not are_moves(keys.get("moves")):
        return None
    try:
        current = MutableGame(Game(game.board, keys.get("before")))
    except InputError:
        return None
    moves = [TimedMove(float(seconds), *rest) for seconds, *rest in keys["moves"]]
    for move in paced(moves):
        current.play(move.action, move.cell)
    if current.grid != tuple(game.grid):
        return None
    wasted = keys.get("wasted_clicks")
    wasted = wasted if type(wasted) is int and 0 <= wasted <= LONGEST_GAME else 0
    return Record(moves, keys.get("before"), wasted, _auto_moves_in(keys))
