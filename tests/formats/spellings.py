"""Real positions, spelt with random symbols, separators, frames, labels and prefixes."""

import random
from string import ascii_lowercase

from mstool import Board, Game, Position
from mstool.core.board import number_rows

SIZES = [(9, 9, 10), (9, 9, 10), (8, 8, 10), (10, 12, 20), (16, 16, 40)]
SYMBOLS = [*"?#.-_*xXoOFfPMBbEeHUu@~+=%$!^&/■□·█░⬜⬛🟦🟩🚩💣"]
SEPARATORS = ["", "", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "]
PREFIXES = ["", "", "", "", "    ", "> ", "> > ", "# ", "// ", " * ", "-- ", "% ", ";; "]
BRACKETS = {
    "python": ("board = [", "    [{}],", "]"),
    "tuples": ("(", " ({}),", ")"),
    "c": ("char board[16][16] = {", "    {{{}}},", "};"),
    "rust": ("let board = vec![", "    vec![{}],", "];"),
    "kotlin": ("val board = arrayOf(", "    charArrayOf({}),", ")"),
    "go": ("board := [][]string{", "\t{{{}}},", "}"),
    "bare": (None, "[{}]", None),
}


def real_position(rng, sizes=SIZES):
    """A game after an opening and some safe clicks, with none, some or all of the mines in sight flagged."""
    rows, cols, count = rng.choice(sizes)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    while True:
        mines = set(rng.sample(cells, count))
        board = Board(["".join(".*"[(row, col) in mines] for col in range(cols)) for row in range(rows)])
        numbers = number_rows(board)
        if not (zeros := [(row, col) for row, col in cells if numbers[row][col] == "0"]):
            continue
        game = Game(board).open(rng.choice(zeros))
        for _ in range(rng.choice([0, 0, 2, 5, 15])):
            if safe := [cell for cell in _frontier(game.grid) if cell not in mines]:
                game = game.open(rng.choice(safe))
        if game.status == "playing":
            break
    share = rng.choice([0, 0.4, 1])
    flags = {cell for cell in _frontier(game.grid) if cell in mines and rng.random() < share}
    return Position(
        [
            "".join("F" if (row, col) in flags else game.grid[row][col] for col in range(cols))
            for row in range(rows)
        ]
    )


def _frontier(grid):
    return [
        (row, col)
        for row, cells in enumerate(grid)
        for col, cell in enumerate(cells)
        if cell == "?"
        and "".join(each[max(col - 1, 0) : col + 2] for each in grid[max(row - 1, 0) : row + 2]).strip("?")
    ]


def spelling(rng, position):
    """The text, and the choices that made it."""
    while True:
        hidden, flag, zero = rng.sample(SYMBOLS, 3)
        # With F for hidden and ? for a flag, a grid is another position in mstool's own symbols.
        if len({hidden.upper(), flag.upper(), zero.upper()}) == 3 and (hidden, flag) != ("F", "?"):
            break
    zero = rng.choice([zero, zero, "0"])
    rows = [list(row.translate(str.maketrans("?F0", hidden + flag + zero))) for row in position.grid]
    style = {"symbols": hidden + flag + zero, "prefix": rng.choice(PREFIXES)}
    lines = (_as_code if rng.random() < 0.2 else _as_table)(rng, rows, style)
    if style["prefix"].strip() in (hidden, flag, zero) and style.get("separator") == " ":
        style["prefix"] = ""  # which would be one more column, to anyone
    return "".join(f"{style['prefix']}{line}\n" for line in lines), style


def _as_code(rng, rows, style):
    style["language"] = rng.choice(list(BRACKETS))
    first, row_form, last = BRACKETS[style["language"]]
    quote = style["quote"] = rng.choice(['"', "'"])
    if style.setdefault("strings", rng.random() < 0.3):
        lines = [f"    {quote}{''.join(row)}{quote}," for row in rows]
    else:
        lines = [row_form.format(", ".join(quote + cell + quote for cell in row)) for row in rows]
    return [line for line in (first, *lines, last) if line]


def _as_table(rng, rows, style):
    separator = style["separator"] = rng.choice(SEPARATORS)
    frame = style["frame"] = rng.choice(["", "", "", "sides", "ascii", "box"])
    sides = style["labels"] = rng.choice(["", "", "", "t", "l", "tl", "tl", "bl", "tr", "r", "b", "tlbr"])
    first = rng.randrange(2)
    down = [str(first + at) for at in range(len(rows))][:: rng.choice([1, 1, 1, -1])]
    across = [str(first + at) for at in range(len(rows[0]))]
    if style.setdefault("letters", rng.random() < 0.3):
        across = list(rng.choice([str.lower, str.upper])(ascii_lowercase[: len(across)]))
    if not separator:
        across = [name[-1] for name in across]
    is_aligned = not separator.strip(" |")
    width = max(map(len, across)) if is_aligned and set(sides) & set("tb") else 1
    bar = {"": "", "box": "│"}.get(frame, "|")
    gap = " " if bar or is_aligned else separator
    pad = " " * (len(separator) > 1 or separator == " ") * bool(bar)

    def line(cells, name, edge):
        name = name.rjust(2 * (gap == " "))
        body = edge + pad + separator.join(cell.rjust(width) for cell in cells) + pad + edge
        return (name + gap) * ("l" in sides) + body + (gap + name) * ("r" in sides and bool(name.strip()))

    lines = [line(row, name, bar) for row, name in zip(rows, down, strict=True)]
    if frame in ("ascii", "box"):
        indent, length = " " * lines[0].index(bar), lines[0].rindex(bar) - lines[0].index(bar) - 1
        top, bottom = ("+-+", "+-+") if frame == "ascii" else ("┌─┐", "└─┘")
        lines = [indent + top[0] + top[1] * length + top[2], *lines]
        lines.append(indent + bottom[0] + bottom[1] * length + bottom[2])
    names = line(across, "", bar if "|" in separator else " " * len(bar)).rstrip(" ")
    return [names] * ("t" in sides) + lines + [names] * ("b" in sides)


def case(seed, sizes=SIZES):
    rng = random.Random(seed)
    position = real_position(rng, sizes)
    return position, *spelling(rng, position)


def blank_edge_case(seed):
    """A game whose zeros are blanks and fill a column at its edge, between separators and with no frame."""
    rng = random.Random(seed)
    while True:
        position = real_position(rng, [(4, 5, 3), (5, 6, 4), (8, 8, 10)])
        if any({row[edge] for row in position.grid} == {"0"} for edge in (0, -1)):
            break
    separator = rng.choice(["|", " | ", ";", " ; ", "; ", ",", "\t"])
    return [position], "\n".join(separator.join(row.replace("0", " ")) for row in position.grid)


def random_puzzle(rng):
    """About half the numbers of a small board, zeros too."""
    rows, cols = rng.randint(4, 7), rng.randint(4, 7)
    while True:
        cells = [*rng.choices("*.", (1, 3), k=rows * cols - 1), "."]
        board = Board(["".join(cells[first : first + cols]) for first in range(0, rows * cols, cols)])
        grid = [
            "".join(rng.choice([cell, "?"]) for cell in row).replace("*", "?") for row in number_rows(board)
        ]
        if sum(cell in "12345678" for row in grid for cell in row) > 5:
            return Position(grid)


def commented_puzzle_case(seed):
    """A data file of one puzzle or several, among comments and statements."""
    rng = random.Random(seed)
    puzzles = [random_puzzle(rng) for _ in range(rng.choice([1, 1, 1, 3]))]
    hidden, mark = rng.choice(".X_ "), rng.choice(["#", "%", "//", "--"])
    form = rng.choice([lambda row: str(list(row))] if hidden == " " else [str, " ".join, ",".join])
    grids = ["\n".join(form(row.replace("?", hidden)) for row in puzzle.grid) for puzzle in puzzles]
    above = rng.choice(
        [f"{mark}\n{mark} Sheet two\n{mark}\n", f"{mark}\n\n", f"n = {puzzles[0].rows};\n", ""]
    )
    count = f"{len(puzzles)}\n" if puzzles[1:] else ""
    return puzzles, above + count + "\n\n".join(grids) + rng.choice(["", "\n;", f"\n{mark}\n{mark} The end"])
