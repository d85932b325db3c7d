"""A session, without any front end."""

import json
from unittest import mock

import pytest

import mstool
from mstool.core.errors import BudgetError, InputError, OutOfWorkError
from mstool.play.game.coach import Advice, LossVerdict
from mstool.play.game.messages import verdict_words
from mstool.play.game.pending_deal import make_pending_deal
from mstool.play.game.session import Session, Stored
from mstool.play.waiting import Waiter
from tests.play.support import COIN, SMALL


def dealt(what=None, **options):
    """A session on a document, or on a preset and options."""
    if isinstance(what, dict):
        return Session(iter([Stored(0, mstool.loads(json.dumps(what)))]), Waiter())
    return Session(make_pending_deal(preset=what, **options), Waiter())


def cells_of(rows, symbols):
    return [
        (row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line) if symbol in symbols
    ]


@pytest.mark.parametrize("cell", [(0, 0), (1, 2), (3, 3)])
def test_the_first_open_lays_the_mines_and_never_loses(cell):
    session = dealt(rows=4, cols=4, mines=15)
    assert not session.dealt and session.position == mstool.Position(["????"] * 4, 15)
    session.open(cell)
    assert session.status == "won" and session.game.start == cell


def test_flags_before_the_first_open_stay_and_guard_their_cells():
    session = dealt(rows=9, cols=9, mines=60)
    session.flag((0, 0))
    with pytest.raises(InputError, match="flagged"):
        session.open((0, 0))
    assert not session.dealt and not session.stats.running and session.mines_left == 59
    session.open((8, 8))
    assert session.game.grid[0][0] == "F" and session.stats.running


def test_undoing_the_first_open_keeps_the_mines_and_the_hint_names_the_start():
    session = dealt("expert")
    session.open((2, 2))
    game = session.game
    session.undo()
    assert session.untouched and session.game.layout == game.layout
    assert session.hint().move.cell == (2, 2)
    session.open(cells_of(game.layout, "*")[0])
    assert session.verdict().advice.move.cell == (2, 2)
    session.undo()
    session.open((2, 2))
    assert session.game == game


def test_undo_takes_back_one_move_at_a_time_but_not_a_start_that_was_opened_for_the_player():
    session = dealt(SMALL)
    grids = []
    for move, cell in [(session.flag, (4, 2)), (session.chord, (3, 3)), (session.open, (0, 4))]:
        grids.append(session.game.grid)
        move(cell)
        if not session.over:
            session.chord((2, 3))  # opens nothing, so it is no move
    assert session.status == "lost" and not session.stats.running
    for grid in reversed(grids):
        session.undo()
        assert session.game.grid == grid
    with pytest.raises(InputError, match="no move"):
        session.undo()


def test_help_is_recorded_only_where_it_tells_something():
    session = dealt("beginner")
    session.hint()
    session.flag((0, 0))
    session.undo()
    assert session.stats.help_taken == []
    session = dealt(SMALL)
    session.open((0, 4))
    session.odds()
    session.verdict()
    assert session.score().helps == []
    session.retry()
    session.hint()
    session.odds()
    assert session.score().helps == ["hints", "odds", "retry"]
    session.new()
    assert session.score().helps == []


def test_the_clock_runs_from_the_first_move_to_the_last_and_gives_the_rate():
    with mock.patch("time.monotonic", return_value=100) as clock:
        session = dealt(SMALL)
        clock.return_value = 110
        assert (session.score().seconds, session.score().solved, session.score().rate) == (0, 1, None)
        session.flag((0, 0))
        clock.return_value = 114
        session.auto()
        clock.return_value = 200
        score = session.score()
    assert (score.seconds, score.solved, score.bbbv, score.rate) == (4, 12, 12, 3)


@pytest.mark.parametrize("seed", range(12))
def test_auto_ends_where_following_the_analysis_does_whatever_the_flags(seed):
    session = dealt("medium", mines=50, seed=seed)
    game, flags = session.game, cells_of(session.game.grid, "?")[::7]
    for cell in flags:
        session.flag(cell)
    while (analysis := mstool.analyze(game.position, strategy="logic")).safe_cells:
        for row, col in analysis.safe_cells:
            game = game.open(row, col) if game.grid[row][col] == "?" else game
    if session.hint().move.risk == 0:
        session.auto()
    hidden = set(cells_of(game.grid, "?"))
    assert set(cells_of(session.game.grid, "?F")) == hidden
    assert set(cells_of(session.game.grid, "F")) - set(analysis.mine_cells) == hidden & set(flags) - set(
        analysis.mine_cells
    )


def test_a_hint_ignores_flags_and_says_when_one_is_in_its_way():
    session = dealt(SMALL)
    advice = session.hint()
    session.flag(advice.move.cell)
    assert not advice.is_flagged and session.hint() == advice._replace(is_flagged=True)
    assert advice.move.cell in advice.steps[-1].safe_cells


@pytest.mark.parametrize(
    ("board", "hit", "words"),
    [
        (COIN, (0, 3), "A guess was forced. [0, 3] had 50% risk, and was the best guess. Bad luck."),
        (
            {"layout": ["....", "...*"]},
            (1, 3),
            "forced. [1, 3] had 50% risk, as did the best guess, [0, 3]. Bad",
        ),
        (
            {"layout": [".*..", "*..*", "...."], "start": [0, 0]},
            (0, 1),
            "forced. [0, 1] had 66.7% risk; the best",
        ),
        (
            {"layout": ["..*..*"], "start": [0, 0]},
            (0, 2),
            "The best guess was [0, 3], and [0, 2] was a proved mine.",
        ),
        (
            {"layout": ["..*."], "start": [0, 0]},
            (0, 2),
            "[0, 3] was safe, and [0, 2] was a proved mine. The 1 at [0, 1] touches only 1 hidden cell",
        ),
    ],
)
def test_the_verdict_on_a_loss(board, hit, words):
    session = dealt(board)
    session.open(hit)
    assert words in " ".join(verdict_words(session.verdict()))


@pytest.mark.parametrize("best", [(0, 0), (0, 1)])
def test_a_guess_beside_safer_ones_is_not_called_bad_luck(best):
    advice = Advice(mstool.Move(best, 0.4, None, "It is a 50/50."), (), False)
    words = " ".join(verdict_words(LossVerdict((0, 0), 0.4, advice, least_risk=0.2)))
    assert "The safest cell had 20%" in words and "luck" not in words


def test_a_chord_that_loses_names_its_wrong_flag():
    session = dealt(SMALL)
    session.flag((4, 4))
    session.chord((3, 3))
    assert verdict_words(session.verdict())[1].startswith(
        "Your flag on [4, 4] was wrong, so the chord on [3, 3]"
    )


def test_past_the_budget_there_is_no_hint_and_no_verdict():
    session = dealt(COIN)
    with mock.patch("mstool.solver.odds.PositionOdds", side_effect=OutOfWorkError):
        with pytest.raises(BudgetError, match="too tangled"):
            session.hint()
        session.open((0, 3))
        assert session.verdict() == LossVerdict((0, 3), None, None)
        assert verdict_words(session.verdict())[0] == "No verdict."


def test_a_deal_that_is_stopped_changes_nothing():
    session = dealt("beginner", seed="7")
    game, session.wait_for = session.game, mock.Mock(side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        session.new()
    assert session.game == game and session.origin.index == 0


@pytest.mark.parametrize("stats", [{"seconds": "x", "help": 3}, {"seconds": -1, "help": [[], "cheat"]}])
def test_stats_that_make_no_sense_are_left(stats):
    saved = dealt(SMALL | {"play": stats}).saved()
    assert saved.extra["play"] == {"seconds": 0, "help": [], "moves": [[0, "open", 2, 3]]}
