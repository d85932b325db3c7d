"""Turning the mouse's buttons into clicks, as other Minesweeper programs do, and a replay into a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mstool.core import metrics
from mstool.core.board import MINE, Board, mine_set
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.core.record import Action, MutableGame, Record, TimedMove, bbbv_solved, with_play_keys
from mstool.core.shape import Cell, CellIndex, flood, select
from mstool.formats.reading import Note

_BUTTONS = {"l": "left", "s": "left", "r": "right", "m": "middle"}  # by the first letter of an event


class ReplayedGame:
    """Builds a game from a replay's clicks, keeping those that are moves by mstool's rules.

    The rules differ in one point: in a replay an opening stops at a flag, but mstool takes the flag off. So
    `seen`, the game by the replay's rules, is played alongside, and decides what each click does.
    """

    def __init__(self, layout: Sequence[str], note: Note) -> None:
        self._board, self._note = Board(layout), note
        self.seen = MutableGame(Game(self._board), flags_stop_openings=True)
        self._ours = MutableGame(Game(self._board))
        self._moves: list[TimedMove] = []
        self._has_differed = False
        self._last_targets: list[CellIndex] = []

    def click(self, seconds: float, action: Action, cell: Cell) -> bool:
        """Play one click of the replay, and return whether it changed the board that its player saw."""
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
        """The time in the replay at which the game's clock started, given that it ran for `seconds` up to
        `end`.
        """
        first = self._first_open()
        return max(min(end - seconds, first.seconds if first else 0.0), 0.0)

    def game(
        self, start: float, seconds: float, clicks: int, *, forgiving: bool, solved: int | None = None
    ) -> Game:
        """The game with its record, whose clock ran for `seconds` from the replay's time `start`.

        `solved` is the 3BV solved, if the replay states it, as those that mstool writes do.
        """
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
        """The 3BV solved as the recording program counts it: there, a losing chord still opens its safe
        cells.
        """
        shape, mines = self.seen.shape, mine_set(self._board)
        chorded = flood(shape, metrics.zeros(shape, mines), shape.set_of(self._last_targets) & ~mines)
        opened = select(self.seen.grid, CLUES) | chorded & ~select(self.seen.grid, FLAG)
        return metrics.bbbv_solved(shape, mines, opened)


class Buttons:
    """Turns presses and releases of the mouse's buttons into clicks, for both replays and the window.

    The right button clicks when it goes down, and the others when they come up. While left and right are
    both down, the release of either is a `middle` click, which chords, and the last release does nothing. So
    a player can flag, keep the button down, slide to a number and click left: the "1.5 click".
    """

    def __init__(self, on_click: Callable[[str, Cell | None], None]) -> None:
        """Start with no button down.

        `on_click` is given `left`, `right` or `middle`, and the cell, which is None off the board.
        """
        self._on_click = on_click
        self._down: set[str] = set()
        self._has_chorded = False
        self._idle_press: list[Cell | None] = []  # where a right press did nothing, until it is counted

    @property
    def pending(self) -> str:
        """The click that releasing a button would make now: "left", "middle", or "" for none."""
        if self._down >= {"left", "right"} or "middle" in self._down:
            return "middle"
        return "left" if "left" in self._down and not self._has_chorded else ""

    def is_down(self, button: str) -> bool:
        return button in self._down

    def press(self, button: str, cell: Cell | None, *, can_flag: bool) -> None:
        """Take the press of a button. A right press clicks at once if `can_flag`.

        Otherwise it may be half of a chord, so its click is held back.
        """
        self._down.add(button)
        if button != "middle":
            self._has_chorded = False
        if button == "right" and "left" not in self._down:
            self.finish()
            if can_flag:
                self._on_click("right", cell)
            else:
                self._idle_press = [cell]

    def release(self, button: str, cell: Cell | None) -> None:
        is_both = self._down >= {"left", "right"}
        self._down.discard(button)
        if button == "middle":
            self._on_click("middle", cell)
        elif is_both:
            self._idle_press, self._has_chorded = [], True
            self._on_click("middle", cell)
        else:
            self.finish()
            if button == "left" and not self._has_chorded:
                self._on_click("left", cell)

    def finish(self) -> None:
        """Make the right click that `press` put off because it might have been half of a chord, if there is
        such a click.
        """
        while self._idle_press:
            self._on_click("right", self._idle_press.pop())


class Mouse:
    """Plays a replay's mouse events on a `ReplayedGame`, and counts the clicks as players do."""

    def __init__(self, game: ReplayedGame, *, marks: bool, super_click: bool) -> None:
        self._game, self._marks, self._super_click = game, marks, super_click
        self._buttons, self._questioned = Buttons(self._click), set[Cell]()
        self._clicks, self._seconds, self._shifted = 0, 0.0, False

    @property
    def clicks(self) -> int:
        """The number of clicks.

        Read it only after the last event, since it makes any click that was held back.
        """
        self._buttons.finish()
        return self._clicks

    def event(self, seconds: float, name: str, cell: Cell | None) -> None:
        """Play a mouse event, given by its name in RAWVF, such as "lc". `cell` is None off the board."""
        self._seconds = seconds
        if name == "mt":
            self._marks = not self._marks
        elif name in ("lc", "sc", "rc", "mc"):
            self._shifted = name == "sc" or (self._shifted and name != "lc")
            self._buttons.press(_BUTTONS[name[0]], cell, can_flag=bool(cell) and not self._is_open(cell))
        elif name in ("lr", "rr", "mr"):
            self._buttons.release(_BUTTONS[name[0]], cell)
            self._shifted &= name != "lr"

    def let_go(self, seconds: float, cell: Cell | None) -> None:
        """Release the left button, if it is down."""
        if self._buttons.is_down("left"):
            self.event(seconds, "lr", cell)

    def _is_open(self, cell: Cell | None) -> bool:
        return cell is not None and self._game.seen.shows(cell) in CLUES

    def _click(self, button: str, cell: Cell | None) -> None:
        is_chord = button == "middle" or (
            button == "left" and (self._shifted or (self._super_click and self._is_open(cell)))
        )
        self._clicks += bool(cell) or not is_chord
        if cell and button == "right":
            self._cycle(self._seconds, cell)
        elif cell:
            self._game.click(self._seconds, "chord" if is_chord else "open", cell)

    def _cycle(self, seconds: float, cell: Cell) -> None:
        """Play a right click: a hidden cell gets a flag, then a question mark if those are on, and then
        nothing.
        """
        shown = self._game.seen.shows(cell)
        if shown == HIDDEN and cell in self._questioned:
            self._questioned.remove(cell)
            return
        if shown == FLAG and self._marks:
            self._questioned.add(cell)
        self._game.click(seconds, "flag", cell)
