"""The mine totals that boards of well-known sizes usually have."""

from typing import NamedTuple

from mstool.core.deal import PRESETS
from mstool.core.position import FLAG, Position


class UsualTotal(NamedTuple):
    name: str
    mines: int

    @property
    def supposition(self) -> str:
        return f"if this is {self.name}, with {self.mines} mines"


_BOARDS = {name: PRESETS[name] for name in ("beginner", "easy", "intermediate", "expert", "evil")} | {
    "the old beginner": (8, 8, 10),
    "Google's easy": (8, 10, 10),
    "Google's medium": (14, 18, 40),
    "Google's hard": (20, 24, 99),
}
_BY_SIDES = {(rows, cols): UsualTotal(name, mines) for name, (rows, cols, mines) in _BOARDS.items()}


def usual_total(position: Position) -> UsualTotal | None:
    """Return the usual mine total for the position's size, such as 10 for 9 x 9.

    Rows and columns may be swapped, since phones turn a board on its side. Returns None if the size is not
    well known, or if the position has a total, is cut, or has more flags than the usual total.
    """
    usual = _BY_SIDES.get((position.rows, position.cols)) or _BY_SIDES.get((position.cols, position.rows))
    if usual is None or position.mines is not None or position.cut:
        return None
    return usual if "".join(position.grid).count(FLAG) <= usual.mines else None
