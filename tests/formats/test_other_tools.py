"""The formats of other programs."""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

import mstool
from mstool import Board, Game, InputError, Position
from tests.formats.support import BOARD, GAME, POSITION, games, quick, read, read_all, written

BARE = Board(BOARD.layout)
SAVE = (
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Mines\nPARAMS  :5:9x9n9\n"
    "CPARAMS :5:4x3n2\nDESC    :8:0,0,m383\nMOVE    :4:O0,0\n"
)
MINES = Path("/usr/games/sgt-mines")


@pytest.mark.parametrize(
    ("format", "data", "document"),
    [
        ("mine", b"4x3x2\n001F\n111H\nHHHH\n", POSITION),
        ("mbf", bytes.fromhex("04 03 00 02 03 00 00 02"), BARE),
        ("tatham", b"4x3:0,0,m383\n", BOARD),
        ("url", b"?b=43&m=220\n", BARE),
        ("matrix", b"[[0,0,1,-1],[1,1,1,1],[-1,1,0,0]]\n", BARE),
        ("matrix", b"[[1,10,11,15]]\n", Position(["1?F*"])),
    ],
)
def test_the_written_form(format, data, document):
    assert written(document, format) == (data, "")
    assert read(data) == read(data, format=format) == document


@quick
@given(games(max_side=40))
def test_round_trips(game):
    bare = Board(game.layout)
    assert read(mstool.dumps(game, format="mine")) == game.position
    assert read(mstool.dumps(game, format="mbf")) == bare
    assert read(mstool.dumps(game, format="mbf").hex(" "), format="mbf") == bare
    assert read(mstool.dumps(game, format="url")) == bare
    assert read(mstool.dumps(game.board, format="matrix")) == bare
    if "?" in "".join(game.grid):
        assert read(mstool.dumps(game, format="matrix")) == Position(game.grid)
    documents = [game, game.board, game.position, Position(game.grid, cut=["top", "left"])]
    assert read_all(mstool.dumps(documents, format="csv")) == documents
    assert read(mstool.dumps(game, format="discord")).layout == game.layout
    if game.rows * game.cols >= 10:
        assert read_all(mstool.dumps([game, bare], format="tatham")) == [game.board, bare]


@pytest.mark.parametrize(("rows", "cols", "mines"), [(254, 255, 9), (255, 254, 20000), (34, 123, 3000)])
def test_an_mbf_file_that_starts_like_text(rows, cols, mines):
    board = Board(mstool.generate(rows=rows, cols=cols, mines=mines, seed="1").layout)
    assert read(mstool.dumps(board, format="mbf")) == board


@pytest.mark.parametrize(
    ("text", "document"),
    [
        ("4x3x2\n001M\n111h\nmhhh\nGame ID: 5\n", POSITION),
        ("4x3x2\n001F\n111H\n?HHH\n", POSITION),
        ("0403000203000002", BARE),
        ("0x04, 0x03, 0x00, 0x02, 0x03, 0x00, 0x00, 0x02", BARE),
        ("4x3:0,0,u108", BOARD),
        ("4x3n2aX1Y1:0,0,u108", BOARD),
        ("4x3:u108", BARE),
        ("4x3:3,1,108", replace(BOARD, start=(1, 3))),
        ("https://example.org/mines.html#4x3:0%2C0%2Cm383", BOARD),
        ("https://example.org/#/game/board?b=43&m=22&x=1", BARE),
        ("https://example.org/?m=220&b=0403", BARE),
        ("Game ID: 4x3:0,0,m383", BOARD),
        ("Hello\nI lost (4x3:0,0,m383), why?\nThanks!", BOARD),
        ("Game ID: 4x3:0,0,m383\n001F\n111?\n????", Position(POSITION.grid)),
        ("4x3:0,0,m383+2", BOARD),
        (SAVE, BOARD),
        (f"My game\n{SAVE}", BOARD),
        ("Try [this](https://example.org/?b=43&m=220).", BARE),
        ("https://example.org/index.html?board=4x3x2&analysis=aeadaaacd2mbW", POSITION),
        ("Stuck on https://example.org/?board=4x3x2&analysis=aeadaaacd2mbW, help", POSITION),
        ("?analysis=adabaaacOl9", Position(["?2F"], 2)),  # only the first of the two lowers the number
        ("?analysis=amabaaaabc", Position(["0" * 12], 0)),
        (
            ":zero::zero::one:||:bomb:||\n:one::one::one:||:one:||\n||:bomb:||||:one:||||:zero:||||:zero:||",
            BOARD,
        ),
        ("Mines: 1\n||💥|| ||1\ufe0f\u20e3||\n||1\ufe0f\u20e3|| ||1\ufe0f\u20e3||", Board(["*.", ".."])),
        (
            '{"Board": ["001x", "111x", "xxxx"], "n_mines": 2}',
            Position(["001?", "111?", "????"], 2, extra={"n_mines": 2}),
        ),
        ('{"layout": [[0,0,0,1],[0,0,0,0],[1,0,0,0]], "start": [0,0]}', BOARD),
        ("mines: 2\n[[0,0,1,11],[1,1,1,10],[10,10,10,10]]", POSITION),
        ("?b=916", Board(["." * 9] * 16)),
        ("?b=3&m=g", Board(["*" + "." * 29, *["." * 30] * 15])),
        ("[[0,0,1,-1],[1,1,1,1],[-1,1,0,0]]", BARE),
        ("[[0,0,0,-1],[0,0,0,0],[-1,0,0,0]]", BARE),
        ("[[0,0,0,1],[0,0,0,0],[1,0,0,0]]", BARE),
        ("array([[False,  True],\n       [False, False]])", Board([".*", ".."])),
        ("[[0. 1.]\n [0. 0.]]", Board([".*", ".."])),
        ("[[1,10,11,12],[14,15,16,18]]", Position(["1?F?", "F*??"])),
        ("board = [['1', '?'], ['?', 'F']]", Position(["1?", "?F"])),
        ('["   *", "    ", "*   "]', BARE),
    ],
)
def test_other_spellings(text, document):
    assert read(text) == document


def test_a_masked_id_and_its_plain_twin():
    assert read("9:4,4,mb071b49fbd1cb6a0d5868") == read("9x9:4,4,u004000007c00010022080")


def test_urls_write_both_sides_with_as_many_digits():
    sizes = [(16, 9), (5, 100), (9, 9), (16, 30), (30, 16)]
    queries = [mstool.dumps(Board(["." * cols] * rows), format="url") for rows, cols in sizes]
    assert [query[3:].split("&")[0] for query in queries] == ["0916", "100005", "1", "3", "1630"]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ("4x3x2\n001F\n111H\n", "height of 3, but 2 rows"),
        ("4x2x2\n001F\n111H\nHHHH", "height of 2, but more rows"),
        ("3x4x2\n001F\n111H\nHHHH", "line 2 has 4 cells"),
        ("4x3x2\n001F\n111Z\nHHHH", "line 3 has 'Z'"),
        (bytes.fromhex("04 03 00 02 03 00 00"), "8 bytes, but this one has 7"),
        (bytes.fromhex("04 03 00 01 03 00 00 02"), "is longer"),
        (bytes.fromhex("04 03 00 02 03 00 03 00"), r"\[0, 3\] twice"),
        (bytes.fromhex("04 03 00 01 04 00"), "off the board"),
        ("04 03 00 02 03 00", "8 bytes"),
        ("9x9n10#12345", "random seed, not a layout"),
        ("9x9:r10,u,0a1b", "not a layout"),
        ("4x3:0,0,m38", "3 hex digits"),
        ("4x3:3,0,u108", "is a mine"),
        ("4x3:0,0,mxyz", "expected a game ID"),
        ("https://example.org/board", "fetches nothing"),
        ("?b=43&m=2201", "beyond the 12 cells"),
        ("?b=43&m=2z0", "'z' as character 2"),
        ("?b=7", "b must be"),
        ("?b=43&b=34", "twice"),
        ("[[0,1],[1,13]]", r"'13' at \[1, 1\]"),
        ("?analysis=aeadaaacd2mb", "cut short: it has 7 of the 12"),
        ("?analysis=aeadaaacd2mbX", "more than the 12"),
        ("?analysis=acabaaabM2", r"\[0, 0\] greater than 8"),
        ("?analysis=99adaaacd2mbW", "width in analysis"),
        ("?analysis=aead-aac", "'-' as character 5"),
        ("Is it 4x3:0,0,m383 or 4x3:0,0,u108?", "several game IDs"),
        (SAVE.replace("Mines", "Net"), "saved game of 'Net'"),
        (SAVE.replace("DESC", "SEED"), "no DESC line"),
        (SAVE.replace("0,0,m383", "r2,u,0a"), "line 5: the game has no layout yet"),
        ('{"grid": [[0,1,-1],[0,1,1]], "num_mines": 2}', "mines is 2"),
        ("[[2,-1]]", r"2 at \[0, 0\]"),
        ("[[0,1],[0]]", "ragged"),
        ("[[0,1],[0,0]", "never closed"),
    ],
)
def test_faults(data, fault):
    with pytest.raises(InputError, match=fault):
        read_all(data)


@pytest.mark.parametrize(
    ("document", "format", "fault"),
    [
        (POSITION, "mbf", "holds a board"),
        (BOARD, "mine", "holds a position"),
        (Position(["1?"]), "mine", "`mines`"),
        (Board(["." * 256]), "mbf", "up to 255"),
        (Board(["."] * 101), "url", "up to 100"),
        (Board(["..*"] * 3), "tatham", "under 10 cells"),
    ],
)
def test_what_a_format_cannot_hold_at_all(document, format, fault):
    with pytest.raises(InputError, match=fault):
        mstool.dumps(document, format=format)


def test_what_is_left_out_is_noted():
    assert written(replace(BOARD, seed="7", extra={"id": 1, "\x1b": 2}), "url")[1].endswith(
        ": start, seed, id, '\\x1b'"
    )
    assert written(GAME, "tatham")[1].endswith(": grid")
    data, notes = written(Game(BOARD).open(0, 3), "mine")
    assert data == b"4x3x2\nHHHH\nHHHH\nHHHH\n"
    assert "lost the game" in notes


def test_discord_hides_all_but_the_opening():
    data, notes = written(BOARD, "discord")
    assert data.decode().splitlines() == [
        ":zero::zero::one:||:bomb:||",
        ":one::one::one:||:one:||",
        "||:bomb:||||:one:||||:zero:||||:zero:||",
    ]
    assert not notes
    assert "opened at [0, 0]" in written(BARE, "discord")[1]
    notes = written(mstool.generate("hard", seed="1"), "discord")[1]
    assert "holds 2,000" in notes
    assert "about 199" in notes


def _mines(*arguments):
    return subprocess.run(
        [MINES, "--generate", *arguments], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.skipif(not MINES.exists(), reason="needs Mines, from sgt-puzzles")
@pytest.mark.parametrize("size", ["9x9n10", "13x7n15", "5x11n9"])
def test_against_mines_itself(size, tmp_path):
    ids = _mines("5", f"{size}#1")
    boards = read_all(ids)
    assert [mstool.solve(board).status for board in boards] == ["solved"] * 5
    assert mstool.dumps(boards, format="tatham") == ids
    _mines("1", "--save", tmp_path / "game", f"{size}#1")
    assert read(next(tmp_path.iterdir()).read_bytes()) == boards[0]
    ours = mstool.dumps(mstool.generate(rows=7, cols=12, mines=9, seed=size), format="tatham")
    assert _mines("1", ours.strip()) == ours
