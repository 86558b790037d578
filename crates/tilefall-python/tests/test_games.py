"""What the protocol's vectors leave out: reading text, the other operations, and bad input."""

import pickle
import re
from collections.abc import Callable

import numpy as np
import pytest

from tilefall import SameGame, Shisen, Tsu, esports_pairs


def test_a_game_id_sets_the_rules_unless_they_are_given() -> None:
    assert SameGame("3x1c2s1:1,1,2").rules == "tatham-s1"
    assert SameGame("3x1c2s1:1,1,2", rules="popstar").rules == "popstar"


def test_a_samegame_deal_can_be_cleared() -> None:
    games = [SameGame.deal(5, 4, 4, seed=seed, rules="popstar") for seed in range(10)]
    assert len(set(games)) == 10
    for game in games:
        assert (game.shape, game.remaining, game.rules) == ((4, 5), 20, "popstar")
        assert game.solve(nodes=100_000, clear=True).remaining == 0
    with pytest.raises(ValueError, match="colours must be from 3 to 9, not 2"):
        SameGame.deal(colours=2, seed=1)


def test_zero_can_be_settled() -> None:
    assert SameGame("0 0\n1 1", zero="empty").remaining == 2
    assert SameGame("0 0\n1 1", zero="colour").remaining == 4
    assert Shisen("0 0\n1 1", zero="colour").remaining == 4


def test_a_text_may_have_several_boards() -> None:
    assert SameGame.read_all("RG\nRG\n\nBB\nRR") == [SameGame("RG\nRG"), SameGame("BB\nRR")]


def test_what_is_left_out_of_a_text_is_a_warning() -> None:
    with pytest.warns(UserWarning, match="My best board") as caught:
        assert SameGame("My best board:\nRGB\nRGB").shape == (2, 3)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="moves are not played"):
        assert Tsu("https://www.puyop.com/s/a00_1oda") == Tsu("RG....")
    for text, warning in [
        ("https://www.puyop.com/s/a00_10", "moves are not played"),
        ("https://ips.karou.jp/simu/pn.html?a00___200", "goal is ignored"),
        ("RG....\nand so it ends", "line 2"),
    ]:
        with pytest.warns(UserWarning, match=warning):
            assert Tsu(text) == Tsu("RG....")


def test_flowers_match_each_other_and_so_do_seasons() -> None:
    assert Shisen("🀤 🀥 🀨 🀩") == Shisen("1 1 2 2")


def test_groups_count_rows_from_the_top() -> None:
    game = SameGame("RGG\nRGB\nYBB")
    assert game.groups() == [((1, 0), 2, 1), ((2, 1), 3, 3), ((1, 1), 3, 2)]
    assert game.moves() == [(1, 0), (2, 1), (1, 1)]
    assert set(game.group_cells((0, 2))) == {(0, 1), (0, 2), (1, 1)}
    assert game.colour_counts() == {1: 2, 2: 3, 3: 3, 4: 1}


def test_every_way_to_start_has_the_margin() -> None:
    games = [Shisen("1 1"), *Shisen.read_all("1 1"), Shisen.from_numpy([[1]]), Shisen.deal(seed=1)]
    assert [game.margin for game in games] == [True] * 4
    assert Shisen("1 2 1 2").solve().solvable


def test_a_path_may_run_in_the_margin() -> None:
    game = Shisen("1 2 1\n3 3 2")
    assert game.path((0, 0), (0, 2)) == [(0, 0), (-1, 0), (-1, 2), (0, 2)]
    assert game.pairs() == [((0, 0), (0, 2)), ((1, 0), (1, 1))]


def test_single_drops_and_garbage() -> None:
    field = Tsu("RRR...")
    assert field.drop_puyo(1, 3)
    field.drop_garbage([0, 0, 0, 0, 1, 20])
    assert field.heights == [1, 1, 1, 1, 1, 13]
    assert not field.drop_puyo(1, 5)
    assert field.resolve() == (1, 40)
    assert field.heights == [0, 0, 0, 0, 0, 13]
    assert (field.is_empty, Tsu().is_empty) == (False, True)
    assert Tsu(field.puyop_url()) == field


def test_a_full_column_bars_the_way() -> None:
    field = Tsu()
    assert len(set(field.reachable())) == 22
    field.drop_garbage([0, 13, 0, 0, 13, 0])
    upright = {(column, rotation) for column in (2, 3) for rotation in ("up", "down")}
    assert set(field.reachable()) == upright | {(2, "right"), (3, "left")}


def test_a_half_in_row_14_bars_a_second_for_good() -> None:
    field = Tsu("R.....\nRR....\n" + "OO....\n" * 10)
    field.drop_pair((2, 3), (0, "up"))
    field.drop_puyo(1, 1)
    assert field.resolve().chains == 1
    field.drop_garbage([2, 2, 0, 0, 0, 0])
    assert field.heights[:2] == [12, 11]
    assert field.row_14 == (True, False, False, False, False, False)
    assert (0, "up") not in field.reachable()
    assert field.copy().reachable() == field.reachable()
    assert pickle.loads(pickle.dumps(field)).reachable() == field.reachable()
    assert set(Tsu(str(field)).reachable()) == {*field.reachable(), (0, "up")}


def test_the_bots_plan_fires_its_chain() -> None:
    field, pairs = Tsu("G.....\nRRR...\nGGGB.."), [(1, 2), (3, 4)]
    advice = field.best_move(pairs, nodes=20_000)
    assert advice == field.best_move(pairs, nodes=20_000)
    assert advice.moves[0] == (pairs[0], advice.placement)
    assert advice.guessed == len(advice.moves) - len(pairs)
    assert advice.chain.chains > 4
    assert field.best_move([(1, 4)], target=300).chain == (2, 360)
    for pair, placement in advice.moves:
        assert placement in field.reachable()
        field.drop_pair(pair, placement)
        chain = field.resolve()
    assert chain == advice.chain


def test_a_match_has_128_pairs_of_four_colours() -> None:
    pairs = esports_pairs(1)
    assert (len(pairs), pairs[0]) == (128, (1, 2))
    assert set(np.ravel(pairs)) == {1, 2, 3, 4}
    assert pairs != esports_pairs(2**32 - 1)


MISTAKES: dict[str, Callable[[], object]] = {
    "line 2, column": lambda: SameGame("1 2 3\n1 2\n1 2 3"),
    "the end of the input": lambda: SameGame(""),
    "surrogates not allowed": lambda: SameGame("\ud800"),
    "whether 0 is a colour or empty": lambda: Shisen("0 1 1 2\n2 3 0 3"),
    "has 2 boards": lambda: SameGame("RG\nRG\n\nBB\nRR"),
    "the rules `best` are not known": lambda: SameGame("RR", rules="best"),
    "the row must be from 0 to 0, not -1": lambda: SameGame("RR").click((-1, 0)),
    "the column must be from 0 to 1, not 2": lambda: SameGame("RR").click((0, 2)),
    "the integer is too large": lambda: SameGame("RR").click((0, 10**100)),
    "2 dimensions, not 1": lambda: SameGame.from_numpy([1, 2]),
    "the number of columns": lambda: SameGame.from_numpy([[]]),
    "integers, not float64": lambda: SameGame.from_numpy([[1.5]]),
    "a cell must be from 0 to 4294967295, not -1": lambda: SameGame.from_numpy([[-1]]),
    "not 4294967296": lambda: SameGame.from_numpy([[1, 2**32]]),
    "floats": lambda: SameGame.from_numpy([[1], [0]]),
    "width must be from 1 to 4096, not 0": lambda: SameGame.random(0, seed=1),
    "the seed must be from 0": lambda: SameGame.random(seed=-1),
    "count must be from 0": lambda: SameGame("RR").playouts(-1),
    "time or nodes": lambda: SameGame("RR").solve(time=1, nodes=1),
    "not NaN": lambda: SameGame("RR").solve(time=float("nan")),
    "threads must be from 1": lambda: SameGame("RR").solve(threads=0),
    "at most 65,536 cells": lambda: SameGame.random(300, 300, seed=1).solve(),
    "line 1, column 1: expected a URL": lambda: Tsu(""),
    "a cell must be from 0 to 6, not 7": lambda: Tsu.from_numpy([[7] * 6]),
    "not 6 of 13": lambda: Tsu.from_numpy(np.zeros((6, 13), int)),
    "colour must be from 1 to 5, not 0": lambda: Tsu().drop_pair((0, 1), (0, "up")),
    "no pair is given": lambda: Tsu().best_move([]),
    "the game is lost": lambda: Tsu("..O...\n" * 12).best_move([(1, 2)]),
    "misses the field": lambda: Tsu().drop_pair((1, 1), (5, "right")),
    "not 'Up'": lambda: Tsu().drop_pair((1, 1), (0, "Up")),  # type: ignore[arg-type]
    "the column must be from 0 to 5, not 6": lambda: Tsu().drop_puyo(1, 6),
    "length 6": lambda: Tsu().drop_garbage([1]),
    "the seed must be from 0 to 4294967295": lambda: esports_pairs(2**32),
    "at most 62 rows": lambda: Shisen.from_numpy(np.ones((63, 2), int)),
    "cannot with gravity": lambda: Shisen("1 1\n. .", gravity=True),
    "(0, 0) and (0, 2) are not": lambda: Shisen("1 2 1 2", margin=False).remove((0, 0), (0, 2)),
    "one of them even": lambda: Shisen.deal(3, 3, seed=1),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_bad_input_is_a_value_error_that_gives_the_cause(message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        MISTAKES[message]()


def test_a_chain_is_played_under_the_rules_that_are_given() -> None:
    field = Tsu("G.....\nRRRRR.\nGGGBY.")
    chain = field.resolve(chain_power=[4, 12], colour_bonus=[1], group_bonus=(2, 3))
    assert chain.score == 50 * (4 + 1 + 3) + 40 * (12 + 1 + 2)
    for pops, height in [(False, 9), (True, 8)]:
        field = Tsu("".join(f"{puyo}.....\n" for puyo in "ORRRRBGBGBGBG"))
        field.resolve(hidden_garbage_pops=pops)
        assert field.heights[0] == height
    for table in [[], [-1], [65536], [1] * 25]:
        with pytest.raises(ValueError, match="a table"):
            field.resolve(chain_power=table)


def test_a_shisen_deal_has_its_kinds_and_its_difficulty() -> None:
    game = Shisen.deal(8, 4, seed=1, margin=False, kinds=7, difficulty="hard")
    assert game.to_numpy().max() == 7
    assert game.win_rate() < 0.1
    assert game.solve(nodes=1_000_000).solvable
    with pytest.raises(ValueError, match="no hard board"):
        Shisen.deal(2, 2, seed=1, difficulty="hard")


def test_a_stuck_shisen_game_is_reshuffled() -> None:
    stuck = Shisen("A B #\nB A #", walls=True)
    game = stuck.reshuffled(seed=1)
    assert (stuck.win_rate(), game.win_rate(), game.wall) == (0, 1, stuck.wall)
    assert sorted(game.to_numpy().flat) == sorted(stuck.to_numpy().flat)
    with pytest.raises(ValueError, match="odd number"):
        Shisen("A B\nB C").reshuffled(seed=1)
