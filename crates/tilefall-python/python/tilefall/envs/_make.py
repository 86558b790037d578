"""The entry points of the environments whose default limit on steps follows the board."""

import inspect
from typing import Any, SupportsIndex

import gymnasium
from gymnasium.wrappers import TimeLimit

from tilefall.envs._samegame import SameGameEnv, SameGameVectorEnv
from tilefall.envs._shisen import ShisenEnv, ShisenVectorEnv
from tilefall.envs._single import METADATA, Cells

FEWEST_STEPS = 256


def default_steps(env: SameGameEnv | ShisenEnv) -> int:
    """Return a step for each cell. A move takes two tiles, so legal play never uses them up."""
    height, width = env.game.shape
    return max(FEWEST_STEPS, width * height)


def limited(env: SameGameEnv | ShisenEnv) -> gymnasium.Env[Cells, SupportsIndex]:
    """Give an entry point's environment the default limit, unless `gymnasium.make` has another."""
    # `make` does not pass its `max_episode_steps` on, and could only tighten a limit set here. So
    # its frame is the one place that tells whether the user asked for more steps, or for no limit.
    frame = inspect.currentframe()
    entry_point = frame and frame.f_back
    caller = entry_point.f_back.f_locals if entry_point and entry_point.f_back else {}
    in_spec = getattr(caller.get("env_spec"), "max_episode_steps", None)
    if caller.get("max_episode_steps") is None and in_spec is None:
        return TimeLimit(env, default_steps(env))
    return env


def make_samegame(**settings: Any) -> gymnasium.Env[Cells, SupportsIndex]:  # noqa: ANN401
    """Make the environment for `gymnasium.make`."""
    return limited(SameGameEnv(**settings))


def make_shisen(**settings: Any) -> gymnasium.Env[Cells, SupportsIndex]:  # noqa: ANN401
    """Make the environment for `gymnasium.make`."""
    return limited(ShisenEnv(**settings))


# `make` reads the render modes here, to offer "human" and "rgb_array_list" on top of them.
make_samegame.metadata = make_shisen.metadata = METADATA  # type: ignore[attr-defined]


def make_samegame_vector(
    max_episode_steps: int | None = None,
    **settings: Any,  # noqa: ANN401
) -> SameGameVectorEnv:
    """Make the environment for `gymnasium.make_vec`. No native board has over 256 cells."""
    limit = FEWEST_STEPS if max_episode_steps is None else max_episode_steps
    return SameGameVectorEnv(max_episode_steps=limit, **settings)


def make_shisen_vector(
    max_episode_steps: int | None = None,
    **settings: Any,  # noqa: ANN401
) -> ShisenVectorEnv:
    """Make the environment for `gymnasium.make_vec`, with the limit that a single one gets."""
    if max_episode_steps is None:
        size = {side: settings[side] for side in ("width", "height") if side in settings}
        max_episode_steps = default_steps(ShisenEnv(**size))
    return ShisenVectorEnv(max_episode_steps=max_episode_steps, **settings)
