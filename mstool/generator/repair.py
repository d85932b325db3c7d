"""The method `repair`: solve a deal, and wherever the ladder is stuck, add or remove a mine and go on.

Changing cells that are still unknown spoils no proof by one clue or two, since such a proof depends only on
the cells that it proves. So a *pass* over the board seldom has to look back. A walled-in pocket, or a total
that is far off, cannot be mended in that way. Then mines are changed anywhere, and the solving starts again.

The last pass changes nothing, and so checks the result: a new ladder clears the finished layout from the
start cell.
"""

from functools import partial

from mstool.core.options import Grade
from mstool.generator.mending import Mender
from mstool.generator.mutable_layout import MutableLayout, tune_bbbv
from mstool.generator.spec import BoardSpec
from mstool.generator.work import CLIMB_COSTS, AttemptResult, FoundLayout, ProgressCallback
from mstool.solver import rules
from mstool.solver.bands import Bands, is_large
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

# The limits on the density of mines around the start, in percent, which are tried in turn. Above the first
# limit, evenly spread mines seal the solver in faster than repairs can free it.
_DENSITIES = (45, 38, 30, 15, 0)
_CLIMBS_PER_SIDE = 30  # climbs allowed for each row and column, before the next density is tried
# On a board with this few cells, the only layouts that pass may be unusual, and the usual shortcuts would
# miss them.
_TINY_CELLS = 25
_TINY_DENSITIES = (99, 0)


def try_repair(
    spec: BoardSpec, index: int, attempt: int, progress: ProgressCallback | None = None
) -> AttemptResult:
    repair = _Repair(spec, MutableLayout(spec.dealer, index, attempt), progress)
    return AttemptResult(repair.finish(), repair.work)


def _top_rung(spec: BoardSpec) -> Grade:
    """Return the highest rung that the repair may use: `pair` where the grades allow, since it is by far the
    fastest.
    """
    if not spec.grades or ("pair" in spec.grades and spec.dealer.shape.size > _TINY_CELLS):
        return "pair"
    return spec.grades[-1]


class _Repair:
    """One attempt to repair a deal until it passes the filters. `work` counts the work units spent so far."""

    def __init__(self, spec: BoardSpec, layout: MutableLayout, progress: ProgressCallback | None) -> None:
        self.work = 1  # for the deal
        self._spec = spec
        self._layout = layout
        self._progress = progress
        self._top = _top_rung(spec)
        self._start = layout.shape.index(spec.dealer.start)
        self._passes = 0
        self._climbs_left = 0

    def finish(self) -> FoundLayout | None:
        """The repaired layout, or None if it missed a filter or could not be mended."""
        layout, grades, shape = self._layout, self._spec.grades, self._layout.shape
        if not grades:
            return FoundLayout(layout.mines, None) if self._tune_bbbv() else None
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
                    return FoundLayout(layout.mines, grade) if grade in grades else None
        return None

    def _tune_bbbv(self) -> bool:
        """Bring the 3BV into its range, if there is one, and say whether it is there."""
        if self._spec.bbbv is None:
            return True
        reached, steps = tune_bbbv(self._layout, self._spec.bbbv)
        self.work += 2 * steps  # each step moves mines, then measures the 3BV
        return reached

    def _pass(self) -> Grade | None:
        """Solve the board from its start.

        Return its grade if that clears it, and otherwise mend it and return None.
        """
        layout = self._layout
        self._passes += 1
        ladder = self._climb_from_start()
        if ladder.known.cleared:
            return ladder.grade
        if layout.open_pockets(ladder.known.opened):
            # Mines that are put back now are mended in this pass. Few of them make a pocket of their own.
            layout.restore_total()
            layout.open_pockets(1 << self._start)
            ladder = self._climb_from_start()
        self._mend(ladder)
        layout.mines = ladder.known.layout
        layout.restore_total()
        return None

    def _climb_from_start(self) -> Ladder:
        layout, shape = self._layout, self._layout.shape
        ladder = Ladder(Knowledge.of_layout(shape, layout.mines, 1 << self._start))
        self._climbs_left -= 1
        self.work += CLIMB_COSTS[self._top]
        self._climb(ladder)
        return ladder

    def _mend(self, ladder: Ladder) -> None:
        known, shape, top = ladder.known, ladder.known.shape, self._top
        mender = Mender(self._layout, self._climbs_left)
        cost = CLIMB_COSTS[top] // 2  # each climb goes on from the last, so it has less to do
        if is_large(shape) and top in ("single", "pair"):
            # Each band is mended to its end, so that no change costs an operation on the whole board.
            for band, within in Bands(known).changed():
                self._report(known)
                before = mender.climbs_left
                mender.mend(band, within, partial(rules.apply, band, within, top == "pair"))
                self.work += (before - mender.climbs_left) * cost * band.shape.size // shape.size
        else:
            mender.mend(known, shape.full, partial(self._climb, ladder))
            self.work += (self._climbs_left - mender.climbs_left) * cost
        self._climbs_left = mender.climbs_left

    def _climb(self, ladder: Ladder) -> None:
        self._report(ladder.known)
        ladder.climb(self._top)

    def _report(self, known: Knowledge) -> None:
        if self._progress is not None:
            share = (known.safe | known.mines).bit_count() / known.shape.size
            self._progress(f"repairing: pass {self._passes}, {share:.0%} solved")
