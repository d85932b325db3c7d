"""Large and tangled positions: what is found in them, and that the work is bounded."""

import time
from types import SimpleNamespace

import pytest

from mstool import ContradictionError, Position, analyze, solve
from mstool.core import budget, metrics
from mstool.core.budget import Budget, paced, time_limit
from mstool.core.errors import OutOfTimeError, OutOfWorkError
from mstool.core.shape import shape_of
from mstool.solver import budgets
from mstool.solver.constraints import components
from mstool.solver.diagram import build_diagram
from mstool.solver.frontier import forced_by
from mstool.solver.knowledge import Knowledge
from mstool.solver.path_counts import count_paths


def lattice(side):
    """A 4 on every cell of odd row and odd column."""
    return ["?4" * (side // 2) + "?" if row % 2 else "?" * side for row in range(side)]


def corridor(clues):
    """One long and narrow component."""
    return ["?" * (2 * clues + 1), "?3" * clues + "?", "?" * (2 * clues + 1)]


def frontier(grid):
    return components(Knowledge.of_position(Position(grid)))


def allow(monkeypatch, name, steps):
    monkeypatch.setattr(budgets, name, lambda: Budget(steps, ""))


@pytest.mark.parametrize(("total", "detail"), [(0, "at least 256"), (255, "least"), (481, "at most 480")])
def test_a_total_that_is_far_out_is_refused_where_the_layouts_cannot_be_counted(total, detail, monkeypatch):
    allow(monkeypatch, "for_diagram", 1000)
    with pytest.raises(ContradictionError, match=f"total of {total} does not fit.*{detail}"):
        solve(Position(lattice(31), total))


def test_a_total_that_may_fit_is_not_refused(monkeypatch):
    allow(monkeypatch, "for_diagram", 1000)
    assert not any(solve(Position(lattice(31), total)).complete for total in (256, 480))


def test_a_tangle_hides_neither_the_proofs_nor_the_faults_beside_it(monkeypatch):
    allow(monkeypatch, "for_proofs", 0)
    above = [*lattice(31), "?" * 31, "?" * 31]
    result = solve(Position([*above, *(row.rjust(31, "?") for row in ("", "?21", "?10"))]))
    assert not result.complete and (33, 28) in result.safe_cells
    with pytest.raises(ContradictionError, match=r"linked to \[34, 1\]") as caught:
        solve(Position([*above, *(row.ljust(31, "?") for row in ("", "?7?1", ""))]))
    assert caught.value.cells == ((34, 1),)


def test_a_contradiction_far_inside_a_large_component_is_named():
    grid = lattice(101)
    grid[75] = grid[75][:51] + "7?1" + grid[75][54:]
    with pytest.raises(ContradictionError) as caught:
        analyze(Position(grid))
    assert (75, 51) in caught.value.cells and len(caught.value.cells) <= 6


def test_a_long_narrow_frontier_needs_no_sat(monkeypatch):
    allow(monkeypatch, "for_proofs", 0)
    assert solve(Position(corridor(450))).complete


def test_the_diagrams_of_many_components_share_one_budget():
    (component,) = frontier(corridor(20))
    shared = Budget(10_000, "")
    answers = [forced_by(component, shared, budgets.for_proofs()) for _ in range(30)]
    assert all(forced == ([], []) for forced, _ in answers)
    assert answers[0][1] is not None and answers[-1][1] is None


def test_long_counts_are_paid_for_as_they_are_made():
    (component,) = frontier(corridor(450))
    with pytest.raises(OutOfWorkError):
        count_paths(build_diagram(component, budgets.for_diagram()), Budget(100_000, ""))


def test_paced_gives_every_item():
    assert all(list(paced(range(size))) == list(range(size)) for size in (0, 5, 4096, 5000))


@pytest.mark.parametrize(
    "work",
    [
        lambda: list(paced(range(5000))),
        lambda: metrics.bbbv(shape_of(9, 9), 1),
        lambda: metrics.default_start(shape_of(9, 9), 1),
    ],
)
def test_long_loops_look_at_the_clock(work, monkeypatch):
    with time_limit(1):
        monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 2))
        with pytest.raises(OutOfTimeError):
            work()
