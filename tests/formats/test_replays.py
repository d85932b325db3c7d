"""RAWVF by our own reader, and binary replays by ms_toollib's, which must tell the same game."""

import random
import tempfile

import pytest

import mstool
from mstool import Board, InputError
from mstool.formats.binary_replay import MAX_REPLAY
from tests.formats.replays import evf, random_play, rawvf
from tests.formats.support import SAVED, entries, read, read_all, written

LAYOUT = ["....*.", ".*...*", ".....*", "*.....", "*.*..."]
GAME, EVENTS = random_play(random.Random(5), 6, 7, 6, slips=0)
TEXT = rawvf(GAME.layout, EVENTS, "Player: Ann Example")


def replay(script, header=""):
    """After the first open, an event a second, each written as its name, row and column."""
    events = [(0, "lc", 2, 3), (0, "lr", 2, 3)]
    for second, words in enumerate(script.split(","), 1):
        name, row, col = words.split()
        events.append((second, name, int(row), int(col)))
    return rawvf(LAYOUT, events, header)


@pytest.fixture
def peer():
    return pytest.importorskip("ms_toollib")


FLAGGED = "rc 4 2, rr 4 2"
CHORDED = ["flag 4 2", "chord 3 3"]


@pytest.mark.parametrize(
    ("script", "header", "moves", "clicks"),
    [
        (f"{FLAGGED}, lc 3 3, rc 3 3, rr 3 3, lr 0 4", "", CHORDED, 3),
        (f"{FLAGGED}, rc 3 3, lc 3 3, lr 3 3, rr 3 3", "", CHORDED, 3),
        (f"{FLAGGED}, mc 3 3, mr 3 3", "", CHORDED, 3),
        (f"{FLAGGED}, sc 3 3, lr 3 3", "", CHORDED, 3),
        (f"{FLAGGED}, lc 3 3, lr 3 3", "superclick: ON", CHORDED, 3),
        (f"{FLAGGED}, lc 3 3, lr 3 3", "", ["flag 4 2"], 3),
        (f"{FLAGGED}, {FLAGGED}, {FLAGGED}", "", ["flag 4 2"] * 3, 4),
        (f"{FLAGGED}, {FLAGGED}, {FLAGGED}", "Marks: on", ["flag 4 2"] * 2, 4),
        (f"{FLAGGED}, {FLAGGED}, {FLAGGED}", "QuestionMarks: on", ["flag 4 2"] * 2, 4),
        (f"mt 0 0, {FLAGGED}, {FLAGGED}, {FLAGGED}", "", ["flag 4 2"] * 2, 4),
        ("lc 0 4, lr 0 0", "", ["open 0 0"], 2),
        ("lc 0 4, lr -1 4, lc 0 4, lr 0 6", "", [], 3),
        ("lc 0 4, lr 0 4, lc 0 0, lr 0 0", "", ["open 0 4"], 2),
    ],
)
def test_what_the_mouse_does(script, header, moves, clicks):
    game = read(replay(script, header))
    assert [" ".join(map(str, move[1:])) for move in game.extra["play"]["moves"][1:]] == moves
    assert mstool.review(game).clicks == clicks


@pytest.mark.parametrize("how", [name for name in SAVED if "line" not in name and name != "web page"])
def test_however_it_was_saved(how):
    game = read(SAVED[how](TEXT))
    assert (game.grid, game.extra) == (GAME.grid, read(TEXT).extra)


def test_what_writers_differ_in():
    text = (
        TEXT.replace("Events:\n", "0.000 start\nnumber1 2 3\n").replace(" (", " 0 0 (").replace(")", ") (l)")
    )
    assert read("RawVF_Version: Rev3\n" + text.replace("\n", "\r\r\n") + "won\n") == read(TEXT)


@pytest.mark.parametrize(
    ("header", "times"), [("", [0.5, 2.0]), ("Time: 1.5", [0.0, 1.5]), ("Time: 2.01", [0.5, 2.01])]
)
def test_the_clock_is_the_files_own(header, times):
    play = read(rawvf(LAYOUT, [(-0.2, "lc", 2, 3), (0.5, "lr", 2, 3), (2, "lr", 0, 4)], header)).extra["play"]
    assert [play["moves"][0][0], play["seconds"]] == times


def test_a_result_may_stand_for_the_last_release():
    assert read(replay("lc 0 4") + "1.000 boom\n").status == "lost"


def test_joined_files_are_a_stream():
    assert [game.status for game in read_all(TEXT + replay("lr 0 4"))] == ["won", "lost"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:-4], "line .*expected a mouse event"),
        (TEXT[: TEXT.rindex("\n", 0, -1) + 3], "cut short"),
        ("RawVF_Version: Rev5\n" + TEXT[: TEXT.index("Events") - 8], "5 of its 6 rows"),
        (replay("lr 0 0", "Time: 30"), "cut short"),
        (replay("lr 0 0", "Status: won"), "events stop before that"),
        (replay("lr 0 4", "Status: won"), "by its events it was lost"),
        (replay("lr 0 0", "Mines: 3"), "the board has 7"),
        (replay("lr 0 0") + "Board:\n", "changes in mid-game"),
        (TEXT.replace("Width: 7", "Width: 99999"), "Width"),
        (TEXT.replace("SquareSize: 20", "SquareSize: 0"), "SquareSize"),
    ],
    ids=range(10),
)
def test_a_damaged_replay_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_an_unfinished_replay_is_read_with_a_note():
    ((_, game),), notes = entries(replay("lr 0 0"))
    assert game.status == "playing" and "may be cut short" in notes[0]


def test_what_is_written_comes_back():
    rng = random.Random(6)
    for _ in range(25):
        played, events = random_play(rng, 5, 6, 5)
        game = read(rawvf(played.layout, events, "Mode: lucky"))
        again = read(written(game, "rawvf")[0])
        assert (again.grid, again.extra) == (played.grid, game.extra)
    assert read(written(Board(LAYOUT), "rawvf")[0]) == Board(LAYOUT)


def test_an_opening_that_takes_a_flag_off_is_written_so_that_others_follow():
    moves = [[0.0, "flag", 0, 1], [0.0, "open", 0, 0], [1.0, "open", 1, 3]]
    game = mstool.review(Board(["...*", "...."], extra={"play": {"moves": moves}})).source
    ((_, again),), notes = entries(written(game, "rawvf")[0])
    assert (again.status, again.grid, notes) == ("won", game.grid, [])


def test_the_clicks_that_others_need_to_follow_do_not_change_a_review():
    moves = [[0.0, "flag", 0, 1], [0.0, "open", 0, 0], [1.0, "open", 1, 3]]
    review = mstool.review(Board(["...*", "...."], extra={"play": {"moves": moves}}))
    text, notes = written(review.source, "rawvf")
    again = mstool.review(read(text))
    assert (again.clicks, again.ioe) == (3, review.ioe) and "extra clicks" in notes


def test_a_board_with_no_start_is_written_with_an_event_and_a_note():
    text, notes = written(Board(LAYOUT), "rawvf")
    assert b"Events:\n0.000 mv" in text and "no click" in notes


def test_the_heading_of_the_board_may_be_missing():
    assert read_all(2 * TEXT.replace("Board:\n", "")) == 2 * [read(TEXT)]


@pytest.mark.parametrize("mode", [5, 6])
def test_a_mode_that_saves_no_guess_is_not_forgiving(mode, peer):
    ((_, game),), notes = entries(evf(GAME.layout, EVENTS, mode=mode))
    assert "forgiving" not in game.extra["play"]
    assert any("a mine under every guess" in note for note in notes) == (mode == 6)


@pytest.mark.parametrize(
    "start",
    [b"\x11Minesweeper Clone\t2004-2007", bytes([8, 8, 0, 10, *(1 + at % 7 for at in range(20))])],
    ids=["2007", "0.96"],
)
def test_an_mvf_of_another_version_is_named(start, peer):
    with pytest.raises(InputError, match=r"another version than 0\.97.*parser_mvf"):
        read(start + bytes(300))


def test_a_binary_replay_is_the_same_game_with_the_peers_figures(peer):
    rng = random.Random(7)
    for _ in range(8):
        played, events = random_play(rng, 6, 7, 6)
        data, header = evf(played.layout, events), f"Time: {events[-1][0] - events[1][0]:.3f}"
        review = mstool.review(mstool.loads(data))
        assert mstool.dumps(review) == mstool.dumps(mstool.review(read(rawvf(played.layout, events, header))))
        video = peer.EvfVideo(raw_data=data)
        video.parse()
        video.analyse()
        video.current_time = 1e9
        assert (review.grid, review.bbbv_solved, review.clicks) == (played.grid, video.bbbv_solved, video.cl)


def test_no_name_is_kept_and_a_forgiving_mode_is(peer):
    game = read(evf(GAME.layout, EVENTS, mode=7))
    assert game.extra["play"]["forgiving"] is True
    assert "Ann" not in mstool.dumps([game, read(TEXT)])


@pytest.mark.parametrize("format", [None, "avf", "rmv", "evf", "mvf"])
def test_a_bad_binary_replay_is_an_error_that_leaves_no_file(format, peer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(InputError, match="not a whole"):
        read(evf(GAME.layout, EVENTS)[:90], format=format)
    assert not list(tmp_path.iterdir())


def test_a_huge_binary_replay_is_refused_unread(peer):
    with pytest.raises(InputError, match="the replay"):
        read(b"*rmv" + bytes(MAX_REPLAY))
