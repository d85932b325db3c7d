"""A layout as one bit a cell, row by row, as game IDs and URLs carry it."""

from mstool.core.board import MINE, SAFE, Board


def layout_bits(board: Board) -> str:
    return "".join(board.layout).replace(SAFE, "0").replace(MINE, "1")


def layout_of(bits: str, rows: int, cols: int) -> list[str]:
    cells = bits.replace("0", SAFE).replace("1", MINE)
    return [cells[first : first + cols] for first in range(0, rows * cols, cols)]
