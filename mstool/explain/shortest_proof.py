"""Self-contained proofs: the shortest proof that some cell is safe, or the proof of a given cell.

Until a cell is proved safe, one clue can prove mines in only one way: it touches no more hidden cells than
its number. Such a clue is *full*, and depends on no other step. So the mines of all full clues are found at
once, and only the mines that the proof needs are traced back to their clues.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mstool.core.budget import check_clock
from mstool.core.errors import OutOfWorkError
from mstool.core.options import GRADES
from mstool.core.results import Move, Step
from mstool.core.shape import CellIndex, CellSet, indexes, where_equal
from mstool.explain.finder import StepFinder, single_step
from mstool.explain.phrases import Lines, Names, mines, stated
from mstool.explain.state import Clue, Finding, StepState
from mstool.explain.wording import paragraph, worded
from mstool.solver.knowledge import Knowledge

_MOST_TOLD = 3  # earlier steps that are told in full; more are summed up, to keep a hint short
_TOO_TANGLED = "It is {} in every layout, by a proof too tangled to tell."


def shortest_proof(
    given: Knowledge,
    proved: Knowledge,
    near: CellIndex | None = None,
    *,
    whole: bool = False,
    avoided: CellSet = 0,
) -> tuple[Move, tuple[Step, ...]]:
    """Return the safe move with the shortest proof, and the steps of that proof.

    `proved` is what the ladder deduced from `given`, and must have a hidden safe cell. Among equally easy
    moves, the nearest to `near` is taken. The move is never on an `avoided` cell, though a step may prove
    such a cell on the way.

    A `count` step depends on every proved mine. With `whole`, the steps for all those mines are included, and
    otherwise only the steps for the mines around its clues.
    """
    shape, state = given.shape, StepState(given, near)
    obvious = given.unknown & shape.inside & shape.around(where_equal(given.slacks(), 0, given.opened))
    marked = replace(given, mines=given.mines | obvious)
    try:
        findings = _by_one_clue(given, marked, state) or _by_several_clues(marked, proved, state, whole)
        steps = tuple([worded(finding, shape) for finding in findings])
        if not (cells := [cell for cell in findings[-1].safe if not avoided >> cell & 1]):
            later = StepFinder(given, near=near).towards(proved.safe | proved.mines)
            cell = next(cell for finding in later for cell in finding.safe if not avoided >> cell & 1)
            return proof_of_cell(given, proved, cell)
    except OutOfWorkError:
        cell = min(indexes((proved.safe ^ proved.opened) & (shape.inside ^ avoided)), key=state.distance)
        return Move(shape.cell(cell), 0.0, None, _TOO_TANGLED.format("safe")), ()
    cell = min(cells, key=state.distance)
    return Move(shape.cell(cell), 0.0, None, _why(findings, steps, given)), steps


def proof_of_cell(given: Knowledge, proved: Knowledge, cell: CellIndex) -> tuple[Move, tuple[Step, ...]]:
    """Return the move that opens `cell`, with its risk of 0 or 1, and the steps that prove the cell safe or a
    mine.

    `proved` is what the ladder deduced from `given`, and must decide the cell.
    """
    shape, is_mine = given.shape, bool(proved.mines >> cell & 1)
    place, state = shape.cell(cell), StepState(given)
    if given.mines >> cell & 1:
        return Move(place, 1.0, None, "It is flagged, and the flags are taken on trust."), ()
    finder, found = StepFinder(given, near=cell), []
    try:
        for finding in finder.towards(proved.safe | proved.mines):
            found.append(finding)
            if cell in finding.safe or cell in finding.mines:
                break
        findings = _retraced(_leaned_on(found), state)
        steps = tuple([worded(finding, shape) for finding in findings])
    except OutOfWorkError:
        return Move(place, float(is_mine), None, _TOO_TANGLED.format("a mine" if is_mine else "safe")), ()
    return Move(place, float(is_mine), None, _why(findings, steps, given)), steps


def _by_one_clue(given: Knowledge, marked: Knowledge, state: StepState) -> list[Finding] | None:
    """Return the shortest series of one-clue steps that ends by proving a cell safe, or None if there is
    none.

    `marked` is `given` plus the mines that single clues prove directly.
    """
    unknown = marked.unknown & marked.shape.inside
    satisfied = where_equal(marked.needs(), 0, marked.opened & marked.shape.around(unknown))
    if not satisfied:
        return None
    if outright := where_equal(given.needs(), 0, satisfied):
        candidates, fewest = outright, 1
    else:
        candidates, fewest = satisfied, 2
    shortest: list[CellIndex] = []
    for at in state.nearest_first(candidates, unknown):
        clue_cells = [*_full_clues(state.clue(at).cells if fewest > 1 else (), state), at]
        if not shortest or len(clue_cells) < len(shortest):
            shortest = clue_cells
        if len(shortest) == fewest:
            break
    return _single_steps(shortest, state)


def _by_several_clues(marked: Knowledge, proved: Knowledge, state: StepState, whole: bool) -> list[Finding]:
    """Return the steps that prove the mines needed by the first step that proves a cell safe, and then that
    step.
    """
    findings = []
    for finding in StepFinder(marked, near=state.near).towards(proved.safe | proved.mines):
        findings.append(finding)
        if finding.safe:
            break
    needed = _leaned_on(findings, whole)
    if whole and any(finding.rule == "count" for finding in needed):
        leaned_on = indexes(marked.mines)
    else:
        leaned_on = [
            mine for finding in needed for clue in (*finding.clues, *finding.pattern) for mine in clue.mines
        ]
    return [*_single_steps(_full_clues(filter(state.is_unknown, leaned_on), state), state), *needed]


def _leaned_on(findings: Sequence[Finding], whole: bool = True) -> list[Finding]:
    """Return the last finding and the earlier findings that it depends on, in their original order.

    With `whole`, a count step depends on every finding before it.
    """
    needed: list[Finding] = []
    wanted: set[CellIndex] = set()
    for place in reversed(range(len(findings))):
        finding = findings[place]
        if needed and wanted.isdisjoint(finding.mines + finding.safe):
            continue
        if whole and finding.rule == "count":
            return [*findings[: place + 1], *reversed(needed)]
        needed.append(finding)
        for clue in (*finding.clues, *finding.pattern):
            # One clue is satisfied by mines alone, and is left short of room by safe cells alone.
            wanted.update(() if finding.rule == "single" and finding.mines else clue.mines)
            wanted.update(() if finding.rule == "single" and finding.safe else clue.safe)
    return needed[::-1]


def _retraced(findings: Sequence[Finding], state: StepState) -> list[Finding]:
    """Replay the findings on `state`, and return them with each one-clue step worked out again.

    A one-clue step may prove more cells here, since steps that came before it have been left out.
    """
    retraced = []
    for finding in findings:
        is_single = finding.rule == "single"
        if step := state.inside(single_step(state.clue(finding.clues[0].at))) if is_single else finding:
            retraced.append(step)
            state.mark(step.safe, step.mines)
    return retraced


def _full_clues(cells: Iterable[CellIndex], state: StepState) -> list[CellIndex]:
    """Choose a few clues that prove mines among `cells`, covering every such mine that one clue can prove.

    Each chosen clue is full: it needs a mine in every unknown neighbour. Small numbers are preferred.
    """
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


def _why(findings: Sequence[Finding], steps: Sequence[Step], given: Knowledge) -> str:
    *earlier, last = findings
    names = Names(given.shape)
    if last.rule == "count":
        # The total leans on every proved mine, and those are too many to go through.
        trusted = given.mines.bit_count()
        proved = last.left.total - last.left.mines - trusted
        first = f"The numbers first prove {mines(proved)}{' besides the flags' if trusted else ''}. "
        return first + steps[-1].text if proved > 0 else steps[-1].text
    if len(earlier) <= _MOST_TOLD and all(finding.rule != "count" for finding in earlier):
        return " ".join([step.text for step in steps])
    groups = [[finding for finding in earlier if finding.rule == rule] for rule in GRADES]
    return paragraph(
        [*(line for group in groups if group for line in _summary(group, names)), steps[-1].text]
    )


def _summary(findings: Sequence[Finding], names: Names) -> Lines:
    """Return sentences that sum up several steps of the same rule: which clues to use, and which cells they
    prove.
    """
    clues = list({clue.at: clue for finding in findings for clue in finding.clues}.values())
    match findings[0].rule:
        case "single":
            how = f"Read {names.clues(clues)}{' one at a time' if len(clues) > 1 else ''}."
        case "count":
            how = f"Count the mines that are left{f', with {names.clues(clues)}' if clues else ''}."
        case _:
            how = f"Compare {names.clues(clues)}."
    safe = sorted(cell for finding in findings for cell in finding.safe)
    mined = sorted(cell for finding in findings for cell in finding.mines)
    return [how, *stated("That shows that", safe, mined, names)]
