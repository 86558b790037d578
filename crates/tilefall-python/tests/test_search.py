"""The solvers and the playouts: their answers, the GIL and Ctrl-C."""

import subprocess
import sys

import numpy as np
import pytest

from tilefall import SameGame, Shisen


@pytest.mark.parametrize("clear", [False, True])
def test_a_solution_finishes_a_game_in_progress_with_its_score(clear: bool) -> None:
    game = SameGame.random(8, 6, 3, seed=3, rules="popstar")
    game.click(game.moves()[0])
    solution = game.solve(nodes=20_000, clear=clear)
    assert solution == game.solve(nodes=20_000, clear=clear)
    assert all(game.click(cell).removed for cell in solution.moves)
    assert (game.is_over, game.score, game.remaining) == (True, solution.score, solution.remaining)


def test_a_small_board_is_proved() -> None:
    solution = SameGame("RGR\nRGR\nBBB").solve()
    assert (solution.score, solution.proven) == (1005, True)


def test_playouts_reach_every_ending_and_follow_their_seed() -> None:
    game = SameGame("RRGGRR")
    scores = game.playouts(300, seed=5)
    assert (len(scores), set(scores)) == (300, {1000, 1004})
    assert np.array_equal(scores, game.playouts(300, seed=5))
    assert not np.array_equal(scores, game.playouts(300, seed=6))
    assert (game.remaining, len(game.playouts(0))) == (6, 0)


def test_shisen_gives_all_three_verdicts() -> None:
    game = Shisen.deal(8, 4, seed=1, margin=True, gravity=True)
    assert game.solve(nodes=0) == (None, [])
    verdict = game.solve(nodes=100_000)
    for pair in verdict.moves:
        game.remove(*pair)
    assert (verdict.solvable, game.remaining) == (True, 0)
    assert Shisen("AB\nBA").solve() == (False, [])


INTERRUPTED = """
import signal, sys, threading
import numpy as np
from tilefall import SameGame, Shisen

samegame = SameGame.random(seed=1)
tiles = np.random.default_rng(1).permutation(np.arange(62 * 62) // 24 + 1)
shisen = Shisen.from_numpy(tiles.reshape(62, 62), gravity=True)

# No thread is made to give up the GIL, so the timer fires only if the search releases it.
sys.setswitchinterval(3600)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
try:
    {}
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.parametrize(
    "search", ["samegame.solve(time=3600)", "samegame.playouts(10**9)", "shisen.solve(time=3600)"]
)
def test_a_long_search_releases_the_gil_and_answers_ctrl_c(search: str) -> None:
    command = [sys.executable, "-c", INTERRUPTED.format(search)]
    assert subprocess.check_output(command, text=True, timeout=60) == "interrupted\n"
