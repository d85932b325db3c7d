"""Drawing what a player sees, with the proved cells, the odds and the move marked on it."""

from collections.abc import Collection

from rich.text import Text

from mstool.cli.render.canvas import Canvas
from mstool.cli.render.palette import Tile, heat
from mstool.cli.render.parts import board_lines, key, lit, title, view_of
from mstool.core.english import counted, percent
from mstool.core.game import Game
from mstool.core.options import GRADES
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position
from mstool.core.printable import one_line
from mstool.core.results import Analysis, Deduction
from mstool.core.shape import Cell, label, lowest, select, shape_of


def draw_position(source: Position | Game, canvas: Canvas) -> list[Text]:
    rule = source.extra.get("rule")  # from `solve --positions`
    state = f"next step: {one_line(rule)}" if rule in (*GRADES, "guess") else None
    picture = _Picture(source, canvas, None)
    return [*_title(source, canvas, source.status if isinstance(source, Game) else state), *picture.lines()]


def draw_findings(result: Analysis | Deduction, canvas: Canvas, told: Collection[Cell]) -> list[Text]:
    """`told` are the cells to pick out, because a printed step speaks of them."""
    return [*_title(result.source, canvas), *_Picture(result.source, canvas, result, told).lines()]


def _title(source: Position | Game, canvas: Canvas, *more: str | None) -> list[Text]:
    flags = "".join(source.grid).count(FLAG)
    return title(source, canvas, counted(flags, "flag") if flags else None, *more)


class _Picture:
    """A grid with its marks, and a key to just those that are in view."""

    def __init__(
        self,
        source: Position | Game,
        canvas: Canvas,
        result: Analysis | Deduction | None,
        told: Collection[Cell] = (),
    ) -> None:
        self._source, self._canvas, self._palette, self._told = source, canvas, canvas.palette, told
        self._safe = set(result.safe_cells if result else ())
        self._mines = set(result.mine_cells if result else ())
        self._odds = result.probabilities if isinstance(result, Analysis) else None
        self._move = result.best.cell if isinstance(result, Analysis) and result.best else None
        shape = shape_of(source.rows, source.cols)
        touched = shape.around(select(source.grid, CLUES))
        self._touched = shape.split(shape.digits([touched]))
        frontier = touched & select(source.grid, HIDDEN)
        focus = self._move or min(self._safe, default=shape.cell(lowest(frontier or 1)))
        self._view = view_of(source, canvas, focus)
        self._keys: dict[str, Tile] = {}

    def lines(self) -> list[Text]:
        board = board_lines(self._source, self._view, self._tile_at)
        # By glyph, so that the key has one order whichever cell is met first.
        entries = sorted(self._keys.items(), key=lambda entry: entry[1].text, reverse=True)
        return [*board, *self._canvas.phrases(*[key(tile, meaning) for meaning, tile in entries])]

    def _tile_at(self, row: int, col: int) -> Tile:
        tile, meaning = self._marked((row, col), self._source.grid[row][col])
        if meaning:
            self._keys.setdefault(meaning, tile)
        return tile

    def _marked(self, cell: Cell, symbol: str) -> tuple[Tile, str]:
        """A cell's tile, and what the key says of it."""
        palette = self._palette
        if symbol in CLUES:
            if cell in self._told:
                return lit(palette.shown(symbol), palette, self._view.cell_width), "clue in a step"
            return palette.shown(symbol), ""
        if cell == self._move:
            return palette.move, f"open {label(cell)}"
        if symbol == HIT:
            return palette.hit, "the mine that lost"
        if cell in self._safe:
            return (palette.wrong_flag, "wrong flag") if symbol == FLAG else (palette.proved_safe, "safe")
        if cell in self._mines:
            if symbol == FLAG:
                return palette.flag, ""
            return palette.proved_mine if cell in self._told else palette.known_mine, "mine"
        return self._unproved(cell, symbol)

    def _unproved(self, cell: Cell, symbol: str) -> tuple[Tile, str]:
        palette, (row, col), width = self._palette, cell, self._view.cell_width
        risk = self._odds[row][col] if self._odds else None
        if symbol == FLAG and (risk is not None or self._safe or self._mines):
            style = palette.flag.style if risk is None else heat(risk)
            return Tile(palette.glyphs.flag + "?" if width > 1 else "?", style), "unproved flag"
        if risk is None:
            return palette.shown(symbol), ""
        if self._touched[row][col] == "0":
            return palette.untouched(risk), f"{percent(risk)} each"
        meaning = "% risk" if palette.shows_percent(width) else "risk: a under 10%, b under 20%, and so on"
        return palette.odds(risk, width, col), meaning
