"""A position as SMT-LIB 2, with a Boolean for each unopened cell and no other variable."""

from collections.abc import Sequence

from mstool.core.results import Document
from mstool.core.shape import Cell, label
from mstool.formats.equations import PREFACE, equations, unknowns
from mstool.formats.reading import Note
from mstool.formats.writing import note_losses, position_in


def write(document: Document, note: Note) -> bytes:
    position = position_in(document, "smt2")
    note_losses(document, "smt2", ("grid",), note)
    cells = unknowns(position)
    lines = [f"; {PREFACE}", "(set-logic QF_LIA)"]
    lines += [f"(declare-const {_name(cell)} Bool) ; {label(cell)}" for cell in cells]
    lines += [_exactly(around, mines) for around, mines in equations(position)]
    if position.mines is not None:
        lines += ["; the mine total", _exactly(cells, position.mines)]
    return "\n".join([*lines, "(check-sat)", ""]).encode()


def _name(cell: Cell) -> str:
    return f"m_{cell[0]}_{cell[1]}"


def _exactly(cells: Sequence[Cell], mines: int) -> str:
    terms = " ".join(f"(ite {_name(cell)} 1 0)" for cell in cells) or "0"
    return f"(assert (= {f'(+ {terms})' if len(cells) > 1 else terms} {mines}))"
