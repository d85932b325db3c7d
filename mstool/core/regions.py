"""Connected regions of cells, found a run of a row at a time, so in time linear in their size."""

from collections.abc import Iterator

from mstool.core.budget import check_clock
from mstool.core.shape import Shape, indexes

Run = tuple[int, int]
"""The first index of a stretch of one row, and the index after its last."""

_IN, _OUT = b"1", b"0"


def regions(shape: Shape, cells: int) -> Iterator[list[Run]]:
    """The 8-connected groups of a set, in row order. A group's first run holds its first cell."""
    marks = _marks(shape, cells)
    first = marks.find(_IN)
    while first >= 0:
        yield _take_region(marks, first, shape.stride)
        first = marks.find(_IN, first)


def flood(shape: Shape, zeros: int, opened: int) -> int:
    """All that is revealed by opening some safe cells, given the cells whose number is 0."""
    if not opened & zeros:
        return opened
    marks = _marks(shape, zeros)
    for index in indexes(opened & zeros):
        if marks.startswith(_IN, index):
            _take_region(marks, index, shape.stride)
    return opened | shape.around(zeros ^ int(marks[::-1], 2))


def _marks(shape: Shape, cells: int) -> bytearray:
    return bytearray(f"{cells:0{shape.span}b}"[::-1], "ascii")


def _take_region(marks: bytearray, seed: int, stride: int) -> list[Run]:
    """Erase the region that holds `seed` from `marks` (a scanline fill), and return its runs."""
    runs: list[Run] = []

    def take_run(index: int) -> int:
        first, end = marks.rfind(_OUT, 0, index) + 1, marks.find(_OUT, index)
        marks[first:end] = _OUT * (end - first)
        runs.append((first, end))
        return end

    take_run(seed)
    for done, (first, end) in enumerate(runs):  # grows as runs are found
        if not done % 1024:
            check_clock()
        for step in (-stride, stride):
            low, high = max(first + step - 1, 0), max(end + step + 1, 0)
            while (index := marks.find(_IN, low, high)) >= 0:
                low = take_run(index)
    return runs
