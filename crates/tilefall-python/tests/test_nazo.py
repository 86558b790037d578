"""Nazo Puyo puzzles."""

import pickle

import pytest

from tilefall import Answers, Nazo, Replay, Tsu

LINK = "https://ishikawapuyo.net/simu/pn.html?900_01__200"


def test_a_link_and_a_field_give_the_same_puzzle() -> None:
    puzzle = Nazo(LINK)
    assert puzzle == Nazo("RR....", pairs="RR", goal="all clear")
    assert (Tsu(puzzle.field), puzzle.steps) == (Tsu("RR...."), ["RR"])
    assert (puzzle.goal, puzzle.link()) == ("clear all puyos", LINK)
    assert len({puzzle, pickle.loads(pickle.dumps(puzzle)), *Nazo.read_all(f"{LINK}\n{LINK}")}) == 1


def test_only_a_search_that_ended_is_complete() -> None:
    puzzle = Nazo(LINK)
    assert puzzle.solve(solutions=3, threads=2) == Answers(6, True, ["1N", "2N", "3N"])
    assert puzzle.solve(unique=True) == Answers(2, False, ["1N", "2N"])
    assert puzzle.solve(nodes=0) == Answers(0, False, [])


def test_replay_takes_moves_or_those_of_the_link() -> None:
    puzzle = Nazo(LINK)
    assert puzzle.replay("6N") == Replay(False, "missed", 1)
    assert puzzle.replay() == Replay(False, "unplaced", 1)
    assert Nazo(puzzle.link("34")).replay() == Replay(True, "solved", 1)


def test_bad_input_is_named() -> None:
    with pytest.raises(ValueError, match="hard puyo"):
        Nazo(LINK.replace("900", "~19"))
    with pytest.raises(ValueError, match="no goal"):
        Nazo("RR....", pairs="RR", goal="win")
    with pytest.raises(ValueError, match="too many"):
        Nazo(LINK).replay("1N 1N")
