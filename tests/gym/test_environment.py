"""The Gymnasium environment."""

import random

import pytest

import mstool

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")
NAME = "mstool.gym:mstool/Minesweeper-v0"
SMALL = {"rows": 4, "cols": 6, "mines": 4}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("options", [{}, {"preset": "beginner", "grade": "pair", "odds": True}])
def test_gymnasiums_own_check(options):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_episodes_are_the_seeds_boards_by_the_rules_of_the_game():
    env, chooser, endings = (
        gymnasium.make(NAME, **SMALL, odds=True, render_mode="ansi"),
        random.Random(1),
        set(),
    )
    for board in mstool.generate(**SMALL, seed=5, count=40):
        observation, info = env.reset(seed=None if board.index else 5)
        game = mstool.Game(board).open(board.start)
        while game.status == "playing":
            odds = mstool.analyze(game, strategy="logic").probabilities
            assert info["probabilities"].tolist() == [[risk or 0 for risk in row] for row in odds]
            assert info["action_mask"].tolist() == [shown == "?" for shown in "".join(game.grid)]
            action = min(
                np.flatnonzero(info["action_mask"]),
                key=lambda at: info["probabilities"].flat[at] + chooser.random(),
            )
            observation, reward, terminated, truncated, info = env.step(action)
            game = game.open(divmod(action, 6))
            assert observation.tolist() == game.to_list() and env.render() == f"{game}\n"
            assert reward == {"won": 1, "lost": -1, "playing": 0}[game.status]
            assert (terminated, truncated) == (game.status != "playing", False)
        endings.add(game.status)
    assert endings == {"won", "lost"}


def test_wasted_steps_end_in_truncation_and_bad_ones_in_an_error():
    env = gymnasium.make(NAME, **SMALL, start=(0, 0), seed="1")
    env.reset()
    assert [env.step(0)[1:4] for _ in range(24)] == [(0, False, False)] * 23 + [(0, False, True)]
    with pytest.raises(mstool.InputError, match="from 0 to 23"):
        env.step(24)


def test_no_episode_starts_won_and_the_others_keep_their_boards():
    size, replaced = {"rows": 4, "cols": 4, "mines": 2, "seed": "won"}, 0
    env, twin = gymnasium.make(NAME, **size), gymnasium.make(NAME, **size)
    for board in mstool.generate(**size, count=200):
        observation, info = env.reset()
        game = mstool.Game(board).open(board.start)
        assert info["action_mask"].sum() > 2 and (twin.reset()[0] == observation).all()
        assert game.status == "won" or observation.tolist() == game.to_list()
        replaced += game.status == "won"
    assert replaced > 20


def test_a_size_whose_boards_are_all_won_is_refused():
    with pytest.raises(mstool.BudgetError, match="use more mines"):
        gymnasium.make(NAME, rows=2, cols=2, mines=0).reset()


def test_reset_takes_a_board_and_nothing_else():
    env = gymnasium.make(NAME, rows=1, cols=5, mines=1, seed="given", odds=True).unwrapped
    _, info = env.reset(options={"board": mstool.Board([".*.*."], (0, 0))})
    assert info["probabilities"].tolist() == [[0, 1, 1 / 3, 1 / 3, 1 / 3]]
    assert env.action_masks().tolist() == [False, True, True, True, True]
    for options, message in [
        ({"bord": 1}, "no option 'bord'"),
        ("board", "must be a dict"),
        ({"board": [".*..."]}, "must be a Board"),
        ({"board": mstool.Board([".*."])}, "is 1 x 3, but the environment is 1 x 5"),
        ({"board": mstool.Board(["....*"], (0, 0))}, "start clears it"),
    ]:
        with pytest.raises(mstool.InputError, match=message):
            env.reset(options=options)
    assert [env.step(action)[1:3] for action in (2, 4, 1)] == [(0, False), (1, True), (0, True)]


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_with_one_seed_has_different_boards(mode):
    envs = gymnasium.make_vec(NAME, 3, vectorization_mode=mode, preset="expert", seed="same")
    try:
        observations = [*envs.reset()[0], *envs.reset()[0]]
    finally:
        envs.close()
    assert len({observation.tobytes() for observation in observations}) == 6
    assert (observations[0] == gymnasium.make(NAME, preset="expert", seed="same").reset()[0]).all()


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments(mode):
    envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode, **SMALL)
    try:
        observations, info = envs.reset(seed=1)
        assert observations.shape == (2, 4, 6) and (observations[0] != observations[1]).any()
        endings = 0
        for _ in range(40):
            _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
            endings += terminated.sum()
        assert endings > 4
    finally:
        envs.close()
