"""ZiNi is the figure that players know from other programs."""

import random

import pytest

import mstool
from mstool.core.board import number_rows


def test_zini_is_ms_toollibs():
    peer, rng = pytest.importorskip("ms_toollib"), random.Random(3)
    for seed in range(150):
        rows, cols = rng.randint(2, 14), rng.randint(2, 14)
        mines = rng.randint(1, rows * cols // 2)
        board = mstool.generate(rows=rows, cols=cols, mines=mines, seed=str(seed), first_click="safe")
        numbers = [[-1 if cell == "*" else int(cell) for cell in row] for row in number_rows(board)]
        assert mstool.review(board).zini == peer.cal_zini(numbers)
