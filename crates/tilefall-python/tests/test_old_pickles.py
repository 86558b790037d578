"""What release 6efb0cf pickled still opens, with the same meaning.

The file has that release's Python classes, and the games in the form that its `__reduce__` methods
give. It is never written again.
"""

import pickle
from pathlib import Path
from typing import Any

import pytest

from tilefall import Chain, Click, Group, SameGame, Shisen, Solution, Tsu, Verdict


@pytest.fixture
def saved() -> Any:  # noqa: ANN401
    return pickle.loads((Path(__file__).parent / "pickles/6efb0cf.pickle").read_bytes())


def test_the_games_and_their_results(saved: dict[str, Any]) -> None:
    assert saved["samegame"] == SameGame("GG.\nGB.\nBB.", rules="popstar")
    assert saved["samegame"].score == 45
    assert [saved["shisen"].undo(), saved["shisen"].undo()] == [True, False]
    assert saved["shisen"] == Shisen("x y z\nx y z", margin=False, gravity=True)
    assert saved["tsu"] == Tsu("G.....\nRRRR..\nGGGBO.")
    assert saved["tsu"].row_14 == (False,) * 6
    results = Click(2, 0), Chain(2, 360), Group((0, 1), 2, 3), Solution([(0, 0)], 5, 1, True, 9)
    assert repr(saved["results"]) == repr([*results, Verdict(None, [])])


def test_a_samegame_environment_plays_on(saved: dict[str, Any]) -> None:
    env = saved["samegame env"]
    assert env.render() == "2 2 1 .\n2 1 1 .\n2 2 2 ."
    assert env.step(0)[1:4] == ((6 - 2) ** 2, False, False)
    assert env.reset(options={"board": [[1] * 4] * 3})[1]["action_mask"].all()


def test_a_tsu_environment_plays_on(saved: dict[str, Any]) -> None:
    env = saved["tsu env"]
    assert env.render().startswith("next: BB GB BY\n")
    env.step(1)
    assert env.unwrapped.field == Tsu("BB....\nRB....")
    assert not env.reset()[0]["field"].any()
