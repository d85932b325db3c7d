"""The picture that a position was read from, beside the board. A box can be dragged on it."""

from pygame import Rect, Surface, draw
from pygame.image import frombytes
from pygame.transform import smoothscale

from mstool.core.shape import Cell
from mstool.play.screen import Screen, SourcePicture
from mstool.window.display import Button, Motion, Point, Wheel
from mstool.window.painter import Painter

_GAP, _CAPTION, _LEAST_DRAG = 10, 24, 12  # units
_MARGIN = 4  # cells round a board that was found, which keep the game's counter in view
_LONGEST_SIDE = 2400  # pixels that are kept of a picture
_FRAME = "#ff00c8"  # a colour that no game uses
_WORDS = "Drag a box to read just that part"


class PictureView:
    def __init__(self) -> None:
        self._picture: SourcePicture | None = None
        self._data, self._whole, self._reduction = b"", Surface((1, 1)), 1.0
        self._part = Rect(0, 0, 1, 1)  # what is in view of `_whole`
        self._rect = Rect(0, 0, 0, 0)  # where that is in the window
        self._scaled: tuple[object, Surface] = None, self._whole
        self._drag: list[Point] = []
        self._least_drag = _LEAST_DRAG
        self._shows_whole = False

    def draw(self, painter: Painter, area: Rect, screen: Screen, cell: Cell) -> Rect:
        """Draw the screen's source picture, if any, with a frame on `cell`.

        Return the area left for the board.
        """
        picture, size = screen.picture, screen.size
        self._picture, self._rect = picture, Rect(0, 0, 0, 0)
        if picture is None:
            return area
        self._load(picture.data)
        own, rest = (area, Rect(area.bottomleft, (area.width, 0))) if not picture.box else _halves(area, size)
        gap, strip = painter.px(_GAP), painter.px(_CAPTION)
        room = Rect(own.left + gap, own.top + gap, own.width - 2 * gap, own.height - 2 * gap - strip)
        if min(room.size) < gap:
            return rest
        board = self._board(picture)
        self._part = self._whole.get_rect()
        if board and not self._shows_whole:
            margin = 2 * _MARGIN * board.width // size[1]
            self._part = board.inflate(margin, margin).clip(self._part) or self._part
        self._rect, self._least_drag = self._part.fit(room), painter.px(_LEAST_DRAG)
        if not self._rect:  # a long, thin picture may have no room
            return rest
        if self._scaled[0] != (key := (tuple(self._part), self._rect.size)):
            self._scaled = key, smoothscale(self._whole.subsurface(self._part), self._rect.size)
        painter.surface.blit(self._scaled[1], self._rect)
        words = _WORDS + ("; click for all" if self._part != self._whole.get_rect() else "")
        below = self._rect.centerx, self._rect.bottom + strip * 2 // 3
        painter.text(painter.shortened(words, room.width, 13), below, painter.theme.faint, 13, "center")
        if self._drag:
            draw.rect(painter.surface, painter.theme.accent, self._dragged(), painter.px(3))
        elif board:
            frame = self._cell_rect(board, size, cell).inflate(painter.px(4), painter.px(4))
            draw.rect(painter.surface, _FRAME, frame.clip(self._rect), painter.px(2))
        return rest

    def point(self, event: Button | Motion | Wheel) -> bool:
        """Handle an event of the mouse, and return whether it was on the picture.

        A drag asks for that part to be read, and a click switches between the board and the whole picture.
        """
        if isinstance(event, Wheel):
            return False
        is_left = isinstance(event, Button) and event.name == "left"
        if isinstance(event, Button) and is_left and event.is_down:
            near = self._rect and self._rect.inflate(2 * self._least_drag, 2 * self._least_drag)
            self._drag = [event.at, event.at] if near and near.collidepoint(event.at) else []
        elif self._drag:
            self._drag[1] = event.at
            if is_left:
                self._finish_drag()
                return True
        return bool(self._drag)

    def let_go(self) -> None:
        self._drag = []

    def _finish_drag(self) -> None:
        box, self._drag = self._dragged(), []
        if min(box.size) < self._least_drag:
            self._shows_whole = not self._shows_whole
        elif self._picture:
            self._shows_whole = False
            self._picture.read_box((*self._in_picture(box.topleft), *self._in_picture(box.bottomright)))

    def _dragged(self) -> Rect:
        (x0, y0), (x1, y1) = self._drag
        return Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0)).clip(self._rect)

    def _in_picture(self, at: Point) -> tuple[float, float]:
        """Convert a point of the window to the pixels of the picture's file."""
        part, rect = self._part, self._rect
        x = part.left + (at[0] - rect.left) * part.width / rect.width
        y = part.top + (at[1] - rect.top) * part.height / rect.height
        return x * self._reduction, y * self._reduction

    def _cell_rect(self, board: Rect, size: tuple[int, int], cell: Cell) -> Rect:
        """The rectangle of the window in which the picture shows this cell."""
        zoom = self._rect.width / self._part.width
        width, height = zoom * board.width / size[1], zoom * board.height / size[0]
        left = self._rect.left + zoom * (board.left - self._part.left) + cell[1] * width
        top = self._rect.top + zoom * (board.top - self._part.top) + cell[0] * height
        return Rect(left, top, width, height)

    def _board(self, picture: SourcePicture) -> Rect | None:
        if picture.box is None:
            return None
        left, top, right, bottom = (edge / self._reduction for edge in picture.box)
        return Rect(left, top, right - left, bottom - top)

    def _load(self, data: bytes) -> None:
        """Decode the picture, unless it is loaded.

        It uses the reader's decoder, so both agree on the pixels.
        """
        if data is not self._data:
            from mstool.vision.screenshot import open_picture

            image = open_picture(data)
            width = image.width
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            self._data, self._reduction, self._shows_whole = data, width / image.width, False
            self._whole = frombytes(image.tobytes(), image.size, "RGB")
            self._scaled = None, self._whole


def _halves(area: Rect, size: tuple[int, int]) -> tuple[Rect, Rect]:
    """The area cut in two, side by side or one above the other, whichever gives the board larger cells."""
    rows, cols = size
    if min(area.width / 2 / cols, area.height / rows) >= min(area.width / cols, area.height / 2 / rows):
        first = Rect(area.topleft, (area.width // 2, area.height))
        return first, first.move(first.width, 0)
    first = Rect(area.topleft, (area.width, area.height // 2))
    return first, first.move(0, first.height)
