"""The Puyo Puyo Tsu environments."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Box, Dict, Space
from numpy.typing import NDArray

from tilefall._native import Batch, Tsu, esports_pairs
from tilefall._results import Rotation
from tilefall.envs._single import Cells, Env, Info, refuse_options
from tilefall.envs._vector import NativeVectorEnv

View: TypeAlias = dict[str, Cells]

PLACEMENTS: tuple[tuple[int, Rotation], ...] = (
    *((column, "up") for column in range(6)),
    *((column, "right") for column in range(5)),
    *((column, "down") for column in range(6)),
    *((column, "left") for column in range(1, 6)),
)
"""The `(column, rotation)` of each of Tsu's 22 actions."""

ROWS, COLUMNS, VISIBLE_PAIRS = 13, 6, 3


class TsuEnv(Env[View]):
    """Puyo Puyo Tsu for one player, with no garbage. Its ID is `tilefall/Tsu-v0`.

    The observation has the `"field"`, top row first with 0 for empty, and the `"pairs"`: the one in
    hand and the next two, each as axis and child. They are those of a four-colour eSports match.
    Action `i` drops the pair at `PLACEMENTS[i]`, and is legal if steering can reach that and it
    puts no second puyo in a cell of row 14. The reward is the chain's score. The episode terminates
    when the game is lost.

    `field` is the field in progress, from which a search can start.
    """

    def __init__(self, render_mode: str | None = None) -> None:
        field, pairs = Box(0, 6, (ROWS, COLUMNS), np.uint8), Box(1, 5, (VISIBLE_PAIRS, 2), np.uint8)
        space: Space[Any] = Dict({"field": field, "pairs": pairs})
        super().__init__(space, len(PLACEMENTS), render_mode)
        self._restart(0, {})

    def __getstate__(self) -> tuple[dict[str, Any], tuple[bool, ...]]:
        # A pickled field has only its cells.
        return self.__dict__, self.field.row_14

    def __setstate__(self, state: tuple[dict[str, Any], tuple[bool, ...]] | dict[str, Any]) -> None:
        attributes, row_14 = state if isinstance(state, tuple) else (state, (False,) * COLUMNS)
        self.__dict__.update(attributes)
        self.field.row_14 = row_14

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether steering can reach each of `PLACEMENTS`."""
        reachable = set(self.field.reachable())
        return np.array([placement in reachable for placement in PLACEMENTS])

    def _restart(self, seed: int, options: Info) -> None:
        refuse_options(options)
        self.field = Tsu()
        self._pairs = esports_pairs(seed % 2**32)

    def _play(self, action: int) -> tuple[int, bool]:
        if PLACEMENTS[action] not in self.field.reachable():
            return 0, False
        pair = self._pairs.pop(0)
        self._pairs.append(pair)
        self.field.drop_pair(pair, PLACEMENTS[action])
        return self.field.resolve().score, self.field.is_lost

    def _observe(self) -> View:
        pairs = np.array(self._pairs[:VISIBLE_PAIRS], np.uint8)
        return {"field": self.field.to_numpy(), "pairs": pairs}

    def _cells_of(self, observation: View) -> Cells:
        return observation["field"]

    def _text_of(self, observation: View) -> str:
        pairs, rows = (
            ["".join(".RGBYPO"[colour] for colour in row) for row in observation[key]]
            for key in ("pairs", "field")
        )
        return "\n".join([f"next: {' '.join(pairs)}", *rows])


class TsuVectorEnv(NativeVectorEnv[View]):
    """Many of `TsuEnv`, stepped in one native call."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        super().__init__(TsuEnv(render_mode), Batch.tsu(num_envs), num_envs, max_episode_steps)

    def _unpack(self, rows: Cells) -> View:
        return {
            "field": rows[:, : ROWS * COLUMNS].copy().reshape(-1, ROWS, COLUMNS),
            "pairs": rows[:, ROWS * COLUMNS :].copy().reshape(-1, VISIBLE_PAIRS, 2),
        }
