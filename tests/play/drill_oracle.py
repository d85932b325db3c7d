"""What the oracle makes of a drill's questions, which a program asks for as any user's would."""

import json
from itertools import combinations

from mstool.play.drill.responders import DrillJsonResponder
from mstool.play.lines import Command
from tests import oracle

PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1")


def safe_cells(grid, total):
    """No flag is taken on trust, and each must be on a proved mine."""
    safe, mines = oracle.proved(grid, total, "count")
    assert set(oracle.cells_of(grid, "F")) <= mines, grid
    return safe


def frontier(grid):
    clues = set(oracle.cells_of(grid, "012345678"))
    return [cell for cell in oracle.cells_of(grid, "?") if oracle.neighbours(grid, cell) & clues]


def needed_rule(grid, total):
    """The weakest rule that proves a safe cell. Above `single`, no weaker rule may prove even a mine."""
    flags = set(oracle.cells_of(grid, "F"))
    for rule in oracle.GRADES:
        if any(oracle.proved(grid, total, rule, mines=flags)):
            return rule
    return "guess"


def needs_pattern(grid, pattern):
    """Whether every two clues that prove anything stand in a line whose needs spell the pattern."""
    clues = oracle.constraints_of(grid, mines=oracle.cells_of(grid, "F"))
    needs = [int(need) for need in pattern.split("-")]
    lines = [
        set(line)
        for row, col in clues
        for down, across in [(0, 1), (1, 0)]
        for line in [[(row + step * down, col + step * across) for step in range(len(needs))]]
        if [clues[at][1] for at in line if at in clues] in (needs, needs[::-1])
    ]
    pairs = [
        {one, other}
        for one, other in combinations(clues, 2)
        if clues[one][0] & clues[other][0] and any(oracle.forced_by([clues[one], clues[other]]))
    ]
    return bool(pairs) and all(any(pair <= line for line in lines) for pair in pairs)


def checked_round(sitting, rng, rule=None, pattern=None):
    """Answer with random clicks on the frontier. Gives the share of each frontier that is safe."""
    responder, shares = DrillJsonResponder(sitting), []
    following = [responder.opening()]
    while following:
        position = json.loads(following[0])
        grid, total = position["grid"], position["mines"]
        safe, cells = safe_cells(grid, total), frontier(grid)
        assert rule is None or (safe and needed_rule(grid, total) == rule), grid
        assert pattern is None or needs_pattern(grid, pattern), grid
        command = Command("open" if rule or rng.random() < 0.7 else "guess", rng.choice(cells))
        verdict, *following = responder.answer(command).splitlines()
        assert json.loads(verdict) == {
            "correct": command.cell in safe if command.name == "open" else not safe,
            "safe_cells": sorted(map(list, safe)),
        }, grid
        shares.append(len(safe.intersection(cells)) / len(cells))
    return shares
