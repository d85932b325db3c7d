"""Fails when `best` gets weaker. The limit is checked against weakened players too, so that it stays tight.

`played_out.jsonl` holds 200 examples from `training.guessing.examples`, each played out on 100 layouts.
Their seed is `guard`, which tuning does not use.
"""

import json
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

from mstool.api.analyze import analyze
from mstool.core.position import Position
from mstool.guessing import best as choosing
from mstool.guessing import ranking, rating
from mstool.guessing.features import NAMES
from mstool.guessing.fifty_fifty import find_fifty_fifties
from mstool.guessing.lookahead import LocalModels
from mstool.guessing.network import ONE_REVEAL, TWO_REVEALS, Network, fitted_network
from mstool.guessing.second_reveal import Outlook
from mstool.solver import budgets
from mstool.solver.odds import SolvedPosition

MOST_SHORTFALL = 0.0056  # most of it is the playouts' own noise

WEAKENINGS = {
    "no network": (ranking, "fitted_network", lambda file: lambda features: 0.0),
    "one weight of four": (rating, "WEIGHTS", rating.Features(0, -1, 0, 0)),
    "no interior cells": (ranking, "_promising_interior", lambda odds: []),
    "two finalists": (ranking, "_MOST_FINALISTS", 2),
}


@cache
def played_out():
    """Positions, each with the chance of winning by some of its cells."""
    found = []
    for line in Path(__file__).with_name("played_out.jsonl").read_text().splitlines():
        grid, mines, cells, values = json.loads(line)
        odds = SolvedPosition(Position(grid, mines), trust_flags=True).odds
        rivals = zip(cells, values, strict=True)
        found.append(
            (odds, {odds.known.shape.cell(cell): (1 - odds.risk(cell)) * own for cell, own in rivals})
        )
    return found


def shortfall():
    """The mean chance that a guess gives away. A cell that was not played out counts as the worst rival."""
    return fmean(
        max(wins.values()) - wins.get(choosing.best(odds, 1)[0].cell, min(wins.values()))
        for odds, wins in played_out()
    )


def test_best_chooses_cells_that_win_when_played_out():
    assert shortfall() < MOST_SHORTFALL


@pytest.mark.parametrize("name", WEAKENINGS)
def test_a_weakened_player_is_caught(name, monkeypatch):
    monkeypatch.setattr(*WEAKENINGS[name])
    assert shortfall() > MOST_SHORTFALL


def test_the_first_choice_is_the_same_however_many_are_listed():
    for odds, _ in played_out()[:40]:
        assert choosing.best(odds, 5)[0] == choosing.best(odds, 1)[0]


def test_two_pairs_in_line_are_a_50_50_if_both_witnesses_are_mines():
    odds = SolvedPosition(Position(["???1??F??", "?F2113F??"], 8), trust_flags=True).odds
    influence = find_fifty_fifties(LocalModels(odds, budgets.for_lookahead())).influence
    # Three mines lie in the six cells of the interior, and one layout of the two is counted.
    assert influence[odds.known.shape.index((0, 4))] == pytest.approx(3 / 6 * 2 / 5 / 2)


def lone_corner(number, mines):
    return Position([number + "?" * 29, *["?" * 30] * 15], mines)


@pytest.mark.parametrize(("number", "mines"), [("1", 99), ("2", 99), ("1", 3), ("1", 20)])
def test_a_lone_corner_is_followed_by_a_corner_or_its_own_edge(number, mines):
    allowed = {(0, 29), (15, 0), (15, 29)} | ({(0, 2), (2, 0)} if mines < 99 else set())
    assert analyze(lone_corner(number, mines)).best.cell in allowed


def test_a_remembered_opening_is_not_taken_for_another():
    positions = [lone_corner("1", 99), lone_corner("2", 99), lone_corner("1", 60)]
    remembered = [analyze(position).candidates for position in positions * 2]
    for position, candidates in zip(positions * 2, remembered, strict=True):
        choosing._openings.clear()
        assert analyze(position).candidates == candidates


@pytest.mark.parametrize(("file", "names"), [(ONE_REVEAL, NAMES), (TWO_REVEALS, NAMES + Outlook._fields)])
def test_each_network_was_fitted_to_its_features(file, names):
    network = fitted_network(file)
    assert network.features == list(names)
    assert {len(weights) for weights in [network.linear, *network.hidden]} == {len(names)}


def test_the_network_adds_its_rectified_units_to_its_linear_part():
    network = Network(["x", "y"], linear=[1, 2], hidden=[[1, 0], [0, -1]], biases=[-1, 1], outputs=[10, 100])
    assert network([3, 5]) == 13 + 10 * 2 + 100 * 0
