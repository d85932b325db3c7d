"""What guesses are worth, measured by the compiled player in `playouts.cpp`. It needs a C++20 compiler."""

import ctypes
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from mstool.core.shape import CellIndex, indexes
from mstool.solver.knowledge import Knowledge


@cache
def _player() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        library, source = f"{folder}/playouts.so", Path(__file__).with_suffix(".cpp")
        flags = ["-std=c++20", "-O2", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["c++", *flags, "-o", library, source], check=True)
        return ctypes.CDLL(library)


def play_out(known: Knowledge, cells: Sequence[CellIndex], layouts: int, seed: int) -> list[float]:
    """For each cell, the chance of winning if it proves safe. The board may be no larger than expert."""
    shape = known.shape
    needs, marks = shape.digits(known.needs()), ["."] * shape.span
    for cell in indexes(known.opened):
        marks[cell] = needs[cell]
    for cell in indexes(known.unknown):
        marks[cell] = "?"
    count = len(cells)
    guesses, values = (ctypes.c_int * count)(*cells), (ctypes.c_double * count)()
    position = "".join(marks).encode()
    _player().play_out(position, shape.stride, known.mines_left, guesses, count, layouts, seed, values)
    return list(values)
