"""A proof as it is drawn: letters on its clues and cells, and short lines that use those letters."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from mstool.core.english import capital, counted, joined
from mstool.core.results import Analysis, Deduction, Sketch, Step, sketch_of
from mstool.core.shape import BLOCK, Cell, label

# Letters are left out if they could be read as a word, a digit or one of a terminal's marks.
_CLUE_LETTERS = "ABCDEGHJKLMNPQRSTUVWYZ"
_CELL_LETTERS = "bcdeghjkmnpqrstuvwxyz"
ASKED_LETTER = "x"
"""The letter on the cell that the user asked about, when that cell has no proof."""
# Steps that are put into words before the last step; if there are more, their cells are only marked.
_MOST_TOLD = 4
_MOST_FULL = 8  # the most clues that one line names as touching nothing but mines


class Proof(NamedTuple):
    """A proof, ready to draw: pass it to `Marks`, and write its `lines` beside the board.

    `Proof()` shows nothing.
    """

    lines: Sequence[str] = ()
    """The proof in words, with a sentence or two in each line. An indented line belongs to one case."""
    letters: Mapping[Cell, str] = MappingProxyType({})
    """A capital for each clue, and a small letter for each hidden cell that the lines name."""
    lit: Collection[Cell] = ()
    """The cells to highlight: the clues, the cells that they share, and the mines that they prove."""
    safe: Collection[Cell] = ()
    mines: Collection[Cell] = ()
    """The mines that the proof finds or relies on. `safe` is the same for safe cells."""
    unknown: Collection[Cell] = ()
    """The cells that the proof's clues touch but do not decide.

    They are drawn as unproved, since anything else that is known of them would mislead the reader.
    """


def proof_of(steps: Sequence[Step]) -> Proof:
    """The steps as one proof, whose conclusion is the last step. All the steps share one set of letters."""
    if not steps:
        return Proof()
    full, told, untold = _parts(steps)
    sketches = [sketch_of(step) for step in told]
    clues = {cell for step in full for cell in step.clues} | {at for each in sketches for at in each.clues}
    cells = sorted({cell for sketch in sketches for cell in sketch.named} - clues)
    letters = dict(zip(sorted(clues), _CLUE_LETTERS, strict=False))
    letters |= zip(cells, _CELL_LETTERS[-len(cells) :], strict=False)
    lines = [*_untold_lines(untold), *_full_lines(full, letters)]
    lines += [line for sketch in sketches for line in _lettered(sketch, letters)]
    safe = {cell for step in steps for cell in step.safe_cells}
    mines = {cell for step in steps for cell in step.mine_cells}
    return Proof(
        lines,
        letters,
        clues.union(*[step.mine_cells for step in (*full, *told)], *[each.shared for each in sketches]),
        safe.union(*[sketch.safe for sketch in sketches]),
        mines.union(*[sketch.mines for sketch in sketches]),
        {cell for sketch in sketches for cell in sketch.unknown} - safe - mines,
    )


def clues_of(steps: Sequence[Step]) -> Proof:
    """The proof for a nudge: it lights the last step's clues and their shared cells, but gives no answer."""
    if not steps:
        return Proof()
    letters = proof_of(steps).letters
    clues = {cell: letters[cell] for cell in steps[-1].clues if cell in letters}
    return Proof(letters=clues, lit={*steps[-1].clues, *sketch_of(steps[-1]).shared})


def leading_to(cell: Cell, steps: Sequence[Step]) -> list[Step]:
    """The steps that are needed to prove `cell` safe: those that its step relies on, and then that step."""
    needed: list[Step] = []
    near: set[Cell] = set()
    counts = False  # a step that uses the mine total relies on every earlier step
    for step in reversed(steps):
        if counts or cell in step.safe_cells or near.intersection(step.safe_cells + step.mine_cells):
            needed.append(step)
            near.update((row + down, col + across) for row, col in step.clues for down, across in BLOCK)
            counts |= step.rule == "count"
    return needed[::-1]


def main_steps(result: Analysis | Deduction) -> Sequence[Step]:
    """The steps to draw on a result's board: those that prove the cell asked about, or else the move."""
    if isinstance(result, Deduction):
        safe = set(result.safe_cells)
        cell = next((cell for step in result.steps or () for cell in step.safe_cells if cell in safe), None)
    elif result.asked:
        return result.steps or ()
    else:
        cell = result.best.cell if result.best else None
    return leading_to(cell, result.steps or ()) if cell else ()


def told_steps(steps: Sequence[Step]) -> list[Step]:
    """The steps that `proof_of` puts into words. For the other steps, it only marks the proved cells."""
    if not steps:
        return []
    parts = _parts(steps)
    return [*parts.first_mines, *parts.told]


class _Parts(NamedTuple):
    first_mines: Sequence[Step]
    """The one-clue steps that prove the first mines, which share one line."""
    told: Sequence[Step]
    """The steps that are put into words in full."""
    untold: Sequence[Step]
    """The steps whose cells are only marked."""


def _parts(steps: Sequence[Step]) -> _Parts:
    """The steps of a proof, sorted by how fully they are put into words."""
    *earlier, last = steps
    first = 0
    while first < len(earlier) and earlier[first].rule == "single" and earlier[first].mine_cells:
        first += 1
    if last.rule == "count" or len(earlier) - first > _MOST_TOLD:
        return _Parts((), [last], earlier)
    if first > _MOST_FULL:
        return _Parts((), steps[first:], steps[:first])
    return _Parts(steps[:first], steps[first:], ()) if first > 1 else _Parts((), steps, ())


def _untold_lines(steps: Sequence[Step]) -> list[str]:
    safe, mines = sum(len(step.safe_cells) for step in steps), sum(len(step.mine_cells) for step in steps)
    found = [counted(number, noun) for number, noun in ((mines, "mine"), (safe, "safe cell")) if number]
    return [f"Earlier steps prove {' and '.join(found)}, as marked."] if found else []


def _full_lines(steps: Sequence[Step], letters: Mapping[Cell, str]) -> list[str]:
    if not steps:
        return []
    clues = joined([letters.get(at) or label(at) for at in sorted(step.clues[0] for step in steps)])
    return [f"{clues} each touch only as many hidden cells as their number: all mines."]


def _lettered(sketch: Sketch, letters: Mapping[Cell, str]) -> list[str]:
    """The lines of a sketch, with letters in its gaps. A cell with no letter is named by row and column."""
    names = [
        letters.get(cell) or (f"the clue at {label(cell)}" if cell in sketch.clues else label(cell))
        for cell in sketch.named
    ]
    return [capital(line.format(*names)) for line in sketch.lines]
