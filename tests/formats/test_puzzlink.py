"""Links that open a puzzle at puzz.link, or a board in Tatham's Mines."""

import pytest

import mstool
from mstool import Board, InputError, Position
from mstool.core.puzzle_keys import as_puzzle
from tests.formats.support import SAVED, read, read_all, written

SITE = "https://puzz.link/p?"
KNOWN = {
    "mines/4/4/2k1h2k1": "2??? ??1? ?2?? ???1",
    "mines/5/5/g2m13l13g0j": "?2??? ????1 3???? ??13? 0????",
    "mines/7/4/1zl2": "1?????? ??????? ??????? ??????2",
}
FILE = "pzprv3\nmines\n2\n3\n1 . . \n. . 0 \n. . . \n. . . \n"


@pytest.mark.parametrize(("end", "rows"), KNOWN.items())
def test_known_urls_both_ways(end, rows):
    assert read(SITE + end) == as_puzzle(Position(rows.split()))
    assert written(Position(rows.split()), "puzzlink")[0].decode() == f"{SITE}{end}\n"


@pytest.mark.parametrize(
    "url",
    [
        "http://pzv.jp/p.html?mines/3/2/1j0",
        f"{SITE}mines_edit/3/2/1j0",
        f"{SITE}mines_play/3/2/1j0/",
        f"<{SITE}mines%2F3%2F2%2F1j0>",
        "mines/3/2/1j0",
        FILE,
    ],
)
def test_other_spellings(url):
    assert read(url) == as_puzzle(Position(["1??", "??0"]))


@pytest.mark.parametrize("way", sorted(SAVED.keys() - {"upper"}))
@pytest.mark.parametrize("text", [f"{SITE}mines/3/2/1j0\n", FILE])
def test_however_it_was_saved(text, way):
    assert read(SAVED[way](text)) == as_puzzle(Position(["1??", "??0"]))


def test_a_short_body_is_padded():
    assert read(f"{SITE}mines/3/2/1") == as_puzzle(Position(["1??", "???"]))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{SITE}mines/3/2/1.j", "character 2 .* no number"),
        (f"{SITE}mines/3/2/9k", "neither a clue"),
        (f"{SITE}mines/3/2/1z", "more than the 6 cells"),
        (f"{SITE}mines/99999/99999/1", "1,?000"),
        (f"{SITE}nurikabe/3/2/1k", "nurikabe"),
        (FILE.replace("1 . .", "1 ."), "line 5 has 2 cells"),
        (FILE.replace("0", "-"), "no number"),
        (FILE[:24], "ends before row 1"),
    ],
)
def test_faults_are_named(text, fault):
    with pytest.raises(InputError, match=fault):
        read(text)


def test_puzzles_come_back_and_keep_their_solution():
    made = list(mstool.puzzle(rows=5, cols=7, grade="single:chain", seed="link", count=3))
    for puzzle, back in zip(made, read_all(mstool.dumps(made, format="puzzlink")), strict=True):
        assert back == as_puzzle(Position(puzzle.grid))
        assert list(mstool.solve(back).solution) == list(puzzle.extra["solution"])


def test_a_puzzle_that_needs_its_total_is_refused_whatever_it_claims():
    with pytest.raises(InputError, match="needs its mine total"):
        mstool.dumps(Position(["1??"], 2, extra={"grade": "pair"}), format="puzzlink")


def test_the_link_to_tathams_mines_holds_the_board():
    board = Board(["...*", "....", "*..."], (0, 0))
    link = mstool.dumps(board, format="tathamlink")
    assert link == "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#4x3:0,0,m383\n"
    assert read(link) == board


@pytest.mark.parametrize("start", [SITE, SITE + "type=player&"])
@pytest.mark.parametrize("line_end", ["/", "%2F"])
def test_a_link_may_hold_a_whole_file(start, line_end):
    assert read(start + FILE.replace("\n", line_end).replace(" ", "%20")) == read(FILE)


def test_a_variant_is_refused_as_one():
    with pytest.raises(InputError, match="variant"):
        read(SITE + "mines/v:/4/4/2k1h2k1")
