"""What the fuzzer checks of a document that has been read: every job that takes it answers or refuses."""

from contextlib import suppress

import mstool
from mstool import Board, Game, MstoolError, Position
from mstool.core.budget import time_limit
from mstool.core.doubtful import doubtful_cells
from mstool.play.drill.mistakes import own_questions
from mstool.play.game.session import Session, Stored
from mstool.play.playback.mode import PlaybackMode
from mstool.play.puzzle.attempt import Attempt
from mstool.play.waiting import Waiter
from tests.formats.support import FIXTURES

_MOST_CELLS = 64  # a larger grid takes longer, and has no other keys
_SECONDS_A_JOB = 1


def check(data):
    try:
        document = mstool.loads(data, format="json")
    except MstoolError:
        return
    if document.rows * document.cols <= _MOST_CELLS:
        for job in _JOBS[type(document)]:
            with suppress(MstoolError), time_limit(_SECONDS_A_JOB):
                job(document)


def seeds():
    patterns = ["doubtful.json", "puzzle.json", "home-1.2/*/*.json", "home-1.2/history.jsonl"]
    return [
        *(path.read_bytes() for pattern in patterns for path in sorted((FIXTURES / "stored").glob(pattern))),
        b'{"layout":["*...","..*.","....",".*.."],"start":[3,3],"effort":3}',
        b'{"id":"</script>","grid":["1??","?2?","0?1"],"mines":2,"level":2,"doubtful":[[1,0]]}',
        b'{"grid":["01??","01??"],"cut":["right"],"doubtful":[[0,2]],"puzzle":true}',
        b'{"layout":["..*","...","*.."],"grid":["01*","12?","???"],"play":{"seconds":9,"help":["undo"],'
        b'"before":["???","???","???"],"moves":[[0,"open",0,0],[9,"open",0,2]],"auto_moves":[0]}}',
    ]


def _answer(position):
    analysis = mstool.analyze(position, explain=True)
    assert not {*doubtful_cells(position)} & {*analysis.safe_cells, *analysis.mine_cells}
    mstool.loads_all(mstool.dumps([analysis, mstool.solve(position)]))


def _play_puzzle(position):
    attempt = Attempt(position, Waiter())
    assert Attempt(_saved_and_read(attempt.document()), Waiter()).marks == attempt.marks
    attempt.clue_states()
    attempt.check()
    attempt.hint()


def _write_page(position):
    page = mstool.dumps(position, format="html", title=str(position.id))
    assert page.lower().count("</script") == 2  # the puzzles and the program: no user's text ends either


def _make_puzzle(board):
    puzzle = mstool.puzzle(board, seed="1")
    assert mstool.solve(Position(puzzle.grid, puzzle.mines)).solution == board.layout


def _resume(game):
    session = Session(iter([Stored(0, game)]), Waiter())
    resumed = Session(iter([Stored(0, _saved_and_read(session.saved()))]), Waiter())
    assert resumed.game.grid == session.game.grid
    session.auto()
    session.undo()
    session.saved()


def _review(game):
    review = mstool.review(game)
    if review.breakdown and review.clicks is not None:
        assert sum(part["clicks"] for part in review.breakdown.values()) == review.clicks
    mstool.dumps(review, format="svg")


def _watch(game):
    playback = PlaybackMode(game, lambda _: None)
    for key in "home", "right", "v", "end", "left":
        playback.press(key)
        playback.screen()


def _drill(game):
    list(own_questions([game]))


def _saved_and_read(document):
    return mstool.loads(mstool.dumps(document))


_JOBS = {
    Position: [_answer, _play_puzzle, _write_page],
    Board: [_make_puzzle],
    Game: [_resume, _review, _watch, _drill],
}
