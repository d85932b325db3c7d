"""The method `repair`: solve a deal, and wherever the ladder is stuck, add or lift a mine and go on.

Changing cells that are still unknown spoils no proof by one clue or two, since such a proof depends only on
the cells that it proves. So a *pass* over the board seldom has to look back. What it cannot mend in that
way, a sealed pocket or a wrong total, is mended among the known cells, and the next pass starts afresh.
The pass that changes nothing is the check: a new ladder, from the start cell, on the finished layout.
"""

from mstool.core.choices import Grade
from mstool.core.shape import Planes
from mstool.generator.mutable_layout import MutableLayout
from mstool.generator.spec import BoardSpec
from mstool.generator.tune_bbbv import tune_bbbv
from mstool.generator.work import WORK_UNIT, Found, Outcome, ProgressCallback, climb_cost
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

# The densities, in percent, to fall back on in turn. Past the first, evenly spread mines seal the solver in
# faster than repairs can free it.
_DENSITIES = (45, 38, 30, 15, 0)
_CLIMBS_A_SIDE = 30  # before falling back; the frontier crosses the board once in each pass
_CLUES_A_REPAIR = 60  # a long frontier is stuck in many places, and they are mended together
_WALL_A_BREACH = 12
# A board of this few cells may have only odd layouts that pass, which the usual short cuts would miss.
_TINY = 25
_TINY_DENSITIES = (99, 0)


def try_repair(
    spec: BoardSpec, index: int, attempt: int, progress: ProgressCallback | None = None
) -> Outcome:
    repair = _Repair(spec, MutableLayout(spec.dealer, index, attempt), progress)
    return Outcome(repair.finish(), repair.work)


def _aim(spec: BoardSpec) -> Grade:
    """The reasoning to repair for. Pairs are by far the fastest."""
    if "pair" in spec.grades and spec.dealer.shape.size > _TINY:
        return "pair"
    return spec.grades[-1]


class _Repair:
    def __init__(self, spec: BoardSpec, draft: MutableLayout, progress: ProgressCallback | None) -> None:
        self.work = WORK_UNIT
        self._recipe = spec
        self._draft = draft
        self._progress = progress
        self._passes = 0
        self._climbs_left = 0

    def finish(self) -> Found | None:
        """The repaired layout, or None if it missed a filter or could not be mended."""
        draft, grades, shape = self._draft, self._recipe.grades, self._draft.shape
        if not grades:
            return Found(draft.mines, None) if self._steer() else None
        for density in _DENSITIES if shape.size > _TINY else _TINY_DENSITIES:
            before = draft.mines
            draft.thin_out(density)
            if self._passes and draft.mines == before:
                continue
            self._climbs_left = _CLIMBS_A_SIDE * (shape.rows + shape.cols)
            while self._climbs_left > 0:
                if not self._steer():
                    return None
                if grade := self._pass():
                    return Found(draft.mines, grade) if grade in grades else None
        return None

    def _steer(self) -> bool:
        if self._recipe.bbbv is None:
            return True
        reached, steps = tune_bbbv(self._draft, self._recipe.bbbv)
        self.work += 2 * WORK_UNIT * steps
        return reached

    def _pass(self) -> Grade | None:
        """Solve from the start, mending on the way. The grade, if nothing needed mending."""
        draft, shape, aim = self._draft, self._draft.shape, _aim(self._recipe)
        known = Knowledge.of_layout(shape, draft.mines, 1 << shape.index(draft.dealer.start))
        ladder, untouched = Ladder(known), True
        self._passes += 1
        self.work += climb_cost(aim)
        while not self._climb(ladder, aim):
            untouched = False
            clues = known.opened & shape.around(known.unknown)
            if not clues:
                self._breach(known)
            if not clues or self._climbs_left <= 0:
                break
            self._loosen(known, clues)
        if untouched:
            return ladder.grade
        draft.settle_up(shape.full)
        return None

    def _climb(self, ladder: Ladder, aim: Grade) -> bool:
        if self._progress is not None:
            known = ladder.known
            share = (known.safe | known.mines).bit_count() / known.shape.size
            self._progress(f"repairing: pass {self._passes}, {share:.0%} solved")
        self._climbs_left -= 1
        self.work += climb_cost(aim) // 2
        return ladder.climb(aim)

    def _loosen(self, known: Knowledge, clues: int) -> None:
        """Change frontier cells so that a clue is satisfied, or is left with no safe neighbour.

        Lifting and adding take turns, which keeps the density even. Always to move the mine out of the way
        would plough them all into the last corner.
        """
        draft, shape, unknown = self._draft, self._draft.shape, known.unknown
        count = 1 + clues.bit_count() // _CLUES_A_REPAIR
        if draft.owed > 0 and (fillable := shape.around(_just_one(known.slacks(), clues)) & unknown):
            draft.add(fillable, count)
        else:
            draft.remove(shape.around(_just_one(known.needs(), clues) or clues) & unknown, count)
        known.numbers, known.total = shape.counts(draft.mines), draft.mines.bit_count()

    def _breach(self, known: Knowledge) -> None:
        """Lift mines from the walls that hide the safe cells still unknown from every clue."""
        draft, shape = self._draft, self._draft.shape
        wall = shape.around(known.unknown) & known.mines
        thin = wall & shape.around(known.unknown & ~draft.mines)
        draft.remove(thin or wall, 1 + wall.bit_count() // _WALL_A_BREACH)


def _just_one(planes: Planes, clues: int) -> int:
    ones, twos, fours, eights = planes
    return clues & ones & ~(twos | fours | eights)
