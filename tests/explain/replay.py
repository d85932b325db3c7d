"""Checks steps one by one, with nothing but the oracle."""

from itertools import combinations

from tests import oracle
from tests.explain.sentences import check_text


class Replay:
    """What is known so far. With a `layout`, safe cells are opened, with their floods."""

    def __init__(self, grid, total, layout=None, mines=()):
        self.grid, self.total, self.layout = [list(row.replace("F", "?")) for row in grid], total, layout
        self.mines = set(mines)
        self.safe = set()
        self.unknown = set(oracle.cells_of(grid, "?F*")) - self.mines
        self._near = {cell: oracle.neighbours(grid, cell) for cell in oracle.cells_of(grid)}

    @classmethod
    def of_board(cls, layout, start):
        replay = cls(["?" * len(row) for row in layout], len(oracle.cells_of(layout, "*")), layout)
        replay.open(start)
        return replay

    def shown(self):
        """The grid, with the proved mines flagged."""
        return tuple(
            "".join("F" if (row, col) in self.mines else symbol for col, symbol in enumerate(line))
            for row, line in enumerate(self.grid)
        )

    def number(self, clue):
        return int(self.grid[clue[0]][clue[1]])

    def constraint(self, clue):
        return self._near[clue] & self.unknown, self.number(clue) - len(self._near[clue] & self.mines)

    def open(self, *cells):
        waiting = list(cells)
        while waiting:
            if (cell := waiting.pop()) in self.unknown:
                assert self.layout[cell[0]][cell[1]] == "."
                self.unknown.remove(cell)
                number = sum(self.layout[row][col] == "*" for row, col in self._near[cell])
                self.grid[cell[0]][cell[1]] = str(number)
                waiting += [] if number else self._near[cell]

    def apply(self, step):
        if step.rule == "guess":
            if self.layout[step.cell[0]][step.cell[1]] == ".":
                self.open(step.cell)
            return
        self.mines.update(step.mine_cells)
        self.safe.update(step.safe_cells)
        if self.layout:
            self.open(*step.safe_cells)
        self.unknown -= {*step.safe_cells, *step.mine_cells}

    def check(self, step, weakest=True):
        """The step gives just what its clues force, needs them all, and no weaker rule gets anywhere."""
        if step.rule != "guess":
            result, counts = (set(step.safe_cells), set(step.mine_cells)), step.rule == "count"
            assert any(result) and self.forced(step.clues, counts) == result, step
            for cells in (step.clues, step.safe_cells, step.mine_cells):
                assert list(cells) == sorted(set(cells)), step
            for fewer in combinations(step.clues, len(step.clues) - 1) if step.clues else ():
                assert self.forced(fewer, counts) != result, step
            assert counts or oracle.GRADES[min(len(step.clues), 3) - 1] == step.rule, step
            check_text(step, self)
        for rule in (*oracle.GRADES, "guess") if weakest else ():
            if rule == step.rule:
                break
            assert not self.makes_progress(rule), (rule, step)

    def check_all(self, steps):
        for step in steps:
            assert not self.cleared, step
            self.check(step)
            self.apply(step)

    @property
    def cleared(self):
        return self.layout is not None and len(self.unknown | self.mines) == self.total

    def frontier(self):
        near = {cell for unknown in self.unknown for cell in self._near[unknown]}
        return sorted((row, col) for row, col in near if self.grid[row][col].isdigit())

    def makes_progress(self, rule):
        clues = self.frontier()
        if rule == "count":
            return any(self.forced(clues, counts=True))
        if rule == "chain":
            return any(any(self.forced(group)) for group in self.groups(clues))
        return any(any(self.forced(some)) for some in self.linked_sets(oracle.GRADES.index(rule) + 1))

    def linked_sets(self, size):
        """Every set of so many clues that hang together by the cells that they share."""
        cells = {clue: self.constraint(clue)[0] for clue in self.frontier()}
        found = {frozenset([clue]) for clue in cells}
        for _ in range(size - 1):
            found = {
                some | {clue}
                for some in found
                for touched in [set().union(*map(cells.get, some))]
                for clue in cells
                if clue not in some and cells[clue] & touched
            }
        return found

    def groups(self, clues):
        """Independent groups, each in an order in which the oracle's partial layouts stay few."""
        left = {clue: self.constraint(clue)[0] for clue in sorted(clues)}
        while left:
            group = [next(iter(left))]
            touched = set(left.pop(group[0]))
            while near := [clue for clue in left if left[clue] & touched]:
                group.append(min(near, key=lambda clue: len(left[clue] - touched)))
                touched |= left.pop(group[-1])
            yield group

    def forced(self, clues, counts=False):
        """The cells that some clues prove safe and prove mines, with the total if it `counts`."""
        constraints = [self.constraint(clue) for group in self.groups(clues) for clue in group]
        if not counts:
            return oracle.forced_by(constraints)
        touched = set().union(*(cells for cells, _ in constraints))
        others, left = self.unknown - touched, self.total - len(self.mines)
        found = [each for each in oracle.fillings(constraints) if 0 <= left - len(each) <= len(others)]
        safe, mines = oracle.agreed(found, touched)
        spare = {left - len(each) for each in found}
        return safe | (others if spare == {0} else set()), mines | (
            others if spare == {len(others)} else set()
        )
