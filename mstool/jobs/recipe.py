"""What kind of board is wanted: the options of `generate`, checked."""

from dataclasses import dataclass

from mstool.core.checks import one_of
from mstool.core.deal import Dealer, make_dealer
from mstool.core.shape import Cell


@dataclass(frozen=True)
class Recipe:
    dealer: Dealer
    no_guess: bool


def make_recipe(
    preset: str | None = None,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: str | int | None = None,
    start: Cell | None = None,
    first_click: str | None = None,
    no_guess: bool = False,
    grade: str | tuple[str | None, str | None] | None = None,
    bbbv: str | int | tuple[int | None, int | None] | None = None,
    method: str = "auto",
) -> Recipe:
    one_of(method, "the method", ("auto", "uniform"))
    dealer = make_dealer(
        preset, rows=rows, cols=cols, mines=mines, seed=seed, start=start, first_click=first_click
    )
    return Recipe(dealer, no_guess or grade is not None)
