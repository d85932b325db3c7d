"""What is said in a drill, alike on a screen and by lines."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from mstool.core.english import capital, counted, joined, percent, seconds_words
from mstool.core.shape import Cell, label
from mstool.explain.patterns import PATTERN_NAMES
from mstool.play.drill.question import Origin, Question
from mstool.play.drill.sitting import DrillSitting, Verdict
from mstool.play.drill.topics import TOPICS, Topic
from mstool.play.game.coach import Advice
from mstool.play.store.drill_answers import Answer
from mstool.solver.odds import safest
from mstool.view.captions import Message
from mstool.view.nudge import nudge_message
from mstool.view.proof import proof_of

AIM = (
    "Open a cell that the numbers prove safe, or say that there is none. A lucky click is wrong. "
    "The flags that you are given are right."
)
NO_SAFE_CELL = "No cell is safe in every layout that fits these numbers."

_ORIGINS: dict[Origin, str] = {
    "fatal": "You lost a game here.",
    "needless": "You guessed here in a game.",
    "pause": "You paused here in a game.",
    "missed": "You missed this one before.",
}


def place_words(sitting: DrillSitting, *, is_answered: bool = False) -> str:
    return f"question {len(sitting.answers) + (not is_answered)} of {sitting.request.round_length}"


def lesson_title(topic: Topic) -> str:
    return f"Lesson: {topic.title}"


def question_message(sitting: DrillSitting, how_to_say_none: str) -> Message:
    question, told = sitting.asked
    if told:
        task = f"Open a safe cell, using {told.title}."
    elif sitting.request.rules:
        task = "Open a safe cell."
    else:
        task = f"Open a safe cell or, if there is none, {how_to_say_none}."
    return Message(_ORIGINS[question.origin], "bold", task) if question.origin in _ORIGINS else Message(task)


def hint_message(advice: Advice | None, *, lettered: bool = False) -> Message:
    """A drill's hint, which says where to look but not the answer. `lettered` names the clues by letter."""
    if advice is None:
        return Message(NO_SAFE_CELL, "good")
    if not advice.steps:
        return Message(f"Look near {label(advice.move.cell)}.", "good")
    return nudge_message(advice.steps, lettered=lettered, has_sequel=False)


def outcome_message(answer: Answer) -> Message:
    if not answer.right:
        return Message("Wrong", "bad")
    return Message("Right, with a hint", "warning") if answer.hinted else Message("Right", "good")


def verdict_message(verdict: Verdict, *, lettered: bool = False) -> Message:
    """The message after an answer: what was wrong, if anything, and the proof.

    `lettered` names cells by letter.
    """
    question, opened, answer, advice = verdict
    fault = "" if answer.right or opened is None else _fault_words(question, opened)
    tone = outcome_message(answer).tone
    if advice is None:
        return Message(
            fault or "You must guess.", tone, f"{NO_SAFE_CELL} {_best_guess_words(question)}".strip()
        )
    proof = "\n".join(proof_of(advice.steps).lines) if lettered and advice.steps else advice.move.why
    safe = label(advice.move.cell)
    if fault:
        return Message(fault, tone, f"{safe} is safe. {proof}")
    if opened and opened != advice.move.cell:
        return Message(f"{label(opened)} is safe, and {safe} is easier to prove.", tone, proof)
    return Message(f"{safe} is safe.", tone, proof)


def score_words(answers: Sequence[Answer]) -> list[str]:
    hinted = sum(answer.right and answer.hinted for answer in answers)
    return [
        f"{sum(answer.right for answer in answers)} of {len(answers)} right",
        *([f"{hinted} with a hint"] if hinted else []),
        f"typically {seconds_words(median(answer.seconds for answer in answers))} each",
    ]


def round_lines(sitting: DrillSitting) -> list[str]:
    """What was missed in the round, and what to do next."""
    missed = Counter(answer.topic for answer in sitting.answers if not answer.is_known)
    slow = max(sitting.answers, key=lambda answer: answer.seconds / TOPICS[answer.topic].good_seconds)
    lines, tutorial = [], sitting.progress.tutorial_topic
    if missed:
        topics = [f"{TOPICS[name].title} ({times})" for name, times in missed.most_common()]
        lines.append(f"Missed: {joined(topics)}.")
        if sitting.is_remembered:
            lines.append(f"{counted(missed.total(), 'question')} will come back in 'mstool drill'.")
    is_in_tutorial = sitting.is_remembered and not sitting.request.rules and sitting.asked.told
    if tutorial and is_in_tutorial:
        lines.append(f"Next, take another round: the tutorial goes on with {tutorial.title}.")
    elif missed:
        lines.append(f"Next, practise {_practice_words(TOPICS[missed.most_common(1)[0][0]])}")
    elif slow.seconds > TOPICS[slow.topic].good_seconds:
        lines.append(f"Next, get quicker at {_practice_words(TOPICS[slow.topic])}")
    else:
        lines.append("Next, use it in a game: 'mstool play medium --no-guess'.")
    return lines


def summary_lines(sitting: DrillSitting) -> list[str]:
    """The lines that sum up the round so far: the score, the misses and what to do next.

    Empty before any answer.
    """
    if not sitting.answers:
        return []
    return [f"{capital(', '.join(score_words(sitting.answers)))}.", *round_lines(sitting)]


def _practice_words(topic: Topic) -> str:
    if topic.name in PATTERN_NAMES:
        return f"{topic.title}: 'mstool drill --pattern {topic.name}'."
    flags = "" if topic.rule == "guess" else f" --rule {topic.rule}"
    return f"{topic.title}: 'mstool drill{flags}'."


def _fault_words(question: Question, opened: Cell) -> str:
    solved = question.solved
    index = solved.given.shape.index(opened)
    if solved.proved.mines >> index & 1:
        return f"{label(opened)} is a mine."
    risk = f" ({percent(solved.odds.risk(index))} risk)" if solved.odds else ""
    return f"{label(opened)} could be a mine{risk}."


def _best_guess_words(question: Question) -> str:
    moves = safest(question.solved.odds, 1) if question.solved.odds else []
    return " ".join(f"The least risk is {percent(move.risk)}, at {label(move.cell)}." for move in moves)
