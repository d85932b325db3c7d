"""The strategy `best` and its methods, against the oracle's layouts and its full game tree."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from mstool.api.analyze import analyze
from mstool.core.budget import Budget
from mstool.core.position import Position
from mstool.guessing import best as choosing
from mstool.guessing.fifty_fifty import find_fifty_fifties
from mstool.guessing.lookahead import LocalModels, Lookahead
from mstool.solver import budgets
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds
from tests import cases, oracle


@cache
def stuck_positions(count, most_hidden):
    """Where logic runs out on small boards, and on scattered clues."""
    found = []
    scattered = cases.positions("scattered", 10**6, most_hidden)
    for layout, start in cases.boards("stuck", 10**6, longest=5):
        played = oracle.grid_of(layout, oracle.play(layout, start)[0]), len(oracle.cells_of(layout, "*"))
        for grid, total in (played, next(scattered)):
            if len(oracle.cells_of(grid, "?")) <= most_hidden and not oracle.proved(grid, total, "count")[0]:
                found += [(grid, total)] * (len(oracle.layouts(grid, total)) > 1)
        if len(found) >= count:
            return found
    raise AssertionError


def odds_of(grid, total):
    ladder = Ladder(Knowledge.of_position(Position(grid, total)))
    assert ladder.deduce()
    return PositionOdds(ladder)


def test_endgames_are_played_perfectly():
    beats_safest = 0
    for grid, total in stuck_positions(400, 9):
        chances, analysis = oracle.win_chances(grid, total), analyze(Position(grid, total))
        assert analysis.best == analysis.candidates[0]
        assert chances[analysis.best.cell] == max(chances.values()), (grid, total)
        assert choosing.best(odds_of(grid, total), 1)[0] == analysis.best
        wins = [move.win for move in analysis.candidates]
        assert wins == [float(chances[move.cell]) for move in analysis.candidates]
        assert wins == [float(chance) for chance in sorted(chances.values(), reverse=True)[: len(wins)]]
        safest = analyze(Position(grid, total), strategy="safest").best.cell
        beats_safest += chances[safest] < chances[analysis.best.cell]
    assert beats_safest > 20


def test_the_chance_of_winning_is_exact_where_a_cell_is_safe():
    checked = 0
    for grid, total in cases.positions("safe", 600, most_hidden=8):
        analysis = analyze(Position(grid, total))
        if analysis.safe_cells:
            assert analysis.best.win == float(max(oracle.win_chances(grid, total).values())), (grid, total)
            checked += analysis.best.win < 1
    assert checked > 10


def test_the_lookahead_sees_what_each_number_would_leave():
    for grid, total in stuck_positions(150, 12):
        odds, layouts = odds_of(grid, total), oracle.layouts(grid, total)
        shape, lookahead = odds.known.shape, Lookahead(LocalModels(odds, budgets.for_lookahead()))
        unknown = shape.cells(odds.known.unknown)
        for cell in unknown:
            near, shown = oracle.neighbours(grid, cell), {}
            for mines in layouts:
                if cell not in mines:
                    shown.setdefault(len(near & mines), []).append(mines)
            assert lookahead.is_dead(shape.index(cell)) == (len(shown) == 1)
            for number, (_, left) in zip(
                lookahead.shown_numbers(shape.index(cell)), sorted(shown.items()), strict=True
            ):
                assert number.chance == pytest.approx(len(left) / len(layouts))
                mined = Counter(other for mines in left for other in mines)
                clears = {other for other in unknown if other != cell and not mined[other]}
                assert {shape.cell(index) for index in number.clears if index >= 0} <= clears
                assert bool(number.clears) == bool(clears), (grid, total, cell)
                if not clears:
                    lowest = min(mined[other] for other in unknown if other != cell) / len(left)
                    assert number.risk == pytest.approx(min(lowest, 0.5))


def test_an_unavoidable_guess_is_a_mine_only_in_50_50s():
    unavoidable = 0
    for grid, total in stuck_positions(400, 9):
        odds, layouts = odds_of(grid, total), oracle.layouts(grid, total)
        near = {cell: oracle.neighbours(grid, cell) for cell in oracle.cells_of(grid, "?")}
        for index in find_fifty_fifties(LocalModels(odds, budgets.for_lookahead())).unavoidable:
            cell = odds.known.shape.cell(index)
            for one in (mines for mines in layouts if cell in mines):
                assert any(
                    all(
                        len(near[safe] & one) == len(near[safe] & other) for safe in near.keys() - one - other
                    )
                    for other in layouts
                    if cell not in other
                ), (grid, total, cell)
            unavoidable += 1
    assert unavoidable > 50


def test_without_the_search_a_move_is_still_found_and_no_win_is_claimed(monkeypatch):
    monkeypatch.setattr(choosing, "MOST_LAYOUTS", 0)
    ours = safest = Fraction(0)
    for grid, total in stuck_positions(400, 9):
        chances, analysis = oracle.win_chances(grid, total), analyze(Position(grid, total))
        assert all(move.win is None and move.risk < 1 for move in analysis.candidates)
        assert choosing.best(odds_of(grid, total), 1)[0] == analysis.best
        ours += chances[analysis.best.cell]
        safest += chances[analyze(Position(grid, total), strategy="safest").best.cell]
    assert ours > safest


def test_with_no_budget_the_safest_cell_is_taken(monkeypatch):
    monkeypatch.setattr(budgets, "for_lookahead", lambda: Budget(0, ""))
    position = Position(["1" + "?" * 29, *["?" * 30] * 15], 99)
    assert analyze(position).best == analyze(position, strategy="safest").best
