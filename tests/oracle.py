"""A slow solver that is plainly right: it lists every layout. It shares no code with mstool.

Cells are (row, col), a layout is a frozenset of its mines, and a grid is a list of strings.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations

GRADES = ("single", "pair", "chain", "count")


def cells_of(rows, symbols=None):
    return [
        (row, col)
        for row, line in enumerate(rows)
        for col, symbol in enumerate(line)
        if symbols is None or symbol in symbols
    ]


def neighbours(rows, cell):
    return {
        (row, col)
        for row in range(max(cell[0] - 1, 0), min(cell[0] + 2, len(rows)))
        for col in range(max(cell[1] - 1, 0), min(cell[1] + 2, len(rows[0])))
        if (row, col) != cell
    }


def grid_of(layout, opened):
    """What a player sees of a layout, given as rows, with these cells open."""
    mines = set(cells_of(layout, "*"))
    return [
        "".join(
            str(len(neighbours(layout, (row, col)) & mines)) if (row, col) in opened else "?"
            for col in range(len(line))
        )
        for row, line in enumerate(layout)
    ]


def constraints_of(grid, safe=(), mines=()):
    """For each clue, its unknown neighbours and how many of them are mines."""
    unknown = set(cells_of(grid, "?F*")) - set(safe) - set(mines)
    return {
        clue: (near & unknown, int(grid[clue[0]][clue[1]]) - len(near & set(mines)))
        for clue in cells_of(grid, "012345678")
        for near in [neighbours(grid, clue)]
    }


def fillings(constraints):
    """Every set of mines among the cells of some constraints that satisfies them all."""
    found, decided = [frozenset()], set()
    for cells, need in constraints:
        fresh = sorted(cells - decided)
        found = [
            mines | set(more)
            for mines in found
            if need >= len(mines & cells)
            for more in combinations(fresh, need - len(mines & cells))
        ]
        decided |= cells
    return found


def layouts(grid, total):
    """Every layout that fits a position. With no total, any number of mines will do."""
    constraints = constraints_of(grid).values()
    return with_rest(constraints, set(cells_of(grid, "?F*")), total)


def with_rest(constraints, unknown, total):
    rest = sorted(unknown.difference(*(cells for cells, _ in constraints)))
    return [
        mines | set(more)
        for mines in fillings(constraints)
        for extra in (range(len(rest) + 1) if total is None else [total - len(mines)])
        if extra >= 0
        for more in combinations(rest, extra)
    ]


def agreed(found, cells):
    """The cells that are safe in all of some layouts, and those that are mines in all."""
    return set(cells).difference(*found), set(cells).intersection(*found)


def odds(grid, total):
    found = layouts(grid, total)
    return {
        cell: Fraction(sum(cell in mines for mines in found), len(found)) for cell in cells_of(grid, "?F*")
    }


def forced_by(constraints):
    return agreed(fillings(constraints), set().union(*(cells for cells, _ in constraints)))


def proved(grid, total, rule, safe=(), mines=()):
    """What one round of a rule proves, beyond the cells already known to be safe or mines."""
    constraints = [each for each in constraints_of(grid, safe, mines).values() if each[0]]
    if rule == "count":
        unknown = set(cells_of(grid, "?F*")) - set(safe) - set(mines)
        frontier = set().union(*(cells for cells, _ in constraints))
        inside, left = unknown - frontier, total - len(mines)
        found = [each for each in fillings(constraints) if 0 <= left - len(each) <= len(inside)]
        new_safe, new_mines = agreed(found, frontier)
        if all(len(each) == left for each in found):
            new_safe |= inside
        elif all(left - len(each) == len(inside) for each in found):
            new_mines |= inside
        return new_safe, new_mines
    groups = {
        "single": [[each] for each in constraints],
        "pair": [[one, other] for one, other in combinations(constraints, 2) if one[0] & other[0]],
        "chain": [constraints],
    }[rule]
    results = [forced_by(group) for group in groups]
    return set().union(*(each[0] for each in results)), set().union(*(each[1] for each in results))


def play(layout, start, top="count"):
    """The cells opened and the mines proved when no rule up to `top` gets further."""
    total, opened, mines = len(cells_of(layout, "*")), {tuple(start)}, set()
    while True:
        grid = grid_of(layout, opened)
        for rule in GRADES[: GRADES.index(top) + 1]:
            safe, found = proved(grid, total, rule, mines=mines)
            if safe or found:
                opened |= safe
                mines |= found
                break
        else:
            return opened, mines


def grade(layout, start):
    """The weakest reasoning that clears a board, or None."""
    safe = set(cells_of(layout, "."))
    return next((top for top in GRADES if play(layout, start, top)[0] == safe), None)


def win_chances(grid, total):
    """For each hidden cell, the chance of winning by opening it and then playing perfectly."""
    hidden, everything = cells_of(grid, "?F*"), frozenset(layouts(grid, total))
    near = {cell: neighbours(grid, cell) for cell in hidden}

    def after(cell, alive, closed):
        shown = {}
        for mines in alive:
            if cell not in mines:
                shown.setdefault(len(near[cell] & mines), set()).add(mines)
        return sum(wins(frozenset(group), closed - {cell}) for group in shown.values())

    @cache
    def wins(alive, closed):
        return 1 if len(alive) == 1 else max(after(cell, alive, closed) for cell in closed)

    return {cell: Fraction(after(cell, everything, frozenset(hidden)), len(everything)) for cell in hidden}
