"""How fast the Gymnasium environment steps."""

from collections.abc import Iterator
from functools import partial

import gymnasium
import numpy as np

import mstool
from benchmarks.measure import timed
from benchmarks.report import Table, check, figure

_STEPS = 30_000


def run() -> Iterator[Table]:
    rows = []
    for agent, knows in ("opens hidden cells at random", False), ("clears every board", True):
        episodes = _episodes(knows)
        _, seconds = timed(partial(_replay, episodes))
        rows.append([agent, figure(sum(map(len, episodes)) / seconds), "10,000"])
    note = "On expert, through `gymnasium.make`, with the resets and without the agent's own time."
    yield Table("The environment", ["an agent that", "steps a second", "target"], rows, note)


def _episodes(knows_the_mines: bool) -> list[list[int]]:
    """The actions of each episode."""
    env, rng = (
        gymnasium.make("mstool.gym:mstool/Minesweeper-v0", preset="expert", seed="gym"),
        np.random.default_rng(1),
    )
    episodes: list[list[int]] = []
    while sum(map(len, episodes)) < _STEPS:
        safe = mstool.generate("expert", seed="gym", index=len(episodes)).to_numpy().ravel() >= 0
        (_, info), ended = env.reset(), False
        episodes.append([])
        while not ended:
            action = int(rng.choice(np.flatnonzero(info["action_mask"] & (safe | (not knows_the_mines)))))
            _, reward, ended, _, info = env.step(action)
            check((reward == -1) != safe[action], "just the mines lose")
            episodes[-1].append(action)
    return episodes


def _replay(episodes: list[list[int]]) -> None:
    env = gymnasium.make("mstool.gym:mstool/Minesweeper-v0", preset="expert", seed="gym")
    for actions in episodes:
        env.reset()
        for action in actions:
            env.step(action)
