"""Small random boards and positions, the same on every run."""

import random

from tests import oracle


def random_layout(chooser, rows, cols, density):
    """Rows of `*` and `.`, and a safe cell of them."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    chooser.shuffle(cells)
    mines = set(cells[: min(round(density * len(cells)), len(cells) - 1)])
    layout = ["".join("*" if (row, col) in mines else "." for col in range(cols)) for row in range(rows)]
    zeros = [cell for cell in cells if cell not in mines and not oracle.neighbours(layout, cell) & mines]
    return layout, (zeros or cells)[-1]


def boards(seed, count, longest=6):
    chooser = random.Random(seed)
    for _ in range(count):
        rows, cols = (max(chooser.randint(1, longest), chooser.randint(1, longest)) for _ in range(2))
        yield random_layout(chooser, rows, cols, chooser.uniform(0.1, 0.35))


def positions(seed, count, most_hidden=12):
    """Grids with cells open here and there, each with its mine total."""
    chooser = random.Random(seed)
    while count:
        layout, _ = random_layout(
            chooser, chooser.randint(1, 5), chooser.randint(1, 6), chooser.uniform(0.1, 0.5)
        )
        share = chooser.random()
        grid = oracle.grid_of(
            layout, {cell for cell in oracle.cells_of(layout, ".") if chooser.random() < share}
        )
        if len(oracle.cells_of(grid, "?")) <= most_hidden:
            count -= 1
            yield grid, len(oracle.cells_of(layout, "*"))
