"""A board that is named by its seed and options, but cannot be dealt until its start is known."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mstool.api.generate import make_board
from mstool.core.board import Board
from mstool.core.budget import time_limit
from mstool.core.checks import whole_number
from mstool.core.deal import MAX_INDEX, PRESETS, Dealer
from mstool.core.errors import MstoolError
from mstool.core.shape import Cell
from mstool.generator.spec import BoardSpec, make_spec

NAMED_SIZES = ("beginner", "easy", "intermediate", "expert", "evil")
"""One preset for each size."""

_SECONDS_TO_DEAL_AGAIN = 0.5


@dataclass(frozen=True)
class PendingDeal:
    """A board that is yet to be dealt: board `index` of `options`, which are keywords of `make_spec`."""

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

    def reseeded(self) -> "PendingDeal":
        """A pending deal with the same options, but a fresh seed."""
        return make_pending_deal(**_without(self.options, "seed"))


def make_pending_deal(index: int = 0, **options: Any) -> PendingDeal:
    """The pending deal for a user's options, which are checked. A fresh seed is drawn if they have none."""
    seed = make_spec(**options).dealer.seed
    opens_start = "seed" in options or "start" in options
    return PendingDeal(options | {"seed": seed}, whole_number(index, "index", 0, MAX_INDEX), opens_start)


def pending_deal_after(board: Board) -> PendingDeal:
    """The deal to follow a board from a file: the next of its seed or, with no seed, a fresh board of its
    kind.
    """
    pending = _deal_like(board)
    return pending if board.seed is None else pending.following()


def pending_deal_of(board: Board) -> PendingDeal | None:
    """The pending deal that gives this very board, or None.

    It is checked by dealing, as a seed may be false.
    """
    if board.seed is None:
        return None
    with suppress(MstoolError), time_limit(_SECONDS_TO_DEAL_AGAIN):
        options = dict(_deal_like(board).options)
        if preset := preset_of(board.rows, board.cols, board.mines):
            options = {"preset": preset} | _without(options, "rows", "cols", "mines")
        for name in ("first_click", "method"):
            if make_spec(**_without(options, name)) == make_spec(**options):
                options = _without(options, name)
        for tried in [options, options | {"grade": board.grade}] if board.grade else [options]:
            if make_board(make_spec(**tried), board.index or 0).layout == board.layout:
                return make_pending_deal(board.index or 0, **tried)
    return None


def preset_of(rows: int, cols: int, mines: int) -> str | None:
    """The name of the preset of this size, such as "expert", or None if there is none."""
    return next((name for name in NAMED_SIZES if PRESETS[name] == (rows, cols, mines)), None)


def _without(options: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in names}


def _deal_like(board: Board) -> PendingDeal:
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
    return make_pending_deal(
        board.index or 0, **{key: value for key, value in options.items() if value is not None}
    )
