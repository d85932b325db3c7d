"""Finding the few clues that, with the mine total, prove something.

As in `solver.total`, a set of sums of mines is an int with those bits on.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from mstool.core.budget import Budget, check_clock, paced
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import CellIndex, indexes
from mstool.explain.state import Clue, Finding, StepState, explaining_budget
from mstool.solver.constraints import Constraint
from mstool.solver.diagram import Diagram, build_diagram
from mstool.solver.total import apply_total, mine_sums

Groups = Sequence[Sequence[Clue]]

_SHORTENING_WORK = 20_000  # the budget, in edges tried, for finding a shorter proof
_BITS_PER_STEP = 256  # long sets of sums are kept, so paying for their length bounds the memory


def for_count() -> Budget:
    """Return the budget for finding one count step, counted in diagram edges tried.

    It is large because a diagram is built again for each clue that the search tries to drop.
    """
    return explaining_budget(10_000_000)


def count_step(state: StepState, groups: Groups) -> Finding:
    """Return a step that uses the mine total and few clues from the components `groups`.

    Call this only when the total proves something and the clues alone prove nothing.
    """
    budget = for_count()
    everything = _forced_with_total(state, groups, budget)
    negations = _negations(groups, everything)
    fewest = _minimal_core(state, groups, next(negations), budget)
    spare = Budget(_SHORTENING_WORK, "")
    with suppress(OutOfWorkError):
        for negation in negations:
            core = _minimal_core(state, groups, negation, spare)
            fewest = min(fewest, core, key=lambda kept: sum(map(len, kept)))
    return _forced_with_total(state, fewest, budget)


def _forced_with_total(state: StepState, groups: Groups, budget: Budget) -> Finding:
    """Return the count step with every cell that the clues in `groups` and the mine total force together."""
    touched = _cells_of([clue for group in groups for clue in group])
    outside = state.unknown - len(touched)
    diagrams = [diagram_of([clue.constraint for clue in group], budget) for group in groups if group]
    verdict = apply_total(diagrams, outside, state.left.mines, budget)
    assert verdict, "the ladder has shown that a layout fits"
    if verdict.most_inside == 0 or verdict.fewest_inside == outside:
        rest = [cell for cell in state.unknown_cells() if cell not in touched]
        (verdict.mines if verdict.most_inside else verdict.safe).extend(rest)
    clues = tuple(sorted(clue for group in groups for clue in group))
    check_clock()  # the cells that no clue touches may number a million
    safe, mines = tuple(sorted(verdict.safe)), tuple(sorted(verdict.mines))
    return Finding("count", clues, safe, mines, state.left)


def _negations(groups: Groups, proved: Finding) -> Iterator[Constraint]:
    """Yield constraints that each suppose the opposite of what `proved` says about one cell.

    There is one constraint for each set of cells that touch the same clues. Cells that touch the fewest clues
    come first.
    """
    touching: dict[CellIndex, tuple[CellIndex, ...]] = {}
    for group in groups:
        for clue in group:
            for cell in clue.cells:
                touching[cell] = (*touching.get(cell, ()), clue.at)
    kinds: dict[tuple[CellIndex, ...], Constraint] = {}
    for cells, supposed in ((proved.safe, 1), (proved.mines, 0)):
        for cell in paced(cells):
            if (clues := touching.get(cell, ())) not in kinds:
                kinds[clues] = (cell, (cell,), supposed)
    return (kinds[clues] for clues in sorted(kinds, key=len))


def _minimal_core(state: StepState, groups: Groups, negation: Constraint, budget: Budget) -> list[list[Clue]]:
    """Return, for each group, the clues that are needed to rule out the supposition `negation` with the
    total.

    This is a minimal unsatisfiable core: each clue in turn is dropped if the rest will do. Groups affect each
    other only through the sum of their mines, so each try rebuilds just one group's diagram, and checks it
    against the possible sums of the other groups.
    """
    cells = [_cells_of(group) for group in groups]
    per_group = [[negation] if negation[0] in own else [] for own in cells]
    outside = state.unknown - sum(map(len, cells))
    # If no clue touches the supposed cell, it is taken from the free ones, with its mine if it has one.
    free, fixed = (outside, 0) if any(per_group) else (outside - 1, negation[2])
    after = [_with_free(1 << fixed, min(free, state.left.mines))]
    for group, own, supposed in reversed(list(zip(groups, cells, per_group, strict=True))):
        after.append(_add(after[-1], _sums(group, supposed, len(own), budget), budget))
    after.pop()
    # Bit n of `remaining` is on if the groups so far can leave n mines for the rest.
    remaining, core = 1 << state.left.mines, []
    for group, own, supposed in zip(groups, cells, per_group, strict=True):
        kept, rest = list(group), after.pop()
        for clue in sorted(group, key=lambda clue: _drop_order(clue, negation)):
            fewer = [other for other in kept if other is not clue]
            if not _subtract(remaining, _sums(fewer, supposed, len(own), budget), budget) & rest:
                kept = fewer
        remaining = _subtract(remaining, _sums(kept, supposed, len(own), budget), budget)
        core.append(kept)
    return core


def _drop_order(clue: Clue, negation: Constraint) -> tuple[bool, int, int]:
    """Return a sort key for clues, which puts first the clues that the search should try to drop first.

    The clues that remain then tend to be a few large clues that do not overlap.
    """
    cell, _, as_mine = negation
    return cell not in clue.cells, clue.need if as_mine else len(clue.cells) - clue.need, len(clue.cells)


def _sums(clues: Sequence[Clue], supposed: list[Constraint], cells: int, budget: Budget) -> int:
    """Return the bitset of the numbers of mines that `cells` cells can hold in all.

    Some of the cells must satisfy `clues` and `supposed`, and the rest are free.
    """
    constraints = [clue.constraint for clue in clues] + supposed
    budget.spend(10 * len(constraints))  # ordering the boxes costs more than a small diagram's edges
    diagram = diagram_of(constraints, budget)
    return _with_free(mine_sums(diagram), cells - sum(map(len, diagram.boxes)))


def diagram_of(constraints: Sequence[Constraint], budget: Budget) -> Diagram:
    diagram = build_diagram(constraints, budget)
    assert diagram, "the clues alone rule out no supposition, or a chain would have been found"
    return diagram


def _cells_of(clues: Sequence[Clue]) -> set[CellIndex]:
    return {cell for clue in clues for cell in clue.cells}


def _with_free(sums: int, free: int) -> int:
    """Return the bitset of every number in the bitset `sums` plus any number from 0 to `free`."""
    done = 0
    while done < free:
        shift = min(done + 1, free - done)
        sums |= sums << shift
        done += shift
    return sums


def _add(sums: int, more: int, budget: Budget) -> int:
    budget.spend(more.bit_count() * (1 + sums.bit_length() // _BITS_PER_STEP))
    result = 0
    for mines in indexes(more):
        result |= sums << mines
    return result


def _subtract(sums: int, fewer: int, budget: Budget) -> int:
    """Return the bitset of every number in `sums` minus every number in `fewer`, without negative results."""
    most = fewer.bit_length() - 1
    return _add(sums, int(f"{fewer:b}"[::-1], 2), budget) >> most
