"""The native vector environments do what Gymnasium's `SyncVectorEnv` of single ones does."""

import copy
import pickle
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.vector.utils import iterate
from gymnasium.wrappers import TransformReward
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from tilefall import SameGame, Shisen, Tsu, esports_pairs
from tilefall.envs._vector import NativeVectorEnv

SAMEGAME, SHISEN, TSU = "tilefall/SameGame-v0", "tilefall/Shisen-v0", "tilefall/Tsu-v0"
SETTINGS: dict[str, dict[str, Any]] = {
    SAMEGAME: {"width": 4, "height": 3, "colours": 3, "rules": "schadd", "max_episode_steps": 4},
    SHISEN: {"width": 4, "height": 3, "gravity": True, "max_episode_steps": 7},
    TSU: {"max_episode_steps": 36},
}
STARTS: dict[str, list[dict[str, Any]]] = {
    SAMEGAME: [
        {"board": SameGame("R...\nRGB.\nGGBB")},
        {"board": [[0, 0, 0, 0], [0, 0, 0, 0], [1, 2, 0, 0]]},
        {"board": np.full((3, 4), 3, np.uint8)},
    ],
    SHISEN: [
        {"board": Shisen("1 2 . .\n# 3 . .\n2 1 3 #", walls=True)},
        {"board": np.zeros((3, 4), np.uint8)},
        {"board": np.full((3, 4), 254)},
    ],
    TSU: [
        {"field": Tsu("G.....\nRRR...\nGGGB.."), "pairs": [(1, 5)]},
        {"field": Tsu("..O...\n" * 12).to_numpy(), "pairs": esports_pairs(7)},
        {"field": None, "pairs": np.array([[1, 2], [3, 4]])},
    ],
}
every_game = pytest.mark.parametrize("name", SETTINGS)


def both(name: str, **settings: Any) -> tuple[Any, Any]:  # noqa: ANN401
    native = gymnasium.make_vec(name, 3, **SETTINGS[name], **settings)
    assert isinstance(native, NativeVectorEnv)
    return native, gymnasium.make_vec(name, 3, "sync", **SETTINGS[name], **settings)


def alike(envs: tuple[Any, ...], do: Callable[[Any], Any]) -> Any:  # noqa: ANN401
    first, *others = map(do, envs)
    for other in others:
        assert data_equivalence(first, other, exact=True)
    return first


def play_alike(envs: tuple[Any, ...], steps: int) -> tuple[int, int]:
    """Play mostly legal actions, and return the numbers of terminations and truncations."""
    random = np.random.default_rng(1)
    endings = np.zeros(2, np.int64)
    for step in range(steps):
        mask = np.array(alike(envs, lambda env: env.call("action_masks")))
        actions = (random.random(mask.shape) + mask * (random.random((3, 1)) < 0.8)).argmax(1)
        _, _, terminated, truncated, _ = alike(envs, lambda env: env.step(actions))  # noqa: B023
        endings += terminated.sum(), truncated.sum()
        ended = terminated | truncated
        if envs[0].metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            alike(envs, lambda env: env.reset(options={"reset_mask": ended}))  # noqa: B023
        if envs[0].render_mode and step % 5 == 4:
            alike(envs, lambda env: env.render())
    return int(endings[0]), int(endings[1])


@every_game
@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_with_its_frames(name: str, mode: AutoresetMode) -> None:
    envs = both(name, vector_kwargs={"autoreset_mode": mode}, render_mode="ansi_list")
    assert envs[0].metadata == envs[1].metadata
    alike(envs, lambda env: env.reset(seed=1))
    assert min(play_alike(envs, 120)) > 0


@every_game
def test_rgb_array_list(name: str) -> None:
    envs = both(name, render_mode="rgb_array_list")
    alike(envs, lambda env: env.reset(seed=1))
    play_alike(envs, 1)
    assert [len(frames) for frames in alike(envs, lambda env: env.call("render"))] == [2, 2, 2]
    assert alike(envs, lambda env: env.render()) == ([], [], [])
    assert alike(envs, lambda env: env.get_attr("render_mode"))[0] == "rgb_array_list"


def test_without_autoreset_an_ended_game_must_be_reset() -> None:
    envs = gymnasium.make_vec(TSU, 2, max_episode_steps=1, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded, match="every game"):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.reset()
    envs.step([0, 0])
    envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(ResetNeeded, match="game 1 has ended"):
        envs.step([0, 0])


@every_game
def test_the_seeds_and_the_generators(name: str) -> None:
    envs = both(name)
    assert len(set(envs[0].np_random_seed)) == 3
    for seed, expected in (7, (7, 8, 9)), ([1, 2, 3], (1, 2, 3)), ([None, 5, None], (1, 5, 3)):
        alike(envs, lambda env: env.reset(seed=seed))  # noqa: B023
        assert alike(envs, lambda env: env.np_random_seed) == expected
    alike(envs, lambda env: [generator.random() for generator in env.np_random])
    alike(envs, lambda env: env.reset())
    for env in envs:
        env.set_attr("np_random", [np.random.default_rng(seed) for seed in range(3)])
    assert alike(envs, lambda env: env.get_attr("np_random_seed")) == (-1, -1, -1)
    alike(envs, lambda env: env.reset())


@every_game
def test_attributes_are_got_and_set(name: str) -> None:
    envs = both(name)
    attribute = "field" if name == TSU else "game"
    alike(envs, lambda env: env.reset(seed=1))
    games = envs[0].get_attr(attribute)
    play_alike(envs, 1)
    assert envs[0].get_attr(attribute) == envs[1].get_attr(attribute) != games
    alike(envs, lambda env: env.reset())
    for env in envs:
        env.set_attr(attribute, [game.copy() for game in games[::-1]])
        env.set_attr("level", 4)
    assert envs[0].get_attr(attribute) == games[::-1]
    play_alike(envs, 9)
    assert alike(envs, lambda env: env.get_attr("level")) == (4, 4, 4)
    assert envs[0].get_attr("action_space") == envs[1].get_attr("action_space")
    with pytest.raises(AttributeError, match="missing"):
        envs[0].get_attr("missing")
    with pytest.raises(AttributeError, match="only under vectorization_mode='sync'"):
        envs[0].set_attr("render_mode", "ansi")
    with pytest.raises(ValueError, match="own step"):
        envs[0].call("step", 0)


@every_game
def test_wrappers_and_other_vector_kwargs_choose_sync(name: str) -> None:
    wrappers = [lambda env: TransformReward(env, lambda _: 5)]
    envs = gymnasium.make_vec(name, 2, wrappers=wrappers, **SETTINGS[name])
    envs.reset(seed=1)
    assert envs.step(np.array([0, 0]))[1].tolist() == [5, 5]
    assert isinstance(gymnasium.make_vec(name, vector_kwargs={"copy": False}), SyncVectorEnv)
    with pytest.raises(gymnasium.error.Error, match="wrappers"):
        gymnasium.make_vec(name, 2, "vector_entry_point", wrappers=wrappers)
    assert gymnasium.spec(name).kwargs == {}


@every_game
def test_a_spec_makes_the_same_environment_again(name: str) -> None:
    native, _ = both(name, vector_kwargs={"autoreset_mode": "SameStep"})
    again = gymnasium.make_vec(EnvSpec.from_json(native.spec.to_json()))
    alike((native, again), lambda env: env.reset(seed=1))
    play_alike((native, again), 30)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vector_wrapper_counts_the_same_episodes(mode: AutoresetMode) -> None:
    def returns(env: Any) -> list[float]:  # noqa: ANN401
        counted = RecordEpisodeStatistics(env)
        info = counted.reset(seed=1)[1]
        for _ in range(20):
            info = counted.step(info["action_mask"].argmax(axis=1))[4]
        return list(counted.return_queue)

    assert len(alike(both(SAMEGAME, vector_kwargs={"autoreset_mode": mode}), returns)) > 9


@every_game
@pytest.mark.parametrize("index", range(3))
def test_one_start_for_all_games(name: str, index: int) -> None:
    envs = both(name, render_mode="ansi")
    alike(envs, lambda env: env.reset(seed=1, options=STARTS[name][index]))
    play_alike(envs, 30)


@every_game
def test_a_start_for_each_game(name: str) -> None:
    native, plain = envs = both(name)
    options = {key: [start[key] for start in STARTS[name]] for key in STARTS[name][0]}
    observations, _ = native.reset(seed=1, options=options)
    for index, observation in enumerate(iterate(native.observation_space, observations)):
        expected, _ = plain.envs[index].reset(seed=1 + index, options=STARTS[name][index])
        assert data_equivalence(observation, expected, exact=True)
    play_alike(envs, 40)
    # Observations are starts too, and a mask leaves the other games as they are.
    options = observations if name == TSU else {"board": observations}
    before = native.get_attr("field" if name == TSU else "game")
    after, _ = native.reset(options=options | {"reset_mask": np.array([True, False, False])})
    assert native.get_attr("field" if name == TSU else "game")[1:] == before[1:]
    alike((after, observations), lambda each: next(iterate(native.observation_space, each)))


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        (SAMEGAME, {"options": {"bored": None}}, "no option 'bored', only 'board'"),
        (SAMEGAME, {"options": {"board": "RRGG"}}, "takes no text"),
        (SAMEGAME, {"options": {"board": np.ones((2, 3, 4), int)}}, "each of 3 games, not 2"),
        (SAMEGAME, {"options": {"board": np.ones((3, 4, 3), int)}}, "game 0: .* 3 rows of 4"),
        (SAMEGAME, {"options": {"board": [None, None, np.full((3, 4), 4)]}}, "game 2: .* up to 3"),
        (SAMEGAME, {"options": {"board": np.eye(3, 4, dtype=np.uint8)}}, "float"),
        (SAMEGAME, {"options": {"reset_mask": np.array([1, 0, 0])}}, "3 booleans"),
        (SAMEGAME, {"seed": [1, 2]}, "3 seeds"),
        (SHISEN, {"options": {"board": np.full((3, 4), 256)}}, "kinds up to 254"),
        (SHISEN, {"options": {"board": Shisen.from_numpy(np.full((3, 4), 255))}}, "up to 254"),
        (TSU, {"options": {"pairs": []}}, "pairs must be 1 to 128"),
        (TSU, {"options": {"pairs": [(1, 2)] * 129}}, "pairs must be 1 to 128"),
        (TSU, {"options": {"pairs": [(1, 6)]}}, "from 1 to 5, not 6"),
        (TSU, {"options": {"field": np.full((2, 6), 7, np.uint8)}}, "from 0 to 6, not 7"),
    ],
)
def test_a_refused_reset_changes_nothing(
    name: str, arguments: dict[str, Any], message: str
) -> None:
    envs = both(name)
    alike(envs, lambda env: env.reset(seed=1))
    with pytest.raises(ValueError, match=message):
        envs[0].reset(**{"seed": 5} | arguments)
    play_alike(envs, 30)


@every_game
@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))]
)
def test_a_copy_plays_on_alike_and_alone(name: str, copier: Callable[[Any], Any]) -> None:
    native, plain = both(name, render_mode="ansi_list")
    envs = native, plain, both(name, render_mode="ansi_list")[1]
    alike(envs, lambda env: env.reset(seed=1, options=STARTS[name][0]))
    play_alike(envs, 4)
    first = copier(native)
    second = copier(first)
    play_alike((first, envs[2]), 30)
    assert sum(play_alike((native, second, plain), 60)) > 3


def test_row_14_is_kept_by_a_reset_and_a_pickle() -> None:
    field = Tsu()
    field.drop_garbage([12, 11, 0, 0, 0, 0])
    barred = field.copy()
    barred.row_14 = [True, False, False, False, False, False]
    envs = gymnasium.make_vec(TSU, 2)
    envs.reset(options={"field": [field, barred]})
    assert pickle.loads(pickle.dumps(envs)).action_masks()[:, 0].tolist() == [True, False]
