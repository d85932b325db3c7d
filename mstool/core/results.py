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
    """A cell to open, its chance of a mine, and the chance of winning after it where that is exact."""

    cell: Cell
    risk: float
    win: float | None
    why: str
    _proof: tuple["Step", ...] = field(default=(), kw_only=True, repr=False, compare=False)
    """For a safe move on a screenshot, the steps to draw there even if none were asked for."""


@dataclass(frozen=True)
class Guess:
    """A cell that was opened without proof."""

    cell: Cell
    risk: float


@dataclass(frozen=True)
class Step:
    """One deduction: with what earlier steps found, `clues` force these cells, and none can be dropped."""

    rule: Grade
    clues: tuple[Cell, ...]
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    text: str
    pattern: str | None = field(default=None, kw_only=True)
    """Its name among players, such as "1-2-1"."""
    _sketch: "Sketch | None" = field(default=None, kw_only=True, repr=False, compare=False)


class Sketch(NamedTuple):
    """What it takes to draw a step. Pickles hold it, so a new field goes last and has a default."""

    lines: tuple[str, ...]
    """The step's words for a reader who sees the board. `{0}` stands for the first of `named`, and so on."""
    named: tuple[Cell, ...]
    clues: tuple[Cell, ...]
    """Those of the step, and the rest of its pattern."""
    unknown: tuple[Cell, ...] = ()
    """The cells that its clues touch, and that no earlier step proved."""
    shared: tuple[Cell, ...] = ()
    """Those of `unknown` that touch several of its clues."""
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    """With `safe`, the cells that its clues touch, and that were proved before."""


def sketch_of(step: Step) -> Sketch:
    """A step that carries no sketch is drawn with its own text."""
    return step._sketch or Sketch((step.text.replace("{", "{{").replace("}", "}}"),), (), step.clues)


@dataclass(frozen=True)
class Hint:
    """A move, if there is one. The last of any `steps` proves it safe, and leans on the rest."""

    move: Move | None
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class GuessStep:
    """A guess, among the steps that clear a board."""

    rule: Literal["guess"] = field(default="guess", init=False)
    cell: Cell
    risk: float
    text: str


class Assumption(NamedTuple):
    """The answer under a mine total that the position does not give."""

    words: str
    """Such as "if this is beginner, with 10 mines". Whatever shows the answer must show these too."""
    mines: int
    answer: "Analysis | Deduction"


@dataclass(frozen=True)
class Result(Displayed):
    """A result is its input plus more keys, so it also answers for the attributes of its `source`."""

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
    """`solve` of a board or game. `source` is the game where it stopped, with proved mines flagged."""

    source: Game
    status: Literal["solved", "stuck", "lost"]
    guesses: tuple[Guess, ...] = ()
    steps: tuple[Step | GuessStep, ...] | None = None


@dataclass(frozen=True)
class Deduction(Result):
    """`solve` of a position. If it is not `complete`, the lists are sound but may be partial."""

    source: Position
    status: Literal["solved", "progress", "stuck"]
    safe_cells: tuple[Cell, ...]
    mine_cells: tuple[Cell, ...]
    complete: bool = True
    steps: tuple[Step, ...] | None = None
    grade: Grade | None = optional_key(is_grade, is_claim=True)
    effort: int | None = optional_key(is_count, is_claim=True)
    level: int | None = optional_key(is_level, is_claim=True)
    """With `grade` and `effort`, worked out afresh where the input claims any and has one solution."""
    solution: tuple[str, ...] | None = optional_key(is_layout, is_claim=True)


@dataclass(frozen=True)
class BoardAnalysis(Result):
    """`analyze` of a board."""

    source: Board
    bbbv: int
    openings: int
    islands: int
    no_guess: bool
    grade: Grade | None
    steps: tuple[Step | GuessStep, ...] | None = None
    effort: int | None = optional_key(is_count)
    """Of a no-guess board: how much reasoning past the one-clue rule it takes. None past the budget."""


@dataclass(frozen=True)
class Analysis(Result):
    """`analyze` of a position or game. Unless `complete`, the lists may be partial and the odds are None."""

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
    """On paper, of a position with one layout. Of a game, it is the board's."""
    effort: int | None = optional_key(is_count, is_claim=True)
    level: int | None = optional_key(is_level, is_claim=True)
    solution: tuple[str, ...] | None = optional_key(is_layout, is_claim=True)
    asked: Move | None = field(default=None, kw_only=True)
    """What opening the `cell` that was asked about would do."""
    before_hit: Cell | None = optional_key(is_cell)
    """The mine that lost the game. All the rest answers for the position before that move."""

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
    """`analyze_constraints`. The odds are None without the mine total, and unless it is `complete`."""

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
    """An open or chord that was not proved safe. `move` is its place in the game's moves, from 0."""

    move: int | None
    seconds: float
    cell: Cell
    risk: float
    kind: GuessKind
    best: Move


@dataclass(frozen=True)
class Pause:
    """The `seconds` of waiting before a move, and the weakest rule that gave a safe cell then."""

    move: int
    seconds: float
    rule: Grade | Literal["guess"]


@dataclass(frozen=True)
class Review(Result):
    """`review` of a game. `clicks`, `ioe`, `survival` and `breakdown` need all its moves, or are None."""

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
    """A second strategy on the same boards. `difference` is our rate less theirs, with its 95% `interval`."""

    strategy: str
    wins: int
    only_ours: int
    only_theirs: int
    difference: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Simulation(Displayed):
    """How often a strategy won. `interval` is Wilson's, at 95%. `win_rates` is the heat map, if asked for."""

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
    """With `every_move`, the games lost on a move when some cell was proved safe."""


Document = Source | Result | Simulation
"""Whatever can be written."""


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
    """The sides past which the board goes on. Only a position can have any."""
    return source.cut if isinstance(source, Position) else ()
