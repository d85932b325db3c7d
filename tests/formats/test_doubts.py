"""A typed grid whose clues clash comes back with its fault, so that the editor can open it."""

import io

import pytest

import mstool
from mstool.formats.reading import ReadOptions
from mstool.formats.registry import read_with_doubts

CLASHING = ["4??", "???", "??1"]


@pytest.mark.parametrize(
    "text", ["\n".join(CLASHING), str([*map(list, CLASHING)]), '{"board": ["4??", "???", "??1"]}']
)
def test_a_clashing_grid_is_handed_over_beside_its_fault(text):
    [(_, reading)] = read_with_doubts(io.BytesIO(text.encode()), ReadOptions(), [].append)
    assert reading.position == mstool.Position(CLASHING)
    assert reading.fault.cells == ((0, 0),)


def test_a_fault_that_names_its_line_keeps_its_type_and_cells():
    with pytest.raises(mstool.ContradictionError, match=r"^line 3: the 4 at \[0, 0\]") as refusal:
        mstool.loads("\n".join(["", "", *CLASHING]))
    assert refusal.value.cells == ((0, 0),)
