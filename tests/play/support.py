"""Boards to play on."""

import json

SMALL = {"layout": ["....*.", ".*...*", ".....*", "*.....", "*.*..."], "start": [2, 3]}
"""No-guess. Its start opens the 3 x 3 block around it."""

COIN = {"layout": ["...*", "...."], "start": [0, 0]}
"""Its start leaves a 50/50 in the last column."""


def file_of(folder, document, name="board.json"):
    (path := folder / name).write_text(json.dumps(document))
    return str(path)
