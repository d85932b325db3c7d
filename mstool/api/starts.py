"""The cells that a simulation starts from."""

from functools import lru_cache
from typing import Any

from mstool.core.deal import Dealer, make_dealer, resolve_size
from mstool.core.shape import Cell
from mstool.generator.spec import make_spec


def settle(options: dict[str, Any]) -> dict[str, Any]:
    """`make_spec`'s options, checked, with the seed, the start and the first-click rule filled in."""
    no_guess = options.get("no_guess") is True or options.get("grade") is not None
    if options.get("start") is None and not no_guess:
        options = options | _strong_start(options)
    dealer = make_spec(**options).dealer
    return options | {"seed": dealer.seed, "start": dealer.start, "first_click": dealer.first_click}


def _strong_start(options: dict[str, Any]) -> dict[str, Any]:
    """Where strong players begin. The default rule is chosen as if for the start of an opening."""
    rows, cols, mines = resolve_size(
        options.get("preset"), options.get("rows"), options.get("cols"), options.get("mines")
    )
    inner = min(3, rows // 2), min(3, cols // 2)
    dealer = make_dealer(
        rows=rows, cols=cols, mines=mines, start=inner, first_click=options.get("first_click")
    )
    return {"start": inner if dealer.first_click == "opening" else (0, 0), "first_click": dealer.first_click}


def first_image(rows: int, cols: int, cell: Cell) -> Cell:
    """The first, in row order, of the cells that flipping or turning the board takes `cell` to."""
    row, col = min(cell[0], rows - 1 - cell[0]), min(cell[1], cols - 1 - cell[1])
    return (col, row) if rows == cols and col < row else (row, col)


@lru_cache(maxsize=1)
def distinct_starts(dealer: Dealer) -> tuple[Cell, ...]:
    """The dealer's own start, then one cell for each other set of mirror images where the mines fit."""
    rows, cols = dealer.rows, dealer.cols
    own = first_image(rows, cols, dealer.start)
    quarter = [(row, col) for row in range((rows + 1) // 2) for col in range((cols + 1) // 2)]
    others = [cell for cell in quarter if own != cell == first_image(rows, cols, cell)]
    return dealer.start, *(cell for cell in others if _mines_fit(dealer, cell))


def _mines_fit(dealer: Dealer, start: Cell) -> bool:
    shape = dealer.shape
    kept = 1 + len(shape.neighbours(shape.index(start))) if dealer.first_click == "opening" else 1
    return dealer.mines <= shape.size - kept
