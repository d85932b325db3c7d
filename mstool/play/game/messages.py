"""What the game says, alike in every front end."""

from typing import NamedTuple

from mstool.core.english import counted, joined, percent, seconds_words
from mstool.core.results import Move
from mstool.core.shape import label
from mstool.play.game.coach import Advice, LossVerdict
from mstool.play.game.pending_deal import PendingDeal
from mstool.play.game.score import Score
from mstool.play.game.session import Session
from mstool.play.screen import Scoreboard, Title
from mstool.view.captions import Message
from mstool.view.proof import proof_of

BBBV = "3BV is the fewest clicks that clear the board, without chords."
KEPT = "The game is kept: 'mstool play --resume' goes on with it."
SEEN = "You have seen this board before, so it sets no best time."


def title(session: Session) -> Title:
    game, origin = session.game, session.origin
    options = origin.options if isinstance(origin, PendingDeal) else {}
    no_guess = game.board.no_guess or options.get("no_guess") or options.get("grade")
    return Title(f"{game.rows} x {game.cols}", counted(session.mines, "mine"), "no-guess" if no_guess else "")


def scoreboard(session: Session) -> Scoreboard:
    return Scoreboard(
        session.mines - session.mines_left, session.mines, session.stats.seconds, session.status
    )


def outcome(session: Session) -> Message:
    """The title of a game that is over."""
    return Message(f"You {session.status}", "good" if session.status == "won" else "bad")


def deal_again_words(command: str) -> str:
    return f"Deal it again: {command}"


def score_words(score: Score) -> list[str]:
    done = f"{score.bbbv:,}" if score.solved == score.bbbv else f"{score.solved:,}/{score.bbbv:,}"
    return [
        seconds_words(score.seconds),
        f"3BV {done}",
        *([] if score.rate is None else [f"{score.rate:,.2f} 3BV/s"]),
        *([counted(score.wrong_flags, "wrong flag")] if score.wrong_flags else []),
        "help used" if score.helps else "no help",
    ]


def end_screen_words(score: Score) -> list[str]:
    """The phrases of `score_words`, reordered for the screen and with the efficiency added.

    The pace and the efficiency are left out if `auto` made moves.
    """
    time, bbbv, *rest = score_words(score)
    pace = [rest.pop(0)] if score.rate is not None else []
    efficiency = [f"{score.solved / score.clicks:.0%} efficiency"] if score.clicks else []
    if score.helps == ["seen"]:
        rest[-1] = "seen before"
    return [time, *([] if "auto" in score.helps else [*pace, *efficiency]), bbbv, *rest]


def other_game_words(key_name: str) -> str:
    return f"Your unfinished game is kept: press {key_name} to go back to it."


def best_time_words(seconds: float, best: float | None) -> str:
    """What to say of an unaided win, given the best time before it."""
    if best is None:
        return "A new best time!"
    if seconds < best:
        return f"A new best time! The last was {seconds_words(best)}."
    return f"Your best is {seconds_words(best)}."


def help_words(score: Score) -> str:
    kinds = [kind for kind in score.helps if kind != "seen"]
    return f"Help used: {', '.join(kinds)}." if kinds else SEEN if score.helps else ""


def result_words(session: Session) -> str:
    score = session.score()
    kinds = f" ({', '.join(score.helps)})" if score.helps else ""
    return f"You {session.status}: {', '.join(score_words(score))}{kinds}."


def hint_message(advice: Advice, *, lettered: bool = False) -> Message:
    """The message of a hint: the move and its reason. With `lettered`, the reason names cells by letter."""
    move, cell = advice.move, label(advice.move.cell)
    if not move.risk:
        wrong = f"Your flag on {cell} is wrong: take it off, and open the cell."
        return Message(wrong if advice.is_flagged else f"Open {cell}.", "good", _reason(advice, lettered))
    chances = [(move.risk, "Risk"), (move.win, "Chance to win")]
    untold = [
        f"{name}: {percent(chance)}."
        for chance, name in chances
        if chance and percent(chance) not in move.why
    ]
    flag = ", once your flag is off it" if advice.is_flagged else ""
    return Message(f"Nothing is proved safe. Guess {cell}{flag}.", "warning", " ".join([move.why, *untold]))


class VerdictWords(NamedTuple):
    headline: str
    particulars: str


def verdict_words(verdict: LossVerdict, *, lettered: bool = False) -> VerdictWords:
    """The verdict on a loss in words, saying whether a guess was needed. `lettered` names cells by letter."""
    hit, risk, advice = label(verdict.hit), verdict.risk, verdict.advice
    chord, gap = _chord_words(verdict), "\n" if lettered else " "
    if verdict.proof:
        headline, instead = "That mine could be proved.", ""
        if advice and advice.move.risk:
            instead = f"The best guess was {label(advice.move.cell)}, and "
        elif advice:
            headline, instead = "No guess was needed.", f"{label(advice.move.cell)} was safe, and "
        return VerdictWords(
            headline, f"{chord}{instead}{hit} was a proved mine.{gap}{_reason(verdict.proof, lettered)}"
        )
    yours = f"{chord}{hit} {'was a mine' if risk is None else f'had {percent(risk)} risk'}"
    if advice is None:
        return VerdictWords("No verdict.", f"{yours}, and the position is too tangled to say more.")
    if not advice.move.risk:
        safe = f"{label(advice.move.cell)} was safe"
        return VerdictWords("No guess was needed.", f"{yours}, and {safe}.{gap}{_reason(advice, lettered)}")
    return VerdictWords("A guess was forced.", yours + _beside_the_best(verdict, advice.move))


def _beside_the_best(verdict: LossVerdict, best: Move) -> str:
    """The words that compare a losing guess with the best. They say "Bad luck" only if no cell was safer."""
    risk, least = verdict.risk or 0, verdict.least_risk or 0
    is_safest = risk <= least or percent(risk) == percent(least)
    if best.cell == verdict.hit:
        if is_safest:
            return ", and was the best guess. Bad luck."
        return f". The safest cell had {percent(least)}, but yours was the best guess: {best.why}"
    other = f"the best guess, {label(best.cell)},"
    if percent(risk) == percent(best.risk):
        return f", as did {other[:-1]}. " + (
            "Bad luck." if is_safest else f"The safest cell had {percent(least)}."
        )
    return f"; {other} had {percent(best.risk)}{', but better prospects' if risk < best.risk else ''}."


def _chord_words(verdict: LossVerdict) -> str:
    if verdict.chord is None:
        return ""
    clue, flags = verdict.chord
    cells = joined([label(flag) for flag in flags])
    wrong = f"flag on {cells} was" if len(flags) == 1 else f"flags on {cells} were"
    return f"Your {wrong} wrong, so the chord on {label(clue)} hit a mine. "


def _reason(advice: Advice, lettered: bool) -> str:
    return "\n".join(proof_of(advice.steps).lines) if lettered and advice.steps else advice.move.why


def undo_words(session: Session) -> str:
    if session.dealt and session.untouched:
        return (
            f"Taken back. The mines stay where they are, so only {label(session.start)} is sure to be safe."
        )
    return "Taken back."
