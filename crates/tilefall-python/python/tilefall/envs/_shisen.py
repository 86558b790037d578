"""The Shisen-Sho environments."""

import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from tilefall._native import Batch, Shisen
from tilefall._results import Gravity
from tilefall.envs._single import Cells, Env, Info
from tilefall.envs._vector import NativeVectorEnv, frame_mode

WALL = 255
"""The number that stands for a wall in an observation."""

MOST_CELLS = 1000
"""The largest board. Its kinds fit in a byte, and its mask has a million entries."""


class ShisenEnv(Env[Cells]):
    """Shisen-Sho on a deal that can be cleared. Its ID is `tilefall/Shisen-v0`.

    The observation is the board, top row first, with 0 for empty and 255 for a wall. A cell's
    number is `row * width + column`. Action `first * width * height + second` removes those two
    cells, in either order, and is legal if they are equal tiles that a path joins. It earns 1. The
    episode terminates when no pair is left, whether or not the board is cleared.

    `reset(options={"board": board})` starts from a `Shisen` or an array instead, under this
    environment's rules. `game` is the game in progress, from which a search can start.
    """

    _GAME = "game"
    _OPTIONS = ("board",)

    def __init__(
        self,
        width: int = 18,
        height: int = 8,
        margin: bool = True,
        gravity: Gravity = False,
        render_mode: str | None = None,
    ) -> None:
        cells = width * height
        if cells > MOST_CELLS:
            raise ValueError(f"width * height must be at most {MOST_CELLS}, not {cells}")
        self.game = Shisen.deal(width, height, seed=0, margin=margin, gravity=gravity)
        super().__init__(Box(0, WALL, (height, width), np.uint8), cells**2, render_mode)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action names two tiles that can be removed."""
        mask = np.zeros(self.game.shape * 2, np.bool_)
        for first, second in self.game.pairs():
            mask[first + second] = mask[second + first] = True
        return mask.ravel()

    @property
    def _state(self) -> Shisen:
        return self.game

    @_state.setter
    def _state(self, state: Shisen) -> None:
        self.game = state

    def _check(self, name: str, value: ArrayLike) -> Shisen:
        cells = Shisen.from_numpy(value).to_numpy()
        wall = value.wall if isinstance(value, Shisen) else WALL
        is_wall = np.zeros(cells.shape, np.bool_) if wall is None else cells == wall
        height, width = self.game.shape
        if cells.shape != (height, width) or cells[~is_wall].max(initial=0) >= WALL:
            raise ValueError(
                f"the board must have {height} rows of {width}, and kinds up to {WALL - 1}"
            )
        cells[is_wall] = WALL
        return Shisen.from_numpy(
            cells,
            margin=self.game.margin,
            gravity=self.game.gravity,
            wall=WALL if is_wall.any() else None,
        )

    def _start(self, seed: int, options: Info) -> Shisen:
        height, width = self.game.shape
        return options.get("board") or Shisen.deal(
            width, height, seed=seed, margin=self.game.margin, gravity=self.game.gravity
        )

    def _play(self, action: int) -> tuple[int, bool]:
        height, width = self.game.shape
        first, second = (divmod(number, width) for number in divmod(action, width * height))
        is_legal = self.game.path(first, second) is not None
        if is_legal:
            self.game.remove(first, second)
        return int(is_legal), not self.game.pairs()

    def _observe(self) -> Cells:
        return self.game.to_numpy().astype(np.uint8)

    def _cells_of(self, observation: Cells) -> Cells:
        return observation

    def _text_of(self, observation: Cells) -> str:
        return str(Shisen.from_numpy(observation, wall=WALL))


class ShisenVectorEnv(NativeVectorEnv[Cells]):
    """Many of `ShisenEnv`, stepped in one native call."""

    def __init__(
        self,
        num_envs: int = 1,
        width: int = 18,
        height: int = 8,
        margin: bool = True,
        gravity: Gravity = False,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        single = ShisenEnv(width, height, margin, gravity, frame_mode(render_mode))
        batch = Batch(single._state, num_envs, 0)
        super().__init__(single, batch, num_envs, render_mode, max_episode_steps, autoreset_mode)
        self._shape = (num_envs, height, width)

    def _unpack(self, rows: Cells) -> Cells:
        return rows.reshape(self._shape)
