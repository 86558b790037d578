r"""Fast, verified engines for SameGame, Puyo Puyo Tsu and Shisen-Sho.

>>> import tilefall
>>> tilefall.Tsu("G.....\nRRRR..\nGGGB..").resolve()
Chain(chains=2, score=360)

Where Gymnasium is installed, importing this package registers the environments
`tilefall/SameGame-v0` and `tilefall/Tsu-v0`, which `tilefall.envs` describes.
"""

from importlib.util import find_spec

from tilefall._native import Nazo, SameGame, Shisen, Tsu, __version__, esports_pairs, samegame_rules
from tilefall._results import (
    Advice,
    Answers,
    Cell,
    Chain,
    Click,
    Group,
    Replay,
    Rotation,
    Rules,
    Solution,
    Verdict,
)

__all__ = [
    "Advice",
    "Answers",
    "Cell",
    "Chain",
    "Click",
    "Group",
    "Nazo",
    "Replay",
    "Rotation",
    "Rules",
    "SameGame",
    "Shisen",
    "Solution",
    "Tsu",
    "Verdict",
    "__version__",
    "esports_pairs",
    "samegame_rules",
]


def _register_environments() -> None:
    import gymnasium

    # A registered limit on steps is one number for all boards, so these entry points set it.
    gymnasium.register(
        "tilefall/SameGame-v0",
        entry_point="tilefall.envs._make:make_samegame",
        vector_entry_point="tilefall.envs._make:make_samegame_vector",
    )
    gymnasium.register(
        "tilefall/Tsu-v0",
        entry_point="tilefall.envs:TsuEnv",
        vector_entry_point="tilefall.envs:TsuVectorEnv",
        max_episode_steps=128,
    )


if find_spec("gymnasium") is not None:
    _register_environments()
