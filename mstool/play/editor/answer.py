"""What the editor shows of a draft: its marks and a message, or else what is wrong with it."""

from typing import NamedTuple

from mstool.api.steps import hint
from mstool.core.budget import time_limit
from mstool.core.english import counted, joined
from mstool.core.errors import BudgetError, ContradictionError
from mstool.core.position import CLUES, FLAG, Position
from mstool.core.printable import sentence
from mstool.core.results import Analysis
from mstool.core.shape import select
from mstool.play.editor.draft import Draft
from mstool.play.game import messages
from mstool.play.game.coach import Advice, odds_of
from mstool.play.screen import Title
from mstool.solver.contradiction import impossible_clues
from mstool.solver.knowledge import Knowledge
from mstool.view import captions
from mstool.view.captions import Message
from mstool.view.marks import Marks
from mstool.view.proof import proof_of

_MOST_SECONDS = 10  # the next answer waits for this one, even once nobody wants it


class Answer(NamedTuple):
    marks: Marks
    message: Message
    odds: Analysis | None = None


def awaited(draft: Draft, *, is_wanted: bool = True) -> Answer:
    """The bare grid, which stands in until the answer is known."""
    words = "Working it out..." if is_wanted else "The answer is hidden; o shows it."
    return Answer(Marks(draft.position.grid, doubts=draft.doubts), Message(words, "faint"))


def answer_to(draft: Draft) -> Answer:
    """There is no advice while a cell is in doubt, since a misread clue may prove a mine safe."""
    position, bare = draft.position, Marks(draft.position.grid, doubts=draft.doubts)
    doubt = _doubt_words(draft)
    try:
        with time_limit(_MOST_SECONDS):
            odds = odds_of(position)
            return Answer(bare, doubt) if doubt else _with_move(position, odds)
    except ContradictionError as error:
        known = Knowledge.of_position(position)
        clashes = frozenset([*error.cells, *known.shape.cells(impossible_clues(known))])
        return Answer(
            Marks(position.grid, doubts=draft.doubts, clashes=clashes), doubt or _clash_words(error)
        )
    except BudgetError:
        slow = Message("No answer.", "warning", f"It would take over {_MOST_SECONDS} seconds.")
        return Answer(bare, doubt or slow)


def title_of(draft: Draft) -> Title:
    position, flags = draft.position, draft.flags
    left = f", {position.mines - flags:,} left" if flags and position.mines is not None else ""
    return Title(f"{position.rows} x {position.cols}", captions.mine_total(position) + left)


def _with_move(position: Position, odds: Analysis) -> Answer:
    if not select(position.grid, CLUES):
        return Answer(
            Marks(position.grid), Message("Type in your game's numbers, or press v to read the clipboard.")
        )
    found = hint(position)
    steps = found.steps
    if move := found.move:
        is_flagged = position.grid[move.cell[0]][move.cell[1]] == FLAG
        message = messages.hint_message(Advice(move, steps, is_flagged), lettered=True)
    else:
        verdict = captions.move_verdict(odds)
        needs_total = position.mines is None and not position.cut and verdict.tone == "warning"
        message = Message(verdict.text, verdict.tone, "Press t to give it." if needs_total else "")
    marks = Marks(
        position.grid,
        odds.safe_cells,
        odds.mine_cells,
        odds=odds.probabilities,
        move=move.cell if move else None,
        proof=proof_of(steps)._replace(unknown=frozenset()),  # all that is proved stays marked
    )
    return Answer(marks, message, odds)


def _doubt_words(draft: Draft) -> Message | None:
    if not (cells := sorted(draft.doubts)):
        how = (
            "If a line is missing or extra, press z and answer such as +top or -left; y accepts it as it is."
        )
        sides = draft.unclear
        return (
            Message(f"Check where the board ends on the {joined(sides)}.", "warning", how) if sides else None
        )
    how = "Type what the game shows there. Enter accepts a cell as it is, and y accepts all."
    return Message(f"Check {counted(len(cells), 'doubtful cell')}: {captions.listed(cells)}.", "warning", how)


def _clash_words(error: ContradictionError) -> Message:
    if error.edge_fault:
        return Message(
            "No layout fits.", "bad", f"{sentence(error.edge_fault)} If the board goes on there, press c."
        )
    return Message(
        "No layout fits.", "bad", sentence(str(error)) + ("" if error.cells else " Press t to change it.")
    )
