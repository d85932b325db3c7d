"""Naming the board that a player is to get, before the first open has said where it starts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from mstool.core.board import Board
from mstool.core.checks import whole_number
from mstool.core.deal import MAX_INDEX, Dealer
from mstool.core.shape import Cell
from mstool.jobs.dealing.recipe import Recipe, make_recipe


@dataclass(frozen=True)
class Ticket:
    """Board `index` of a seed. `options` are `make_recipe`'s, with the seed. Get one from `make_ticket`."""

    options: Mapping[str, Any]
    index: int
    opens_start: bool
    """Whether the start is opened for the player. If not, their first open is the start."""

    @property
    def dealer(self) -> Dealer:
        return make_recipe(**self.options).dealer

    def recipe(self, start: Cell) -> Recipe:
        return make_recipe(**{**self.options, "start": start})

    def following(self) -> "Ticket":
        return replace(self, index=(self.index + 1) % (MAX_INDEX + 1))


def make_ticket(index: int = 0, **options: Any) -> Ticket:
    """Check a user's options, drawing a fresh seed if there is none."""
    seed = make_recipe(**options).dealer.seed
    opens_start = "seed" in options or "start" in options
    return Ticket(options | {"seed": seed}, whole_number(index, "index", 0, MAX_INDEX), opens_start)


def ticket_after(board: Board) -> Ticket:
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
    ticket = make_ticket(
        board.index or 0, **{key: value for key, value in options.items() if value is not None}
    )
    return ticket if board.seed is None else ticket.following()
