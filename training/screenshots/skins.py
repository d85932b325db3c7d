"""A random skin, and a grid drawn in it."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from mstool.vision.lattice import Mask
from mstool.vision.networks import DOT, STRAY, WRONG_FLAG
from training.screenshots import glyphs
from training.screenshots.colours import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    blotches,
    distance,
    mixed,
    shaded,
    standing_out,
)

FAMILIES = ("bevel", "flat", "glossy", "checker", "merged", "paper")
QUESTION, ZERO, HIT_MINE = "q", "z", "h"
"""Beyond a grid's symbols: a question mark, a 0 that is written out, and the mine that lost a game."""

UNOPENED = "?F" + QUESTION

_TILE = 48
_USUAL_INKS = [
    (0, 0, 255),
    (0, 128, 0),
    (255, 0, 0),
    (0, 0, 128),
    (128, 0, 0),
    (0, 128, 128),
    BLACK,
    (110,) * 3,
]


class Skin:
    def __init__(self, seed: int, family: str | None = None, fonts: tuple[Path, ...] = ()) -> None:
        rng = Random(seed)
        between, chance = rng.uniform, lambda share: rng.random() < share
        self.seed = seed
        self.family = family = family or rng.choices(FAMILIES, [5, 7, 5, 2, 3, 2])[0]
        self.open = any_colour(rng)
        self.hidden = standing_out(rng, self.open, rng.choice([20, 40, 70]))
        self.page = any_colour(rng)
        self.line = rng.choice(
            [self.page, self.page, shaded(self.open, -between(0.2, 0.95)), any_colour(rng)]
        )
        self.gap = rng.choice([between(0.01, 0.04), between(0.02, 0.09)])
        self.radius = rng.choice([0, 0, between(0, 0.15), between(0, 0.15), between(0.1, 0.45)])
        self.bevel = between(0.04, 0.15) if family == "bevel" or (family == "glossy" and chance(0.4)) else 0
        self.checker = (
            between(0.015, 0.06) if family == "checker" or (family == "merged" and chance(0.5)) else 0
        )
        if family == "bevel":
            self.open = rng.choice([(192, 192, 192), shaded((192, 192, 192), between(-0.8, 0.7)), self.open])
            self.hidden = rng.choice([self.open, self.open, shaded(self.open, between(0, 0.2)), self.hidden])
            self.line = shaded(self.open, -between(0.15, 0.5))
        elif family == "paper":
            self.page = self.hidden = self.open = rng.choice([WHITE, shaded(self.open, between(0.6, 1))])
            self.line, self.radius = shaded(self.open, -rng.choice([1, between(0.15, 1)])), 0
            self.gap = between(0, 0.035)
        elif family == "flat" and chance(0.2):  # open cells are hardly set off from the page
            self.page = shaded(self.open, between(-0.1, 0.1))
            self.line = mixed(self.open, self.hidden, between(0.15, 0.5))
        elif family == "merged" or (family == "flat" and chance(0.12)):
            self.line = self.page = self.open
        while family != "merged" and distance(self.line, self.hidden) < 14:
            self.line = any_colour(rng)
        self.flagged = standing_out(rng, self.open, 30) if chance(0.2) else self.hidden
        if family == "merged" and chance(0.5):
            self.flagged = mixed(self.hidden, self.open, between(0.2, 0.6))
        self.tinted = family == "flat" and chance(0.25)
        self.typeface = glyphs.any_typeface(rng, fonts)
        self.boldness = rng.choice([0, 0, 0, 1, 2] if self.typeface else [1, 1, 2])
        self.height = rng.choice([between(0.27, 0.5), between(0.45, 0.8), between(0.5, 0.7)])
        self.stretch = between(0.85, 1.25)
        self.offset = between(-0.04, 0.04), between(-0.05, 0.05)
        self.inks = rng.choice(["usual", "any", "any", "one"])
        self.smooth = chance(0.75)
        self.has_counter = family == "bevel" and chance(0.7)
        self.has_dots = family != "paper" and chance(0.04)
        self.lip = between(0.04, 0.12) if family == "flat" and chance(0.3) else 0
        if family == "paper":
            self.inks, self.flagged, self.height = "one", self.hidden, between(0.35, 0.7)

    def tile(self, symbol: str, pitch: int) -> Image.Image:
        """A cell, as a grid writes it or as one of this module's symbols."""
        rng = Random(f"{self.seed} {symbol}")
        ground = self.flagged if symbol == "F" else self.hidden if symbol in UNOPENED else self.open
        if symbol == HIT_MINE:
            ground = (rng.randrange(220, 256), rng.randrange(70), rng.randrange(70))
        elif symbol in ("*", WRONG_FLAG) and self.family != "paper":
            ground = rng.choice([self.open, self.open, self.hidden, any_colour(rng)])
        elif self.tinted and symbol.isdigit() and symbol != "0":
            ground = mixed(ground, (rng.randrange(256), rng.randrange(256), rng.randrange(256)), 0.3)
        tile = self._face(ground, symbol in UNOPENED).resize((pitch, pitch), Image.Resampling.BOX)
        if symbol in ("F", QUESTION) and self.family == "merged" and rng.random() < 0.6:
            tile.paste(self.open, (0, 0, pitch, pitch))
            inset = round(pitch * rng.uniform(0.04, 0.14))
            box = inset, inset, pitch - 1 - inset, pitch - 1 - inset
            ImageDraw.Draw(tile).rounded_rectangle(box, pitch * rng.uniform(0, 0.2), ground)
        if symbol not in "?0":
            glyph, height = self._glyph(symbol, ground, rng)
            width = min(0.88, height * glyph.width / glyph.height * self.stretch)
            size = max(2, round(width * pitch)), max(7, round(height * pitch))
            crisp = not self.smooth and size[1] > 9 and (self.boldness or isinstance(self.typeface, int))
            glyph = glyph.resize(size, Image.Resampling.NEAREST if crisp else Image.Resampling.HAMMING)
            x, y = (round((pitch - n) / 2 + pitch * off) for n, off in zip(size, self.offset, strict=True))
            tile.paste(glyph, (x, y), glyph)
        return tile

    def board(self, grid: Sequence[str], pitch: int) -> Image.Image:
        rng = Random(self.seed + 1)
        symbols = sorted(set("".join(grid)))
        tiles = np.stack([np.asarray(self.tile(symbol, pitch)) for symbol in symbols])
        cells = tiles[np.array([[symbols.index(symbol) for symbol in row] for row in grid])].astype(np.int16)
        rows, cols = np.indices(cells.shape[:2])
        unopened = np.array([[symbol in UNOPENED for symbol in row] for row in grid])
        shade = np.zeros((*rows.shape, 3))
        shade += ((rows + cols) % 2 * self.checker * 200 * ~(unopened & (self.family == "merged")))[..., None]
        if self.family == "glossy" and rng.random() < 0.6:
            slope = rows / len(grid) * rng.uniform(0, 1) + cols / len(grid[0]) * rng.uniform(0, 1) - 0.5
            change = np.array([rng.uniform(20, 80) for _ in range(3)])
            shade -= (slope * np.where(unopened, 1, 0.25))[..., None] * change
        if unopened.any() and rng.random() < 0.2:  # the cell under the mouse lights up
            shade[tuple(rng.choice(np.argwhere(unopened)))] += rng.uniform(10, 40)
        if self.family != "bevel" and rng.random() < 0.1:  # no two tiles are quite alike
            shade += np.random.default_rng(self.seed).normal(0, 5, (*rows.shape, 1))
        cells += shade.astype(np.int16)[:, :, None, None]
        pixels = cells.clip(0, 255).astype(np.uint8).transpose(0, 2, 1, 3, 4)
        board = Image.fromarray(pixels.reshape(len(grid) * pitch, -1, 3))
        if self.family == "merged":
            self._round_corners(board, unopened, pitch, rng)
        self._outline_unopened(board, unopened.tolist(), pitch, rng)
        return board

    def _round_corners(self, board: Image.Image, unopened: Mask, pitch: int, rng: Random) -> None:
        draw, reach = ImageDraw.Draw(board), pitch * rng.choice([0, rng.uniform(0.08, 0.22)])
        padded = np.pad(unopened, 1)
        for (row, col), down, across in product(np.argwhere(unopened).tolist(), (-1, 1), (-1, 1)):
            if reach and not padded[row + 1 + down, col + 1] and not padded[row + 1, col + 1 + across]:
                x, y = (col + (across > 0)) * pitch - (across > 0), (row + (down > 0)) * pitch - (down > 0)
                draw.polygon([(x, y), (x - across * reach, y), (x, y - down * reach)], self.open)

    def _outline_unopened(
        self, board: Image.Image, unopened: list[list[bool]], pitch: int, rng: Random
    ) -> None:
        """Where unopened cells meet open ones: a rim, a shadow, or the margin of a merged shape."""
        if self.family in ("bevel", "flat") or rng.random() < 0.3:
            return
        colour = {"merged": self.open, "checker": shaded(self.hidden, -0.2)}.get(self.family, (20, 20, 30))
        draw, width = ImageDraw.Draw(board), max(1, round(pitch * rng.uniform(0.03, 0.09)))
        outwards = 0 if self.family == "merged" else width
        for row, col in np.argwhere(unopened).tolist():
            left, top = col * pitch - outwards, row * pitch - outwards
            right, bottom = (col + 1) * pitch + outwards - 1, (row + 1) * pitch + outwards - 1
            sides = {
                (1, 0): (left, bottom - width + 1, right, bottom),
                (0, 1): (right - width + 1, top, right, bottom),
                (-1, 0): (left, top, right, top + width - 1),
                (0, -1): (left, top, left + width - 1, bottom),
            }
            for (down, across), strip in list(sides.items())[: 2 if self.family == "glossy" else 4]:
                inside = 0 <= row + down < len(unopened) and 0 <= col + across < len(unopened[0])
                if inside and not unopened[row + down][col + across]:
                    draw.rectangle(strip, colour)

    def _face(self, ground: Colour, unopened: bool) -> Image.Image:
        rng, size = Random(2 * self.seed + unopened), (_TILE, _TILE)
        face = Image.new("RGB", size, ground)
        if self.family == "glossy":
            face = self._gloss(ground, rng, unopened)
        draw, last, inset = ImageDraw.Draw(face), _TILE - 1, round(self.gap * _TILE)
        if self.bevel and (unopened or (self.family == "glossy" and rng.random() < 0.3)):
            near = round(self.bevel * _TILE) + inset * (self.family == "glossy")
            far, light = last - near, rng.choice([1, rng.uniform(0.15, 0.9)]) if sum(ground) > 400 else 0.2
            lit = [(0, 0), (last, 0), (far, near), (near, near), (near, far), (0, last)]
            draw.polygon([(last - x, last - y) for x, y in lit], shaded(ground, -rng.uniform(0.2, 0.55)))
            draw.polygon(lit, shaded(ground, light))
        if self.family == "bevel":
            if not unopened or rng.random() < 0.15:
                start, width = rng.choice([0, 0, 0, 1]), rng.randint(2, 3)
                draw.rectangle(
                    (0, 0, _TILE + 3 * (1 - start), _TILE + 3 * (1 - start)), None, self.line, width
                )
        elif self.family == "merged":
            if not unopened and not self.checker and rng.random() < 0.7:
                trim, divider = rng.choice([0, 6, 12]), mixed(ground, self.hidden, rng.uniform(0.1, 0.5))
                draw.line((trim, 0, last - trim, 0), divider, 2)
                draw.line((0, trim, 0, last - trim), divider, 2)
        elif self.family == "paper":
            draw.rectangle((0, 0, last + (not inset), last + (not inset)), None, self.line, max(inset, 1))
        elif self.family != "checker":
            if self.lip and unopened:
                draw.rectangle((0, last - inset - self.lip * _TILE, last, last), shaded(ground, -0.25))
            rim = shaded(ground, rng.uniform(-0.5, 0.5)) if rng.random() < 0.3 else None
            box, radius = (
                (max(inset, 1), max(inset, 1), last - inset, last - inset),
                self.radius * (last - 2 * inset),
            )
            draw.rounded_rectangle(box, radius, None, rim, 2 if rim else 0)
            mask = Image.new("L", size, 255)
            ImageDraw.Draw(mask).rounded_rectangle(box, radius, 0)
            face.paste(self.line, mask=mask)
        return face

    def _gloss(self, ground: Colour, rng: Random, unopened: bool) -> Image.Image:
        size, strength = (_TILE, _TILE), rng.uniform(0.1, 0.5) if unopened else rng.uniform(0, 0.3)
        face = blotches(rng, size, ground, rng.choice([0, 0, 0, 5, 12]), rng.choice([3, 6, 16]))
        ramp = Image.radial_gradient("L") if rng.random() < 0.4 else Image.linear_gradient("L")
        ramp = ramp.resize(size, Image.Resampling.NEAREST)
        ramp = rng.choice([ramp, ImageChops.invert(ramp), ImageChops.add(ramp, ramp.rotate(90), 2)])
        face.paste(shaded(ground, rng.choice([-strength, strength])), mask=ramp)
        draw = ImageDraw.Draw(face, "RGBA")
        if unopened and rng.random() < 0.5:
            shine = [
                (0, 0),
                (rng.randint(20, 60), 0),
                (rng.randint(10, 48), rng.randint(10, 30)),
                (0, rng.randint(15, 48)),
            ]
            draw.polygon(shine, (*WHITE, rng.randint(10, 70)))
        if rng.random() < 0.4:
            at = rng.randint(3, 9)
            draw.rounded_rectangle((at, at, 47 - at, 47 - at), 4, None, (*WHITE, rng.randint(20, 90)), 2)
        return face

    def _glyph(self, symbol: str, ground: Colour, rng: Random) -> tuple[Image.Image, float]:
        """With its height, as a share of the cell's."""
        height = min(0.88, max(0.32, self.height * rng.uniform(0.95, 1.4)))
        if symbol == "F":
            draw = glyphs.emblem if rng.random() < 0.06 else glyphs.flag
            return draw(rng, ground), rng.uniform(0.25, 0.45) if rng.random() < 0.15 else height
        if symbol in ("*", HIT_MINE):
            return glyphs.mine(rng, ground), max(height, 0.42)
        if symbol == WRONG_FLAG:
            return glyphs.wrong_flag(rng, ground), max(height, 0.6)
        if symbol == STRAY:
            return glyphs.stray(rng, ground, self.typeface), height
        text, shared = {QUESTION: "?", ZERO: "0"}.get(symbol, symbol), Random(self.seed + 2)
        ink = standing_out(shared if self.inks == "one" else rng, ground, rng.choice([40, 70, 100]))
        if self.inks == "usual" and text in "12345678" and distance(_USUAL_INKS[int(text) - 1], ground) > 45:
            ink = _USUAL_INKS[int(text) - 1]
        if symbol == DOT or (self.has_dots and symbol in "12345678"):
            mask = glyphs.dots_mask(1 if symbol == DOT else int(symbol), self.seed)
            return glyphs.inked(mask, ink), max(self.height, 0.55)
        glyph = glyphs.inked(glyphs.letter_mask(text, self.typeface, self.boldness), ink)
        if self.seed % 8 == 0:
            glyph = glyphs.with_edge(glyph, BLACK if sum(ink) > 300 else WHITE, self.seed % 3)
        return glyph, self.height
