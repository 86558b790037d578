"""Replays long runs of the environments in `tilefall serve --engine reference`.

Under "sync" Gymnasium steps the single environments, and otherwise the native vector plays.
"""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils import seeding
from gymnasium.vector.utils import iterate
from numpy.typing import NDArray

from tilefall import SameGame, Shisen, Tsu, esports_pairs, samegame_rules
from tilefall.envs import PLACEMENTS

Message = dict[str, Any]
Policy = Callable[[Any, NDArray[np.int8]], int]

DEBUG_BUILD = Path(__file__).parents[3] / "target/debug/tilefall"
SAMEGAME, TSU = "tilefall/SameGame-v0", "tilefall/Tsu-v0"
NATIVE = "vector_entry_point"
both_modes = pytest.mark.parametrize("mode", ["sync", NATIVE])


@dataclass
class Step:
    """What one game showed after an action, or after a reset, which has none."""

    observation: Any
    mask: NDArray[np.int8]
    action: int = -1
    reward: float = 0
    terminated: bool = False
    truncated: bool = False


@dataclass
class Episode:
    seed: int
    steps: list[Step] = field(default_factory=list)


def record(
    name: str, mode: str, games: int, steps: int, policy: Policy, **settings: object
) -> list[Episode]:
    """Play, and check that each episode ends at the limit and restarts on the step after."""
    limit = settings.setdefault("max_episode_steps", -1)
    envs = gymnasium.make_vec(name, games, mode, None, None, **settings)
    generators = [seeding.np_random(5 + index)[0] for index in range(games)]
    episodes: list[Episode] = []

    def start(index: int, step: Step) -> Episode:
        episodes.append(Episode(int(generators[index].bit_generator.random_raw()), [step]))
        return episodes[-1]

    observations, info = envs.reset(seed=5)
    views = zip(iterate(envs.observation_space, observations), info["action_mask"], strict=True)
    current = [start(index, Step(*view)) for index, view in enumerate(views)]
    for _ in range(steps):
        before = [episode.steps[-1] for episode in current]
        actions = [policy(step.observation, step.mask) for step in before]
        observations, rewards, terminated, truncated, info = envs.step(np.array(actions))
        for index, observation in enumerate(iterate(envs.observation_space, observations)):
            outcome = float(rewards[index]), bool(terminated[index]), bool(truncated[index])
            step = Step(observation, info["action_mask"][index], actions[index], *outcome)
            if before[index].terminated or before[index].truncated:
                assert outcome == (0, False, False)
                current[index] = start(index, step)
            else:
                assert step.truncated == (len(current[index].steps) == limit)
                current[index].steps.append(step)
    return episodes


def reference_replies(requests: list[Message]) -> Iterator[Message]:
    command = os.environ.get("TILEFALL", DEBUG_BUILD)
    assert Path(command).is_file(), "run `cargo build -p tilefall`, or set TILEFALL to the command"
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    output = subprocess.check_output(
        [command, "serve", "--engine", "reference"], input=lines, text=True
    )
    return map(json.loads, output.splitlines())


def random_policy(legal_share: float) -> Policy:
    random = np.random.default_rng(1)

    def choose(_: object, mask: NDArray[np.int8]) -> int:
        return int((random.random(mask.size) + mask * (random.random() < legal_share)).argmax())

    return choose


def movable(board: list[list[int]]) -> list[int]:
    """List 1 for each tile that has an equal neighbour, and 0 for any other cell."""
    tiles = {(y, x): colour for y, row in enumerate(board) for x, colour in enumerate(row)}
    sides = (0, 1), (1, 0), (0, -1), (-1, 0)
    return [
        int(
            colour != 0 and any(tiles.get((y + down, x + right)) == colour for down, right in sides)
        )
        for (y, x), colour in tiles.items()
    ]


def check_samegame(
    episodes: list[Episode], width: int, height: int, colours: int, rules: Message
) -> None:
    requests: list[Message] = []
    for episode in episodes:
        board = SameGame.random(width, height, colours, seed=episode.seed).to_numpy().tolist()
        requests.append({"op": "load", "game": "samegame", "board": board, **rules})
        requests += [{"op": "click", "cell": divmod(s.action, width)} for s in episode.steps[1:]]
    replies = reference_replies(requests)
    for number, episode in enumerate(episodes):
        earned = 0.0
        for count, step in enumerate(episode.steps):
            reply, place = next(replies), f"episode {number}, step {count}"
            assert step.observation.tolist() == reply["board"], place
            assert step.mask.tolist() == movable(reply["board"]), place
            earned += step.reward
            # A board that is dealt with no move pays its bonus on the first step.
            if count > 0:
                assert (earned, step.terminated) == (reply["total"], reply["finished"]), place


def check_tsu(episodes: list[Episode]) -> list[int]:
    """Check each episode, and return the number of pairs that were dropped in it."""
    requests: list[Message] = []
    for episode in episodes:
        requests.append({"op": "load", "game": "tsu", "board": [[0] * 6]})
        for before, step in zip(episode.steps, episode.steps[1:], strict=False):
            if before.mask[step.action]:
                axis, child = before.observation["pairs"][0].tolist()
                column, rotation = PLACEMENTS[step.action]
                pair = {"axis": axis, "child": child}
                requests.append({"op": "drop", "column": column, "rotation": rotation, **pair})
    replies = reference_replies(requests)
    lengths = []
    for number, episode in enumerate(episodes):
        pairs = [list(pair) for pair in esports_pairs(episode.seed % 2**32)]
        reply, dropped = next(replies), 0
        for count, step in enumerate(episode.steps):
            place, score = f"episode {number}, step {count}", 0
            if count > 0 and episode.steps[count - 1].mask[step.action]:
                reply = next(replies)
                score = reply["score"]
                dropped += 1
            assert step.observation["field"].tolist() == reply["board"], place
            assert (step.reward, step.terminated) == (score, reply["lost"]), place
            queue = [pairs[(dropped + ahead) % 128] for ahead in range(3)]
            assert step.observation["pairs"].tolist() == queue, place
            # The protocol has no steering, so this asks the engine about the reference's field.
            reachable = Tsu.from_numpy(reply["board"]).reachable()
            assert step.mask.tolist() == [int(at in reachable) for at in PLACEMENTS], place
        lengths.append(dropped)
    return lengths


def survive(observation: dict[str, Any], mask: NDArray[np.int8]) -> int:
    """Pick the placement that leaves the lowest field with the most equal neighbours."""
    start = Tsu.from_numpy(observation["field"])

    def danger(action: int) -> float:
        after = start.copy()
        after.drop_pair(tuple(observation["pairs"][0]), PLACEMENTS[action])
        after.resolve()
        cells = after.to_numpy()
        filled = cells != 0
        joined = (filled[1:] & (cells[1:] == cells[:-1])).sum()
        joined += (filled[:, 1:] & (cells[:, 1:] == cells[:, :-1])).sum()
        return float(2 * filled.sum() - joined + (filled.sum(axis=0) ** 2).sum() / 20)

    return min(np.flatnonzero(mask).tolist(), key=danger, default=0)


@both_modes
def test_tsu_goes_twice_round_its_pairs(mode: str) -> None:
    episodes = record(TSU, mode, 2, 320, survive, max_episode_steps=300)
    assert max(check_tsu(episodes)) == 300


@both_modes
def test_tsu_in_over_255_fields(mode: str) -> None:
    episodes = record(TSU, mode, 260, 30, random_policy(0.5))
    lengths = check_tsu(episodes)
    assert len(episodes) > 260
    assert any(len(e.steps) - 1 > dropped for e, dropped in zip(episodes, lengths, strict=True))


@both_modes
def test_tsu_for_over_255_episodes(mode: str) -> None:
    upright = PLACEMENTS.index((2, "up"))
    episodes = record(TSU, mode, 1, 2200, lambda *_: upright, max_episode_steps=7)
    check_tsu(episodes)
    assert sum(episode.steps[-1].terminated for episode in episodes) > 100
    assert len(episodes) > 256


@both_modes
@pytest.mark.parametrize("rules", [{"margin": True}, {"margin": False, "gravity": True}])
def test_shisen_masks_and_plays_the_references_pairs(mode: str, rules: Message) -> None:
    settings = {"width": 6, "height": 4, **rules}
    episodes = record("tilefall/Shisen-v0", mode, 2, 45, random_policy(0.8), **settings)
    requests: list[Message] = []

    def cells_of(action: int) -> Message:
        return {"from": divmod(action // 24, 6), "to": divmod(action % 24, 6)}

    for episode in episodes:
        board = Shisen.deal(seed=episode.seed, **settings).to_numpy().tolist()
        requests.append({"op": "load", "game": "link", "board": board, **rules})
        for before, step in zip(episode.steps, episode.steps[1:], strict=False):
            legal = np.flatnonzero(before.mask).tolist()
            requests += [{"op": "query", **cells_of(action)} for action in legal]
            if step.action in legal:
                requests.append({"op": "remove", **cells_of(step.action)})
    replies = reference_replies(requests)
    for episode in episodes:
        reply = next(replies)
        for before, step in zip(episode.steps, episode.steps[1:], strict=False):
            assert before.mask.sum() == 2 * reply["pairs"]
            assert all(next(replies)["linked"] for _ in range(2 * reply["pairs"]))
            if before.mask[step.action]:
                reply = next(replies)
            assert step.observation.tolist() == reply["board"]
            assert (step.reward, step.terminated) == (before.mask[step.action], not reply["pairs"])
    assert sum(episode.steps[-1].terminated for episode in episodes) >= 4


FORMULAS = {"score": "32767n^3", "clear_bonus": 77, "leftover_penalty": "3n+1"}


def play_samegame(
    mode: str,
    shape: tuple[int, int, int],
    rules: Message,
    games: int,
    steps: int,
    legal_share: float = 0.9,
    limit: int = -1,
) -> list[Episode]:
    """Play and check boards of this width, height and number of colours."""
    parts = {key: value for key, value in rules.items() if key != "rules"}
    settings: Message = dict(zip(("width", "height", "colours"), shape, strict=True))
    settings |= {"rules": samegame_rules(rules["rules"], **parts), "max_episode_steps": limit}
    episodes = record(SAMEGAME, mode, games, steps, random_policy(legal_share), **settings)
    check_samegame(episodes, *shape, rules)
    return episodes


@both_modes
@pytest.mark.parametrize("rules", ["standard", "schadd", "tatham", "tatham-s1", "popstar"])
def test_samegame_for_over_255_episodes(mode: str, rules: str) -> None:
    assert len(play_samegame(mode, (3, 2, 3), {"rules": rules}, 1, 900)) > 256


@both_modes
def test_samegame_on_over_255_boards(mode: str) -> None:
    assert len(play_samegame(mode, (4, 5, 3), {"rules": "schadd"}, 260, 12)) > 400


@both_modes
@pytest.mark.parametrize("shape", [(16, 16, 7), (16, 1, 2), (1, 16, 2), (15, 16, 4)])
def test_samegame_at_the_native_limits(mode: str, shape: tuple[int, int, int]) -> None:
    episodes = play_samegame(mode, shape, {"rules": "popstar"}, 2, 130)
    assert episodes[0].steps[-1].terminated


@both_modes
def test_samegame_pays_for_256_tiles_past_32_bits(mode: str) -> None:
    episodes = play_samegame(mode, (16, 16, 1), {"rules": "standard", **FORMULAS}, 1, 4)
    assert episodes[0].steps[1].reward == 32_767 * 256**3 + 77


@both_modes
def test_samegame_counts_over_255_steps(mode: str) -> None:
    episodes = play_samegame(mode, (16, 16, 7), {"rules": "standard"}, 1, 310, 0, limit=300)
    assert episodes[0].steps[300].truncated


@pytest.mark.parametrize(
    ("shape", "steps"),
    [((34, 34, 5), 300), ((300, 2, 3), 40), ((2, 300, 3), 40), ((40, 40, 255), 5)],
)
def test_a_single_samegame_on_a_large_board(shape: tuple[int, int, int], steps: int) -> None:
    first = play_samegame("sync", shape, {"rules": "schadd"}, 1, steps, 1)[0]
    assert len(first.steps) > steps
    assert max(step.action for step in first.steps) > 255
