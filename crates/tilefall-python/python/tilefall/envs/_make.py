"""The entry points of `tilefall/SameGame-v0`, whose default limit on steps follows the board."""

import inspect
from typing import Any, SupportsIndex

import gymnasium
from gymnasium.wrappers import TimeLimit

from tilefall.envs._samegame import SameGameEnv, SameGameVectorEnv
from tilefall.envs._single import METADATA, Cells

FEWEST_STEPS = 256


def default_steps(env: SameGameEnv) -> int:
    """Return a step for each cell. A move takes two tiles, so legal play never uses them up."""
    height, width = env.game.shape
    return max(FEWEST_STEPS, width * height)


def make_samegame(**settings: Any) -> gymnasium.Env[Cells, SupportsIndex]:  # noqa: ANN401
    """Make the environment for `gymnasium.make`, with the default limit unless it has another."""
    env = SameGameEnv(**settings)
    # `make` does not pass its `max_episode_steps` on, and could only tighten a limit set here. So
    # its frame is the one place that tells whether the user asked for more steps, or for no limit.
    frame = inspect.currentframe()
    caller = frame.f_back.f_locals if frame and frame.f_back else {}
    in_spec = getattr(caller.get("env_spec"), "max_episode_steps", None)
    if caller.get("max_episode_steps") is None and in_spec is None:
        return TimeLimit(env, default_steps(env))
    return env


# `make` reads the render modes here, to offer "human" and "rgb_array_list" on top of them.
make_samegame.metadata = METADATA  # type: ignore[attr-defined]


def make_samegame_vector(
    num_envs: int = 1,
    max_episode_steps: int | None = None,
    **settings: Any,  # noqa: ANN401
) -> SameGameVectorEnv:
    """Make the environment for `gymnasium.make_vec`, with the limit that a single one gets."""
    if max_episode_steps is None:
        max_episode_steps = default_steps(SameGameEnv(**settings))
    return SameGameVectorEnv(num_envs, max_episode_steps=max_episode_steps, **settings)
