"""A picture of any document: a board, a position, what is proved of it, its odds, or a heat map."""

from collections.abc import Iterator
from dataclasses import replace

from mstool.core.board import MINE, Board, number_rows
from mstool.core.english import counted
from mstool.core.game import Game
from mstool.core.position import FLAG, HIDDEN, HIT, Position
from mstool.core.results import (
    Analysis,
    BoardAnalysis,
    Deduction,
    Document,
    Simulation,
    Solution,
    Source,
    source_of,
)
from mstool.core.shape import label, select, shape_of
from mstool.formats.drawing import COVERED, OPEN, Picture, Tile, draw
from mstool.formats.reading import Note

_CLASSIC = ("#1440d6", "#137a21", "#d11a1a", "#14147d", "#7d1414", "#0d7f80", "#000000", "#6b6b6b")
_OPENED = {"0": Tile(OPEN)} | {
    str(number): Tile(OPEN, text=str(number), colour=colour) for number, colour in enumerate(_CLASSIC, 1)
}
_SEEN = _OPENED | {
    HIDDEN: Tile(COVERED, raised=True),
    FLAG: Tile(COVERED, raised=True, glyphs=("flag",)),
    HIT: Tile("#f2463c", glyphs=("mine",)),
}
_TRUTH = _OPENED | {MINE: Tile("#d5d9df", glyphs=("mine",))}
_SAFE = Tile("#7fdc93", raised=True, glyphs=("safe",))
_MINED = Tile("#e8716a", raised=True, glyphs=("mine",))
_PROVED_FLAG = replace(_SEEN[FLAG], fill="#d9c4c6")
_WRONG_FLAG = replace(_SAFE, glyphs=("flag", "wrong"))

# From pale to dark as well as from yellow to red, so that it reads in grey and to every eye.
_RISKS = ((255, 253, 222), (254, 224, 139), (253, 174, 97), (246, 143, 92), (238, 120, 104))
_RATES = ((247, 251, 240), (204, 235, 197), (123, 204, 196), (84, 172, 214))


def write(document: Document, note: Note) -> bytes:
    if isinstance(document, Simulation):
        return draw(_simulation(document, note))
    source = source_of(document)
    if isinstance(source, Game):
        note("the picture of a game shows what its player sees, and not the layout")
    if getattr(document, "steps", None):
        note("the picture leaves out the steps")
    caption = [_heading(source), *_verdict(document)]
    if isinstance(source, Board):
        tiles = (_TRUTH[symbol] for row in number_rows(source) for symbol in row)
        key = [] if source.start is None else [(None, f"start at {label(source.start)}")]
        return draw(Picture(source.rows, source.cols, tiles, caption, source.start, key))
    if isinstance(document, Analysis | Deduction):
        return draw(_reasoned(document, caption))
    tiles = (_SEEN[symbol] for row in source.grid for symbol in row)
    return draw(Picture(source.rows, source.cols, tiles, caption))


def _heading(source: Source) -> str:
    total = "mine total unknown" if source.mines is None else counted(source.mines, "mine")
    name = f"{_short(str(source.id))}: " if isinstance(source.id, str | int) else ""
    return f"{name}{source.rows} \u00d7 {source.cols}, {total}"


def _verdict(document: Document) -> Iterator[str]:
    if isinstance(document, Board | BoardAnalysis):
        if document.no_guess is not None:
            grade = f", grade {document.grade}" if document.grade else ""
            yield f"No-guess{grade}" if document.no_guess else "Needs a guess"
        if isinstance(document, BoardAnalysis):
            openings, islands = counted(document.openings, "opening"), counted(document.islands, "island")
            yield f"3BV {document.bbbv}, {openings}, {islands}"
        if document.seed is not None:
            yield f"Seed {_short(document.seed)}" + (f", board {document.index}" if document.index else "")
    elif isinstance(document, Solution):
        guesses = len(document.guesses)
        yield document.status.capitalize() + (
            f" after {guesses} guess{'es' * (guesses > 1)}" if guesses else ""
        )
    elif isinstance(document, Analysis | Deduction):
        if isinstance(document, Analysis) and (best := document.best):
            win = "" if best.win is None else f", {_percent(best.win, 1)}% to win"
            risk = f"{_percent(best.risk, 1)}% risk{win}" if best.risk else "proved safe"
            yield f"Open {label(best.cell)}: {risk}"
        elif not document.safe_cells:
            yield "No cell is proved safe"
        if not document.complete:
            yield "Cut short: more may follow from the clues, and the odds are missing"


def _reasoned(result: Analysis | Deduction, caption: list[str]) -> Picture:
    source: Position | Game = result.source
    safe, mines = set(result.safe_cells), set(result.mine_cells)
    odds, best = (result.probabilities, result.best) if isinstance(result, Analysis) else (None, None)

    def tile(row: int, col: int, symbol: str) -> Tile:
        if (row, col) in safe:
            return _WRONG_FLAG if symbol == FLAG else _SAFE
        if (row, col) in mines:
            return _PROVED_FLAG if symbol == FLAG else _MINED
        if odds is None or (risk := odds[row][col]) is None:
            return _SEEN[symbol]
        return _odds(risk, symbol)

    tiles = (
        tile(row, col, symbol) for row, cells in enumerate(source.grid) for col, symbol in enumerate(cells)
    )
    return Picture(source.rows, source.cols, tiles, caption, best.cell if best else None, _key(result))


def _key(result: Analysis | Deduction) -> list[tuple[Tile | None, str]]:
    """Only the tiles that the picture has."""
    source = result.source
    flags = set(shape_of(source.rows, source.cols).cells(select(source.grid, FLAG)))
    safe, mines = set(result.safe_cells), set(result.mine_cells)
    odds, best = (result.probabilities, result.best) if isinstance(result, Analysis) else (None, None)
    entries = [
        (best, None, "best move"),
        (safe - flags, _SAFE, "proved safe"),
        (mines - flags, _MINED, "proved mine"),
        (mines & flags, _PROVED_FLAG, "proved flag"),
        (safe & flags, _WRONG_FLAG, "wrong flag"),
        (odds and flags - safe - mines, _odds(0.5, FLAG), "unproved flag"),
        (
            any(0 < (risk or 0) < 1 for row in odds or () for risk in row),
            _odds(0.25, HIDDEN),
            "% chance of a mine",
        ),
    ]
    return [(tile, words) for is_shown, tile, words in entries if is_shown]


def _odds(risk: float, symbol: str) -> Tile:
    text = _percent(risk, 0)
    glyphs = {FLAG: ("note",), HIT: ("wrong",)}.get(symbol, ())
    return Tile(_shade(_RISKS, round(risk, 2)), raised=True, glyphs=glyphs, text=text, is_small=True)


def _simulation(result: Simulation, note: Note) -> Picture:
    low, high = (_percent(end, 1) for end in result.interval)
    caption = [
        f"{result.rows} \u00d7 {result.cols}, {counted(result.mines, 'mine')}",
        f"Strategy {_short(result.strategy)} wins {_percent(result.win_rate, 1)}% of {result.games:,} games "
        f"from {label(result.start)} (95% interval {low} to {high}%)",
        f"First click {result.first_click}, seed {_short(result.seed)}",
    ]
    rates = [rate for row in result.win_rates or () for rate in row]
    known = [rate for rate in rates if rate is not None]
    if not known:
        note("without --heat-map the picture shows only the start cell")
        rates, known = [None] * (result.rows * result.cols), [result.win_rate]
        rates[result.start[0] * result.cols + result.start[1]] = result.win_rate
    least, spread = min(known), max(known) - min(known) or 1

    def tile(rate: float | None) -> Tile:
        if rate is None:
            return _SEEN[HIDDEN]
        return Tile(_shade(_RATES, (rate - least) / spread), text=_percent(rate, 1), is_small=True)

    key = [(tile(max(known)), "% won from that first click"), (None, f"start {label(result.start)}")]
    return Picture(result.rows, result.cols, map(tile, rates), caption, result.start, key)


def _shade(stops: tuple[tuple[int, int, int], ...], share: float) -> str:
    place = share * (len(stops) - 1)
    below = min(int(place), len(stops) - 2)
    channels = zip(stops[below], stops[below + 1], strict=True)
    return "#" + "".join(f"{round(low + (high - low) * (place - below)):02x}" for low, high in channels)


def _percent(chance: float, decimals: int) -> str:
    """Only a certainty is 0 or 100."""
    if chance in (0, 1):
        return str(int(100 * chance))
    least = 10**-decimals
    return f"{min(max(100 * chance, least), 100 - least):.{decimals}f}"


def _short(text: str) -> str:
    return text if len(text) <= 60 else text[:57] + "..."
