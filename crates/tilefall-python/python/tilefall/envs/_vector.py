"""What the native vector environments have in common."""

import copy
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import ArrayLike, NDArray

from tilefall._native import Batch
from tilefall.envs._options import Flags, Seed, chosen_by, seeds_of, starts_of
from tilefall.envs._single import METADATA, Cells, Env, Info, Observation, next_seed
from tilefall.envs._streams import Streams


def frame_mode(render_mode: str | None) -> str | None:
    """Return the mode of one frame, which a mode such as "rgb_array_list" collects."""
    return render_mode and render_mode.removesuffix("_list")


def only_for(chosen: Flags, info: Info) -> Info:
    """Return a vector's info as it is when only the chosen games have any."""
    return {"action_mask": info["action_mask"] * chosen[:, None], "_action_mask": chosen.copy()}


class NativeVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]], ABC):
    """Many games in one native batch.

    It plays exactly what a `SyncVectorEnv` of single environments does, seeds and `autoreset_mode`
    included. So by default a game that has ended restarts on the next step, which ignores its
    action. A copy or a pickle is independent, and plays on exactly as the original would.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        single: Env[Observation],
        batch: Batch,
        num_envs: int,
        render_mode: str | None,
        max_episode_steps: int | None,
        autoreset_mode: AutoresetMode | str,
    ) -> None:
        # Gymnasium's own `make` takes -1 for no limit.
        limit = None if max_episode_steps == -1 else max_episode_steps
        if limit is not None and limit < 1:
            raise ValueError(f"max_episode_steps must be positive, or -1 for no limit, not {limit}")
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, num_envs)
        self.action_space = batch_space(single.action_space, num_envs)
        self._single = single
        self._batch = batch
        self._limit = np.inf if limit is None else limit
        self._streams = Streams(num_envs)
        self._has_started = False
        self._steps = np.zeros(num_envs, np.int64)
        self._ended: Flags = np.zeros(num_envs, np.bool_)
        self._attributes: dict[str, tuple[Any, ...]] = {}
        # Under a "_list" mode, this has each game's frames since its reset or the last `render`.
        self._frames: list[list[Any]] = []
        if render_mode != single.render_mode:
            self._frames = [[] for _ in range(num_envs)]
            self.metadata["render_modes"] = [*METADATA["render_modes"], render_mode]

    def __copy__(self) -> "NativeVectorEnv[Observation]":
        # Two environments that shared their games would corrupt each other's counts.
        return copy.deepcopy(self)

    @abstractmethod
    def _unpack(self, rows: Cells) -> Observation:
        """Give the batch's observations, which have a row for each game, their proper shape."""

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each game's generator."""
        return tuple(map(self._streams.generator, range(self.num_envs)))

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each game's generator."""
        return tuple(map(self._streams.seed, range(self.num_envs)))

    def reset(self, *, seed: Seed = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start an episode in every game. Game `i` gets the seed `seed + i`, or `seed[i]`.

        The options are those of the single environment, each either one value for all games or a
        list with a value or `None` for each. They hold for this episode only. With `"reset_mask"`,
        only the games that it marks are reset. If an argument is refused, nothing changes.
        """
        options = dict(options or {})
        chosen = chosen_by(options.pop("reset_mask", None), self.num_envs)
        if not self._has_started and not chosen.all():
            raise ResetNeeded("the first reset must be of every game")
        indices = np.flatnonzero(chosen).tolist()
        starts = starts_of(self._single, options, indices, self.num_envs)
        seeds = seeds_of(seed, self.num_envs)
        seeded = {at: seeding.np_random(seeds[at]) for at in indices if seeds[at] is not None}
        for at, (generator, own) in seeded.items():
            self._streams.replace(at, generator, own)
        self._restart([at for at, start in zip(indices, starts, strict=True) if not start])
        self._start_from({at: start for at, start in zip(indices, starts, strict=True) if start})
        self._ended[chosen] = False
        self._has_started = True
        observations, info = self._observe()
        self._collect(observations, chosen)
        return observations, only_for(chosen, info)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Play an action in every game. If one is outside the action space, none is played."""
        if not self._has_started:
            raise ResetNeeded("call reset before the first step")
        array = np.asarray(actions)
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise ValueError(f"actions must be a row of integers, not {array.dtype} {array.shape}")
        restarting = self._ended.nonzero()[0]
        if restarting.size and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"game {restarting[0]} has ended, so reset it with a reset_mask")
        rewards, terminated = self._batch.play(np.require(array, np.int64, "A"))
        self._steps += 1
        if restarting.size:
            self._restart(restarting.tolist())
            rewards[restarting] = 0
            terminated[restarting] = False
        truncated = self._steps >= self._limit
        self._ended = terminated | truncated
        endings = self._restart_at_once() if self.autoreset_mode is AutoresetMode.SAME_STEP else {}
        observations, info = self._observe()
        self._collect(observations)
        return observations, rewards, terminated, truncated, info | endings

    def action_masks(self) -> Flags:
        """Return whether each action is legal, with a row for each game."""
        return self._batch.observe()[1].view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Return a frame for each game, or under a "_list" mode its frames since the last call."""
        if self.render_mode is None:
            return None
        if self._frames:
            frames = tuple(self._frames)
            self._frames = [[] for _ in frames]
            return frames
        return tuple(map(self._single._frame, iterate(self.observation_space, self._observe()[0])))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:  # noqa: ANN401
        """Call a method of each game's single environment, or get an attribute that is no method.

        A `game` or a `field` that it returns is a copy.
        """
        if name in ("reset", "step"):
            raise ValueError(f"call the vector environment's own {name}")
        if name == "action_masks":
            return tuple(self.action_masks(*args, **kwargs))
        if name == "render":
            return self.render(*args, **kwargs) or (None,) * self.num_envs
        if name == "render_mode":
            return (self.render_mode,) * self.num_envs
        if name in ("np_random", "np_random_seed"):
            return tuple(getattr(self, name))
        values = self._attributes.get(name) or [getattr(env, name) for env in self._singles()]
        return tuple(value(*args, **kwargs) if callable(value) else value for value in values)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return an attribute of each game's single environment."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:  # noqa: ANN401
        """Set each game's `game` or `field`, its `np_random`, or an attribute of your own.

        A list or a tuple has a value for each game, and anything else is one value for all.
        """
        each = tuple(values) if isinstance(values, list | tuple) else (values,) * self.num_envs
        if len(each) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} values, not {len(each)}")
        if name == "np_random":
            for index, generator in enumerate(each):
                self._streams.replace(index, generator)
        elif name == self._single._GAME:
            singles = self._singles()
            for single, value in zip(singles, each, strict=True):
                setattr(single, name, value)
            self._batch.load([(index, single._state) for index, single in enumerate(singles)])
        elif hasattr(self._single, name):
            raise AttributeError(f"{name!r} can be set only under vectorization_mode='sync'")
        else:
            self._attributes[name] = each

    def _singles(self) -> list[Env[Observation]]:
        """Return a single environment in the state of each game."""
        singles = [copy.copy(self._single) for _ in range(self.num_envs)]
        for single, state in zip(singles, self._batch.states(), strict=True):
            single._state = state
        return singles

    def _restart(self, indices: list[int]) -> None:
        generator = self._streams.generator
        self._batch.restart([(at, next_seed(generator(at))) for at in indices])
        self._steps[indices] = 0

    def _start_from(self, starts: dict[int, Info]) -> None:
        seeds = {at: next_seed(self._streams.generator(at)) for at in starts}
        self._batch.load([(at, self._single._start(seeds[at], starts[at])) for at in starts])
        self._steps[list(starts)] = 0

    def _restart_at_once(self) -> Info:
        """Restart the games that have just ended, and return the info about their endings."""
        ended = self._ended
        if not ended.any():
            return {}
        observations, info = self._observe()
        finals = np.full(self.num_envs, None, object)
        for index, observation in enumerate(iterate(self.observation_space, observations)):
            if ended[index]:
                # A view would keep the observations of all the games alive.
                finals[index] = copy.deepcopy(observation)
        self._restart(np.flatnonzero(ended).tolist())
        self._ended = np.zeros_like(ended)
        return {
            "final_obs": finals,
            "_final_obs": ended,
            "final_info": only_for(ended, info),
            "_final_info": ended.copy(),
        }

    def _collect(self, observations: Observation, chosen: Flags | None = None) -> None:
        if not self._frames:
            return
        for index, observation in enumerate(iterate(self.observation_space, observations)):
            if chosen is None or chosen[index]:
                if self._steps[index] == 0:
                    self._frames[index] = []
                self._frames[index].append(self._single._frame(observation))

    def _observe(self) -> tuple[Observation, Info]:
        rows, masks = self._batch.observe()
        # In a vector's info, `_key` says which games have `key`.
        present = np.ones(self.num_envs, np.bool_)
        return self._unpack(rows), {"action_mask": masks.view(np.int8), "_action_mask": present}
