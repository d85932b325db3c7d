"""Minesweeper as a Gymnasium environment."""

import io
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mstool.core import metrics
from mstool.core.budget import time_limit
from mstool.core.checks import check_switches, one_of, whole_number
from mstool.core.deal import MAX_INDEX, seed_text
from mstool.core.errors import InputError
from mstool.core.matrix import GRID_CODES, code_array
from mstool.core.position import HIDDEN, Position, grid_rows
from mstool.core.shape import CellSet, flood
from mstool.generator.search import search
from mstool.generator.spec import make_spec
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds

Observation = NDArray[np.int8]
Info = dict[str, Any]


class MinesweeperEnv(gymnasium.Env[Observation, int]):
    """An episode is one board, with its start already open. An action opens the cell `row * cols + col`.

    The reward is 1 for the win, -1 for a mine, and otherwise 0. A cell that is open already wastes the
    step, so an episode is truncated after as many steps as there are cells.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        preset: str | None = None,
        *,
        index: int = 0,
        timeout: float | None = None,
        odds: bool = False,
        render_mode: str | None = None,
        **deal: Any,
    ) -> None:
        """`deal` holds the keywords of `generate` that choose boards. `odds` adds them to each `info`."""
        check_switches(odds=odds)
        if render_mode is not None:
            one_of(render_mode, "render_mode", self.metadata["render_modes"])
        self.render_mode = render_mode
        self._spec, self._timeout, self._with_odds = make_spec(preset, **deal), timeout, odds
        self._first_index = self._next_index = whole_number(index, "index", 0, MAX_INDEX)
        self._shape = shape = self._spec.dealer.shape
        self.action_space = gymnasium.spaces.Discrete(shape.size)  # type: ignore[assignment]
        self.observation_space = gymnasium.spaces.Box(
            0, max(GRID_CODES.values()), (shape.rows, shape.cols), np.int8
        )
        self._opened: CellSet = 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Deal the seed's next board. A `seed` begins again, with the boards that `generate` deals for it."""
        super().reset(seed=seed)
        if seed is not None:
            self._spec = replace(self._spec, dealer=replace(self._spec.dealer, seed=seed_text(seed)))
            self._next_index = self._first_index
        shape, index = self._shape, self._next_index
        self._next_index += 1
        with time_limit(self._timeout):
            self._mines, _ = search(self._spec, index, None, None)
        self._numbers, self._zeros = shape.counts(self._mines), metrics.zeros(shape, self._mines)
        self._opened = flood(shape, self._zeros, 1 << shape.index(self._spec.dealer.start))
        self._hit: CellSet = 0
        self._steps = 0
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        shape = self._shape
        action = whole_number(action, "the action", 0, shape.size - 1)
        self._check_begun()
        target, reward = 1 << shape.index(divmod(action, shape.cols)), 0.0
        if self._is_over:
            # The start alone may clear a board, and `reset` has no way to say so.
            reward = float(self._steps == 0)
        elif target & self._mines:
            self._hit, reward = target, -1.0
        else:
            self._opened |= flood(shape, self._zeros, target)
            reward = float(self._is_over)
        self._steps += 1
        observation, info = self._observe()
        return observation, reward, self._is_over, self._steps >= shape.size and not self._is_over, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._check_begun()
        position = Position(self._grid(), self._spec.dealer.mines)
        if self.render_mode == "rgb_array":
            return _pixels(position)
        if self.render_mode == "human":
            print(position, end="\n\n")
            return None
        return f"{position}\n"

    @property
    def _is_over(self) -> bool:
        return bool(self._hit) or self._opened | self._mines == self._shape.full

    def _check_begun(self) -> None:
        if not self._opened:
            raise InputError("there is no game yet; call reset first")

    def _grid(self) -> tuple[str, ...]:
        return grid_rows(self._shape, self._numbers, self._opened, hit=self._hit)

    def _observe(self) -> tuple[Observation, Info]:
        observation = code_array(self._grid(), GRID_CODES)
        info: Info = {"action_mask": (observation == GRID_CODES[HIDDEN]).ravel().view(np.int8)}
        if self._with_odds:
            info["probabilities"] = self._probabilities()
        if self.render_mode == "human":
            self.render()
        return observation, info

    def _probabilities(self) -> NDArray[np.float64]:
        """From the open cells alone, which have 0. Raises `BudgetError` if they cannot be counted."""
        known = Knowledge(self._shape, self._numbers, self._spec.dealer.mines, self._opened, self._opened)
        ladder = Ladder(known.visible())
        with time_limit(self._timeout):
            ladder.deduce()
            return np.nan_to_num(np.array(PositionOdds(ladder).probabilities(), np.float64))


def _pixels(position: Position) -> NDArray[np.uint8]:
    from mstool.formats.png import write

    picture = write(position, lambda _: None)  # which first checks that Pillow is there
    from PIL import Image

    return np.array(Image.open(io.BytesIO(picture)).convert("RGB"))
