"""Gymnasium environments, which need the extra `tilefall[gymnasium]`.

`gymnasium.make` gives a single environment, and `gymnasium.make_vec` a native one that steps
many boards in one call. Both put the legal actions in `info["action_mask"]`. An action that
is not legal changes nothing and earns nothing, but counts towards the limit on steps.
"""

from tilefall.envs._samegame import SameGameEnv, SameGameVectorEnv
from tilefall.envs._shisen import ShisenEnv, ShisenVectorEnv
from tilefall.envs._tsu import PLACEMENTS, TsuEnv, TsuVectorEnv

__all__ = [
    "PLACEMENTS",
    "SameGameEnv",
    "SameGameVectorEnv",
    "ShisenEnv",
    "ShisenVectorEnv",
    "TsuEnv",
    "TsuVectorEnv",
]
