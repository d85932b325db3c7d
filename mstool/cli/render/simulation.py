"""Drawing a win rate, and the heat map of the first click."""

from math import sqrt
from statistics import NormalDist

from rich.text import Text

from mstool.api.simulate import canonical_cell
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.grid import Viewport, draw_grid, legend_entry
from mstool.cli.render.palette import FAINT, Look, styled
from mstool.core.english import counted, percent
from mstool.core.intervals import wilson
from mstool.core.printable import one_line
from mstool.core.results import Simulation
from mstool.core.shape import Cell, label
from mstool.view.captions import listed, mine_total, simulation_remarks, simulation_verdict

# Green is kept for the starts that may be the best. The others run from yellow to red.
_SHADES = tuple(f"color(16) on color({colour})" for colour in (114, 229, 222, 215, 209, 203))
_CELL_WIDTH = 3


def draw_simulation(result: Simulation, canvas: Canvas) -> list[Text]:
    return [
        *canvas.phrases(
            Text(f"{result.rows} x {result.cols}", "bold"),
            mine_total(result),
            f"first click {result.first_click}",
            f"strategy {one_line(result.strategy)}",
            f"seed {one_line(result.seed)}",
        ),
        *(_heat_map(result, canvas) if result.win_rates else ()),
        styled(simulation_verdict(result)),
        *map(styled, simulation_remarks(result)),
    ]


class _Scale:
    """Sorts win rates into bands. Band 0 holds those that chance alone could have put below the highest."""

    def __init__(self, rates: list[float], games: int) -> None:
        self.top, self.bottom = max(rates), min(rates)
        intervals = [wilson(rate * games, games) for rate in set(rates)]
        self.margin = max(high - low for low, high in intervals) / 2
        # Among many equally good starts, some pair will differ by far more than the margin. So the 5% chance
        # of a false alarm is shared among all pairs, which keeps such a map one colour at least 19 times in
        # 20.
        pairs = max(len(rates) * (len(rates) - 1) // 2, 1)
        widening = NormalDist().inv_cdf(0.025 / pairs) / NormalDist().inv_cdf(0.025)
        self._floor = self.top - sqrt(2) * widening * self.margin
        self._step = max(self.margin, (self._floor - self.bottom) / (len(_SHADES) - 1))

    def band(self, rate: float) -> int:
        if rate >= self._floor:
            return 0
        return min(1 + int((self._floor - rate) / self._step), len(_SHADES) - 1)


def _heat_map(result: Simulation, canvas: Canvas) -> list[Text]:
    table = result.win_rates or ()
    rates = {
        (row, col): rate
        for row, line in enumerate(table)
        for col, rate in enumerate(line)
        if rate is not None and canonical_cell(result.rows, result.cols, (row, col)) == (row, col)
    }
    scale, view = _Scale(list(rates.values()), result.games), _viewport(result, canvas)
    lines = draw_grid(view, lambda row, col: _look(table[row][col], scale, canvas))
    if len(view.cols) < result.cols:
        lines.append(Text("The top left corner of the board; its other corners are mirror images.", FAINT))
    games = counted(result.games, "game")
    return [
        *lines,
        Text(f"Percent won from each start, of {games} each: margin {100 * scale.margin:.1f} points."),
        *_legend(list(rates.values()), scale, canvas, gaps=any(None in line for line in table)),
        _verdict(rates, scale),
    ]


def _viewport(result: Simulation, canvas: Canvas) -> Viewport:
    """The whole board if it fits, or else what fits of its top left quarter, which the
    other quarters mirror.
    """
    room = max((canvas.width - len(str(result.rows)) - 1) // _CELL_WIDTH, 1)
    if result.cols <= room:
        return Viewport(range(result.rows), range(result.cols), _CELL_WIDTH)
    return Viewport(range((result.rows + 1) // 2), range(min((result.cols + 1) // 2, room)), _CELL_WIDTH)


def _look(rate: float | None, scale: _Scale, canvas: Canvas) -> Look:
    if rate is None:
        return canvas.palette.hidden
    band, number = scale.band(rate), round(100 * rate)
    star = _star(band, canvas) or " "
    return Look(f"{number:2}{star}" if number < 100 else f"++{star}", _SHADES[band])


def _star(band: int, canvas: Canvas) -> str:
    return "*" if band == 0 and not canvas.palette.coloured else ""


def _legend(rates: list[float], scale: _Scale, canvas: Canvas, *, gaps: bool) -> list[Text]:
    bands: dict[int, list[float]] = {}
    for rate in sorted(rates, reverse=True):
        bands.setdefault(scale.band(rate), []).append(rate)
    entries = [legend_entry(Look(_star(0, canvas), _SHADES[0]), "may be the best")]
    if canvas.palette.coloured:
        entries += [legend_entry(Look("", _SHADES[band]), _span(bands[band])) for band in bands if band]
    return canvas.phrases(
        *entries,
        "++ rounds to 100" if round(100 * scale.top) == 100 else None,
        legend_entry(canvas.palette.hidden, "not played") if gaps else None,
    )


def _span(rates: list[float]) -> str:
    low, high = percent(min(rates)), percent(max(rates))
    return low if low == high else f"{low} to {high}"


def _verdict(rates: dict[Cell, float], scale: _Scale) -> Text:
    first, *rivals = sorted(
        (cell for cell, rate in rates.items() if scale.band(rate) == 0), key=lambda cell: -rates[cell]
    )
    highest = f"{label(first)} at {percent(scale.top)}"
    if rivals and scale.band(scale.bottom) == 0:
        return Text.assemble(("No start stands out", "bold"), ": chance could explain it all. Raise --games.")
    if rivals:
        return Text.assemble(("Highest", "bold"), f": {highest}, within chance of {listed(rivals, 2)}.")
    return Text.assemble(
        ("Best start" if len(rates) > 1 else "The only start played", "bold"), f": {highest}."
    )
