"""The network's features against the oracle's layouts, and the fitting of a network to them."""

from statistics import fmean

import numpy as np
import pytest

from mstool.core.position import Position
from mstool.guessing.features import NAMES
from mstool.guessing.ranking import Ranker
from mstool.solver.odds import SolvedPosition
from tests import oracle
from training.guessing.fit import Rivals, fit


def features_of(grid, total, cell):
    odds = SolvedPosition(Position(grid, total)).odds
    ranker = Ranker(odds)
    ranker.prepare()
    return dict(zip(NAMES, ranker.features(odds.known.shape.index(cell)), strict=True))


def test_the_features_of_a_cell_beside_a_corner_clue():
    grid, cell = ["1???", "????", "????"], (0, 1)
    layouts, found = oracle.layouts(grid, 3), features_of(grid, 3, cell)
    left = [mines for mines in layouts if cell not in mines]
    numbers = [len(oracle.neighbours(grid, cell) & mines) for mines in left]
    unknown = set(oracle.cells_of(grid, "?"))

    def narrowness(each):
        return 0.5 ** len(oracle.neighbours(grid, each) & unknown)

    def narrow_mines(among):
        near = oracle.neighbours(grid, cell)
        return fmean(sum(map(narrowness, mines & near)) for mines in among)

    inside = 2 / 8  # the risk in the interior
    expected = {
        "corners": 2,
        "nearer_edge": 0,
        "further_edge": 1,
        "components": 1,
        "highest_number": numbers.count(max(numbers)) / len(numbers),
        "narrow_neighbours": sum(map(narrowness, oracle.neighbours(grid, cell) & unknown)),
        "narrow_mines_change": narrow_mines(left) - narrow_mines(layouts),
        "lookalikes": inside**4 + inside**3,  # four witnesses tell it from [1, 0], and three from [1, 1]
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_fitting_finds_the_feature_that_tells_rivals_apart_and_leaves_out_later_columns():
    chooser, telling = np.random.default_rng(0), NAMES.index("onward")
    features = chooser.uniform(0, 0.01, (1000, 3, len(NAMES) + 1))
    features[..., telling] = chooser.uniform(0, 1, (1000, 3))
    network = fit([Rivals(rivals, 0.5 + 0.02 * rivals[:, telling]) for rivals in features], NAMES)
    low, high = features[:100, 0, :-1].copy(), features[:100, 0, :-1].copy()
    low[:, telling], high[:, telling] = 0, 1
    assert len(network.linear) == len(NAMES)
    # The network's output is a share of the usual chance of winning, which is 0.51.
    assert fmean(map(network, high)) - fmean(map(network, low)) == pytest.approx(0.02 / 0.51, rel=0.15)
