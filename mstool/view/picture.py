"""Describes any document as a picture, for any medium: tiles, a ring on the move, a legend and a caption."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import Literal, NamedTuple

from mstool.core.board import Board
from mstool.core.budget import check_clock
from mstool.core.english import capital
from mstool.core.game import Game
from mstool.core.options import option
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position
from mstool.core.results import Analysis, Deduction, Document, Review, Simulation, cut_of, source_of
from mstool.core.shape import Cell, label
from mstool.view.captions import (
    LEGEND_WORDS,
    SHARED,
    UNREAD,
    Message,
    as_drawn,
    percent_number,
    short_title,
    short_verdict,
)
from mstool.view.marks import (
    CLASH_SIGN,
    DOUBT_SIGN,
    Mark,
    MarkedCell,
    Marks,
    Remark,
    board_marks,
    position_marks,
    result_marks,
)
from mstool.view.paper import (
    checked_grade,
    is_drawn_on_paper,
    puzzle_verdict,
    undecided_cells,
    undecided_risks,
)
from mstool.view.proof import main_steps, told_steps

INK, OPEN, COVERED = "#1d232b", "#f6f6f3", "#b9c0ca"
BLACK, PAPER = "#000000", "#ffffff"
LIT_CLUE, LIT_CELL = "#b4f0fa", "#ffe27a"

Icon = Literal["flag", "mine", "tick", "cross", "corner", "disc", "dot"]
"""A symbol on a tile. `corner` is a small red triangle, which stands for a flag on a tile with a number."""


class Role(StrEnum):
    """What a tile's background stands for. Code that restyles a tile must go by its role, not its colour."""

    OPEN = auto()
    COVERED = auto()
    """A hidden or flagged cell, of which nothing is known."""
    HIT = auto()
    MINE = auto()
    PROVED_SAFE = auto()
    PROVED_MINE = auto()
    PROVED_FLAG = auto()
    RISK = auto()
    WIN_RATE = auto()
    LIT_CLUE = auto()
    LIT_CELL = auto()
    DOUBT = auto()
    CLASH = auto()
    PLAIN = auto()
    """The background says nothing of the cell, as on paper."""


class Tile(NamedTuple):
    """How one cell looks: a background, then icons, then text. Colours are `#rrggbb`."""

    fill: str
    is_raised: bool = False
    icons: tuple[Icon, ...] = ()
    text: str = ""
    colour: str = INK
    is_small: bool = False
    """Whether the text is a percentage, which is set smaller than a clue."""
    letter: str = ""
    """The cell's letter in a proof. It is drawn small and bold in the top left corner, over all else."""
    edge: str = "#a9afb7"
    role: Role = Role.PLAIN


class Picture(NamedTuple):
    tiles: Sequence[Sequence[Tile]]
    """A row of tiles for each row of the board."""
    ringed: Cell | None
    legend: Sequence[tuple[Tile | None, str]]
    """The legend: sample tiles with their meanings. None in place of a tile stands for the ring."""
    caption: Sequence[str]
    """The title, and then the lines of the verdict and of any proof. Leading spaces are an indent."""
    cut: Sequence[str] = ()
    """The sides past which the board goes on."""


_CLASH, _DOUBT, _SATISFIED = "#ffb3ad", "#e2b4ff", "#b4bac3"
_CLUE_COLOURS = ("#1440d6", "#137a21", "#d11a1a", "#14147d", "#7d1414", "#0d7f80", "#000000", "#6b6b6b")
_TILES = {
    Mark.HIDDEN: Tile(COVERED, True, role=Role.COVERED),
    Mark.FLAG: Tile(COVERED, True, ("flag",), role=Role.COVERED),
    Mark.HIT: Tile("#f2463c", False, ("mine",), role=Role.HIT),
    Mark.MINE: Tile("#d5d9df", False, ("mine",), role=Role.MINE),
    Mark.MARKED_SAFE: Tile(OPEN, False, ("dot",), role=Role.OPEN),
    Mark.QUESTION: Tile(COVERED, True, text="?", role=Role.COVERED),
    Mark.PROVED_SAFE: Tile("#7fdc93", True, ("tick",), role=Role.PROVED_SAFE),
    Mark.PROVED_MINE: Tile("#e8716a", True, ("mine",), role=Role.PROVED_MINE),
    Mark.PROVED_FLAG: Tile("#d9c4c6", True, ("flag",), role=Role.PROVED_FLAG),
    Mark.WRONG_FLAG: Tile("#7fdc93", True, ("flag", "cross"), role=Role.PROVED_SAFE),
    Mark.UNPROVED_FLAG: Tile(COVERED, True, ("flag",), role=Role.COVERED),
}
_ICONS_OVER_ODDS: dict[str, tuple[Icon, ...]] = {HIDDEN: (), FLAG: ("corner",), HIT: ("cross",)}

# The colours run from pale to dark as well as from yellow to red, so they work in grey and for the
# colour-blind.
_RISK_COLOURS = ((255, 253, 222), (254, 224, 139), (253, 174, 97), (246, 143, 92), (238, 120, 104))
_RATE_COLOURS = ((247, 251, 240), (204, 235, 197), (123, 204, 196), (84, 172, 214))


def picture_of(document: Document, note: Callable[[str], None], *, bare: bool = False) -> Picture:
    """The picture of a document. `note` is told what the picture leaves out.

    The picture of a game never shows its layout. A `bare` picture assumes no mine total, since it has no
    caption in which to say so.
    """
    if isinstance(document, Simulation):
        return _heat_map(document, note)
    source, assumed = source_of(document), list[Message]()
    if isinstance(document, Analysis | Deduction) and not bare:
        document, assumed = as_drawn(document)
    if isinstance(source, Game):
        note("the picture of a game shows what its player sees, and not the layout")
    on_paper = isinstance(document, Position | Analysis | Deduction) and is_drawn_on_paper(document)
    drawn = (
        told_steps(main_steps(document))
        if isinstance(document, Analysis | Deduction) and not on_paper
        else []
    )
    if len(getattr(document, "steps", None) or ()) > len(drawn):
        which = "the steps that are not needed to prove the move" if drawn else "the steps"
        note(f"the picture leaves out {which}")
    if isinstance(document, Position | Analysis | Deduction) and on_paper:
        return _paper(document)
    if isinstance(source, Board):
        marks, move_words = board_marks(source, source.start), f"start at {label(source.start or (0, 0))}"
    elif isinstance(document, Analysis | Deduction):
        marks, move_words = result_marks(document), "best move"
    else:
        marks, move_words = position_marks(source), ""
    verdict = _review_verdict(document) if isinstance(document, Review) else short_verdict(document)
    picture = marked_picture(
        marks, [short_title(source), *(line.text for line in assumed), *verdict], move_words
    )
    return picture._replace(cut=cut_of(source))


def _review_verdict(review: Review) -> list[str]:
    from mstool.view.story import Story, score_words  # it brings the solver with it

    return [f"{capital(review.status)}: {', '.join(score_words(review))}", Story(review).luck().text]


def marked_picture(marks: Marks, caption: Sequence[str], move_words: str) -> Picture:
    """The picture of these marks, with the `caption` and then the lines of their proof under it.

    The legend calls the ringed cell `move_words`, and explains only the tiles that the picture has.
    """
    tile, tiles = cache(tile_of), []
    for row, symbols in enumerate(marks.grid):
        check_clock()
        tiles.append([tile(marks.at(row, col)) for col in range(len(symbols))])
    ring = [(None, move_words)] if marks.move else []
    legend = [*ring, *_legend({each for row in tiles for each in row})]
    return Picture(tiles, marks.move, legend, [*caption, *marks.proof.lines])


def tile_of(cell: MarkedCell) -> Tile:
    """The tile for a marked cell.

    If the risk of the losing mine is known, it is drawn as before it was hit.
    """
    tile = _unlettered(cell)
    if cell.is_lit and cell.mark is Mark.CLUE:
        tile = tile._replace(fill=LIT_CLUE, role=Role.LIT_CLUE)
    elif cell.is_lit and cell.risk not in (0, 1) and cell.mark is not Mark.HIT:
        tile = tile._replace(fill=LIT_CELL, role=Role.LIT_CELL)
    if cell.letter and tile.is_small:
        tile = tile._replace(text="", is_small=False)  # the letter takes the place of the percentage
    tile = tile._replace(letter=cell.letter)
    return with_remark(tile, cell.remark) if cell.remark else tile


def with_remark(tile: Tile, remark: Remark) -> Tile:
    match remark:
        case Remark.DOUBT:
            return tile._replace(fill=_DOUBT, letter=tile.letter or DOUBT_SIGN, role=Role.DOUBT)
        case Remark.CLASH:
            return tile._replace(fill=_CLASH, letter=CLASH_SIGN, role=Role.CLASH)
        case Remark.SATISFIED:
            return tile._replace(colour=_SATISFIED)


def sample_tiles() -> dict[str, Tile | None]:
    """A sample tile for each mark that a help page may explain, by name. None stands for the ring."""
    clue = MarkedCell(Mark.CLUE, "2")
    return {mark.value: tile for mark, tile in _TILES.items()} | {
        "move": None,
        "clue": tile_of(clue._replace(is_lit=True)),
        "odds": tile_of(MarkedCell(Mark.FRONTIER, HIDDEN, 0.25)),
        "clash": with_remark(tile_of(clue), Remark.CLASH),
        "doubt": with_remark(tile_of(clue), Remark.DOUBT),
        "satisfied": with_remark(tile_of(clue), Remark.SATISFIED),
    }


def _unlettered(cell: MarkedCell) -> Tile:
    if cell.mark is Mark.CLUE:
        number, blank = int(cell.symbol), Tile(OPEN, role=Role.OPEN)
        if cell.spells_zero:
            return blank._replace(text=cell.symbol)
        return blank._replace(text=cell.symbol, colour=_CLUE_COLOURS[number - 1]) if number else blank
    if cell.risk is not None and 0 < cell.risk < 1:
        fill = _shade(_RISK_COLOURS, round(cell.risk, 2))
        icons = _ICONS_OVER_ODDS[cell.symbol]
        return Tile(fill, True, icons, percent_number(cell.risk), is_small=True, role=Role.RISK)
    if cell.mark is Mark.HIT and cell.risk is not None:
        return _TILES[Mark.PROVED_MINE if cell.risk else Mark.PROVED_SAFE]
    return _TILES[cell.mark]


def _legend(shown: Collection[Tile]) -> list[tuple[Tile, str]]:
    shown = {tile._replace(letter="") for tile in shown}
    proofs = Mark.PROVED_SAFE, Mark.PROVED_MINE, Mark.PROVED_FLAG, Mark.WRONG_FLAG
    samples = [MarkedCell(mark, HIDDEN) for mark in proofs if _TILES[mark] in shown]
    if any("corner" in tile.icons for tile in shown):
        samples.append(MarkedCell(Mark.UNPROVED_FLAG, FLAG, 0.5))
    if any(tile.is_small for tile in shown):
        samples.append(MarkedCell(Mark.FRONTIER, HIDDEN, 0.25))
    legend = [(tile_of(sample), LEGEND_WORDS[sample.mark].picture) for sample in samples]
    if any(tile.role is Role.LIT_CELL for tile in shown):
        legend.append((Tile(LIT_CELL, True, role=Role.LIT_CELL), SHARED))
    if any(tile.role is Role.DOUBT for tile in shown):
        legend.append((with_remark(_TILES[Mark.HIDDEN], Remark.DOUBT), UNREAD))
    return legend


def _paper(document: Position | Analysis | Deduction) -> Picture:
    """The picture of a puzzle in the style of a book. For a result, it also shows the proved mines."""
    puzzle, blank = source_of(document), Tile(PAPER, colour=BLACK, edge=BLACK)
    assert isinstance(puzzle, Position)
    looks = {clue: blank._replace(text=clue) for clue in CLUES} | {FLAG: blank._replace(icons=("flag",))}
    tiles = [[looks.get(symbol, blank) for symbol in row] for row in puzzle.grid]
    if isinstance(document, Position):
        grade = checked_grade(puzzle)
        return Picture(tiles, None, [], [short_title(puzzle), *([capital(grade)] if grade else [])])
    kinds = [
        (blank, "safe", document.safe_cells),
        (blank._replace(icons=("disc",)), "mine", document.mine_cells),
        (
            blank._replace(fill=COVERED, text=HIDDEN, role=Role.COVERED),
            "undecided",
            undecided_cells(document),
        ),
    ]
    for tile, _, cells in kinds:
        for row, col in cells:
            tiles[row][col] = tile
    legend = [(tile, meaning) for tile, meaning, cells in kinds if cells]
    if risks := undecided_risks(document):
        for (row, col), risk in risks.items():
            tiles[row][col] = _paper_odds(risk)
        legend[-1] = _paper_odds(0.25), f"undecided: {LEGEND_WORDS[Mark.FRONTIER].picture}"
    return Picture(tiles, None, legend, [short_title(puzzle), next(puzzle_verdict(document)).headline])


def _paper_odds(risk: float) -> Tile:
    return tile_of(MarkedCell(Mark.FRONTIER, HIDDEN, risk))._replace(is_raised=False, edge=BLACK)


def _heat_map(result: Simulation, note: Callable[[str], None]) -> Picture:
    rates = {
        (row, col): rate
        for row, line in enumerate(result.win_rates or ())
        for col, rate in enumerate(line)
        if rate is not None
    }
    if not rates:
        note(f"without {option('heat_map')} the picture shows only the start cell")
        rates = {result.start: result.win_rate}
    least, most = min(rates.values()), max(rates.values())

    def tile(rate: float | None) -> Tile:
        if rate is None:
            return _TILES[Mark.HIDDEN]
        fill = _shade(_RATE_COLOURS, (rate - least) / (most - least or 1))
        return Tile(fill, text=percent_number(rate, 1), is_small=True, role=Role.WIN_RATE)

    tiles = [[tile(rates.get((row, col))) for col in range(result.cols)] for row in range(result.rows)]
    legend = [(tile(most), "% won from that first click"), (None, f"start {label(result.start)}")]
    return Picture(tiles, result.start, legend, [short_title(result), *short_verdict(result)])


def _shade(stops: Sequence[tuple[int, int, int]], share: float) -> str:
    """The colour at `share`, from 0 to 1, of a gradient through evenly spaced stops."""
    place = share * (len(stops) - 1)
    below = min(int(place), len(stops) - 2)
    channels = zip(stops[below], stops[below + 1], strict=True)
    return "#" + "".join(f"{round(low + (high - low) * (place - below)):02x}" for low, high in channels)
