"""Reading what each cell of a board shows, and which cells are in doubt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from mstool.core.position import FLAG, HIDDEN, HIT
from mstool.vision.finished import hit_mines
from mstool.vision.glyphs import Glyphs, read_glyphs
from mstool.vision.grounds import CONVINCING, has_one_ground, odds_of_open, rims_of, unlike_all_others
from mstool.vision.lattice import Bytes, Floats, Mask, cell_crops
from mstool.vision.locating import LocatedBoard
from mstool.vision.networks import BARE, DOT, FOREIGN, GLYPH_SIDE, STRAY, WRONG_FLAG
from mstool.vision.symbols import Symbols, neighbours_in, overfull_clues

_FEWEST_MINES = 3
"""The fewest mines that a lost game shows. Fewer mines were more likely shown by a hint, or misread."""


class Cells(NamedTuple):
    symbols: Symbols
    """Each cell's likeliest symbol: a grid's symbol, or a glyph in `FOREIGN`. Every visible mine is `*`."""
    doubtful: Mask
    obstructed: Mask
    """The cells that something lies over, such as the mouse pointer."""
    may_be_flag: Mask
    hit: Mask
    """The mines that lost the game."""
    is_on_paper: bool


def read_cells(image: Image.Image, board: LocatedBoard, cut: Sequence[str]) -> Cells:
    """Return the symbol that each cell of the board shows, and which cells are doubtful or obstructed.

    No clue is ever altered to fit the others.
    """
    crops = cell_crops(image, board.lattice, GLYPH_SIDE)
    glyphs, rims = read_glyphs(image, board, crops), rims_of(crops)
    blotted = (glyphs.likeliest == BARE) & ~glyphs.obstructed & unlike_all_others(rims)
    glyphs = glyphs._replace(unsure=glyphs.unsure | blotted, obstructed=glyphs.obstructed | blotted)
    mines = glyphs.likeliest == HIT
    shows_mines = (mines & ~glyphs.unsure).sum() >= _FEWEST_MINES
    hit = hit_mines(crops, mines) if shows_mines else np.zeros_like(mines)
    shown, unsure = _as_symbols(glyphs, shows_mines)
    unsure |= (board.cells.on_board < -CONVINCING) | ((shown == BARE) & (board.cells.numbered > CONVINCING))
    penned = _penned(glyphs, crops) & ~blotted & (board.cells.opened < -CONVINCING)
    shown[penned], unsure[penned] = BARE, False
    symbols, doubtful = _in_a_game(shown, unsure, glyphs, rims, board.cells.opened, cut)
    # On paper a few blanks that clues enclose may pass for zeros, but never a whole opening.
    has_opening = ((shown == BARE) & (symbols == "0") & ~doubtful).mean() > 0.15
    is_game = hit.any() or (shown == FLAG).sum() > 1
    is_game |= has_opening and doubtful.mean() < 0.05 and not overfull_clues(symbols, doubtful, cut).any()
    # A solver's dots among written clues show paper too, though the shaded mines have a ground of their own.
    is_worked = (glyphs.likeliest == DOT).mean() > 0.15 and (glyphs.likeliest == "1").any()
    if on_paper := bool(is_worked or (not is_game and has_one_ground(shown, crops, rims))):
        # Mines and dots on paper are the solver's own marks.
        symbols = np.select([mines, np.isin(glyphs.likeliest, [BARE, DOT])], [FLAG, HIDDEN], shown)
        doubtful = np.where(mines | (glyphs.likeliest == DOT), glyphs.unsure, unsure)
    may_be_flag = glyphs.chance_of(FLAG, WRONG_FLAG, HIT, *FOREIGN) > 0.005
    return Cells(symbols, doubtful, glyphs.obstructed, may_be_flag | glyphs.obstructed, hit, on_paper)


def _as_symbols(glyphs: Glyphs, shows_mines: bool) -> tuple[Symbols, Mask]:
    """Return the glyphs as a grid's symbols, and a mask of the cells that are in doubt.

    `BARE` and the glyphs in `FOREIGN` are left as they are.
    """
    symbols, unsure = glyphs.likeliest.copy(), glyphs.unsure | np.isin(glyphs.likeliest, FOREIGN)
    if not shows_mines:
        unsure |= np.isin(symbols, [HIT, WRONG_FLAG])
    symbols[symbols == WRONG_FLAG] = FLAG if shows_mines else HIDDEN
    # A dot is a 1 only in a skin that draws its clues as dots, and so writes no 1.
    dots = symbols == DOT
    is_dotted = dots.sum() > 2 and not (symbols == "1").any()
    symbols[dots] = "1" if is_dotted else HIDDEN
    return symbols, unsure | (dots & (not is_dotted))


def _penned(glyphs: Glyphs, crops: Bytes) -> Mask:
    """Return a mask of the cells under a pen mark that is not a flag and has too little ink to hide a
    flag.
    """
    flags = (glyphs.likeliest == FLAG) & ~glyphs.unsure
    marked = glyphs.obstructed & np.isin(glyphs.likeliest, [BARE, STRAY]) & (glyphs.chance_of(FLAG) < 0.25)
    if flags.sum() < 2 or not marked.any():
        return np.zeros_like(marked)
    inks = _ink_shares(crops[marked])
    marked[marked] = (inks > 0.03) & (inks < 0.9 * np.median(_ink_shares(crops[flags])))
    return marked


def _ink_shares(crops: Bytes) -> Floats:
    """Return the share of each cell's pixels that clearly differ from the cell's background colour."""
    middles = crops[:, 2:-2, 2:-2].astype(np.float32)
    changes = np.abs(middles - np.median(middles, axis=(1, 2), keepdims=True)).max(axis=3)
    return np.asarray((changes > 50).mean(axis=(1, 2)))


def _in_a_game(
    shown: Symbols, unsure: Mask, glyphs: Glyphs, rims: Floats, surveyed: Floats, cut: Sequence[str]
) -> tuple[Symbols, Mask]:
    """Return the symbols with each bare cell decided as a 0 or as hidden, and a mask of the doubtful
    cells.
    """
    bare, apart = shown == BARE, unsure | glyphs.obstructed
    together, alone = odds_of_open(shown, rims, surveyed, cut, apart)
    symbols = np.where(bare, np.where(together > 0, "0", HIDDEN), shown)
    unsettled = (np.abs(together) < CONVINCING) | (alone * np.sign(together) < -2 * CONVINCING)
    # Whatever lies over an open cell may hide a clue, unless no neighbour could be a mine.
    unsettled |= apart & (symbols == "0") & (neighbours_in(~np.char.isdigit(symbols), cut) > 0)
    return symbols, unsure | (bare & unsettled)
