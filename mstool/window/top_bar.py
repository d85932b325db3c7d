"""The middle of the bar above a board: the counter, the face and the clock, or else the title."""

from pygame import Rect

from mstool.core.shape import Cell
from mstool.play.screen import Scoreboard, Screen
from mstool.window.icons import Mood, face, icon
from mstool.window.painter import Painter


def draw_title(painter: Painter, bar: Rect, screen: Screen, pointed_at: Cell) -> None:
    x, y = bar.center
    title = painter.shortened(screen.title.text, bar.width - painter.px(250), is_bold=True)
    painter.text(title, (x, y - painter.px(10)), anchor="center", bold=True)
    painter.text(screen.cell_words(pointed_at), (x, y + painter.px(12)), painter.theme.faint, 14, "center")


def draw_scoreboard(
    painter: Painter, bar: Rect, scoreboard: Scoreboard, about: str, *, is_pressing: bool
) -> None:
    """`about` stands at the left, if there is room for it."""
    px, theme = painter.px, painter.theme
    button = Rect(0, 0, px(46), px(46)).move_to(center=bar.center)
    fill = painter.target("face", button, "n", theme.control, theme.edge)
    mood: Mood = "pressing" if is_pressing and scoreboard.status == "playing" else scoreboard.status
    painter.figures(face(mood), button.center, 34, fill)
    counter, clock = f"{scoreboard.counter:,}", scoreboard.clock_words
    widest = max(painter.width_of("0" * len(words), 19, True) for words in (counter, clock))
    readout = Rect(0, 0, widest + px(38), px(38))
    left = readout.move_to(midright=(button.left - px(8), bar.centery))
    right = readout.move_to(midleft=(button.right + px(8), bar.centery))
    for name, words, rect in (("flag", counter, left), ("clock", clock, right)):
        painter.box(rect, theme.ground)
        painter.figures(
            icon(name, theme.faint, theme.ground), (rect.left + px(18), rect.centery), 24, theme.ground
        )
        painter.text(words, (rect.right - px(10), rect.centery), size=19, anchor="midright", bold=True)
    if px(66) + painter.width_of(about, 14) < left.left:
        painter.text(about, (px(54), bar.centery), theme.faint, 14)
