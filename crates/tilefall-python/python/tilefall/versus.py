"""Two-player Puyo Puyo Tsu as a PettingZoo environment. It needs `tilefall[pettingzoo]`."""

import operator
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Discrete, Space
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from tilefall import _draw
from tilefall._native import TsuMatch
from tilefall.envs._single import METADATA, Cells, Info, next_seed
from tilefall.envs._tsu import COLUMNS, PLACEMENTS, ROWS, VISIBLE_PAIRS, letters_of, mask_of

__all__ = ["TsuMatchEnv"]

_View: TypeAlias = dict[str, Any]

_AGENTS = ("player_0", "player_1")
# An all clear, and the most points that are too few for one more garbage puyo.
_MOST_CARRIED_POINTS = 2100 + 69


def _observation_space() -> Space[Any]:
    players: dict[str, Space[Any]] = {
        "fields": Box(0, 6, (2, ROWS, COLUMNS), np.uint8),
        "pairs": Box(1, 5, (2, VISIBLE_PAIRS, 2), np.uint8),
        "waiting": Box(0, 2**31, (2,), np.int64),
        "carried_points": Box(0, _MOST_CARRIED_POINTS, (2,), np.int64),
    }
    mask = Box(0, 1, (len(PLACEMENTS),), np.int8)
    return Dict({"observation": Dict(players), "action_mask": mask})


class TsuMatchEnv(AECEnv[str, _View, SupportsIndex | None]):
    """A `TsuMatch` in which "player_0" and "player_1" take turns to place a pair.

    An observation has the `"action_mask"`, and under `"observation"` the `"fields"`, `"pairs"`,
    `"waiting"` and `"carried_points"` of both players, the observer's first. An action is an index
    into `tilefall.envs.PLACEMENTS`. The winner gets 1 and the loser -1, and an action that the mask
    rules out loses at once. An agent's info has the fields of its latest `Turn`. The match is
    truncated after `max_cycles` moves of each player, unless that is `None`.

    With `opponent`, "player_0" is the only agent, and the bot answers each of its moves. `opponent`
    is the bot's strength from 0 to 1: the share of its moves that it searches for, with a budget of
    `nodes`. The others are random.

    `reset` takes the options `"fields"` and `"pairs"`, as `TsuMatch` does. `match` is the match in
    progress, from which a search can start.
    """

    metadata = METADATA | {
        "name": "tsu_match_v0",
        "render_modes": ["ansi", "rgb_array", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        opponent: float | None = None,
        nodes: int = 3000,
        max_cycles: int | None = 500,
        render_mode: str | None = None,
    ) -> None:
        if opponent is not None and not 0 <= opponent <= 1:
            raise ValueError(f"opponent must be from 0 to 1, not {opponent}")
        if not 0 <= operator.index(nodes) < 2**64:
            raise ValueError(f"nodes must be from 0 to {2**64 - 1}, not {nodes}")
        if max_cycles is not None and max_cycles < 1:
            raise ValueError(f"max_cycles must be positive, or None for no limit, not {max_cycles}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"render_mode must be 'ansi', 'rgb_array' or 'human', not {render_mode!r}"
            )
        self.opponent = opponent
        self.nodes = nodes
        self.max_cycles = max_cycles
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS if opponent is None else _AGENTS[:1])
        self.agents = []
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: Discrete(len(PLACEMENTS)) for agent in self.possible_agents}
        self.match = TsuMatch(0)
        self.np_random, self.np_random_seed = seeding.np_random()

    def observation_space(self, agent: str) -> Space[_View]:
        """Return the space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Start a match. If an option is refused, the one in progress goes on."""
        # PettingZoo's `api_test` insists that an option called "options" is taken.
        start = {name: value for name, value in (options or {}).items() if name != "options"}
        for name in start:
            if name not in ("fields", "pairs"):
                raise ValueError(f"reset has no option {name!r}, only 'fields' and 'pairs'")
        if (loser := TsuMatch(0, **start).loser) is not None:
            raise ValueError(f"the field of player {loser} is already lost")
        if seed is not None:
            self.np_random, self.np_random_seed = seeding.np_random(seed)
        self.match = TsuMatch(next_seed(self.np_random) % 2**32, **start)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> _View:
        """Return what an agent sees, with its own side first."""
        if agent not in self.possible_agents:
            raise ValueError(f"the agent must be one of {self.possible_agents}, not {agent!r}")
        players = self.match.players[:: 1 if agent == _AGENTS[0] else -1]
        observation = {
            "fields": np.array([player.field.to_numpy() for player in players]),
            "pairs": np.array([player.pairs for player in players], np.uint8),
            "waiting": np.array([player.waiting for player in players], np.int64),
            "carried_points": np.array([player.carried_points for player in players], np.int64),
        }
        mask = mask_of(players[0].field).astype(np.int8)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action, which must be `None` once the match has ended."""
        if not self.agents:
            raise ResetNeeded("call reset before the first step, and after a match has ended")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= operator.index(action) < len(PLACEMENTS):
            raise ValueError(f"an action must be from 0 to {len(PLACEMENTS) - 1}, not {action}")
        side = _AGENTS.index(agent)
        loser: int | None = side
        if PLACEMENTS[action] in self.match.players[side].field.reachable():
            self.infos[agent] = self.match.play(side, PLACEMENTS[action])._asdict()
            if self.opponent is not None and self.match.loser is None:
                self._answer(self.opponent)
            loser = self.match.loser
        if loser is not None:
            self.rewards = {each: -1.0 if each == _AGENTS[loser] else 1.0 for each in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self.max_cycles is not None and self.match.players[1].moves >= self.max_cycles:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[(side + 1) % len(self.agents)]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | Cells | None:
        """Return both players side by side, as text under "ansi" or an image under "rgb_array".

        Under "human" the text is printed, also after each step.
        """
        players = self.match.players
        if self.render_mode == "rgb_array":
            left, right = (_draw.pixels(player.field.to_numpy()) for player in players)
            return np.hstack([left, np.zeros_like(left[:, : _draw.SIDE]), right])
        if self.render_mode is None:
            return None
        sides = [
            [
                f"next: {' '.join(letters_of(player.pairs))}",
                f"waiting: {player.waiting}",
                *letters_of(player.field.to_numpy()),
            ]
            for player in players
        ]
        text = "\n".join(f"{first:18}{second}" for first, second in zip(*sides, strict=True))
        if self.render_mode == "human":
            print(text, end="\n\n")
            return None
        return text

    def close(self) -> None:
        """Do nothing, since a match holds no resource."""

    def _answer(self, strength: float) -> None:
        if self.np_random.random() < strength:
            placement = self.match.best_move(1, nodes=self.nodes).placement
        else:
            reachable = self.match.players[1].field.reachable()
            placement = reachable[self.np_random.integers(len(reachable))]
        self.match.play(1, placement)
