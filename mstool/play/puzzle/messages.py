"""What is said of a puzzle, alike on a screen and by lines."""

from collections.abc import Sequence

from mstool.core.english import counted, joined, seconds_words
from mstool.core.shape import Cell, label
from mstool.play.game.coach import Advice
from mstool.play.puzzle.attempt import Attempt
from mstool.play.screen import Title
from mstool.view.captions import Message, listed, mine_total
from mstool.view.levels import LEVEL_WORDS
from mstool.view.proof import proof_of

RULES = "Flag every mine. A number counts the mines that touch it, and is never a mine itself."
KEPT = "Your marks are kept: open the puzzle again, or run 'mstool play --resume'."


def title(attempt: Attempt, place: int | None) -> Title:
    puzzle = attempt.puzzle
    name = "puzzle" if place is None else f"puzzle {place + 1}"
    remark = f"{name}, {LEVEL_WORDS[attempt.level]}" if attempt.level else name
    return Title(f"{puzzle.rows} x {puzzle.cols}", mine_total(puzzle), remark)


def score_words(attempt: Attempt) -> list[str]:
    helps = attempt.stats.help_taken
    return [seconds_words(attempt.stats.seconds), f"help: {joined(helps)}" if helps else "no help"]


def result_words(attempt: Attempt) -> str:
    return f"You solved it: {', '.join(score_words(attempt))}."


def check_message(wrong: Sequence[Cell], *, names_cells: bool) -> Message:
    """The message that says how many marks are wrong and, with `names_cells`, which they are."""
    if not wrong:
        return Message("No mark is wrong.", "good")
    headline = f"{counted(len(wrong), 'mark')} {'is' if len(wrong) == 1 else 'are'} wrong"
    if names_cells:
        return Message(headline, "warning", f": {listed(wrong)}.")
    return Message(f"{headline}.", "warning", "Check again to see where.")


def hint_message(advice: Advice, *, lettered: bool = False) -> Message:
    """The message of a puzzle's hint: what a cell is, and why. `lettered` names the cells by letter."""
    move = advice.move
    headline = f"{label(move.cell)} is {'a mine' if move.risk else 'safe'}"
    reason = "\n".join(proof_of(advice.steps).lines) if lettered else move.why
    return Message(
        headline + (", so your flag there is wrong." if advice.is_flagged else "."), "good", reason
    )
