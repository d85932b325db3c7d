"""A screen's timeline as a slider, which the left button clicks or drags."""

from pygame import Rect

from mstool.play.screen import Timeline
from mstool.window.display import Button, Motion, Wheel
from mstool.window.painter import Painter
from mstool.window.panel import WIDEST_TEXT

_HEIGHT, _MARGIN, _TRACK, _KNOB, _MOMENT = 30, 24, 6, 16, 5  # units


class TimelineView:
    def __init__(self) -> None:
        self._timeline: Timeline | None = None
        self._track = self._strip = Rect()
        self._is_dragged = False

    def draw(self, painter: Painter, area: Rect, timeline: Timeline | None) -> int:
        """Draws at the foot of the area, and returns the height that it took."""
        self._timeline = timeline
        if timeline is None:
            return 0
        px, theme = painter.px, painter.theme
        self._strip = Rect(area.left, area.bottom - px(_HEIGHT), area.width, px(_HEIGHT))
        width = min(area.width - 2 * px(_MARGIN), px(WIDEST_TEXT))
        self._track = track = Rect(0, 0, width, px(_TRACK)).move_to(center=self._strip.center)

        def upright(share: float, width: int) -> Rect:
            return Rect(0, 0, px(width), px(_KNOB)).move_to(
                center=(track.left + round(share * track.width), track.centery)
            )

        painter.box(track, theme.edge)
        painter.box(Rect(track.topleft, (timeline.share * track.width, track.height)), theme.accent)
        for share, tone in timeline.moments:
            painter.box(upright(share, _MOMENT), theme.tone(tone), 2)
        painter.box(upright(timeline.share, _KNOB), theme.panel, _KNOB / 2, theme.accent, 4)
        return self._strip.height

    def point(self, event: Button | Motion | Wheel) -> bool:
        """Returns whether the event was for the timeline."""
        if self._timeline is None or isinstance(event, Wheel):
            return False
        was_dragged = self._is_dragged
        if isinstance(event, Button) and event.name == "left":
            self._is_dragged = event.is_down and self._strip.collidepoint(event.at)
        if self._is_dragged:
            self._timeline.seek(min(max((event.at[0] - self._track.left) / self._track.width, 0), 1))
        return self._is_dragged or was_dragged

    def let_go(self) -> None:
        self._is_dragged = False
