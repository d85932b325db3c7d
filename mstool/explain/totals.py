"""Finding the few clues that, with the mine total, prove something.

As in `total`, a set of sums of mines is an int with those bits on.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from mstool.core.budget import Budget, check_clock, paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import indexes
from mstool.explain.budgets import for_count
from mstool.explain.state import Clue, Finding, StepState
from mstool.solver.constraints import Constraint
from mstool.solver.diagram import Diagram, build_diagram
from mstool.solver.total import apply_total, mine_sums

Groups = Sequence[Sequence[Clue]]

_SECOND_THOUGHTS = 20_000  # the work, in edges tried, that may go into finding a shorter proof
_BITS_A_STEP = 256  # long sets of sums are kept, so paying for their length bounds the memory


def count_step(sheet: StepState, groups: Groups) -> Finding:
    """The step for when the total proves something, and the clues alone nothing."""
    budget = for_count()
    everything = _outcome(sheet, groups, budget)
    doubts = _doubts(groups, everything)
    fewest = _shrink(sheet, groups, next(doubts), budget)
    spare = Budget(_SECOND_THOUGHTS, "")
    with suppress(OutOfWorkError):
        for doubt in doubts:
            fewest = min(fewest, _shrink(sheet, groups, doubt, spare), key=lambda kept: sum(map(len, kept)))
    return _outcome(sheet, fewest, budget)


def _outcome(sheet: StepState, groups: Groups, budget: Budget) -> Finding:
    """All that some clues force, together with the total."""
    touched = _cells_of([clue for group in groups for clue in group])
    outside = sheet.unknown - len(touched)
    diagrams = [drawn([clue.constraint for clue in group], budget) for group in groups if group]
    verdict = apply_total(diagrams, outside, sheet.stock.mines, budget)
    assert verdict, "the ladder has shown that a layout fits"
    if verdict.most_inside == 0 or verdict.fewest_inside == outside:
        rest = [cell for cell in sheet.unknown_cells() if cell not in touched]
        (verdict.mines if verdict.most_inside else verdict.safe).extend(rest)
    clues = tuple(sorted(clue for group in groups for clue in group))
    check_clock()  # the cells that no clue touches may number a million
    safe, mines = tuple(sorted(verdict.safe)), tuple(sorted(verdict.mines))
    return Finding("count", clues, safe, mines, sheet.stock)


def _doubts(groups: Groups, proved: Finding) -> Iterator[Constraint]:
    """For each kind of proved cell, the supposition that it is otherwise; first those by fewest clues."""
    touching: dict[int, tuple[int, ...]] = {}
    for group in groups:
        for clue in group:
            for cell in clue.cells:
                touching[cell] = (*touching.get(cell, ()), clue.at)
    kinds: dict[tuple[int, ...], Constraint] = {}
    for cells, supposed in ((proved.safe, 1), (proved.mines, 0)):
        for cell in paced(cells):
            if (clues := touching.get(cell, ())) not in kinds:
                kinds[clues] = (cell, (cell,), supposed)
    return (kinds[clues] for clues in sorted(kinds, key=len))


def _shrink(sheet: StepState, groups: Groups, doubt: Constraint, budget: Budget) -> list[list[Clue]]:
    """Clues that, with the total, rule out `doubt`, and of which none can be dropped.

    Each clue in turn is dropped if the rest will do. Groups meet only in the sum of their mines, so a
    trial redraws one group, against the sums of those before it and of those after it.
    """
    cells = [_cells_of(group) for group in groups]
    doubts = [[doubt] if doubt[0] in own else [] for own in cells]
    outside = sheet.unknown - sum(map(len, cells))
    # A doubt about a cell that no clue touches takes that cell from the others, with its mine if it has one.
    free, fixed = (outside, 0) if any(doubts) else (outside - 1, doubt[2])
    after = [_with_free(1 << fixed, min(free, sheet.stock.mines))]
    for group, own, supposed in reversed(list(zip(groups, cells, doubts, strict=True))):
        after.append(_add(after[-1], _sums(group, supposed, len(own), budget), budget))
    after.pop()
    # Bit n of `wanting` is on if the groups so far can leave n mines for the rest.
    wanting, shrunk = 1 << sheet.stock.mines, []
    for group, own, supposed in zip(groups, cells, doubts, strict=True):
        kept, rest = list(group), after.pop()
        for clue in sorted(group, key=lambda clue: _worth(clue, doubt)):
            fewer = [other for other in kept if other is not clue]
            if not _take(wanting, _sums(fewer, supposed, len(own), budget), budget) & rest:
                kept = fewer
        wanting = _take(wanting, _sums(kept, supposed, len(own), budget), budget)
        shrunk.append(kept)
    return shrunk


def _worth(clue: Clue, doubt: Constraint) -> tuple[bool, int, int]:
    """The least is tried first. What is left then tends to be a few large clues that do not overlap."""
    cell, _, as_mine = doubt
    return cell not in clue.cells, clue.need if as_mine else len(clue.cells) - clue.need, len(clue.cells)


def _sums(clues: Sequence[Clue], supposed: list[Constraint], cells: int, budget: Budget) -> int:
    """The sums that so many cells can hold, where some of them are bound by clues and a supposition."""
    constraints = [clue.constraint for clue in clues] + supposed
    budget.spend(10 * len(constraints))  # ordering the boxes costs more than a small diagram's edges
    diagram = drawn(constraints, budget)
    return _with_free(mine_sums(diagram), cells - sum(map(len, diagram.boxes)))


def drawn(constraints: Sequence[Constraint], budget: Budget) -> Diagram:
    diagram = build_diagram(constraints, budget)
    assert diagram, "the clues alone rule out no supposition, or a chain would have been found"
    return diagram


def _cells_of(clues: Sequence[Clue]) -> set[int]:
    return {cell for clue in clues for cell in clue.cells}


def _with_free(sums: int, free: int) -> int:
    """Each sum plus anything from 0 to `free`, by doubling."""
    done = 0
    while done < free:
        stride = min(done + 1, free - done)
        sums |= sums << stride
        done += stride
    return sums


def _add(sums: int, more: int, budget: Budget) -> int:
    budget.spend(more.bit_count() * (1 + sums.bit_length() // _BITS_A_STEP))
    result = 0
    for mines in indexes(more):
        result |= sums << mines
    return result


def _take(sums: int, fewer: int, budget: Budget) -> int:
    """Each of `sums` less each of `fewer`, where that is not negative."""
    most = fewer.bit_length() - 1
    return _add(sums, int(f"{fewer:b}"[::-1], 2), budget) >> most
