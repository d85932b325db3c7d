"""Minesweeper as a Gymnasium environment."""

import io
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mstool.core import metrics
from mstool.core.board import Board, mine_set, start_of
from mstool.core.budget import check_clock, time_limit
from mstool.core.checks import check_switches, one_of, quoted, whole_number
from mstool.core.deal import MAX_INDEX, seed_text
from mstool.core.errors import InputError, OutOfWorkError
from mstool.core.matrix import GRID_CODES, code_array
from mstool.core.position import HIDDEN, Position, grid_rows
from mstool.core.shape import Cell, CellSet, flood
from mstool.generator.search import search
from mstool.generator.spec import BoardSpec, make_spec
from mstool.gym.vectors import place_in_vector
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from mstool.solver.odds import PositionOdds

Observation = NDArray[np.int8]
Info = dict[str, Any]

# When the start cell alone wins a board, another is dealt. These limit the deals, and the cells dealt in all.
_MOST_DEALS = 10_000
_MOST_CELLS_DEALT = 100_000_000


class MinesweeperEnv(gymnasium.Env[Observation, int]):
    """Minesweeper for reinforcement learning. An episode is one board, whose start cell is already open.

    The action `row * cols + col` opens that cell. The reward is 1 for the win, -1 for a mine, and otherwise
    0. Choosing a cell that is already open wastes the step, so an episode is truncated after as many steps as
    there are cells. Every episode begins with some safe cell still hidden.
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
        """Make the environment. `deal` takes the keywords of `generate` that choose boards, such as
        `no_guess`.

        With `odds`, each `info` also has `probabilities`: every cell's chance of a mine.
        """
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
        self._mines: CellSet = 0
        self._opened: CellSet = 0
        self._hit: CellSet = 0
        self._steps = 0
        self._is_first_reset = True

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start an episode on the next seeded board, or on the `Board` in `options["board"]`.

        Returns the observation and the info. Passing `seed` restarts the series of boards, which are then the
        boards that `generate` deals for that seed.
        """
        board = self._board_in(options)
        super().reset(seed=seed)
        if seed is not None:
            self._spec, self._next_index = _with_seed(self._spec, seed_text(seed)), self._first_index
        elif self._is_first_reset and (place := place_in_vector(self)):
            self._spec = _with_seed(self._spec, f"{self._spec.dealer.seed}/environment {place}")
        self._is_first_reset = False
        if board is None:
            self._deal()
        elif not self._begin(mine_set(board), start_of(board)):
            raise InputError("the board's start clears it, so there is nothing to play; give another start")
        return self._observe()

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether its cell is hidden. This is what sb3-contrib's MaskablePPO asks for."""
        self._check_begun()
        return _hidden(code_array(self._grid(), GRID_CODES))

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        """Open the cell `action`.

        Returns the observation, the reward, `terminated`, `truncated` and the info.
        """
        shape = self._shape
        action = whole_number(action, "the action", 0, shape.size - 1)
        self._check_begun()
        target, reward = 1 << shape.index(divmod(action, shape.cols)), 0.0
        if not self._is_over:
            self._hit = target & self._mines
            if not self._hit:
                self._opened |= flood(shape, self._zeros, target)
            reward = -1.0 if self._hit else float(self._is_over)
        self._steps += 1
        observation, info = self._observe()
        return observation, reward, self._is_over, self._steps >= shape.size and not self._is_over, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._check_begun()
        position = Position(self._grid(), self._mines.bit_count())
        if self.render_mode == "rgb_array":
            return _pixels(position)
        if self.render_mode == "human":
            print(position, end="\n\n")
            return None
        return f"{position}\n"

    def _board_in(self, options: Info | None) -> Board | None:
        if options is None:
            return None
        if not isinstance(options, Mapping):
            raise InputError(f"the options of reset must be a dict, not {quoted(options)}")
        for name in options:
            if name != "board":
                raise InputError(f"reset has no option {quoted(name)}; its only option is 'board'")
        if "board" not in options:
            return None
        if not isinstance(board := options["board"], Board):
            raise InputError(f"the board must be a Board (`loads` reads one from text), not {quoted(board)}")
        rows, cols = self._shape.rows, self._shape.cols
        if (board.rows, board.cols) != (rows, cols):
            raise InputError(
                f"the board is {board.rows} x {board.cols}, but the environment is {rows} x {cols}"
            )
        return board

    def _deal(self) -> None:
        """Begin an episode on the seed's next board.

        If the start cell alone wins that board, it is dealt again from a derived seed, so that later episodes
        keep their board indexes.
        """
        spec, dealer, index = self._spec, self._spec.dealer, self._next_index
        self._next_index += 1
        deals = min(_MOST_DEALS, _MOST_CELLS_DEALT // self._shape.size)
        with time_limit(self._timeout):
            for dealt in range(1, deals + 1):
                check_clock()
                if self._begin(search(spec, index, None, None)[0], dealer.start):
                    return
                spec = _with_seed(spec, f"{dealer.seed}/redeal {dealt}")
        raise OutOfWorkError(f"the start alone won all of {deals:,} boards; use more mines or a larger board")

    def _begin(self, mines: CellSet, start: Cell) -> bool:
        """Start an episode and return True, or return False if opening `start` would win the
        board at once.
        """
        shape, zeros = self._shape, metrics.zeros(self._shape, mines)
        opened = flood(shape, zeros, 1 << shape.index(start))
        if opened | mines == shape.full:
            return False
        self._mines, self._numbers, self._zeros = mines, shape.counts(mines), zeros
        self._opened, self._hit, self._steps = opened, 0, 0
        return True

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
        info: Info = {"action_mask": _hidden(observation).view(np.int8)}
        if self._with_odds:
            info["probabilities"] = self._probabilities()
        if self.render_mode == "human":
            self.render()
        return observation, info

    def _probabilities(self) -> NDArray[np.float64]:
        """Return each cell's chance of a mine, judged only from what the player sees. An open cell has 0.

        Raises `BudgetError` if the position is too tangled to count.
        """
        known = Knowledge(self._shape, self._numbers, self._mines.bit_count(), self._opened, self._opened)
        ladder = Ladder(known.visible())
        with time_limit(self._timeout):
            ladder.deduce()
            return np.nan_to_num(np.array(PositionOdds(ladder).probabilities(), np.float64))


def _with_seed(spec: BoardSpec, seed: str) -> BoardSpec:
    return replace(spec, dealer=replace(spec.dealer, seed=seed))


def _hidden(observation: Observation) -> NDArray[np.bool_]:
    hidden: NDArray[np.bool_] = observation == GRID_CODES[HIDDEN]
    return hidden.ravel()


def _pixels(position: Position) -> NDArray[np.uint8]:
    from mstool.formats.registry import encode

    picture = encode(position, "png", lambda _: None)  # which first checks that Pillow is there
    from PIL import Image

    return np.array(Image.open(io.BytesIO(picture)).convert("RGB"))
