"""A position under repair, and each change that can be made to it. Its clues need not fit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mstool.core.checks import MAX_SIDE, quoted, whole_number
from mstool.core.cut import SIDES, checked_cut
from mstool.core.deal import PRESETS
from mstool.core.doubtful import with_doubtful
from mstool.core.errors import InputError
from mstool.core.position import FLAG, HIDDEN, Position
from mstool.core.puzzle_keys import claims, is_puzzle
from mstool.core.shape import Cell
from mstool.vision.reading import PixelBox


class Draft(NamedTuple):
    """A position in the editor. Each method that changes it returns a new draft, or raises `InputError`.

    An argument called `answer` is the text that the player typed at a prompt.
    """

    position: Position
    doubts: frozenset[Cell] = frozenset()
    """The cells of a screenshot that may have been misread, and that nobody has checked since."""
    unclear: Sequence[str] = ()
    """The sides on which the screenshot's board may have one row or column more or fewer than was read."""
    is_counted: bool = False
    """Whether the total came from the game's counter plus the flags, so that correcting a flag changes it."""
    rest_is_sure: bool = False
    """Whether every cell that may be misread is in `doubts`, so that the rest of the position can be
    answered.
    """
    picture: bytes = b""
    """The bytes of the picture that the draft was read from, or empty if it came from no picture."""
    box: PixelBox | None = None
    """Where the board's cells are in the `picture`, or None if no board was found there."""

    @classmethod
    def blank(cls, rows: int, cols: int, mines: int | None) -> "Draft":
        return cls(Position([HIDDEN * cols] * rows, mines))

    @property
    def flags(self) -> int:
        return "".join(self.position.grid).count(FLAG)

    @property
    def document(self) -> Position:
        """The position to answer and to save. If `rest_is_sure`, its doubtful cells are made unknown."""
        if not (self.doubts and self.rest_is_sure):
            return self.position
        position = with_doubtful(self.position, self.doubts)
        return replace(position, mines=None) if self.is_counted else position

    @property
    def awaits_box(self) -> bool:
        """Whether the draft only holds a picture in which no board was found, for the player to drag a box
        on.
        """
        return bool(self.picture) and self.box is None

    def accepted(self) -> "Draft":
        return self._replace(doubts=frozenset(), unclear=(), is_counted=False)

    def awaiting_box(self, picture: bytes) -> "Draft":
        """A blank draft that holds a picture with no board found.

        It keeps this draft's size, total and cut.
        """
        hidden = [HIDDEN * self.position.cols] * self.position.rows
        return Draft(_changed(self.position, grid=hidden, mines=self.document.mines), picture=picture)

    def with_symbol(self, cell: Cell, symbol: str) -> "Draft":
        (row, col), grid = cell, list(self.position.grid)
        grid[row] = grid[row][:col] + symbol + grid[row][col + 1 :]
        mines = self.position.mines
        if mines is not None and self.is_counted and self.doubts:
            mines += "".join(grid).count(FLAG) - self.flags
            mines = mines if 0 <= mines <= self.position.rows * self.position.cols else None
        return self._replace(
            position=_changed(self.position, grid=grid, mines=mines),
            doubts=self.doubts - {cell},
            picture=b"" if self.awaits_box else self.picture,
        )

    def with_total(self, answer: str) -> "Draft":
        """The draft with the total in `answer`: "99", "12 left" or "none". Giving a total removes any cut."""
        if answer.lower() == "none":
            return self._with(mines=None)
        found = re.fullmatch(r"(-?[0-9]{1,9})\s*(l|left)?", answer.lower())
        if not found:
            raise InputError(f"the total must be such as 99, 12 left or none, not {quoted(answer)}")
        total, size = int(found[1]) + self.flags * bool(found[2]), self.position.rows * self.position.cols
        draft = self._with(mines=whole_number(total, "the total", 0, size), cut=())
        return draft._replace(is_counted=bool(found[2] and self.doubts))

    def with_cut(self, answer: str) -> "Draft":
        """The draft with the cut sides in `answer`: "top left", "tl" or "none". A cut removes the total."""
        sides: Sequence[str] | str = () if answer.lower() == "none" else answer
        if re.fullmatch("[tblr, ]+", answer.lower()):
            sides = [side for side in SIDES if side[0] in answer.lower()]
        cut = checked_cut(sides, "the answer")
        return self._with(cut=cut, mines=None if cut else self.position.mines)

    def with_size(self, answer: str) -> "Draft":
        """The draft resized by `answer`: "16 x 30", a preset (which also sets the total), "+top" or "-left".

        A new size keeps the top left corner. "+top" adds one line on that side, and "-left" takes one away.
        """
        mines, cut, down, across = self.position.mines, self.position.cut, 0, 0
        if answer.lower() in PRESETS:
            (rows, cols, mines), cut = PRESETS[answer.lower()], ()
        elif found := re.fullmatch(r"([0-9]{1,9})[\sx,]+([0-9]{1,9})", answer.lower()):
            rows, cols = map(int, found.groups())
        elif found := re.fullmatch(rf"([+-]) *({'|'.join(SIDES)})", answer.lower()):
            more, side = int(f"{found[1]}1"), found[2]
            rows = self.position.rows + more * (side in ("top", "bottom"))
            cols = self.position.cols + more * (side in ("left", "right"))
            down, across = more * (side == "top"), more * (side == "left")
        else:
            raise InputError(f"the size must be such as 16 x 30, expert, +top or -left, not {quoted(answer)}")
        whole_number(rows, "rows", 1, MAX_SIDE)
        whole_number(cols, "columns", 1, MAX_SIDE)
        lines = ["", *self.position.grid, *[""] * rows][1 - down :][:rows]
        grid = [(HIDDEN + line)[1 - across :][:cols].ljust(cols, HIDDEN) for line in lines]
        if mines is not None and self.is_counted and answer.lower() not in PRESETS:
            mines += "".join(grid).count(FLAG) - self.flags
        mines = None if mines is None or not 0 <= mines <= rows * cols else mines
        moved = [(row + down, col + across) for row, col in self.doubts]
        doubts = frozenset((row, col) for row, col in moved if 0 <= row < rows and 0 <= col < cols)
        return self._replace(
            position=_changed(self.position, grid=grid, mines=mines, cut=cut),
            doubts=doubts,
            unclear=(),
            is_counted=self.is_counted and answer.lower() not in PRESETS,
            picture=b"" if self.awaits_box else self.picture,
            box=self._box_of(rows, cols, down, across),
        )

    def _box_of(self, rows: int, cols: int, down: int, across: int) -> PixelBox | None:
        """Where a grid of another size lies in the picture, if the old cells move `down` and `across`."""
        if self.box is None:
            return None
        left, top, right, bottom = self.box
        width, height = (right - left) / self.position.cols, (bottom - top) / self.position.rows
        left, top = left - across * width, top - down * height
        return left, top, left + cols * width, top + rows * height

    def cleared(self) -> "Draft":
        return Draft(_changed(self.position, grid=[HIDDEN * self.position.cols] * self.position.rows))

    def followed_by(self, later: "Draft") -> "Draft":
        """The `later` draft, which was newly read.

        If it has this size and no total, it takes this total or cut.
        """
        old, new = replace(self.position, mines=self.document.mines), later.position
        if (old.rows, old.cols) != (new.rows, new.cols) or new.mines is not None:
            return later
        cut = () if old.mines is not None else new.cut or old.cut
        kept = _changed(old, grid=new.grid, cut=cut).extra
        return later._replace(
            position=replace(new, mines=old.mines, cut=cut, extra={**kept, **new.extra}),
            is_counted=False,
        )

    def _with(self, *, mines: int | None, cut: Sequence[str] | None = None) -> "Draft":
        cut = self.position.cut if cut is None else cut
        return self._replace(position=_changed(self.position, mines=mines, cut=cut), is_counted=False)


def _changed(position: Position, **changes: Any) -> Position:
    changed = replace(position, **changes)
    return position if changed == position else replace(changed, extra=_lasting_keys(position))


def _lasting_keys(position: Position) -> dict[str, Any]:
    """The extra keys that still hold once the position is changed: not a puzzle's solution,
    rating or seed.
    """
    stale = claims(position.extra)
    stale += ["seed", "index"] if "solution" in stale else []
    kept = {key: value for key, value in position.extra.items() if key not in stale}
    return kept | {"puzzle": True} if is_puzzle(position) else kept
