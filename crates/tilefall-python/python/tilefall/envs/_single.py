"""What the single environments have in common."""

import operator
from abc import ABC, abstractmethod
from typing import Any, ClassVar, SupportsIndex, TypeAlias, TypeVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete, Space
from numpy.typing import ArrayLike, NDArray

from tilefall import _draw

Observation = TypeVar("Observation")
Cells: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


def next_seed(generator: np.random.Generator) -> int:
    """Draw the seed of an episode."""
    return int(generator.bit_generator.random_raw())


class Env(gymnasium.Env[Observation, SupportsIndex], ABC):
    """A game with numbered actions, of which a mask gives the legal ones."""

    metadata = METADATA

    _GAME: ClassVar[str]
    """The name of the public attribute that holds the game in progress."""

    _OPTIONS: ClassVar[tuple[str, ...]]
    """The options of `reset`."""

    _state: Any
    """All that a `Batch` holds of a game. Each subclass makes it a property."""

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
    def _check(self, name: str, value: ArrayLike) -> object:
        """Return an option's value as `_start` takes it, or raise if it does not fit."""

    @abstractmethod
    def _start(self, seed: int, options: Info) -> Any:  # noqa: ANN401
        """Return the state in which an episode starts, given options that `_read` returned."""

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
        """Start an episode. If an option is refused, nothing changes."""
        checked = self._read(options or {})
        super().reset(seed=seed)
        self._state = self._start(next_seed(self.np_random), checked)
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

    def _refuse_unknown(self, options: Info) -> None:
        for name in options:
            if name not in self._OPTIONS:
                known = " and ".join(map(repr, self._OPTIONS))
                raise ValueError(f"reset has no option {name!r}, only {known}")

    def _read(self, options: Info) -> Info:
        """Check the options of `reset`, and leave out those that are `None`."""
        self._refuse_unknown(options)
        checked = {}
        for name, value in options.items():
            if isinstance(value, str):
                raise ValueError(f"the option {name!r} takes no text: give a game or an array")
            if value is not None:
                checked[name] = self._check(name, value)
        return checked

    def _frame(self, observation: Observation) -> str | Cells | None:
        if self.render_mode == "rgb_array":
            return _draw.pixels(self._cells_of(observation))
        return self._text_of(observation) if self.render_mode == "ansi" else None

    def _info(self) -> Info:
        # `Discrete.sample` takes a mask only of this type.
        return {"action_mask": self.action_masks().astype(np.int8)}
