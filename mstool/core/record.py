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
    """The moves of a game in order, without any that were taken back or that changed nothing."""

    moves: list[TimedMove] = field(default_factory=list)
    before: Sequence[str] | None = None
    """The grid before the first recorded move, or None if the record starts at the beginning of the game."""
    wasted_clicks: int = 0
    """How many clicks are not in `moves`, because they changed nothing or were taken back."""
    auto_moves: set[int] = field(default_factory=set)
    """The indexes in `moves` of the moves that the `auto` helper made for the player.

    Release 1.1 did not save these indexes. In its games, only the key `help` shows that `auto` was used.
    """

    @property
    def clicks(self) -> int:
        return len(self.moves) + self.wasted_clicks

    def keys(self) -> dict[str, Any]:
        """Return the record as the JSON keys that a saved game stores under `PLAY_KEY`."""
        keys: dict[str, Any] = {"moves": [list(move) for move in self.moves]}
        if self.before is not None:
            keys["before"] = list(self.before)
        if self.wasted_clicks:
            keys["wasted_clicks"] = self.wasted_clicks
        if self.auto_moves:
            keys["auto_moves"] = sorted(self.auto_moves)
        return keys


class MutableGame:
    """A mutable game for replaying many moves quickly, by the same rules as `Game`.

    A move takes time only for the cells that it changes, where `Game` copies the whole grid.
    """

    def __init__(self, game: Game, *, flags_stop_openings: bool = False) -> None:
        """Start from `game` as it stands.

        By default, an opening that reaches a flagged cell takes the flag off and opens the cell. With
        `flags_stop_openings` the cell stays flagged, as in most other programs.
        """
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
        """Return the cells that a move would directly open or flag, or [] if the rules refuse the move.

        Cells that would open only because a 0 spreads are not included.
        """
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
    """Return the dict that a document stores under `PLAY_KEY`, or {} if that key is missing or
    is not a dict.
    """
    keys = extra.get(PLAY_KEY)
    return keys if isinstance(keys, dict) else {}


def as_seconds(value: object) -> float | None:
    """Return a value from a file as a number of seconds, or None if it is not a believable time."""
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= LONGEST_GAME:
        return float(value)
    return None


def are_moves(value: object) -> bool:
    """Whether a JSON value is a list of moves `[seconds, action, row, col]`.

    If not, it is the user's own data.
    """
    return isinstance(value, list | tuple) and all(
        isinstance(move, list | tuple)
        and len(move) == len(TimedMove._fields)
        and as_seconds(move[0]) is not None
        and move[1] in ("open", "flag", "chord")
        and type(move[2]) is type(move[3]) is int
        for move in value
    )


def _auto_moves_in(keys: Mapping[str, Any]) -> set[int]:
    """Return the move indexes under `auto_moves`, or an empty set unless all are valid indexes
    into `moves`.
    """
    places, count = keys.get("auto_moves"), len(keys["moves"])
    is_ours = isinstance(places, list | tuple) and all(type(at) is int and 0 <= at < count for at in places)
    return set(keys["auto_moves"]) if is_ours else set()


def question_marks_in(extra: Mapping[str, Any]) -> set[Cell]:
    """Return the cells that a saved game's player marked with a question mark.

    A malformed list gives no cells.
    """
    cells = play_keys(extra).get("question_marks")
    if isinstance(cells, list | tuple) and all(
        isinstance(cell, list | tuple) and [*map(type, cell)] == [int, int] for cell in cells
    ):
        return {(row, col) for row, col in cells}
    return set()


def bbbv_solved(game: Game) -> int:
    """Return how much of the board's 3BV the game has solved.

    A replay from a program with other rules may state its own figure, and then that figure is returned.
    """
    stated = play_keys(game.extra).get("bbbv_solved")
    if type(stated) is int and 0 <= stated <= game.rows * game.cols and record_of(game):
        return stated
    return metrics.bbbv_solved(shape_of(game.rows, game.cols), mine_set(game.board), select(game.grid, CLUES))


def without_record(extra: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy of `extra` without what mstool stored under `PLAY_KEY`.

    The user's own keys there are kept.
    """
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
    """Return the game with `keys` stored under `PLAY_KEY`, in place of its old record.

    The user's own data under that key is never overwritten.
    """
    extra = without_record(game.extra)
    if isinstance(theirs := extra.get(PLAY_KEY, {}), dict):
        extra[PLAY_KEY] = {**keys, **theirs}
    return Game(replace(game.board, extra=extra), game.grid)


def record_of(game: Game) -> Record | None:
    """Return the game's recorded moves, or None if there is no record or replaying it gives a
    different grid.
    """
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
