"""What the single environments have in common."""

import operator
from abc import ABC, abstractmethod
from typing import Any, SupportsIndex, TypeAlias, TypeVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete, Space
from numpy.typing import NDArray

from tilefall import _draw

Observation = TypeVar("Observation")
Cells: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


def next_seed(generator: np.random.Generator) -> int:
    """Draw the seed of an episode."""
    return int(generator.bit_generator.random_raw())


def refuse_options(options: Info | None) -> None:
    """Raise if there is an option, which would otherwise be ignored."""
    if options:
        raise ValueError(f"reset has no option {next(iter(options))!r}")


class Env(gymnasium.Env[Observation, SupportsIndex], ABC):
    """A game with numbered actions, of which a mask gives the legal ones."""

    metadata = METADATA

    def __init__(self, space: Space[Observation], actions: int, render_mode: str | None) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self.observation_space = space
        self.action_space = Discrete(actions)
        self.render_mode = render_mode
        self._actions = actions
        self._is_playing = False

    @abstractmethod
    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, as sb3-contrib's maskable policies ask."""

    @abstractmethod
    def _restart(self, seed: int, options: Info) -> None:
        """Start an episode, or raise if there is an option that the game does not have."""

    @abstractmethod
    def _play(self, action: int) -> tuple[int, bool]:
        """Play an action, and return its reward and whether the game has ended."""

    @abstractmethod
    def _observe(self) -> Observation:
        """Return a new observation of the game."""

    @abstractmethod
    def _cells_of(self, observation: Observation) -> Cells:
        """Return the board in an observation."""

    @abstractmethod
    def _text_of(self, observation: Observation) -> str:
        """Return an observation as text."""

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Start an episode."""
        super().reset(seed=seed)
        self._restart(next_seed(self.np_random), dict(options or {}))
        self._is_playing = True
        return self._observe(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Play an action. One that is outside the action space raises `ValueError`."""
        if not self._is_playing:
            raise ResetNeeded("call reset before the first step, and after an episode has ended")
        action = operator.index(action)
        if not 0 <= action < self._actions:
            raise ValueError(f"an action must be from 0 to {self._actions - 1}, not {action}")
        reward, terminated = self._play(action)
        self._is_playing = not terminated
        return self._observe(), float(reward), terminated, False, self._info()

    def render(self) -> Any:  # noqa: ANN401
        """Return the game as text under "ansi", or its board as an image under "rgb_array"."""
        return self._frame(self._observe())

    def _frame(self, observation: Observation) -> str | Cells | None:
        if self.render_mode == "rgb_array":
            return _draw.pixels(self._cells_of(observation))
        return self._text_of(observation) if self.render_mode == "ansi" else None

    def _info(self) -> Info:
        # `Discrete.sample` takes a mask only of this type.
        return {"action_mask": self.action_masks().astype(np.int8)}
