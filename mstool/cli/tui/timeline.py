"""A screen's timeline as one line of the terminal."""

from rich.text import Text

from mstool.cli.render.palette import ASCII, FAINT, TONE_STYLES, Palette
from mstool.play.screen import Timeline

_UNICODE_SIGNS, _ASCII_SIGNS = ("━", "─", "●", "◆"), ("=", "-", "O", "!")


def draw_timeline(timeline: Timeline, width: int, palette: Palette) -> Text:
    """Draw the timeline, with its moments and the present place, in exactly `width` characters."""
    done, ahead, knob, moment = _ASCII_SIGNS if palette.glyphs == ASCII else _UNICODE_SIGNS
    now = round(timeline.share * (width - 1))
    signs = [(done, "") if column < now else (ahead, FAINT) for column in range(width)]
    for share, tone in timeline.moments:
        signs[round(share * (width - 1))] = moment, TONE_STYLES[tone]
    signs[now] = knob, signs[now][1] if signs[now][0] == moment else "bold"
    return Text.assemble(*signs)
