"""What the editor shows of a draft: its marks and a message, or else what is wrong with it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from mstool.api.assuming import with_assumption
from mstool.api.steps import hint
from mstool.core.budget import time_limit
from mstool.core.english import capital, counted, joined
from mstool.core.errors import BudgetError, ContradictionError
from mstool.core.position import CLUES, FLAG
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

# A limit is needed because the next answer must wait for this one, even if it is no longer wanted.
_MOST_SECONDS = 10

KeyName = Callable[[str], str]
"""Gives the name of an action's key, which the player may have chosen."""


class DraftAnswer(NamedTuple):
    marks: Marks
    message: Message
    odds: Analysis | None = None


def awaited(draft: Draft, words: str = "Working it out...") -> DraftAnswer:
    """A stand-in for the draft's answer: its grid with nothing proved, and these `words` as the message."""
    return DraftAnswer(Marks(draft.position.grid, doubts=draft.doubts), Message(words, "faint"))


def answer_to(draft: Draft, key_name: KeyName) -> DraftAnswer:
    """The marks and the message that answer a draft: its move and odds, or else what is wrong with it.

    A misread clue could make a mine seem safe. So a draft with doubtful cells gets advice only if its other
    cells can be trusted (`Draft.rest_is_sure`). `key_name` names the player's key for an action, for the
    message.
    """
    position, bare = draft.document, Marks(draft.position.grid, doubts=draft.doubts)
    if draft.awaits_box:
        how = (
            "If the picture has one, drag a box round it and its border. "
            f"Or press {key_name('clear')}, and type the grid."
        )
        return DraftAnswer(bare, Message("No board was read.", "warning", how))
    doubt = _doubt_words(draft, key_name)
    try:
        with time_limit(_MOST_SECONDS):
            odds = with_assumption(odds_of(position), odds_of)
            if doubt and not draft.rest_is_sure:
                return DraftAnswer(bare, doubt)
            return _with_move(draft, odds, doubt, key_name)
    except ContradictionError as error:
        known = Knowledge.of_position(position)
        clashes = frozenset([*error.cells, *known.shape.cells(impossible_clues(known))])
        return DraftAnswer(
            Marks(bare.grid, doubts=draft.doubts, clashes=clashes), doubt or _clash_words(error, key_name)
        )
    except BudgetError:
        slow = Message("No answer.", "warning", f"It would take over {_MOST_SECONDS} seconds.")
        return DraftAnswer(bare, doubt or slow)


def title_of(draft: Draft) -> Title:
    if draft.awaits_box:
        return Title("A picture", "no board read")
    position, flags = draft.position, draft.flags
    left = f", {position.mines - flags:,} left" if flags and position.mines is not None else ""
    return Title(f"{position.rows} x {position.cols}", captions.mine_total(position) + left)


def _with_move(draft: Draft, odds: Analysis, doubt: Message | None, key_name: KeyName) -> DraftAnswer:
    position, assumption = draft.document, odds._assumption
    press_total = f"Press {key_name('total')}"
    if not select(position.grid, CLUES):
        how = Message(f"Type in your game's numbers, or press {key_name('clipboard')} to read the clipboard.")
        return DraftAnswer(Marks(draft.position.grid, doubts=draft.doubts), doubt or how)
    if assumption:
        assert isinstance(assumption.answer, Analysis)
        odds, position = assumption.answer, replace(position, mines=assumption.mines)
    found = hint(position)
    steps = found.steps
    if move := found.move:
        is_flagged = position.grid[move.cell[0]][move.cell[1]] == FLAG
        message = messages.hint_message(Advice(move, steps, is_flagged), lettered=True)
    else:
        verdict = captions.move_verdict(odds)
        needs_total = position.mines is None and not (position.cut or doubt) and verdict.tone == "warning"
        message = Message(verdict.text, verdict.tone, f"{press_total} to give it." if needs_total else "")
    if assumption:
        headline = f"{capital(assumption.words)}: {message.headline[0].lower()}{message.headline[1:]}"
        message = Message(headline, "warning", f"{message.detail} {press_total} to give the total.".lstrip())
    if doubt:
        message = message._replace(detail=f"{message.detail}\n{doubt.text}".lstrip())
    marks = Marks(
        draft.position.grid,
        odds.safe_cells,
        odds.mine_cells,
        odds=odds.probabilities,
        move=move.cell if move else None,
        proof=proof_of(steps)._replace(unknown=frozenset()),  # all that is proved stays marked
        doubts=draft.doubts,
    )
    return DraftAnswer(marks, message, odds)


def _doubt_words(draft: Draft, key_name: KeyName) -> Message | None:
    if not (cells := sorted(draft.doubts)):
        how = (
            f"If a line is missing or extra, press {key_name('size')} and answer such as +top or -left; "
            f"{key_name('accept')} accepts it as it is."
        )
        sides = draft.unclear
        return (
            Message(f"Check where the board ends on the {joined(sides)}.", "warning", how) if sides else None
        )
    how = (
        "Type what the game shows there. "
        f"{key_name('next')} accepts a cell as it is, and {key_name('accept')} accepts all."
    )
    return Message(f"Check {counted(len(cells), 'doubtful cell')}: {captions.listed(cells)}.", "warning", how)


def _clash_words(error: ContradictionError, key_name: KeyName) -> Message:
    if error.edge_fault:
        detail = f"{sentence(error.edge_fault)} If the board goes on there, press {key_name('cut')}."
    else:
        detail = sentence(str(error)) + ("" if error.cells else f" Press {key_name('total')} to change it.")
    return Message("No layout fits.", "bad", detail)
