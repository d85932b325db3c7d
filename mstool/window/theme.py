"""The colours of the window, light and dark. Cells take theirs from `view`, and a theme only adapts them."""

from collections.abc import Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from typing import NamedTuple

from pygame import Color

from mstool.view.captions import Tone
from mstool.view.picture import Role, Tile


class Theme(NamedTuple):
    name: str
    ground: str
    panel: str
    """The background colour of bars and cards."""
    control: str
    edge: str
    grid: str
    """The colour of the gaps between cells."""
    text: str
    faint: str
    accent: str
    on_accent: str
    tones: Mapping[Tone, str]
    fills: Mapping[Role, str]
    """The theme's own background for the tiles of some roles."""

    def tone(self, tone: Tone) -> str:
        return self.faint if tone == "faint" else self.tones.get(tone, self.text)

    def adapted(self, tile: Tile) -> Tile:
        if tile.is_small and is_dark(self.ground):
            return tile._replace(fill=_dimmed_risk(tile.fill))
        return tile._replace(fill=self.fills.get(tile.role, tile.fill))


LIGHT = Theme(
    "light",
    ground="#e9edf3",
    panel="#ffffff",
    control="#eef1f6",
    edge="#d3dae4",
    grid="#d9dfe8",
    text="#1d232b",
    faint="#626d7c",
    accent="#2563eb",
    on_accent="#ffffff",
    tones={"good": "#13803a", "bad": "#cf2222", "warning": "#b45309"},
    fills={Role.COVERED: "#a6b8d1", Role.OPEN: "#fbfcfd"},
)
DARK = Theme(
    "dark",
    ground="#14181f",
    panel="#1e242e",
    control="#2b3340",
    edge="#323b4a",
    grid="#10141a",
    text="#e8ecf2",
    faint="#97a3b4",
    accent="#6ea3ff",
    on_accent="#0d1626",
    tones={"good": "#5fd687", "bad": "#ff7b72", "warning": "#f5b656"},
    fills={Role.COVERED: "#4a5a73", Role.OPEN: "#222934", Role.MINE: "#39414e", Role.PROVED_FLAG: "#5d4655"},
)


def mixed(colour: str, other: str, share: float) -> str:
    return _spelt(Color(colour).lerp(other, share))


def is_dark(colour: str) -> bool:
    return Color(colour).grayscale().r < 110


def on_dark(colour: str) -> str:
    """A colour that was meant for a pale ground, with its hue kept and its lightness turned round."""
    hue, lightness, saturation = rgb_to_hls(*Color(colour).normalize()[:3])
    channels = hls_to_rgb(hue, 0.97 - 0.56 * lightness, min(saturation * 1.15, 1))
    return _spelt(Color([round(255 * channel) for channel in channels]))


def _dimmed_risk(colour: str) -> str:
    """Return a risk's colour, dimmed so that a field of odds does not glare. Redder colours are dimmed
    less.
    """
    hue, _, _ = rgb_to_hls(*Color(colour).normalize()[:3])
    return mixed("#3d4a60", "#c23f22", max(1 - 6 * hue, 0) ** 1.4)


def _spelt(colour: Color) -> str:
    return f"#{colour.r:02x}{colour.g:02x}{colour.b:02x}"
