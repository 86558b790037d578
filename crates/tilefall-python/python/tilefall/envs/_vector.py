"""What the native vector environments have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import ArrayLike, NDArray

from tilefall._native import Batch
from tilefall.envs._single import METADATA, Cells, Env, Info, Observation, next_seed, refuse_options

Flags: TypeAlias = NDArray[np.bool_]


class NativeVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]], ABC):
    """Many games in one native batch.

    It plays exactly what a `SyncVectorEnv` of single environments does, seeds included. So a game
    that has ended restarts on the next step, which ignores its action.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, single: Env[Observation], batch: Batch, num_envs: int, max_episode_steps: int | None
    ) -> None:
        # Gymnasium's own `make` takes -1 for no limit.
        limit = None if max_episode_steps == -1 else max_episode_steps
        if limit is not None and limit < 1:
            raise ValueError(f"max_episode_steps must be positive, or -1 for no limit, not {limit}")
        self.num_envs = num_envs
        self.render_mode = single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, num_envs)
        self.action_space = batch_space(single.action_space, num_envs)
        self._single = single
        self._batch = batch
        self._limit = np.inf if limit is None else limit
        self._generators: list[np.random.Generator] = []
        self._steps = np.zeros(num_envs, np.int64)
        self._ended: Flags = np.zeros(num_envs, np.bool_)

    @abstractmethod
    def _unpack(self, rows: Cells) -> Observation:
        """Give the batch's observations, which have a row for each game, their proper shape."""

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Start an episode in every game. Game `i` gets the seed `seed + i`, or `seed[i]`."""
        refuse_options(options)
        if not isinstance(seed, Sequence):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} seeds, not {len(seed)}")
        kept = self._generators
        self._generators = [
            kept[index] if own is None and kept else seeding.np_random(own)[0]
            for index, own in enumerate(seed)
        ]
        self._ended[:] = False
        self._restart(np.arange(self.num_envs))
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Play an action in every game. If one is outside the action space, none is played."""
        if not self._generators:
            raise ResetNeeded("call reset before the first step")
        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise ValueError(f"actions must be a row of integers, not {array.dtype} {array.shape}")
        rewards, terminated = self._batch.play(np.require(array, np.int64, "A"))
        self._steps += 1
        restarting = np.flatnonzero(self._ended)
        self._restart(restarting)
        rewards[restarting], terminated[restarting] = 0, False
        truncated = self._steps >= self._limit
        self._ended = terminated | truncated
        observations, info = self._observe()
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Return whether each action is legal, with a row for each game."""
        return self._batch.observe()[1].view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Return a frame for each game."""
        if self.render_mode is None:
            return None
        return tuple(map(self._single._frame, iterate(self.observation_space, self._observe()[0])))

    def _restart(self, indices: NDArray[np.intp]) -> None:
        self._batch.restart([(at, next_seed(self._generators[at])) for at in indices.tolist()])
        self._steps[indices] = 0

    def _observe(self) -> tuple[Observation, Info]:
        rows, masks = self._batch.observe()
        # In a vector's info, `_key` says which games have `key`.
        present = np.ones(self.num_envs, np.bool_)
        return self._unpack(rows), {"action_mask": masks.view(np.int8), "_action_mask": present}
