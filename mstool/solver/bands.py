"""Working on a large board a band of rows at a time, and only where it changed."""

from collections.abc import Iterator

from mstool.core.budget import check_clock
from mstool.core.shape import CellSet, Shape, shape_of
from mstool.solver.knowledge import Knowledge

_BAND_CELLS = 6000  # below this, an operation on a set costs little more than Python's own overhead
_LEAST_ROWS = 12  # so that the rows read twice are a small share of a band
_OVERLAP = 2  # rows of clues that a band shares with the next, so that every pair lies within one band


def is_large(shape: Shape) -> bool:
    """Whether the board is so large that the rules run faster on bands of rows than on the whole board."""
    return shape.span > 2 * _BAND_CELLS


class Bands:
    """Splits a large board into bands of rows, and tracks which bands have changed."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._height = max(_BAND_CELLS // known.shape.stride, _LEAST_ROWS)
        self._seen: tuple[CellSet, ...] = (0,) * 7

    def changed(self) -> Iterator[tuple[Knowledge, CellSet]]:
        """Yield each band that has changed since it was last yielded.

        A band comes as its own `Knowledge`, with the set of its cells whose clues the caller may use. What
        the caller proves or changes in a band is copied back to the board, and may cause neighbouring bands
        to be yielded again.
        """
        known, shape = self._known, self._known.shape
        changes = 0
        for before, now in zip(self._seen, self._snapshot(), strict=True):
            changes |= before ^ now
        waiting = self._bands_near(changes)
        while waiting:
            check_clock()
            band = min(waiting)
            first, end = band * self._height, min((band + 1) * self._height + _OVERLAP, shape.rows)
            # One more row on either side holds the clues' neighbours. The clues in those rows are not read.
            top, bottom = max(first - 1, 0), min(end + 1, shape.rows)
            shift = top * shape.stride
            local = _window(known, shape_of(bottom - top, shape.cols), shift)
            safe, mines, layout = local.safe, local.mines, local.layout
            yield local, shape_of(end - first, shape.cols).full << (first - top) * shape.stride
            if changes := local.safe ^ safe | local.mines ^ mines:
                known.prove(local.safe << shift, local.mines << shift)
            if local.layout != layout:
                known.toggle_mines((local.layout ^ layout) << shift)
                changes |= local.layout ^ layout
            waiting |= self._bands_near(changes, top)
            waiting.remove(band)
        self._seen = self._snapshot()

    def _snapshot(self) -> tuple[CellSet, ...]:
        known = self._known
        return known.opened, known.safe, known.mines, *(plane & known.opened for plane in known.numbers)

    def _bands_near(self, cells: CellSet, first_row: int = 0) -> set[int]:
        """Return the numbers of the bands that have a clue on or beside one of `cells`.

        Row 0 of the set `cells` is the board's row `first_row`.
        """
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


def _window(known: Knowledge, window: Shape, shift: int) -> Knowledge:
    """Return a copy of `known` for a band of rows, which has the shape `window` and begins at cell index
    `shift`.
    """
    mask = window.full << shift
    opened, safe, mines = ((cells & mask) >> shift for cells in (known.opened, known.safe, known.mines))
    if known.layout:
        layout = (known.layout & mask) >> shift
        return Knowledge(window, window.counts(layout), None, opened, safe, mines, True, layout)
    ones, twos, fours, eights = ((plane & mask) >> shift for plane in known.numbers)
    return Knowledge(window, (ones, twos, fours, eights), None, opened, safe, mines, known.opens)
