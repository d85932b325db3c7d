"""The words around a board, as plain text: titles, verdicts and the legend.

A verdict has a long form, for a reader at a terminal, and a short one that fits under a picture.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mstool.core.board import Board
from mstool.core.doubtful import doubtful_cells
from mstool.core.english import capital, counted, joined, percent, shortened, uncertain
from mstool.core.intervals import paired_p_value
from mstool.core.position import FLAG, HIDDEN, HIT, Position, hit_cell
from mstool.core.printable import one_line
from mstool.core.results import (
    Analysis,
    BoardAnalysis,
    Comparison,
    Deduction,
    Document,
    Simulation,
    Solution,
    Source,
)
from mstool.core.shape import Cell, label
from mstool.view.levels import LEVEL_WORDS
from mstool.view.marks import Mark
from mstool.view.proof import ASKED_LETTER

Tone = Literal["plain", "good", "bad", "warning", "faint", "bold"]


class Message(NamedTuple):
    """Words for the user, as plain text and never markup: a headline that is styled by `tone`, and a detail.

    The detail of a proof has line breaks, and leading spaces set its cases apart.
    """

    headline: str
    tone: Tone = "plain"
    detail: str = ""

    @property
    def rest(self) -> str:
        """What follows the headline: the detail, after a space unless it begins with punctuation."""
        return self.detail if self.detail[:1] in ("", ".", ",", ":") else f" {self.detail}"

    @property
    def text(self) -> str:
        return self.headline + self.rest


class LegendWords(NamedTuple):
    """The words for a mark in a terminal's legend and in a picture's. Empty words leave the mark out."""

    terminal: str
    picture: str


LEGEND_WORDS = {
    Mark.HIT: LegendWords("the mine that lost", ""),
    Mark.MINE: LegendWords("mine", ""),
    Mark.PROVED_SAFE: LegendWords("safe", "proved safe"),
    Mark.PROVED_MINE: LegendWords("mine", "proved mine"),
    Mark.PROVED_FLAG: LegendWords("", "proved flag"),
    Mark.WRONG_FLAG: LegendWords("wrong flag", "wrong flag"),
    Mark.UNPROVED_FLAG: LegendWords("unproved flag", "unproved flag"),
    Mark.FRONTIER: LegendWords("% risk", "% chance of a mine"),
}
SHARED = "shared by the clues"
"""The legend's words for the lit hidden cells of a proof."""
UNREAD = "could not be read"
"""The legend's words for a doubtful cell."""

GRADE_WORDS = {
    "single": "one clue at a time clears it",
    "pair": "it takes two clues together",
    "chain": "it takes three or more clues together",
    "count": "it takes the mine total",
}
_CUT_SHORT = Message("Cut short", "warning", ": what is marked is proved, but there may be more.")
_CERTAIN_TONES: dict[float, Tone] = {0: "good", 1: "bad"}
_LONGEST_NAME = 60  # characters of an id, a seed or a strategy's name under a picture


def listed(cells: Sequence[Cell], most: int = 6) -> str:
    """The cells in words, with at most `most` of them named: "[0, 1], [2, 2] and 5 more"."""
    rest = f" and {len(cells) - most:,} more" if len(cells) > most else ""
    return ", ".join(map(label, cells[:most])) + rest


def percent_number(chance: float, decimals: int = 0) -> str:
    """A chance as a percentage, without the % sign. It is never rounded to 0 or 100 unless it is certain."""
    if chance in (0, 1):
        return str(int(100 * chance))
    return f"{100 * uncertain(chance, decimals + 2):.{decimals}f}"


def mine_total(source: Source | Simulation) -> str:
    """The mine total in words, such as "10 mines".

    For a cut position, which has none, names the cut sides.
    """
    if isinstance(source, Position) and source.cut:
        return f"cut at the {joined(source.cut)}"
    return "mine total unknown" if source.mines is None else counted(source.mines, "mine")


def measures(analysis: BoardAnalysis, *, short: bool = False) -> list[str]:
    bbbv = f"3BV {analysis.bbbv}" if short else f"3BV {analysis.bbbv:,}"
    return [bbbv, counted(analysis.openings, "opening"), counted(analysis.islands, "island")]


def short_title(source: Source | Simulation) -> str:
    name = None if isinstance(source, Simulation) else source.id
    prefix = f"{shortened(str(name), _LONGEST_NAME)}: " if isinstance(name, str | int) else ""
    return f"{prefix}{source.rows} \u00d7 {source.cols}, {mine_total(source)}"


class DrawnAnswer(NamedTuple):
    answer: Analysis | Deduction
    assumed: list[Message]
    """The line that says which mine total is assumed, or no line if nothing is assumed."""


def as_drawn(result: Analysis | Deduction) -> DrawnAnswer:
    """The answer to draw for a result. If the result has an assumption, that is the answer under it."""
    if result._assumption is None:
        return DrawnAnswer(result, [])
    return DrawnAnswer(
        result._assumption.answer, [Message(f"{capital(result._assumption.words)}:", "warning")]
    )


def short_verdict(document: Document) -> Iterator[str]:
    """The lines under the title of a picture."""
    if isinstance(document, Board | BoardAnalysis):
        if document.no_guess is not None:
            grade = f", grade {document.grade}" if document.grade else ""
            yield f"No-guess{grade}" if document.no_guess else "Needs a guess"
        if isinstance(document, BoardAnalysis):
            yield ", ".join(measures(document, short=True))
        if document.seed is not None:
            index = f", board {document.index}" if document.index else ""
            yield f"Seed {shortened(document.seed, _LONGEST_NAME)}{index}"
    elif isinstance(document, Solution):
        guesses = len(document.guesses)
        after = f" after {guesses} {'guesses' if guesses > 1 else 'guess'}" if guesses else ""
        yield document.status.capitalize() + after
    elif isinstance(document, Analysis | Deduction):
        if isinstance(document, Analysis) and document.before_hit:
            yield f"Before the move that lost, at {label(document.before_hit)}"
        if document.solution:
            yield one_solution(document).headline
        if isinstance(document, Analysis) and (best := document.best):
            win = "" if best.win is None else f", {percent_number(best.win, 1)}% to win"
            risk = f"{percent_number(best.risk, 1)}% risk{win}" if best.risk else "proved safe"
            yield f"Open {label(best.cell)}: {risk}"
        elif not document.safe_cells:
            yield "No cell is proved safe"
        if cells := doubtful_cells(document.source):
            yield f"The proofs hold whatever is at {listed(cells)}"
        if isinstance(document, Analysis) and document.asked:
            yield asked_verdict(document).text
        if not document.complete:
            yield "Cut short: more may follow from the clues, and the odds are missing"
    elif isinstance(document, Simulation):
        rate, low, high = (percent_number(share, 1) for share in (document.win_rate, *document.interval))
        yield (
            f"Strategy {shortened(document.strategy, _LONGEST_NAME)} wins {rate}% "
            f"of {document.games:,} games from {label(document.start)} (95% interval {low} to {high}%)"
        )
        yield from (remark.text for remark in simulation_remarks(document))
        yield f"First click {document.first_click}, seed {shortened(document.seed, _LONGEST_NAME)}"


def grade_verdict(analysis: BoardAnalysis) -> Message:
    if analysis.grade is None:
        return Message("Needs a guess", "warning", ": logic alone does not clear it from this start.")
    effort = f" Effort {analysis.effort:,}." if analysis.effort else ""
    return Message(f"No-guess, grade {analysis.grade}", "good", f": {GRADE_WORDS[analysis.grade]}.{effort}")


def one_solution(result: Analysis | Deduction) -> Message:
    if result.grade is None:
        return Message("One solution", "good", f", with {counted(len(result.mine_cells), 'mine')}.")
    words = rating_words(result.grade, result.effort, result.level)
    return Message(f"One solution, {words}", "good", f": {GRADE_WORDS[result.grade]}.")


def rating_words(grade: str, effort: int | None, level: int | None) -> str:
    """A puzzle's rating in words, such as "easy (level 2), grade pair, effort 12"."""
    if effort is None or level is None:
        return f"grade {grade}"
    return f"{LEVEL_WORDS[level]} (level {level}), grade {grade}, effort {effort:,}"


def solution_verdict(solution: Solution) -> Message:
    game, guesses = solution.source, solution.guesses
    if solution.status == "solved":
        tried = counted(len(guesses), "guess", "guesses")
        return Message("Solved", "good", f"with {tried}." if guesses else "without a guess.")
    left = counted(_unopened(game.grid) - game.mines, "safe cell")
    if hit := hit_cell(game.grid):
        return Message("Lost", "bad", f"at {label(hit)}, with {left} to go.")
    return Message("Stuck", "warning", f": {left} to go, and none can be proved.")


def simulation_verdict(result: Simulation) -> Message:
    low, high = map(percent, result.interval)
    wins = f"{result.wins:,} of {counted(result.games, 'game')}"
    rest = f"from {label(result.start)}: {wins} (95% interval {low} to {high})."
    return Message(f"Won {percent(result.win_rate)}", "bold", rest)


def simulation_remarks(result: Simulation) -> Iterator[Message]:
    """Remarks on a simulation: which moves the user's bot made, its blunders, and any comparison."""
    names = [result.strategy, *([result.against.strategy] if result.against else [])]
    bots = [one_line(name, _LONGEST_NAME) for name in dict.fromkeys(names) if ":" in name]
    if bots and result.blunders is None:
        yield Message(f"mstool made every proved move, and {joined(bots)} only the guesses.", "faint")
    elif result.blunders is not None and ":" in result.strategy:
        lost = counted(result.games - result.wins, "loss", "losses")
        meaning = "A blunder is a loss at a time when some cell was proved safe."
        yield Message(counted(result.blunders, "blunder"), "bold", f"in {lost}. {meaning}")
    if result.against:
        yield from _comparison(result, result.against)


def _comparison(result: Simulation, other: Comparison) -> Iterator[Message]:
    ours, theirs = (one_line(name, _LONGEST_NAME) for name in (result.strategy, other.strategy))
    yield Message(f"On the same boards, {theirs} won {percent(other.wins / max(result.games, 1))}.")
    yield Message(f"Won by {ours} alone: {other.only_ours:,}. By {theirs} alone: {other.only_theirs:,}.")
    leader, trailer, (low, high) = ours, theirs, other.interval
    if other.difference < 0:
        leader, trailer, low, high = theirs, ours, -high, -low
    decimals = 1 if high - low > 0.01 else 2
    lead, least, most = (f"{100 * share:.{decimals}f}" for share in (abs(other.difference), low, high))
    chance = paired_p_value(other.only_ours, other.only_theirs)
    how_sure = f"(95% interval {least} to {most}, {'p < 0.001' if chance < 0.001 else f'p = {chance:.2g}'})"
    if low > 0:
        yield Message(f"{leader} is better", "good", f"than {trailer} by {lead} points {how_sure}.")
    else:
        score = f"{leader} leads by {lead} points" if other.difference else "they are level"
        yield Message("No clear difference", "warning", f": {score} {how_sure}. More games may tell.")


def deduction_verdict(deduction: Deduction) -> Iterator[Message]:
    safe, mines = deduction.safe_cells, counted(len(deduction.mine_cells), "mine")
    found = f"{counted(len(safe), 'safe cell')} and {mines}"
    if deduction.status == "solved":
        yield Message("Solved", "good", f": every hidden cell is proved, {found}.")
    elif deduction.status == "progress":
        yield Message("Progress", "good", f": proved {found}.")
    elif deduction.complete:
        proved = f", though the clues prove {mines}" if deduction.mine_cells else ""
        yield Message("Stuck", "warning", f": no cell can be proved safe{proved}.")
    else:
        yield Message(
            f"Found {mines}, but no safe cell." if deduction.mine_cells else "Nothing is proved yet."
        )
    if safe:
        yield Message(f"Safe: {listed(safe)}")
    if not deduction.complete:
        yield _CUT_SHORT


def analysis_verdict(analysis: Analysis) -> Iterator[Message]:
    """The verdict on a position: the move to make. For a lost game, it first gives the losing move's risk."""
    if hit := analysis.before_hit:
        if hit in analysis.mine_cells:
            known = "which the clues prove a mine"
        elif analysis.probabilities:
            known = f"whose risk was {percent(analysis.probabilities[hit[0]][hit[1]] or 0)}"
        else:
            known = "whose risk is unknown"
        yield Message("Lost", "bad", f"at {label(hit)}, {known}. Before that move:")
    yield move_verdict(analysis)


def asked_verdict(analysis: Analysis) -> Message:
    """The verdict on the cell that `--cell` asked about. It gives the reason too, unless steps do that."""
    asked = analysis.asked
    assert asked
    cell, tone = label(asked.cell), _CERTAIN_TONES.get(asked.risk, "warning")
    if analysis.steps:
        return Message(f"{cell} is {'a proved mine' if asked.risk else 'proved safe'}", tone, ".")
    return Message(f"{cell}, marked {ASKED_LETTER}", tone, f": {asked.why}")


def analysis_warnings(analysis: Analysis) -> Iterator[Message]:
    if wrong := analysis.wrong_flags:
        yield Message(counted(len(wrong), "wrong flag"), "bad", f": {listed(wrong)}")
    if not analysis.complete:
        yield _CUT_SHORT


def move_verdict(analysis: Analysis) -> Message:
    """A message that names the move to make, or says why there is no move."""
    best, others = analysis.best, len(analysis.safe_cells) - 1
    if best and analysis.safe_cells:
        more = f", and so {'is' if others == 1 else 'are'} {others:,} more" if others else ""
        return Message(f"Open {label(best.cell)}", "good", f": it is proved safe{more}.")
    if best:
        win = "" if best.win is None else f", {percent(best.win)} to win"
        rest = f"({percent(best.risk)} risk{win}): nothing is proved safe."
        return Message(f"Guess {label(best.cell)}", "warning", rest)
    if analysis.safe_cells:  # a puzzle has no move
        return Message("Proved safe", "good", f": {counted(len(analysis.safe_cells), 'cell')} in all.")
    if doubtful_cells(analysis.source) and analysis.complete:
        return Message("Stuck", "warning", ": nothing is proved safe, and a doubtful cell leaves no odds.")
    if isinstance(analysis.source, Position) and analysis.source.cut and analysis.complete:
        return Message("Stuck", "warning", ": nothing is proved safe in this part of the board.")
    if _unopened(analysis.source.grid) == len(analysis.mine_cells):
        return Message("Cleared", "good", ": no safe cell is left to open.")
    if not analysis.complete:
        return Message("Found no safe cell, and no odds to guess by.")
    unknown = ", and without the mine total there are no odds" if analysis.source.mines is None else ""
    return Message("Stuck", "warning", f": nothing is proved safe{unknown}.")


def _unopened(grid: Sequence[str]) -> int:
    return sum(map("".join(grid).count, HIDDEN + FLAG + HIT))
