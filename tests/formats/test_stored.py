"""Files that release 1.0 wrote. Every later release must open them whole, so they are never rewritten."""

from xml.etree import ElementTree

import pytest
import z3
from pysat.formula import CNF
from pysat.solvers import Cadical153

import mstool
from mstool import Board, Game, Position
from mstool.formats.registry import WRITABLE, format_of_path
from tests.formats.support import FIXTURES, read

STORED = {format_of_path(path): path.read_bytes() for path in (FIXTURES / "stored").glob("sample.*")}
LAYOUT = ["....*.", ".*...*", ".....*", "*.....", "*.*..."]
BOARD = Board(
    LAYOUT,
    (2, 3),
    seed="7",
    index=0,
    first_click="opening",
    method="uniform",
    no_guess=True,
    grade="pair",
    extra={"id": "stored-1", "meta": {"note": "café", "tags": [1, 2.5, None]}},
)
GAME = Game(BOARD, ["??????", "?F113?", "??102?", "??111?", "??????"])
PUZZLE = Position(["2???", "??1?", "?2??", "???1"], extra={"puzzle": True})
HELD = {
    "json": GAME,
    "text": GAME,
    "mine": GAME.position,
    "mbf": Board(LAYOUT),
    "matrix": Board(LAYOUT),
    "csv": Game(Board(LAYOUT, (2, 3), extra={"id": "stored-1"}), GAME.grid),
    "discord": Board(LAYOUT, (2, 3)),
    "tatham": Board(LAYOUT, (2, 3)),
    "url": Board(LAYOUT),
    "tathamlink": Board(LAYOUT, (2, 3)),
    "puzzlink": PUZZLE,
}


def test_every_written_format_has_a_sample():
    assert STORED.keys() == set(WRITABLE)


@pytest.mark.parametrize("format", HELD)
def test_a_sample_opens_whole(format):
    assert read(STORED[format]) == HELD[format]


def test_a_replay_opens_with_its_moves():
    game = read(STORED["rawvf"])
    assert (game.layout, game.start, game.grid) == (BOARD.layout, BOARD.start, GAME.grid)
    assert game.extra["play"]["moves"] == [[0.0, "open", 2, 3], [1.5, "flag", 1, 1]]


def test_a_puzzle_opens_with_its_keys():
    puzzle = read((FIXTURES / "stored" / "puzzle.json").read_bytes())
    assert puzzle.extra.keys() == {"seed", "index", "grade", "effort", "solution"}
    assert mstool.solve(puzzle).solution == tuple(puzzle.extra["solution"])


def test_the_samples_for_other_programs():
    assert STORED["pdf"].startswith(b"%PDF-") and b"/Count 2" in STORED["pdf"]
    assert STORED["discord"].decode().split() == mstool.dumps(BOARD, format="discord").split()
    assert ElementTree.fromstring(STORED["svg"])[0].text == "stored-1: 5 \u00d7 6, 7 mines"
    with Cadical153(bootstrap_with=CNF(from_string=STORED["dimacs"].decode()).clauses) as solver:
        assert len(list(solver.enum_models())) == int(mstool.analyze(GAME).layout_count)
    solver = z3.Solver()
    solver.from_string(STORED["smt2"].decode())
    assert [solver.check(z3.Bool(name)) for name in ("m_1_1", "m_4_3")] == [z3.sat, z3.unsat]


def test_a_replay_with_extra_clicks_opens_with_the_players_count():
    game = read((FIXTURES / "stored" / "extra-clicks.rawvf").read_bytes())
    assert (game.layout, game.status, mstool.review(game).clicks) == (("...*", "...."), "won", 3)
