"""Where a game's clicks and seconds went.

Each move gets one kind, and the wait before it counts to that kind.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress

from mstool.core import metrics
from mstool.core.board import mine_set
from mstool.core.breakdown import CLICK_KINDS, Breakdown, ClickKind, Spent
from mstool.core.budget import paced
from mstool.core.errors import OutOfWorkError
from mstool.core.game import Game
from mstool.core.options import GRADES, Grade
from mstool.core.position import CLUES, FLAG, Position
from mstool.core.record import MutableGame, Record, play_keys
from mstool.core.shape import CellIndex, indexes, select, shape_of
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder


def breakdown(record: Record, kinds: Sequence[ClickKind], seconds: float) -> Breakdown:
    """Add up a game's clicks and seconds for each kind of click that occurs in it.

    `kinds` holds the kind of each move in `record`, and `seconds` is the length of the game.
    """
    clicks, spent = dict.fromkeys(CLICK_KINDS, 0), dict.fromkeys(CLICK_KINDS, 0.0)
    clock = 0.0
    for move, kind in zip(record.moves, kinds, strict=True):
        now = min(max(move.seconds, clock), seconds)  # a file's times may run backwards, or past its end
        clicks[kind] += 1
        spent[kind] += now - clock
        clock = now
    clicks["wasted"] += record.wasted_clicks  # a file may list some wasted clicks among its moves, too
    spent["idle"] = seconds - clock
    parts = {kind: Spent(clicks=clicks[kind], seconds=round(spent[kind], 9)) for kind in CLICK_KINDS}
    return {kind: part for kind, part in parts.items() if part["clicks"] or part["seconds"]}


def move_kinds(game: Game, record: Record, guesses: Collection[int | None]) -> list[ClickKind]:
    """Return the kind of click of each recorded move.

    `guesses` holds the indexes of the moves not proved safe.
    """
    current, by_auto = MutableGame(Game(game.board, record.before)), auto_moves(game, record)
    shape, has_begun = current.shape, bool(select(current.grid, CLUES))
    edges = _opening_edges(game) - {shape.index(move.cell) for move in record.moves if move.action == "chord"}
    kinds: list[ClickKind] = []
    flag_moves: dict[CellIndex, int] = {}  # for each cell, the index of the last move that flagged it
    safe_by_one_clue: set[CellIndex] = set()
    for place, (_, action, row, col) in enumerate(paced(record.moves)):
        targets = current.targets(action, (row, col))
        kind: ClickKind
        if place in by_auto:
            kind = "auto"
        elif not targets:
            kind = "wasted"
        elif action == "flag":
            kind, flag_moves[targets[0]] = "unused_flag", place  # until a chord uses it
        elif not has_begun:
            kind = "first"
        elif place in guesses:
            kind = "guess"
        elif (rule := _rule_needed(current, targets, safe_by_one_clue)) != "single":
            kind = rule
        elif action == "chord" and len(targets) == 1:
            kind = "short_chord"
        else:
            kind = "opening_edge" if edges.issuperset(targets) else "single"
        kinds.append(kind)
        if action == "chord" and targets:
            for near in shape.neighbours(shape.index((row, col))):
                is_flagged = near in flag_moves and current.shows(shape.cell(near)) == FLAG
                if is_flagged and kinds[flag_moves[near]] != "flag":
                    kinds[flag_moves[near]] = "short_chord" if kind == "short_chord" else "flag"
        has_begun = has_begun or (action != "flag" and bool(targets))
        current.play(action, (row, col))
    return kinds


def help_taken(game: Game) -> list[str]:
    """Return the kinds of help that a saved game says its player used, such as `hints` or `auto`."""
    helps = play_keys(game.extra).get("help")
    return [kind for kind in helps if isinstance(kind, str)] if isinstance(helps, list | tuple) else []


def auto_moves(game: Game, record: Record) -> set[int]:
    """Return the indexes of the moves that the `auto` helper made for the player.

    Release 1.1 did not list those moves, so in its games they are recognised by having the same time as the
    move before or after.
    """
    if record.auto_moves or "auto" not in help_taken(game):
        return record.auto_moves
    moves = record.moves
    tied = [place for place in range(1, len(moves)) if moves[place].seconds == moves[place - 1].seconds]
    return {*tied, *(place - 1 for place in tied)}


def _opening_edges(game: Game) -> set[CellIndex]:
    """Return the numbered cells that border an opening, which are revealed for free when the opening is
    clicked.
    """
    shape = shape_of(game.rows, game.cols)
    zeros = metrics.zeros(shape, mine_set(game.board))
    return set(indexes(shape.around(zeros) ^ zeros))


def _rule_needed(current: MutableGame, cells: Sequence[CellIndex], safe_by_one_clue: set[CellIndex]) -> Grade:
    """Return the weakest rule that proves all of `cells` safe. The caller must know that some rule does.

    Every cell that the one-clue rule proves safe is added to `safe_by_one_clue`, to save work on later moves.
    """
    if safe_by_one_clue.issuperset(cells):
        return "single"
    known = Knowledge.of_position(Position(current.grid))
    ladder, wanted = Ladder(known), known.shape.set_of(cells)
    for rule in GRADES[:-1]:
        with suppress(OutOfWorkError):  # what was proved until then stands
            ladder.climb(rule)
        if rule == "single":
            safe_by_one_clue.update(indexes(known.safe & ~known.opened))
        if not wanted & ~known.safe:
            return rule
    return "count"
