"""Keeping the record of a game while it is played."""

from collections.abc import Iterator
from dataclasses import replace

from mstool.core.board import mine_set, start_of
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT
from mstool.core.record import Action, MutableGame, Record, TimedMove, record_of
from mstool.core.shape import Cell, select
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder

_MOST_CELLS_FOR_AUTO = 256 * 256  # on a larger board, listing its moves would take longer than making them

Moves = list[tuple[Action, Cell]]


class Recorder:
    """Keeps a game's `record`. Moves are added in turns, and `undo` takes back all the moves of one turn."""

    def __init__(self, game: Game) -> None:
        """Continue the game's own record or, if it has none, begin a record at its present grid."""
        self.record = record_of(game) or _record_from(game)
        self._turns: list[tuple[Record, int]] = []

    def add(self, seconds: float, moves: Moves | None, after: Game, *, is_auto: bool = False) -> None:
        """Record a turn whose `moves` led to the game `after`.

        If they are None, the record starts afresh there.
        """
        record, count = self.record, len(self.record.moves)
        self._turns.append((record, count))
        if moves is None:
            self.record = Record(before=after.grid)
            return
        record.moves += [TimedMove(round(seconds, 3), action, *cell) for action, cell in moves]
        if is_auto:
            record.auto_moves.update(range(count, len(record.moves)))

    def undo(self, after: Game) -> None:
        """Take back the last turn, which leaves `after`. The player's clicks in it still count."""
        if self._turns:
            self.record, count = self._turns.pop()
        elif self.record.moves:  # the loss of a game that was resumed
            count = len(self.record.moves) - 1
        else:
            self.record = _record_from(after)
            return
        record, undone = self.record, set(range(count, len(self.record.moves)))
        record.wasted_clicks += len(undone - record.auto_moves)
        record.auto_moves -= undone
        del record.moves[count:]


def opening_moves(game: Game) -> Moves:
    """The moves that open the start, if nothing is open yet."""
    if select(game.grid, CLUES + HIT):
        return []
    row, col = start = start_of(game.board)
    return [("flag", start), ("open", start)] if game.grid[row][col] == FLAG else [("open", start)]


def proved_moves(game: Game, after: Game) -> Moves | None:
    """The moves that `auto` made from `game` to `after`, in an order in which each is proved when it is made.

    Returns None if the board is too large, or no such order is found.
    """
    if game.rows * game.cols > _MOST_CELLS_FOR_AUTO:
        return None
    current = MutableGame(game)
    moves = [move for move in opening_moves(game) if current.play(*move)]
    try:
        for action, cell in _proved_in_turn(Game(game.board, current.grid), after):
            if current.shows(cell) == FLAG and action == "open" and current.play("flag", cell):
                moves.append(("flag", cell))
            if current.shows(cell) == HIDDEN and current.play(action, cell):
                moves.append((action, cell))
    except OutOfWorkError:
        return None
    return moves if current.grid == tuple(after.grid) else None


def _proved_in_turn(game: Game, after: Game) -> Iterator[tuple[Action, Cell]]:
    known = Knowledge.of_position(game.position)
    shape, ladder, numbers = known.shape, Ladder(known), known.shape.counts(mine_set(game.board))
    # The flags come first, since none can follow an open that wins.
    yield from (("flag", cell) for cell in shape.cells(select(after.grid, FLAG)))
    to_open = select(after.grid, CLUES) & ~known.opened
    while to_open:
        ladder.climb("pair")
        if not known.safe & to_open:
            ladder.climb()
        if not (safe := known.safe & to_open):
            break
        to_open ^= safe
        yield from (("open", cell) for cell in shape.cells(safe))
        known.opened |= safe
        known.numbers = replace(known, numbers=numbers).visible().numbers


def _record_from(game: Game) -> Record:
    return Record(before=game.grid if any(row.strip(HIDDEN) for row in game.grid) else None)
