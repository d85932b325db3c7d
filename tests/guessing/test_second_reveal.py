"""The look at a second reveal, against the oracle's layouts, and its part in a close call."""

from collections import defaultdict
from math import log1p, prod
from statistics import fmean

import pytest

from mstool.guessing import ranking, second_reveal
from mstool.guessing.lookahead import FAR_INTERIOR
from mstool.guessing.ranking import Ranker
from mstool.guessing.second_reveal import SecondReveal
from tests import oracle
from tests.guessing.test_best import odds_of, stuck_positions
from tests.guessing.test_strength import played_out


def by_number(grid, cell, layouts):
    """The layouts in which a cell is safe, grouped by its number, the lowest first."""
    groups = defaultdict(list)
    for mines in layouts:
        if cell not in mines:
            groups[len(oracle.neighbours(grid, cell) & mines)].append(mines)
    return [groups[number] for number in sorted(groups)]


def mined(layouts):
    return set().union(*layouts)


def test_the_odds_after_a_number_are_those_of_the_layouts_that_show_it():
    for grid, total in stuck_positions(150, 12)[:60]:
        odds, layouts = odds_of(grid, total), oracle.layouts(grid, total)
        shape, second = odds.known.shape, SecondReveal(odds, set(), {})
        unknown = shape.cells(odds.known.unknown)
        for cell in unknown:
            numbers = Ranker(odds).rating(shape.index(cell)).numbers
            for shown, left in zip(numbers, by_number(grid, cell, layouts), strict=True):
                after = second._odds_after(shape.index(cell), shown.mines)
                risks = [fmean(other in mines for mines in left) for other in unknown]
                assert [after.risk(shape.index(other)) for other in unknown] == pytest.approx(risks)


def test_a_cleared_cell_stalls_in_the_layouts_where_it_proves_nothing_more():
    checked = 0
    for grid, total in stuck_positions(150, 12) + stuck_positions(400, 9):
        odds, layouts = odds_of(grid, total), oracle.layouts(grid, total)
        shape = odds.known.shape
        cell = shape.cells(odds.known.unknown)[0]
        rating = Ranker(odds).rating(shape.index(cell))
        for shown, left in zip(rating.numbers, by_number(grid, cell, layouts), strict=True):
            usual = shown.chance > 0.06 and 0 < len(shown.clears) <= 6 and FAR_INTERIOR not in shown.clears
            if usual and not odds.interior:
                outlook = SecondReveal(odds, set(), {})._outlook(rating, shown, rating.cell)
                stalls, further = [], 0
                for clear in map(shape.cell, shown.clears):
                    parts = [
                        (len(part) / len(left), len(mined(left) - mined(part)))
                        for part in by_number(grid, clear, left)
                    ]
                    stalls.append(sum(chance for chance, proved in parts if not proved))
                    further += sum(chance * log1p(proved) for chance, proved in parts)
                assert outlook.stall == pytest.approx(prod(stalls)), (grid, total)
                assert outlook.further_clears == pytest.approx(log1p(further))
                assert outlook.next_loss == 0
                checked += outlook.stall < 1
    assert checked > 10


def choices():
    return [Ranker(odds).best().cell for odds, _ in played_out()[:40]]


def test_the_second_reveal_changes_some_choices_and_past_its_budget_none(monkeypatch):
    with_second = choices()
    monkeypatch.setattr(second_reveal, "_BOARD_CELL_COST", 10**9)
    past_budget = choices()
    monkeypatch.setattr(ranking, "_MOST_IN_CLOSE_CALL", 1)
    assert past_budget == choices() != with_second
