"""RAWVF, the text of a replay: `Key: Value` lines, the rows under `Board:`, and an event a line."""

import re
from collections.abc import Iterator

from mstool.core.board import MINE, SAFE, Board
from mstool.core.budget import paced
from mstool.core.checks import MAX_SIDE, quoted
from mstool.core.errors import InputError
from mstool.core.game import Game
from mstool.core.options import option
from mstool.core.position import FLAG
from mstool.core.record import (
    LONGEST_GAME,
    MutableGame,
    Record,
    TimedMove,
    as_seconds,
    bbbv_solved,
    play_keys,
    record_of,
)
from mstool.core.results import Document, Source, source_of
from mstool.core.shape import Cell
from mstool.formats.limits import LineError
from mstool.formats.lines import Lines, NumberedLine, content
from mstool.formats.mouse import Mouse, ReplayedGame
from mstool.formats.reading import Note, NumberedOutcome, ReadOptions, attempt, number
from mstool.formats.writing import board_in, note_losses

_SQUARE = 16  # pixels, unless the header says otherwise
_MOST_WASTED = 10_000  # clicks that are written
_MOST_CLICKS = 10**10  # that a header may state
_CLOCKS_AGREE = 0.1  # seconds; a stated time that is further from the events' is not believed
_BUTTONS = {"open": "l", "flag": "r", "chord": "m"}

_TIME = r"-?\d{1,10}(?:[.,]\d{1,20})?"
_PIXELS = r"(-?\d{1,10})(?:\.\d++)?"
_NAMES = "lc|lr|rc|rr|mc|mr|mv|sc"
_PLACE = rf"(?:-?\d++\s++-?\d++\s*+)?\(\s*+{_PIXELS}[\s,]++{_PIXELS}\s*+\)"
_MOUSE = re.compile(rf"(?ai)({_TIME})\s++({_NAMES})\s*+{_PLACE}")
_MARKS_TOGGLE = re.compile(rf"(?ai)({_TIME})\s++(mt)\b")
_MEANT_FOR_MOUSE = re.compile(rf"(?ai)(\S++\s++)?({_NAMES})\b|.*\(\s*+-?\d")
_SCROLL = re.compile(rf"(?ai){_TIME}\s++s[xy]\b")
_RESULT = re.compile(rf"(?ai)(?:{_TIME}\s++)?(won|boom|blast|lost)\s*+$")
_WHOLE_LINE = re.compile(rf"(?ai)(?:{_TIME}\s++)?(?:\w++\s++\d++\s++\d++|start|nonstandard)")
_FIRST_LINE = re.compile(r"(?ai)(rawvf_version|description|width)\s*+:")
_BOARD = re.compile(r"(?ai)board\s*+:")
_EVENTS = re.compile(r"(?ai)events\s*+:")
_ROW = re.compile(r"[*.0-8]+")


def read(lines: Lines, options: ReadOptions, note: Note) -> Iterator[NumberedOutcome]:
    """Read each RAWVF replay in the text. There may be several, if files were joined end to end."""
    kept: list[NumberedLine] = []
    has_board = False
    for at, text in paced(content(lines)):
        text = text.strip().lstrip("\ufeff")
        if has_board and _FIRST_LINE.match(text):
            yield kept[0][0], attempt(_source, kept, note)
            kept, has_board = [], False
        kept.append((at, text))
        has_board = has_board or bool(_BOARD.fullmatch(text) or _EVENTS.fullmatch(text))
    if kept:
        yield kept[0][0], attempt(_source, kept, note)


def _source(lines: list[NumberedLine], note: Note) -> Source:
    first_row = _first_row(lines)
    pairs = (text.partition(":") for _, text in lines[:first_row])
    header = {key.strip().lower(): value.strip().lower() for key, _, value in pairs}
    if "scenario" in header:
        raise InputError(
            "this replay is of a practice scenario, which begins with cells open, and is no whole game"
        )
    layout = _layout(header, lines[first_row:])
    events = lines[first_row + len(layout) :]
    if not events:
        raise InputError("this RAWVF replay ends after its board; it may be cut short")
    replayed = ReplayedGame(layout, note)
    game = _played(replayed, header, events)
    if not replayed.seen.over:
        _check_unfinished(header, events, note)
    elif (said := _stated_result(header, events)) not in (None, game.status):
        raise InputError(f"the replay says that it was {said}, but by its events it was {game.status}")
    return game if record_of(game) != Record() else Board(layout)


def _first_row(lines: list[NumberedLine]) -> int:
    """The index of the board's first row: the line under `Board:` or, without that heading, the first row."""
    headings = [place for place, (_, text) in enumerate(lines) if _BOARD.fullmatch(text)]
    if headings[1:]:
        raise LineError(
            f"line {lines[headings[1]][0]}: the board changes in mid-game, which mstool cannot follow"
        )
    if headings:
        return headings[0] + 1
    for place, (_, text) in enumerate(lines):
        if _ROW.fullmatch(text):
            return place
    raise InputError("this RAWVF replay has no board; it may be cut short")


def _layout(header: dict[str, str], lines: list[NumberedLine]) -> list[str]:
    rows, cols = (_count(header, key, 1, MAX_SIDE) for key in ("Height", "Width"))
    layout = []
    for at, text in lines[:rows]:
        if len(text) != cols or not _ROW.fullmatch(text):
            raise LineError(f"line {at}: expected a row of {cols} cells, each * or 0, not {quoted(text)}")
        layout.append(re.sub(r"\d", SAFE, text))
    if len(layout) < rows:
        raise InputError(f"the board has {len(layout)} of its {rows} rows; the replay may be cut short")
    for at, text in lines[rows : rows + 1]:
        if len(text) == cols and _ROW.fullmatch(text):
            raise LineError(f"line {at}: the board has more rows than its Height of {rows}")
    mines = "".join(layout).count(MINE)
    if "mines" in header and (stated := _count(header, "Mines", 0, MAX_SIDE**2)) != mines:
        raise InputError(f"Mines is {stated}, but the board has {mines}")
    return layout


def _count(header: dict[str, str], key: str, low: int, high: int) -> int:
    value = header.get(key.lower())
    if value is None:
        raise InputError(f"this RAWVF replay has no `{key}:` line before its board")
    if not re.fullmatch(r"[0-9]+", value):
        raise InputError(f"{key} must be a whole number, not {quoted(value)}")
    return number(value, key, low, high)


def _played(replayed: ReplayedGame, header: dict[str, str], events: list[NumberedLine]) -> Game:
    square = _count(header, "SquareSize", 1, 1000) if "squaresize" in header else _SQUARE
    on = {key for key, value in header.items() if value in ("on", "true", "yes", "1")}
    mouse = Mouse(replayed, marks=bool(on & {"marks", "questionmarks"}), super_click="superclick" in on)
    shape, end, cell = replayed.seen.shape, 0.0, None
    for at, text in paced(events):
        if replayed.seen.over:
            break
        if found := _MOUSE.match(text):
            # Writers disagree on whether the column and row count from 0, so only the pixels are believed.
            row, col = int(found[4]) // square, int(found[3]) // square
            cell = (row, col) if 0 <= row < shape.rows and 0 <= col < shape.cols else None
        elif found := _MARKS_TOGGLE.match(text):
            cell = None
        elif _MEANT_FOR_MOUSE.match(text) and not _SCROLL.match(text):
            raise LineError(
                f"line {at}: expected a mouse event, such as `1.25 lc (24 40)`, not {quoted(text)}"
            )
        else:
            continue
        if abs(end := _seconds(found[1])) > LONGEST_GAME / 2:
            raise LineError(f"line {at}: the time is too large: {quoted(found[1])}")
        mouse.event(end, found[2].lower(), cell)
    if not replayed.seen.over and _stated_result({}, events):
        mouse.let_go(end, cell)  # a program may write the result in place of the last release
    stated = _seconds(header["time"]) if re.fullmatch(f"(?a){_TIME}", header.get("time", "")) else end
    start = replayed.clock_start(end, stated)
    if not replayed.seen.over and stated > end + 1:
        raise InputError(
            f"the replay is cut short: its Time is {stated:g} s, but its events stop at {end:g} s"
        )
    seconds = stated if abs(end - start - stated) <= _CLOCKS_AGREE else end - start
    ours = header if header.get("program") == "mstool" else {}
    solved = _count(ours, "Solved3BV", 0, shape.size) if "solved3bv" in ours else None
    clicks = _count(ours, "PlayerClicks", 0, _MOST_CLICKS) if "playerclicks" in ours else mouse.clicks
    return replayed.game(start, seconds, clicks, forgiving=header.get("mode") == "lucky", solved=solved)


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))


def _stated_result(header: dict[str, str], events: list[NumberedLine]) -> str | None:
    words = [found[1].lower() for _, text in events if (found := _RESULT.match(text))]
    results = {"won": "won", "win": "won", "lost": "lost", "loss": "lost", "boom": "lost", "blast": "lost"}
    return results.get(words[-1] if words else header.get("status", ""))


def _check_unfinished(header: dict[str, str], events: list[NumberedLine], note: Note) -> None:
    """Raise `InputError` if a replay that ends before a win or a loss shows signs of being cut short.

    Without such signs the user only gets a note, or nothing if the header says that the game is still in
    play.
    """
    at, last = events[-1]
    patterns = (_MOUSE.match, _MARKS_TOGGLE.match, _WHOLE_LINE.fullmatch, _EVENTS.match)
    if said := _stated_result(header, events):
        raise InputError(f"the replay says that it was {said}, but its events stop before that")
    if not any(matches(last) for matches in patterns):
        raise LineError(f"line {at}: the replay is cut short, in the middle of {quoted(last)}")
    if header.get("status") != "playing":
        note("the replay stops before the game is won or lost, so it may be cut short")


def write(document: Document, note: Note) -> bytes:
    """A game as a RAWVF replay. Without a record of all its moves, only the click on the start is written."""
    board, source = board_in(document, "rawvf"), source_of(document)
    record = record_of(source) if isinstance(source, Game) else None
    if isinstance(source, Game) and record and record.before is None:
        note_losses(document, "rawvf", ("layout", "start", "grid", "play"), note)
        game, seconds = source, as_seconds(play_keys(source.extra).get("seconds"))
    else:
        note_losses(document, "rawvf", ("layout", "start"), note)
        record, seconds = Record([TimedMove(0.0, "open", *board.start)] if board.start else []), None
        game = Game(board).open(board.start) if board.start else Game(board)
    end = max([seconds or 0.0, *(move.seconds for move in record.moves)])
    lines = [
        *("RawVF_Version: Rev5", "Program: mstool"),
        *(f"Width: {board.cols}", f"Height: {board.rows}", f"Mines: {board.mines}"),
        *("Marks: off", f"SquareSize: {_SQUARE}", f"Time: {end:.3f}", f"Status: {game.status}"),
        f"Solved3BV: {bbbv_solved(game)}",
        f"PlayerClicks: {record.clicks}",
        f"Mode: {'lucky' if play_keys(game.extra).get('forgiving') is True else 'classic'}",
        "Board:",
        *(row.replace(SAFE, "0") for row in board.layout),
        "Events:",
    ]
    clicks = _clicks(Game(board), record)
    if len(clicks) > record.clicks:
        note(
            "other programs stop an opening at a wrong flag, so extra clicks are written to take it off; "
            "mstool does not count them"
        )
    for move in clicks:
        lines += [_event(move.seconds, _BUTTONS[move.action] + half, move.cell) for half in "cr"]
    if not clicks:
        note(f"the replay has no click, which some viewers refuse; {option('start')} gives it one")
    if game.status == "playing":  # a last event keeps the clock, and no file is left without an event
        lines.append(_event(end, "mv", clicks[-1].cell if clicks else (0, 0)))
    return "\n".join([*lines, ""]).encode()


def _clicks(unplayed: Game, record: Record) -> list[TimedMove]:
    """The clicks to write for a record: its moves, its wasted clicks, and any that take off a wrong flag."""
    ours, theirs = MutableGame(unplayed), MutableGame(unplayed, flags_stop_openings=True)
    clicks: list[TimedMove] = []
    flags: set[Cell] = set()
    for move in paced(record.moves):
        ours.play(move.action, move.cell)
        theirs.play(move.action, move.cell)
        clicks.append(move)
        if move.action == "flag":
            flags ^= {move.cell} if unplayed.layout[move.row][move.col] != MINE else set()
            continue
        # Our opening took off these wrong flags. Theirs stopped at them.
        for cell in sorted(cell for cell in flags if ours.shows(cell) != FLAG):
            flags.remove(cell)
            for click in TimedMove(move.seconds, "flag", *cell), TimedMove(move.seconds, "open", *cell):
                if theirs.play(click.action, cell):
                    clicks.append(click)
    wasted = min(record.clicks - len(clicks), _MOST_WASTED)
    # While no cell is open, a chord does nothing.
    return [click._replace(action="chord") for click in clicks[:1]] * wasted + clicks


def _event(seconds: float, name: str, cell: Cell) -> str:
    row, col = cell
    x, y = (place * _SQUARE + _SQUARE // 2 for place in (col, row))
    return f"{seconds:.3f} {name} {col + 1} {row + 1} ({x} {y})"
