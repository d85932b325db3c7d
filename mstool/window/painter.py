"""Drawing one frame of the window: boxes, text and buttons. Each button is recorded, so it can be clicked."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from pygame import Rect, Surface

from mstool.view.drawing import CELL, Disc, Figure, legible
from mstool.view.picture import Tile
from mstool.window.display import Point
from mstool.window.icons import icon
from mstool.window.sprites import figure_sprite, font, middle_of_capitals, text_sprite, tile_sprite
from mstool.window.theme import Theme, mixed

BODY, LINE = 15, 21
"""The usual size of text, and the height of a line of it, in units."""

Anchor = Literal["midleft", "center", "midright"]
Action = Callable[[], object] | str
"""What a button does: a call, or the key that it stands for."""


class Span(NamedTuple):
    text: str
    colour: str
    is_bold: bool = False


class Target(NamedTuple):
    """Something that can be clicked."""

    name: str
    rect: Rect
    action: Action


class Painter:
    """Draws on the window.

    Rectangles and points are in pixels, and other lengths in units, which `px` converts.
    """

    def __init__(
        self, surface: Surface, scale: float, theme: Theme, hovered: str = "", pressed: str = ""
    ) -> None:
        """Prepare to draw on `surface`.

        `hovered` and `pressed` name the target under the pointer and the target that is held down.
        """
        self.surface, self.scale, self.theme = surface, scale, theme
        self._hovered, self._pressed = hovered, pressed
        self.targets: list[Target] = []

    def px(self, units: float) -> int:
        return max(round(units * self.scale), 1)

    def box(self, rect: Rect, fill: str, radius: float = 8, edge: str = "", thickness: float = 1) -> None:
        if edge:
            self.box(rect, edge, radius)
            rect, radius = rect.inflate(-2 * self.px(thickness), -2 * self.px(thickness)), radius - thickness
        if min(rect.size) < 2:
            return
        corner = min(self.px(radius), min(rect.size) // 2)
        disc = figure_sprite((Disc(CELL / 2, CELL / 2, CELL / 2, fill),), 2 * corner, fill)
        for x in (rect.left, rect.right - 2 * corner):
            for y in (rect.top, rect.bottom - 2 * corner):
                self.surface.blit(disc, (x, y))
        for part in (rect.inflate(-2 * corner, 0), rect.inflate(0, -2 * corner)):
            self.surface.fill(fill, part.clip(self.surface.get_rect()))

    def bar(self, rect: Rect) -> None:
        """Draw the background of a strip across the top or the foot of the window."""
        self.surface.fill(self.theme.edge, rect.inflate(0, 2 * self.px(1)).clip(self.surface.get_rect()))
        self.surface.fill(self.theme.panel, rect)

    def shortened(self, text: str, width: int, size: float = BODY, is_bold: bool = False) -> str:
        endings = (text if end == len(text) else f"{text[:end]}..." for end in range(len(text), 0, -1))
        return next((each for each in endings if self.width_of(each, size, is_bold) <= width), "")

    def width_of(self, text: str, size: float = BODY, is_bold: bool = False) -> int:
        return font(self.px(size), is_bold).size(legible(text))[0]

    def text(
        self,
        text: str,
        at: Point,
        colour: str = "",
        size: float = BODY,
        anchor: Anchor = "midleft",
        *,
        bold: bool = False,
    ) -> Rect:
        sprite = text_sprite(text, self.px(size), colour or self.theme.text, bold)
        rect = sprite.get_rect(**{anchor: at})
        rect.top = at[1] - middle_of_capitals(self.px(size), bold)
        self.surface.blit(sprite, rect)
        return rect

    def wrapped(self, spans: Iterable[Span], width: int, size: float = BODY) -> list[list[Span]]:
        """The spans wrapped into lines of `width` pixels. A label such as [3, 4] is never broken."""
        lines: list[list[Span]] = [[]]
        used = 0
        for span in spans:
            # No line has room for more characters than this, so a longer word is broken too.
            longest = max(round(width / self.px(size) / 0.62), 1)
            for word in re.findall(rf"\n| *(?:\d, \d|\S){{1,{longest}}} *| +", span.text):
                length = self.width_of(word.rstrip(), size, span.is_bold)
                if word == "\n" or (used and used + length > width):
                    lines.append([])
                    used = 0
                if word != "\n":
                    line = lines[-1]
                    joined = line.pop().text if line and line[-1][1:] == span[1:] else ""
                    line.append(span._replace(text=joined + word))
                    used += self.width_of(word, size, span.is_bold)
        return lines if lines[0] or len(lines) > 1 else []

    def line_width(self, line: Sequence[Span], size: float = BODY) -> int:
        return sum(self.width_of(span.text, size, span.is_bold) for span in line)

    def line(self, line: Sequence[Span], at: Point, size: float = BODY, *, centred: bool = False) -> None:
        x = at[0] - centred * self.line_width(line, size) // 2
        for span in line:
            x = self.text(span.text, (x, at[1]), span.colour, size, bold=span.is_bold).right

    def block(
        self, lines: Sequence[Sequence[Span]], area: Rect, size: float = BODY, *, centred: bool
    ) -> None:
        """Draw lines of text in the middle of the area, each `centred` or else all aligned on the left."""
        widest = max((self.line_width(line, size) for line in lines), default=0)
        x = area.centerx if centred else max(area.centerx - widest // 2, area.left)
        height = self.px(LINE * size / BODY)
        for place, line in enumerate(lines):
            y = area.centery + (2 * place + 1 - len(lines)) * height // 2
            self.line(line, (x, y), size, centred=centred)

    def figures(self, figures: tuple[Figure, ...], centre: Point, side: float, ground: str) -> None:
        sprite = figure_sprite(figures, self.px(side), ground)
        self.surface.blit(sprite, sprite.get_rect(center=centre))

    def tile(self, tile: Tile, side: int, grid: str = "") -> Surface:
        return tile_sprite(self.theme.adapted(tile), side, grid or self.theme.grid)

    def target(self, name: str, rect: Rect, action: Action, fill: str, edge: str = "") -> str:
        """Make `rect` clickable and draw its background, which changes under the pointer.

        Return that colour.
        """
        self.targets.append(Target(name, rect, action))
        if name == self._hovered:
            fill = mixed(fill, self.theme.text, 0.18 if name == self._pressed else 0.08)
            edge = edge and self.theme.accent
        self.box(rect, fill, edge=edge)
        return fill

    def button(
        self,
        label: str,
        rect: Rect,
        action: Action,
        key: str = "",
        *,
        is_on: bool = False,
        fill: str = "",
        name: str = "",
    ) -> None:
        """Draw a button, with its `key` beside the label.

        Give a `name` if another button has the same label.
        """
        theme = self.theme
        ink = theme.on_accent if is_on else theme.text
        fill = self.target(
            name or label,
            rect,
            action,
            theme.accent if is_on else fill or theme.control,
            "" if is_on else theme.edge,
        )
        spans = [Span(label, ink, True), Span(key and f"  {key}", mixed(fill, ink, 0.62))]
        self.line(spans, rect.center, 14, centred=True)

    def button_width(self, label: str, key: str = "") -> int:
        return self.width_of(label, 14, True) + self.width_of(key and f"  {key}", 14) + self.px(24)

    def icon_button(
        self, name: str, rect: Rect, action: Action, ground: str, edge: str = "", label: str = ""
    ) -> None:
        """Draw a button with the icon `name`. Give a `label` if another button has the same icon."""
        fill = self.target(f"{label} {name}".strip(), rect, action, ground, edge)
        self.figures(icon(name, self.theme.text, fill), rect.center, 24, fill)
