"""The Gymnasium environments."""

import copy
import pickle
import subprocess
import sys
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from tilefall import SameGame, Shisen, Tsu, esports_pairs
from tilefall.envs import (
    PLACEMENTS,
    SameGameEnv,
    SameGameVectorEnv,
    ShisenEnv,
    ShisenVectorEnv,
    TsuEnv,
    TsuVectorEnv,
)

SAMEGAME, SHISEN, TSU = "tilefall/SameGame-v0", "tilefall/Shisen-v0", "tilefall/Tsu-v0"


@pytest.mark.parametrize("name", [SAMEGAME, SHISEN, TSU])
def test_gymnasiums_checker_passes_without_a_warning(name: str) -> None:
    check_env(gymnasium.make(name).unwrapped)


def test_the_package_works_without_gymnasium() -> None:
    script = "import sys; sys.modules['gymnasium'] = None; import tilefall; print(tilefall.Tsu())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "......\n"


def test_the_mask_is_the_engines_groups_and_the_return_is_the_score() -> None:
    env = SameGameEnv(9, 7, 4, "schadd")
    (_, info), total, ended = env.reset(seed=1), 0.0, False
    env.action_space.seed(1)
    while not ended:
        cells = {cell for move in env.game.moves() for cell in env.game.group_cells(move)}
        assert {divmod(int(at), 9) for at in np.flatnonzero(info["action_mask"])} == cells
        _, reward, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert total == env.game.score != 0
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_an_episode_can_start_from_a_given_board() -> None:
    env = SameGameEnv(4, 1, 2, render_mode="ansi")
    env.reset(options={"board": SameGame("RRRG")})
    assert env.step(3)[1:3] == (0, False)
    assert env.step(0)[1:3] == (1, True)
    assert env.render() == "2 . . ."
    for board in "RRR", "RRRB":
        with pytest.raises(ValueError, match="1 rows of 4, and colours up to 2"):
            env.reset(options={"board": SameGame(board)})
    with pytest.raises(ValueError, match="no option 'bored'"):
        env.reset(options={"bored": None})


def test_tsu_starts_from_a_field_and_pairs() -> None:
    env, field = TsuEnv(), Tsu("G.....\nRRR...\nGGGB..")
    dealt, _ = env.reset(seed=1)
    given, _ = env.reset(seed=1, options={"field": field, "pairs": [(1, 5)]})
    assert given["pairs"].tolist() == [[1, 5], *dealt["pairs"][1:].tolist()]
    assert env.step(PLACEMENTS.index((3, "up")))[1] == 360
    assert field.heights == [3, 2, 2, 1, 0, 0]


def test_tsu_deals_the_pairs_of_a_seed() -> None:
    env = TsuEnv()
    pairs = [env.reset(options={"pairs": esports_pairs(7)})[0]["pairs"][0].tolist()]
    for _ in range(129):
        env.field = Tsu()
        pairs.append(env.step(0)[0]["pairs"][0].tolist())
    assert pairs == [list(pair) for pair in esports_pairs(7) * 2][:130]


def test_a_refused_reset_leaves_the_generator_as_it_was() -> None:
    env = TsuEnv()
    env.reset(seed=1)
    with pytest.raises(ValueError, match="pairs must be"):
        env.reset(seed=2, options={"pairs": [1, 2]})
    assert env.np_random_seed == 1


def test_shisen_pays_for_each_pair_until_the_board_is_cleared() -> None:
    env = ShisenEnv()
    env.reset(seed=1)
    moves = env.game.solve(nodes=1_000_000).moves
    steps = [env.step((18 * a + b) * 144 + 18 * c + d)[1:3] for (a, b), (c, d) in moves]
    assert steps == [(1, False)] * 71 + [(1, True)]
    assert env.game.remaining == 0


def test_shisen_keeps_a_boards_walls_and_its_own_rules() -> None:
    env = ShisenEnv(5, 2, margin=False, render_mode="ansi")
    board, info = env.reset(options={"board": Shisen("1 # 1 2 2\n. # . . .", walls=True)})
    assert board[0].tolist() == [1, 255, 1, 2, 2]
    assert np.flatnonzero(info["action_mask"]).tolist() == [34, 43]
    for illegal in 2, 16, 33:
        assert env.step(illegal)[1:3] == (0, False)
    assert env.step(43)[1:3] == (1, True)
    assert env.render() == "1 # 1 . .\n. # . . ."


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_shisens_limit_on_steps_follows_the_board(mode: str) -> None:
    envs = gymnasium.make_vec(SHISEN, 1, mode, width=30, height=9)
    envs.reset(seed=1)
    assert [envs.step(np.array([0]))[3][0] for _ in range(270)] == [False] * 269 + [True]


def test_shisen_refuses_masks_that_would_not_fit_in_memory() -> None:
    with pytest.raises(ValueError, match="at most 1000, not 3844"):
        ShisenEnv(62, 62)
    with pytest.raises(ValueError, match="num_envs must be"):
        ShisenVectorEnv(2**20)


def test_a_large_board_is_played_to_its_end() -> None:
    env = gymnasium.make(SAMEGAME, width=30, height=30, colours=7)
    _, info = env.reset(seed=1)
    steps = 0
    terminated = False
    while not terminated:
        _, _, terminated, truncated, info = env.step(info["action_mask"].argmax())
        steps += 1
        assert not truncated
    assert steps > 256


@pytest.mark.parametrize(
    ("mode", "settings", "limit"),
    [
        ("sync", {"width": 30, "height": 30}, 900),
        ("sync", {"width": 30, "height": 30, "max_episode_steps": 10}, 10),
        *[
            (mode, settings, limit)
            for mode in ("sync", "vector_entry_point")
            for settings, limit in [
                ({}, 256),
                ({"max_episode_steps": 300}, 300),
                ({"max_episode_steps": -1}, None),
            ]
        ],
    ],
)
def test_the_limit_on_steps_follows_the_board_unless_one_is_given(
    mode: str, settings: dict[str, int], limit: int | None
) -> None:
    envs = gymnasium.make_vec(SAMEGAME, 1, mode, None, None, **settings)
    _, info = envs.reset(seed=1)
    illegal = info["action_mask"].argmin(axis=1)
    assert next((step for step in range(1, 1000) if envs.step(illegal)[3][0]), None) == limit


def test_a_spec_keeps_its_limit_and_the_added_render_modes_work() -> None:
    spec = gymnasium.make(SAMEGAME, max_episode_steps=300).spec
    assert spec is not None
    env = gymnasium.make(spec, render_mode="ansi_list")
    illegal = env.reset(seed=1)[1]["action_mask"].argmin()
    assert [env.step(illegal)[3] for _ in range(300)] == [False] * 299 + [True]
    assert len(env.render() or []) == 301


def test_tsu_drops_the_first_pair_at_the_actions_placement() -> None:
    env, expected = TsuEnv("rgb_array"), Tsu()
    before, _ = env.reset(seed=1)
    after, *_ = env.step(PLACEMENTS.index((1, "left")))
    expected.drop_pair(tuple(before["pairs"][0]), (1, "left"))
    assert np.array_equal(after["field"], expected)
    assert np.array_equal(after["pairs"][:2], before["pairs"][1:])
    centres = env.render()[14::28, 14::28]
    assert np.array_equal((centres != centres[0, 0]).any(axis=2), after["field"] != 0)


def test_tsu_masks_a_second_placement_in_row_14() -> None:
    env = TsuEnv()
    env.field.drop_garbage([12, 11, 0, 0, 0, 0])
    assert env.action_masks()[0]
    env.field.row_14 = [True, False, False, False, False, False]
    for each in (env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert not each.action_masks()[0]


@pytest.mark.parametrize("name", [SAMEGAME, SHISEN, TSU])
def test_a_copy_of_an_environment_plays_on_alike(name: str) -> None:
    env = gymnasium.make(name).unwrapped
    action = env.reset(seed=1)[1]["action_mask"].argmax()
    envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    first, *others = [(each.step(action), each.reset()) for each in envs]
    assert all(data_equivalence(first, other, exact=True) for other in others)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (SAMEGAME, {}),
        (SAMEGAME, {"width": 16, "height": 16, "colours": 7, "rules": "schadd"}),
        (SAMEGAME, {"width": 5, "height": 3, "colours": 2, "max_episode_steps": 4}),
        (SAMEGAME, {"width": 1, "height": 2, "rules": "popstar"}),
        (SHISEN, {"width": 6, "height": 3}),
        (SHISEN, {"width": 3, "height": 6, "margin": False, "gravity": "left"}),
        (TSU, {}),
        (TSU, {"max_episode_steps": 30}),
    ],
)
def test_the_native_vector_plays_what_single_environments_do(
    name: str, settings: dict[str, Any]
) -> None:
    native = gymnasium.make_vec(name, 6, render_mode="ansi", **settings)
    plain = gymnasium.make_vec(name, 6, "sync", render_mode="ansi", **settings)
    assert isinstance(native, SameGameVectorEnv | ShisenVectorEnv | TsuVectorEnv)
    assert native.observation_space == plain.observation_space
    assert native.action_space == plain.action_space
    random, endings, points = np.random.default_rng(1), 0, 0.0
    seeds: list[Any] = [7, None, [1, None, 3, 4, 5, 2**70]]
    for seed in seeds:
        results: tuple[Any, ...] = native.reset(seed=seed)
        assert data_equivalence(results, plain.reset(seed=seed), exact=True)
        for _ in range(120):
            # Most of the actions are legal.
            mask = results[-1]["action_mask"]
            assert np.array_equal(mask, native.action_masks())
            actions = (random.random(mask.shape) + mask * (random.random((6, 1)) < 0.8)).argmax(1)
            results = native.step(actions)
            assert data_equivalence(results, plain.step(actions), exact=True)
            endings += int(results[2].sum() + results[3].sum())
            points += np.abs(results[1]).sum()
        assert native.render() == plain.render()
    assert endings >= 6
    assert points > 0


def test_a_bad_action_leaves_every_game_as_it_was() -> None:
    envs = TsuVectorEnv(2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    for actions, message in ([0, 22], "not 22"), ([0], "2 actions"), ([0.5, 0], "integers"):
        with pytest.raises(ValueError, match=message):
            envs.step(np.array(actions))
    assert np.count_nonzero(envs.step([0, 0])[0]["field"]) == 4


@pytest.mark.parametrize(
    "setting", [{"num_envs": 0}, {"width": 17}, {"colours": 8}, {"render_mode": "human"}]
)
def test_a_bad_setting_is_named(setting: dict[str, Any]) -> None:
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        SameGameVectorEnv(**setting)
