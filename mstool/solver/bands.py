"""The one- and two-clue rules on a large board: a band of rows at a time, and only where it changed."""

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet, shape_of
from mstool.solver import rules
from mstool.solver.knowledge import Knowledge

BAND_CELLS = 6000
"""Below this, an operation on a set costs little more than the interpreter's own overhead."""

_LEAST_ROWS = 12  # so that the rows read twice are a small share of a band
_OVERLAP = 2  # rows of clues that a band shares with the next, so that every pair lies within one band


class Bands:
    """Runs the rules until they are stuck, and remembers where they were when it last did."""

    def __init__(self, known: Knowledge, with_pairs: bool) -> None:
        self._known = known
        self._with_pairs = with_pairs
        self._height = max(BAND_CELLS // known.shape.stride, _LEAST_ROWS)
        self._seen: tuple[int, ...] = (0,) * 7

    def run(self) -> None:
        waiting = self._bands_near(self._changes())
        while waiting:
            check_clock()
            band = min(waiting)
            waiting |= self._run_band(band)
            waiting.remove(band)
        self._seen = self._snapshot()

    def _snapshot(self) -> tuple[CellSet, ...]:
        known = self._known
        return known.opened, known.safe, known.mines, *(plane & known.opened for plane in known.numbers)

    def _changes(self) -> CellSet:
        changed = 0
        for before, now in zip(self._seen, self._snapshot(), strict=True):
            changed |= before ^ now
        return changed

    def _bands_near(self, cells: CellSet, first_row: int = 0) -> set[int]:
        """The bands with a clue on or beside one of `cells`, a set that starts at `first_row`."""
        shape, height = self._known.shape, self._height
        marks = f"{cells:b}"[::-1]
        bands: set[int] = set()
        index = marks.find("1")
        while index >= 0:
            row = index // shape.stride
            top, bottom = max(first_row + row - 1 - _OVERLAP, 0), min(first_row + row + 1, shape.rows - 1)
            bands.update(range(top // height, bottom // height + 1))
            index = marks.find("1", (row + 1) * shape.stride)
        return bands

    def _run_band(self, band: int) -> set[int]:
        """Run the rules on one band, and return the bands in which they may now prove more."""
        known, shape = self._known, self._known.shape
        first, end = band * self._height, min((band + 1) * self._height + _OVERLAP, shape.rows)
        # One more row on either side holds the clues' neighbours. Its own clues are not read.
        top, bottom = max(first - 1, 0), min(end + 1, shape.rows)
        window, shift = shape_of(bottom - top, shape.cols), top * shape.stride
        mask = window.full << shift
        opened, safe, mines, ones, twos, fours, eights = (
            (cells & mask) >> shift for cells in (known.opened, known.safe, known.mines, *known.numbers)
        )
        local = Knowledge(window, (ones, twos, fours, eights), None, opened, safe, mines, known.opens)
        within = shape_of(end - first, shape.cols).full << (first - top) * shape.stride
        rules.single(local, within)
        while self._with_pairs and rules.pair(local, within):
            rules.single(local, within)
        changed = local.safe ^ safe | local.mines ^ mines
        if changed:
            known.prove(local.safe << shift, local.mines << shift)
        return self._bands_near(changed, top)
