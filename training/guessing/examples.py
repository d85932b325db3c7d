"""Positions at which `best` had to guess, each with a few rival cells and what they won when played out."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count
from math import isqrt
from typing import NamedTuple

from mstool.core.deal import make_dealer
from mstool.core.shape import CellIndex, CellSet, Shape
from mstool.guessing.best import MOST_LAYOUTS
from mstool.guessing.endgame import independent_regions
from mstool.guessing.ranking import Ranker
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds
from training.guessing.playouts import play_out

_GAMES = (
    *[("expert", "safe", (0, 0))] * 14,
    *[("expert", "opening", (3, 3))] * 2,
    *[("medium", "safe", (0, 0))] * 2,
    ("medium", "opening", (3, 3)),
    ("beginner", "safe", (0, 0)),
)
_LEADERS = _OTHERS = 3  # the rivals: the best rated, and some drawn from the rest
_CLOSE = 0.93  # of the best score; a cell below that is no rival


class Example(NamedTuple):
    grid: tuple[str, ...]
    mines: int | None
    cells: list[CellIndex]
    values: list[float]
    """For each cell, the chance of winning if it proves safe."""


def examples(seed: str, layouts: int = 64) -> Iterator[Example]:
    """Yield examples without end. Each rival is played out on as many layouts as `layouts` says."""
    chooser = random.Random(seed)
    dealers = [make_dealer(board, seed=seed, first_click=rule, start=start) for board, rule, start in _GAMES]
    seen: Counter[int] = Counter()
    for index in count():
        dealer, start = dealers[index % len(dealers)], _GAMES[index % len(dealers)][2]
        for known, ranker in _guesses(dealer.shape, dealer.deal(index), dealer.shape.index(start)):
            position = known.position()
            seen[key := hash(position.grid)] += 1
            if isqrt(seen[key]) ** 2 != seen[key]:
                continue  # a few openings recur so often that they would take much of the time
            if len(cells := _rivals(ranker, chooser)) > 1:
                values = play_out(known, cells, layouts, chooser.getrandbits(31))
                yield Example(position.grid, position.mines, cells, values)


def _guesses(shape: Shape, mines: CellSet, start: CellIndex) -> Iterator[tuple[Knowledge, Ranker]]:
    """The guesses of one game that the score decides, until it is lost or small enough to search."""
    known = Knowledge.of_layout(shape, mines, 1 << start)
    ladder = Ladder(known)
    while not ladder.climb():
        odds = PositionOdds(ladder)
        small = [each for each in independent_regions(odds) if each and each.layouts <= MOST_LAYOUTS]
        if small:
            known.prove(safe=shape.set_of(small[0].cells) & ~mines)
            continue
        ranker = Ranker(odds)
        chosen = ranker.best()
        if chosen and not chosen.unavoidable:
            yield odds.known, ranker
        if not chosen or mines >> chosen.cell & 1:
            return
        known.prove(safe=1 << chosen.cell)


def _rivals(ranker: Ranker, chooser: random.Random) -> list[CellIndex]:
    ratings, alike = ranker.runners_up(14), Counter[float]()
    close = []
    for rating in ratings:
        alike[rating.score] += 1
        if rating.score > _CLOSE * ratings[0].score and not rating.dead and alike[rating.score] <= 2:
            close.append(rating.cell)
    others = close[_LEADERS:]
    return close[:_LEADERS] + chooser.sample(others, min(len(others), _OTHERS))
