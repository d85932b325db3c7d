"""A game: a board, a position on it, and the moves open, flag and chord."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from mstool.core import metrics
from mstool.core.board import Board, mine_set
from mstool.core.checks import quoted
from mstool.core.display import Displayed
from mstool.core.english import counted
from mstool.core.errors import InputError
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position, clue_planes, grid_rows
from mstool.core.shape import Cell, CellSet, flood, label, lowest, select, shape_of

if TYPE_CHECKING:
    from mstool.core.matrix import Array, Rows


@dataclass(frozen=True, init=False)
class Game(Displayed):
    """A board, together with what its player sees of it. Without a `grid`, every cell is hidden.

    A game never changes. Each move returns a new game, or raises `InputError` if the rules refuse the move. A
    move takes a cell, or a row and a column: `game.open((0, 3))` is the same as `game.open(0, 3)`.
    """

    board: Board
    position: Position

    def __init__(
        self,
        board: Board,
        grid: "Rows | None" = None,
        *,
        extra: Mapping[str, Any] | None = None,
        position: Position | None = None,
    ) -> None:
        """Make a game on `board`, in which the player sees `grid`.

        If `extra` is given, it replaces the board's `extra`. `position` is another way to give the grid,
        which `dataclasses.replace` needs.
        """
        if not isinstance(board, Board):
            raise InputError(f"a game needs a Board, not {quoted(board)}")
        if extra is not None:
            board = replace(board, extra=extra)
        if grid is None and position is not None:
            if not isinstance(position, Position):
                raise InputError(f"position must be a Position, not {quoted(position)}")
            grid = position.grid
        position = Position((HIDDEN * board.cols,) * board.rows if grid is None else grid)
        _check_agreement(board, position)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "position", Position(position.grid, board.mines))

    @property
    def rows(self) -> int:
        return self.board.rows

    @property
    def cols(self) -> int:
        return self.board.cols

    @property
    def mines(self) -> int:
        return self.board.mines

    @property
    def start(self) -> Cell | None:
        return self.board.start

    @property
    def layout(self) -> Sequence[str]:
        return self.board.layout

    @property
    def grid(self) -> Sequence[str]:
        return self.position.grid

    @property
    def extra(self) -> Mapping[str, Any]:
        return self.board.extra

    @property
    def id(self) -> Any:
        return self.board.id

    @property
    def meta(self) -> Any:
        return self.board.meta

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        """ "lost" if a mine was opened, "won" if every safe cell is open, and otherwise "playing"."""
        cells = "".join(self.grid)
        if HIT in cells:
            return "lost"
        return "won" if cells.count(HIDDEN) + cells.count(FLAG) == self.position.mines else "playing"

    def to_list(self) -> list[list[int]]:
        """Return what the player sees, as a list of rows of numbers.

        An open cell is 0 to 8, a hidden cell is 10, a flag is 11, and the mine that lost the game is 15.
        """
        return self.position.to_list()

    def to_numpy(self) -> "Array":
        """Return what the player sees as a NumPy array of int8, with the same codes as `to_list`."""
        return self.position.to_numpy()

    def click(self, row: int | Cell, col: int | None = None) -> "Game":
        """Return the game after a left click, which opens a hidden cell or chords an open number.

        If the click changes nothing, this same game is returned. Only a cell that is off the board raises
        `InputError`.
        """
        row, col = shape_of(self.rows, self.cols).checked(row if col is None else (row, col), "cell")
        try:
            after = self.chord(row, col) if self.grid[row][col] in CLUES else self.open(row, col)
        except InputError:
            return self
        return self if after.grid == self.grid else after

    def open(self, row: int | Cell, col: int | None = None) -> "Game":
        """Return the game after opening a hidden cell. A 0 also opens its neighbours, and so on outward."""
        cell, target, shown = self._target(row, col)
        if shown == FLAG:
            raise InputError(f"{label(cell)} is flagged; take the flag off to open it")
        if shown != HIDDEN:
            raise InputError(f"{label(cell)} is already open")
        return self._reveal(target)

    def flag(self, row: int | Cell, col: int | None = None) -> "Game":
        """Return the game after putting a flag on a hidden cell, or taking the cell's flag off."""
        (row, col), _, shown = self._target(row, col)
        if shown in CLUES:
            raise InputError(f"{label((row, col))} is open, so it cannot be flagged")
        grid = list(self.grid)
        grid[row] = grid[row][:col] + (HIDDEN if shown == FLAG else FLAG) + grid[row][col + 1 :]
        return Game(self.board, grid)

    def chord(self, row: int | Cell, col: int | None = None) -> "Game":
        """Return the game after opening every unflagged neighbour of a clue.

        The clue must have exactly as many flags around it as its number.
        """
        cell, target, shown = self._target(row, col)
        if shown not in CLUES:
            raise InputError(f"{label(cell)} is not open, so it cannot be chorded")
        block = shape_of(self.rows, self.cols).around(target)
        flags = (block & select(self.grid, FLAG)).bit_count()
        if flags != int(shown):
            raise InputError(f"the {shown} at {label(cell)} has {counted(flags, 'flag')} around it")
        return self._reveal(block & select(self.grid, HIDDEN))

    def _target(self, row: int | Cell, col: int | None) -> tuple[Cell, CellSet, str]:
        """Check a move's cell, and return it as (row, col), as a one-member set, and as the symbol it shows.

        Raises `InputError` if the cell is off the board or the game is over.
        """
        shape = shape_of(self.rows, self.cols)
        cell = shape.checked(row if col is None else (row, col), "cell")
        if self.status != "playing":
            raise InputError(f"the game is already {self.status}")
        return cell, 1 << shape.index(cell), self.grid[cell[0]][cell[1]]

    def _reveal(self, cells: CellSet) -> "Game":
        shape, mines = shape_of(self.rows, self.cols), mine_set(self.board)
        opened, hit = select(self.grid, CLUES), 0
        if cells & mines:
            # A losing chord opens nothing else, so that the grid shows just what the player knew.
            hit = 1 << lowest(cells & mines)
        else:
            opened |= flood(shape, metrics.zeros(shape, mines), cells)
        flags = select(self.grid, FLAG) & ~opened
        return Game(self.board, grid_rows(shape, shape.counts(mines), opened, flags, hit))


def _check_agreement(board: Board, position: Position) -> None:
    if (position.rows, position.cols) != (board.rows, board.cols):
        raise InputError(
            f"grid is {position.rows} x {position.cols}, but layout is {board.rows} x {board.cols}"
        )
    shape, mines, grid = shape_of(board.rows, board.cols), mine_set(board), position.grid
    wrong = mines
    for shown, true in zip(clue_planes(grid), shape.counts(mines), strict=True):
        wrong |= shown ^ true
    wrong = wrong & select(grid, CLUES) | select(grid, HIT) & ~mines
    if wrong:
        index = lowest(wrong)
        row, col = cell = shape.cell(index)
        number = (shape.around(1 << index) & mines).bit_count()
        truth = "a mine" if mines >> index & 1 else f"a {number}"
        raise InputError(f"grid shows {grid[row][col]} at {label(cell)}, where layout has {truth}")
