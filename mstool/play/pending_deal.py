"""A board that is named by its seed and options, but cannot be dealt until its start is known."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from mstool.core.board import Board
from mstool.core.checks import whole_number
from mstool.core.deal import MAX_INDEX, Dealer
from mstool.core.shape import Cell
from mstool.generator.spec import BoardSpec, make_spec


@dataclass(frozen=True)
class PendingDeal:
    """Board `index` of a seed. `options` are those of `make_spec`, with the seed."""

    options: Mapping[str, Any]
    index: int
    opens_start: bool
    """Whether the start is opened for the player. If not, their first open is the start."""

    @property
    def dealer(self) -> Dealer:
        return make_spec(**self.options).dealer

    def spec(self, start: Cell) -> BoardSpec:
        return make_spec(**{**self.options, "start": start})

    def following(self) -> "PendingDeal":
        return replace(self, index=(self.index + 1) % (MAX_INDEX + 1))


def make_pending_deal(index: int = 0, **options: Any) -> PendingDeal:
    """Check a user's options, drawing a fresh seed if there is none."""
    seed = make_spec(**options).dealer.seed
    opens_start = "seed" in options or "start" in options
    return PendingDeal(options | {"seed": seed}, whole_number(index, "index", 0, MAX_INDEX), opens_start)


def pending_deal_after(board: Board) -> PendingDeal:
    """For a board from a file: its seed's next board or, if it names no seed, a fresh one like it."""
    options = {
        "rows": board.rows,
        "cols": board.cols,
        "mines": board.mines,
        "seed": board.seed,
        "start": board.start,
        "first_click": board.first_click,
        "no_guess": board.no_guess,
        "method": board.no_guess and board.method,
    }
    pending = make_pending_deal(
        board.index or 0, **{key: value for key, value in options.items() if value is not None}
    )
    return pending if board.seed is None else pending.following()
