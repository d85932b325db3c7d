"""The method `repair`: solve a deal, and wherever the ladder is stuck, add or remove a mine and go on.

Changing cells that are still unknown spoils no proof by one clue or two, since such a proof depends only on
the cells that it proves. So a *pass* over the board seldom has to look back. What it cannot mend in that
way, a sealed pocket or a wrong total, is mended among the known cells, and the next pass starts afresh.
The pass that changes nothing is the check: a new ladder, from the start cell, on the finished layout.
"""

from mstool.core.options import Grade
from mstool.core.shape import CellSet, where_equal
from mstool.generator.mutable_layout import MutableLayout, tune_bbbv
from mstool.generator.spec import BoardSpec
from mstool.generator.work import CLIMB_COSTS, AttemptResult, Found, ProgressCallback
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

# The densities, in percent, to fall back on in turn. Past the first, evenly spread mines seal the solver in
# faster than repairs can free it.
_DENSITIES = (45, 38, 30, 15, 0)
_CLIMBS_PER_SIDE = 30  # before falling back; the frontier crosses the board once in each pass
_CLUES_PER_REPAIR = 60  # a long frontier is stuck in many places, and they are mended together
_WALL_MINES_PER_GAP = 12  # likewise, a long wall is opened in several places at once
# A board of this few cells may have only odd layouts that pass, which the usual short cuts would miss.
_TINY_CELLS = 25
_TINY_DENSITIES = (99, 0)


def try_repair(
    spec: BoardSpec, index: int, attempt: int, progress: ProgressCallback | None = None
) -> AttemptResult:
    repair = _Repair(spec, MutableLayout(spec.dealer, index, attempt), progress)
    return AttemptResult(repair.finish(), repair.work)


def _top_rung(spec: BoardSpec) -> Grade:
    """The highest rung that the repair climbs to. Pairs are by far the fastest."""
    if "pair" in spec.grades and spec.dealer.shape.size > _TINY_CELLS:
        return "pair"
    return spec.grades[-1]


class _Repair:
    """One attempt. `work` is the work units that it has spent."""

    def __init__(self, spec: BoardSpec, layout: MutableLayout, progress: ProgressCallback | None) -> None:
        self.work = 1  # for the deal
        self._spec = spec
        self._layout = layout
        self._progress = progress
        self._passes = 0
        self._climbs_left = 0

    def finish(self) -> Found | None:
        """The repaired layout, or None if it missed a filter or could not be mended."""
        layout, grades, shape = self._layout, self._spec.grades, self._layout.shape
        if not grades:
            return Found(layout.mines, None) if self._tune_bbbv() else None
        for density in _DENSITIES if shape.size > _TINY_CELLS else _TINY_DENSITIES:
            before = layout.mines
            layout.limit_density(density)
            if self._passes and layout.mines == before:
                continue
            self._climbs_left = _CLIMBS_PER_SIDE * (shape.rows + shape.cols)
            while self._climbs_left > 0:
                if not self._tune_bbbv():
                    return None
                if grade := self._pass():
                    return Found(layout.mines, grade) if grade in grades else None
        return None

    def _tune_bbbv(self) -> bool:
        """Bring the 3BV into its range, if there is one, and say whether it is there."""
        if self._spec.bbbv is None:
            return True
        reached, steps = tune_bbbv(self._layout, self._spec.bbbv)
        self.work += 2 * steps  # each step moves mines, then measures the 3BV
        return reached

    def _pass(self) -> Grade | None:
        """Solve from the start, mending on the way. The grade, if nothing needed mending."""
        layout, shape, top = self._layout, self._layout.shape, _top_rung(self._spec)
        known = Knowledge.of_layout(shape, layout.mines, 1 << shape.index(layout.dealer.start))
        ladder, untouched = Ladder(known), True
        self._passes += 1
        self.work += CLIMB_COSTS[top]
        while not self._climb(ladder, top):
            untouched = False
            clues = known.opened & shape.around(known.unknown)
            if not clues:
                self._open_wall(known)
            if not clues or self._climbs_left <= 0:
                break
            self._unblock_frontier(known, clues)
        if untouched:
            return ladder.grade
        layout.restore_total(shape.full)
        return None

    def _climb(self, ladder: Ladder, top: Grade) -> bool:
        if self._progress is not None:
            known = ladder.known
            share = (known.safe | known.mines).bit_count() / known.shape.size
            self._progress(f"repairing: pass {self._passes}, {share:.0%} solved")
        self._climbs_left -= 1
        self.work += CLIMB_COSTS[top] // 2  # it goes on from the last climb, so it has less to do
        return ladder.climb(top)

    def _unblock_frontier(self, known: Knowledge, clues: CellSet) -> None:
        """Change frontier cells so that a clue is satisfied, or is left with no safe neighbour.

        Removing and adding take turns, which keeps the density even. Always to move the mine out of the way
        would push them all into the last corner.
        """
        layout, shape, unknown = self._layout, self._layout.shape, known.unknown
        count = 1 + clues.bit_count() // _CLUES_PER_REPAIR
        if layout.missing > 0 and (fillable := shape.around(where_equal(known.slacks(), 1, clues)) & unknown):
            layout.add(fillable, count)
        else:
            layout.remove(shape.around(where_equal(known.needs(), 1, clues) or clues) & unknown, count)
        known.numbers, known.total = shape.counts(layout.mines), layout.mines.bit_count()

    def _open_wall(self, known: Knowledge) -> None:
        """Remove mines from the walls that hide the safe cells still unknown from every clue."""
        layout, shape = self._layout, self._layout.shape
        wall = shape.around(known.unknown) & known.mines
        thin = wall & shape.around(known.unknown & ~layout.mines)
        layout.remove(thin or wall, 1 + wall.bit_count() // _WALL_MINES_PER_GAP)
