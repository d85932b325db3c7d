"""Importing this registers the Gymnasium environment `mstool/Minesweeper-v0`."""

from mstool.core.optional import require_extra

require_extra("gym", "the environment")

import gymnasium  # noqa: E402

gymnasium.register("mstool/Minesweeper-v0", entry_point="mstool.gym.environment:MinesweeperEnv")
