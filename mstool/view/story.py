"""A review in words, for any medium: the moments that matter most, the other guesses, and the luck."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from mstool.api.breakdown import auto_moves, help_taken
from mstool.api.review import before_each_move, moves_to_review
from mstool.core.english import capital, counted, joined, percent, seconds_words
from mstool.core.position import FLAG, Position
from mstool.core.printable import one_line
from mstool.core.record import Action, are_moves, play_keys
from mstool.core.results import Pause, Review, ReviewedGuess
from mstool.core.shape import Cell, CellIndex, indexes, label
from mstool.explain.shortest_proof import proof_of_cell, shortest_proof
from mstool.solver.odds import SolvedPosition
from mstool.view.captions import Message, Tone
from mstool.view.marks import Marks
from mstool.view.proof import proof_of

MOMENTS = 3
MARKED_CELL = "the marked cell"
"""The words by which a moment's message refers to the cell that it advises."""
_LONG_PAUSE = 1.0  # seconds; a shorter wait is no moment

# Each with the least chance of survival for which it is said.
_LUCK = (0.75, "A little luck:"), (0.25, "Lucky:"), (0.0, "Very lucky:")
_KINDS: dict[str, tuple[str, Tone]] = {
    "mine": ("a move that was sure to lose", "bad"),
    "needless": ("a needless guess", "warning"),
    "forced": ("a forced guess", "bold"),
    "unavoidable": ("an unavoidable guess", "bold"),
}
_NEEDED = {
    "single": "one clue at a time was enough",
    "pair": "it took two clues together",
    "chain": "it took a chain of clues",
    "count": "it took the mine total",
    "guess": "no cell was proved safe",
}
"""For each rule, the words that say what reasoning the player needed during a pause."""
_DONE = {"open": "opened", "flag": "flagged", "chord": "chorded"}

MEASURES = (
    "3BV is the fewest clicks that clear the board without chords. IOE is the 3BV solved for each click. "
    "ZiNi estimates the fewest clicks with flags and chords."
)


class Turn(NamedTuple):
    """A move, and the position before it."""

    position: Position
    action: Action
    cell: Cell
    seconds: float
    targets: list[CellIndex]
    """The cells that the move opens directly, not counting those that a zero then opens."""


class Moment(NamedTuple):
    """A guess or a pause, ready to draw: `marks` show the grid before the move at the cell `played`."""

    message: Message
    marks: Marks
    played: Cell
    why: str = ""
    """The proof with rows and columns in place of letters.

    If it is empty, the marks show the odds instead.
    """
    is_move_safe: bool = True
    """Whether the move that the marks advise is proved safe, and not just the best guess."""
    is_by_auto: bool = False
    """Whether `auto` made the move that was played, and not the player."""

    @property
    def lines(self) -> Sequence[str]:
        """The lines of the proof, to write beside a board that shows the marks."""
        return self.marks.proof.lines or self.why.splitlines()


class Story:
    def __init__(self, review: Review) -> None:
        self.review, game = review, review.source
        record = moves_to_review(game)
        self._last, self._auto_moves = len(record.moves) - 1, auto_moves(game, record)
        wanted = {*(guess.move or 0 for guess in review.guesses), *(pause.move for pause in review.pauses)}
        self._turns = {
            place: Turn(
                Position(playback.grid, game.mines),
                move.action,
                move.cell,
                move.seconds,
                playback.targets(move.action, move.cell),
            )
            for place, move, playback in before_each_move(game, record)
            if place in wanted
        }

    @cached_property
    def marked(self) -> dict[int, ReviewedGuess | Pause]:
        """Every guess and long pause, keyed by the index of its move, with the most important first.

        The losing move comes first, then the guesses that were riskiest beside the best move, and then the
        longest pauses.
        """
        guesses = sorted(self.review.guesses, key=self._weight, reverse=True)
        marked: dict[int, ReviewedGuess | Pause] = {guess.move or 0: guess for guess in guesses}
        for pause in self.review.pauses:
            if pause.seconds >= _LONG_PAUSE:
                marked.setdefault(pause.move, pause)
        return marked

    def moments(self) -> list[Moment]:
        """The moments that mattered most, up to `MOMENTS` of them."""
        return [self.moment_at(place) for place in islice(self.marked, MOMENTS)]

    def moment_at(self, place: int) -> Moment:
        """The moment of the move with this index, which must be a key of `marked`."""
        event = self.marked[place]
        return self._at_pause(event) if isinstance(event, Pause) else self._at_guess(event)

    def guess_words(self, guess: ReviewedGuess) -> str:
        """A short line on a guess: its cell and risk, and what would have been better."""
        turn = self._turns[guess.move or 0]
        action = "chord on " if turn.action == "chord" else ""
        yours = f"{action}{label(guess.cell)}, {percent(guess.risk)} risk"
        if not guess.best.risk:
            safe = _nearest_safe(SolvedPosition(turn.position), turn.cell)
            other = f"a safe cell was {_way_words(safe, turn.cell)}"
        elif guess.best.cell == guess.cell:
            other = "the best guess"
        else:
            other = f"the best, {label(guess.best.cell)}, had {percent(guess.best.risk)}"
        return f"{yours}; {other}; lost" if self._loses(guess) else f"{yours}; {other}"

    def pause_words(self, pause: Pause) -> str:
        return f"{self._before(pause)}: {_NEEDED[pause.rule]}"

    def luck(self) -> Message:
        """A message on how much the game's result owed to chance, or on why that cannot be said."""
        guesses, survival = self.review.guesses, self.review.survival
        if limit := caveat(self.review):
            return limit
        if not guesses:
            if not self.review.clicks:
                return Message("No move has been made.", "faint")
            return Message(
                "No luck needed:", "good", "every cell after the first was proved safe when opened."
            )
        kinds: Counter[str] = Counter(guess.kind for guess in guesses)
        only = f"{guesses[0].kind} " if len(kinds) == 1 else ""
        count = counted(len(guesses), f"{only}guess", f"{only}guesses")
        count += "" if only else f" ({kind_counts(kinds)})"
        if not survival:
            return Message("A mistake:", "bad", "the last move was sure to lose.")
        chance = (
            f"{count}; the chance of surviving {'them all' if guesses[1:] else 'it'} was {percent(survival)}."
        )
        if self.review.status == "lost":
            is_fair = self._loses(guesses[-1]) and not _excess_risk(guesses[-1])
            return Message("Unlucky:" if is_fair else "A risk too many:", "warning", chance)
        return Message(next(words for least, words in _LUCK if survival >= least), "bold", chance)

    def _loses(self, guess: ReviewedGuess) -> bool:
        return self.review.status == "lost" and (guess.move or 0) == self._last

    def _weight(self, guess: ReviewedGuess) -> tuple[bool, float, float]:
        return self._loses(guess), _excess_risk(guess), guess.risk

    def _at_guess(self, guess: ReviewedGuess) -> Moment:
        turn, (kind, tone) = self._turns[guess.move or 0], _KINDS[guess.kind]
        solved, grid = SolvedPosition(turn.position), turn.position.grid
        words = [self._deed(guess), *_flags_trusted(turn, solved)]
        move = _nearest_safe(solved, turn.cell) if solved.safe else guess.best.cell
        if guess.kind == "unavoidable":
            words.append("No other cell could ever have settled it, so there was no use in waiting.")
        elif solved.safe:
            words.append(f"{capital(MARKED_CELL)}, {_way_words(move, turn.cell)}, was safe.")
        elif move == turn.cell:
            words.append("No cell was proved safe, and yours was the best guess.")
        else:
            words.append(f"No cell was proved safe. The best guess was {MARKED_CELL}: {guess.best.why}")
        proved = solved.proved
        mine = next((proved.shape.cell(cell) for cell in turn.targets if proved.mines >> cell & 1), None)
        if mine:
            words.append(f"{'Your cell' if mine == turn.cell else label(mine)} was a proved mine.")
        is_missed = bool(solved.safe) and guess.kind != "unavoidable"
        if shown := mine or (move if is_missed else None):
            told, steps = proof_of_cell(solved.given, proved, proved.shape.index(shown))
            marks, why = Marks(grid, move=move, proof=proof_of(steps)), told.why
        else:
            marks, why = _odds_marks(grid, solved, None if solved.safe else move), ""
        when = "At the end" if guess.move is None else f"At {seconds_words(guess.seconds)}"
        return Moment(
            Message(f"{when}, {kind}.", tone, " ".join(words)), marks, turn.cell, why, bool(solved.safe)
        )

    def _deed(self, guess: ReviewedGuess) -> str:
        deed = f"You {_DONE[self._turns[guess.move or 0].action]} {label(guess.cell)}"
        if guess.kind == "mine":
            return f"{deed}."
        return f"{deed} at {percent(guess.risk)} risk, and {'lost' if self._loses(guess) else 'survived'}."

    def _at_pause(self, pause: Pause) -> Moment:
        turn = self._turns[pause.move]
        solved, grid = SolvedPosition(turn.position), turn.position.grid
        began, length = seconds_words(turn.seconds - pause.seconds), seconds_words(pause.seconds)
        lead, words = f"At {began}, a pause of {length} {self._before(pause)}.", capital(_NEEDED[pause.rule])
        moment = partial(Moment, played=turn.cell, is_by_auto=pause.move in self._auto_moves)
        if not solved.safe:
            return moment(Message(lead, "bold", f"{words}."), _odds_marks(grid, solved, None))
        move, steps = shortest_proof(solved.given, solved.proved, solved.proved.shape.index(turn.cell))
        proved = "it" if move.cell == turn.cell and pause.move not in self._auto_moves else MARKED_CELL
        message = Message(lead, "bold", f"{words} to prove {proved} safe.")
        return moment(message, Marks(grid, move=move.cell, proof=proof_of(steps)), why=move.why)

    def _before(self, pause: Pause) -> str:
        if pause.move in self._auto_moves:
            return "before you asked for the proved moves"
        turn = self._turns[pause.move]
        return f"before you {_DONE[turn.action]} {label(turn.cell)}"


def caveat(review: Review) -> Message | None:
    """A warning if the review's risks are incomplete or do not apply, as when moves were not recorded."""
    keys = play_keys(review.source.extra)
    if keys.get("forgiving") is True:
        return Message(
            "The risks do not apply:", "warning", "this game's mode may move mines away from a guess."
        )
    if review.survival is not None:
        return None
    if are_moves(keys.get("moves")) and keys["moves"]:
        return Message("The first moves were not recorded,", "warning", "so only the later are reviewed.")
    return Message("No moves were recorded,", "warning", "so any earlier guesses are not known.")


def score_words(review: Review) -> list[str]:
    """The phrases of a game's score: any help taken, the time, 3BV, pace, clicks, efficiency and ZiNi."""
    solved, seconds = review.bbbv_solved, review.seconds
    helps = [one_line(kind, 20) for kind in help_taken(review.source)]
    return [
        *([f"with help ({', '.join(helps)})"] if helps else []),
        *([] if seconds is None else [seconds_words(seconds, 2)]),
        f"3BV {review.bbbv:,}" if solved == review.bbbv else f"3BV {solved:,}/{review.bbbv:,}",
        *([f"{solved / seconds:,.2f} 3BV/s"] if seconds else []),
        *([] if review.clicks is None else [counted(review.clicks, "click")]),
        *([] if review.ioe is None else [f"IOE {review.ioe:.2f}"]),
        f"ZiNi {review.zini:,}",
    ]


def tone_of(event: ReviewedGuess | Pause) -> Tone:
    return "plain" if isinstance(event, Pause) else _KINDS[event.kind][1]


def kind_counts(kinds: Counter[str]) -> str:
    parts = [
        f"{kinds[kind]:,} {'sure to lose' if kind == 'mine' else kind}" for kind in _KINDS if kinds[kind]
    ]
    return joined(parts) if parts else ""


def _excess_risk(guess: ReviewedGuess) -> float:
    """How much riskier the guess was than the best move. It is 0 for an unavoidable guess."""
    return 0.0 if guess.kind == "unavoidable" else max(guess.risk - guess.best.risk, 0.0)


def _nearest_safe(solved: SolvedPosition, cell: Cell) -> Cell:
    cells = map(solved.proved.shape.cell, indexes(solved.safe))
    return min(
        cells, key=lambda safe: (_distance(safe, cell), abs(safe[0] - cell[0]) + abs(safe[1] - cell[1]))
    )


def _distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _way_words(cell: Cell, played: Cell) -> str:
    """Where a cell lies as seen from the cell that was played, such as "2 up and 8 to the left"."""
    down, right = cell[0] - played[0], cell[1] - played[1]
    ways = [f"{abs(down):,} {'down' if down > 0 else 'up'}"] if down else []
    ways += [f"{abs(right):,} to the {'right' if right > 0 else 'left'}"] if right else []
    return joined(ways) if ways else "the same"


def _flags_trusted(turn: Turn, solved: SolvedPosition) -> list[str]:
    """For a chord, a sentence that names the flags around it that were not proved mines, if there are any."""
    shape, grid = solved.proved.shape, turn.position.grid
    around = shape.neighbours(shape.index(turn.cell)) if turn.action == "chord" else ()
    cells = [shape.cell(near) for near in around if not solved.proved.mines >> near & 1]
    flags = [label((row, col)) for row, col in cells if grid[row][col] == FLAG]
    if not flags:
        return []
    noun, verb = ("flags", "were") if len(flags) > 1 else ("flag", "was")
    return [f"The {noun} at {joined(flags)} {verb} not proved."]


def _odds_marks(grid: Sequence[str], solved: SolvedPosition, move: Cell | None) -> Marks:
    return Marks(grid, odds=solved.odds.probabilities() if solved.odds else None, move=move)
