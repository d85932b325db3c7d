"""The rules of a puzzle as a book tells them: in short above each page, or on a page with an example."""

from typing import NamedTuple

from mstool.core.shape import Cell
from mstool.view.drawing import Figure, Words
from mstool.view.picture import BLACK
from mstool.view.print_figures import Area, grid_figures, paragraph

RULES = (
    "Find every mine. A number tells how many mines touch it, at its sides and at its corners, and is never "
    "a mine itself. Shade the mines and dot the safe cells. There is exactly one solution, and you never "
    "need to guess."
)


class ExampleStep(NamedTuple):
    text: str
    clues: tuple[Cell, ...]
    marks: tuple[str, ...]
    """All that is known after the step: `*` for a mine, and `.` for a safe cell."""


EXAMPLE, EXAMPLE_MINES = ("3?2?", "??4?", "????", "11??"), 5
EXAMPLE_STEPS = (
    ExampleStep(
        "The 3 touches only three empty cells, so all three are mines. Shade them.",
        ((0, 0),),
        ("3*2?", "**4?", "????", "11??"),
    ),
    ExampleStep(
        "The 2 now touches two mines, so its other cells are safe. Dot them.",
        ((0, 2),),
        ("3*2.", "**4.", "????", "11??"),
    ),
    ExampleStep(
        "When no number helps alone, compare neighbours. The 1 in the corner has its mine in one of two "
        "cells. Both touch the next 1 as well, so the other cells of that 1 are safe.",
        ((3, 0), (3, 1)),
        ("3*2.", "**4.", "??.?", "11.?"),
    ),
    ExampleStep(
        "The 4 needs two more mines, and has just two cells left. That makes all five mines, so the last "
        "two cells are safe.",
        ((1, 2),),
        ("3*2.", "**4.", ".*.*", "11.."),
    ),
)
_ADVICE = "A harder puzzle may take three or more numbers together, or the number of mines that are left."

# The room that the page takes at its natural size. It is scaled to the room that there is.
_WIDTH, _HEIGHT, _MOST_SCALE = 330, 545, 1.25


def rules_page(area: Area) -> list[Figure]:
    scale = min(area.width / _WIDTH, area.height / _HEIGHT, _MOST_SCALE)
    x, size, side, gap = area.x, 10 * scale, 20 * scale, 14 * scale
    figures: list[Figure] = [Words(x, area.y + 18 * scale, "How to solve", 18 * scale, BLACK, is_bold=True)]
    figures += (rules := paragraph(RULES, x, area.y + 30 * scale, area.width, size))
    y = rules[-1].y + 2 * gap
    figures.append(Words(x, y, f"An example, with {EXAMPLE_MINES} mines", 1.1 * size, BLACK, is_bold=True))
    y, indent = y + gap, len(EXAMPLE) * side + gap
    for number, (text, clues, marks) in enumerate(EXAMPLE_STEPS, 1):
        figures += grid_figures(EXAMPLE, x, y, side, marks, clues)
        figures += paragraph(f"{number}. {text}", x + indent, y, area.width - indent, size)
        y += indent
    return [*figures, *paragraph(_ADVICE, x, y, area.width, size)]
