"""The SameGame environments."""

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from tilefall._native import Batch, SameGame
from tilefall._results import Rules
from tilefall.envs._single import Cells, Env, Info, refuse_options
from tilefall.envs._vector import NativeVectorEnv


class SameGameEnv(Env[Cells]):
    """SameGame on a full board of random colours. Its ID is `tilefall/SameGame-v0`.

    The observation is the board, top row first, with 0 for empty. Action `row * width + column`
    clicks that cell, and is legal on any tile of a group. The reward is the move's points, and
    the last one includes the closing bonus or penalty, so the return is the game's score.

    `reset(options={"board": board})` starts from a `SameGame` or an array instead, under this
    environment's rules. `game` is the game in progress, from which a search can start.
    """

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

    def _restart(self, seed: int, options: Info) -> None:
        board, rules, (height, width) = options.pop("board", None), self.game.rules, self.game.shape
        refuse_options(options)
        if board is None:
            game = SameGame.random(width, height, self._colours, seed=seed, rules=rules)
        else:
            game = SameGame.from_numpy(board, rules)
            if game.shape != (height, width) or game.to_numpy().max() > self._colours:
                raise ValueError(
                    f"the board must have {height} rows of {width}, "
                    f"and colours up to {self._colours}"
                )
        self.game, self._earned = game, 0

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
    ) -> None:
        batch = Batch.samegame(num_envs, width, height, colours, rules)
        single = SameGameEnv(width, height, colours, rules, render_mode)
        super().__init__(single, batch, num_envs, max_episode_steps)
        self._shape = (num_envs, height, width)

    def _unpack(self, rows: Cells) -> Cells:
        return rows.reshape(self._shape)
