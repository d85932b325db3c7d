"""How each cell of a game looks. The layout is read only once the game is over."""

from mstool.cli.render.palette import Palette, Tile
from mstool.cli.render.parts import lit
from mstool.core.board import MINE
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.core.results import Analysis, Step
from mstool.core.shape import Cell
from mstool.play.state import ScreenState

_CURSOR = "bold color(16) on color(45)"


class Tiles:
    def __init__(self, scene: ScreenState, palette: Palette, cell_width: int) -> None:
        self._palette, self._width, self._cursor = palette, cell_width, scene.cursor
        session, advice, odds = scene.session, scene.advice, scene.odds
        self._grid, self._won = session.game.grid, session.status == "won"
        self._layout = session.game.layout if scene.score and not odds else None
        self._usual = {symbol: palette.shown(symbol) for symbol in CLUES + HIDDEN + FLAG + HIT}
        self._move = advice.move if advice else None
        self._clues = {clue for step in advice.steps for clue in step.clues} if advice else set()
        self._risks = odds.probabilities if odds else None
        self._proved: dict[Cell, float] = {}
        # With the odds at hand, these lists would only repeat them.
        proofs: list[Step | Analysis] = [odds] if odds and not self._risks else []
        for proof in [*proofs, *(advice.steps if advice else ())]:
            self._proved |= dict.fromkeys(proof.safe_cells, 0) | dict.fromkeys(proof.mine_cells, 1)

    def at(self, row: int, col: int) -> Tile:
        tile = self._plain((row, col))
        return self._under_cursor(tile) if (row, col) == self._cursor else tile

    def _plain(self, cell: Cell) -> Tile:
        palette, (row, col) = self._palette, cell
        symbol = self._grid[row][col]
        usual = self._usual[symbol]
        if symbol in CLUES:
            return lit(usual, palette, self._width) if cell in self._clues else usual
        if symbol == HIT:
            return usual
        if self._won:
            return palette.flag
        if self._layout and (self._layout[row][col] == MINE) != (symbol == FLAG):
            return palette.wrong_flag if symbol == FLAG else palette.mine
        if self._move and cell == self._move.cell:
            return palette.wrong_flag if symbol == FLAG and not self._move.risk else palette.move
        risk = self._risks[row][col] if self._risks else self._proved.get(cell)
        return usual if risk is None else self._weighed(cell, symbol == FLAG, risk)

    def _weighed(self, cell: Cell, flagged: bool, risk: float) -> Tile:
        palette, (row, col) = self._palette, cell
        if risk == 0:
            return palette.wrong_flag if flagged else palette.proved_safe
        if risk == 1:
            return palette.flag if flagged else palette.proved_mine
        tile = palette.odds(risk, self._width, col)
        if flagged:
            return Tile(palette.glyphs.flag + "?", tile.style)
        block = "".join(line[max(col - 1, 0) : col + 2] for line in self._grid[max(row - 1, 0) : row + 2])
        return tile if block.strip(HIDDEN + FLAG + HIT) else palette.untouched(risk)

    def _under_cursor(self, tile: Tile) -> Tile:
        """Marked in the text too, where there is room, since a terminal may show no style at all."""
        text = tile.text.strip("'()")
        text = f"[{text}]" if len(text) + 2 <= self._width else f">{text}"[-self._width :]
        if not self._palette.coloured:
            return Tile(text, "reverse")
        is_marked = tile in (self._palette.hit, self._palette.wrong_flag)
        return Tile(text, tile.style if is_marked else _CURSOR)
