"""The middle of the bar above a board: the counter, the face and the clock, or else the title."""

from pygame import Rect

from mstool.core.shape import Cell
from mstool.play.screen import Scoreboard, Screen
from mstool.window.icons import Mood, face, icon
from mstool.window.painter import Painter
from mstool.window.theme import mixed


def draw_title(painter: Painter, bar: Rect, screen: Screen, pointed_at: Cell) -> None:
    x, y = bar.center
    title = painter.shortened(screen.title.text, bar.width - painter.px(250), is_bold=True)
    painter.text(title, (x, y - painter.px(10)), anchor="center", bold=True)
    painter.text(screen.cell_words(pointed_at), (x, y + painter.px(12)), painter.theme.faint, 14, "center")


def draw_scoreboard(
    painter: Painter, bar: Rect, screen: Screen, scoreboard: Scoreboard, *, is_pressing: bool
) -> None:
    """The face begins a new game, and the counter turns flag mode on and off."""
    px, theme = painter.px, painter.theme
    button = Rect(0, 0, px(46), px(46)).move_to(center=bar.center)
    fill = painter.target("face", button, screen.key_of("new"), theme.control, theme.edge)
    mood: Mood = "pressing" if is_pressing and scoreboard.status == "playing" else scoreboard.status
    painter.figures(face(mood), button.center, 34, fill)
    counter, clock = f"{scoreboard.counter:,}", scoreboard.clock_words
    widest = max(painter.width_of("0" * len(words), 19, True) for words in (counter, clock))
    readout = Rect(0, 0, widest + px(38), px(38))
    left = readout.move_to(midright=(button.left - px(8), bar.centery))
    right = readout.move_to(midleft=(button.right + px(8), bar.centery))
    for name, words, rect in (("flag", counter, left), ("clock", clock, right)):
        fill = theme.ground
        if name == "flag" and (key := screen.key_of("swap")):
            lit = mixed(fill, theme.accent, 0.3), theme.accent
            fill = painter.target("counter", rect, key, *(lit if screen.is_in_flag_mode else (fill, "")))
        else:
            painter.box(rect, fill)
        painter.figures(icon(name, theme.faint, fill), (rect.left + px(18), rect.centery), 24, fill)
        painter.text(words, (rect.right - px(10), rect.centery), size=19, anchor="midright", bold=True)
    room = left.left - px(66)
    if screen.outcome and not screen.has_panel:
        result = ", ".join([screen.outcome.headline, *screen.score[:3]])
        painter.text(painter.shortened(result, room, 14), (px(54), bar.centery), size=14)
    elif painter.width_of(about := "Flag mode" if screen.is_in_flag_mode else screen.title.text, 14) < room:
        painter.text(about, (px(54), bar.centery), theme.faint, 14)
