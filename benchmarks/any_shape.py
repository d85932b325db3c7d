"""`analyze_constraints`: beside `analyze` on square positions, and in the recipe that deals hexagons."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import mstool
from benchmarks.measure import timed
from benchmarks.report import Table, check, figure, milliseconds
from mstool.core.shape import Cell, shape_of

_BOARDS = 600
_HEXAGON_BOARDS = 40
_RECIPES = Path(__file__).parents[1] / "docs" / "recipes.md"


def run() -> Iterator[Table]:
    yield _squares()
    yield _hexagons()


def _squares() -> Table:
    solutions = map(mstool.solve, mstool.generate("expert", seed="any shape", count=_BOARDS))
    positions = [mstool.Position(each.grid, 99) for each in solutions if each.status == "stuck"]
    on_grid, on_constraints = [], []
    for position in positions:
        clues, others = _constraints(position)
        wanted, seconds = timed(partial(mstool.analyze, position, strategy="logic"))
        on_grid.append(seconds)
        found, seconds = timed(partial(mstool.analyze_constraints, clues, mines=99, others=others))
        on_constraints.append(seconds)
        odds = wanted.probabilities or ()
        check(
            found.probabilities == {(row, col): odds[row][col] for cells, _ in clues for row, col in cells},
            "the odds equal those of `analyze`",
        )
    row = [
        milliseconds(on_grid),
        milliseconds(on_constraints),
        figure(sum(on_constraints) / sum(on_grid)),
        "2",
    ]
    note = f"The mean (and worst) of {len(positions)} positions where logic runs out on 16x30/99."
    return Table("Constraints", ["`analyze` ms", "`analyze_constraints` ms", "ratio", "target"], [row], note)


def _constraints(position: mstool.Position) -> tuple[list[tuple[list[Cell], int]], int]:
    """Each clue's unopened neighbours, flagged or not, and how many unopened cells touch no clue."""
    shape = shape_of(position.rows, position.cols)
    shown = {(row, col): position.grid[row][col] for row, col in shape.cells(shape.full)}
    unopened = {cell for cell, symbol in shown.items() if not symbol.isdigit()}
    clues = []
    for cell, symbol in shown.items():
        near = [each for each in map(shape.cell, shape.neighbours(shape.index(cell))) if each in unopened]
        if near and cell not in unopened:
            clues.append((near, int(symbol)))
    return clues, len(unopened.difference(*(cells for cells, _ in clues)))


def _hexagons() -> Table:
    (source,) = re.findall(r'title="hexagons.py"\n(.*?)```', _RECIPES.read_text(encoding="utf-8"), re.DOTALL)
    recipe: dict[str, Any] = {}
    exec(source, recipe)
    deals = [timed(partial(recipe["deal"], 80, (8, 15), seed)) for seed in range(_HEXAGON_BOARDS)]
    check(all(len(mines) == 80 for mines, _ in deals), "each board has 80 mines")
    row = [milliseconds([seconds for _, seconds in deals]), "1,000"]
    note = (
        f"The mean (and worst) of {_HEXAGON_BOARDS} no-guess boards of 480 cells and 80 mines, by the recipe."
    )
    return Table("Hexagons", ["ms a board", "target"], [row], note)
