"""A board in a part of the window: drawing it, scrolling and zooming, and the buttons of the mouse on it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from math import ceil

import pygame
from pygame import Rect

from mstool.core.position import CLUES, HIDDEN
from mstool.core.shape import Cell
from mstool.formats.mouse import Buttons
from mstool.view.drawing import CELL, Box
from mstool.view.marks import MarkedCell, Marks
from mstool.view.picture import Role, Tile, tile_of
from mstool.window.display import Button, Motion, Point, Wheel
from mstool.window.painter import Painter
from mstool.window.sprites import figure_sprite
from mstool.window.theme import mixed

# Widths of a cell, in units: the least and most when fitted to the window, and the least and most with zoom.
_LEAST_FITTED, _MOST_FITTED, _LEAST, _MOST = 15, 56, 10, 96
_WHEN_SCROLLING = 26
_LABELS, _BAR = 24, 12  # units beside the board
_ZOOM_STEP = 1.2
_CELLS_A_NOTCH = 3
_ZOOM_KEYS = {"+": 1, "=": 1, "-": -1, "c-=": 1, "c-+": 1, "c--": -1}


class BoardView:
    """Draws a board, and handles its scrolling, zoom and clicks.

    Pairs are (x, y), but a `Cell` is (row, col).
    """

    def __init__(self, on_click: Callable[[str, Cell], None]) -> None:
        """Set up a view whose zoom follows the window.

        `on_click` is told of each click on a cell, by the rules of `Buttons`.
        """
        self._on_click = on_click
        self._zoom: float | None = None  # None follows the window
        self._scroll = [0.0, 0.0]  # in cells
        self._size, self._side, self._scale = (0, 0), 1, 1.0
        self._view = Rect()
        self._bars: dict[int, Rect] = {}
        self._dragged: int | None = None
        self._followed: Cell | None = None
        self._pointer: Point = (-1, -1)
        self._buttons = Buttons(self._click)
        self._grid: Sequence[str] = ()  # as it was last drawn

    @property
    def gesture(self) -> str:
        """The click that releasing the mouse would make now: "left", "middle", or "" for none."""
        return self._buttons.pending

    @property
    def hovered(self) -> Cell | None:
        if not self._view.collidepoint(self._pointer) or self._dragged is not None:
            return None
        col, row = ((self._pointer[axis] - self._origin(axis)) // self._side for axis in (0, 1))
        return row, col

    @property
    def corner(self) -> Cell:
        """The top left cell in view."""
        return int(self._scroll[1]), int(self._scroll[0])

    def rect_of(self, cell: Cell) -> Rect:
        side = self._side
        return Rect(self._origin(0) + cell[1] * side, self._origin(1) + cell[0] * side, side, side)

    def press(self, key: str) -> bool:
        """Zoom if this is a zoom key, and return whether it was."""
        if key in _ZOOM_KEYS:
            self._zoom_by(_ZOOM_KEYS[key], self._view.center)
        elif key == "c-0":
            self._zoom = None
        return key in _ZOOM_KEYS or key == "c-0"

    def point(self, event: Button | Motion | Wheel) -> bool:
        """Handle an event of the mouse, and return whether the board must be drawn again."""
        if isinstance(event, Wheel):
            if event.with_ctrl:
                self._zoom_by(-event.down, self._pointer)
            else:
                self._scroll = [
                    at + _CELLS_A_NOTCH * turn for at, turn in zip(self._scroll, event[:2], strict=True)
                ]
                self._keep_within_board()
            return True
        before, self._pointer = self.hovered, event.at
        if isinstance(event, Button):
            self._press_button(event.name) if event.is_down else self._release_button(event.name)
        if (axis := self._dragged) is not None:
            bar = self._bars.get(axis, self._view)
            share = (event.at[axis] - bar.topleft[axis]) / bar.size[axis]
            self._scroll[axis] = share * self._size[axis] - self._view.size[axis] / self._side / 2
        return axis is not None or self.hovered != before

    def draw(
        self,
        painter: Painter,
        area: Rect,
        marks: Marks,
        cursor: Cell,
        *,
        follows_cursor: bool,
        shows_cursor: bool,
        is_live: bool = True,
        has_rulers: bool = True,
        cut: Collection[str] = (),
    ) -> None:
        """Draw the board in `area`. With `is_live`, cells light up and sink under the pointer."""
        self._grid = marks.grid
        self._lay_out(painter, area, (len(marks.grid[0]), len(marks.grid)))
        if follows_cursor and cursor != self._followed:
            self._follow(cursor)
        self._followed = cursor
        self._keep_within_board()
        rows, cols = self._in_view(1), self._in_view(0)
        surface, side, theme = painter.surface, self._side, painter.theme
        painter.box(self._view.inflate(painter.px(4) * 2, painter.px(4) * 2), theme.grid)
        surface.set_clip(self._view)

        @cache
        def sprite(cell: MarkedCell) -> pygame.Surface:
            return painter.tile(tile_of(cell), side)

        left, top = self._origin(0), self._origin(1)
        surface.fblits(
            [
                (sprite(marks.at(row, col)), (left + col * side, top + row * side))
                for row in rows
                for col in cols
            ]
        )
        if is_live and (hovered := self.hovered):
            self._draw_pressed(painter, marks, hovered)
        for ringed, colour in ((cursor if shows_cursor else None, theme.text), (marks.move, theme.accent)):
            if ringed:
                _draw_ring(painter, self.rect_of(ringed), colour)
        surface.set_clip(None)
        if has_rulers:
            self._draw_labels(painter, rows, cols, self.hovered or (cursor if shows_cursor else None))
        self._draw_cut_sides(painter, cut)
        self._draw_bars(painter)

    def _press_button(self, name: str) -> None:
        self._dragged = next(
            (axis for axis, bar in self._bars.items() if bar.collidepoint(self._pointer)), None
        )
        if cell := self.hovered:
            self._buttons.press(name, cell, can_flag=self._grid[cell[0]][cell[1]] not in CLUES)

    def _release_button(self, name: str) -> None:
        cell, self._dragged = self.hovered, None
        if self._buttons.is_down(name):  # it went down on the board
            self._buttons.release(name, cell)

    def _click(self, button: str, cell: Cell | None) -> None:
        if cell:
            self._on_click(button, cell)

    def let_go(self) -> None:
        """Forget the buttons that are down, since their release will go elsewhere."""
        self._buttons, self._dragged = Buttons(self._click), None

    def height_wanted(self, painter: Painter, width: int, size: tuple[int, int]) -> int:
        """The height in pixels that a board of `size` (rows, columns) can use at this `width`."""
        side = min((width - 2 * painter.px(_LABELS + 6)) // size[1], painter.px(_MOST_FITTED))
        return max(side, painter.px(_LEAST_FITTED)) * size[0] + painter.px(_LABELS + _BAR + 6)

    def _lay_out(self, painter: Painter, area: Rect, size: tuple[int, int]) -> None:
        if size != self._size:
            self._size, self._zoom, self._followed = size, None, None
        self._scale = painter.scale
        room = area.inflate(-2 * painter.px(_LABELS + 6), -painter.px(_LABELS + _BAR + 6))
        room.top = area.top + painter.px(_LABELS + 2)
        fitted = min(room.width // size[0], room.height // size[1], painter.px(_MOST_FITTED))
        fitted = fitted if fitted >= painter.px(_LEAST_FITTED) else painter.px(_WHEN_SCROLLING)
        self._side = painter.px(self._zoom) if self._zoom else fitted
        self._view = Rect(0, 0, *(max(min(size[axis] * self._side, room.size[axis]), 1) for axis in (0, 1)))
        self._view.center = room.center

    def _origin(self, axis: int) -> int:
        return self._view.topleft[axis] - round(self._scroll[axis] * self._side)

    def _in_view(self, axis: int) -> range:
        first = self._scroll[axis]
        return range(int(first), min(ceil(first + self._view.size[axis] / self._side), self._size[axis]))

    def _keep_within_board(self) -> None:
        for axis in (0, 1):
            most = self._size[axis] - self._view.size[axis] / self._side
            self._scroll[axis] = max(min(self._scroll[axis], most), 0)

    def _follow(self, cursor: Cell) -> None:
        """Scroll so that a few cells beyond the cursor are in view, or centre the cursor after
        a long jump.
        """
        for axis, at in enumerate(reversed(cursor)):
            first, length = self._scroll[axis], self._view.size[axis] / self._side
            ahead = min(2, (length - 1) / 2)
            is_near = self._followed and first - 1 <= at <= first + length
            nearest = max(min(first, at - ahead), at + 1 + ahead - length)
            self._scroll[axis] = nearest if is_near else at + 0.5 - length / 2

    def _zoom_by(self, steps: float, fixed: Point) -> None:
        """Zoom in by `steps`, or out if they are negative, keeping what is at the point `fixed` in place."""
        self._zoom = max(min((self._zoom or self._side / self._scale) * _ZOOM_STEP**steps, _MOST), _LEAST)
        side = round(self._zoom * self._scale)
        for axis in (0, 1):
            offset = fixed[axis] - self._view.topleft[axis]
            self._scroll[axis] += offset / self._side - offset / side
        self._side = side
        self._keep_within_board()

    def _draw_pressed(self, painter: Painter, marks: Marks, hovered: Cell) -> None:
        (row, col), grid = hovered, marks.grid
        if not self.gesture:
            if grid[row][col] not in CLUES:
                painter.surface.fill(
                    (16, 16, 16), self.rect_of(hovered).clip(self._view), pygame.BLEND_RGB_ADD
                )
            return
        reach = self.gesture == "middle" or (self.gesture == "left" and grid[row][col] in CLUES)
        theme = painter.theme
        sunk = painter.tile(Tile(mixed(theme.fills[Role.OPEN], theme.faint, 0.16)), self._side)
        for near_row in range(max(row - reach, 0), min(row + reach + 1, len(grid))):
            for near_col in range(max(col - reach, 0), min(col + reach + 1, len(grid[0]))):
                if grid[near_row][near_col] == HIDDEN:
                    painter.surface.blit(sunk, self.rect_of((near_row, near_col)))

    def _draw_labels(self, painter: Painter, rows: range, cols: range, picked: Cell | None) -> None:
        """Draw the row and column numbers, or only every fifth if they would run together."""
        theme, view, gap = painter.theme, self._view, painter.px(8)
        every = 1 if painter.width_of(f"{cols[-1]}-", 11) <= self._side else 5
        for axis, numbers in enumerate((rows, cols)):
            for number in numbers[-numbers[0] % every :: every]:
                x, y = self.rect_of((number, number)).center
                is_picked = picked is not None and picked[axis] == number
                label = partial(
                    painter.text,
                    str(number),
                    colour=theme.accent if is_picked else theme.faint,
                    size=11,
                    bold=is_picked,
                )
                if axis == 0 and view.top <= y <= view.bottom:
                    label(at=(view.left - gap, y), anchor="midright")
                elif axis == 1 and view.left <= x <= view.right:
                    label(at=(x, view.top - gap - painter.px(5)), anchor="center")

    def _draw_cut_sides(self, painter: Painter, cut: Collection[str]) -> None:
        """Draw a dashed line along each cut side of the board."""
        frame, pen = self._view.inflate(painter.px(4) * 2, painter.px(4) * 2), painter.px(3)
        for side in cut:
            if side in ("top", "bottom"):
                y = frame.top if side == "top" else frame.bottom - pen
                dashes = [Rect(x, y, 3 * pen, pen) for x in range(frame.left, frame.right, 5 * pen)]
            else:
                x = frame.left if side == "left" else frame.right - pen
                dashes = [Rect(x, y, pen, 3 * pen) for y in range(frame.top, frame.bottom, 5 * pen)]
            for dash in dashes:
                painter.surface.fill(painter.theme.tone("warning"), dash.clip(frame))

    def _draw_bars(self, painter: Painter) -> None:
        """Draw a scroll bar for each direction in which the board does not fit, and the zoom buttons."""
        view, theme, gap, thickness = self._view, painter.theme, painter.px(5), painter.px(_BAR)
        button = Rect(view.right + gap + 1, view.top, painter.px(22), painter.px(22))
        taken = 2 * (button.height + gap)
        bars = (
            Rect(view.left, view.bottom + gap, view.width, thickness),
            Rect(view.right + 2 * gap, view.top + taken, thickness, max(view.height - taken, 1)),
        )
        self._bars = {axis: bars[axis] for axis in (0, 1) if view.size[axis] < self._size[axis] * self._side}
        for axis, bar in self._bars.items():
            shown = view.size[axis] / self._side
            thumb = bar.inflate(-gap, -gap)
            length = max(round(thumb[2 + axis] * shown / self._size[axis]), painter.px(24))
            thumb[axis] += round((thumb[2 + axis] - length) * self._scroll[axis] / (self._size[axis] - shown))
            thumb[2 + axis] = length
            painter.box(
                thumb, theme.accent if axis == self._dragged else mixed(theme.faint, theme.ground, 0.3)
            )
        if self._bars or self._zoom:
            painter.icon_button("plus", button, "+", theme.panel, theme.edge)
            painter.icon_button("minus", button.move(0, taken // 2), "-", theme.panel, theme.edge)


def draw_sample(painter: Painter, tile: Tile | None, rect: Rect) -> None:
    """Draw a sample tile for a legend. If `tile` is None, draw the ring that marks the move."""
    if tile:
        painter.surface.blit(painter.tile(tile, rect.width, painter.theme.panel), rect)
    else:
        _draw_ring(painter, rect, painter.theme.accent)


def _draw_ring(painter: Painter, rect: Rect, colour: str) -> None:
    ring = Box(2.4, 2.4, CELL - 4.8, CELL - 4.8, outline=colour, thickness=2.6, radius=3)
    halo = ring._replace(outline=painter.theme.panel, thickness=4.4)  # so that it shows on any tile
    sprite = figure_sprite((halo, ring), round(rect.width * 1.16), painter.theme.panel)
    painter.surface.blit(sprite, sprite.get_rect(center=rect.center))
