"""The shortest proof that some cell is safe, told so that it stands on its own.

Until a cell is proved safe, one clue can prove mines in only one way: it touches no more hidden cells than
its number. Such a clue is *full*, and leans on no other step. So the mines of all full clues are found at
once, and only those that the proof needs are traced back.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mstool.core.budget import check_clock
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES
from mstool.core.results import Move, Step
from mstool.core.shape import CellIndex, indexes, lowest, where_equal
from mstool.explain.finder import StepFinder, single_step
from mstool.explain.state import Clue, Finding, StepState
from mstool.explain.wording import Names, mines, worded
from mstool.solver.knowledge import Knowledge

_MOST_TOLD = 3  # earlier steps that are told in full; more are summed up, to keep a hint short


def shortest_proof(given: Knowledge, proved: Knowledge) -> tuple[Move, tuple[Step, ...]]:
    """The move and the steps to it. `proved` is what the ladder made of `given`, and has a cell to open."""
    shape, state = given.shape, StepState(given)
    obvious = given.unknown & shape.inside & shape.around(where_equal(given.slacks(), 0, given.opened))
    marked = replace(given, mines=given.mines | obvious)
    try:
        findings = _by_one_clue(given, marked, state) or _by_several_clues(marked, proved, state)
        steps = tuple([worded(finding, shape) for finding in findings])
    except OutOfWorkError:
        cell = shape.cell(lowest((proved.safe ^ proved.opened) & shape.inside))
        return Move(cell, 0.0, None, "It is safe in every layout, by a proof too tangled to tell."), ()
    why = _why(findings, steps, given.mines.bit_count(), Names(shape))
    return Move(steps[-1].safe_cells[0], 0.0, None, why), steps


def _by_one_clue(given: Knowledge, marked: Knowledge, state: StepState) -> list[Finding] | None:
    """A clue that is satisfied by the mines of the fewest full clues."""
    frontier_clues = marked.opened & marked.shape.around(marked.unknown & marked.shape.inside)
    satisfied = where_equal(marked.needs(), 0, frontier_clues)
    if not satisfied:
        return None
    if outright := where_equal(given.needs(), 0, satisfied):
        return _single_steps([lowest(outright)], state)
    shortest: list[CellIndex] = []
    # The mine of a 1 takes one full clue to prove, and no proof is shorter.
    for at in indexes(where_equal(given.numbers, 1, satisfied) or satisfied):
        clue_cells = [*_full_clues(state.clue(at).cells, state), at]
        if not shortest or len(clue_cells) < len(shortest):
            shortest = clue_cells
        if len(shortest) == 2:
            break
    return _single_steps(shortest, state)


def _by_several_clues(marked: Knowledge, proved: Knowledge, state: StepState) -> list[Finding]:
    """The first step that proves a cell safe, after the steps for the mines around its clues."""
    findings = []
    for finding in StepFinder(marked).towards(proved.safe | proved.mines):
        findings.append(finding)
        if finding.safe:
            break
    needed: list[Finding] = []
    leaned_on: set[CellIndex] = set()
    for finding in reversed(findings):
        if not needed or leaned_on.intersection(finding.mines):
            needed.append(finding)
            leaned_on.update(mine for clue in finding.clues for mine in clue.mines)
    return [*_single_steps(_full_clues(filter(state.is_unknown, leaned_on), state), state), *reversed(needed)]


def _full_clues(cells: Iterable[CellIndex], state: StepState) -> list[CellIndex]:
    """A few full clues, with small numbers, that prove as many of these cells mines as any can."""
    left, chosen = set(cells), []
    for cell in sorted(left):
        check_clock()
        if cell in left:
            full = [clue for clue in map(state.clue, state.clues_around([cell])) if _is_full(clue)]
            if full:
                clue = min(full, key=lambda clue: (-len(left.intersection(clue.cells)), clue.number, clue.at))
                chosen.append(clue.at)
                left.difference_update(clue.cells)
    return chosen


def _is_full(clue: Clue) -> bool:
    return clue.need == len(clue.cells)


def _single_steps(clue_cells: Sequence[CellIndex], state: StepState) -> list[Finding]:
    findings = []
    for at in clue_cells:
        if finding := state.inside(single_step(state.clue(at))):
            findings.append(finding)
            state.mark((), finding.mines)
    return findings


def _why(findings: Sequence[Finding], steps: Sequence[Step], trusted: int, names: Names) -> str:
    *earlier, last = findings
    if last.rule == "count":
        # The total leans on every proved mine, and those are too many to go through.
        proved = last.left.total - last.left.mines - trusted
        first = f"The numbers first prove {mines(proved)}{' besides the flags' * (trusted > 0)}"
        if nearby := sorted({mine for clue in last.clues for mine in clue.mines}):
            first += f", with {names.cells(nearby)} next to the clues that matter here"
        return f"{first}. {steps[-1].text}" if proved else steps[-1].text
    if len(earlier) <= _MOST_TOLD and all(finding.rule != "count" for finding in earlier):
        return " ".join([step.text for step in steps])
    groups = [[finding for finding in earlier if finding.rule == rule] for rule in GRADES]
    return " ".join([*(_summary(group, names) for group in groups if group), steps[-1].text])


def _summary(findings: Sequence[Finding], names: Names) -> str:
    """The mines that some steps by one rule prove, and briefly how."""
    found = names.are((), sorted(mine for finding in findings for mine in finding.mines))
    clues = list({clue.at: clue for finding in findings for clue in finding.clues}.values())
    match findings[0].rule:
        case "single":
            each = f"{'each of ' * (len(clues) > 1)}{names.clues(clues)}"
            return f"{found}, since {each} touches just as many hidden cells as its number."
        case "count":
            return f"{found}, by the mine total{f' and {names.clues(clues)}' if clues else ''}."
        case _:
            return f"{found}, by comparing {names.clues(clues)}."
