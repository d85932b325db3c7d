"""A replay as a game: what its mouse did, by the rules of the programs that record replays."""

from collections.abc import Sequence
from dataclasses import replace

from mstool.core import metrics
from mstool.core.board import MINE, Board, mine_set
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.core.record import Action, Playback, Record, TimedMove, bbbv_solved, with_play_keys
from mstool.core.shape import Cell, CellIndex, flood, select
from mstool.formats.reading import Note


class ReplayedGame:
    """Takes a replay's clicks, and keeps those that stand as moves by mstool's rules.

    The rules differ in one point: in a replay an opening stops at a flag, where ours takes the flag off.
    So `seen` is played beside our own game, and decides what each click does.
    """

    def __init__(self, layout: Sequence[str], note: Note) -> None:
        self._board, self._note = Board(layout), note
        self.seen = Playback(Game(self._board), flags_stop_openings=True)
        self._ours = Playback(Game(self._board))
        self._moves: list[TimedMove] = []
        self._has_differed = False
        self._last_targets: list[CellIndex] = []

    def click(self, seconds: float, action: Action, cell: Cell) -> bool:
        """Say whether it changed anything."""
        targets = self.seen.targets(action, cell)
        if not self.seen.play(action, cell):
            return False
        self._last_targets = targets if action == "chord" else []
        if self._ours.play(action, cell):
            self._moves.append(TimedMove(seconds, action, *cell))
            return True
        self._has_differed = True
        if action == "chord":  # it counted a flag that we no longer have
            for target in map(self.seen.shape.cell, targets):
                if self._ours.play("open", target):
                    self._moves.append(TimedMove(seconds, "open", *target))
        return True

    def clock_start(self, end: float, seconds: float) -> float:
        """When a game began that took `seconds` up to `end`. Some replays start before their clock does."""
        first = self._first_open()
        return max(min(end - seconds, first.seconds if first else 0.0), 0.0)

    def game(
        self, start: float, seconds: float, clicks: int, *, forgiving: bool, solved: int | None = None
    ) -> Game:
        """Its clock ran for `seconds` from `start`. A replay that we wrote states its `solved` 3BV."""
        board, first = self._board, self._first_open()
        if first and board.layout[first.row][first.col] != MINE:
            board = replace(board, start=first.cell)
        moves, clock, seconds = [], 0.0, max(round(seconds, 3), 0.0)
        for move in self._moves:
            clock = min(max(clock, round(move.seconds - start, 3)), seconds)
            moves.append(move._replace(seconds=clock))
        if solved is None and (self._has_differed or self.seen.grid != self._ours.grid):
            self._note("in the replay an opening stopped at a wrong flag; here it takes the flag off")
        record = Record(moves, None, max(clicks - len(moves), 0))
        keys = {"seconds": seconds, "help": [], **record.keys()}
        game = Game(board, self._ours.grid)
        if forgiving:
            keys["forgiving"] = True
        if (solved := self._bbbv_solved() if solved is None else solved) != bbbv_solved(game):
            keys["bbbv_solved"] = solved
        return with_play_keys(game, keys)

    def _first_open(self) -> TimedMove | None:
        return next((move for move in self._moves if move.action == "open"), None)

    def _bbbv_solved(self) -> int:
        """As the recording program counts it, for which a chord that loses still opens its safe cells."""
        shape, mines = self.seen.shape, mine_set(self._board)
        chorded = flood(shape, metrics.zeros(shape, mines), shape.set_of(self._last_targets) & ~mines)
        opened = select(self.seen.grid, CLUES) | chorded & ~select(self.seen.grid, FLAG)
        return metrics.bbbv_solved(shape, mines, opened)


class Mouse:
    """Turns presses and releases into the clicks of a `ReplayedGame`, and counts them as players do."""

    def __init__(self, game: ReplayedGame, *, marks: bool, super_click: bool) -> None:
        self.clicks = 0
        self._game, self._marks, self._super_click = game, marks, super_click
        self._questioned: set[Cell] = set()
        self._left = self._right = self._shifted = False
        self._has_chorded = False  # so the other button's release does nothing
        self._idle_right = False  # a right press that did nothing, which a chord takes as its own

    def event(self, seconds: float, name: str, cell: Cell | None) -> None:
        """An event by its name in RAWVF. Off the board, `cell` is None."""
        match name:
            case "mt":
                self._marks = not self._marks
            case "lc" | "sc":
                self._left, self._shifted, self._has_chorded = True, name == "sc", False
            case "rc":
                self._right, self._has_chorded = True, False
                if not self._left:
                    self.clicks += 1
                    self._idle_right = not (cell and self._cycle(seconds, cell))
            case "mr":
                self._click(seconds, "chord", cell)
            case "lr" | "rr":
                self._release(seconds, cell, is_left=name == "lr")

    def let_go(self, seconds: float, cell: Cell | None) -> None:
        """Release the left button, if it is down."""
        if self._left:
            self._release(seconds, cell, is_left=True)

    def _release(self, seconds: float, cell: Cell | None, *, is_left: bool) -> None:
        if self._left and self._right:
            self.clicks -= self._idle_right
            self._click(seconds, "chord", cell)
            self._has_chorded = True
        elif is_left and not self._has_chorded:
            is_open = cell is not None and self._game.seen.shows(cell) in CLUES
            self._click(
                seconds, "chord" if self._shifted or (self._super_click and is_open) else "open", cell
            )
        self._idle_right = False
        if is_left:
            self._left = self._shifted = False
        else:
            self._right = False

    def _click(self, seconds: float, action: Action, cell: Cell | None) -> None:
        self.clicks += bool(cell) or action == "open"
        if cell:
            self._game.click(seconds, action, cell)

    def _cycle(self, seconds: float, cell: Cell) -> bool:
        """From hidden to a flag, to a question mark if those are on, and back. A question mark is hidden."""
        shown = self._game.seen.shows(cell)
        if shown == HIDDEN and cell in self._questioned:
            self._questioned.remove(cell)
            return True
        if shown == FLAG and self._marks:
            self._questioned.add(cell)
        return self._game.click(seconds, "flag", cell)
