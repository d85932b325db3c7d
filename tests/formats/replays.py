"""Replays made for the tests. An event is (seconds, its name in RAWVF, row, col)."""

import struct

import mstool
from tests import oracle

SQUARE = 20
_EVF_CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
_CHORDS = ["lc rc lr rr", "rc lc lr rr", "lc rc rr lr", "rc lc rr lr", "mc mr"]


def rawvf(layout, events, header=""):
    lines = [f"Width: {len(layout[0])}", f"Height: {len(layout)}", f"SquareSize: {SQUARE}", header, "Board:"]
    lines += [*(row.replace(".", "0") for row in layout), "Events:"]
    lines += [f"{time:.3f} {name} ({col * SQUARE + 3} {row * SQUARE + 3})" for time, name, row, col in events]
    return "\n".join([*lines, ""])


def evf(layout, events, *, mode=0, player=b"Ann Example"):
    """Of version 3. Its clock starts at the first left release."""
    bits = "".join(layout).replace(".", "0").replace("*", "1")
    start = next(time for time, name, *_ in events if name == "lr")
    data = struct.pack(
        ">BBBBBHBHH", 3, 0xE0, 0, len(layout), len(layout[0]), bits.count("1"), SQUARE, mode, 1
    )
    data += round((events[-1][0] - start) * 1000).to_bytes(3)
    data += b"\0".join([b"test", player, b"", b"", b"1", b"2", b"", b"", b""])
    size = -(-len(bits) // 8)
    data += int(bits.ljust(size * 8, "0"), 2).to_bytes(size)
    for time, name, row, col in events:
        data += bytes([_EVF_CODES[name]]) + round(time * 1000).to_bytes(3)
        data += struct.pack(">HH", col * SQUARE + 3, row * SQUARE + 3)
    return data + b"\xff"


def random_play(rng, rows, cols, mines, slips=0.03):
    """A layout, and the mouse of a player who knows it but slips now and then, up to the game's end."""
    board = mstool.generate(rows=rows, cols=cols, mines=mines, seed=str(rng.random()), first_click="safe")
    game, events = mstool.Game(board), []

    def click(names, cell):
        for name in names.split():
            events.append((round(len(events) * 0.13, 2), name, *cell))

    click("lc lr", board.start)
    game = game.open(board.start)
    while game.status == "playing":
        cell = row, col = rng.choice(oracle.cells_of(game.grid))
        shown, is_mine = game.grid[row][col], board.layout[row][col] == "*"
        around = [game.grid[near[0]][near[1]] for near in oracle.neighbours(game.grid, cell)]
        if shown.isdigit():
            if rng.random() < 0.8 and "?" in around:
                click(rng.choice(_CHORDS), cell)
                game = game.chord(cell) if around.count("F") == int(shown) else game
        elif shown == "F":
            if not is_mine:
                click("rc rr", cell)
                game = game.flag(cell)
        elif is_mine == (rng.random() > slips):
            # A flag in an opening is tested apart, since programs differ on it.
            if is_mine or "0" not in _numbers_around(board, cell):
                click("rc rr", cell)
                game = game.flag(cell)
        elif rng.random() < 0.4:
            click("lc mv lr", cell)
            game = game.open(cell)
    while events[-1][1] in ("lr", "rr") and events[-2][1] in ("lr", "rr"):
        events.pop()  # the game ended at a chord's first release
    return game, events


def _numbers_around(board, cell):
    grid = oracle.grid_of(board.layout, set(oracle.cells_of(board.layout, ".")))
    return [grid[row][col] for row, col in [cell, *oracle.neighbours(grid, cell)]]
