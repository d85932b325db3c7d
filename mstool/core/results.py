"""What `solve`, `analyze` and `simulate` return. Fields are named and ordered as the document's keys.

A field whose name begins with an underscore serves drawings. It is not public, and is in no document.
A new key is a field that is declared with `optional_key`, and the formats need no change for it.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from mstool.core.board import Board
from mstool.core.breakdown import Breakdown, is_breakdown
from mstool.core.checks import quoted
from mstool.core.display import Displayed
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.optional_keys import (
    is_cell,
    is_count,
    is_grade,
    is_layout,
    is_level,
    is_true_false_or_null,
    optional_key,
)
from mstool.core.options import FirstClick, Grade
from mstool.core.position import Position, hit_cell
from mstool.core.shape import Cell

Source = Board | Position | Game


@dataclass(frozen=True)
class Move:
    """A suggested cell to open.

    `risk` is the cell's chance of a mine, and `why` is the reason in words. `win` is the chance of winning
    the game after this move, or None where it is not known exactly.
    """

    cell: Cell
    risk: float
    win: float | None
    why: str
    _proof: tuple["Step", ...] = field(default=(), kw_only=True, repr=False, compare=False)
    """For a safe move on a screenshot, the proof to draw on the picture, even without `explain`."""


@dataclass(frozen=True)
class Guess:
    """A cell that was opened without proof, and the chance of a mine that it had then."""

    cell: Cell
    risk: float


@dataclass(frozen=True)
class Step:
    """One deduction: `clues` prove that `safe_cells` are safe and that `mine_cells` are mines.

    The proof may use what earlier steps found, and needs every one of the clues. `rule` is the kind of proof,
    and `text` is the proof in words.
    """

    rule: Grade
    clues: tuple[Cell, ...]
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    text: str
    pattern: str | None = field(default=None, kw_only=True)
    """The players' name for the step's pattern, such as "1-2-1", or None if it has no name."""
    _sketch: "Sketch | None" = field(default=None, kw_only=True, repr=False, compare=False)


class Sketch(NamedTuple):
    """The words and the cells that a drawing of a step needs.

    Sketches are stored in pickles, so a new field must go last and have a default.
    """

    lines: tuple[str, ...]
    """The step's explanation, with gaps for the drawing's letters: `{0}` stands for `named[0]`, and so on."""
    named: tuple[Cell, ...]
    clues: tuple[Cell, ...]
    """The step's clues, and any other clues of its named pattern."""
    unknown: tuple[Cell, ...] = ()
    """The cells that the step's clues touch, and that no earlier step proved."""
    shared: tuple[Cell, ...] = ()
    """The cells of `unknown` that touch more than one of the step's clues."""
    safe: tuple[Cell, ...] = ()
    """The cells that the step's clues touch, and that were already proved safe."""
    mines: tuple[Cell, ...] = ()
    """The cells that the step's clues touch, and that were already proved to be mines."""


def sketch_of(step: Step) -> Sketch:
    """Return the step's sketch or, if it has none, a plain sketch made from its text and its clues."""
    return step._sketch or Sketch((step.text.replace("{", "{{").replace("}", "}}"),), (), step.clues)


@dataclass(frozen=True)
class Hint:
    """What `hint` returns: the suggested `move`, or None if there is none to suggest.

    For a safe move, `steps` is the proof: the last step proves the cell safe, using the steps before it. A
    guess has no steps.
    """

    move: Move | None
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class GuessStep:
    """A guess in a list of steps: the `cell` that was opened, its `risk`, and the reason as `text`."""

    rule: Literal["guess"] = field(default="guess", init=False)
    cell: Cell
    risk: float
    text: str


class Assumption(NamedTuple):
    """A second answer for a position with no mine total, which assumes the usual total for the
    board's size.
    """

    words: str
    """The assumption in words, such as "if this is beginner, with 10 mines".

    It must be shown with the answer.
    """
    mines: int
    answer: "Analysis | Deduction"


@dataclass(frozen=True)
class Result(Displayed):
    """The base class of results. `source` is the board, position or game that the result is about.

    The source's attributes can be read from the result too: `result.rows` is `result.source.rows`.
    """

    source: Source
    _assumption: Assumption | None = field(default=None, kw_only=True, repr=False, compare=False)

    def __getattr__(self, name: str) -> Any:
        source = self.__dict__.get("source")  # absent while unpickling
        for holder in (source, source.board) if isinstance(source, Game) else (source,):
            # On a result `mine_cells` means the proved mines, so a board's must not stand in.
            if not name.startswith("_") and name != "mine_cells" and hasattr(holder, name):
                return getattr(holder, name)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


@dataclass(frozen=True)
class Solution(Result):
    """What `solve` returns for a board or a game.

    `source` is the game where play stopped, with proved mines flagged.
    """

    source: Game
    status: Literal["solved", "stuck", "lost"]
    guesses: tuple[Guess, ...] = ()
    steps: tuple[Step | GuessStep, ...] | None = None


@dataclass(frozen=True)
class Deduction(Result):
    """What `solve` returns for a position: the cells that are proved safe, and those proved to be mines.

    If `complete` is false, the work ran past its budget. The listed cells are still right, but some may be
    missing.
    """

    source: Position
    status: Literal["solved", "progress", "stuck"]
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    complete: bool = True
    steps: tuple[Step, ...] | None = None
    grade: Grade | None = optional_key(is_grade, is_claim=True)
    effort: int | None = optional_key(is_count, is_claim=True)
    level: int | None = optional_key(is_level, is_claim=True)
    """How hard a person will find the puzzle, from 1 to 5.

    `grade`, `effort` and `level` are worked out afresh, and only if the input states one of them and has
    exactly one solution.
    """
    solution: tuple[str, ...] | None = optional_key(is_layout, is_claim=True)


@dataclass(frozen=True)
class BoardAnalysis(Result):
    """What `analyze` returns for a board: its 3BV, openings and islands, and whether it needs a guess."""

    source: Board
    bbbv: int
    openings: int
    islands: int
    no_guess: bool
    grade: Grade | None
    steps: tuple[Step | GuessStep, ...] | None = None
    effort: int | None = optional_key(is_count)
    """How much reasoning beyond the one-clue rule the board takes.

    It is None if the board needs a guess, or if measuring it ran past the budget.
    """


@dataclass(frozen=True)
class Analysis(Result):
    """What `analyze` returns for a position or a game: the proved cells, the odds and the best move.

    If `complete` is false, the work ran past its budget: some proved cells may be missing, and the odds are
    None.
    """

    source: Position | Game
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    wrong_flags: tuple[Cell, ...]
    layout_count: str | None
    probabilities: tuple[tuple[float | None, ...], ...] | None
    best: Move | None
    candidates: tuple[Move, ...]
    complete: bool
    steps: tuple[Step, ...] | None = None
    unique: bool | None = optional_key(is_true_false_or_null, is_claim=True)
    """Whether exactly one layout fits. None if that is not known."""
    grade: Grade | None = optional_key(is_grade, is_claim=True)
    """The weakest rung that solves the position on paper, if exactly one layout fits.

    For a game, the board's grade.
    """
    effort: int | None = optional_key(is_count, is_claim=True)
    level: int | None = optional_key(is_level, is_claim=True)
    solution: tuple[str, ...] | None = optional_key(is_layout, is_claim=True)
    asked: Move | None = field(default=None, kw_only=True)
    """The risk or the proof for the `cell` that was passed to `analyze`, or None if no cell was passed."""
    before_hit: Cell | None = optional_key(is_cell)
    """The mine that lost the game, or None. If it is set, the analysis is of the position before that move.
    """

    def __post_init__(self) -> None:
        if isinstance(self.source, Game):
            object.__setattr__(self, "grade", self.source.board.grade)
        object.__setattr__(self, "before_hit", self.before_hit or hit_cell(self.source.grid))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()  # an older pickle has no grade of its own


AnyCell = TypeVar("AnyCell", bound=Hashable)


@dataclass(frozen=True)
class ConstraintAnalysis(Generic[AnyCell]):
    """What `analyze_constraints` returns: the proved cells, and each cell's chance of a mine.

    The odds are None if no mine total was given, or if the work ran past its budget (`complete` is then
    false).
    """

    safe_cells: tuple[AnyCell, ...]
    mine_cells: tuple[AnyCell, ...]
    layout_count: str | None
    probabilities: Mapping[AnyCell, float] | None = field(hash=False)
    other_risk: float | None
    """The chance of a mine in each cell that no constraint names. None if there is no such cell."""
    complete: bool


GuessKind = Literal["mine", "forced", "unavoidable", "needless"]


@dataclass(frozen=True)
class ReviewedGuess:
    """An open or a chord that was not proved safe when the player made it.

    `move` is its index in the game's moves, from 0, or None if the moves were not recorded. `best` is the
    move that mstool would have made.
    """

    move: int | None
    seconds: float
    cell: Cell
    risk: float
    kind: GuessKind
    best: Move


@dataclass(frozen=True)
class Pause:
    """A long wait in a reviewed game: the player took `seconds` before the move with index `move`.

    `rule` is the weakest rung that proved some cell safe at that time, or "guess" if no cell was proved safe.
    """

    move: int
    seconds: float
    rule: Grade | Literal["guess"]


@dataclass(frozen=True)
class Review(Result):
    """What `review` returns: a game's guesses, longest pauses and figures.

    `clicks`, `ioe`, `survival` and `breakdown` are None unless the game was recorded from its first move.
    """

    source: Game
    status: Literal["playing", "won", "lost"]
    seconds: float | None
    clicks: int | None
    bbbv: int
    bbbv_solved: int
    ioe: float | None
    zini: int
    guesses: tuple[ReviewedGuess, ...]
    survival: float | None
    pauses: tuple[Pause, ...]
    breakdown: Breakdown | None = optional_key(is_breakdown)


@dataclass(frozen=True)
class Comparison:
    """How a rival strategy did on the same boards as the simulated strategy.

    `strategy` and `wins` are the rival's. `only_ours` counts the boards that only the simulated strategy won,
    and `only_theirs` the boards that only the rival won. `difference` is the simulated strategy's win rate
    minus the rival's, and `interval` is the 95% confidence interval of that difference.
    """

    strategy: str
    wins: int
    only_ours: int
    only_theirs: int
    difference: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Simulation(Displayed):
    """What `simulate` returns: how often a strategy won.

    `interval` is the 95% Wilson interval of `win_rate`. With `heat_map`, `win_rates` holds the win rate from
    each start cell.
    """

    rows: int
    cols: int
    mines: int
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    strategy: str
    start: Cell
    first_click: FirstClick
    seed: str
    win_rates: tuple[tuple[float | None, ...], ...] | None = None
    against: Comparison | None = field(default=None, kw_only=True)
    blunders: int | None = field(default=None, kw_only=True)
    """How many games were lost on a move made while some cell was proved safe. None without `every_move`."""


Document = Source | Result | Simulation
"""Any object that mstool can write to a file."""


def source_of(document: object) -> Source:
    """The board, position or game in a document, so that one result can feed the next call."""
    if isinstance(document, Result):
        document = document.source
    if isinstance(document, Source):
        return document
    raise InputError(
        f"expected a Board, Position or Game (`loads` reads one from text), not {quoted(document)}"
    )


def cut_of(source: Source) -> Sequence[str]:
    """Return the sides past which the source's board goes on. A board or a game has no such sides."""
    return source.cut if isinstance(source, Position) else ()
