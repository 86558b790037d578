"""`TsuMatch` and its PettingZoo environment, beside the reference's `referee` example."""

import copy
import json
import os
import pickle
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pettingzoo.test
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

from tilefall import Player, Rotation, Tsu, TsuMatch, Turn, esports_pairs
from tilefall.envs import PLACEMENTS
from tilefall.versus import TsuMatchEnv

Message = dict[str, Any]
Placement = tuple[int, Rotation]

DEBUG_BUILD = Path(__file__).parents[3] / "target/debug/examples/referee"
ROTATIONS = ["up", "right", "down", "left"]


def referee(commands: list[str]) -> list[Message]:
    program = Path(os.environ.get("TILEFALL_REFEREE", DEBUG_BUILD))
    assert program.is_file(), "run `cargo build --examples`, or set TILEFALL_REFEREE to `referee`"
    output = subprocess.check_output([program], input="\n".join(commands), text=True)
    return [json.loads(line) for line in output.splitlines()]


def numbers_of(placement: Placement) -> list[int]:
    return [placement[0], ROTATIONS.index(placement[1])]


def play_command(side: int, placement: Placement) -> str:
    return "play {} {} {}".format(side, *numbers_of(placement))


def message_of(match: TsuMatch, turn: Turn | None = None) -> Message:
    """Describe a match as the referee does."""
    players = [
        {
            "rows": player.field.to_numpy().tolist(),
            "row_14": list(player.field.row_14),
            "reachable": [numbers_of(placement) for placement in player.field.reachable()],
            "pairs": [list(pair) for pair in player.pairs],
            "moves": player.moves,
            "waiting": player.waiting,
            "carried_points": player.carried_points,
        }
        for player in match.players
    ]
    return {
        "turn": turn and [*turn[:-1], list(turn.fallen)],
        "loser": match.loser,
        "players": players,
    }


def tidiest(player: Player) -> Placement:
    """Pick the placement that leaves the lowest field with the most equal neighbours."""
    placements = player.field.reachable()
    fields = [player.field.copy() for _ in placements]
    for field, placement in zip(fields, placements, strict=True):
        field.drop_pair(player.pairs[0], placement)
        field.resolve()
    cells = np.array([field.to_numpy() for field in fields])
    coloured = (cells != 0) & (cells != 6)
    links = (coloured[:, 1:] & (cells[:, 1:] == cells[:, :-1])).sum(axis=(1, 2))
    links += (coloured[:, :, 1:] & (cells[:, :, 1:] == cells[:, :, :-1])).sum(axis=(1, 2))
    heights = (cells != 0).sum(axis=1)
    return placements[int(((heights * (heights + 30)).sum(axis=1) - 12 * links).argmin())]


@dataclass
class Record:
    """The commands that replay a match, and what the match showed after each of its moves."""

    commands: list[str]
    sides: list[int]
    messages: list[Message]


def play_to_the_end(match: TsuMatch, setup: list[str], careful_moves: int, seed: int) -> Record:
    """Play tidily and then at random, in no fixed order of turns, and once more when it is over."""
    random = np.random.default_rng(seed)
    record = Record(setup.copy(), [0], [message_of(match)])
    was_over = False
    while not was_over:
        was_over = match.loser is not None
        side = int(random.integers(2))
        placement = PLACEMENTS[random.integers(len(PLACEMENTS))]
        if not was_over and min(player.moves for player in match.players) < careful_moves:
            placement = tidiest(match.players[side])
        try:
            turn = match.play(side, placement)
        except ValueError:
            turn = None
        record.commands.append(play_command(side, placement))
        record.sides.append(side)
        record.messages.append(message_of(match, turn))
        if len(record.sides) % 97 == 0:
            match = pickle.loads(pickle.dumps(match))
    return record


def compare(record: Record) -> Counter[str]:
    """Hold a match to the reference after every move, and count what the reference saw."""
    replies = referee(record.commands)[-len(record.messages) :]
    for number, (message, reply) in enumerate(zip(record.messages, replies, strict=True)):
        assert message == reply, f"{record.commands[0]}, move {number}"
    seen = Counter[str]()
    for side, before, after in zip(record.sides[1:], replies, replies[1:], strict=False):
        if after["turn"] is None:
            seen["refused" if before["loser"] is None else "refused after the end"] += 1
            continue
        chains, _, all_clear, cancelled, sent, fallen = after["turn"]
        old, new = before["players"][side], after["players"][side]
        events = {
            "offset": cancelled > 0,
            "offset in part": cancelled > 0 and new["waiting"] > 0,
            "offset and sent": cancelled > 0 and sent > 0,
            "all clear": all_clear,
            "all clear spent": chains > 0 and old["carried_points"] >= 2100,
            "garbage fell": sum(fallen) > 0,
            "garbage fell past the wrap": sum(fallen) > 0 and new["moves"] > 128,
            "30 fell and more wait": sum(fallen) == 30 and new["waiting"] > 0,
            f"player {side} past the wrap": new["moves"] > 128,
            "row 14 filled": old["row_14"] != new["row_14"],
            f"player {after['loser']} lost": after["loser"] is not None,
        }
        seen.update(name for name, happened in events.items() if happened)
    return seen


def test_whole_matches_agree_with_the_reference() -> None:
    seeds = 0, 1, 2, 3, 6, 12, 23
    games = [compare(play_to_the_end(TsuMatch(seed), [f"new {seed}"], 140, seed)) for seed in seeds]
    together = {"offset", "all clear", "garbage fell past the wrap", "refused after the end"}
    together |= {"player 0 past the wrap", "player 1 past the wrap"}
    assert any(together <= game.keys() for game in games)
    expected = {"offset in part", "offset and sent", "all clear spent", "30 fell and more wait"}
    expected |= {"garbage fell", "refused", "row 14 filled", "player 0 lost", "player 1 lost"}
    assert sum(games, Counter[str]()).keys() == together | expected


@pytest.mark.parametrize("count", [3, 128])
def test_a_match_from_given_fields_and_pairs_agrees_with_the_reference(count: int) -> None:
    fields = [Tsu("G.....\nRRR...\nGGGBO."), Tsu("PP..OO")]
    fields[1].row_14 = [True, False, False, False, False, True]
    pairs = [(5, 1), (5, 5), (2, 3), *esports_pairs(9)][:count]
    seed = 2**32 - 1
    setup = [f"new {seed}"]
    for side, field in enumerate(fields):
        cells = "".join(".RGBYPO"[colour] for colour in field.to_numpy().flat)
        setup.append(f"field {side} {cells} {''.join(str(int(bit)) for bit in field.row_14)}")
    setup += [f"pair {index} {axis} {child}" for index, (axis, child) in enumerate(pairs)]
    start = TsuMatch(seed, fields=fields, pairs=pairs)
    games = (compare(play_to_the_end(start.copy(), setup, 140, order)) for order in range(20))
    assert any(game["garbage fell past the wrap"] for game in games)


def test_the_environment_shows_each_agent_what_the_reference_has() -> None:
    env = TsuMatchEnv(max_cycles=140)
    env.reset(seed=1, options={"fields": [Tsu(), Tsu("RRGB..")]})
    commands = [f"new {seeding.np_random(1)[0].bit_generator.random_raw() % 2**32}"]
    commands.append(f"field 1 {'RRGB..':.>78} 000000")
    views: list[list[Message]] = []
    while not env.truncations["player_0"]:
        side = len(views) % 2
        assert env.agent_selection == f"player_{side}"
        placement = tidiest(env.match.players[side])
        env.step(PLACEMENTS.index(placement))
        commands.append(play_command(side, placement))
        views.append([env.observe(agent) for agent in env.agents])
    replies = referee(commands)[2:]
    for both, reply in zip(views, replies, strict=True):
        for view, players in zip(both, (reply["players"], reply["players"][::-1]), strict=True):
            for key, values in view["observation"].items():
                name = "rows" if key == "fields" else key
                assert values.tolist() == [player[name] for player in players]
            legal = [numbers_of(PLACEMENTS[at]) for at in np.flatnonzero(view["action_mask"])]
            assert legal == players[0]["reachable"]
    assert len(replies) == 280
    assert any(player["waiting"] for reply in replies for player in reply["players"])
    assert env.last()[1:4] == (0, False, True)


def test_an_all_clear_adds_30_garbage_to_the_next_attack() -> None:
    match = TsuMatch(1, fields=[Tsu("RR...."), Tsu()], pairs=[(1, 1)] * 3)
    assert match.play(0, (2, "up")) == Turn(1, 40, True, 0, 0, (0,) * 6)
    match.play(0, (0, "up"))
    assert match.play(0, (0, "up")).sent == (2100 + 40 + 40) // 70
    assert match.play(1, (0, "up")).fallen == (5,) * 6
    assert match.players[1].waiting == 1


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, TsuMatch.copy])
def test_a_copy_of_a_match_is_independent(copier: Callable[[TsuMatch], TsuMatch]) -> None:
    match = TsuMatch(1)
    other = copier(match)
    other.play(0, (0, "up"))
    match.players[0].field.drop_puyo(1, 0)
    assert message_of(match) == message_of(TsuMatch(1)) != message_of(other)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: TsuMatch(2**32), "the seed must be"),
        (lambda: TsuMatch(1, fields=[Tsu()]), "2 fields, not 1"),
        (lambda: TsuMatch(1, pairs=[(1, 1)] * 129), "pairs must be from 1 to 128"),
        (lambda: TsuMatch(1, pairs=[(1, 6)]), "colour must be"),
        (lambda: TsuMatch(1).play(2, (0, "up")), "the side must be"),
        (lambda: TsuMatch(1).best_move(-1), "the side must be"),
        (lambda: TsuMatch(1).play(0, (0, "left")), "misses the field"),
        (lambda: TsuMatch(1, fields=[Tsu(), Tsu("..O...\n" * 12)]).best_move(0), "is over"),
        (lambda: TsuMatchEnv(opponent=2), "opponent must be"),
        (lambda: TsuMatchEnv(nodes=-1), "nodes must be"),
        (lambda: TsuMatchEnv(max_cycles=0), "max_cycles must be"),
        (lambda: TsuMatchEnv().reset(options={"field": Tsu()}), "no option 'field'"),
        (lambda: TsuMatchEnv().reset(options={"fields": [Tsu("..O...\n" * 12)] * 2}), "lost"),
    ],
)
def test_bad_input_is_named(action: Callable[[], object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        action()


@pytest.mark.parametrize("settings", [{}, {"max_cycles": 3}, {"opponent": 0.5, "nodes": 500}])
def test_pettingzoos_checks_pass_without_a_warning(settings: Message) -> None:
    checks: Any = pettingzoo.test
    checks.api_test(TsuMatchEnv(**settings))
    checks.seed_test(lambda: TsuMatchEnv(**settings))
    checks.render_test(lambda render_mode: TsuMatchEnv(render_mode=render_mode, **settings))
    checks.parallel_api_test(turn_based_aec_to_parallel(TsuMatchEnv(**settings)))


def test_an_illegal_action_loses_and_one_outside_the_space_is_refused() -> None:
    env = TsuMatchEnv()
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1, options={"fields": [Tsu(), Tsu(".O....\n" * 13)], "pairs": [(5, 4)]})
    for action in -1, 22, None:
        with pytest.raises(ValueError, match="from 0 to 21"):
            env.step(action)
    env.step(0)
    assert env.match.players[0].field == Tsu("Y.....\nP.....")
    env.step(0)
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert all(env.terminations.values())


def test_an_observations_arrays_start_a_match() -> None:
    env = TsuMatchEnv()
    env.reset(seed=1)
    env.step(7)
    before = env.observe("player_0")["observation"]
    env.reset(seed=2, options={"fields": before["fields"], "pairs": before["pairs"][0]})
    after = env.observe("player_0")["observation"]
    assert after["fields"].tolist() == before["fields"].tolist()
    assert after["pairs"].tolist() == [before["pairs"][0].tolist()] * 2


def test_a_copy_of_the_environment_plays_on_alike() -> None:
    env = TsuMatchEnv(opponent=0.5, nodes=500, render_mode="ansi")
    env.reset(seed=1)
    env.step(0)
    envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in envs:
        for action in range(8):
            each.step(action)
    assert all(data_equivalence(each.last(), env.last()) for each in envs)
    assert len({each.render() for each in envs}) == 1


def test_a_stronger_opponent_wins_more_often() -> None:
    def wins(strength: float) -> int:
        env = TsuMatchEnv(opponent=strength, nodes=1000)
        count = 0
        for seed in range(8):
            env.reset(seed=seed)
            while not env.terminations["player_0"]:
                env.step(PLACEMENTS.index(tidiest(env.match.players[0])))
            count += env.last()[1] == -1
        return count

    assert wins(0) == 0
    assert wins(1) >= 5


def test_the_bot_fires_a_small_chain_only_to_cancel_garbage() -> None:
    ready = Tsu("G.....\nRRR...\nGGGB..")
    match = TsuMatch(1, fields=[ready, ready], pairs=[(1, 3), (4, 5), (5, 4)])
    assert match.copy().play(1, match.best_move(1, nodes=3000).placement).chains == 0
    assert match.play(0, (3, "up")).sent == 5
    assert match.play(1, match.best_move(1, nodes=3000).placement).cancelled == 5
