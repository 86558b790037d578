"""The SameGame environments."""

import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from tilefall._native import Batch, SameGame
from tilefall._results import Rules
from tilefall.envs._single import Cells, Env, Info
from tilefall.envs._vector import NativeVectorEnv, frame_mode


class SameGameEnv(Env[Cells]):
    """SameGame on a full board of random colours. Its ID is `tilefall/SameGame-v0`.

    The observation is the board, top row first, with 0 for empty. Action `row * width + column`
    clicks that cell, and is legal on any tile of a group. The reward is the move's points, and
    the last one includes the closing bonus or penalty, so the return is the game's score.

    `reset(options={"board": board})` starts from a `SameGame` or an array instead, under this
    environment's rules. `game` is the game in progress, from which a search can start.
    """

    _GAME = "game"
    _OPTIONS = ("board",)

    def __init__(
        self,
        width: int = 15,
        height: int = 15,
        colours: int = 5,
        rules: Rules = "standard",
        render_mode: str | None = None,
    ) -> None:
        self.game = SameGame.random(width, height, colours, seed=0, rules=rules)
        if colours > 255:
            raise ValueError(f"colours must be from 1 to 255, not {colours}")
        super().__init__(Box(0, colours, (height, width), np.uint8), width * height, render_mode)
        self._colours = colours
        self._earned = 0

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each cell has a tile with an equal neighbour."""
        cells = self.game.to_numpy()
        down, across = cells[1:] == cells[:-1], cells[:, 1:] == cells[:, :-1]
        mask = np.zeros(cells.shape, np.bool_)
        mask[1:] |= down
        mask[:-1] |= down
        mask[:, 1:] |= across
        mask[:, :-1] |= across
        mask[cells == 0] = False
        return mask.ravel()

    @property
    def _state(self) -> SameGame:
        return self.game

    @_state.setter
    def _state(self, state: SameGame) -> None:
        self.game = state
        self._earned = 0

    def _check(self, name: str, value: ArrayLike) -> SameGame:
        game = SameGame.from_numpy(value, self.game.rules)
        height, width = self.game.shape
        if game.shape != (height, width) or max(game.colour_counts(), default=0) > self._colours:
            raise ValueError(
                f"the board must have {height} rows of {width}, and colours up to {self._colours}"
            )
        return game

    def _start(self, seed: int, options: Info) -> SameGame:
        height, width = self.game.shape
        return options.get("board") or SameGame.random(
            width, height, self._colours, seed=seed, rules=self.game.rules
        )

    def _play(self, action: int) -> tuple[int, bool]:
        self.game.click(divmod(action, self.game.shape[1]))
        before, self._earned = self._earned, self.game.score
        return self._earned - before, self.game.is_over

    def _observe(self) -> Cells:
        return self.game.to_numpy().astype(np.uint8)

    def _cells_of(self, observation: Cells) -> Cells:
        return observation

    def _text_of(self, observation: Cells) -> str:
        return str(SameGame.from_numpy(observation))


class SameGameVectorEnv(NativeVectorEnv[Cells]):
    """Many of `SameGameEnv`, stepped in one native call. It holds up to 16x16 in 7 colours."""

    def __init__(
        self,
        num_envs: int = 1,
        width: int = 15,
        height: int = 15,
        colours: int = 5,
        rules: Rules = "standard",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        single = SameGameEnv(width, height, colours, rules, frame_mode(render_mode))
        batch = Batch(single._state, num_envs, colours)
        super().__init__(single, batch, num_envs, render_mode, max_episode_steps, autoreset_mode)
        self._shape = (num_envs, height, width)

    def _unpack(self, rows: Cells) -> Cells:
        return rows.reshape(self._shape)
