"""The moves that a game keeps."""

import json
import random
from contextlib import suppress
from unittest import mock

import pytest

import mstool
from mstool.core.record import record_of
from tests.play.support import SMALL
from tests.play.test_session import cells_of, dealt


def resumed(session):
    return dealt(json.loads(mstool.dumps(session.saved())))


def replayed(saved):
    game = mstool.Game(saved.board, saved.extra["play"].get("before"))
    for _, action, row, col in saved.extra["play"]["moves"]:
        game = getattr(game, action)(row, col)
    return game


@pytest.mark.parametrize("seed", range(30))
def test_the_moves_lead_to_the_grid_whatever_the_player_does(seed):
    chance = random.Random(seed)
    session = dealt(rows=6, cols=7, mines=7, **({"seed": seed} if seed % 2 else {}))
    for _ in range(60):
        action = chance.choice(["open", "flag", "chord", "undo"] * 4 + ["auto", "retry", "resume"])
        cell = chance.randrange(6), chance.randrange(7)
        with suppress(mstool.InputError):
            if action == "resume":
                session = resumed(session)
            else:
                getattr(session, action)(*[cell] * (action in ("open", "flag", "chord")))
        if session.dealt:
            saved = session.saved()
            assert "before" not in saved.extra["play"]
            assert replayed(saved).grid == saved.grid and record_of(saved) == session.record


@pytest.mark.parametrize("seed", range(6))
def test_each_open_of_auto_was_proved_when_it_was_made(seed):
    session = dealt("medium", seed=seed, no_guess=True)
    game = session.game
    session.flag(cells_of(game.grid, "?")[0])
    session.auto()
    for _, action, *cell in session.record.moves[1:]:
        assert action == "flag" or tuple(cell) in mstool.solve(game.position).safe_cells
        game = getattr(game, action)(*cell)
    assert game == session.game and game.status == "won"


def test_times_go_on_after_a_resume():
    with mock.patch("time.monotonic", return_value=100) as clock:
        session = dealt(SMALL)
        session.flag((4, 2))
        clock.return_value = 102.5
        session.chord((3, 3))
        session = resumed(session)
        clock.return_value = 900
        session.open((0, 0))
    assert session.saved().extra["play"]["moves"] == [
        [0, "open", 2, 3],
        [0, "flag", 4, 2],
        [2.5, "chord", 3, 3],
        [2.5, "open", 0, 0],
    ]


def test_a_save_without_moves_is_recorded_from_where_it_stood():
    grid = list(dealt(SMALL).game.open(0, 4).grid)
    session = dealt(SMALL | {"grid": grid, "play": {"seconds": 83, "help": []}})
    session.undo()
    session.open((0, 0))
    saved = resumed(session).saved()
    assert [move[1:] for move in saved.extra["play"]["moves"]] == [["open", 0, 0]]
    assert replayed(saved).grid == session.game.grid


@pytest.mark.parametrize("theirs", ["mine", [1, 2], None, {"moves": "e4 e5", "act": 3}])
def test_a_key_of_another_shape_stays_the_users(theirs):
    kept = resumed(dealt(SMALL | {"play": theirs})).saved().extra["play"]
    assert theirs.items() <= kept.items() if isinstance(theirs, dict) else kept == theirs


def test_the_moves_of_auto_are_told_from_the_players_even_after_a_resume():
    session = dealt(SMALL)
    session.flag((4, 2))
    session.auto()
    assert resumed(session).record.auto_moves == set(range(2, len(session.record.moves))) != set()
    session.undo()
    assert "auto_moves" not in session.saved().extra["play"] and session.record.clicks == 2


@pytest.mark.parametrize("theirs", ["all", [], [7], [True]])
def test_auto_moves_of_another_shape_stay_the_users(theirs):
    session = resumed(dealt(SMALL | {"play": {"moves": [], "auto_moves": theirs}}))
    assert session.saved().extra["play"]["auto_moves"] == theirs and not session.record.auto_moves


def test_refused_and_undone_clicks_count_but_a_cell_off_the_board_is_no_click():
    session = dealt(SMALL)
    for move, cell in (session.chord, (3, 3)), (session.flag, (3, 3)), (session.open, (9, 9)):
        with pytest.raises(mstool.InputError):
            move(cell)
    session.flag((4, 2))
    session.undo()
    assert mstool.review(session.saved()).clicks == 4
