"""The game in play, for any front end: dealing it, making moves, taking them back, and giving help."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Literal, NamedTuple

from mstool.api.generate import make_board
from mstool.api.solve import with_known_start
from mstool.core.board import SAFE, Board, start_of
from mstool.core.errors import BudgetError, InputError
from mstool.core.game import Game
from mstool.core.position import CLUES, FLAG, HIDDEN, HIT, Position
from mstool.core.record import Record, question_marks_in, record_of, with_play_keys, without_record
from mstool.core.results import Analysis
from mstool.core.shape import Cell, select, shape_of
from mstool.play.game import coach
from mstool.play.game.pending_deal import PendingDeal, pending_deal_after
from mstool.play.game.recorder import Moves, Recorder, opening_moves, proved_moves
from mstool.play.game.score import Score, score_of
from mstool.play.stopwatch import PlayStats
from mstool.play.waiting import Waiter


class Stored(NamedTuple):
    """A board or game from a file, and its place there, from 0."""

    place: int
    document: Board | Game


class Session:
    """Plays one game after another. An action that is refused raises `MstoolError`, and changes nothing.

    Until the mines are laid, `game` is played on a board without any, so that the same rules apply.
    """

    origin: PendingDeal | Stored
    game: Game
    stats: PlayStats
    mines: int
    dealt: bool
    """Whether the mines are laid."""
    start: Cell
    """The board's start cell or, until the board is dealt, the cell that would be its start by default."""
    deal_error: BudgetError | None
    """The error from the last failed try to lay the mines, or None once they are laid."""

    def __init__(self, boards: PendingDeal | Iterator[Stored], wait_for: Waiter) -> None:
        self.wait_for = wait_for
        self._stored = iter(()) if isinstance(boards, PendingDeal) else boards
        self._begin(boards if isinstance(boards, PendingDeal) else next(boards))

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        return self.game.status

    @property
    def over(self) -> bool:
        return self.status != "playing"

    @property
    def is_part_played(self) -> bool:
        """Whether the game's clock has run, and the game is not over."""
        return self.stats.seconds > 0 and not self.over

    @property
    def untouched(self) -> bool:
        """Whether no cell is open."""
        return not select(self.game.grid, CLUES)

    @property
    def moves(self) -> int:
        """How many moves `undo` can take back."""
        return len(self._history)

    @property
    def record(self) -> Record:
        """The record of the game's moves, without those that were taken back."""
        return self._recorder.record

    @property
    def position(self) -> Position:
        """What the player sees: the grid and the mine total."""
        return Position(self.game.grid, self.mines)

    @property
    def question_marks(self) -> set[Cell]:
        """The hidden cells that have the player's question mark.

        The rules and the advice ignore these marks.
        """
        return {(row, col) for row, col in self._questioned if self.game.grid[row][col] == HIDDEN}

    @property
    def mines_left(self) -> int:
        """The counter: the total less the flags."""
        return 0 if self.status == "won" else self.mines - "".join(self.game.grid).count(FLAG)

    def open(self, cell: Cell) -> None:
        game = self._clicked(self.game.open, cell)  # if the rules refuse the click, no mine is laid
        self._move(game if self.dealt else self._with_mines(cell).open(cell), [("open", cell)])

    def flag(self, cell: Cell) -> None:
        self._move(self._clicked(self.game.flag, cell), [("flag", cell)])
        self._questioned.discard(cell)

    def flag_or_question(self, cell: Cell) -> None:
        """Change a hidden cell to a flag, a flag to a question mark, and a question mark back to hidden."""
        if cell in self.question_marks:
            self._questioned.remove(cell)
            self.waste_click()
            return
        self.flag(cell)
        if self.game.grid[cell[0]][cell[1]] == HIDDEN:
            self._questioned.add(cell)

    def flag_around(self, cell: Cell) -> bool:
        """Flag a clue's hidden neighbours if it needs them all as mines. Returns whether any was flagged."""
        game, shape = self.game, shape_of(self.game.rows, self.game.cols)
        around = shape.around(1 << shape.index(cell))
        hidden = shape.cells(around & select(game.grid, HIDDEN))
        if not hidden or game.grid[cell[0]][cell[1]] != str((around & ~select(game.grid, CLUES)).bit_count()):
            return False
        self._move(reduce(Game.flag, hidden, game), [("flag", near) for near in hidden])
        return True

    def chord(self, cell: Cell) -> None:
        self._move(self._clicked(self.game.chord, cell), [("chord", cell)])

    def waste_click(self) -> None:
        """Count a click that made no move."""
        if not self.over:
            self.record.wasted_clicks += 1

    def undo(self) -> None:
        """Take back one move. The mines stay, even if that was the move that laid them."""
        if not self._history:
            raise InputError("there is no move to take back")
        before, self.game = self.game, Game(self.game.board, self._history.pop())
        self._recorder.undo(self.game)
        if any(select(before.grid, kind) != select(self.game.grid, kind) for kind in (CLUES, HIT)):
            self.stats.helps.add("undo")  # taking back a flag tells the player nothing
        self.stats.run(self.dealt)

    def retry(self) -> None:
        """Begin the same board again."""
        self._check_dealt("try again")
        self._set_up(Game(self.game.board), PlayStats())
        self.stats.helps.add("retry")

    def new(self) -> None:
        """Begin the next game: the file's next board or, if there is none, a newly dealt board."""
        origin = self.origin
        if isinstance(origin, Stored):
            self._begin(next(self._stored, None) or pending_deal_after(self.game.board))
        elif self._is_resumed and not origin.opens_start:
            self._begin(origin.reseeded())  # the seed's next boards may have been played since
        else:
            self._begin(origin.following())

    def resume(self, game: Game, deal: PendingDeal | None) -> None:
        """Switch to an unfinished game from the data folder.

        `deal` is what dealt it, or None if a file held it.
        """
        self._begin(Stored(0, game))
        self.note_resumed(deal)

    def note_resumed(self, deal: PendingDeal | None) -> None:
        """Record that the present game was resumed from the data folder, and that `deal` dealt it."""
        self.origin, self._is_resumed = deal or self.origin, True

    def catch_up_with(self, later: Game) -> None:
        """Add the time, help and clicks that a later saved copy of this same game has."""
        self.stats.catch_up_with(PlayStats(later.extra))
        if record := record_of(later):
            self.record.wasted_clicks += max(record.clicks - self.record.clicks, 0)

    def hint(self, near: Cell | None = None, *, as_analysis: bool = False) -> coach.Advice:
        self._check_in_play()
        position, start = self.position, self.start
        advice = self.wait_for(
            "Thinking", lambda _: coach.advise(position, start, near, as_analysis=as_analysis)
        )
        if self.dealt:
            self.stats.helps.add("hints")
        return advice

    def odds(self) -> Analysis:
        """The odds of the position or, after a loss, of the position before the losing move.

        It counts as help.
        """
        self._check_dealt("weigh")
        position = self.position
        analysis = self.wait_for("Counting", lambda _: coach.odds_of(position))
        if not self.over:
            self.stats.helps.add("odds")
        return analysis

    def auto(self) -> None:
        """Make every proved move, and those that they prove in turn, as one move."""
        self._check_in_play()
        game = self.game if self.dealt else self._with_mines(self.start)
        after = self.wait_for("Solving", lambda _: coach.play_proved(_started(game)))
        if after.grid == game.grid:
            raise InputError("no move is proved, so it takes a guess")
        self._move(after, self.wait_for("Solving", lambda _: proved_moves(game, after)), is_auto=True)
        self.stats.helps.add("auto")

    def verdict(self) -> coach.LossVerdict:
        """What the player of a lost game could have known."""
        work = self.verdict_work()
        return self.wait_for("Looking back", lambda _: work())

    def verdict_work(self) -> Callable[[], coach.LossVerdict]:
        """A function that works out `verdict`, and that another thread may call while the session goes on."""
        return partial(
            coach.verdict_on_loss, self.position, self.start, coach.wrong_chord(self.game, self.record)
        )

    def score(self) -> Score:
        return score_of(self.game, self.stats, self.record)

    def saved(self) -> Game:
        """The game with its stats and its record, as a file should hold it."""
        self._check_dealt("save")
        keys = self.stats.saved() | self.record.keys()
        if cells := sorted(self.question_marks):
            keys["question_marks"] = [list(cell) for cell in cells]
        return with_play_keys(self.game, keys)

    def finished(self) -> Game:
        """The finished game, as `saved` gives it, for a review.

        Raises `InputError` if the game is not over.
        """
        if not self.over:
            raise InputError("the review comes once the game is over")
        return self.saved()

    def _begin(self, origin: PendingDeal | Stored) -> None:
        if isinstance(origin, Stored):
            game, stats = _resumed(origin.document), PlayStats(origin.document.extra)
            mines, start = game.mines, start_of(game.board)
        else:
            dealer, stats = origin.dealer, PlayStats()
            mines, start = dealer.mines, dealer.start
            game = Game(Board((SAFE * dealer.cols,) * dealer.rows))
            if origin.opens_start:
                game = Game(self._deal(origin, start))
        self.origin, self.mines, self.start = origin, mines, start
        self.dealt = isinstance(origin, Stored) or origin.opens_start
        self.deal_error, self._is_resumed = None, False
        self._set_up(game, stats)

    def _set_up(self, game: Game, stats: PlayStats) -> None:
        """Go on with a game, opening its start if the mines are laid and nothing is open."""
        self._recorder = Recorder(game)
        self._questioned = {
            (row, col)
            for row, col in question_marks_in(game.extra)
            if 0 <= row < game.rows and 0 <= col < game.cols
        }
        # The copy of the record in `extra` would go stale.
        game = Game(replace(game.board, extra=without_record(game.extra)), game.grid)
        if self.dealt and (moves := opening_moves(game)):
            game = _started(game)
            self._recorder.add(stats.seconds, moves, game)
        self.game, self.stats = game, stats
        # A game that was saved after its loss can still take that back.
        lost = game.status == "lost"
        self._history: list[Sequence[str]] = [[row.replace(HIT, HIDDEN) for row in game.grid]] if lost else []

    def _deal(self, pending: PendingDeal, start: Cell) -> Board:
        spec = pending.spec(start)
        return self.wait_for("Dealing", lambda progress: make_board(spec, pending.index, progress))

    def _with_mines(self, start: Cell) -> Game:
        """Deal a board for a first click on `start`, and return a game on it that keeps the
        player's flags.
        """
        assert isinstance(self.origin, PendingDeal)
        try:
            return Game(self._deal(self.origin, start), self.game.grid)
        except BudgetError as error:
            self.deal_error = error
            raise

    def _clicked(self, move: Callable[[Cell], Game], cell: Cell) -> Game:
        """The game after `move` on the cell.

        If the rules refuse it, the click is counted as wasted, and this raises.
        """
        shape_of(self.game.rows, self.game.cols).checked(cell, "cell")
        try:
            return move(cell)
        except InputError:
            self.waste_click()
            raise

    def _move(self, game: Game, moves: Moves | None, *, is_auto: bool = False) -> None:
        if game.grid == self.game.grid:
            self.waste_click()
            return  # a chord with nothing left to open
        # Rows that did not change are kept once, or each move on a large board would cost a megabyte.
        latest = self._history[-1] if self._history else self.game.grid
        self._history.append(
            [old if old == row else row for old, row in zip(latest, self.game.grid, strict=True)]
        )
        self.game = game
        self._recorder.add(self.stats.seconds, moves, game, is_auto=is_auto)
        if game.start is not None:
            self.dealt, self.start, self.deal_error = True, game.start, None
        if self.stats.running != (running := self.dealt and not self.over):
            self.stats.run(running)

    def _check_in_play(self) -> None:
        if self.over:
            raise InputError(f"the game is already {self.status}")

    def _check_dealt(self, verb: str) -> None:
        if not self.dealt:
            raise InputError(f"there is nothing to {verb} yet: the mines are laid at the first open")


def _resumed(document: Board | Game) -> Game:
    """A file's board or game as a game whose board has a start, which is chosen if the file gave none."""
    game = document if isinstance(document, Game) else Game(document)
    return Game(with_known_start(game.board), game.grid)


def _started(game: Game) -> Game:
    """The game with its start opened, if nothing is open yet."""
    for action, cell in opening_moves(game):
        game = game.flag(cell) if action == "flag" else game.open(cell)
    return game
