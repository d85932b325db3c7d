"""Real games, written out as people type them."""

import random

from mstool import Board, Game, Position
from mstool.core.board import number_rows

# What stands for hidden, flag and zero.
POSITIONS = {
    "own": "?F0",
    "codewars": "?x0",
    "golf": "x!0",
    "codingame": "??.",
    "textarena": ".F0",
    "tatham": "?*-",
    "minesweepr": "x*.",
    "hash": "#F.",
    "dash": "-F0",
    "underscore": "_F0",
    "letters": "HF0",
    "blocks": "■🚩 ",
    "spaces": "#F ",
    "dots": ".F ",
}
# What stands for a mine and for a zero, and whether the numbers show.
BOARDS = {
    "codewars board": ("x0", True),
    "kata": ("*.", False),
    "kata answer": ("*0", True),
    "exercism": ("* ", False),
    "exercism answer": ("* ", True),
    "bombs": ("💣.", False),
    "m": ("M.", True),
}


def _labelled(rows, first=0, names=None, gap=" "):
    names = names or range(first, first + len(rows[0]))
    lines = [" " * 2 + gap + " ".join(f"{name:>2}" for name in names)]
    return lines + [
        f"{at:>2}{gap}" + " ".join(f"{cell:>2}" for cell in row) for at, row in enumerate(rows, first)
    ]


def _markdown(rows):
    lines = [
        "| " + " | ".join([" ", *map(str, range(len(rows[0])))]) + " |",
        "|---" * (len(rows[0]) + 1) + "|",
    ]
    return lines + ["| " + " | ".join([str(at), *row]) + " |" for at, row in enumerate(rows)]


def _ruled(rows):
    rule = "+---" * len(rows[0]) + "+"
    return [rule, *(line for row in rows for line in ("| " + " | ".join(row) + " |", rule))]


def _boxed(rows):
    return ["┌" + "─" * len(rows[0]) + "┐", *(f"│{row}│" for row in rows), "└" + "─" * len(rows[0]) + "┘"]


STYLES = {
    "packed": list,
    "trimmed": lambda rows: [row.rstrip() for row in rows],
    "spaces": lambda rows: [" ".join(row) for row in rows],
    "commas": lambda rows: [",".join(row).replace(" ", "") for row in rows],
    "quoted": lambda rows: [";".join(f'"{cell}"' for cell in row) for row in rows],
    "tabs": lambda rows: ["\t".join(row).replace(" ", "") for row in rows],
    "bars": lambda rows: ["|" + "|".join(row) + "|" for row in rows],
    "brackets": lambda rows: ["".join(f"[{cell}]" for cell in row) for row in rows],
    "strings": lambda rows: ["[", *(f'  "{row}",' for row in rows), "]"],
    "boxed": _boxed,
    "ruled": _ruled,
    "markdown": _markdown,
    "labels": _labelled,
    "labels from 1": lambda rows: _labelled(rows, 1, gap=" |"),
    "letters": lambda rows: _labelled(rows, 1, "abcdefghijklmnopqrstuvwxyz"[: len(rows[0])]),
    "row labels": lambda rows: [f"{at}: {row}" for at, row in enumerate(rows)],
    "rows in words": lambda rows: [f"Row {at}: {'|'.join(row)}|" for at, row in enumerate(rows)],
    "printed lists": lambda rows: [str(list(row)) for row in rows],
    "fenced": lambda rows: ["I am stuck, please help:", "", "```text", *rows, "```", "Thanks!"],
    "titled": lambda rows: ["Puzzle of the day", "=================", *rows],
    "indented": lambda rows: ["    " + row for row in rows],
    "stray spaces": lambda rows: [" " * (at % 2) + row + " " * (at % 3) for at, row in enumerate(rows)],
    "empty rows": lambda rows: ["", "", *rows[:2], "", *rows[2:], "", ""],
    "double spaced": lambda rows: [line for row in rows for line in (row, "")],
    "other case": lambda rows: [row.swapcase() for row in rows],
}


def is_lossy(rows, style):
    """Where a blank is a cell, a style that adds or trims blanks leaves no way to tell what was meant."""
    if " " not in "".join(rows):
        return False
    if style == "trimmed":
        return all(row.endswith(" ") for row in rows) or rows[0].isspace() or rows[-1].isspace()
    if style == "spaces":
        return set("".join(rows)) == set("* ")
    return style in ("indented", "stray spaces", "empty rows", "double spaced")


def random_game(seed):
    """A game of a few moves, with a few true flags."""
    rng = random.Random(seed)
    rows, cols = rng.randint(5, 10), rng.randint(5, 14)
    while True:
        layout = ["".join(rng.choices("*.", (1, 5), k=cols)) for _ in range(rows)]
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        numbers = number_rows(Board(layout))
        zeros = [(row, col) for row, col in cells if numbers[row][col] == "0"]
        if not zeros or "*" not in "".join(layout):
            continue
        game = Game(Board(layout)).open(rng.choice(zeros))
        if "".join(game.grid).count("?") < game.mines + 4:
            continue
        for row, col in cells:
            around = "".join(line[max(col - 1, 0) : col + 2] for line in game.grid[max(row - 1, 0) : row + 2])
            if layout[row][col] == "*" and around.strip("?F") and rng.random() < 0.4:
                game = game.flag(row, col)
        return game


def spelt(game, dialect):
    """The rows in a dialect, and the document that they stand for."""
    if dialect in POSITIONS:
        symbols = POSITIONS[dialect]
        grid = [row.replace("F", "?") if symbols[0] == symbols[1] else row for row in game.grid]
        return [row.translate(str.maketrans("?F0", symbols)) for row in grid], Position(grid)
    symbols, has_numbers = BOARDS[dialect]
    rows = number_rows(game.board) if has_numbers else [row.replace(".", "0") for row in game.layout]
    return [row.translate(str.maketrans("*0", symbols)) for row in rows], Board(game.layout)
