r"""Fast, verified engines for SameGame, Puyo Puyo Tsu and Shisen-Sho.

>>> import tilefall
>>> tilefall.Tsu("G.....\nRRRR..\nGGGB..").resolve()
Chain(chains=2, score=360)

Where Gymnasium is installed, importing this package registers the environments
`tilefall/SameGame-v0`, `tilefall/Shisen-v0` and `tilefall/Tsu-v0`, which `tilefall.envs` describes.
`tilefall.versus` has a Tsu match for PettingZoo.
"""

from importlib.util import find_spec

from tilefall._native import (
    Nazo,
    SameGame,
    Shisen,
    Tsu,
    TsuMatch,
    __version__,
    esports_pairs,
    samegame_rules,
)
from tilefall._results import (
    Advice,
    Answers,
    Cell,
    Chain,
    Click,
    Gravity,
    Group,
    Player,
    Replay,
    Rotation,
    Rules,
    Solution,
    Turn,
    Verdict,
)

__all__ = [
    "Advice",
    "Answers",
    "Cell",
    "Chain",
    "Click",
    "Gravity",
    "Group",
    "Nazo",
    "Player",
    "Replay",
    "Rotation",
    "Rules",
    "SameGame",
    "Shisen",
    "Solution",
    "Tsu",
    "TsuMatch",
    "Turn",
    "Verdict",
    "__version__",
    "esports_pairs",
    "samegame_rules",
]


if find_spec("gymnasium") is not None:
    from tilefall import _registry

    _registry.register()
