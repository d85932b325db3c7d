"""Which mark each cell gets. A terminal, a picture or a window only maps a mark to its look."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from mstool.core.board import MINE, Board, number_rows
from mstool.core.doubtful import doubtful_cells
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position
from mstool.core.results import Analysis, Deduction, Move, Solution, Step
from mstool.core.shape import Cell
from mstool.view.proof import ASKED_LETTER, Proof, main_steps, proof_of

DOUBT_SIGN, CLASH_SIGN = "?", "!"
"""The sign that a drawing adds to a doubtful cell, and the sign that it adds to each clue of a clash."""


class Mark(StrEnum):
    CLUE = auto()
    HIDDEN = auto()
    FLAG = auto()
    HIT = auto()
    """The mine that lost the game."""
    MINE = auto()
    """A mine that the layout shows."""
    MARKED_SAFE = auto()
    """A cell of a puzzle that the player believes to be safe."""
    QUESTION = auto()
    """A hidden cell with the player's question mark."""
    PROVED_SAFE = auto()
    PROVED_MINE = auto()
    PROVED_FLAG = auto()
    WRONG_FLAG = auto()
    UNPROVED_FLAG = auto()
    """A flag that is not known to be right or wrong, on a grid that shows proofs or odds."""
    FRONTIER = auto()
    """An unproved cell with a known risk, which touches a clue."""
    INTERIOR = auto()
    """An unproved cell with a known risk, which touches no clue. All such cells have the same risk."""


class Remark(StrEnum):
    """Something that a drawing shows about a cell, in addition to the cell's mark."""

    DOUBT = auto()
    """The cell may have been misread from a screenshot."""
    CLASH = auto()
    """The cell is a clue that contradicts other clues or the player's marks, or is a mark that is wrong."""
    SATISFIED = auto()
    """The cell is a puzzle's clue, around which the player has flagged as many mines as its number."""


class MarkedCell(NamedTuple):
    """Everything that decides how a cell looks. It can be the key of a cache of looks."""

    mark: Mark
    symbol: str
    """The grid's symbol for the cell, such as a clue's number."""
    risk: float | None = None
    """The chance of a mine, or None if that is not known. It is 0 or 1 only for a proved cell."""
    is_lit: bool = False
    """Whether the cell is highlighted, because the words beside the board speak of it."""
    is_move: bool = False
    """Whether this is the cell to open: the advised move, or a board's start."""
    letter: str = ""
    """The cell's name in the lines of a proof: a capital for a clue, or a small letter for a hidden cell."""
    remark: Remark | None = None
    spells_zero: bool = False
    """Whether the cell is a puzzle's 0, which is drawn as a digit.

    A blank would look like a cell marked safe.
    """


_PLAIN = {symbol: MarkedCell(Mark.CLUE, symbol) for symbol in CLUES} | {
    HIDDEN: MarkedCell(Mark.HIDDEN, HIDDEN),
    FLAG: MarkedCell(Mark.FLAG, FLAG),
    HIT: MarkedCell(Mark.HIT, HIT),
}
_BELIED = {HIDDEN: MarkedCell(Mark.MINE, HIDDEN), FLAG: MarkedCell(Mark.WRONG_FLAG, FLAG)}


class Marks:
    """Gives the mark of each cell of a grid.

    Marks are found on demand, so a part of a large board is cheap.
    """

    def __init__(
        self,
        grid: Sequence[str],
        safe: Iterable[Cell] = (),
        mines: Iterable[Cell] = (),
        *,
        odds: Sequence[Sequence[float | None]] | None = None,
        move: Cell | None = None,
        lit: Collection[Cell] = (),
        layout: Sequence[str] | None = None,
        doubt_flags: bool = False,
        proof: Proof | None = None,
        marked_safe: Collection[Cell] = (),
        questioned: Collection[Cell] = (),
        doubts: Collection[Cell] = (),
        clashes: Collection[Cell] = (),
        satisfied: Collection[Cell] = (),
        spells_zeros: bool = False,
    ) -> None:
        """Take what is known about the cells. Where two arguments disagree, the stronger decides the mark.

        The strongest is `layout`, which shows the unflagged mines and the wrong flags. Next come the proved
        cells, `safe` and `mines`, and last the `odds`. With `doubt_flags`, a flag that has neither proof nor
        odds is marked as unproved. A `proof` adds its letters, its lit cells and its proved cells. The cells
        of `doubts`, `clashes` and `satisfied` get the `Remark` of that name.
        """
        self.grid, self.move = grid, move
        self.proof = proof = proof or Proof()
        self._odds, self._layout, self._doubt_flags = odds, layout, doubt_flags
        self.clashes, self._marked_safe, self._spells_zeros = clashes, set(marked_safe), spells_zeros
        self._questioned = questioned
        self._remarks = (
            dict.fromkeys(satisfied, Remark.SATISFIED)
            | dict.fromkeys(clashes, Remark.CLASH)
            | dict.fromkeys(doubts, Remark.DOUBT)
        )
        self._lit = {*lit, *proof.lit}
        safe = {*safe, *proof.safe}.difference(doubts)  # a doubtful cell may be open already
        self._proved = dict.fromkeys(safe, 0.0) | dict.fromkeys([*mines, *proof.mines], 1.0)

    def at(self, row: int, col: int) -> MarkedCell:
        cell, symbol = (row, col), self.grid[row][col]
        marked = _PLAIN[symbol]
        if symbol not in CLUES:
            risk = self._proved.get(cell, self._odds[row][col] if self._odds else None)
            is_left_open = cell in self.proof.unknown
            if is_left_open and risk in (0, 1):
                risk = None
            if self._layout and symbol != HIT and (self._layout[row][col] == MINE) != (symbol == FLAG):
                marked = _BELIED[symbol]
            elif risk is not None or (symbol == FLAG and (self._doubt_flags or is_left_open)):
                marked = MarkedCell(self._mark(row, col, risk), symbol, risk)
            elif cell in self._marked_safe and not is_left_open:
                marked = MarkedCell(Mark.MARKED_SAFE, symbol)
            elif cell in self._questioned and not is_left_open:
                marked = MarkedCell(Mark.QUESTION, symbol)
        elif self._spells_zeros and symbol == "0":
            marked = marked._replace(spells_zero=True)
        # A proof's clue stays bright, even if it is satisfied.
        if (remark := self._remarks.get(cell)) and not (remark is Remark.SATISFIED and cell in self._lit):
            marked = marked._replace(remark=remark)
        letter = self.proof.letters.get(cell, "")
        if letter or cell == self.move or cell in self._lit:
            return marked._replace(is_lit=cell in self._lit, is_move=cell == self.move, letter=letter)
        return marked

    def _mark(self, row: int, col: int, risk: float | None) -> Mark:
        symbol = self.grid[row][col]
        if symbol == HIT:
            return Mark.HIT
        if risk == 0:
            return Mark.WRONG_FLAG if symbol == FLAG else Mark.PROVED_SAFE
        if risk == 1:
            return Mark.PROVED_FLAG if symbol == FLAG else Mark.PROVED_MINE
        if symbol == FLAG:
            return Mark.UNPROVED_FLAG
        block = "".join([line[max(col - 1, 0) : col + 2] for line in self.grid[max(row - 1, 0) : row + 2]])
        return Mark.FRONTIER if block.strip(HIDDEN + FLAG + HIT) else Mark.INTERIOR


def board_marks(board: Board, start: Cell | None) -> Marks:
    """The marks of a board with everything uncovered: every number, every mine, and the `start`
    as the move.
    """
    return Marks([row.replace(MINE, HIDDEN) for row in number_rows(board)], move=start, layout=board.layout)


def position_marks(source: Position | Game) -> Marks:
    """The marks of a position with no answer on it: what the player sees, and any doubtful cells."""
    return Marks(source.grid, doubts=doubtful_cells(source))


def result_marks(result: Analysis | Deduction) -> Marks:
    """The marks that show a result: its proved cells, its main proof, and any odds and best move."""
    odds, best = (result.probabilities, result.best) if isinstance(result, Analysis) else (None, None)
    safe, mines, move = result.safe_cells, result.mine_cells, best.cell if best else None
    proof = proof_of(main_steps(result))
    if isinstance(result, Analysis) and result.asked and not result.steps:
        proof = Proof(letters={result.asked.cell: ASKED_LETTER})
    return Marks(
        result.source.grid,
        safe,
        mines,
        odds=odds,
        move=move,
        doubt_flags=bool(safe or mines),
        proof=proof,
        doubts=doubtful_cells(result.source),
    )


def solution_marks(solution: Solution) -> Marks:
    """The marks of the game as it stood when `solve` stopped, with the guessed cells lit."""
    return Marks(solution.source.grid, lit={guess.cell for guess in solution.guesses})


def step_marks(grid: Sequence[str], step: Step, earlier: Sequence[Step] = ()) -> Marks:
    """The marks that show a step on the grid before it.

    The cells that `earlier` steps proved are marked too.
    """
    safe = [cell for each in earlier for cell in each.safe_cells]
    return Marks(grid, safe, [cell for each in earlier for cell in each.mine_cells], proof=proof_of([step]))


def game_marks(
    game: Game,
    odds: Analysis | None = None,
    move: Move | None = None,
    proof: Proof | None = None,
    *,
    show_layout: bool = False,
    questioned: Collection[Cell] = (),
) -> Marks:
    """The marks of a game, with the help that its player asked for: the odds, or a move and its proof.

    A won game has a flag on every mine. `show_layout` has an effect only on a lost game.
    """
    status = game.status
    if status == "won":
        return Marks([row.replace(HIDDEN, FLAG) for row in game.grid])
    # The probabilities already show which cells are proved, so the lists are needed only without them.
    safe, mines = (odds.safe_cells, odds.mine_cells) if odds and not odds.probabilities else ((), ())
    if move and not move.risk:
        safe += (move.cell,)  # a proof that is too long to tell has no steps
    return Marks(
        game.grid,
        safe,
        mines,
        odds=odds.probabilities if odds else None,
        move=move.cell if move else None,
        proof=proof,
        layout=game.layout if show_layout and status == "lost" else None,
        questioned=questioned,
    )
