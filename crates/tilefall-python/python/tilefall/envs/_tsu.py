"""The Puyo Puyo Tsu environments."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Box, Dict, Space
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from tilefall._native import Batch, Tsu, esports_pairs
from tilefall._results import Rotation
from tilefall.envs._single import Cells, Env, Info
from tilefall.envs._vector import NativeVectorEnv, frame_mode

View: TypeAlias = dict[str, Cells]
Pairs: TypeAlias = list[tuple[int, int]]

PLACEMENTS: tuple[tuple[int, Rotation], ...] = (
    *((column, "up") for column in range(6)),
    *((column, "right") for column in range(5)),
    *((column, "down") for column in range(6)),
    *((column, "left") for column in range(1, 6)),
)
"""The `(column, rotation)` of each of Tsu's 22 actions."""

ROWS, COLUMNS, VISIBLE_PAIRS = 13, 6, 3
MOST_PAIRS = 128


def mask_of(field: Tsu) -> NDArray[np.bool_]:
    """Return whether each of `PLACEMENTS` is legal on a field."""
    reachable = set(field.reachable())
    return np.array([placement in reachable for placement in PLACEMENTS])


def letters_of(rows: Iterable[Iterable[int]]) -> list[str]:
    """Write each row of a field, or each pair, as letters."""
    return ["".join(".RGBYPO"[colour] for colour in row) for row in rows]


def check_pairs(value: ArrayLike) -> Pairs:
    """Return the pairs of a list or an array, or raise if those are not what it holds."""
    pairs = np.asarray(value)
    if pairs.shape[1:] != (2,) or not 1 <= len(pairs) <= MOST_PAIRS or pairs.dtype.kind not in "iu":
        raise ValueError(
            f"pairs must be 1 to {MOST_PAIRS} of (axis, child), not {pairs.dtype} {pairs.shape}"
        )
    for colour in pairs.min(), pairs.max():
        if not 1 <= colour <= 5:
            raise ValueError(f"a puyo's colour must be from 1 to 5, not {colour}")
    return [(axis, child) for axis, child in pairs.tolist()]


class TsuEnv(Env[View]):
    """Puyo Puyo Tsu for one player, with no garbage. Its ID is `tilefall/Tsu-v0`.

    The observation has the `"field"`, top row first with 0 for empty, and the `"pairs"`: the one in
    hand and the next two, each as axis and child. They are those of a four-colour eSports match.
    Action `i` drops the pair at `PLACEMENTS[i]`, and is legal if steering can reach that and it
    puts no second puyo in a cell of row 14. The reward is the chain's score. The episode terminates
    when the game is lost.

    `reset(options={"field": field, "pairs": pairs})` starts from a `Tsu` or an array, and replaces
    the first of the match's 128 pairs. So `esports_pairs(seed)` gives the match of that seed.
    `field` is the field in progress, from which a search can start.
    """

    _GAME = "field"
    _OPTIONS = ("field", "pairs")

    def __init__(self, render_mode: str | None = None) -> None:
        field, pairs = Box(0, 6, (ROWS, COLUMNS), np.uint8), Box(1, 5, (VISIBLE_PAIRS, 2), np.uint8)
        space: Space[Any] = Dict({"field": field, "pairs": pairs})
        super().__init__(space, len(PLACEMENTS), render_mode)
        self._state = self._start(0, {})

    def __getstate__(self) -> tuple[dict[str, Any], tuple[bool, ...]]:
        # A pickled field has only its cells.
        return self.__dict__, self.field.row_14

    def __setstate__(self, state: tuple[dict[str, Any], tuple[bool, ...]] | dict[str, Any]) -> None:
        attributes, row_14 = state if isinstance(state, tuple) else (state, (False,) * COLUMNS)
        self.__dict__.update(attributes)
        self.field.row_14 = row_14

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether steering can reach each of `PLACEMENTS`."""
        return mask_of(self.field)

    @property
    def _state(self) -> tuple[Tsu, Pairs]:
        return self.field, self._pairs

    @_state.setter
    def _state(self, state: tuple[Tsu, Pairs]) -> None:
        self.field, self._pairs = state

    def _check(self, name: str, value: ArrayLike) -> Tsu | Pairs:
        if name == "pairs":
            return check_pairs(value)
        return value.copy() if isinstance(value, Tsu) else Tsu.from_numpy(value)

    def _start(self, seed: int, options: Info) -> tuple[Tsu, Pairs]:
        given = options.get("pairs", [])
        return options.get("field", Tsu()), given + esports_pairs(seed % 2**32)[len(given) :]

    def _play(self, action: int) -> tuple[int, bool]:
        if PLACEMENTS[action] not in self.field.reachable():
            return 0, self.field.is_lost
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
        pairs = " ".join(letters_of(observation["pairs"]))
        return "\n".join([f"next: {pairs}", *letters_of(observation["field"])])


class TsuVectorEnv(NativeVectorEnv[View]):
    """Many of `TsuEnv`, stepped in one native call."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        single = TsuEnv(frame_mode(render_mode))
        batch = Batch(single._state, num_envs, 0)
        super().__init__(single, batch, num_envs, render_mode, max_episode_steps, autoreset_mode)

    def _unpack(self, rows: Cells) -> View:
        return {
            "field": rows[:, : ROWS * COLUMNS].copy().reshape(-1, ROWS, COLUMNS),
            "pairs": rows[:, ROWS * COLUMNS :].copy().reshape(-1, VISIBLE_PAIRS, 2),
        }
