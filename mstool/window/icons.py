"""The face, and the icons of buttons, each as figures in a square of 30 units."""

from math import cos, radians, sin
from typing import Literal

from mstool.view.drawing import Box, Disc, Figure, Line, Point, Polygon

Mood = Literal["playing", "pressing", "won", "lost"]

_SKIN, _RIM, _FEATURES = "#ffd23f", "#e0a100", "#3b2a00"


def face(mood: Mood) -> tuple[Figure, ...]:
    eyes: list[Figure] = [Disc(x, 12, 2.1 if mood == "pressing" else 1.7, _FEATURES) for x in (10.5, 19.5)]
    mouth: Figure = Line(_arc(15, 15.5, 7, 30, 150), _FEATURES, 1.7)
    if mood == "pressing":
        mouth = Disc(15, 20.5, 2.9, _FEATURES)
    elif mood == "won":
        lenses = [Polygon(_arc(x, 10.5, 4.6, 0, 180), _FEATURES) for x in (9.8, 20.2)]
        eyes = [*lenses, Line(((3, 10.6), (27, 10.6)), _FEATURES, 1.5)]
    elif mood == "lost":
        strokes = [((x - 2, 12 - slope), (x + 2, 12 + slope)) for x in (10.5, 19.5) for slope in (2, -2)]
        eyes = [Line(stroke, _FEATURES, 1.5) for stroke in strokes]
        mouth = Line(_arc(15, 25.5, 6.5, 220, 320), _FEATURES, 1.7)
    return Disc(15, 15, 14.5, _RIM), Disc(15, 15, 13.4, _SKIN), *eyes, mouth


def icon(name: str, ink: str, ground: str) -> tuple[Figure, ...]:
    def line(*points: Point) -> Line:
        return Line(points, ink, 2)

    speaker = Polygon(((5, 12), (9.5, 12), (15, 7), (15, 23), (9.5, 18), (5, 18)), ink)
    rays = [
        line(*_arc(15, 15, 8.5, turn, turn), *_arc(15, 15, 10.5, turn, turn)) for turn in range(0, 360, 45)
    ]
    icons: dict[str, tuple[Figure, ...]] = {
        "menu": tuple(line((7, y), (23, y)) for y in (9, 15, 21)),
        "pause": tuple(Box(x, 8, 4, 14, ink, radius=1) for x in (9, 17)),
        "sound": (speaker, line(*_arc(15, 15, 5, -45, 45)), line(*_arc(15, 15, 9.5, -50, 50))),
        "muted": (speaker, line((19, 12), (25, 18)), line((25, 12), (19, 18))),
        "light": (Disc(15, 15, 5, ink), *rays),
        "dark": (Disc(15, 15, 9, ink), Disc(20, 11, 7.5, ground)),
        "help": (line(*_arc(15, 11.5, 4.5, 180, 420), (15, 17.5)), Disc(15, 22.5, 1.5, ink)),
        "clock": (line(*_arc(15, 15, 9, 0, 360)), line((15, 10), (15, 15), (18.5, 17))),
        "flag": (line((10, 6.5), (10, 24)), Polygon(((11, 6), (23, 11.5), (11, 17)), "#e5383b")),
        "settings": tuple(
            figure
            for x, y in ((19, 9), (11, 15), (17, 21))
            for figure in (line((6, y), (24, y)), Disc(x, y, 3, ink))
        ),
        "minus": (line((9, 15), (21, 15)),),
        "plus": (line((9, 15), (21, 15)), line((15, 9), (15, 21))),
    }
    return icons[name]


def _arc(x: float, y: float, radius: float, first: int, last: int) -> tuple[Point, ...]:
    """Points along an arc, clockwise from the angle `first` to `last`, in degrees from the right."""
    turns = map(radians, range(first, last + 1, 10))
    return tuple((x + radius * cos(turn), y + radius * sin(turn)) for turn in turns)
